"""Deals with TCP connections, which can do harm before any route sees a request."""

import asyncio
from collections import Counter
from functools import partial

from aiohttp import web
from aiohttp.http import HttpProcessingError

from speedcards.server.config import Config
from speedcards.server.http.addresses import peer_address
from speedcards.server.sockets.websocket import Socket

_REFUSAL = (
    b"HTTP/1.1 429 Too Many Requests\r\n"
    b"Connection: close\r\nContent-Type: text/plain\r\nRetry-After: 60\r\n\r\n"
    b"Too many open connections from your network. Wait a minute, then try again.\n"
)
# Garbage and dropped connections are everyday traffic on the internet, not errors. The last is
# aiohttp quoting a header that is not text.
_CLIENT_FAULTS = (HttpProcessingError, web.RequestPayloadError, ConnectionError, UnicodeEncodeError)


class Gate:
    """A protocol factory to use in place of aiohttp's own."""

    def __init__(self, server: web.Server, config: Config) -> None:
        self.server = server
        self.config = config
        self.open: Counter[str] = Counter()

    def __call__(self) -> "Line":
        return Line(self)

    def let_out(self, address: str | None) -> None:
        if address:
            self.open[address] -= 1
            if not self.open[address]:
                del self.open[address]


class Line(web.RequestHandler):
    """One TCP connection. It is cut if it goes too long without earning a response."""

    def __init__(self, gate: Gate) -> None:
        super().__init__(
            gate.server,
            loop=asyncio.get_running_loop(),
            # The paths are invitations.
            access_log=None,  # type: ignore[arg-type]
            # No client needs to compress so small a form, and inflating one invites bombs.
            auto_decompress=False,
        )
        self._gate = gate
        self._address: str | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        gate, wire = self._gate, self.transport
        assert wire
        # aiohttp lets go of a transport that it closes, though that may never finish flushing.
        self._abort = wire.abort
        self._cutoff = self._cut_later()
        peer = wire.get_extra_info("peername")
        self._address = peer_address(peer[0] if peer else "", gate.config)
        if self._address:
            gate.open[self._address] += 1
            if gate.open[self._address] > gate.config.limits.tcp_connections_per_address:
                wire.write(_REFUSAL)
                self.force_close()

    def connection_lost(self, exc: BaseException | None) -> None:
        super().connection_lost(exc)
        self._cutoff.cancel()
        self._gate.let_out(self._address)

    def hand_over(self, socket: Socket) -> bool:
        """Give the connection to a WebSocket, if it is still there. To aiohttp it is then lost."""
        transport = self.transport
        if transport is None or transport.is_closing():
            return False
        socket.on_end.append(partial(self._gate.let_out, self._address))
        self.transport = self._address = None
        self.connection_lost(None)
        transport.set_protocol(socket)
        socket.connection_made(transport)
        transport.resume_reading()
        return True

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        if isinstance(exc, _CLIENT_FAULTS):
            status, message = 400, "That request is malformed.\n"
        return super().handle_error(request, status, exc, message)

    def log_exception(self, *args: object, **kwargs: object) -> None:
        if not isinstance(kwargs.get("exc_info"), _CLIENT_FAULTS):
            super().log_exception(*args, **kwargs)

    def on_response(self) -> None:
        self._cutoff.cancel()
        if self.transport:
            self._cutoff = self._cut_later()

    def _cut_later(self) -> asyncio.TimerHandle:
        patience = self._gate.config.limits.request_seconds
        return asyncio.get_running_loop().call_later(patience, self._abort)


async def note_response(request: web.Request, _: web.StreamResponse) -> None:
    if isinstance(request.protocol, Line):
        request.protocol.on_response()
