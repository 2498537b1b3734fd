"""What a socket is opened for, and the conversation that follows: at a table, or in the queue."""

from contextlib import suppress
from operator import countOf
from time import monotonic
from typing import TypeAlias

from aiohttp import WSCloseCode
from msgspec import Struct
from msgspec.structs import replace

from speedcards.protocol.commands import Command, Join, Play, Rename
from speedcards.protocol.events import Closed, Event
from speedcards.protocol.fields import clean_name
from speedcards.protocol.wire import Error, ProtocolError, decode_command
from speedcards.server.hosting.hosted_table import HostedTable
from speedcards.server.hosting.registry import TableRegistry
from speedcards.server.http.problem import Problem
from speedcards.server.matchmaking.quick_match import QuickMatch, Seeker
from speedcards.server.sockets.connection import Connection
from speedcards.server.sockets.websocket import Wire, refuse
from speedcards.store.guests import Guest
from speedcards.store.live_tables import Key
from speedcards.table.inputs import Received, Timed

# Each ping is also the seeker's next look for a rival.
QUEUE_PING_INTERVAL = 0.5


class TableCall(Struct, frozen=True, tag=True):
    guest: Guest
    # The id in its link, and whether that is the invite link or the one for spectators.
    link: str
    invited: bool

    @property
    def key(self) -> Key:
        return "id" if self.invited else "watch_id"


class QueueCall(Struct, frozen=True, tag=True):
    guest: Guest
    game: str
    rating: float


Call: TypeAlias = TableCall | QueueCall


class AtTable(Connection):
    """Raises ProtocolError if the table has no room for another spectator."""

    def __init__(
        self, wire: Wire, call: TableCall, room: HostedTable, registry: TableRegistry
    ) -> None:
        # Each link has its own count, so that spectators cannot crowd out the guest.
        by_this_link = countOf(room.connections.values(), call.invited)
        is_player = call.invited and room.table.has_player(call.guest.id)
        if not is_player and by_this_link >= registry.limits.connections_per_table:
            raise ProtocolError("busy", "This table has all the spectators that it can take.")
        super().__init__(wire)
        self._guest = call.guest
        self._hosted = room
        self._journal = registry.journal
        self._vitals = registry.vitals
        self._hosted.connect(self, call.guest.id, call.invited)

    def deliver(self, event: Event) -> None:
        self.send(event)
        if isinstance(event, Closed):
            self.hang_up()

    def on_text(self, text: str) -> None:
        arrived = self.heard_at = monotonic()
        try:
            command = decode_command(text)
        except ProtocolError as malformed:
            self.send(malformed.error)
            return
        if isinstance(command, Play):
            self._vitals.plays += 1
        elif isinstance(command, Join | Rename) and self._hosted.table.policy.keeps_names:
            command = self._with_name(command)
        self._hosted.submit(Received(self, command))
        self._vitals.commands.note(monotonic() - arrived)

    def on_round_trip(self, seconds: float) -> None:
        self._vitals.round_trips.note(seconds)
        self._hosted.submit(Timed(self, seconds))

    def on_close(self) -> None:
        super().on_close()
        self._hosted.disconnect(self)

    def _with_name(self, command: Join | Rename) -> Command:
        """A name that is given is kept for the guest, and one that is left out is the kept one."""
        if command.name is None:
            return replace(command, name=self._guest.name)
        # The table is the one to refuse a bad name.
        with suppress(ValueError):
            self._journal.note_name(self._guest.id, clean_name(command.name))
        return command


class InQueue(Connection):
    def __init__(self, wire: Wire, call: QueueCall, queue: QuickMatch) -> None:
        super().__init__(wire)
        self._queue = queue
        self._seeker = Seeker(call.guest, call.game, call.rating, monotonic(), self.send)
        queue.seek(self._seeker)

    def on_text(self, text: str) -> None:
        if "".join(text.split()) == '{"type":"unrated"}':
            self._seeker.takes_unrated = True
        else:
            self._queue.cancel(self._seeker)
            self.hang_up()

    def on_round_trip(self, seconds: float) -> None:
        if not (self._queue.tables.hosts_queue or self._seeker.table):
            self.hang_up(WSCloseCode.TRY_AGAIN_LATER)
            return
        try:
            self._queue.measure(self._seeker, seconds, monotonic())
        except Problem as problem:
            refuse(self.wire, Error("busy", str(problem)))

    def on_close(self) -> None:
        """This cannot cancel, since it is also how a player goes to the table."""
        super().on_close()
        self._queue.withdraw(self._seeker)

    def _rest(self) -> float:
        return QUEUE_PING_INTERVAL
