"""Says which of the computer's levels a player plays like."""

from collections.abc import Sequence
from math import exp, log
from statistics import fmean
from typing import NamedTuple

from speedcards.bots.roster import LEVELS, Level
from speedcards.coaching.plays import TimedPlay

LEAST_PLAYS = 30
MOST_PLAYS = 200

# The geometric mean of each level's times in each game, in ms. bench/coaching.py measures them.
TYPICAL_MS = {
    "speed": (2407, 1780, 1259, 965, 721, 518, 382, 278),
    "spit": (2251, 1585, 1145, 904, 670, 488, 361, 264),
    "sprint": (2275, 1672, 1239, 940, 679, 501, 361, 261),
}


class Likeness(NamedTuple):
    level: Level
    # None above the top level.
    next_level: Level | None
    # The share of each play's time to save, to be nearer to the next level than to this one.
    to_save: float


def plays_like(plays: Sequence[TimedPlay]) -> Likeness | None:
    """The level whose times are nearest to the latest plays, if there are enough."""
    if len(plays) < LEAST_PLAYS:
        return None
    levels, latest = list(LEVELS.values()), plays[-MOST_PLAYS:]
    # How much slower than each level the player is, in logarithms.
    gaps = [
        fmean(play.log_ms - log(TYPICAL_MS[play.situation.game][index]) for play in latest)
        for index in range(len(levels))
    ]
    nearest = gaps.index(min(gaps, key=abs))
    if nearest == len(levels) - 1:
        return Likeness(levels[nearest], None, 0.0)
    halfway = fmean(gaps[nearest : nearest + 2])
    return Likeness(levels[nearest], levels[nearest + 1], 1 - exp(-halfway))
