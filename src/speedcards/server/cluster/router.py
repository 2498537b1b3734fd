"""Every open table and the queue, on a server that is one of several."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from hashlib import sha256
from random import Random

from speedcards.engine.cards import Card
from speedcards.protocol.settings import Settings
from speedcards.protocol.wire import ProtocolError
from speedcards.server.background import Background
from speedcards.server.cluster.member import OUT_OF_TOUCH, Member, connect
from speedcards.server.cluster.peer_requests import PeerRequests
from speedcards.server.cluster.quota_store import SharedQuotaStore
from speedcards.server.cluster.sweeper import Sweeper
from speedcards.server.config import Config
from speedcards.server.hosting.local_router import Answer, LocalRouter, no_table
from speedcards.server.http.problem import Unavailable
from speedcards.server.sockets.sessions import Call, QueueCall, TableCall
from speedcards.store.daily import daily_secret
from speedcards.store.database import Database
from speedcards.store.errors import StoreError
from speedcards.store.live_tables import (
    Key,
    Listing,
    Whereabouts,
    add_owner,
    find_table,
    locate_table,
)
from speedcards.table.seats import Seat

log = logging.getLogger(__name__)

RETRY_INTERVAL = 0.5
# A page gives up on a socket that has not opened in 8 s.
MOVE_PATIENCE = 4.5


class ClusterRouter(LocalRouter):
    """PostgreSQL says who owns each table, and Redis which owners are alive."""

    quota_store: SharedQuotaStore

    def __init__(
        self,
        config: Config,
        database: Database,
        clock: Callable[[], datetime],
        make_rng: Callable[[], Random],
    ) -> None:
        super().__init__(config, database, clock, make_rng)
        assert config.redis_url
        self._url = config.redis_url
        self._redis = connect(self._url)
        self.quota_store = SharedQuotaStore(self._redis, self._in_touch)
        # What lasts only as long as one tenure.
        self._duties = Background()
        self._stopping = False
        self._take_on(self._new_member())

    @property
    def hosts_queue(self) -> bool:
        return self._member.eldest == self._member.term.owner

    @property
    def relayed(self) -> int:
        return len(self._member.relay.far_tables)

    def close_doors(self) -> None:
        self._stopping = True
        super().close_doors()

    async def open(
        self, settings: Settings, seats: Sequence[Seat | None], deck: Sequence[Card] | None = None
    ) -> Listing:
        listing = await super().open(settings, seats, deck)
        # The next request may go to any server.
        if not (self.registry.journal.keeps_up and await self.registry.journal.flush()):
            self.registry.call_off(listing.id)
            raise StoreError("the new table could not be saved")
        return listing

    def open_for_strangers(
        self, settings: Settings, seats: Sequence[Seat], announce: Callable[[str], None]
    ) -> str:
        """It is let go at once, for any server to run, or the eldest would have them all."""
        registry = self.registry
        room = registry.open(settings, seats)
        registry.rooms[room.id].suspend()

        async def save_and_announce() -> None:
            while not await registry.journal.flush():
                if not registry.term.holds:
                    return
                await asyncio.sleep(RETRY_INTERVAL)
            announce(room.id)

        self._background.start(save_and_announce())
        return room.id

    def call_off(self, table_id: str) -> None:
        self._background.start(self._call_off_anywhere(table_id))

    async def close_tables_of(self, guest: str) -> bool:
        # A table that nobody runs cannot be closed, and would bring the guest's name back.
        with suppress(*OUT_OF_TOUCH):
            return await self._sweeper.sweep() and await self._errands.close_tables_of(guest)
        return False

    async def find(self, key: Key, value: str) -> Listing | None:
        hosted = self.registry.find(key, value)
        return hosted.listing if hosted else await self._database.read(find_table, key, value)

    async def route(self, call: Call) -> Answer:
        member = self._member
        if isinstance(call, QueueCall):
            # Here rather than at the eldest, which would refuse everybody once it was full.
            self.registry.check_room()
            owner = member.eldest
        else:
            owner = await self._await_owner(call)
        if not member.reaches(owner) or member is not self._in_touch():
            raise Unavailable
        if owner == member.term.owner:
            return partial(self.answer, call)
        return partial(member.relay.connect, owner, call)

    async def _await_owner(self, call: TableCall) -> str:
        """A call waits for a dead owner's table to move, or its retries would swamp the move."""
        table_id, owner = await self._locate(call.key, call.link)
        if owner and not self._member.reaches(owner):
            try:
                async with asyncio.timeout(MOVE_PATIENCE):
                    await self._sweeper.await_news_of(owner)
            except TimeoutError:
                return owner
            owner = None
        return await self._settle_owner(table_id, owner)

    async def _locate(self, key: Key, value: str) -> Whereabouts:
        """Raises ProtocolError if the table has closed."""
        if room := self.registry.find(key, value):
            return Whereabouts(room.id, self.registry.term.owner)
        if found := await self._database.read(locate_table, key, value):
            return found
        raise no_table()

    async def _settle_owner(self, table_id: str, owner: str | None) -> str:
        """The owner, which is this server if the table had none."""
        own = self.registry.term.owner
        if owner in (None, own) and table_id not in self.registry.rooms:
            await self.registry.take_up([table_id])
            _, owner = await self._locate("id", table_id)
        return owner or own

    async def _start(self) -> None:
        # Named after the database, so that two clusters can share one Redis.
        secret = await self._database.write(daily_secret)
        self.quota_store.prefix = f"speed:{sha256(secret).hexdigest()[:8]}"
        try:
            await self._join()
        except OUT_OF_TOUCH as error:
            raise StoreError(f"cannot use Redis: {error}") from None
        self._background.start(self.quota_store.keep_telling())
        self._background.start(self._stay())

    def _let_go(self) -> None:
        # First, so that relayed players get the last events before their links are dropped.
        super()._let_go()
        self._member.relay.close()

    async def _finish(self) -> None:
        await self._background.stop()
        await self._duties.stop()
        await super()._finish()
        await self._member.leave()
        await self._redis.aclose()

    async def _join(self) -> None:
        await self._member.leave()
        member = self._new_member()
        try:
            # The lease comes first, since an owner with none is taken for dead.
            await member.join()
            await self._database.write(add_owner, member.term.owner)
        except BaseException:
            await member.leave()
            raise
        self._take_on(member)
        log.info("Joined the cluster", extra={"servers": len(member.holders)})

    async def _stay(self) -> None:
        """Whenever a tenure ends, hand in its tables and begin another."""
        while not self._stopping:
            self._duties.start(self.registry.journal.keep())
            self._duties.start(self._sweeper.keep())
            await self.registry.term.ended.wait()
            self._let_go()
            await self._duties.stop()
            while not await self._start_afresh():  # noqa: ASYNC110
                await asyncio.sleep(RETRY_INTERVAL)

    async def _start_afresh(self) -> bool:
        """Returns False if it must be tried again."""
        if not await self.registry.journal.close():
            return False
        with suppress(StoreError, *OUT_OF_TOUCH):
            if not self._stopping:
                await self._join()
            return True
        return False

    async def _call_off_anywhere(self, table_id: str) -> None:
        # Otherwise the table calls itself off, when nobody comes.
        with suppress(StoreError, ProtocolError):
            await self.registry.journal.flush()
            owner = await self._settle_owner(*await self._locate("id", table_id))
            self._errands.call_off(owner, table_id)

    def _excuse(self, call: Call) -> None:
        if isinstance(call, TableCall) and call.invited:
            room = self.registry.find(call.key, call.link)
            if room and room.table.has_player(call.guest.id):
                room.excuse_absences()

    def _in_touch(self) -> Member | None:
        return self._member if self._member.term.holds else None

    def _new_member(self) -> Member:
        return Member(self._url, self.quota_store.prefix, self.answer, self._excuse)

    def _take_on(self, member: Member) -> None:
        self._member, self.registry = member, self._new_registry(member.term)
        self._sweeper = Sweeper(self._database, member, self.registry)
        self._errands = PeerRequests(member, self.registry, self._background)
        member.on_errand = self._errands.hear
