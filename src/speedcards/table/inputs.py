"""What a driver tells a table. `connection` is any name that the driver has for a client."""

from collections.abc import Hashable
from typing import TypeAlias

from msgspec import Struct

from speedcards.protocol.commands import Command
from speedcards.protocol.events import RatingChange


class Connected(Struct):
    connection: Hashable
    # Who this is. The driver has checked it, and the table trusts it.
    identity: str
    invited: bool = True
    # The player cannot see this connection's screen, so it takes no seat from one that is in use.
    away: bool = False


class Received(Struct):
    connection: Hashable
    command: Command


class Timed(Struct):
    """One round trip on this connection, in seconds. A bot at the table reports 0."""

    connection: Hashable
    round_trip: float


class Silence(Struct):
    """The connection is open but has gone silent, or with `on` false has been heard again."""

    connection: Hashable
    on: bool


class Disconnected(Struct):
    connection: Hashable


class Stored(Struct):
    """A report is durable. The first two fields say which one."""

    deal: int
    match_over: bool
    record: str
    ratings: tuple[RatingChange, RatingChange] | None = None
    # These two players have now had all of today's rated matches.
    rated_limit_reached: bool = False


class Renamed(Struct):
    """Somebody changed their name away from the table."""

    identity: str
    name: str


Input: TypeAlias = Connected | Received | Timed | Silence | Disconnected | Stored | Renamed
