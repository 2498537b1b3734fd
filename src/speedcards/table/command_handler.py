"""Carries out commands, each at most once, and answers them."""

from math import inf
from typing import assert_never

from msgspec.structs import replace

from speedcards.engine.cards import Card, parse_card
from speedcards.engine.moves import Move
from speedcards.engine.pairs import with_side
from speedcards.protocol import commands
from speedcards.protocol.events import Done, Reacted, Refused
from speedcards.protocol.fields import clean_name
from speedcards.table.audience import Audience
from speedcards.table.dealer import Dealer
from speedcards.table.equaliser import Equaliser
from speedcards.table.live_round import LiveRound
from speedcards.table.refusal import Refusal
from speedcards.table.seating import Seating
from speedcards.table.seats import DEFAULT_NAME, Viewer


class CommandHandler:
    def __init__(
        self, dealer: Dealer, seating: Seating, audience: Audience, equaliser: Equaliser, epoch: int
    ) -> None:
        self._equaliser = equaliser
        self._epoch = epoch
        self._dealer = dealer
        self._seating = seating
        self._audience = audience

    def take(self, viewer: Viewer, command: commands.Command, now: float) -> None:
        try:
            self._count(viewer, command.id)
            if command.epoch not in (None, self._epoch):
                raise Refusal("old_epoch", "The table has been restarted since then.")
            if isinstance(command, commands.MoveCommand):
                # Its answer is the `moved` event.
                self._move(_own_seat(viewer, command.seat), command, now)
                return
            self._carry_out(viewer, command, now)
        except Refusal as refusal:
            self._audience.tell(viewer, Refused(command.id, refusal.reason, str(refusal)))
        else:
            self._audience.tell(viewer, Done(command.id))
            if isinstance(command, commands.Leave):
                self._seating.leave(viewer, now)

    def _count(self, viewer: Viewer, command_id: int) -> None:
        if command_id <= viewer.last_command:
            raise Refusal("duplicate", f"Ids must rise, and the last was {viewer.last_command}.")
        viewer.last_command = command_id
        for number in viewer.seats:
            if seat := self._dealer.seats[number]:
                seat.last_command = command_id

    def _carry_out(self, viewer: Viewer, command: commands.Command, now: float) -> None:
        match command:
            case commands.Play() | commands.Shift() | commands.Slap() | commands.Ping():
                pass
            case commands.Sync():
                viewer.wants_snapshot = True
            case commands.Leave():
                _own_seat(viewer)
            case commands.Miss():
                seat = _own_seat(viewer, command.seat)
                card = command.card and _card(command.card)
                self._live_round().miss(seat, card, self._dealer.settings.miss_lock[seat], now)
            case commands.React():
                seat = _own_seat(viewer)
                self._audience.tell_all(lambda _: Reacted(seat, command.reaction))
            case _:
                self._change_table(viewer, command, now)
                self._dealer.changed = True

    def _change_table(self, viewer: Viewer, command: commands.TableChange, now: float) -> None:
        dealer = self._dealer
        if isinstance(command, commands.Join):
            name = DEFAULT_NAME if command.name is None else _name(command.name)
            self._seating.join(viewer, name, command.bot)
            return
        _own_seat(viewer)
        match command:
            case commands.Ready():
                for seat in viewer.seats:
                    dealer.players[seat].ready = True
            case commands.Pause():
                self._pause(viewer, command.on)
            case commands.Restart():
                self._restart(command.same_deal, now)
            case commands.Resign():
                loser = _own_seat(viewer, command.seat)
                if not dealer.mid_match:
                    raise Refusal("not_now", "There is no match to resign.")
                dealer.end_match(1 - loser, "resigned", now)
            case commands.Rename():
                dealer.players[_own_seat(viewer, command.seat)].name = _name(command.name)
            case commands.Highlight():
                self._highlight(_own_seat(viewer, command.seat), command.on)
            case commands.HeadStart():
                self._head_start(command.handicap)
            case _:
                assert_never(command)

    def _live_round(self) -> LiveRound:
        if self._dealer.phase != "playing" or not self._dealer.round:
            raise Refusal("not_now", "Play is not under way.")
        return self._dealer.round

    def _move(self, seat: int, command: commands.MoveCommand, now: float) -> None:
        dealer = self._dealer
        match command:
            case commands.Play():
                move = Move("play", _card(command.card), command.pile)
            case commands.Shift():
                move = Move("shift", _card(command.card), command.to)
            case commands.Slap():
                move = Move("slap", None, command.pile)
        if dealer.phase == "over" and dealer.round:
            margin = dealer.round.photo_finish(seat, move, now - dealer.ended_at, now)
            if margin is not None:
                dealer.note_margin(margin)
        self._live_round().move(seat, move, command.id, self._equaliser.lags_ms[seat], now)

    def _restart(self, same_deal: bool, now: float) -> None:
        dealer = self._dealer
        if dealer.settings.apart or not dealer.deals:
            raise Refusal("not_allowed", "Only a game on one device can be restarted.")
        if dealer.settings.daily and dealer.book.number == 1 and dealer.mid_match:
            raise Refusal("not_allowed", "Finish or resign the daily race first.")
        if dealer.book.held_until < inf:
            raise Refusal("not_now", "The last result is still being saved.")
        dealer.restart(same_deal, now)

    def _pause(self, viewer: Viewer, on: bool) -> None:
        dealer = self._dealer
        self._check_unrated("A rated match cannot be paused.")
        if dealer.phase not in ("countdown", "playing"):
            raise Refusal("not_now", "There is nothing to pause.")
        for seat in viewer.seats:
            dealer.players[seat].wants_pause = on
        people = [seat for seat in dealer.players if not seat.bot]
        if all(seat.wants_pause for seat in people):
            for person in people:
                person.ready = False

    def _highlight(self, seat: int, on: bool) -> None:
        dealer = self._dealer
        if on:
            self._check_unrated("A rated match has no highlights.")
        highlights = with_side(dealer.settings.highlights, seat, on)
        dealer.settings = replace(dealer.settings, highlights=highlights)
        if on and dealer.round:
            dealer.round.counts_for_best = False

    def _head_start(self, handicap: int) -> None:
        dealer = self._dealer
        if dealer.settings.kind == "quick" or dealer.settings.daily:
            raise Refusal("not_allowed", "This match is played by the classic rules.")
        if dealer.phase not in ("waiting", "over"):
            raise Refusal("not_now", "A head start is set between rounds.")
        try:
            rules = dealer.settings.rules.with_head_start(handicap)
        except ValueError as error:
            raise Refusal("not_allowed", str(error)) from None
        dealer.settings = replace(dealer.settings, rules=rules)
        # Whoever was ready had agreed to other rules. A bot takes any.
        for seat in dealer.players:
            if not seat.bot:
                seat.ready = False

    def _check_unrated(self, otherwise: str) -> None:
        if self._dealer.settings.rated:
            raise Refusal("not_allowed", otherwise)


def _card(code: str) -> Card:
    """A code that names no card is simply one that the player does not hold."""
    try:
        return parse_card(code)
    except ValueError:
        return "none"


def _own_seat(viewer: Viewer, named: int | None = None) -> int:
    if not viewer.seats or (named is not None and named not in viewer.seats):
        raise Refusal("not_your_seat", "That seat is not yours.")
    return viewer.seats[0] if named is None else named


def _name(text: str) -> str:
    try:
        return clean_name(text)
    except ValueError as error:
        raise Refusal("bad_name", str(error)) from None
