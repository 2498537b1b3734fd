"""Chooses the sheet that covers the table whenever there is no play."""

from math import ceil

from speedcards.client.server import Invite
from speedcards.engine.games import GAMES
from speedcards.engine.sides import SEATS, other_seat
from speedcards.player.round_summary import summarise
from speedcards.protocol.events import Player, Result, Snapshot
from speedcards.protocol.policy import policy_for
from speedcards.terminal import words
from speedcards.terminal.choices import level_after
from speedcards.terminal.sheet import Button, Sheet
from speedcards.wording import gettext
from speedcards.wording.results import headline, story


def connecting() -> Sheet:
    return Sheet(gettext("Connecting..."), (), (_leave(),))


def reconnecting() -> Sheet:
    lost = gettext("The connection to the server was lost.")
    return Sheet(gettext("Reconnecting..."), (lost,), (_leave(),))


def menu() -> Sheet:
    stay = Button("escape", gettext("Stay"), "menu")
    return Sheet(gettext("Leave the table?"), (gettext("Play goes on."),), (stay, _resign()))


def sheet_for(snapshot: Snapshot, invite: Invite | None, age: float) -> Sheet | None:
    """The sheet for the table's phase, if it has one. `age` is the snapshot's, in seconds."""
    seat = snapshot.seats[0]
    me, other = snapshot.players[seat], snapshot.players[other_seat(seat)]
    assert me
    name = words.name_of(snapshot, other_seat(seat))
    status = _status(name, other, age) if policy_for(snapshot.settings).online else ""
    if snapshot.phase == "waiting":
        return _waiting(snapshot, me, other, status, invite)
    if snapshot.phase == "paused":
        resume = () if me.ready else (Button("enter", gettext("Resume"), "ready"),)
        return Sheet(gettext("Paused"), (status,), (*resume, _resign()))
    if snapshot.result and other:
        return _ending(snapshot, snapshot.result, me, other, status)
    return None


def _leave() -> Button:
    return Button("escape", gettext("Leave"), "leave")


def _resign() -> Button:
    return Button("l", gettext("Resign and leave"), "leave")


def _status(name: str, other: Player | None, age: float) -> str:
    if not other:
        return ""
    if other.bot:
        name = gettext("{name} (bot)", name=name)
    if other.left:
        return gettext("{name} has left.", name=name)
    if other.forfeit_in_ms is not None:
        seconds = max(0, ceil(other.forfeit_in_ms / 1000 - age))
        return gettext("{name} is away, and forfeits in {seconds} s.", name=name, seconds=seconds)
    if not other.present:
        return gettext("{name} is away.", name=name)
    if other.ready:
        return gettext("{name} is ready.", name=name)
    return gettext("{name} is not ready yet.", name=name)


def _waiting(
    snapshot: Snapshot, me: Player, other: Player | None, status: str, invite: Invite | None
) -> Sheet:
    settings = snapshot.settings
    title, rules = GAMES[settings.rules.game].title, words.house_rules(settings.rules)
    if settings.best_of > 1:
        title = gettext("{game}, best of {rounds}", game=title, rounds=settings.best_of)
    if invite and not other:
        lines = [
            rules,
            gettext("Send your friend this link, for a browser or a terminal:"),
            invite.url,
        ]
        if code := invite.code:
            spaced = f"{code[:3]} {code[3:]}"
            lines.append(gettext("or give them the code {code}", code=spaced))
        return Sheet(title, tuple(lines), (Button("c", gettext("Copy link"), "copy"), _leave()))
    ready = () if me.ready else (Button("enter", gettext("Ready"), "ready"),)
    return Sheet(title, (rules, status), (*ready, _leave()))


def _ending(snapshot: Snapshot, result: Result, me: Player, other: Player, status: str) -> Sheet:
    buttons = []
    if not (me.ready or other.left):
        label = gettext("Rematch") if result.match_over else gettext("Next round")
        buttons.append(Button("enter", label, "ready"))
    won = result.match_over and result.winner in snapshot.seats
    if won and (level := level_after(other.bot)):
        buttons.append(Button("n", gettext("Next: {name}", name=gettext(level.name)), "next_level"))
    buttons.append(_leave() if result.match_over else _resign())
    names = [words.name_of(snapshot, seat) for seat in SEATS]
    summary = summarise(snapshot, result, names, you=snapshot.seats[0])
    lines = (story(summary), words.figures(snapshot, result), status)
    return Sheet(headline(summary), lines, tuple(buttons))
