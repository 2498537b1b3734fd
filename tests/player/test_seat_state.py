from math import inf
from random import Random

import pytest

from speedcards.arena.network import Latency
from speedcards.arena.simulation import Simulation
from speedcards.engine.cards import FACE_DOWN
from speedcards.player.seat_state import SeatState
from speedcards.protocol.commands import Miss, Pause, Ready, Sync
from speedcards.protocol.misses import LOCKS
from speedcards.protocol.settings import Settings
from speedcards.table.seats import Seat
from speedcards.table.table import Table
from tests.table.harness import TIMINGS

RUN = "8S 9S TS JS QS"


class Stacked(Random):
    """Deals these hands and tops, and leaves the rest of the deck in order."""

    def stack(self, hands, tops):
        self.hands, self.tops = hands.split(), tops.split()
        return self

    def shuffle(self, cards):
        rest = [card for card in cards if card not in self.hands + self.tops]
        cards[:] = self.hands + rest + self.tops


class Person(SeatState):
    """A screen whose presses the test makes."""

    deadline = inf

    def sit(self, simulation, identity, link):
        self.clock = simulation.clock
        self.send = simulation.connect(identity, self, link).send
        return self

    def tap(self, slot, pile=None):
        verdict = self.press(slot, pile, self.clock.now)
        if verdict.command:
            self.send(verdict.command)
        return verdict.kind


class Game:
    """`me` is 200 ms from the table, and `rival` is at it."""

    def __init__(self, mine=RUN, theirs="6D 7D 5D 5C 5H", tops="7H 2H", start=True, **settings):
        seats = [Seat("me", ready=True), Seat("rival", bot="test", ready=True)]
        deck = Stacked().stack(f"{mine} {theirs}", tops)
        table = Table(Settings(kind="bot", **settings), seats, 0.0, rng=deck, equalise=False)
        self.simulation = Simulation(table, Random(0))
        self.wait = self.simulation.clock.run_for
        self.me = self.connect_me()
        self.rival = Person().sit(self.simulation, "rival", Latency())
        self.wait(TIMINGS.countdown + 0.15 if start else 1.0)

    def connect_me(self, screen=None):
        return (screen or Person()).sit(self.simulation, "me", Latency(0.2))

    @property
    def truth(self):
        return self.simulation.driver.table.dealer.round.cards.view(0)


def test_a_play_shows_at_once_with_a_card_back_in_its_slot():
    game = Game()
    assert game.me.tap(0) == "play"
    assert game.me.view.hand == (FACE_DOWN, "9S", "TS", "JS", "QS")
    assert (game.me.view.tops, game.me.view.cards_left) == (("8S", "2H"), (19, 20))
    assert game.me.tap(0) == "nothing"
    game.wait(0.21)
    assert game.me.view == game.truth
    assert game.truth.hand[0] == "AS"


def test_five_plays_in_300_ms_over_a_200_ms_link_all_land_in_order():
    game = Game()
    for slot, card in enumerate(RUN.split()):
        assert game.me.tap(slot) == "play"
        game.wait(0.06)
        assert game.me.view.tops[0] == card
    game.wait(0.2)
    assert (game.truth.tops[0], game.truth.cards_left[0]) == ("QS", 15)
    assert game.me.view == game.truth


def test_a_beaten_run_goes_back_to_its_slots_at_no_cost():
    game = Game()
    game.rival.tap(0)
    assert [game.me.tap(0), game.me.tap(1)] == ["play", "play"]
    game.wait(0.21)
    assert game.me.view.hand == tuple(RUN.split())
    assert game.me.lock.until < game.me.clock.now
    game.rival.tap(1)
    game.wait(0.11)
    assert game.me.view == game.truth


@pytest.mark.parametrize(("late", "kind"), [(0.39, "lost_race"), (0.41, "miss")])
def test_a_covered_top_counts_only_within_the_grace(late, kind):
    game = Game()
    game.rival.tap(0)
    game.wait(0.1 + late)
    assert game.me.tap(0) == kind


@pytest.mark.parametrize(("pile", "kind"), [(0, "lost_race"), (1, "miss")])
def test_a_drag_has_the_grace_only_of_its_target(pile, kind):
    game = Game()
    game.rival.tap(0)
    game.wait(0.2)
    assert game.me.tap(0, pile) == kind


def test_a_lost_race_is_sent_and_lands_if_it_fits_by_then():
    game = Game()
    game.rival.tap(0)
    game.wait(0.15)
    game.rival.tap(1)
    assert game.me.tap(0) == "lost_race"
    assert game.me.view.hand[0] == "8S"
    game.wait(0.21)
    assert game.truth.tops[0] == "8S"


def test_a_top_covered_by_ones_own_play_has_the_grace_too():
    game = Game(mine="8S 6S TS JS QS")
    assert [game.me.tap(0), game.me.tap(1)] == ["play", "lost_race"]


def test_a_tap_considers_both_piles_and_a_drag_only_its_target():
    assert Game(tops="2H 7H").me.tap(0) == "play"
    assert Game(tops="2H 7H").me.tap(0, pile=0) == "miss"


def test_a_miss_is_reported_and_locks_the_hand_for_a_moment():
    game = Game()
    assert game.me.press(4, None, game.me.clock.now) == ("miss", Miss(1, card="QS"))
    game.wait(LOCKS[0] - 0.01)
    assert game.me.tap(0) == "nothing"
    game.wait(0.02)
    assert game.me.tap(0) == "play"


def test_a_player_without_the_lock_plays_on_after_a_miss():
    game = Game(miss_lock=(False, True))
    assert [game.me.tap(4), game.me.tap(0)] == ["miss", "play"]


def test_a_lock_carries_over_a_pause():
    game = Game()
    game.me.tap(4)
    game.me.send(Pause(game.me.next_id()))
    game.wait(5)
    assert game.me.tap(0) == "nothing"
    game.me.send(Ready(game.me.next_id()))
    game.wait(10, until=lambda: game.me.playing)
    assert game.me.tap(0) == "nothing"
    game.wait(LOCKS[0] + 0.01)
    assert game.me.tap(0) == "play"


def test_a_press_during_the_countdown_does_nothing():
    assert Game(start=False).me.tap(0) == "nothing"


def test_a_press_while_a_flip_is_coming_does_nothing():
    game = Game(tops="2D 2H")
    assert game.me.playing
    assert game.me.tap(0) == "nothing"


def test_a_snapshot_keeps_a_play_that_the_table_has_yet_to_see():
    game = Game()
    game.me.send(Sync(game.me.next_id()))
    game.wait(0.15)
    game.me.tap(0)
    game.wait(0.1)
    assert game.me.snapshot.last_command == 1
    assert game.me.view.tops[0] == "8S"


def test_a_play_lost_with_its_connection_returns_to_the_hand():
    game = Game()
    game.me.press(0, None, game.me.clock.now)
    game.connect_me(game.me)
    game.wait(0.11)
    assert game.me.view.hand[0] == "8S"


def test_a_new_screen_goes_on_from_the_last_command_id():
    game = Game()
    game.me.tap(0)
    game.wait(0.3)
    reloaded = game.connect_me()
    game.wait(0.3)
    reloaded.tap(1)
    game.wait(0.3)
    assert game.truth.tops[0] == "9S"
