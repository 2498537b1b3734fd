"""Two bots and their conditions, and one round between them."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import NamedTuple, TypeAlias

from speedcards.arena.network import NO_LATENCY, Latency
from speedcards.arena.seat_stats import MeasuredPlayer, SeatStats
from speedcards.arena.simulation import Simulation
from speedcards.bots.bot import Bot
from speedcards.bots.roster import make_bot
from speedcards.engine.game import Rules
from speedcards.engine.games import DEFAULT_GAME, GAMES
from speedcards.engine.sides import SEATS
from speedcards.protocol.settings import Settings
from speedcards.table.history import MatchHistory
from speedcards.table.seats import Seat
from speedcards.table.table import Table

# Simulated seconds. The stall rule ends any round long before, so reaching this is a bug.
LONGEST_ROUND = 24 * 60 * 60.0

BotMaker: TypeAlias = Callable[[Random], Bot]
"""Goes to worker processes, so it cannot be a lambda."""


def named(spec: str) -> BotMaker:
    return partial(make_bot, spec)


class RoundReport(NamedTuple):
    winner: int | None
    blocked: bool
    seconds: float
    deals: int
    stats: tuple[SeatStats, SeatStats]
    history: MatchHistory


@dataclass(frozen=True, slots=True)
class Contest:
    """Pairs are indexed by seat."""

    bots: tuple[BotMaker, BotMaker]
    seed: int = 0
    rules: Rules = field(default_factory=GAMES[DEFAULT_GAME].rules)
    links: tuple[Latency, Latency] = (NO_LATENCY, NO_LATENCY)
    equalise: bool = True

    def play_round(self, number: int) -> RoundReport:
        """The result depends only on the contest and `number`, whichever process plays it."""

        def rng_for(purpose: str) -> Random:
            """A stream for each purpose, so that changing a bot or a link keeps the deals."""
            return Random(f"{self.seed}/{number}/{purpose}")

        # For strategies that use the module's own functions.
        random.seed(rng_for("strategies").random())
        seats = [Seat(f"seat{seat}", bot="arena", ready=True) for seat in SEATS]
        settings = Settings(kind="bot", rules=self.rules)
        table = Table(settings, seats, 0.0, rng=rng_for("table"), equalise=self.equalise)
        simulation = Simulation(table, rng_for("network"))
        players = [MeasuredPlayer(self.bots[seat](rng_for(f"bot{seat}")), seat) for seat in SEATS]
        for seat in SEATS:
            simulation.connect(seats[seat].owner, players[seat], self.links[seat])

        first, second = players
        clock = simulation.clock
        clock.run_for(LONGEST_ROUND, until=lambda: first.heard_result and second.heard_result)
        reports = table.take_reports()
        assert reports, "the round never ended"
        history = reports[-1].history
        end = history.rounds[-1].end
        assert end
        stats, seconds = (first.stats, second.stats), end.time_ms / 1000
        return RoundReport(
            end.winner, end.reason == "blocked", seconds, first.deals, stats, history
        )
