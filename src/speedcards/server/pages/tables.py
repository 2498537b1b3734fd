"""A table's page, and the routes that open a table or share it by short code or QR code."""

import re
from typing import cast

from aiohttp import web
from msgspec.structs import replace
from yarl import URL

from speedcards.links import repair_link
from speedcards.protocol.policy import policy_for
from speedcards.protocol.settings import Kind, Settings
from speedcards.server.access.wifi import may_open_wifi
from speedcards.server.codes import read_code
from speedcards.server.http.addresses import invite_origin, request_origin
from speedcards.server.http.problem import Problem
from speedcards.server.http.site import SITE, Site
from speedcards.server.pages.forms import read_form
from speedcards.server.pages.qr_codes import qr_response
from speedcards.store.best_times import times_by_game
from speedcards.store.live_tables import Listing
from speedcards.store.pacings import pacing_of
from speedcards.store.parties import party_with_code
from speedcards.store.party_guests import party_of_table
from speedcards.store.records import last_match_at
from speedcards.table_form import read_table_form
from speedcards.wording import gettext

routes = web.RouteTableDef()


def table_path(listing: Listing) -> str:
    return f"/t/{listing.id}"


@routes.post("/tables")
async def open_table(request: web.Request) -> web.Response:
    site = request.app[SITE]
    host, address = await site.guest_of(request), site.address_of(request)
    fields = await read_form(request)
    try:
        settings, seats = read_table_form(fields, host.id, host.name)
    except ValueError as error:
        raise Problem(400, gettext("That table cannot be set up"), gettext(str(error))) from None
    await site.quotas.use_identity(address, host.id)
    await site.quotas.open_table(address)
    if settings.pacing:
        pacing = await site.database.read(pacing_of, host.id, settings.rules.game)
        settings = replace(settings, pacing=pacing)
    return site.redirect(request, table_path(await site.router.open(settings, seats)))


@routes.post("/code")
async def enter_code(request: web.Request) -> web.Response:
    site = request.app[SITE]
    typed = (await read_form(request)).get("code", "")
    link = repair_link(typed)
    if link and re.fullmatch(r"/(t|watch|m|challenge|p)/\w+", link.path):
        return site.redirect(request, str(URL.build(path=link.path, query=link.query)))
    path = await _path_for_code(site, read_code(typed))
    await site.quotas.try_code(site.address_of(request), right=path is not None)
    if path:
        return site.redirect(request, path)
    return site.page(request, "code.html", 404, wrong_code=typed)


@routes.get("/{way:t|watch}/{id}")
async def table(request: web.Request) -> web.Response:
    """Show a table. This takes no seat, so a chat app's preview of the link does no harm."""
    site, invited = request.app[SITE], request.match_info["way"] == "t"
    listing = await site.router.find("id" if invited else "watch_id", request.match_info["id"])
    if listing is None and invited and (result := await _result_path(request)):
        return site.redirect(request, result)
    if listing is None and "quick" in request.query:
        # The match was called off before this player got here, so they look again.
        return web.Response(status=303, headers={"Location": "/quick?again"})
    if listing is None:
        raise _closed()
    origin = invite_origin(request, site.config)
    guest = await site.guest_of(request)
    policy = policy_for(Settings(kind=cast(Kind, listing.kind)))
    return site.page(
        request,
        "table.html",
        invites_friend=invited and policy.takes_guest,
        asks_name=invited and policy.keeps_names,
        kind=listing.kind,
        game=listing.game,
        guest=guest,
        party_path=await _party_path(site, listing, guest.id),
        best_times=await site.database.read(times_by_game, guest.id),
        invited=invited,
        code=listing.code if invited else None,
        invite_url=f"{origin}/t/{listing.id}" if origin and invited else None,
        origin=origin,
        watch_path=f"/watch/{listing.watch_id}",
        request_path=request.path,
        is_public=site.config.public_url is not None,
        may_open_wifi=may_open_wifi(request),
    )


@routes.get("/t/{id}/invite.json")
async def invite(request: web.Request) -> web.Response:
    """The table's links and code, for clients other than the browser."""
    site = request.app[SITE]
    listing = await site.router.find("id", request.match_info["id"])
    if listing is None:
        raise _closed()
    shared = invite_origin(request, site.config)
    origin = shared or request_origin(request, site.config)
    url, watch_url = origin + table_path(listing), f"{origin}/watch/{listing.watch_id}"
    links = {"url": url, "code": listing.code, "watch_url": watch_url}
    return web.json_response(links | {"local_only": shared is None})


@routes.get("/t/{id}/qr.svg")
async def invite_qr(request: web.Request) -> web.Response:
    site = request.app[SITE]
    listing = await site.router.find("id", request.match_info["id"])
    origin = invite_origin(request, site.config)
    if listing is None or origin is None:
        raise web.HTTPNotFound
    return qr_response(f"{origin}/t/{listing.id}")


async def _party_path(site: Site, listing: Listing, guest: str) -> str | None:
    """The party that this visitor goes back to from a table, and that may call them at it."""
    if listing.kind != "party":
        return await site.current_party_path(guest)
    party = await site.database.read(party_of_table, listing.id, guest)
    return party and f"/p/{party}"


async def _path_for_code(site: Site, code: str) -> str | None:
    if listing := await site.router.find("code", code):
        return table_path(listing)
    party = await site.database.read(party_with_code, code, site.now().timestamp())
    return party and f"/p/{party}"


async def _result_path(request: web.Request) -> str | None:
    """Where a table that has closed leads: to its party, or else to its last match, if any."""
    site = request.app[SITE]
    guest = await site.guest_of(request)
    if party := await site.database.read(party_of_table, request.match_info["id"], guest.id):
        return f"/p/{party}"
    found = await site.database.read(last_match_at, request.match_info["id"], guest.id)
    if found is None:
        return None
    return f"/m/{found.record_id}?round={found.rounds}" + (
        "" if found.seat is None else f"&seat={found.seat}"
    )


def _closed() -> Problem:
    advice = gettext("Everybody has left it. Start a new game, or ask your friend for a new link.")
    return Problem(404, gettext("This table has closed"), advice)
