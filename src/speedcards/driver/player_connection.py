"""Connects a table to a player that is a program in the same process, such as a bot."""

from collections.abc import Callable
from typing import Protocol

from speedcards.driver.clock import Alarm, Clock
from speedcards.protocol.commands import Command
from speedcards.protocol.events import Event
from speedcards.table.inputs import Input, Received


class Player(Protocol):
    """Hears each event, and is asked for its commands when its `deadline` comes."""

    @property
    def deadline(self) -> float: ...

    def hear(self, event: Event, now: float) -> None: ...

    def act(self, now: float) -> list[Command]: ...


class PlayerConnection:
    def __init__(self, player: Player, clock: Clock, submit: Callable[[Input], None]) -> None:
        self._player = player
        self._clock = clock
        self._submit = submit
        self._alarm = Alarm(clock, self._act)

    def deliver(self, event: Event) -> None:
        self._player.hear(event, self._clock.now)
        self._alarm.set(self._player.deadline)

    def send(self, command: Command) -> None:
        self._submit(Received(self, command))

    def stop(self) -> None:
        self._alarm.cancel()

    def _act(self) -> None:
        for command in self._player.act(self._clock.now):
            self.send(command)
        self._alarm.set(self._player.deadline)
