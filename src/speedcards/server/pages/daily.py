"""The daily race's page, and the route that opens its table."""

from datetime import date, datetime, time, timedelta
from math import ceil

from aiohttp import web

from speedcards.bots.roster import LEVELS
from speedcards.protocol.settings import Settings
from speedcards.server.http.addresses import invite_origin
from speedcards.server.http.site import SITE, Site
from speedcards.server.http.time_zones import zone_of
from speedcards.server.pages.forms import read_form
from speedcards.server.pages.tables import table_path
from speedcards.store.daily import Attempt, attempts_of, race_on, start_attempt, utc_offset_minutes
from speedcards.store.errors import StoreError
from speedcards.store.live_tables import Listing
from speedcards.store.streaks import run_lengths, streaks
from speedcards.table.seats import Seat
from speedcards.table_form import bot_seat

routes = web.RouteTableDef()


@routes.get("/daily")
async def daily(request: web.Request) -> web.Response:
    """Today's race, by the visitor's calendar. `?day=` shows another that they have attempted."""
    site = request.app[SITE]
    guest, now = await site.guest_of(request), site.now().astimezone(zone_of(request))
    attempts = await site.database.read(attempts_of, guest.id)
    today, asked = now.date().isoformat(), request.query.get("day", "")
    day = asked if asked in attempts else today
    streak, longest = streaks(attempts.values(), today, utc_offset_minutes(now))
    week = [now.date() - timedelta(back) for back in reversed(range(7))]
    yesterday = attempts.get(week[-2].isoformat())
    return site.page(
        request,
        "daily.html",
        level=LEVELS[race_on(day, site.daily_secret).level],
        shown=date.fromisoformat(day),
        today=now.date(),
        attempt=attempts.get(day),
        under_way=await _under_way(site, attempts.get(day)),
        yesterday=yesterday,
        yesterday_under_way=await _under_way(site, yesterday),
        streak=streak,
        shared_streak=run_lengths(attempts.values())[day] if day < today else streak,
        longest=longest,
        week={each: attempts.get(each.isoformat()) for each in week},
        hours_left=_hours_to_midnight(now),
        origin=invite_origin(request, site.config),
    )


@routes.post("/daily")
async def race(request: web.Request) -> web.Response:
    """Open today's table. Only the first attempt counts, and it is stored before the deal.

    The field `day` asks for practice at a day already attempted, which midnight cannot then change.
    """
    site = request.app[SITE]
    guest, address = await site.guest_of(request), site.address_of(request)
    now, asked = site.now().astimezone(zone_of(request)), (await read_form(request)).get("day", "")
    attempts = await site.database.read(attempts_of, guest.id)
    day = asked if asked in attempts else now.date().isoformat()
    # While the first attempt is open, return to it. Practice would be a rehearsal for it.
    if counting := await _under_way(site, attempts.get(day)):
        return site.redirect(request, table_path(counting))
    await site.quotas.use_identity(address, guest.id)
    await site.quotas.open_table(address)
    deal = race_on(day, site.daily_secret)
    seats = [Seat(guest.id, guest.name, ready=True), bot_seat(deal.level)]
    settings = Settings(kind="bot", daily=day, practice=day in attempts)
    listing = await site.router.open(settings, seats, deal.deck)
    try:
        first = await site.database.write(
            start_attempt, guest.id, day, listing.id, utc_offset_minutes(now)
        )
    except StoreError:
        site.router.call_off(listing.id)
        raise
    # Another request may have started the attempt in the meantime.
    if (counting := await _under_way(site, first)) and counting.id != listing.id:
        site.router.call_off(listing.id)
        listing = counting
    return site.redirect(request, table_path(listing))


async def _under_way(site: Site, attempt: Attempt | None) -> Listing | None:
    if attempt and not attempt.outcome:
        return await site.router.find("id", attempt.table_id)
    return None


def _hours_to_midnight(now: datetime) -> int:
    midnight = datetime.combine(now.date() + timedelta(1), time(), now.tzinfo)
    # By timestamps, since subtracting local times would miss a change of the clocks.
    return ceil((midnight.timestamp() - now.timestamp()) / 3600)
