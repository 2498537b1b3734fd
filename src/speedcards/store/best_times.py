"""Each guest's quickest round against each level. The table says which rounds can count."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from speedcards.engine.sides import other_seat
from speedcards.protocol.policy import policy_for
from speedcards.store.rows import put
from speedcards.store.schema import best_times
from speedcards.store.stored_match import StoredMatch


@dataclass(frozen=True, slots=True)
class BestTime:
    game: str
    level: str
    time_ms: int
    record_id: str


def best_times_of(db: Connection, guest: str) -> list[BestTime]:
    columns = best_times.c["game", "level", "time_ms", "record_id"]
    return [BestTime(*row) for row in db.execute(select(*columns).filter_by(guest=guest))]


def times_by_game(db: Connection, guest: str) -> dict[str, dict[str, int]]:
    """Milliseconds by game and then by level, for a page's script."""
    times: dict[str, dict[str, int]] = {}
    for best in best_times_of(db, guest):
        times.setdefault(best.game, {})[best.level] = best.time_ms
    return times


def note_best_times(db: Connection, match: StoredMatch) -> None:
    history, owners = match.report.history, match.report.owners
    if not policy_for(history.settings).keeps_best_times:
        return
    for round_ in history.rounds:
        end = round_.end
        if not end or end.winner is None or end.best_time_ms is None:
            continue
        if level := history.players[other_seat(end.winner)].bot:
            key = {"guest": owners[end.winner], "game": round_.rules.game, "level": level}
            best = db.scalar(select(best_times.c.time_ms).filter_by(**key))
            if best is None or end.best_time_ms < best:
                put(db, best_times, key, time_ms=end.best_time_ms, record_id=match.record_id)
