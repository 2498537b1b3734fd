"""Pairs strangers who want a game now.

The match is rated if their pings are close enough to be equalised. Otherwise they are offered an
unrated match, which both must accept.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import Protocol

from speedcards.engine.games import GAMES
from speedcards.protocol.policy import RATED_EQUALISER_CAP
from speedcards.protocol.settings import Settings
from speedcards.store.guests import Guest
from speedcards.table.seats import ROUND_TRIP_WINDOW, Seat
from speedcards.timings import Timings

# How far apart two seekers may be at first, and how much each second of waiting adds to that.
# The gap in pings never grows past what the equaliser makes up for in a rated match.
RATING_GAP, RATING_GAP_GROWTH = 100, 50
PING_GAP, PING_GAP_GROWTH = 0.040, 0.010


@dataclass(eq=False)
class Seeker:
    """A player who is waiting for an opponent."""

    guest: Guest
    game: str
    rating: float
    since: float
    send: Callable[[dict[str, str]], None]
    round_trips: deque[float] = field(default_factory=lambda: deque(maxlen=ROUND_TRIP_WINDOW))
    ping: float = 0.0
    offered_unrated: bool = False
    takes_unrated: bool = False
    table: str | None = None


class MatchTables(Protocol):
    """What the queue needs of a `Router`."""

    @property
    def hosts_queue(self) -> bool:
        """Whether this server is the one that runs matchmaking."""

    def open_quick_match(
        self, settings: Settings, seats: Sequence[Seat], announce: Callable[[str], None]
    ) -> str:
        """Open a table and return its id. `announce` gets the id once players can connect."""

    def call_off(self, table_id: str) -> None:
        """Close a table, unless it has dealt."""


class QuickMatch:
    """The queue. It looks for an opponent at each of a seeker's pings, so it needs no timer."""

    def __init__(self, tables: MatchTables, timings: Timings) -> None:
        self._timings = timings
        self.tables = tables
        self.waiting: list[Seeker] = []

    def seek(self, seeker: Seeker) -> None:
        self.waiting.append(seeker)

    def measure(self, seeker: Seeker, round_trip: float, now: float) -> None:
        """Record a seeker's round trip, and pair them if somebody suits."""
        if seeker not in self.waiting:
            return
        seeker.round_trips.append(round_trip)
        seeker.ping = median(seeker.round_trips)
        rivals = [other for other in self.waiting if _could_meet(seeker, other)]
        rivals.sort(key=lambda other: abs(other.rating - seeker.rating))
        distant = [other for other in rivals if _ping_gap(seeker, other) > RATED_EQUALISER_CAP]
        waited_long = now - seeker.since >= self._timings.offer_unrated_after
        if fair := [other for other in rivals if _is_fair(seeker, other, now)]:
            self._pair(fair[0], seeker, rated=True)
        elif seeker.takes_unrated and (willing := [o for o in distant if o.takes_unrated]):
            self._pair(willing[0], seeker, rated=False)
        elif distant and waited_long and not seeker.offered_unrated:
            seeker.offered_unrated = True
            seeker.send({"type": "offer"})

    def cancel(self, seeker: Seeker) -> None:
        """Leave the queue. If a match has just been made, call it off so the other looks again."""
        self.withdraw(seeker)
        if seeker.table:
            self.tables.call_off(seeker.table)

    def withdraw(self, seeker: Seeker) -> None:
        if seeker in self.waiting:
            self.waiting.remove(seeker)

    def _pair(self, *pair: Seeker, rated: bool) -> None:
        settings = Settings(kind="quick", rules=GAMES[pair[0].game].rules(), best_of=3, rated=rated)
        seats = [Seat(seeker.guest.id, seeker.guest.name, ready=True) for seeker in pair]

        def announce(table: str) -> None:
            for seeker in pair:
                seeker.send({"type": "matched", "table": table})

        table = self.tables.open_quick_match(settings, seats, announce)
        for seeker in pair:
            self.withdraw(seeker)
            seeker.table = table


def _could_meet(seeker: Seeker, other: Seeker) -> bool:
    return (
        bool(other.round_trips) and other.game == seeker.game and other.guest.id != seeker.guest.id
    )


def _ping_gap(seeker: Seeker, other: Seeker) -> float:
    return abs(seeker.ping - other.ping)


def _is_fair(seeker: Seeker, other: Seeker, now: float) -> bool:
    waited = now - min(seeker.since, other.since)
    near = _ping_gap(seeker, other) <= min(RATED_EQUALISER_CAP, PING_GAP + PING_GAP_GROWTH * waited)
    return near and abs(seeker.rating - other.rating) <= RATING_GAP + RATING_GAP_GROWTH * waited
