"""Where quotas keep count, on a server that is alone."""

from collections.abc import Callable
from time import monotonic

from speedcards.server.config import Rate
from speedcards.server.limits.rates import Buckets

MAX_KNOWN_IDENTITIES = 200_000


class QuotaStore:
    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._buckets: dict[str, Buckets] = {}
        self._known: dict[str, None] = {}

    async def take(self, limit: str, rate: Rate, address: str, spend: bool = True) -> bool:
        """Whether the address has any of this limit left."""
        now = self._clock()
        bucket = self._buckets.setdefault(limit, Buckets(rate)).of(address, now)
        return bucket.take(now, cost=int(spend))

    async def knows(self, identity: str) -> bool:
        return identity in self._known

    async def learn(self, identity: str) -> None:
        self._known[identity] = None
        if len(self._known) > MAX_KNOWN_IDENTITIES:
            del self._known[next(iter(self._known))]

    def note_sockets(self, address: str, count: int) -> None:
        """This server now has so many sockets from the address."""

    async def sockets_elsewhere(self, address: str) -> int:
        return 0
