"""A server's right to run tables, which it must keep renewing."""

from time import monotonic

from redis.asyncio import Redis

from speedcards.server.hosting.ownership import OwnershipTerm

LEASE = 3.0
# The holder gives up this much sooner than Redis does, since their clocks may run apart.
MARGIN = 0.25

# Each holder is scored by when its lease ends, on Redis's clock alone. One that has lapsed, or
# that Redis has forgotten, cannot be renewed.
_RENEW = """
local time = redis.call('TIME')
local now = time[1] + time[2] / 1e6
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
redis.call('ZADD', KEYS[1], ARGV[3], now + ARGV[2], ARGV[1])
return redis.call('ZRANGE', KEYS[1], 0, -1)
"""


class Lapsed(Exception):
    pass


class Lease:
    def __init__(self, redis: Redis, prefix: str, term: OwnershipTerm) -> None:
        self._redis = redis
        self._key = f"{prefix}:leases"
        self._term = term
        self._script = redis.register_script(_RENEW)

    async def renew(self, first: bool = False) -> set[str]:
        """Returns everybody who holds a lease. Raises Lapsed or RedisError."""
        term, asked = self._term, monotonic()
        found = await self._script([self._key], [term.owner, LEASE, "NX" if first else "XX"])
        holders = {holder.decode() for holder in found}
        if term.owner not in holders or not (term.holds or term.ended.is_set()):
            raise Lapsed("its lease has lapsed")
        # A tenure that has ended keeps its lease while it saves its tables, but no right with it.
        if term.holds:
            term.until = asked + LEASE - MARGIN
        return holders

    async def give_up(self) -> None:
        await self._redis.zrem(self._key, self._term.owner)
