"""Does for a table what the server does, with simulated connections in place of sockets."""

from functools import partial
from random import Random
from typing import Protocol

from speedcards.arena.clock import Alarm, Clock
from speedcards.arena.network import NO_LATENCY, Latency, OneWayLink
from speedcards.protocol import ping_interval
from speedcards.protocol.commands import Command
from speedcards.protocol.events import Event
from speedcards.table.inputs import Connected, Input, Received, Timed
from speedcards.table.table import Table


class Client(Protocol):
    """Whatever is at the far end of a connection, such as a BotPlayer."""

    @property
    def deadline(self) -> float: ...

    def hear(self, event: Event, now: float) -> None: ...

    def act(self, now: float) -> list[Command]: ...


class Simulation:
    """Connect clients, then run `clock`, which starts at 0. `rng` decides the jitter."""

    def __init__(self, table: Table, rng: Random) -> None:
        self.table = table
        self.clock = Clock()
        self.rng = rng
        self._alarm = Alarm(self.clock, partial(self.step, None))

    def connect(self, identity: str, client: Client, link: Latency = NO_LATENCY) -> "Connection":
        connection = Connection(self, client, link)
        self.step(Connected(connection, identity))
        if link == NO_LATENCY:
            self.step(Timed(connection, 0.0))
        else:
            connection.ping()
        return connection

    def step(self, input_: Input | None) -> None:
        for connection, event in self.table.step(input_, self.clock.now):
            assert isinstance(connection, Connection)
            connection.deliver(event)
        self._alarm.set(self.table.deadline)


class Connection:
    def __init__(self, simulation: Simulation, client: Client, link: Latency) -> None:
        self._client = client
        self._clock = simulation.clock
        self._step_table = simulation.step
        self._to_table = OneWayLink(link, self._clock, simulation.rng)
        self._to_client = OneWayLink(link, self._clock, simulation.rng)
        self._alarm = Alarm(self._clock, self._act)

    def send(self, command: Command) -> None:
        self._to_table.send(partial(self._step_table, Received(self, command)))

    def deliver(self, event: Event) -> None:
        self._to_client.send(partial(self._hear, event))

    def ping(self, answered: int = 0) -> None:
        """Time the link from now on. Pings queue with the messages, as on a real socket."""
        sent = self._clock.now

        def pong() -> None:
            self._step_table(Timed(self, self._clock.now - sent))

        self._to_client.send(partial(self._to_table.send, pong))
        self._clock.at(sent + ping_interval(answered + 1), partial(self.ping, answered + 1))

    def _hear(self, event: Event) -> None:
        self._client.hear(event, self._clock.now)
        self._alarm.set(self._client.deadline)

    def _act(self) -> None:
        for command in self._client.act(self._clock.now):
            self.send(command)
        self._alarm.set(self._client.deadline)
