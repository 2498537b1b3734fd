import pytest

from speedcards.client import ClientError
from speedcards.local.tables import open_table
from tests.client.hosting import following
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
