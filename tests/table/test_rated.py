"""Rated tables, and the daily race's."""

from random import Random

from speedcards.protocol.commands import HeadStart, Highlight, Leave, Pause, Resign, Restart
from speedcards.protocol.settings import Settings
from speedcards.records.record import dump
from speedcards.records.verification import verified
from speedcards.table.seats import Seat
from speedcards.table.table import Table
from tests.engine.positions import RACE, RUNS, deck
from tests.records.matches import record_of
from tests.table.harness import TIMINGS, Room, playing, seated

RATED = {"rated": True, "best_of": 3}
# Bob has his run, and Ann next to nothing.
ONLY_BOB = RACE | {
    "hands": f"9H TH JH 9C TC | {' '.join(RUNS[1][:5])}",
    "draws": f"| {' '.join(RUNS[1][5:])}",
}


def test_a_rated_match_has_no_pause_highlights_or_head_start():
    _, ann, _ = playing("quick", **RATED)
    assert {ann.send(Pause), ann.send(Highlight, True), ann.send(HeadStart, 3)} == {"not_allowed"}


def test_a_rated_table_makes_up_80_ms_at_most():
    room, ann, bob = seated("quick", **RATED)
    ann.ping(0)
    bob.ping(200)
    room.wait(1)
    sent = room.now
    ann.sync()
    room.wait(1)
    assert round(ann.arrivals[-1] - sent, 3) == 0.080
    assert not ann.state.distance.evened


def test_twenty_seconds_away_forfeits_a_rated_match():
    room, ann, bob = playing("quick", **RATED)
    bob.drop()
    room.wait(19.9)
    assert ann.ending is None
    room.wait(0.1)
    assert (ann.ending, ann.state.result.match_over) == ((0, "forfeit"), True)


def test_the_third_stall_forfeits_a_rated_match():
    room, ann, _ = playing("quick", RACE | {"tops": "AS 9H"}, **RATED)
    while not ann.ending:
        room.wait(TIMINGS.force_after)
    winner, reason = ann.ending
    assert (reason, ann.view.cards_left[1 - winner]) == ("stalled", 17)


def test_stalls_add_up_over_the_rounds_of_a_match():
    room, ann, bob = playing("quick", ONLY_BOB, **RATED)
    bob.run(1, 18)
    room.wait(2 * TIMINGS.force_after)
    assert ann.ending == (1, "out")
    room.start(ann, bob)
    room.wait(TIMINGS.force_after)
    assert ann.ending == (0, "stalled")


def test_leaving_between_rounds_loses_the_match():
    room, ann, _ = playing("quick", stores_results=True, **RATED)
    ann.run(0)
    ann.send(Leave)
    end = room.table.take_reports()[-1].history.end
    assert (end.winner, end.reason) == (1, "resigned")


def test_whoever_is_behind_cannot_hold_up_the_next_round_but_a_rematch_waits():
    room, ann, bob = playing("quick", **RATED)
    ann.run(0)
    room.wait(19.9)
    assert ann.phase == "over"
    room.wait(0.1 + TIMINGS.countdown)
    assert (ann.phase, ann.state.deal) == ("playing", 2)
    bob.send(Resign)
    room.wait(2 * TIMINGS.rated_break)
    assert ann.phase == "over"


def test_the_daily_race_deals_its_deck_and_is_not_restarted_before_it_ends():
    room, cards = Room(), deck(**RACE)
    seats = [Seat("ann", ready=True), Seat("bob", bot="level3", ready=True)]
    settings = Settings(kind="bot", daily="2027-01-31")
    room.table = Table(settings, seats, room.now, rng=Random(1), deck=cards)
    ann = room.connect("ann")
    room.start(room.connect("bob"))
    assert ann.send(Restart) == "not_allowed"
    ann.run(0)
    assert (ann.ending, ann.state.result.best_time_ms) == ((0, "out"), None)
    room.restart()
    assert room.connect("ann").send(Restart) == "ok"
    assert list(room.table.dealer.round.history.deck) == list(cards)


def test_a_third_stall_on_the_last_card_still_forfeits_and_its_record_is_true():
    room, ann, bob = playing("quick", ONLY_BOB, **RATED)
    bob.run(1, 17)
    room.wait(3 * TIMINGS.force_after)
    assert (ann.ending, ann.view.cards_left) == ((0, "stalled"), (20, 0))
    [report] = room.table.take_reports()
    assert verified(dump(record_of(report.history))).history.end.reason == "stalled"
