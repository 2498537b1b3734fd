"""The registry: the one place that knows the games by name."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from speedcards.engine.game import Round, Rules, Shuffle, View
from speedcards.engine.speed.round import SpeedRound
from speedcards.engine.speed.rules import SpeedRules
from speedcards.engine.speed.view import SpeedView
from speedcards.engine.spit.round import SpitRound
from speedcards.engine.spit.rules import SpitRules
from speedcards.engine.spit.view import SpitView


@dataclass(frozen=True, slots=True)
class GameType:
    title: str
    rules: type[Rules]
    view: type[View]
    round: Callable[..., Round]


GAMES = {
    "speed": GameType("Speed", SpeedRules, SpeedView, SpeedRound),
    "spit": GameType("Spit", SpitRules, SpitView, SpitRound),
}
DEFAULT_GAME = "speed"


def deal(rules: Rules, deck: Iterable[str] | None = None, shuffle: Shuffle | None = None) -> Round:
    """A new round of the game that these rules belong to."""
    return GAMES[rules.game].round(rules, deck, shuffle=shuffle)
