"""The things that change a round: a player's move, or a step that needs no player."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from speedcards.engine.cards import Card
from speedcards.engine.sides import Pile

Play: TypeAlias = tuple[Card, Pile]
"""A card and the pile that it goes on."""

MoveKind: TypeAlias = Literal["play", "shift", "slap"]
Step: TypeAlias = Literal["start", "flip", "open_slap", "close_slap", "gather", "lay_out"]


@dataclass(frozen=True, slots=True)
class Move:
    """Play a card `to` a play pile, shift it `to` another of one's own slots, or slap a pile."""

    kind: MoveKind
    card: Card | None
    to: int
