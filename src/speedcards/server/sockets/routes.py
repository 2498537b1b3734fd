"""The WebSocket routes: for a table, for the queue for a quick match, and for a party."""

import asyncio
import re
from contextlib import ExitStack
from functools import partial

from aiohttp import WSCloseCode, web

from speedcards.protocol import VERSION
from speedcards.protocol.editions import EDITION, FIRST_EDITION
from speedcards.protocol.wire import Error, ProtocolError
from speedcards.server.http import identity
from speedcards.server.http.problem import Problem, Unavailable
from speedcards.server.http.site import SITE
from speedcards.server.pages.queries import game_in
from speedcards.server.parties.sockets import follow_party
from speedcards.server.sockets.connect_requests import (
    ConnectRequest,
    QueueRequest,
    Requester,
    TableRequest,
)
from speedcards.server.sockets.websocket import ClientSocket, LocalSocket, new_response, refuse
from speedcards.store.errors import StoreError
from speedcards.store.guests import Guest
from speedcards.store.standings import standing_of
from speedcards.wording import translatable

routes = web.RouteTableDef()


@routes.get("/{way:t|watch}/{id}/socket", allow_head=False)
@routes.get("/quick/socket", allow_head=False)
@routes.get("/p/{party}/socket", allow_head=False)
async def serve_socket(request: web.Request) -> web.StreamResponse:
    """Run one socket until it closes.

    A refusal is sent after the handshake, since a browser cannot read why a handshake failed.
    """
    response, site = new_response(request), request.app[SITE]
    counted_address, online = None, ExitStack()
    try:
        try:
            _check_client(request)
            address = site.address_of(request)
            await site.quotas.open_connection(address)
            counted_address = address
            guest = _seated_guest(request) or await site.guest_of(request)
            await site.quotas.use_identity(address, guest.id)
            if "party" in request.match_info:
                accept = await follow_party(request, guest.id)
            else:
                accept = await site.router.route(await _read_request(request, address, guest))
                online.enter_context(site.headcount.counting(guest.id))
        except ProtocolError as refusal:
            accept = partial(refuse, error=refusal.error)
        except (Unavailable, StoreError):
            accept = _try_again
        except Problem as problem:
            accept = partial(refuse, error=Error("busy", str(problem)))
        await response.prepare(request)
        if request.transport:
            socket = LocalSocket(response, request.transport, site.config)
            site.node.sockets.add(socket)
            try:
                # In its own task, so that a message does not resume aiohttp's whole call stack.
                await asyncio.create_task(socket.run(accept(socket)))
            finally:
                site.node.sockets.discard(socket)
    finally:
        online.close()
        if counted_address:
            site.quotas.close_connection(counted_address)
    return response


def _check_client(request: web.Request) -> None:
    if request.query.get("v") != str(VERSION):
        raise ProtocolError(
            "bad_version", f"This server speaks version {VERSION}: add ?v={VERSION}."
        )
    if not identity.token_of(request):
        raise ProtocolError(
            "no_identity", translatable("Speed needs its one cookie to know which seat is yours.")
        )


async def _read_request(request: web.Request, address: str, guest: Guest) -> ConnectRequest:
    site = request.app[SITE]
    requester = Requester(guest.id, guest.name)
    if link_id := request.match_info.get("id"):
        invited, away = request.match_info["way"] == "t", request.query.get("away") == "true"
        return TableRequest(requester, link_id, invited, away, _edition_in(request))
    game = game_in(request)
    await site.quotas.open_table(address)
    standing = await site.database.read(standing_of, guest.id, game, site.now())
    return QueueRequest(requester, game, standing.rating.value)


def _seated_guest(request: web.Request) -> Guest | None:
    """A player at one of this server's tables, who can come back even if the database is down."""
    hosted = request.app[SITE].router.registry.find("id", request.match_info.get("id", ""))
    guest = identity.identity_of(identity.token_for(request))
    if hosted and hosted.table.has_player(guest):
        return Guest(guest, hosted.table.name_of(guest))
    return None


def _edition_in(request: web.Request) -> int:
    """A client that names no edition was written before there was a second."""
    text = request.query.get("edition", str(FIRST_EDITION))
    if not re.fullmatch(r"[1-9][0-9]{0,3}", text):
        raise ProtocolError("bad_version", f"The edition is a whole number, such as {EDITION}.")
    return int(text)


def _try_again(socket: ClientSocket) -> None:
    socket.hang_up(WSCloseCode.TRY_AGAIN_LATER)
