"""Who is paired with whom, on a simulated clock."""

import pytest

from speedcards.server.matchmaking.quick_match import QuickMatch, Seeker
from speedcards.store.guests import Guest
from speedcards.timings import Timings


class Queue:
    def __init__(self):
        self.opened, self.offers, self.pings = [], [], {}
        self.now = 0.0
        self.quick_match = QuickMatch(self, Timings())

    def open_quick_match(self, settings, seats, announce):
        self.opened.append((self.now, {seat.owner for seat in seats}, settings))
        return "table"

    def seek(self, name, rating=1500, ping_ms=20, game="speed"):
        def send(message):
            self.offers += [name] * (message["type"] == "offer")

        seeker = Seeker(Guest(name), game, rating, self.now, send)
        self.pings[seeker] = ping_ms / 1000
        self.quick_match.seek(seeker)
        return seeker

    def wait(self, seconds):
        for _ in range(2 * seconds):
            for seeker, ping in self.pings.items():
                self.quick_match.measure(seeker, ping, self.now)
            self.now += 0.5


@pytest.mark.parametrize(
    ("rival", "after"), [({"rating": 1590}, 0), ({"rating": 2000}, 8), ({"ping_ms": 89}, 3)]
)
def test_the_window_widens_with_waiting(rival, after):
    queue = Queue()
    queue.seek("ann")
    queue.seek("bob", **rival)
    queue.wait(10)
    [(when, _, settings)] = queue.opened
    assert (when, settings.rated, settings.best_of, settings.rules.classic) == (
        after,
        True,
        3,
        True,
    )


def test_the_nearest_rating_in_the_same_game_is_chosen():
    queue = Queue()
    queue.seek("low", 1410)
    queue.seek("high", 1560)
    queue.seek("spitter", game="spit")
    queue.seek("ann")
    queue.wait(1)
    assert [pair for _, pair, _ in queue.opened] == [{"ann", "high"}]


def test_beyond_the_rated_cap_a_match_is_offered_unrated_and_needs_both_to_agree():
    queue = Queue()
    ann, bob = queue.seek("ann"), queue.seek("bob", ping_ms=101)
    ann.takes_unrated = True
    queue.wait(60)
    assert (queue.opened, queue.offers) == ([], ["ann", "bob"])
    bob.takes_unrated = True
    queue.wait(1)
    assert [settings.rated for *_, settings in queue.opened] == [False]
