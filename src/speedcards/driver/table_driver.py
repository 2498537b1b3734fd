"""Gives a table its inputs and the time, and delivers the events that it returns."""

from collections.abc import Callable
from random import Random
from typing import Protocol, cast

from speedcards.bots.roster import LEVELS, make_bot
from speedcards.driver.clock import Alarm, Clock
from speedcards.driver.player_connection import Player, PlayerConnection
from speedcards.player.bot_player import BotPlayer
from speedcards.protocol.events import CloseReason, Event
from speedcards.table.inputs import Connected, Input, Timed
from speedcards.table.table import Table


class Recipient(Protocol):
    """The `connection` of any input that is submitted to a driver."""

    def deliver(self, event: Event) -> None:
        """Pass the event on. It must not submit anything before it returns."""


class TableDriver:
    """Runs one table from `start` until `stop`, and calls `after_step` after each step."""

    def __init__(
        self, table: Table, clock: Clock, after_step: Callable[[], None] = lambda: None
    ) -> None:
        self.table = table
        self.clock = clock
        # The time of the last step. A deadline that has passed since then is yet to be dealt with.
        self.stepped_at = clock.now
        self._after_step = after_step
        self._alarm = Alarm(clock, self.submit)
        self._players: list[PlayerConnection] = []

    def start(self) -> None:
        """Start the table's timers, and seat the computer opponents that it names."""
        self.submit()
        for identity, bot in self.table.bots.items():
            # Any other bot plays from its own computer, and no saved name may import code.
            if bot in LEVELS:
                self.seat(BotPlayer(make_bot(bot, Random())), identity)

    def seat(self, player: Player, identity: str) -> None:
        """Connect a player that runs in this process, with no delay between it and the table."""
        connection = PlayerConnection(player, self.clock, self.submit)
        self._players.append(connection)
        self.submit(Connected(connection, identity))
        self.submit(Timed(connection, 0.0))

    def submit(self, input_: Input | None = None) -> None:
        """Step the table with an input, or with only the time."""
        for recipient, event in self.table.step(input_, self._read_clock()):
            cast(Recipient, recipient).deliver(event)
        self._alarm.set(self.table.deadline)
        self._after_step()

    def close(self, reason: CloseReason, deleted: str | None = None) -> None:
        self.table.close(reason, self._read_clock(), deleted)
        self.submit()

    def resign(self, identity: str) -> None:
        self.table.resign(identity, self._read_clock())
        self.submit()

    def excuse_absences(self) -> None:
        self.table.excuse_absences(self._read_clock())
        self.submit()

    def stop_rating(self) -> None:
        self.table.stop_rating(self._read_clock())
        self.submit()

    def interrupt(self) -> None:
        self.table.interrupt(self._read_clock())
        self.submit()

    def drain(self) -> None:
        """Skip ahead until the equaliser holds nothing, so that a last save loses no play."""
        self.stepped_at = max(self.stepped_at, self.table.last_due)
        self.submit()

    def stop(self) -> None:
        """Stop the table and its bots, and drop the references that would keep them in memory."""
        self._alarm.cancel()
        while self._players:
            self._players.pop().stop()
        self._after_step = lambda: None

    def _read_clock(self) -> float:
        self.stepped_at = max(self.stepped_at, self.clock.now)
        return self.stepped_at
