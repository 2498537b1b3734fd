"""Comings and goings: who holds which seat."""

from speedcards.engine.match import SEATS
from speedcards.table.audience import Audience
from speedcards.table.dealer import Dealer
from speedcards.table.refusal import Refusal
from speedcards.table.seats import REMOTE_BOT, Seat, Viewer

GUEST_SEAT = 1


class Seating:
    def __init__(self, dealer: Dealer, audience: Audience) -> None:
        self._dealer = dealer
        self._audience = audience

    def arrive(self, viewer: Viewer) -> None:
        if viewer.invited:
            self._hand_over_seats(viewer)
        self._audience.viewers.append(viewer)
        self._dealer.changed = True

    def depart(self, viewer: Viewer) -> None:
        """The connection ended. Its seats are kept for their owner."""
        if viewer in self._audience.viewers:
            self._audience.viewers.remove(viewer)
            self._step_away(viewer)

    def can_join(self, viewer: Viewer) -> bool:
        """Until the first deal, an absent guest's seat is open: they may be changing browsers."""
        dealer, guest = self._dealer, self._dealer.seats[GUEST_SEAT]
        is_open = dealer.settings.kind == "friend" and not (
            guest and (guest.present or dealer.deals)
        )
        return is_open and viewer.invited and not viewer.seats

    def join(self, viewer: Viewer, name: str, as_bot: bool) -> None:
        if not self.can_join(viewer):
            raise Refusal("seat_taken", "There is no open seat for you at this table.")
        seat = Seat(viewer.identity, name, ready=True, last_command=viewer.last_command)
        seat.bot = REMOTE_BOT if as_bot else None
        self._dealer.seats[GUEST_SEAT] = seat
        self._hand_over_seats(viewer)

    def leave(self, viewer: Viewer, now: float) -> None:
        dealer = self._dealer
        if dealer.mid_match and len(viewer.seats) == 1:
            dealer.end_match(1 - viewer.seats[0], "resigned", now)
        self._audience.dismiss(viewer, "left")
        self._step_away(viewer)
        for seat in viewer.seats:
            dealer.players[seat].left = True
            dealer.players[seat].ready = False
        if viewer.seats == (GUEST_SEAT,) and dealer.settings.kind == "friend" and not dealer.deals:
            dealer.seats[GUEST_SEAT] = None

    def _hand_over_seats(self, viewer: Viewer) -> None:
        """Give a connection its owner's seats, and send the owner's other tabs away."""
        for index, seat in zip(SEATS, self._dealer.seats, strict=True):
            if seat and seat.owner == viewer.identity:
                seat.present, seat.left = True, False
                viewer.seats += (index,)
                viewer.last_command = max(viewer.last_command, seat.last_command)
        if viewer.seats:
            for other in list(self._audience.viewers):
                if other is not viewer and other.invited and other.identity == viewer.identity:
                    self._audience.dismiss(other, "taken_over")

    def _step_away(self, viewer: Viewer) -> None:
        for seat in viewer.seats:
            self._dealer.players[seat].present = False
        self._dealer.changed = True
