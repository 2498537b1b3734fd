"""Sees to it that every table has an owner who is alive."""

import asyncio
import logging
from time import monotonic

from speedcards.server.cluster.lease import LEASE
from speedcards.server.cluster.member import OUT_OF_TOUCH, Member
from speedcards.server.hosting.registry import CLAIM_AT_ONCE, TableRegistry
from speedcards.store.database import Database
from speedcards.store.errors import StoreError
from speedcards.store.journal import release_tables
from speedcards.store.live_tables import all_owners, unowned

log = logging.getLogger(__name__)

INTERVAL = 0.25


class Sweeper:
    def __init__(self, database: Database, member: Member, registry: TableRegistry) -> None:
        self._database = database
        self._member = member
        self._registry = registry
        # As the last sweep left them.
        self._owners: set[str] = set()
        self._swept = asyncio.Event()

    async def keep(self) -> None:
        while True:
            try:
                await self.sweep()
            except (StoreError, *OUT_OF_TOUCH):
                # The journal and the lease report these.
                pass
            except Exception:
                log.exception("Tables with no owner could not be taken up")
            await asyncio.sleep(INTERVAL)

    async def sweep(self) -> bool:
        """Free the tables of dead owners, and take some up. Returns whether all now have one."""
        member, term = self._member, self._member.term
        # In this order, or a server that joined in between would seem dead.
        owners = await self._database.read(all_owners)
        await member.renew()
        dead = owners - member.holders
        # If Redis has just restarted, an owner may still trust a lease that Redis has forgotten.
        if term.holds and monotonic() - term.began > LEASE:
            for owner in dead:
                if tables := await self._database.write(release_tables, owner):
                    log.warning("Took over from a server that is gone", extra={"tables": tables})
            owners -= dead
        self._owners = owners
        self._swept.set()
        self._swept.clear()
        free = await self._database.read(unowned, CLAIM_AT_ONCE)
        taken = [] if self._registry.full else free
        await self._registry.take_up([*self._registry.wanted, *taken])
        return not dead and taken == free and len(free) < CLAIM_AT_ONCE

    async def await_news_of(self, owner: str) -> None:
        """Until an owner that cannot be reached has lost its tables, or proves to be a newcomer."""
        await self._swept.wait()
        while owner in self._owners and not self._member.reaches(owner):
            await self._swept.wait()
