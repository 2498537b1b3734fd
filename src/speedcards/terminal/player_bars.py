"""Draws who is playing, who leads, and the score."""

from speedcards.engine.game import View
from speedcards.engine.games import GAMES
from speedcards.engine.sides import SEATS
from speedcards.protocol.events import Snapshot
from speedcards.protocol.policy import policy_for
from speedcards.terminal.canvas import Box, Canvas
from speedcards.terminal.games import Scene
from speedcards.terminal.layout import Layout
from speedcards.terminal.look import Ink
from speedcards.terminal.words import clock_time, name_of, score

NAME_WIDTH, COUNT_WIDTH = 31, 10


def draw_player_bars(
    canvas: Canvas, layout: Layout, snapshot: Snapshot, view: View, scene: Scene, clock: float
) -> None:
    for seat in SEATS:
        box, left = layout.plate(near=seat in snapshot.seats), view.cards_left[seat]
        leads = left < view.cards_left[1 - seat]
        _draw_name(canvas, box, snapshot, seat)
        _draw_track(canvas, box, left, scene.race_length, leads)
    seat, below = snapshot.seats[0], layout.plate(near=True)
    facts = [GAMES[view.rules.game].title, score(snapshot), clock_time(clock)]
    if scene.deal:
        facts[0] += f", deal {scene.deal}"
        facts.insert(1, f"Cards: {scene.holdings[seat]}-{scene.holdings[1 - seat]}")
    if snapshot.settings.rated:
        facts.insert(1, "rated")
    text = " · ".join(facts)
    canvas.write(below.x + below.width - len(text), below.bottom, text, "muted")
    x = below.x
    for label, action in (("P pause", "pause"), ("Esc menu", "menu")):
        canvas.offer(Box(x, below.bottom, len(label), 1), action)
        x = canvas.write(x, below.bottom, label, "muted") + 3


def _draw_name(canvas: Canvas, box: Box, snapshot: Snapshot, seat: int) -> None:
    player, ping = snapshot.players[seat], snapshot.distance.round_trips_ms[seat]
    note = f" {ping} ms" if policy_for(snapshot.settings).online and ping is not None else ""
    note = " bot" if player and player.bot else note
    name = name_of(snapshot, seat)
    while canvas.measure(name + note) >= NAME_WIDTH:
        name = name[:-1]
    canvas.write(canvas.write(box.x, box.y, name, "strong"), box.y, note, "muted")


def _draw_track(canvas: Canvas, box: Box, left: int, length: int, leads: bool) -> None:
    """The runner moves right as the cards go."""
    ink: Ink = "accent" if leads else "muted"
    width = box.width - NAME_WIDTH - COUNT_WIDTH - 1
    run = round(width * (1 - min(1, left / length)))
    x = canvas.write(box.x + NAME_WIDTH, box.y, "━" * run + "●", ink)
    x = canvas.write(x, box.y, "─" * (width - run), "faint")
    canvas.write(x, box.y, f" {'▲' if leads else ' '} {left:2} left", ink)
