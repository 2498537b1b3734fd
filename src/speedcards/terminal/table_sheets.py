"""Which sheet a table shows, when it is not simply being played."""

from math import ceil

from speedcards.client.server import Invite
from speedcards.engine.games import GAMES
from speedcards.protocol.events import Player, Result, Snapshot
from speedcards.protocol.policy import policy_for
from speedcards.terminal import words
from speedcards.terminal.choices import house_rules_in_words, level_after
from speedcards.terminal.sheet import Button, Sheet

LEAVE = Button("escape", "Leave", "leave")
RESIGN = Button("l", "Resign and leave", "leave")

CONNECTING = Sheet("Connecting...", (), (LEAVE,))
RECONNECTING = Sheet("Reconnecting...", ("The connection to the server was lost.",), (LEAVE,))
MENU = Sheet("Leave the table?", ("Play goes on.",), (Button("escape", "Stay", "menu"), RESIGN))


def sheet_for(snapshot: Snapshot, invite: Invite | None, age: float) -> Sheet | None:
    """`age` is how many seconds ago the snapshot came."""
    seat = snapshot.seats[0]
    me, other = snapshot.players[seat], snapshot.players[1 - seat]
    assert me
    name = words.name_of(snapshot, 1 - seat)
    status = _status(name, other, age) if policy_for(snapshot.settings).online else ""
    if snapshot.phase == "waiting":
        return _waiting(snapshot, me, other, status, invite)
    if snapshot.phase == "paused":
        resume = () if me.ready else (Button("enter", "Resume", "ready"),)
        return Sheet("Paused", (status,), (*resume, RESIGN))
    if snapshot.result and other:
        return _ending(snapshot, snapshot.result, me, other, status)
    return None


def _status(name: str, other: Player | None, age: float) -> str:
    if not other:
        return ""
    name += " (bot)" if other.bot else ""
    if other.left:
        return f"{name} has left."
    if other.forfeit_in_ms is not None:
        return (
            f"{name} is away, and forfeits in {max(0, ceil(other.forfeit_in_ms / 1000 - age))} s."
        )
    if not other.present:
        return f"{name} is away."
    return f"{name} is ready." if other.ready else f"{name} is not ready yet."


def _waiting(
    snapshot: Snapshot, me: Player, other: Player | None, status: str, invite: Invite | None
) -> Sheet:
    settings = snapshot.settings
    length = [f"best of {settings.best_of}"] if settings.best_of > 1 else []
    title = ", ".join([GAMES[settings.rules.game].title, *length])
    rules = house_rules_in_words(settings.rules)
    if invite and not other:
        code = f"or give them the code {invite.code[:3]} {invite.code[3:]}" if invite.code else ""
        lines = (
            rules,
            "Send your friend this link, for a browser or a terminal:",
            invite.url,
            code,
        )
        return Sheet(title, lines, (Button("c", "Copy link", "copy"), LEAVE))
    ready = () if me.ready else (Button("enter", "Ready", "ready"),)
    return Sheet(title, (rules, status), (*ready, LEAVE))


def _ending(snapshot: Snapshot, result: Result, me: Player, other: Player, status: str) -> Sheet:
    buttons = []
    if not (me.ready or other.left):
        buttons.append(Button("enter", "Rematch" if result.match_over else "Next round", "ready"))
    won = result.match_over and result.winner in snapshot.seats
    if won and (level := level_after(other.bot)):
        buttons.append(Button("n", f"Next: {level.name}", "next_level"))
    buttons.append(LEAVE if result.match_over else RESIGN)
    lines = (words.story(snapshot, result), words.figures(snapshot, result), status)
    return Sheet(words.headline(snapshot, result), lines, tuple(buttons))
