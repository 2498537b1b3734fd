"""The home page, the plain pages that it leads to, and the health checks."""

from aiohttp import web

from speedcards.engine.games import DEFAULT_GAME, GAMES
from speedcards.protocol.policy import RATED_STALL_LIMIT
from speedcards.server.http.addresses import invite_origin
from speedcards.server.http.site import SITE
from speedcards.server.http.time_zones import zone_of
from speedcards.store.best_times import times_by_game
from speedcards.store.daily import attempts_of, utc_offset_minutes
from speedcards.store.sprints import best_sprint
from speedcards.store.stars import star_counts
from speedcards.store.streaks import streaks

RULES_PAGES = (*GAMES, "sprint")

routes = web.RouteTableDef()


@routes.get("/healthz")
async def health(_: web.Request) -> web.Response:
    return web.Response(text="ok\n")


@routes.get("/readyz")
async def readiness(request: web.Request) -> web.Response:
    if request.app[SITE].router.ready:
        return web.Response(text="ok\n")
    return web.Response(status=503, text="This server cannot run or save tables just now.\n")


@routes.get("/")
async def home(request: web.Request) -> web.Response:
    site = request.app[SITE]
    guest = await site.guest_of(request)
    best_times = await site.database.read(times_by_game, guest.id)
    origin = invite_origin(request, site.config)
    unfinished = await site.unfinished_games(guest.id)
    now = site.now().astimezone(zone_of(request))
    attempts, today = await site.database.read(attempts_of, guest.id), now.date().isoformat()
    return site.page(
        request,
        "home.html",
        streak=streaks(attempts.values(), today, utc_offset_minutes(now))[0],
        daily_done=today in attempts and attempts[today].outcome is not None,
        others_online=await site.headcount.total(apart_from=guest.id),
        unfinished=unfinished,
        party_path=await site.current_party_path(guest.id),
        best_times=best_times,
        best_sprint=await site.database.read(best_sprint, guest.id),
        stars=sum((await site.database.read(star_counts, guest.id)).values()),
        origin=origin,
    )


@routes.get("/{name:device|code}")
async def plain_page(request: web.Request) -> web.Response:
    return request.app[SITE].page(request, f"{request.match_info['name']}.html")


@routes.get("/rules")
@routes.get("/rules/{game}")
async def rules(request: web.Request) -> web.Response:
    game = request.match_info.get("game", DEFAULT_GAME)
    if game not in RULES_PAGES:
        raise web.HTTPNotFound
    site = request.app[SITE]
    values = {"game": game, "timings": site.config.timings, "stall_limit": RATED_STALL_LIMIT}
    return site.page(request, f"rules/{game}.html", 200, pages=RULES_PAGES, **values)
