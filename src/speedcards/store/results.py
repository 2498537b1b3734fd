"""A match from the side of each guest in it."""

from collections.abc import Collection, Iterator, Mapping
from datetime import datetime
from statistics import median

from sqlalchemy import Connection, bindparam, select

from speedcards.engine.sides import SEATS, other_seat
from speedcards.protocol.events import RatingChange
from speedcards.records.outcomes import outcome_for
from speedcards.store.schema import results
from speedcards.store.standings import rate_match
from speedcards.table.scorebook import Report

_ADD = results.insert()
_DROP = results.delete().where(results.c.match_id.in_(bindparam("matches")))


def count_matches(
    db: Connection, reports: Mapping[int, Report], again: Collection[int], now: datetime
) -> None:
    """Rate each match and add its results. Those in `again` replace an earlier round's rows."""
    if again:
        db.execute(_DROP, {"matches": list(again)})
    rows: list[dict[str, object]] = []
    for match_id, report in reports.items():
        counted = list(_count(db, match_id, report, now))
        if any(row["rating"] is not None for row in counted):
            # Added at once, since it counts towards the pair's limit for the next match.
            db.execute(_ADD, counted)
        else:
            rows += counted
    if rows:
        db.execute(_ADD, rows)


def rating_changes(db: Connection, match_id: int) -> tuple[RatingChange, RatingChange] | None:
    rated = (
        select(results.c.rating, results.c.rating_change, results.c.provisional)
        .where(results.c.match_id == match_id, results.c.rating.is_not(None))
        .order_by(results.c.seat)
    )
    changes = [RatingChange(*row) for row in db.execute(rated)]
    return (changes[0], changes[1]) if len(changes) == len(SEATS) else None


def _count(
    db: Connection, match_id: int, report: Report, now: datetime
) -> Iterator[dict[str, object]]:
    history, owners = report.history, report.owners
    settings, shared = history.settings, owners[0] == owners[1]
    times = [[] if history.players[seat].bot else report.reactions_ms[seat] for seat in SEATS]
    changes = rate_match(db, report, times, now)
    winners = [round_.end.winner for round_ in history.rounds if round_.end]
    # Two people on one device are one guest, and neither's reactions are known to be the guest's.
    for seat in (0,) if shared else SEATS:
        if history.players[seat].bot:
            continue
        rival, change = history.players[other_seat(seat)], changes[seat] if changes else None
        yield {
            "guest": owners[seat],
            "match_id": match_id,
            "seat": seat,
            "game": settings.rules.game,
            "kind": "daily" if settings.daily else settings.kind,
            "rival": None if shared else rival.bot or owners[other_seat(seat)],
            "rival_name": rival.name,
            "outcome": outcome_for(seat, history.end),
            "rounds_won": winners.count(seat),
            "rounds_lost": winners.count(other_seat(seat)),
            "reaction_ms": round(median(times[seat])) if times[seat] and not shared else None,
            "rating": change and change.rating,
            "rating_change": change and change.change,
            "provisional": change and change.provisional,
        }
