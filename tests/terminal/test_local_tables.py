from functools import partial

import pytest

from speedcards.bots.lifelike import LifelikeBot
from speedcards.client import ClientError
from speedcards.local import tables
from speedcards.local.tables import open_table
from speedcards.protocol.settings import Pacing
from speedcards.table.table import Table
from tests.client.hosting import following, run_out
from tests.engine.positions import RACE, deck
from tests.server.harness import until


async def test_a_local_table_deals_against_its_bot_and_takes_commands():
    async with following(await open_table(level="level8", quick_start=True, name0="Ann")) as table:
        await until(lambda: table.view and table.screen.playing)
        await table.send("resign")
        result = await until(lambda: table.snapshot.result)
    assert (result.winner, result.reason) == (1, "resigned")
    assert table.snapshot.players[0].name == "Ann"


async def test_a_form_that_makes_no_sense_is_refused_with_the_cause():
    with pytest.raises(ClientError, match="The level must be one of"):
        await open_table(level="level99")


async def test_the_chameleon_starts_from_what_it_learned_at_this_terminal(monkeypatch):
    async def pacing_in(game):
        async with following(await open_table(level="chameleon", game=game)) as table:
            return table.snapshot.settings.pacing

    monkeypatch.setattr(LifelikeBot, "see", lambda *_: None)
    monkeypatch.setattr(tables, "Table", partial(Table, deck=deck(**RACE)))
    async with following(await open_table(level="chameleon", quick_start=True)) as table:
        await run_out(table)
    assert await pacing_in("speed") == table.snapshot.settings.pacing != Pacing()
    assert await pacing_in("spit") == Pacing()
