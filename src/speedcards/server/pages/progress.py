"""The profile, the match history and the leaderboard."""

from datetime import UTC, datetime
from typing import Any

import msgspec
from aiohttp import web
from sqlalchemy import Connection

from speedcards.coaching.advice import advise
from speedcards.coaching.trend import trend_of
from speedcards.engine.games import GAMES
from speedcards.server.http.site import SITE
from speedcards.server.http.time_zones import zone_of
from speedcards.server.pages.queries import game_in, number_in
from speedcards.store.level_times import level_times
from speedcards.store.overview import overview_of
from speedcards.store.party_guests import parties_of
from speedcards.store.past import StoredPast
from speedcards.store.places import place_of
from speedcards.store.profile import history, rivalries, tally
from speedcards.store.standings import leaders

PAGE_LENGTH = 20
CHART_LENGTH = 50
RIVALS_SHOWN = 12
RECENT_SHOWN = 5
HISTORY_GAMES = (*GAMES, "sprint")

routes = web.RouteTableDef()


@routes.get("/profile")
async def profile(request: web.Request) -> web.Response:
    site, game, zone = request.app[SITE], game_in(request), zone_of(request)
    guest = await site.guest_of(request)
    # Coaching may have to replay several matches, so an address gets one reader at a time.
    async with site.heavy_work.turn(request):
        figures = await site.database.read(_figures, guest.id, game, site.now().astimezone(zone))
    return site.page(request, "profile.html", guest=guest, game=game, zone=zone, **figures)


@routes.get("/profile.json")
async def overview(request: web.Request) -> web.Response:
    """The visitor's best times and latest matches, for the terminal game."""
    site = request.app[SITE]
    found = await site.database.read(overview_of, await site.guest_of(request))
    return web.Response(body=msgspec.json.encode(found), content_type="application/json")


@routes.get("/history")
async def match_history(request: web.Request) -> web.Response:
    site, game = request.app[SITE], game_in(request, HISTORY_GAMES)
    before = number_in(request, "before")
    guest = await site.guest_of(request)
    played = await site.database.read(history, guest.id, game, PAGE_LENGTH + 1, before)
    more = len(played) > PAGE_LENGTH
    return site.page(
        request,
        "history.html",
        tabs=HISTORY_GAMES,
        game=game,
        played=played[:PAGE_LENGTH],
        more=more,
        zone=zone_of(request),
    )


@routes.get("/leaderboard")
async def leaderboard(request: web.Request) -> web.Response:
    site, game, after = request.app[SITE], game_in(request), number_in(request, "after")
    guest = await site.guest_of(request)
    found = await site.database.read(leaders, game, after, PAGE_LENGTH + 1)
    return site.page(
        request,
        "leaderboard.html",
        guest=guest,
        game=game,
        leaders=found[:PAGE_LENGTH],
        more=len(found) > PAGE_LENGTH,
        # The number of players on earlier pages. It is in the link, which spares a count.
        above=number_in(request, "above") or 0,
        place=await site.database.read(place_of, guest.id, game, site.now()),
    )


def _figures(db: Connection, guest: str, game: str, now: datetime) -> dict[str, Any]:
    timed = history(db, guest, game, CHART_LENGTH, having="reaction_ms")[::-1]
    rated = history(db, guest, game, CHART_LENGTH, having="rating")[::-1]
    return {
        "advice": advise(StoredPast(db, guest), now.tzinfo or UTC),
        "tally": tally(db, guest, game),
        "place": place_of(db, guest, game, now),
        "reaction_ms": timed[-1].reaction_ms if timed else None,
        "reactions": trend_of(
            [(match.when.astimezone(now.tzinfo), match.reaction_ms or 0) for match in timed]
        ),
        "ratings": trend_of(
            [(match.when.astimezone(now.tzinfo), match.rating or 0) for match in rated]
        ),
        "level_times": level_times(db, guest, game),
        "rivalries": rivalries(db, guest, game, RIVALS_SHOWN),
        "parties": parties_of(db, guest),
        "played": history(db, guest, game, RECENT_SHOWN),
    }
