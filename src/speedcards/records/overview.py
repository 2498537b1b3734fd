"""One player's best times and latest matches, from a server's database or a folder of records."""

from collections.abc import Iterator

from msgspec import Struct

from speedcards.engine.games import GAMES
from speedcards.engine.sides import other_seat
from speedcards.protocol.policy import policy_for
from speedcards.records.outcomes import Outcome
from speedcards.records.record import Instant
from speedcards.sprint.summary import Past
from speedcards.table.history import MatchHistory

LISTED_GAMES = (*GAMES, "sprint")
# For each game. A digit key opens each one's review.
MATCHES_LISTED = 9


class Listed(Struct, frozen=True):
    """A match from the player's side."""

    record_id: str
    played_at: Instant
    # None if both seats were at the player's device.
    seat: int | None
    rival_name: str | None
    rival_bot: str | None
    outcome: Outcome
    rounds_won: int
    rounds_lost: int
    # Only for a finished sprint.
    sprint_ms: int | None


class Overview(Struct, frozen=True):
    name: str | None
    # Milliseconds, by game and then by level.
    best_times: dict[str, dict[str, int]]
    sprints: Past
    # By game, latest first.
    latest: dict[str, list[Listed]]


def timed_wins(history: MatchHistory) -> Iterator[tuple[int, str, int]]:
    """The winner's seat, the level beaten and the time, for each round that can set a best time."""
    if not policy_for(history.settings).keeps_best_times:
        return
    for end in (round_.end for round_ in history.rounds):
        if not end or end.winner is None or end.best_time_ms is None:
            continue
        if level := history.players[other_seat(end.winner)].bot:
            yield end.winner, level, end.best_time_ms
