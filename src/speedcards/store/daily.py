"""The daily race: each day's deal and bot, and every guest's first attempt at it."""

import hmac
from dataclasses import asdict, dataclass
from datetime import UTC, date, datetime, time, timedelta
from secrets import token_bytes

from sqlalchemy import Connection, select

from speedcards.engine.cards import PLAIN_CARDS, Card
from speedcards.records.outcomes import Outcome, outcome_for
from speedcards.store.schema import daily_attempts, matches, results, secrets
from speedcards.store.stored_match import StoredMatch
from speedcards.table.history import MoveAction

# Within reach of most people on a good day.
DAILY_LEVELS = ("level3", "level4", "level5")
# The last time zone to finish a day is this far behind UTC.
LAST_ZONE = timedelta(hours=12)


@dataclass(frozen=True, slots=True)
class Race:
    day: str
    level: str
    deck: list[Card]


@dataclass(frozen=True, slots=True)
class Attempt:
    guest: str
    day: str
    table_id: str
    # These are None while the race is on, and for ever if it was abandoned.
    outcome: Outcome | None = None
    time_ms: int | None = None
    played: int | None = None
    rival_played: int | None = None
    record_id: str | None = None
    # None in an attempt from when every day was a UTC day.
    utc_offset_minutes: int | None = None


def utc_offset_minutes(local: datetime) -> int:
    return (local.utcoffset() or timedelta()) // timedelta(minutes=1)


def over_everywhere_at(day: str) -> datetime:
    """The moment from which nobody, in any time zone, can start that day's race."""
    return datetime.combine(date.fromisoformat(day) + timedelta(1), time(), UTC) + LAST_ZONE


def daily_secret(db: Connection) -> bytes:
    """The key that each day's deal is derived from. It is made on first use."""
    secret: bytes | None = db.scalar(select(secrets.c.value).filter_by(name="daily"))
    if secret is None:
        secret = token_bytes(32)
        db.execute(secrets.insert(), {"name": "daily", "value": secret})
    return secret


def race_on(day: str, secret: bytes) -> Race:
    """That day's deal and bot.

    They come from keyed hashes, because `random` may shuffle differently in a later Python.
    """

    def lot(name: str) -> bytes:
        return hmac.digest(secret, f"{day} {name}".encode(), "sha256")

    return Race(day, min(DAILY_LEVELS, key=lot), sorted(PLAIN_CARDS, key=lot))


def start_attempt(
    db: Connection, guest: str, day: str, table_id: str, utc_offset_minutes: int = 0
) -> Attempt:
    """Returns the attempt that counts, which is this one only if it is the day's first."""
    if first := db.execute(select(daily_attempts).filter_by(guest=guest, day=day)).first():
        return Attempt(*first)
    attempt = Attempt(guest, day, table_id, utc_offset_minutes=utc_offset_minutes)
    db.execute(daily_attempts.insert(), asdict(attempt))
    return attempt


def finish_attempt(db: Connection, match: StoredMatch) -> None:
    """Give a daily race's result to its attempt. If it is not the attempt, mark it as practice."""
    report = match.report
    if report.history.settings.daily and not (report.number == 1 and _note_result(db, match)):
        stored = select(matches.c.id).filter_by(record_id=match.record_id).scalar_subquery()
        db.execute(results.update().where(results.c.match_id == stored).values(practice=True))


def _note_result(db: Connection, match: StoredMatch) -> bool:
    report, history = match.report, match.report.history
    round_ = history.rounds[-1]
    assert round_.end
    plays = [action.seat for action in round_.actions if isinstance(action, MoveAction)]
    noted = db.execute(
        daily_attempts.update()
        .filter_by(guest=report.owners[0], day=history.settings.daily, table_id=match.table_id)
        .values(
            outcome=outcome_for(0, history.end),
            time_ms=round_.end.time_ms,
            played=plays.count(0),
            rival_played=plays.count(1),
            record_id=match.record_id,
        )
    )
    return noted.rowcount > 0


def attempts_of(db: Connection, guest: str) -> dict[str, Attempt]:
    """A guest's attempts, by day."""
    rows = db.execute(select(daily_attempts).filter_by(guest=guest))
    return {row.day: Attempt(*row) for row in rows}


def has_finished(db: Connection, guest: str | None, day: str) -> bool:
    """Whether the guest has played that day's deal to a result, and so knows its cards."""
    theirs = select(results.c.match_id).filter_by(guest=guest, kind="daily")
    on_that_day = theirs.join(matches, matches.c.id == results.c.match_id).filter_by(daily=day)
    return db.scalar(on_that_day.limit(1)) is not None
