"""One round of Speed, from the deal to its outcome."""

import reprlib
from collections.abc import Collection, Iterable
from itertools import chain, islice

from speedcards.engine.cards import WHAT_FITS, Card
from speedcards.engine.errors import IllegalMove
from speedcards.engine.game import (
    Hand,
    Playable,
    Round,
    Shuffle,
    check_card,
    check_pile,
    check_seat,
    face_down,
)
from speedcards.engine.match import Outcome
from speedcards.engine.moves import Move, Play, Step
from speedcards.engine.sides import PILES, SEATS, Pile, only_seat, sizes, with_side
from speedcards.engine.speed.rules import SpeedRules
from speedcards.engine.speed.view import SpeedView

HAND_SIZE = 5
REPLACEMENT_SIZE = 5


class SpeedRound(Round):
    """`deck` lists card codes in deal order; without it the deck is shuffled."""

    rules: SpeedRules

    def __init__(
        self,
        rules: SpeedRules | None = None,
        deck: Iterable[str] | None = None,
        *,
        shuffle: Shuffle | None = None,
    ) -> None:
        if not isinstance(rules, SpeedRules | None):
            raise ValueError(f"rules must be a SpeedRules, not {reprlib.repr(rules)}")
        super().__init__(rules or SpeedRules(), deck, shuffle)
        cards = iter(self.deck)

        def pile_of(size: int) -> list[Card]:
            """Piles keep their top card last, and it is dealt first."""
            return list(islice(cards, size))[::-1]

        draw_size = len(self.deck) // 2 - HAND_SIZE - REPLACEMENT_SIZE - 1
        self._hands: list[Hand] = [tuple(islice(cards, HAND_SIZE)) for _ in SEATS]
        self._draw_piles = [pile_of(draw_size) for _ in SEATS]
        self._replacements = [pile_of(REPLACEMENT_SIZE) for _ in PILES]
        self._play_piles = [pile_of(1) for _ in PILES]
        self._tops: tuple[Card | None, Card | None] = None, None
        self._playable: tuple[list[Card], list[Card]] = [], []

        giver, taker = self._draw_piles if self.rules.handicap > 0 else self._draw_piles[::-1]
        count = abs(self.rules.handicap)
        taker[:0] = giver[:count]
        del giver[:count]
        self._cards_left = (
            HAND_SIZE + len(self._draw_piles[0]),
            HAND_SIZE + len(self._draw_piles[1]),
        )

    def legal_plays(self, seat: int) -> list[Play]:
        """Every (card, pile) that the seat could play now, leftmost card first."""
        check_seat(seat)
        return self.rules.plays(self._playable[seat], self._tops)

    def play(self, seat: int, card: str, pile: Pile) -> int:
        """Put a card on a play pile and refill its slot. Returns that slot."""
        check_seat(seat)
        check_pile(pile)
        card = check_card(card)
        self._check_play(seat, card, pile)

        hand, draw_pile = list(self._hands[seat]), self._draw_piles[seat]
        slot = hand.index(card)
        hand[slot] = draw_pile.pop() if draw_pile else None
        self._hands[seat] = tuple(hand)
        self._cards_left = with_side(self._cards_left, seat, self._cards_left[seat] - 1)
        self._play_piles[pile].append(card)
        self._tops = with_side(self._tops, pile, card)
        if self._cards_left[seat]:
            self._find_plays()
        else:
            self.outcome, self._playable = Outcome(seat, "out"), ([], [])
        return slot

    def flip(self) -> None:
        """Turn up the centre cards at the start, and two replacements whenever both are stuck."""
        self._check_not_over()
        if not self.stuck:
            raise IllegalMove("no flip while somebody can play")
        if self._tops[0] is not None:
            for play_pile, replacements in zip(self._play_piles, self._replacements, strict=True):
                if not replacements:
                    self._shuffle(play_pile)
                    replacements.extend(reversed(play_pile))
                    play_pile.clear()
                play_pile.append(replacements.pop())
        self._tops = self._play_piles[0][-1], self._play_piles[1][-1]
        self._find_plays()

    @property
    def playable(self) -> Playable:
        return self._playable

    @property
    def able(self) -> tuple[bool, bool]:
        return bool(self._playable[0]), bool(self._playable[1])

    @property
    def stuck(self) -> bool:
        """Whether neither player can play."""
        return not any(self._playable)

    @property
    def due(self) -> Step | None:
        if self.outcome or any(self._playable):
            return None
        return "start" if self._tops[0] is None else "flip"

    def step(self) -> None:
        self.flip()

    def make(self, seat: int, move: Move) -> bool:
        if move.kind != "play" or move.card is None:
            raise IllegalMove("the only move in Speed is to play a card")
        self.play(seat, move.card, move.to)
        return True

    def way_forward(self, seat: int) -> Move | None:
        plays = self.legal_plays(seat)
        return Move("play", *plays[0]) if plays else None

    def view(self, seat: int) -> SpeedView:
        """What one seat may know."""
        check_seat(seat)
        return self.view_for((seat,))

    def view_for(self, seats: Collection[int]) -> SpeedView:
        first, second = self._hands
        return SpeedView(
            rules=self.rules,
            seat=only_seat(seats),
            hands=(
                first if 0 in seats else face_down(first),
                second if 1 in seats else face_down(second),
            ),
            tops=self._tops,
            cards_left=self._cards_left,
            draw_counts=sizes(self._draw_piles),
            replacement_counts=sizes(self._replacements),
        )

    def _check_play(self, seat: int, card: Card, pile: Pile) -> None:
        self._check_not_over()
        if self._tops[pile] is None:
            raise IllegalMove("the round has not started; flip first")
        if card not in self._hands[seat]:
            raise IllegalMove(f"{card} is not in seat {seat}'s hand")
        if not self.rules.fits(card, self._tops[pile]):
            raise IllegalMove(f"{card} does not fit on {self._tops[pile]}")

    def _find_plays(self) -> None:
        """After each change: find what can be played, and end the round if it is blocked."""
        self._playable = self._cards_that_fit(0), self._cards_that_fit(1)
        if self.stuck and not self._flips_could_help():
            lead = self._cards_left[1] - self._cards_left[0]
            self.outcome = Outcome(None if lead == 0 else 0 if lead > 0 else 1, "blocked")

    def _cards_that_fit(self, seat: int) -> list[Card]:
        fits = WHAT_FITS[self.rules.doubles]
        left, right = fits[self._tops[0]], fits[self._tops[1]]
        return [card for card in self._hands[seat] if card in left or card in right]

    def _flips_could_help(self) -> bool:
        if not self.rules.reshuffle:
            return bool(self._replacements[0])
        middle = chain(*self._play_piles, *self._replacements)
        return any(self.rules.fits(card, top) for top in middle for card in chain(*self._hands))
