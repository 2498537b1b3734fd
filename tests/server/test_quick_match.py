import asyncio

from tests.server.harness import both_move, until


async def seek(server, person=None):
    seeking = await (person or server.person()).connect("/quick")
    await until(lambda: seeking.pings)
    # Nobody is paired before their ping is known.
    await until(
        lambda: all(seeker.round_trips for seeker in server.site.router.quick_match.waiting)
    )
    return seeking


async def table_of(seeking):
    return f"/t/{(await seeking.next('matched'))['table']}"


async def test_two_strangers_are_seated_ready_and_a_third_waits(server):
    first, second, third = [await seek(server) for _ in range(3)]
    path = await table_of(first)
    assert await table_of(second) == path
    await asyncio.gather(first.close(), second.close())
    players = [await seeking.person.sit(path) for seeking in (first, second)]
    assert [player.first["seats"] for player in players] == [[0], [1]]
    await players[0].next("snapshot", phase="playing")
    assert third.events == []


async def test_nobody_is_matched_with_their_own_other_tab(server):
    person = server.person()
    first, second = await seek(server, person), await seek(server, person)
    assert await table_of(await seek(server)) == await table_of(first)
    assert second.events == []


async def test_whoever_cancelled_or_hung_up_before_a_match_is_not_matched(server):
    cancelled = await seek(server)
    await cancelled.ws.send_json({"type": "cancel"})
    assert await cancelled.closed() == 1000
    await (await seek(server)).close()
    first, second = await seek(server), await seek(server)
    assert await table_of(first) == await table_of(second)
    assert len(server.site.router.registry.tables) == 1


async def test_a_cancel_that_crosses_a_match_tells_a_rival_at_the_table(server):
    fickle, rival = await seek(server), await seek(server)
    seated = await rival.person.sit(await table_of(rival))
    await fickle.ws.send_json({"type": "cancel"})
    await seated.next("closed", reason="called_off")


async def test_a_cancel_that_crosses_a_match_sends_a_rival_on_the_way_back_to_the_queue(server):
    rival, fickle = await seek(server), await seek(server)
    path = await table_of(rival)
    await fickle.ws.send_json({"type": "cancel"})
    await fickle.closed()
    assert (await rival.person.get(f"{path}?quick")).headers["Location"] == "/quick"
    assert (await (await rival.person.connect(path)).refusal())["code"] == "no_table"


async def test_both_may_cancel_the_same_match(server):
    pair = [await seek(server), await seek(server)]
    await table_of(pair[1])
    for seeking in pair:
        await seeking.ws.send_json({"type": "cancel"})
        assert await seeking.closed() == 1000
    assert not server.site.router.registry.tables


async def test_a_cancel_cannot_call_off_a_match_that_has_been_dealt(server):
    pair = [await seek(server), await seek(server)]
    path = await table_of(pair[0])
    players = [await seeking.person.sit(path) for seeking in pair]
    await players[0].next("snapshot", phase="playing")
    await pair[1].ws.send_json({"type": "cancel"})
    await pair[1].closed()
    assert (await players[0].sync())["phase"] == "playing"


async def test_a_match_whose_other_player_never_comes_is_called_off(server, timings):
    timings.quick_match_arrival = 0.05
    await seek(server)
    rival = await seek(server)
    seated = await rival.person.connect(await table_of(rival))
    await seated.closed()
    last = seated.events[-1]
    assert last.get("reason") == "called_off" or last.get("code") == "no_table"


async def test_a_full_server_refuses_the_newcomer_and_keeps_the_first_in_the_queue(start):
    server = await start(tables=1)
    host = server.person()
    blocker = await host.sit(await host.open_table())
    first = await seek(server)
    assert (await (await server.person().connect("/quick")).refusal())["code"] == "busy"
    await blocker.send("leave")
    await until(lambda: not server.site.router.registry.tables)
    assert await table_of(await seek(server)) == await table_of(first)


async def test_leaving_a_quick_match_is_a_rated_loss(server):
    pair = [await seek(server), await seek(server)]
    path = await table_of(pair[0])
    stayer, leaver = [await seeking.person.sit(path) for seeking in pair]
    await both_move(stayer, leaver)
    await leaver.ask("leave")
    result = (await stayer.next("snapshot", phase="over"))["result"]
    assert [change["rating"] for change in result["ratings"]] == [1662, 1338]


async def test_taking_an_unrated_match_keeps_a_place_in_the_queue(server):
    seeking = await seek(server)
    await seeking.ws.send_json({"type": "unrated"})
    await until(lambda: server.site.router.quick_match.waiting[0].takes_unrated)
    assert await table_of(await seek(server)) == await table_of(seeking)
