"""Speed, the two-player card race with no turns."""

from speedcards.engine.errors import IllegalMove
from speedcards.engine.japanese.round import JapaneseRound
from speedcards.engine.japanese.rules import JapaneseRules
from speedcards.engine.japanese.view import JapaneseView
from speedcards.engine.match import Match, Outcome
from speedcards.engine.moves import Move
from speedcards.engine.speed.round import SpeedRound
from speedcards.engine.speed.rules import SpeedRules
from speedcards.engine.speed.view import SpeedView
from speedcards.engine.spit.round import SpitRound
from speedcards.engine.spit.rules import SpitRules
from speedcards.engine.spit.view import SpitView

__all__ = [
    "IllegalMove",
    "JapaneseRound",
    "JapaneseRules",
    "JapaneseView",
    "Match",
    "Move",
    "Outcome",
    "SpeedRound",
    "SpeedRules",
    "SpeedView",
    "SpitRound",
    "SpitRules",
    "SpitView",
]
