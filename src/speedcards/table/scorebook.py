"""The rounds of the current match, their results, and what is yet to be stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from msgspec.structs import replace

from speedcards.engine.match import Match, Outcome
from speedcards.protocol.events import Result
from speedcards.protocol.settings import Settings
from speedcards.table.history import Contestant, MatchEnd, MatchHistory, MoveAction, RoundHistory
from speedcards.table.inputs import Stored
from speedcards.table.seats import Seat

# A result waits this long to be stored, and is then announced as not yet saved.
STORING_PATIENCE = 1.0


@dataclass(frozen=True, slots=True)
class Report:
    """A match as it stands after a round. A later report of the same match replaces it."""

    # Counts the matches at this table, from 1.
    number: int
    # Goes back to the table in `Stored`.
    deal: int
    owners: tuple[str, str]
    history: MatchHistory
    # For each seat, how long each play of the match took.
    reactions_ms: tuple[list[int], list[int]]


class Scorebook:
    def __init__(self, stores_results: bool) -> None:
        self.number = 0
        self.deals = 0
        self.rounds: list[RoundHistory] = []
        self.reactions_ms: tuple[list[int], list[int]] = [], []
        self.matches_won = [0, 0]
        self.result: Result | None = None
        self.reports: list[Report] = []
        # While this is finite, the result is not to be announced.
        self.held_until = inf
        self._stores_results = stores_results

    def match(self, best_of: int) -> Match:
        """The rounds that were played to their end."""
        outcomes = [
            Outcome(end.winner, end.reason)
            for end in (round_.end for round_ in self.rounds)
            if end and (end.reason == "out" or end.reason == "blocked")
        ]
        return Match(best_of, outcomes)

    def forced_moves(self, seat: int) -> int:
        """One stall can take several moves to end, all made at one moment."""
        return sum(
            len(
                {
                    a.at_ms
                    for a in round_.actions
                    if isinstance(a, MoveAction) and a.forced and a.seat == seat
                }
            )
            for round_ in self.rounds
        )

    def open_match(self) -> None:
        self.number += 1
        self.rounds, self.reactions_ms = [], ([], [])

    def open_round(self, round_: RoundHistory) -> None:
        self.deals += 1
        self.rounds.append(round_)
        self.result = None

    def enter(self, result: Result, now: float) -> None:
        self.result = result
        if result.match_over and result.winner is not None:
            self.matches_won[result.winner] += 1
        if self._stores_results:
            self.held_until = now + STORING_PATIENCE

    def report(self, settings: Settings, seats: Sequence[Seat]) -> None:
        result, (first, second) = self.result, seats
        assert result
        history = MatchHistory(
            settings,
            (Contestant(first.name, first.bot), Contestant(second.name, second.bot)),
            [replace(round_) for round_ in self.rounds],
            MatchEnd(result.winner, result.reason) if result.match_over else None,
        )
        reactions = self.reactions_ms[0].copy(), self.reactions_ms[1].copy()
        report = Report(self.number, self.deals, (first.owner, second.owner), history, reactions)
        # Nothing takes them from a table that stores no results, so there only the last is kept.
        self.reports = [*self.reports, report] if self._stores_results else [report]

    def note_stored(self, stored: Stored) -> bool:
        """Returns whether that was the result on show."""
        result = self.result
        if not result or stored.deal != self.deals or stored.match_over != result.match_over:
            return False
        self.result = replace(result, record=stored.record, ratings=stored.ratings)
        self.held_until = inf
        return True
