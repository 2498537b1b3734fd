"""Draws the cards on the table."""

from dataclasses import dataclass
from math import ceil, inf

from speedcards.engine.game import SLOTS, View
from speedcards.engine.sides import SEATS
from speedcards.protocol.events import Snapshot
from speedcards.terminal.canvas import Canvas
from speedcards.terminal.cards import Mood, draw_card, draw_stack
from speedcards.terminal.effects import FLIGHT, Effects
from speedcards.terminal.font import glyph
from speedcards.terminal.games import Scene, presentation_of
from speedcards.terminal.keys import Keys
from speedcards.terminal.layout import Layout, Place
from speedcards.terminal.look import Ink
from speedcards.terminal.words import name_of

# One number of the 3-2-1.
BEAT = 0.8
DRAW_PILE = 5


@dataclass(frozen=True, slots=True)
class Board:
    """One frame of the table."""

    canvas: Canvas
    layout: Layout
    snapshot: Snapshot
    view: View
    scene: Scene
    effects: Effects
    keys: Keys
    locked: bool
    # The slot that the mouse has picked up.
    held: int | None
    now: float

    def draw(self) -> None:
        self._flights()
        for seat in SEATS:
            self._hand(seat, near=seat in self.snapshot.seats)
            self._pile(seat)
        self._call()
        self.canvas.centre(self.layout.message_row, *self._message())

    def _flights(self) -> None:
        """Drawn first, so that a card in the air never hides one that can be played."""
        for flight in self.effects.flights.values():
            if (flown := (self.now - flight.began) / FLIGHT) < 1:
                start = self.layout.slot(flight.slot, near=flight.seat in self.snapshot.seats)
                end, gone = self.layout.pile(flight.pile), 0.3 + 0.7 * flown
                x, y = start.x + (end.x - start.x) * gone, start.y + (end.y - start.y) * gone
                draw_card(self.canvas, end._replace(x=round(x), y=round(y)), flight.card)

    def _hand(self, seat: int, near: bool) -> None:
        canvas, scene = self.canvas, self.scene
        for slot in SLOTS:
            box, card = self.layout.slot(slot, near), self.view.hands[seat][slot]
            draw_card(canvas, box, card, self._mood(slot) if near else "plain")
            under = box.y - 1 if near else box.bottom
            x = canvas.write(box.x, under, "▌" * scene.face_down[seat][slot], "back")
            if (stacked := len(scene.face_up[seat][slot])) > 1:
                canvas.write(x, under, f" x{stacked} ", "black")
            if near:
                canvas.offer(box, Place("slot", slot))
                label = "locked" if self.locked else self.keys.labels[slot]
                canvas.centre(box.bottom, label, "danger" if self.locked else "accent", box.middle)
        if scene.draw_piles:
            draw_stack(canvas, self.layout.slot(DRAW_PILE, near), scene.draw_piles[seat])

    def _mood(self, slot: int) -> Mood:
        mood = self.effects.mood_of(Place("slot", slot), self.now)
        if mood != "plain":
            return mood
        return "locked" if self.locked else "lit" if slot == self.held else "plain"

    def _pile(self, pile: int) -> None:
        canvas, scene, place = self.canvas, self.scene, Place("pile", pile)
        box = self.layout.pile(pile)
        draw_stack(canvas, self.layout.side_pile(pile), scene.side_piles[pile])
        # The edges of the cards underneath fan outwards.
        for depth in range(scene.thickness[pile] - 1, 0, -1):
            canvas.frame(box._replace(x=box.x + depth * (2 * pile - 1)), "edge")
        mood = "lit" if scene.slap else self.effects.mood_of(place, self.now)
        draw_card(canvas, box, self.view.tops[pile], mood)
        canvas.offer(box._replace(x=box.x - 4, width=box.width + 8), place)
        if scene.slap:
            canvas.centre(box.y, f" {self.keys.slap_labels[pile]} ", "sheet_title", box.middle)
        if (taker := scene.taken[pile]) is not None:
            whose = "Yours" if taker in self.snapshot.seats else "Theirs"
            canvas.centre(box.y + box.height // 2, whose, "accent", box.middle)

    def _call(self) -> None:
        """What the dealer calls out, between the piles."""
        box, rows = self.layout.pile(0), tuple[str, ...]()
        if (seconds := self._countdown()) < inf:
            beat = str(min(3, max(1, ceil(seconds / BEAT))))
            rows = glyph(beat, box.height - 2, self.canvas.look.unicode) or (beat,)
        elif self.scene.slap:
            rows = ("SLAP!",)
        elif self.effects.step == "flip":
            rows = (presentation_of(self.view).flip_word,)
        for y, row in enumerate(rows, start=box.y + (box.height - len(rows)) // 2):
            self.canvas.centre(y, row, "accent")

    def _countdown(self) -> float:
        if self.snapshot.countdown_ms is not None:
            return self.effects.snapshot_at + self.snapshot.countdown_ms / 1000 - self.now
        return self.effects.step_at - self.now if self.effects.step == "start" else inf

    def _message(self) -> tuple[str, Ink]:
        snapshot, message = self.snapshot, self.effects.message
        seat = snapshot.seats[0]
        me, other = snapshot.players[seat], snapshot.players[1 - seat]
        if self.scene.slap:
            return "Slap the thinner pile!", "accent"
        if self.effects.step in ("flip", "open_slap"):
            return "No plays" if self.effects.step == "flip" else "Get ready to slap", "accent"
        if self.now < message.until:
            return f" {message.text} ", message.ink
        if self.effects.step == "lay_out":
            mine, theirs = self.scene.holdings[seat], self.scene.holdings[1 - seat]
            return f"Next deal: you have {mine} cards, and they have {theirs}", "text"
        if other and other.wants_pause:
            return f"{name_of(snapshot, 1 - seat)} asks for a pause: P agrees", "text"
        if me and me.wants_pause:
            return "You have asked for a pause", "text"
        return presentation_of(self.view).how_to if snapshot.phase == "countdown" else "", "muted"
