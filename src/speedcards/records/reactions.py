"""How long a player took over each play of a recorded round."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from speedcards.records.retrace import Beat, retrace
from speedcards.table.history import MoveAction, PauseAction, RoundHistory, StepAction
from speedcards.table.reactions import ReactionWatch


class Reaction(NamedTuple):
    play: MoveAction
    ms: int


def reaction_times(round: RoundHistory, seat: int) -> list[int]:
    """In milliseconds, for each play but those that were forced or spanned a pause."""
    return [reaction.ms for reaction in reactions(retrace(round).beats, seat)]


def reactions(beats: Iterable[Beat], seat: int) -> Iterator[Reaction]:
    """Just as the table timed them."""
    watch = ReactionWatch()
    for action, before, after in beats:
        playable = after.playable(0), after.playable(1)
        if isinstance(action, MoveAction):
            ms = watch.note_move(action, before.open, after.open, playable)
            if ms is not None and action.seat == seat:
                yield Reaction(action, ms)
        elif isinstance(action, StepAction):
            watch.note_step(action.at_ms, playable)
        elif isinstance(action, PauseAction):
            watch.note_pause()
