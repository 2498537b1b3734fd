"""The daily race's page, and the route that opens its table."""

from datetime import date, timedelta

from aiohttp import web

from speedcards.bots.roster import LEVELS
from speedcards.protocol.settings import Settings
from speedcards.server.http.addresses import invite_origin
from speedcards.server.http.site import SITE, Site
from speedcards.server.pages.tables import table_path
from speedcards.store.daily import Attempt, attempts_of, day_of, race_on, start_attempt, streaks
from speedcards.store.errors import StoreError
from speedcards.store.live_tables import Listing
from speedcards.table.seats import Seat
from speedcards.table_form import bot_seat

routes = web.RouteTableDef()


@routes.get("/daily")
async def daily(request: web.Request) -> web.Response:
    site = request.app[SITE]
    guest, today = await site.guest_of(request), day_of(site.now())
    attempts = await site.database.read(attempts_of, guest.id)
    streak, longest = streaks(attempts, today)
    week = [date.fromisoformat(today) - timedelta(back) for back in reversed(range(7))]
    return site.page(
        request,
        "daily.html",
        level=LEVELS[race_on(today, site.daily_secret).level],
        attempt=attempts.get(today),
        under_way=await _under_way(site, attempts.get(today)),
        streak=streak,
        longest=longest,
        week={day: attempts.get(day.isoformat()) for day in week},
        today=week[-1],
        hours_left=24 - site.now().hour,
        origin=invite_origin(request, site.config),
    )


@routes.post("/daily")
async def race(request: web.Request) -> web.Response:
    """Open today's table. Only the first attempt counts, and it is stored before the deal."""
    site = request.app[SITE]
    guest, address = await site.guest_of(request), site.address_of(request)
    await site.quotas.use_identity(address, guest.id)
    await site.quotas.open_table(address)
    today = race_on(day_of(site.now()), site.daily_secret)
    seats = [Seat(guest.id, guest.name, ready=True), bot_seat(today.level)]
    listing = await site.router.open(Settings(kind="bot", daily=today.day), seats, today.deck)
    try:
        first = await site.database.write(start_attempt, guest.id, today.day, listing.id)
    except StoreError:
        site.router.call_off(listing.id)
        raise
    # While the first attempt is open, return to it. Practice would be a rehearsal for it.
    if (counting := await _under_way(site, first)) and counting.id != listing.id:
        site.router.call_off(listing.id)
        listing = counting
    return site.redirect(request, table_path(listing))


async def _under_way(site: Site, attempt: Attempt | None) -> Listing | None:
    if attempt and not attempt.outcome:
        return await site.router.find("id", attempt.table_id)
    return None
