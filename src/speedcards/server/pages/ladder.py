"""The Ladder's page, and its part of a table's end screen."""

from aiohttp import web

from speedcards.ladder.climb import STARS_IN_A_GAME, next_target
from speedcards.ladder.looks import LOOKS, next_look, unlocked_between
from speedcards.ladder.stars import GOALS, is_fair, level_of
from speedcards.server.http.site import SITE
from speedcards.server.pages.queries import game_in
from speedcards.store.best_times import times_by_game
from speedcards.store.pacings import pacing_of
from speedcards.store.stars import star_counts, stars_of

routes = web.RouteTableDef()


@routes.get("/ladder")
async def ladder(request: web.Request) -> web.Response:
    site, game = request.app[SITE], game_in(request)
    guest, read = await site.guest_of(request), site.database.read
    stars = await read(stars_of, guest.id, game)
    total = sum((await read(star_counts, guest.id)).values())
    return site.page(
        request,
        "ladder.html",
        game=game,
        goals=GOALS,
        stars=stars,
        most_stars=STARS_IN_A_GAME,
        target=next_target(stars),
        best_times=(await read(times_by_game, guest.id)).get(game, {}),
        pacing=await read(pacing_of, guest.id, game),
        total=total,
        looks=LOOKS,
        next_look=next_look(total),
    )


@routes.get("/ladder/after/{record}")
async def after_round(request: web.Request) -> web.Response:
    """The visitor's stars against a match's level, with those from its last round marked as new."""
    site, record_id = request.app[SITE], request.match_info["record"]
    guest = await site.guest_of(request)
    record = await site.records.find(record_id, guest.id)
    if not (record and (level := level_of(record.history))):
        raise web.HTTPNotFound
    settings, rounds = record.history.settings, record.history.rounds
    stars = await site.database.read(stars_of, guest.id, settings.rules.game)
    total = sum((await site.database.read(star_counts, guest.id)).values())
    new = [star for star, earned_in in stars.items() if earned_in == (record_id, len(rounds))]
    return site.render(
        request,
        "parts/ladder-result.html",
        game=settings.rules.game,
        level=level,
        goals=GOALS,
        stars=stars,
        new=new,
        fair=is_fair(settings, rounds[-1]),
        target=next_target(stars, level),
        unlocked=unlocked_between(total - len(new), total),
    )
