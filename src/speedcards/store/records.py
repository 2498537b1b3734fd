"""Stored records, and who may see them."""

import zlib
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from msgspec import DecodeError, json
from sqlalchemy import Connection, select

from speedcards.records.errors import BadRecord
from speedcards.records.record import FORMAT, Record, record_in, version_of
from speedcards.store.daily import has_finished, over_everywhere_at
from speedcards.store.database import Database
from speedcards.store.schema import matches, results


class Access(NamedTuple):
    """What one guest should be told about a stored match."""

    # Their seat. None if they did not play, or held both seats.
    seat: int | None = None
    # The day of a daily race that somebody may still play, and when it opens to everybody.
    embargo: tuple[str, datetime] | None = None


class Records:
    def __init__(self, database: Database, clock: Callable[[], datetime]) -> None:
        self._database = database
        self._clock = clock

    async def find(self, record_id: str, identity: str | None) -> Record | None:
        """The record with this id. Anybody may see it, unless it gives away a daily deal."""
        if not _is_id(record_id):
            return None
        return await self._database.read(_find, record_id, identity, self._clock())

    async def access(self, record_id: str, identity: str) -> Access:
        if not _is_id(record_id):
            return Access()
        return await self._database.read(_access, record_id, identity, self._clock())


class LastMatch(NamedTuple):
    record_id: str
    rounds: int
    # The asking guest's, if they played in it.
    seat: int | None


def last_match_at(db: Connection, table_id: str, guest: str) -> LastMatch | None:
    if not (table_id.isascii() and table_id.isalnum()):
        return None
    latest = select(matches).filter_by(table_id=table_id).order_by(matches.c.number.desc())
    match = db.execute(latest.limit(1)).first()
    if match is None:
        return None
    own = select(results.c.seat).filter_by(match_id=match.id, guest=guest)
    seat = db.scalar(own.where(results.c.kind != "device"))
    return LastMatch(match.record_id, len(unpack(match.record).history.rounds), seat)


def pack(record: Record) -> bytes:
    """A compressed record. It leaves out the checksum, which is slow; zlib has its own."""
    heading = {"format": FORMAT, "version": version_of(record)}
    document = heading | {"played_at": record.played_at, "match": record.history}
    return zlib.compress(json.encode(document), level=1)


def unpack(packed: bytes) -> Record:
    """Raises BadRecord."""
    try:
        return record_in(json.decode(zlib.decompress(packed)))
    except (zlib.error, DecodeError):
        raise BadRecord("it was damaged in the database") from None


def _is_id(text: str) -> bool:
    """Not every database takes every character."""
    return text.isascii() and text.isalnum()


def _find(db: Connection, record_id: str, identity: str | None, now: datetime) -> Record | None:
    match = db.execute(select(matches).filter_by(record_id=record_id)).first()
    if match is None or (
        _embargo(match.daily, now) and not has_finished(db, identity, match.daily)
    ):
        return None
    return unpack(match.record)


def _access(db: Connection, record_id: str, identity: str, now: datetime) -> Access:
    match = db.execute(select(*matches.c["id", "daily"]).filter_by(record_id=record_id)).first()
    if match is None:
        return Access()
    own = select(results.c.seat).filter_by(match_id=match.id, guest=identity)
    return Access(db.scalar(own.where(results.c.kind != "device")), _embargo(match.daily, now))


def _embargo(day: str | None, now: datetime) -> tuple[str, datetime] | None:
    return (day, opens_at) if day and now < (opens_at := over_everywhere_at(day)) else None
