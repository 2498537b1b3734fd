"""What has just happened at the table, kept for as long as it should show."""

from math import inf
from typing import NamedTuple

from speedcards.engine.cards import Card
from speedcards.engine.moves import Step
from speedcards.player.seat_state import Verdict
from speedcards.protocol import events
from speedcards.protocol.commands import Play, Shift
from speedcards.protocol.events import Event, Snapshot
from speedcards.terminal.cards import Mood, card_name
from speedcards.terminal.layout import Place
from speedcards.terminal.look import Ink
from speedcards.terminal.words import name_of

FLIGHT, FLASH, MESSAGE = 0.14, 0.3, 1.6


class Flight(NamedTuple):
    card: Card
    seat: int
    slot: int
    pile: int
    began: float


class Message(NamedTuple):
    text: str = ""
    ink: Ink = "text"
    until: float = -inf


class Effects:
    """None of this delays play: the cards themselves always show the latest view."""

    def __init__(self) -> None:
        self.message = Message()
        self.flights: dict[int, Flight] = {}
        self.snapshot_at = 0.0
        # The step that has been announced, and when it is due.
        self.step: Step | None = None
        self.step_at = inf
        self._flashes: dict[Place, tuple[Mood, float]] = {}

    def mood_of(self, place: Place, now: float) -> Mood:
        mood, until = self._flashes.get(place, ("plain", inf))
        return mood if now < until else "plain"

    def say(self, text: str, ink: Ink, now: float, seconds: float = MESSAGE) -> None:
        self.message = Message(text, ink, now + seconds)

    def pressed(self, verdict: Verdict, seat: int, slot: int, now: float) -> None:
        match verdict:
            case Verdict("play", Play(card=card, pile=pile)):
                self._land(Flight(card, seat, slot, pile, now))
            case Verdict("shift", Shift(to=to)):
                self._flash(Place("slot", to), "lit", now)
            case Verdict("lost_race"):
                self.say("Too late: that card was just covered", "accent", now)
            case Verdict("miss"):
                self._flash(Place("slot", slot), "wrong", now)
                self.say("Miss: that card does not fit", "danger", now, 1.0)

    def hear(self, event: Event, snapshot: Snapshot, now: float) -> None:
        match event:
            case events.Snapshot(step=step, step_in_ms=in_ms):
                self.snapshot_at, self.step = now, step
                self.step_at = inf if in_ms is None else now + in_ms / 1000
            case events.Coming():
                self.step, self.step_at = event.step, now + event.in_ms / 1000
            case events.Stepped():
                self.step, self.step_at, self.message = None, inf, Message()
                if event.step in ("start", "flip"):
                    self._flash(Place("pile", 0), "lit", now)
                    self._flash(Place("pile", 1), "lit", now)
            case events.Moved():
                self._moved(event, snapshot, now)
            case events.Beaten() if event.seat in snapshot.seats:
                self._flash(Place("pile", event.pile), "wrong", now)
                self.say(f"Beaten to it by {event.margin_ms} ms", "danger", now)
            case events.Beaten():
                self.say(f"You got there first, by {event.margin_ms} ms", "accent", now)
            case events.Nudge():
                self.say("You have a move", "button", now, 6.0)
            case events.Reacted():
                self.say(f"{name_of(snapshot, event.seat)}: {event.reaction}!", "accent", now)
            case events.Refused(reason="not_allowed"):
                self.say(event.detail, "danger", now)

    def _moved(self, moved: events.Moved, snapshot: Snapshot, now: float) -> None:
        mine = moved.seat in snapshot.seats
        if moved.kind == "play" and self.message.ink == "button":
            self.message = Message()
        if moved.kind == "slap":
            self.step, self.step_at = None, inf
            self.say(f"{name_of(snapshot, moved.seat)} slapped first", "accent", now)
        if moved.card is None or moved.slot is None:
            return
        if moved.forced and mine:
            self.say(f"The table moved your {card_name(moved.card)} for you", "danger", now)
        if moved.kind == "play" and (moved.forced or not mine):
            self._land(Flight(moved.card, moved.seat, moved.slot, moved.to, now))

    def _land(self, flight: Flight) -> None:
        self.flights[flight.seat] = flight
        self._flash(Place("pile", flight.pile), "lit", flight.began)

    def _flash(self, place: Place, mood: Mood, now: float) -> None:
        self._flashes[place] = (mood, now + FLASH)
