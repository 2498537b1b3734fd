"""Drives one table, and its bot if it has one, on the real clock."""

import asyncio
import logging
from collections.abc import Callable
from math import inf
from time import monotonic

from aiohttp import WSCloseCode

from speedcards.player.bot_player import BotPlayer
from speedcards.protocol.events import Closed, CloseReason
from speedcards.server.hosting.ownership import OwnershipTerm
from speedcards.server.sockets.connection import Connection
from speedcards.table.inputs import Connected, Disconnected, Input, Received, Timed
from speedcards.table.saving import Bookmark, Progress, SavedTable, progress_since
from speedcards.table.table import Table

log = logging.getLogger(__name__)


class Runner:
    """It starts at the first `submit`. `on_change` hears whenever there is something to save."""

    def __init__(
        self,
        table: Table,
        term: OwnershipTerm,
        on_change: Callable[[], None],
        on_stop: Callable[[], None],
    ) -> None:
        self.table = table
        self.stopped = False
        # Stopped for good, rather than to go on elsewhere.
        self.closed = False
        # For each, whether it came by the invite link.
        self.connections: dict[Connection, bool] = {}
        self._term = term
        self._on_change = on_change
        self._on_stop = on_stop
        self._revision: object = None
        self._bots: list[BotPlayer] = []
        self._now = monotonic()
        self._timers: dict[float, asyncio.TimerHandle] = {}
        self._wake_at = inf

    def seat_bot(self, bot: BotPlayer, identity: str) -> None:
        self._bots.append(bot)
        self.submit(Connected(bot, identity))
        self.submit(Timed(bot, 0.0))

    def connect(self, connection: Connection, identity: str, invited: bool) -> None:
        self.connections[connection] = invited
        self.submit(Connected(connection, identity, invited))

    def disconnect(self, connection: Connection) -> None:
        del self.connections[connection]
        self.submit(Disconnected(connection))

    def close(self, reason: CloseReason) -> None:
        if self._may_go_on():
            self.table.close(reason, self._now)
            self._advance(None)

    def resign(self, identity: str) -> None:
        if self._may_go_on():
            self.table.resign(identity, self._now)
            self._advance(None)

    def excuse(self) -> None:
        if self._may_go_on():
            self.table.excuse(self._now)

    def submit(self, input_: Input | None) -> None:
        if self._may_go_on():
            self._advance(input_)

    def suspend(self) -> None:
        """Stop, for another server to go on. The clock skips ahead, so no held play is lost."""
        if self.stopped:
            return
        if not self._may_go_on():
            # It may be another's already, so nobody hears any more of it from here.
            self._hang_up(WSCloseCode.GOING_AWAY)
        self._now = max(self._now, self.table.last_due)
        self._advance(None)
        if not self.stopped:
            self._stop(WSCloseCode.GOING_AWAY, for_good=False)

    def save(self) -> SavedTable:
        """As of its last step: a timer that has fallen due since then is yet to be dealt with."""
        return self.table.save(self._now)

    def progress_since(self, bookmark: Bookmark | None) -> tuple[Bookmark, Progress | None]:
        table = self.table
        return progress_since(bookmark, table.dealer, table.epoch, table.revision, self._now)

    def _may_go_on(self) -> bool:
        """Reads the clock. A process that wakes from a freeze learns here that it is too late."""
        now = monotonic()
        if self.stopped or now >= self._term.until:
            return False
        if now > self._now:
            self._now = now
        return True

    def _advance(self, input_: Input | None) -> None:
        table, now = self.table, self._now
        try:
            self._step(input_, now)
            for bot in self._bots:
                if bot.deadline <= now:
                    for command in bot.act(now):
                        self._step(Received(bot, command), now)
        except Exception:
            # A fault here must not take any other table with it.
            log.exception("A table failed and was closed")
            self._stop(WSCloseCode.INTERNAL_ERROR, for_good=True)
            return
        if (revision := table.revision) != self._revision:
            self._revision = revision
            self._on_change()
        if table.finished:
            self._stop(WSCloseCode.OK, for_good=True)
            return
        deadline = table.deadline
        for bot in self._bots:
            deadline = min(deadline, bot.deadline)
        # Most plays put the deadline off. Waking early is cheaper than a new timer each time.
        if deadline < self._wake_at:
            self._wake(deadline)

    def _step(self, input_: Input | None, now: float) -> None:
        for recipient, event in self.table.step(input_, now):
            if isinstance(recipient, BotPlayer):
                recipient.hear(event, now)
            elif isinstance(recipient, Connection):
                recipient.send(event)
                if isinstance(event, Closed):
                    recipient.hang_up()

    def _stop(self, code: int, for_good: bool) -> None:
        self.stopped, self.closed = True, for_good
        while self._timers:
            self._timers.popitem()[1].cancel()
        self._hang_up(code)
        self._on_stop()
        # They lead back here, and a cycle would keep the table in memory until a full collection.
        self._on_change = self._on_stop = lambda: None

    def _hang_up(self, code: int) -> None:
        for connection in self.connections:
            connection.hang_up(code)

    def _wake(self, at: float) -> None:
        """Any later timer stays set. A play that the equaliser holds would only set it again."""
        loop = asyncio.get_running_loop()
        self._wake_at, self._timers[at] = at, loop.call_later(at - monotonic(), self._on_timer, at)

    def _on_timer(self, at: float) -> None:
        del self._timers[at]
        # A loop may fire a timer a fraction early.
        self._now, self._wake_at = max(self._now, at), min(self._timers, default=inf)
        self.submit(None)
