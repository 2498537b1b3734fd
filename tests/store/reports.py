"""Reports from real tables, played on the simulated clock."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from speedcards.store.matches import store_reports
from tests.engine.positions import RUNS
from tests.table.harness import playing, playing_rated

NOW = datetime(2027, 1, 31, 12, tzinfo=UTC)


def reports_of(winners, kind="friend", pace=0.5, owners=("ann", "bob"), **settings):
    """The report after each round. Each winner plays a card every `pace` seconds."""
    start = playing_rated if settings.get("rated") else partial(playing, kind)
    room, *players = start(stores_results=True, **settings)
    for winner in winners:
        for card in RUNS[winner]:
            room.wait(pace)
            players[winner].play(card, winner, winner)
        room.wait(1)
        room.start(*players)
    return [replace(report, owners=owners) for report in room.table.take_reports()]


def rated(winners=(0, 0), **options):
    return reports_of(winners, "quick", rated=True, best_of=3, **options)[-1]


def store_report(db, table_id, report, now):
    [(_, stored)] = store_reports(db, [(table_id, report)], now)
    return stored
