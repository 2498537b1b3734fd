"""The WebSocket routes: one for a table, and one for the queue for a quick match."""

from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial

from aiohttp import WSCloseCode, web

from speedcards.protocol import VERSION
from speedcards.protocol.wire import Error, ProtocolError
from speedcards.server.hosting.router import Accept
from speedcards.server.http import identity
from speedcards.server.http.problem import Problem, Unavailable
from speedcards.server.http.site import SITE
from speedcards.server.pages.queries import game_in
from speedcards.server.sockets.connect_requests import (
    ConnectRequest,
    QueueRequest,
    Requester,
    TableRequest,
)
from speedcards.server.sockets.websocket import ClientSocket, LocalSocket, new_response, refuse
from speedcards.store.errors import StoreError
from speedcards.store.standings import standing_of

routes = web.RouteTableDef()

ReadRequest = Callable[[web.Request, Requester], Awaitable[ConnectRequest]]


@routes.get("/{way:t|watch}/{id}/socket", allow_head=False)
async def table_socket(request: web.Request) -> web.StreamResponse:
    return await _serve(request, _table_request)


@routes.get("/quick/socket", allow_head=False)
async def queue_socket(request: web.Request) -> web.StreamResponse:
    return await _serve(request, _queue_request)


async def _serve(request: web.Request, read_request: ReadRequest) -> web.StreamResponse:
    """Run one socket until it closes.

    A refusal is sent after the handshake, since a browser cannot read why a handshake failed.
    """
    response, site = new_response(request), request.app[SITE]
    with ExitStack() as on_exit:
        try:
            accept = await _admit(request, on_exit, read_request)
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
            on_exit.callback(site.node.sockets.discard, socket)
            await socket.run(accept(socket))
    return response


async def _admit(request: web.Request, on_exit: ExitStack, read_request: ReadRequest) -> Accept:
    if request.query.get("v") != str(VERSION):
        raise ProtocolError(
            "bad_version", f"This server speaks version {VERSION}: add ?v={VERSION}."
        )
    if not identity.token_of(request):
        raise ProtocolError(
            "no_identity", "Speed needs its one cookie to know which seat is yours."
        )
    site = request.app[SITE]
    address = site.address_of(request)
    on_exit.callback(await site.quotas.open_connection(address))
    guest = await site.guest_of(request)
    await site.quotas.use_identity(address, guest.id)
    return await site.router.route(await read_request(request, Requester(guest.id, guest.name)))


def _try_again(socket: ClientSocket) -> None:
    socket.hang_up(WSCloseCode.TRY_AGAIN_LATER)


async def _table_request(request: web.Request, guest: Requester) -> ConnectRequest:
    return TableRequest(guest, request.match_info["id"], invited=request.match_info["way"] == "t")


async def _queue_request(request: web.Request, guest: Requester) -> ConnectRequest:
    site, game = request.app[SITE], game_in(request)
    await site.quotas.open_table(site.address_of(request))
    standing = await site.database.read(standing_of, guest.id, game, site.now())
    return QueueRequest(guest, game, standing.rating.value)
