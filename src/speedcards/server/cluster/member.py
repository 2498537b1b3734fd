"""A server's place in the cluster for one tenure: its lease, its post and its relayed sockets."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis

from speedcards.server.background import Background
from speedcards.server.cluster.lease import Lapsed, Lease
from speedcards.server.cluster.messages import Errand, Letter
from speedcards.server.cluster.peer_bus import PeerBus
from speedcards.server.cluster.relay import Relay
from speedcards.server.hosting.ownership import OwnershipTerm
from speedcards.server.sockets.sessions import Call
from speedcards.server.sockets.websocket import Listener, Wire
from speedcards.store.errors import StoreError

log = logging.getLogger(__name__)

RENEW_INTERVAL = 0.5
TIMEOUT = 2.0
# All the ways in which Redis is lost.
OUT_OF_TOUCH = (RedisError, OSError, Lapsed)


def connect(url: str) -> Redis:
    """A pool made from a URL retries nothing, so no letter is sent twice, and no loss is hidden."""
    timeouts = dict.fromkeys(("timeout", "socket_timeout", "socket_connect_timeout"), TIMEOUT)
    try:
        pool = BlockingConnectionPool.from_url(url, max_connections=16, **timeouts)
        pool.make_connection()  # type: ignore[no-untyped-call]
    except (TypeError, ValueError):
        # Its own words could quote the password.
        raise StoreError("the Redis URL has a bad port or parameter") from None
    return Redis.from_pool(pool)


class Member:
    """Any failure of Redis ends the tenure, since plays may be on their way through it."""

    def __init__(
        self,
        url: str,
        prefix: str,
        answer: Callable[[Call, Wire], Listener | None],
        excuse: Callable[[Call], None],
    ) -> None:
        self.term = OwnershipTerm()
        # Everybody who held a lease at the last renewal, this server included.
        self.holders = {self.term.owner}
        self._redis = connect(url)
        self._lease = Lease(self._redis, prefix, self.term)
        self.post = PeerBus(self._redis, prefix, self.term.owner, self._hear)
        self.relay = Relay(self.post, answer, excuse)
        self.on_errand: Callable[[str, Errand], None] = lambda *_: None
        self._background = Background()

    @property
    def others(self) -> set[str]:
        return self.holders - {self.term.owner}

    @property
    def eldest(self) -> str:
        return min(self.holders - self.post.unreachable or self.holders)

    def reaches(self, owner: str) -> bool:
        return owner in self.holders and owner not in self.post.unreachable

    async def join(self) -> None:
        """Raises any of OUT_OF_TOUCH. Call `leave` either way."""
        await self.post.open()
        self.holders = await self._lease.renew(first=True)
        for job in (self._keep_lease, self.post.keep_sending, self.post.keep_receiving):
            self._background.start(self._while_in_touch(job))

    async def renew(self) -> None:
        """Brings `holders` up to date. Raises any of OUT_OF_TOUCH."""
        holders = await self._lease.renew()
        for peer in self.holders - holders:
            self.post.forget(peer)
        self.holders = holders

    async def leave(self) -> None:
        self.term.end()
        await self._background.stop()
        with suppress(*OUT_OF_TOUCH):
            await self.post.flush()
            await self._lease.give_up()
        with suppress(*OUT_OF_TOUCH):
            await self.post.close()
            await self._redis.aclose()

    def _hear(self, sender: str, letter: Letter) -> None:
        if isinstance(letter, Errand):
            self.on_errand(sender, letter)
        else:
            self.relay.hear(sender, letter)

    async def _keep_lease(self) -> None:
        while True:
            # Empty bags, by which the post knows that it works and whom it can reach.
            for holder in self.holders:
                self.post.send(holder)
            self.relay.drop_silent()
            await asyncio.sleep(RENEW_INTERVAL)
            await self.renew()

    async def _while_in_touch(self, job: Callable[[], Awaitable[None]]) -> None:
        try:
            await job()
        except Exception as error:
            if not self.term.ended.is_set():
                unforeseen = not isinstance(error, OUT_OF_TOUCH)
                log.warning("Tables pause, out of touch with Redis: %s", error, exc_info=unforeseen)
            self.term.end()
