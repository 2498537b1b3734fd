"""How long a bot takes to play, and how often it overlooks a card or presses the wrong one."""

from dataclasses import dataclass
from random import Random

# A play that was planned takes this share of the time of one that has to be found.
RUN_SHARE = 0.45
# No reaction takes less than this share of the mean.
QUICKEST = 0.4
# The rest is log-normal, as people's reactions are: mostly brisk, now and then very slow.
SKEW = 0.6


@dataclass(frozen=True, slots=True)
class Reflexes:
    # Mean seconds to find a play and make it.
    reaction: float
    # The chance that a look at the table finds nothing, although a card fits.
    overlook: float = 0.0
    # The chance that a press lands on the wrong slot.
    slip: float = 0.0
    # How far out it is when it sizes up a pile: a standard deviation, in steps of thickness for a
    # centre pile and in cards for a stock pile.
    blur: float = 0.0

    def delay(self, rng: Random, planned: bool = False) -> float:
        mean = self.reaction * (RUN_SHARE if planned else 1.0)
        luck = rng.lognormvariate(-(SKEW**2) / 2, SKEW)  # 1 on average
        return mean * (QUICKEST + (1 - QUICKEST) * luck)
