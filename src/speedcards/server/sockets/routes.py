"""The WebSocket routes: a place at a table, and the queue for a quick match."""

from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial

from aiohttp import WSCloseCode, web

from speedcards.protocol import VERSION
from speedcards.protocol.wire import Error, ProtocolError
from speedcards.server.hosting.local_router import Answer
from speedcards.server.http import identity
from speedcards.server.http.problem import Problem, Unavailable
from speedcards.server.http.site import SITE
from speedcards.server.pages.queries import game_in
from speedcards.server.sockets.sessions import Call, QueueCall, TableCall
from speedcards.server.sockets.websocket import Socket, new_response, refuse
from speedcards.store.errors import StoreError
from speedcards.store.guests import Guest
from speedcards.store.standings import standing_of

routes = web.RouteTableDef()

ReadCall = Callable[[web.Request, Guest], Awaitable[Call]]


@routes.get("/{way:t|watch}/{id}/socket", allow_head=False)
async def table_socket(request: web.Request) -> web.StreamResponse:
    return await _serve(request, _table_call)


@routes.get("/quick/socket", allow_head=False)
async def queue_socket(request: web.Request) -> web.StreamResponse:
    return await _serve(request, _queue_call)


async def _serve(request: web.Request, read_call: ReadCall) -> web.StreamResponse:
    """Run one socket until it closes.

    A refusal is sent after the handshake, since a browser cannot read why a handshake failed.
    """
    response, site = new_response(request), request.app[SITE]
    with ExitStack() as on_exit:
        try:
            answer = await _admit(request, on_exit, read_call)
        except ProtocolError as refusal:
            answer = partial(refuse, error=refusal.error)
        except (Unavailable, StoreError):
            answer = _try_again
        except Problem as problem:
            answer = partial(refuse, error=Error("busy", str(problem)))
        await response.prepare(request)
        if request.transport:
            socket = Socket(response, request.transport, site.config)
            site.router.sockets.add(socket)
            on_exit.callback(site.router.sockets.discard, socket)
            await socket.run(answer(socket))
    return response


async def _admit(request: web.Request, on_exit: ExitStack, read_call: ReadCall) -> Answer:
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
    return await site.router.route(await read_call(request, guest))


def _try_again(socket: Socket) -> None:
    socket.hang_up(WSCloseCode.TRY_AGAIN_LATER)


async def _table_call(request: web.Request, guest: Guest) -> Call:
    return TableCall(guest, request.match_info["id"], invited=request.match_info["way"] == "t")


async def _queue_call(request: web.Request, guest: Guest) -> Call:
    site, game = request.app[SITE], game_in(request)
    await site.quotas.open_table(site.address_of(request))
    standing = await site.database.read(standing_of, guest.id, game, site.now())
    return QueueCall(guest, game, standing.rating.value)
