"""Draws who is playing, who leads, and the score."""

from speedcards.engine.game import View
from speedcards.engine.games import ALL_GAMES
from speedcards.engine.sides import SEATS, other_seat
from speedcards.protocol.events import Snapshot
from speedcards.protocol.policy import policy_for
from speedcards.terminal.canvas import Box, Canvas
from speedcards.terminal.games import Scene
from speedcards.terminal.layout import Layout
from speedcards.terminal.look import StyleName
from speedcards.terminal.words import name_of, score
from speedcards.wording import gettext, ngettext
from speedcards.wording.formats import clock_time, milliseconds

NAME_WIDTH, COUNT_WIDTH = 31, 10


def draw_player_bars(
    canvas: Canvas,
    layout: Layout,
    snapshot: Snapshot,
    view: View,
    scene: Scene,
    clock: float,
    skipping: bool = False,
) -> None:
    for seat in SEATS:
        box, left = layout.player_bar(near=seat in snapshot.seats), view.cards_left[seat]
        leads = left < view.cards_left[other_seat(seat)]
        _draw_name(canvas, box, snapshot, seat)
        _draw_track(canvas, box, left, scene.race_length, leads)
    seat, below = snapshot.seats[0], layout.player_bar(near=True)
    title, facts = ALL_GAMES[view.rules.game].title, []
    if policy_for(snapshot.settings).rates:
        facts.append(gettext("rated"))
    elif snapshot.settings.kind == "quick":
        facts.append(gettext("unrated"))
    if scene.deal:
        title = gettext("{game}, deal {number}", game=title, number=scene.deal)
        mine, theirs = scene.holdings[seat], scene.holdings[other_seat(seat)]
        facts.append(gettext("Cards: {mine}-{theirs}", mine=mine, theirs=theirs))
    text = " · ".join([title, *facts, score(snapshot), clock_time(1000 * clock)])
    if skipping:
        text = " · ".join(["▸▸ " + gettext("Wait skipped"), clock_time(1000 * clock)])
    style: StyleName = "accent" if skipping else "muted"
    canvas.write(below.x + below.width - canvas.measure(text), below.bottom, text, style)
    x = below.x
    for label, action in ((gettext("P pause"), "pause"), (gettext("Esc menu"), "menu")):
        canvas.add_target(Box(x, below.bottom, canvas.measure(label), 1), action)
        x = canvas.write(x, below.bottom, label, "muted") + 3


def _draw_name(canvas: Canvas, box: Box, snapshot: Snapshot, seat: int) -> None:
    player, ping = snapshot.players[seat], snapshot.distance.round_trips_ms[seat]
    note = ""
    if player and player.bot:
        note = " " + gettext("bot")
    elif policy_for(snapshot.settings).online and ping is not None:
        note = " " + milliseconds(ping)
    name = name_of(snapshot, seat)
    while canvas.measure(name + note) >= NAME_WIDTH:
        name = name[:-1]
    canvas.write(canvas.write(box.x, box.y, name, "strong"), box.y, note, "muted")


def _draw_track(canvas: Canvas, box: Box, left: int, length: int, leads: bool) -> None:
    """Draw a track whose marker moves right as the player's cards run out."""
    style: StyleName = "accent" if leads else "muted"
    width = box.width - NAME_WIDTH - COUNT_WIDTH - 1
    run = round(width * (1 - min(1, left / length)))
    x = canvas.write(box.x + NAME_WIDTH, box.y, "━" * run + "●", style)
    x = canvas.write(x, box.y, "─" * (width - run), "faint")
    count = ngettext("{cards} left", "{cards} left", left, cards=str(left).rjust(2))
    canvas.write(x, box.y, f" {'▲' if leads else ' '} {count}", style)
