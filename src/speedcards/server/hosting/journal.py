"""Writes live tables and their results in batches, so that no play waits for the disk."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime
from time import monotonic

from speedcards.server.hosting.hosted_table import HostedTable
from speedcards.server.hosting.ownership import OwnershipTerm
from speedcards.store.database import Database
from speedcards.store.errors import StoreError
from speedcards.store.journal import Batch, Whole, step_down, write_batch
from speedcards.store.live_tables import Claimed, Deposed, claim_tables
from speedcards.table.saved_table import encode_table
from speedcards.table.saving import Revision
from speedcards.table.scorebook import Report

log = logging.getLogger(__name__)

# With the time that a write takes, this is how much play a crash can rewind.
# Plays also wait while a batch is made, so a longer interval would raise their p99.
INTERVAL = 0.05
RETRY_INTERVAL = 1.0
# A database that hangs raises nothing, so this is how one is noticed.
MOST_LAG = 5.0
# A table is saved whole again after this many batches, so that the journal stays short.
MOST_BATCHES_BEHIND = 400


class Journal:
    """A table and its reports go in one transaction, so neither is ever ahead of the other."""

    def __init__(
        self, term: OwnershipTerm, database: Database, clock: Callable[[], datetime]
    ) -> None:
        self.failing = False
        self._deposed = False
        self._term = term
        self._database = database
        self._clock = clock
        self._number = 0
        self._changed: dict[str, HostedTable] = {}
        # By the table's id and the match's number there, since a later report replaces an earlier.
        self._reports: dict[tuple[str, int], Report] = {}
        self._names: dict[str, str] = {}
        # How much of each table has been written.
        self._saved_revisions: dict[str, Revision] = {}
        # The tables that need rows of the journal, each with its first, and the oldest first.
        self._behind: dict[str, tuple[int, HostedTable]] = {}
        self._news = asyncio.Event()
        self._writing = asyncio.Lock()
        self._unsaved_since: float | None = None

    @property
    def lag(self) -> float:
        """The age of the oldest change that is not yet durable."""
        # Read once, since the metrics ask from another thread.
        since = self._unsaved_since
        return 0.0 if since is None else monotonic() - since

    @property
    def keeps_up(self) -> bool:
        return not self.failing and self.lag < MOST_LAG

    def note_table(self, room: HostedTable) -> None:
        """The table has changed, stopped or closed."""
        if not self._changed:
            self._note_news()
        self._changed[room.id] = room

    def note_name(self, guest: str, name: str) -> None:
        self._names[guest] = name
        self._note_news()

    async def keep(self) -> None:
        """Write for as long as this runs: at once after a lull, and otherwise at each interval."""
        while True:
            await self._news.wait()
            started = monotonic()
            saved = await self.flush()
            await asyncio.sleep(started + INTERVAL - monotonic() if saved else RETRY_INTERVAL)

    async def flush(self) -> bool:
        """Returns whether all that was noted is now durable. If not, it waits for the next try."""
        # Shielded, since a batch that was dropped halfway would be lost.
        return await asyncio.shield(self._write())

    async def claim(self, ids: Iterable[str]) -> list[Claimed]:
        """Become the owner of any of these tables that has none. Raises StoreError."""
        async with self._writing:
            # What is saved of these is out of date.
            wanted = [table_id for table_id in ids if table_id not in self._changed]
            return await self._database.write(claim_tables, self._term.owner, wanted)

    async def close(self) -> bool:
        """Write what is left and give up all tables. Returns False if that must be tried again."""
        if await self.flush():
            with suppress(StoreError):
                await self._database.write(step_down, self._term.owner)
                return True
        return self._deposed

    async def _write(self) -> bool:
        async with self._writing:
            if not self._news.is_set():
                return True
            self._news.clear()
            started, rooms, self._changed = monotonic(), self._changed, {}
            batch = self._take_batch(rooms)
            try:
                answers = await self._database.write(write_batch, batch, self._clock())
            except Exception as error:
                self._put_back(batch, rooms)
                self._fail(error)
                return False
            if self.failing:
                log.warning("Games are being saved again")
            self.failing, self._unsaved_since = False, started if self._news.is_set() else None
            for table_id, stored in answers:
                rooms[table_id].submit(stored)
            return True

    def _take_batch(self, rooms: dict[str, HostedTable]) -> Batch:
        self._number += 1
        batch = Batch(self._term.owner, self._number, names=self._names)
        for first, room in self._behind.values():
            if first > batch.number - MOST_BATCHES_BEHIND:
                break
            self._saved_revisions.pop(room.id, None)
            rooms[room.id] = room
        for room in rooms.values():
            self._enter(room, batch)
        batch.needed_from = next((first for first, _ in self._behind.values()), batch.number)
        batch.reports = [(table_id, report) for (table_id, _), report in self._reports.items()]
        self._reports, self._names = {}, {}
        return batch

    def _enter(self, room: HostedTable, batch: Batch) -> None:
        saved = self._saved_revisions.pop(room.id, None)
        if not room.stopped:
            self._saved_revisions[room.id] = room.table.revision
            progress = saved and room.progress_since(saved)
            if progress:
                batch.progress[room.id] = progress
                self._behind.setdefault(room.id, (batch.number, room))
                return
        self._behind.pop(room.id, None)
        for report in room.table.take_reports():
            self._reports[room.id, report.number] = report
        if room.closed:
            batch.closed.append(room.id)
        else:
            owner, state = None if room.stopped else batch.owner, encode_table(room.save())
            listing = asdict(room.listing)
            batch.whole.append(Whole(**listing, owner=owner, epoch=room.table.epoch, state=state))

    def _put_back(self, batch: Batch, rooms: dict[str, HostedTable]) -> None:
        """It may have been written after all, so the next try saves its tables whole."""
        self._changed = rooms | self._changed
        self._reports = {(table_id, report.number): report for table_id, report in batch.reports}
        self._names = batch.names | self._names
        for table_id in rooms:
            self._saved_revisions.pop(table_id, None)
        self._news.set()

    def _fail(self, error: Exception) -> None:
        if isinstance(error, Deposed):
            if not self._deposed:
                log.warning("Unsaved plays are dropped: %s", error)
            self._deposed = True
            self._term.end()
        elif not self.failing:
            unforeseen = not isinstance(error, StoreError)
            log.error("Games go on, but cannot be saved: %s", error, exc_info=unforeseen)
        self.failing = True

    def _note_news(self) -> None:
        self._news.set()
        if self._unsaved_since is None:
            self._unsaved_since = monotonic()
