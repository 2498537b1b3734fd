"""The tables that this server runs during one tenure, and the links and codes that lead to them."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import islice
from random import Random
from time import monotonic

from msgspec.structs import replace

from speedcards.engine.cards import Card
from speedcards.protocol.settings import Settings
from speedcards.server.config import Limits
from speedcards.server.hosting.hosted_table import HostedTable
from speedcards.server.hosting.journal import Journal
from speedcards.server.hosting.ownership import OwnershipTerm
from speedcards.server.http.problem import Problem, Unavailable
from speedcards.server.monitoring.vitals import Vitals
from speedcards.store.live_tables import Claimed, Key, Listing
from speedcards.table.saved_table import decode_table
from speedcards.table.seats import Seat
from speedcards.table.table import Table
from speedcards.timings import Timings

log = logging.getLogger(__name__)

# So few tables cannot be what strains a server, so refusing one more would not help.
FEW_TABLES = 200
# Restoring this many holds up the running tables for some tens of milliseconds.
CLAIM_AT_ONCE = 50


class TableRegistry:
    def __init__(
        self,
        term: OwnershipTerm,
        journal: Journal,
        limits: Limits,
        timings: Timings,
        vitals: Vitals,
        make_rng: Callable[[], Random],
    ) -> None:
        self.term = term
        self.journal = journal
        self.limits = limits
        self.vitals = vitals
        self._timings = timings
        self.rooms: dict[str, HostedTable] = {}
        self._by: dict[Key, dict[str, HostedTable]] = {"id": self.rooms, "watch_id": {}, "code": {}}
        # The ids of tables to claim. One stays until a claim is answered, since a claim that failed
        # or was cancelled may still have made this server its owner.
        self.wanted: dict[str, None] = {}
        self._make_rng = make_rng
        self._claiming = asyncio.Lock()

    @property
    def full(self) -> bool:
        count = len(self.rooms)
        return count >= self.limits.tables or (
            count >= FEW_TABLES and self.vitals.strained(self.limits.core_percent)
        )

    def find(self, key: Key, value: str) -> HostedTable | None:
        return self._by[key].get(value)

    def check_room(self) -> None:
        if self.full:
            raise Problem(503, "Every table is taken", "Please try again in a few minutes.")

    def open(
        self,
        settings: Settings,
        seats: Sequence[Seat | None],
        deck: Sequence[Card] | None = None,
        code: str | None = None,
    ) -> Listing:
        if not self.term.holds:
            raise Unavailable
        now = monotonic()
        table = Table(
            settings,
            seats,
            now,
            rng=self._make_rng(),
            deck=deck,
            stores_results=True,
            timings=self._timings,
        )
        return self._run(
            table, Listing(_new_id(), _new_id(), code, settings.kind, settings.rules.game)
        )

    async def take_up(self, ids: Collection[str]) -> None:
        """Go on with any of these tables that no server has. Raises StoreError."""
        self.wanted.update(dict.fromkeys(ids))
        async with self._claiming:
            # When a server is lost, its players come all at once, and so share their claims.
            while any(table_id in self.wanted for table_id in ids):
                some = list(islice(self.wanted, CLAIM_AT_ONCE))
                missing = [table_id for table_id in some if table_id not in self.rooms]
                if missing and self.term.holds:
                    self._restore(await self.journal.claim(missing))
                for table_id in some:
                    del self.wanted[table_id]

    def suspend(self) -> None:
        """Stop every table where it stands, for any server to go on with, and open no more."""
        for room in list(self.rooms.values()):
            room.suspend()
        self.term.end()

    def call_off(self, table_id: str) -> None:
        """Close a table, unless it has dealt."""
        room = self.rooms.get(table_id)
        if room and not room.table.has_dealt:
            room.close("called_off")

    async def close_tables_of(self, guest: str) -> bool:
        """They resign what they are playing. Returns whether those results are stored."""
        for room in [room for room in self.rooms.values() if room.table.has_player(guest)]:
            room.resign(guest)
            await self.journal.flush()
            room.close("expired")
        return await self.journal.flush() and self.term.holds

    def _restore(self, claims: Iterable[Claimed]) -> None:
        # If the tenure ended meanwhile, closing its journal frees them again.
        for listing, epoch, crashed, state in claims if self.term.holds else ():
            try:
                saved = replace(decode_table(state), epoch=epoch - 1)
                table = Table.restore(
                    saved, monotonic(), crashed=crashed, rng=self._make_rng(), timings=self._timings
                )
                self._run(table, listing)
            except Exception:
                log.exception("A saved table could not be restored, and is left as it is")

    def _run(self, table: Table, listing: Listing) -> Listing:
        hosted = HostedTable(listing, table, self.term, self._on_change)
        for key, tables in self._by.items():
            if value := getattr(listing, key):
                tables[value] = hosted
        hosted.start()
        return listing

    def _on_change(self, hosted: HostedTable) -> None:
        if hosted.stopped:
            for key, tables in self._by.items():
                tables.pop(getattr(hosted.listing, key), None)
        self.journal.note_table(hosted)


def _new_id() -> str:
    # Hex, since chat apps cut a link that ends in a dash or an underscore.
    return secrets.token_hex(12)
