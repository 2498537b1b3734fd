"""How long a table waits for a player who is away."""

from dataclasses import dataclass
from math import inf

# The least that one absence uses up. Otherwise dropping the connection would be a free pause.
LEAST_COST = 5.0


@dataclass(slots=True)
class Absence:
    """What is left of one player's allowance for being away, in seconds."""

    _left: float
    _since: float | None = None
    run_out: bool = False

    @property
    def deadline(self) -> float:
        return inf if self._since is None or self.run_out else self._since + self._left

    def left(self, now: float) -> float:
        return self._left if self._since is None else max(0.0, self._since + self._left - now)

    def update(self, present: bool, awaited: bool, now: float) -> None:
        """Start or stop counting. A count runs until they are back, so a drop is charged once."""
        if now >= self.deadline:
            self.run_out = True
        elif self._since is None:
            self._since = now if awaited and not present else None
        elif present:
            self._left = max(0.0, self._left - max(LEAST_COST, now - self._since))
            self._since = None
