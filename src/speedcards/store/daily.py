"""The daily race: each day's deal and bot, and every guest's first attempt at it."""

import hmac
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from secrets import token_bytes

from sqlalchemy import Connection, select

from speedcards.engine.cards import PLAIN_CARDS, Card
from speedcards.store.outcomes import Outcome, outcome_for
from speedcards.store.schema import daily_attempts, secrets
from speedcards.store.stored_match import StoredMatch
from speedcards.table.history import MoveAction

# Within reach of most people on a good day.
DAILY_LEVELS = ("level3", "level4", "level5")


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


def day_of(moment: datetime) -> str:
    return moment.astimezone(UTC).date().isoformat()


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


def start_attempt(db: Connection, guest: str, day: str, table_id: str) -> Attempt:
    """Returns the attempt that counts, which is this one only if it is the day's first."""
    if first := db.execute(select(daily_attempts).filter_by(guest=guest, day=day)).first():
        return Attempt(*first)
    db.execute(daily_attempts.insert(), {"guest": guest, "day": day, "table_id": table_id})
    return Attempt(guest, day, table_id)


def finish_attempt(db: Connection, match: StoredMatch) -> None:
    report, history = match.report, match.report.history
    if not (history.settings.daily and report.number == 1):
        return
    round_ = history.rounds[-1]
    assert round_.end
    plays = [action.seat for action in round_.actions if isinstance(action, MoveAction)]
    db.execute(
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


def attempts_of(db: Connection, guest: str) -> dict[str, Attempt]:
    """A guest's attempts, by day."""
    rows = db.execute(select(daily_attempts).filter_by(guest=guest))
    return {row.day: Attempt(*row) for row in rows}


def streaks(days: Collection[str], today: str) -> tuple[int, int]:
    """The current run of days, and the longest. A run lasts until a whole day is missed."""
    runs: dict[date, int] = {}
    for day in sorted(map(date.fromisoformat, days)):
        runs[day] = runs.get(day - timedelta(1), 0) + 1
    now = date.fromisoformat(today)
    return runs.get(now) or runs.get(now - timedelta(1), 0), max(runs.values(), default=0)
