"""Names, scores and house rules in words."""

import msgspec

from speedcards.bots.roster import player_name
from speedcards.engine.game import Rules
from speedcards.engine.sides import other_seat
from speedcards.protocol.events import Result, Snapshot
from speedcards.protocol.policy import policy_for
from speedcards.wording import gettext, translatable
from speedcards.wording.formats import clock_time

# What each rule is called when it differs from the classic game.
HOUSE_RULES = {
    "jokers": translatable("jokers"),
    "doubles": translatable("doubles"),
    "reshuffle": translatable("reshuffle"),
    "handicap": translatable("handicap {value}"),
    "stacking": translatable("no stacking"),
}


def name_of(snapshot: Snapshot, seat: int) -> str:
    """A player's name, to stand by itself or at the start of a sentence."""
    player = snapshot.players[seat]
    if seat in snapshot.seats:
        return gettext("You")
    if player and player.named:
        return player_name(player.name, player.bot)
    if policy_for(snapshot.settings).takes_guest:
        return gettext("Your friend")
    return gettext("Opponent")


def score(snapshot: Snapshot) -> str:
    seat, best_of = snapshot.seats[0], snapshot.settings.best_of
    won = snapshot.matches_won if best_of == 1 else snapshot.rounds_won or snapshot.score
    values = {"mine": won[seat], "theirs": won[other_seat(seat)]}
    if best_of == 1:
        return gettext("Wins: {mine}-{theirs}", **values)
    return gettext("Best of {rounds}: {mine}-{theirs}", rounds=best_of, **values)


def figures(snapshot: Snapshot, result: Result) -> str:
    """The time, the score and any new rating, on one line."""
    parts = [gettext("Time: {time}", time=clock_time(snapshot.clock_ms)), score(snapshot)]
    if result.ratings:
        mine = result.ratings[snapshot.seats[0]]
        change = f"{mine.change:+}"
        rating = f"{mine.rating}?" if mine.provisional else mine.rating
        parts.append(gettext("Rating: {rating} ({change})", rating=rating, change=change))
    return "  ·  ".join(parts)


def house_rules(rules: Rules) -> str:
    """The rules that differ from the classic game, or an empty string."""
    chosen, classic = msgspec.to_builtins(rules), msgspec.to_builtins(type(rules)())
    changed = [
        gettext(HOUSE_RULES[name], value=value)
        for name, value in chosen.items()
        if value != classic[name]
    ]
    return gettext("House rules: {rules}", rules=", ".join(changed)) if changed else ""
