"""One seat's mirror of the table, and the judge of what each press means."""

from typing import Literal, NamedTuple

from speedcards.engine.cards import FACE_DOWN, Card
from speedcards.engine.game import View
from speedcards.engine.moves import Move
from speedcards.engine.sides import SEATS
from speedcards.protocol.commands import Miss, MoveCommand, Play, Shift, Slap
from speedcards.protocol.events import Coming, Event, Moved, Refused, Snapshot, Stepped
from speedcards.protocol.misses import GRACE, MissLock


class Verdict(NamedTuple):
    kind: Literal["play", "shift", "slap", "lost_race", "miss", "nothing"]
    # For the caller to send.
    command: MoveCommand | Miss | None = None


class _Covered(NamedTuple):
    top: Card | None
    pile: int
    at: float


class SeatState:
    """`view` is the table's last word, with this seat's unanswered moves already made on it."""

    def __init__(self) -> None:
        self.view: View | None = None
        self.snapshot: Snapshot | None = None
        self.lock = MissLock()
        self._confirmed: View | None = None
        # By command id, oldest first.
        self._unanswered: dict[int, Move] = {}
        self._covered: list[_Covered] = []
        self._step_coming = False
        self._last_command = 0

    @property
    def playing(self) -> bool:
        return self.snapshot is not None and self.snapshot.phase == "playing"

    def next_id(self) -> int:
        """The id for a new command. All that this client sends must take theirs from here."""
        self._last_command += 1
        return self._last_command

    def hear(self, event: Event, now: float) -> None:
        match event:
            case Snapshot():
                self._take_snapshot(event, now)
            case Moved():
                self._confirmed = event.view
                self._answer(event.id)
            case Refused():
                self._answer(event.id)
            case Coming():
                self._step_coming = True
            case Stepped():
                self._confirmed = event.view
                self._step_coming = False
            case _:
                return
        self._redraw(now)

    def press(self, slot: int, pile: int | None, now: float) -> Verdict:
        """Judge a drag from a slot to a pile, or a tap on the slot if `pile` is None."""
        view, card = self.view, self._card_in(slot, now)
        if not (view and card):
            return Verdict("nothing")
        move = view.tap(self._seat, slot) if pile is None else Move("play", card, pile)
        if move and move.kind == "play" and view.allows(self._seat, move):
            return Verdict("play", self._make(move, now))
        for top, target, at in reversed(self._covered):
            if pile in (None, target) and now - at <= GRACE and view.rules.fits(card, top):
                # It is sent all the same, since the pile may have changed again by then.
                return Verdict("lost_race", self._make(Move("play", card, target), now))
        # Only now, since a tap that lost a race was meant as a play.
        if move and move.kind == "shift":
            return Verdict("shift", self._make(move, now))
        return Verdict("miss", self._miss(card, now))

    def shift(self, slot: int, to: int, now: float) -> Verdict:
        """Judge a drag from one of this seat's slots to another."""
        view, card = self.view, self._card_in(slot, now)
        if not (view and card) or to == slot:
            return Verdict("nothing")
        move = Move("shift", card, to)
        if view.allows(self._seat, move):
            return Verdict("shift", self._make(move, now))
        return Verdict("miss", self._miss(card, now))

    def slap(self, pile: int, now: float) -> Verdict:
        """Judge a press on a pile. It is never a miss, and a locked hand can still slap."""
        view, move = self.view, Move("slap", None, pile)
        slapped = any(sent.kind == "slap" for sent in self._unanswered.values())
        if view and view.hand and self.playing and not slapped and view.allows(self._seat, move):
            return Verdict("slap", self._make(move, now))
        return Verdict("nothing")

    @property
    def _seat(self) -> int:
        assert self.snapshot
        return self.snapshot.seats[0]

    def _card_in(self, slot: int, now: float) -> Card | None:
        """The card that a press on this slot picks up, if any."""
        view = self.view
        if not (view and view.hand and self.playing) or self._step_coming or now < self.lock.until:
            return None
        return None if view.hand[slot] == FACE_DOWN else view.hand[slot]

    def _make(self, move: Move, now: float) -> MoveCommand:
        command_id = self.next_id()
        self._unanswered[command_id] = move
        self._redraw(now)
        if move.card is None:
            return Slap(command_id, move.to)
        return (Play if move.kind == "play" else Shift)(command_id, move.card, move.to)

    def _miss(self, card: Card, now: float) -> Miss:
        assert self.snapshot
        if self.snapshot.settings.miss_lock[self._seat]:
            self.lock.miss(now)
        return Miss(self.next_id(), card=card)

    def _answer(self, command_id: int | None) -> None:
        if command_id is not None:
            self._unanswered.pop(command_id, None)

    def _take_snapshot(self, snapshot: Snapshot, now: float) -> None:
        new_deal = not self.snapshot or snapshot.deal != self.snapshot.deal
        new_connection = snapshot.seq == 1
        if new_deal:
            self.lock = MissLock()
        if snapshot.seats and (new_connection or not self.playing):
            # The table's lock stands still over a pause, and outlives a connection.
            self.lock.until = now + snapshot.locks_ms[snapshot.seats[0]] / 1000
        if new_connection or snapshot.phase != "playing":
            self._unanswered.clear()
        self._unanswered = {
            id_: move for id_, move in self._unanswered.items() if id_ > snapshot.last_command
        }
        self._last_command = max(self._last_command, snapshot.last_command)
        self._step_coming = snapshot.step_in_ms is not None
        self._confirmed = snapshot.view
        self.snapshot = snapshot

    def _redraw(self, now: float) -> None:
        before, view = self.view, self._confirmed
        if view:
            for move in self._unanswered.values():
                view = view.after(move)
        self.view = view
        self._covered = [covered for covered in self._covered if now - covered.at <= GRACE]
        if before and view:
            changed = (pile for pile in SEATS if before.tops[pile] != view.tops[pile])
            self._covered += [_Covered(before.tops[pile], pile, now) for pile in changed]
