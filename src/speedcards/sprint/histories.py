"""Finds the sprint in a match's history."""

from speedcards.engine.sprint.rules import SprintRules
from speedcards.sprint.run import Run
from speedcards.table.history import MatchHistory, MissAction, MoveAction


def run_in(history: MatchHistory) -> Run | None:
    """None for another game, and for a sprint that was given up."""
    if not isinstance(history.settings.rules, SprintRules):
        return None
    round_ = history.rounds[-1]
    if not round_.end or round_.end.reason != "out":
        return None
    plays = tuple(action.at_ms for action in round_.actions if isinstance(action, MoveAction))
    return Run(plays, sum(isinstance(action, MissAction) for action in round_.actions))
