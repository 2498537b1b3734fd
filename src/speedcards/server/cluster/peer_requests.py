"""What one server asks of another's tables, apart from any socket."""

import asyncio
from itertools import count

from speedcards.server.background import Background
from speedcards.server.cluster.member import Member
from speedcards.server.cluster.messages import CallOff, CloseTables, Errand, TablesClosed
from speedcards.server.hosting.registry import TableRegistry

PATIENCE = 5.0


class PeerRequests:
    def __init__(self, member: Member, registry: TableRegistry, background: Background) -> None:
        self._member = member
        self._registry = registry
        self._background = background
        self._requests = count()
        self._replies: dict[int, asyncio.Future[bool]] = {}

    def call_off(self, owner: str, table_id: str) -> None:
        self._member.post.send(owner, CallOff(table_id))

    async def close_tables_of(self, guest: str) -> bool:
        """On every server. Returns whether all their results are stored."""
        return all(await asyncio.gather(*(self._ask(each, guest) for each in self._member.holders)))

    def hear(self, sender: str, errand: Errand) -> None:
        if isinstance(errand, CallOff):
            self._registry.call_off(errand.table)
        elif isinstance(errand, CloseTables):
            self._background.start(self._close_for(sender, errand))
        elif reply := self._replies.pop(errand.request, None):
            reply.set_result(errand.stored)

    async def _ask(self, server: str, guest: str) -> bool:
        request = next(self._requests)
        reply = self._replies[request] = asyncio.Future[bool]()
        self._member.post.send(server, CloseTables(request, guest))
        await asyncio.wait([reply], timeout=PATIENCE)
        self._replies.pop(request, None)
        return reply.done() and reply.result()

    async def _close_for(self, server: str, errand: CloseTables) -> None:
        stored = await self._registry.close_tables_of(errand.guest)
        self._member.post.send(server, TablesClosed(errand.request, stored))
