"""Decides which connection holds which seat, as people arrive, join and leave."""

from speedcards.table.audience import Audience
from speedcards.table.dealer import Dealer
from speedcards.table.players import GUEST_SEAT
from speedcards.table.refusal import Refusal
from speedcards.table.seats import REMOTE_BOT, Seat, Viewer
from speedcards.wording import translatable


class Seating:
    def __init__(self, dealer: Dealer, audience: Audience) -> None:
        self._dealer = dealer
        self._players = dealer.players
        self._audience = audience

    def arrive(self, viewer: Viewer) -> None:
        if viewer.invited:
            self._hand_over_seats(viewer)
        self._audience.add(viewer)

    def depart(self, viewer: Viewer) -> None:
        """The connection ended. Its seats are kept for their owner."""
        if viewer in self._audience.viewers:
            self._audience.remove(viewer)
            self._players.go_away(viewer.seats)

    def can_join(self, viewer: Viewer) -> bool:
        """Until the first deal, an absent guest's seat is open: they may be changing browsers."""
        guest = self._players.guest
        is_open = self._guest_can_change and not (guest and guest.present)
        return is_open and viewer.invited and not viewer.seats

    def join(self, viewer: Viewer, name: str | None, as_bot: bool) -> None:
        if not self.can_join(viewer):
            raise Refusal(
                "seat_taken", translatable("There is no open seat for you at this table.")
            )
        bot = REMOTE_BOT if as_bot else None
        guest = Seat(viewer.identity, name, bot, ready=True, last_command=viewer.last_command)
        self._players.set_guest(guest)
        self._hand_over_seats(viewer)

    def leave(self, viewer: Viewer, now: float) -> None:
        if self._dealer.mid_match and len(viewer.seats) == 1:
            self._dealer.resign(viewer.seats[0], now)
        self._audience.dismiss(viewer, "left")
        self._players.leave(viewer.seats)
        if viewer.seats == (GUEST_SEAT,) and self._guest_can_change:
            self._players.set_guest(None)

    @property
    def _guest_can_change(self) -> bool:
        return self._dealer.policy.takes_guest and not self._dealer.deals

    def _hand_over_seats(self, viewer: Viewer) -> None:
        """Give a connection its owner's seats, and send the owner's other tabs away."""
        viewer.seats = self._players.seats_of(viewer.identity)
        if not viewer.seats:
            return
        self._players.arrive(viewer.seats)
        viewer.last_command = max(self._players[seat].last_command for seat in viewer.seats)
        for other in list(self._audience.viewers):
            if other is not viewer and other.invited and other.identity == viewer.identity:
                self._audience.dismiss(other, "taken_over")
