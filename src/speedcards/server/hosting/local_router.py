"""Every open table and the queue, as pages and sockets reach them, on a server that is alone.

`cluster/house.py` has the same for a server that is one of several.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import datetime
from functools import partial
from random import Random
from time import monotonic
from typing import TypeAlias

from aiohttp import WSCloseCode

from speedcards.engine.cards import Card
from speedcards.protocol.policy import policy_for
from speedcards.protocol.settings import Settings
from speedcards.protocol.wire import ProtocolError
from speedcards.server.background import Background
from speedcards.server.codes import new_code
from speedcards.server.config import Config
from speedcards.server.hosting.journal import Journal
from speedcards.server.hosting.ownership import OwnershipTerm
from speedcards.server.hosting.registry import TableRegistry
from speedcards.server.http.problem import Unavailable
from speedcards.server.limits.quota_store import QuotaStore
from speedcards.server.matchmaking.quick_match import QuickMatch
from speedcards.server.monitoring.vitals import Vitals
from speedcards.server.sockets.sessions import AtTable, Call, InQueue, QueueCall, TableCall
from speedcards.server.sockets.websocket import CLOSE_TIMEOUT, Listener, Socket, Wire, refuse
from speedcards.store.database import Database
from speedcards.store.journal import release_tables
from speedcards.store.live_tables import Key, Listing, add_owner, all_owners, unowned
from speedcards.table.seats import Seat

Answer: TypeAlias = Callable[[Socket], Listener | None]
"""Starts a socket's conversation, or turns it away."""


def no_table() -> ProtocolError:
    return ProtocolError("no_table", "This table has closed.")


class LocalRouter:
    def __init__(
        self,
        config: Config,
        database: Database,
        clock: Callable[[], datetime],
        make_rng: Callable[[], Random],
    ) -> None:
        self.sockets: set[Socket] = set()
        self.vitals = Vitals()
        self.quota_store = QuotaStore()
        self.quick_match = QuickMatch(self)
        self._config = config
        self._database = database
        self._clock = clock
        self._make_rng = make_rng
        self._background = Background()
        self.registry = self._new_registry(OwnershipTerm())

    @property
    def ready(self) -> bool:
        return self.registry.term.holds and self.registry.journal.keeps_up

    @property
    def hosts_queue(self) -> bool:
        return True

    @property
    def relayed(self) -> int:
        """How many of its sockets are for another server."""
        return 0

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Raises StoreError if it cannot start."""
        try:
            await self._start()
            self._background.start(self.vitals.watch())
            yield
        finally:
            self.close_doors()
            await self._finish()
            await self._see_sockets_out()

    def close_doors(self) -> None:
        """Let go of every table and socket, for good."""
        self._let_go()

    async def open(
        self, settings: Settings, seats: Sequence[Seat | None], deck: Sequence[Card] | None = None
    ) -> Listing:
        """Raises a Problem if there is no room."""
        code = None
        while policy_for(settings).takes_guest and (not code or await self.find("code", code)):
            code = new_code()
        self.registry.check_room()
        return self.registry.open(settings, seats, deck, code)

    def open_for_strangers(
        self, settings: Settings, seats: Sequence[Seat], announce: Callable[[str], None]
    ) -> str:
        """Returns the table's id, and gives it to `announce` once the table can be found."""
        self.registry.check_room()
        room = self.registry.open(settings, seats)
        announce(room.id)
        return room.id

    def call_off(self, table_id: str) -> None:
        self.registry.call_off(table_id)

    async def close_tables_of(self, guest: str) -> bool:
        """They resign what they are playing. Returns whether those results are stored."""
        return await self.registry.close_tables_of(guest)

    async def find(self, key: Key, value: str) -> Listing | None:
        if not self.registry.term.holds:
            raise Unavailable
        hosted = self.registry.find(key, value)
        return hosted.listing if hosted else None

    async def route(self, call: Call) -> Answer:
        """Raises ProtocolError if its table has closed, and Unavailable if it must call again."""
        if isinstance(call, TableCall) and not await self.find(call.key, call.link):
            raise no_table()
        return partial(self.answer, call)

    def answer(self, call: Call, wire: Wire) -> Listener | None:
        """Take a call that is for this server."""
        if self.registry.term.holds:
            if isinstance(call, QueueCall):
                return InQueue(wire, call, self.quick_match)
            if room := self.registry.find(call.key, call.link):
                try:
                    return AtTable(wire, call, room, self.registry)
                except ProtocolError as refusal:
                    refuse(wire, refusal.error)
        # The table has just closed or moved, and the next try will tell which.
        wire.hang_up(WSCloseCode.TRY_AGAIN_LATER)
        return None

    async def _start(self) -> None:
        # Nobody else has this database, so any owner in it is dead.
        for owner in await self._database.read(all_owners):
            await self._database.write(release_tables, owner)
        await self._database.write(add_owner, self.registry.term.owner)
        await self.registry.take_up(await self._database.read(unowned))
        self._background.start(self.registry.journal.keep())
        self._background.start(self._close_if_deposed())

    async def _close_if_deposed(self) -> None:
        await self.registry.term.ended.wait()
        self.close_doors()

    def _let_go(self) -> None:
        self.registry.suspend()
        for socket in self.sockets:
            socket.hang_up(WSCloseCode.GOING_AWAY)

    async def _finish(self) -> None:
        await self._background.stop()
        await self.registry.journal.close()

    async def _see_sockets_out(self) -> None:
        give_up = monotonic() + CLOSE_TIMEOUT
        while self.sockets and monotonic() < give_up:  # noqa: ASYNC110
            await asyncio.sleep(0.005)

    def _new_registry(self, term: OwnershipTerm) -> TableRegistry:
        journal = Journal(term, self._database, self._clock)
        return TableRegistry(
            term, journal, self._config.limits, self._config.timings, self.vitals, self._make_rng
        )
