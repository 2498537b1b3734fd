"""Pairs strangers who want a game now: rated if that can be fair, and otherwise if both agree."""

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

# The gaps allowed at once, and what each second of waiting adds. Pings stop at the rated cap.
RATING_GAP, RATING_GAP_GROWTH = 100, 50
PING_GAP, PING_GAP_GROWTH = 0.040, 0.010
OFFER_UNRATED_AFTER = 5.0


@dataclass(eq=False)
class Seeker:
    guest: Guest
    game: str
    rating: float
    since: float
    tell: Callable[[dict[str, str]], None]
    round_trips: deque[float] = field(default_factory=lambda: deque(maxlen=ROUND_TRIP_WINDOW))
    ping: float = 0.0
    offered_unrated: bool = False
    takes_unrated: bool = False
    table: str | None = None


class Tables(Protocol):
    """What the queue needs of a `House`."""

    @property
    def hosts_queue(self) -> bool: ...
    def open_for_strangers(
        self, settings: Settings, seats: Sequence[Seat], announce: Callable[[str], None]
    ) -> str: ...
    def call_off(self, table_id: str) -> None: ...


class QuickMatch:
    """Each ping of a seeker is a fresh look for a rival, so the widening window needs no timer."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.waiting: list[Seeker] = []

    def seek(self, seeker: Seeker) -> None:
        self.waiting.append(seeker)

    def measure(self, seeker: Seeker, round_trip: float, now: float) -> None:
        if seeker not in self.waiting:
            return
        seeker.round_trips.append(round_trip)
        seeker.ping = median(seeker.round_trips)
        rivals = [other for other in self.waiting if _could_meet(seeker, other)]
        rivals.sort(key=lambda other: abs(other.rating - seeker.rating))
        distant = [other for other in rivals if abs(other.ping - seeker.ping) > RATED_EQUALISER_CAP]
        if fair := [other for other in rivals if _is_fair(seeker, other, now)]:
            self._pair(fair[0], seeker, rated=True)
        elif seeker.takes_unrated and (willing := [o for o in distant if o.takes_unrated]):
            self._pair(willing[0], seeker, rated=False)
        elif distant and not seeker.offered_unrated and now - seeker.since >= OFFER_UNRATED_AFTER:
            seeker.offered_unrated = True
            seeker.tell({"type": "offer"})

    def cancel(self, seeker: Seeker) -> None:
        """If a match crossed with the cancelling, call it off, so that the other looks again."""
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
                seeker.tell({"type": "matched", "table": table})

        table = self.tables.open_for_strangers(settings, seats, announce)
        for seeker in pair:
            self.withdraw(seeker)
            seeker.table = table


def _could_meet(seeker: Seeker, other: Seeker) -> bool:
    return (
        bool(other.round_trips) and other.game == seeker.game and other.guest.id != seeker.guest.id
    )


def _is_fair(seeker: Seeker, other: Seeker, now: float) -> bool:
    waited = now - min(seeker.since, other.since)
    ping_gap = min(RATED_EQUALISER_CAP, PING_GAP + PING_GAP_GROWTH * waited)
    near = abs(seeker.ping - other.ping) <= ping_gap
    return near and abs(seeker.rating - other.rating) <= RATING_GAP + RATING_GAP_GROWTH * waited
