"""Stored records, and who may see them."""

import zlib
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from msgspec import json
from sqlalchemy import Connection, select

from speedcards.records.record import FORMAT, Record, record_in, version_of
from speedcards.store.daily import day_of
from speedcards.store.database import Database
from speedcards.store.schema import matches, results


class Records:
    def __init__(self, database: Database, clock: Callable[[], datetime]) -> None:
        self._database = database
        self._clock = clock

    async def find(self, record_id: str, identity: str | None) -> Record | None:
        """The record with this id. Anybody may see it, unless it would give away today's deal."""
        # Not every database takes every character.
        if not (record_id.isascii() and record_id.isalnum()):
            return None
        return await self._database.read(_find, record_id, identity, day_of(self._clock()))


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
    return record_in(json.decode(zlib.decompress(packed)))


def _find(db: Connection, record_id: str, identity: str | None, today: str) -> Record | None:
    match = db.execute(select(matches).filter_by(record_id=record_id)).first()
    if match is None:
        return None
    own = select(results.c.seat).filter_by(match_id=match.id, guest=identity)
    if match.daily == today and db.scalar(own) is None:
        return None
    return unpack(match.record)
