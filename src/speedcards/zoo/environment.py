"""One round of Speed as an episode, in which both seats act at every step."""

from collections.abc import Iterable
from random import Random
from typing import Any, Literal, TypeAlias
from warnings import warn

from gymnasium.spaces import Space
from pettingzoo import ParallelEnv

from speedcards.engine.cards import Card
from speedcards.engine.moves import Play
from speedcards.engine.sides import SEATS
from speedcards.engine.speed.round import SpeedRound
from speedcards.engine.speed.rules import SpeedRules
from speedcards.engine.speed.view import SpeedView
from speedcards.zoo import encoding
from speedcards.zoo.encoding import PASS, Observation

Result: TypeAlias = Literal["played", "beaten", "missed", "passed"]
Observations: TypeAlias = dict[str, Observation]
Infos: TypeAlias = dict[str, dict[str, Any]]

AGENTS = ("player_0", "player_1")
# Steps in a row without a play, after which one is made: the stall rule, for want of a clock.
STALL_STEPS = 10
RENDER_MODES = ("ansi", "human")


class SpeedEnv(ParallelEnv[str, Observation, int]):
    """`player_N` is in seat N. Flips are automatic, so at every step somebody can play."""

    def __init__(self, rules: SpeedRules | None = None, *, render_mode: str | None = None) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.metadata = {"name": "speed_v0", "render_modes": list(RENDER_MODES)}
        self.render_mode = render_mode
        self.possible_agents = list(AGENTS)
        self.agents = []
        self._observation_spaces = {agent: encoding.observation_space() for agent in AGENTS}
        self._action_spaces = {agent: encoding.action_space() for agent in AGENTS}
        self._rng = Random()
        self._round = SpeedRound(rules)
        self._idle_steps = 0

    def observation_space(self, agent: str) -> Space[Any]:
        return self._observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self._action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        """Deal a new round: from `options["deck"]`, card codes in deal order, if that is given."""
        if seed is not None:
            self._rng.seed(int(seed))
        self._round = self._deal((options or {}).get("deck"))
        self._idle_steps = 0
        self.agents = list(AGENTS)
        if self.render_mode == "human":
            self.render()
        return self._observe(), {agent: {} for agent in AGENTS}

    def step(
        self, actions: dict[str, int]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        self._check(actions)
        results = self._race([int(actions[agent]) for agent in AGENTS])
        self._idle_steps = 0 if "played" in results.values() else self._idle_steps + 1
        if self._idle_steps == STALL_STEPS:
            self._end_stall()
        _flip_while_stuck(self._round)

        over = self._round.outcome is not None
        if over:
            self.agents = []
        if self.render_mode == "human":
            self.render()
        return (
            self._observe(),
            {AGENTS[seat]: self._reward(seat) for seat in SEATS},
            dict.fromkeys(AGENTS, over),
            dict.fromkeys(AGENTS, False),
            {AGENTS[seat]: {"result": results[seat]} for seat in SEATS},
        )

    def render(self) -> str | None:
        """The table with both hands open: returned for "ansi", and printed for "human"."""
        if self.render_mode is None:
            warn("render() needs SpeedEnv(render_mode='ansi' or 'human')", stacklevel=2)
            return None
        text = _as_text(self._round.view_for(SEATS))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def _deal(self, deck: Iterable[str] | None) -> SpeedRound:
        """An episode cannot be over at its reset, so a round with no play in it is dealt again."""
        while True:
            round_ = SpeedRound(self._round.rules, deck, shuffle=self._rng.shuffle)
            _flip_while_stuck(round_)
            if not round_.outcome:
                return round_
            if deck is not None:
                raise ValueError("this deck is blocked before anybody can play")

    def _check(self, actions: dict[str, int]) -> None:
        if not self.agents:
            raise RuntimeError("no round is being played; call reset()")
        for agent in AGENTS:
            if (action := actions.get(agent)) not in self._action_spaces[agent]:
                raise ValueError(f"{agent} needs an action from 0 to {PASS}, not {action!r}")

    def _race(self, actions: list[int]) -> dict[int, Result]:
        # Both are read before either lands: a card must fit the tops that its player saw.
        plays = [encoding.legal_actions(self._round.view(s)).get(actions[s]) for s in SEATS]
        return {
            seat: "passed" if actions[seat] == PASS else self._land(seat, plays[seat])
            for seat in self._rng.sample(SEATS, len(SEATS))
        }

    def _land(self, seat: int, play: Play | None) -> Result:
        if play is None:
            return "missed"
        if play not in self._round.legal_plays(seat):
            return "beaten"
        self._round.play(seat, *play)
        return "played"

    def _end_stall(self) -> None:
        seat = self._rng.choice([seat for seat in SEATS if self._round.legal_plays(seat)])
        self._round.play(seat, *self._round.legal_plays(seat)[0])
        self._idle_steps = 0

    def _reward(self, seat: int) -> float:
        outcome = self._round.outcome
        if outcome is None or outcome.winner is None:
            return 0.0
        return 1.0 if outcome.winner == seat else -1.0

    def _observe(self) -> Observations:
        return {AGENTS[seat]: encoding.observe(self._round.view(seat)) for seat in SEATS}


def _as_text(view: SpeedView) -> str:
    def row(label: str, cards: Iterable[Card | None], note: str) -> str:
        faces = " ".join(f"{(card or '-').replace('T', '10'):>3}" for card in cards)
        return f"{label:8} {faces:^19}  {note}"

    first, second = (row(AGENTS[s], view.hands[s], f"{view.cards_left[s]} left") for s in SEATS)
    middle = row("piles", view.tops, "{} and {} to flip".format(*view.replacement_counts))
    return "\n".join((first, middle, second))


def _flip_while_stuck(round_: SpeedRound) -> None:
    while round_.due:
        round_.step()
