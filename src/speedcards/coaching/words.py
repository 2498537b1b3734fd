"""The names of the kinds of play, as players read them."""

from speedcards.engine.drill.spots import Spot
from speedcards.wording import gettext, translatable

_NAMES: dict[Spot, str] = {
    "join": translatable("King, ace, 2"),
    "up": translatable("Playing up"),
    "down": translatable("Playing down"),
    "pile0": translatable("The left pile"),
    "pile1": translatable("The right pile"),
    "slot0": translatable("Your leftmost card"),
    "slot1": translatable("Your second card"),
    "slot2": translatable("Your middle card"),
    "slot3": translatable("Your fourth card"),
    "slot4": translatable("Your rightmost card"),
}


def spot_name(spot: Spot) -> str:
    return gettext(_NAMES[spot])
