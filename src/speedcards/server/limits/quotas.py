"""How much each address may ask of the server."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from speedcards.server.config import Limits
from speedcards.server.http.problem import Problem
from speedcards.server.limits.quota_store import QuotaStore


class Quotas:
    """Counts what each address uses. Each method raises a Problem if it is over its limit."""

    def __init__(self, limits: Limits, quota_store: QuotaStore) -> None:
        self._limits = limits
        self._quota_store = quota_store
        self._connections: Counter[str] = Counter()
        self._all_connections = 0

    async def use_identity(self, address: str, identity: str) -> None:
        """Count an identity when it is first used, so link previews and crawlers cost nothing."""
        if not await self._quota_store.knows(identity):
            await self._take("new_identities", address, "new players")
            await self._quota_store.learn(identity)

    async def open_table(self, address: str) -> None:
        await self._take("new_tables", address, "new tables")

    async def handle_data(self, address: str) -> None:
        await self._take("data_requests", address, "requests")

    async def try_code(self, address: str, right: bool) -> None:
        """Count a wrong code. Past the limit a right one is refused too, to stop guessing."""
        await self._take("wrong_codes", address, "wrong codes", spend=not right)

    async def open_replay(self, address: str) -> None:
        await self._take("replays", address, "replays")

    async def open_record_file(self, address: str) -> None:
        await self._take("record_files", address, "record files")

    async def open_connection(self, address: str) -> Callable[[], None]:
        """Count a socket. Returns the function to call when it has closed."""
        self._check_capacity(address, elsewhere=0)
        await self._take("new_connections", address, "new connections")
        # Check again, since other sockets may have opened during the wait.
        self._check_capacity(address, await self._quota_store.sockets_elsewhere(address))
        self._count(address, 1)
        return partial(self._count, address, -1)

    def _check_capacity(self, address: str, elsewhere: int) -> None:
        if self._all_connections >= self._limits.connections:
            raise Problem(503, "The server is full", "Please try again in a few minutes.")
        if self._connections[address] + elsewhere >= self._limits.connections_per_address:
            raise _too_many("open connections")

    def _count(self, address: str, change: int) -> None:
        self._all_connections += change
        self._connections[address] += change
        self._quota_store.note_sockets(address, self._connections[address])
        if not self._connections[address]:
            del self._connections[address]

    async def _take(self, limit: str, address: str, what: str, spend: bool = True) -> None:
        if not await self._quota_store.take(limit, getattr(self._limits, limit), address, spend):
            raise _too_many(what)


def _too_many(what: str) -> Problem:
    return Problem(429, f"Too many {what} from your network", "Wait a minute, then try again.")
