"""A WebSocket as an asyncio protocol: RFC 6455 for short messages and no extensions.

aiohttp's own keeps a task and a request for each socket, and wakes that task for each frame.
"""

import asyncio
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha1
from time import monotonic
from typing import Protocol, cast

from aiohttp import WSCloseCode
from aiohttp.http import WS_KEY

from speedcards.protocol.wire import MAX_MESSAGE_BYTES, Error, encode
from speedcards.server.config import Limits
from speedcards.server.limits.rates import Bucket

CLOSE_TIMEOUT = 1.0

# A frame's first byte: whether it ends its message, and what it is.
_FINAL = 0x80
_MORE, _TEXT, _BINARY, _CLOSE, _PING, _PONG = 0x0, 0x1, 0x2, 0x8, 0x9, 0xA
_WHOLE_TEXT = _FINAL | _TEXT
# Its second byte: every client masks, and a size above _SHORT follows in 2 bytes or in 8.
_MASKED, _SHORT, _MEDIUM, _LONG = 0x80, 125, 126, 127


class Wire(Protocol):
    """The way to one client, from here or through another server. Nothing waits."""

    def send(self, text: bytes) -> None: ...
    def ping(self, nonce: bytes) -> None: ...
    def hang_up(self, code: int) -> None: ...
    def cut(self) -> None:
        """End it with no goodbye."""


class Listener(Protocol):
    """Hears a wire. `on_close` comes once and last, and never from within a call to the wire."""

    def on_text(self, text: str) -> None: ...
    def on_pong(self, nonce: bytes) -> None: ...
    def on_close(self) -> None: ...


def refuse(wire: Wire, error: Error) -> None:
    wire.send(encode(error))
    wire.hang_up(WSCloseCode.POLICY_VIOLATION)


def acceptance(key: str) -> bytes:
    """The answer to a handshake."""
    proof = b64encode(sha1(key.encode() + WS_KEY, usedforsecurity=False).digest())
    return (
        b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: upgrade\r\n"
        b"Sec-WebSocket-Accept: %s\r\n\r\n" % proof
    )


class Socket(asyncio.Protocol):
    """A `Wire` to a client of this server."""

    __slots__ = (
        "_allowance",
        "_begun",
        "_open",
        "_unread",
        "_unsent_limit",
        "listener",
        "on_end",
        "transport",
    )

    def __init__(self, limits: Limits) -> None:
        self.listener: Listener | None = None
        # Called once the TCP connection has gone.
        self.on_end: list[Callable[[], object]] = []
        self._unsent_limit = limits.unsent_bytes
        self._allowance = Bucket(limits.messages, monotonic())
        self._unread = b""
        # The kind of a message that is coming in several frames, and what has come of it.
        self._begun: tuple[int, bytes] | None = None
        self._open = True

    def send(self, text: bytes) -> None:
        self._write(_WHOLE_TEXT, text)

    def ping(self, nonce: bytes) -> None:
        self._write(_FINAL | _PING, nonce)

    def hang_up(self, code: int) -> None:
        if self._open:
            self._write(_FINAL | _CLOSE, code.to_bytes(2))
            # Closing outright could reset the connection before the client has read it all.
            if not self.transport.is_closing():
                # asyncio's own loop raises if the client has just gone.
                with suppress(OSError):
                    self.transport.write_eof()
            asyncio.get_running_loop().call_later(CLOSE_TIMEOUT, self.cut)
        self._stop_listening()

    def cut(self) -> None:
        self.transport.abort()
        self._stop_listening()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.set_write_buffer_limits(high=self._unsent_limit)

    def pause_writing(self) -> None:
        """A table must never wait for a slow reader."""
        self._open = False
        asyncio.get_running_loop().call_soon(self.cut)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_listening()
        while self.on_end:
            self.on_end.pop()()

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        while self._open and len(data) >= 2:
            size, start = data[1] ^ _MASKED, 6
            if size == _MEDIUM:
                size, start = int.from_bytes(data[2:4]), 8
            elif size > _SHORT:
                too_big = size == _LONG
                self.hang_up(WSCloseCode.MESSAGE_TOO_BIG if too_big else WSCloseCode.PROTOCOL_ERROR)
                break
            end = start + size
            if size > MAX_MESSAGE_BYTES:
                self.hang_up(WSCloseCode.MESSAGE_TOO_BIG)
            elif len(data) < end:
                break
            else:
                self._on_frame(data[0], _unmasked(data[start:end], data[start - 4 : start]))
                data = data[end:]
        self._unread = data if self._open else b""

    def _on_frame(self, head: int, payload: bytes) -> None:
        if not self._allowance.take(monotonic()):
            refuse(self, Error("too_fast", "Too many messages a second."))
        elif head == _WHOLE_TEXT and not self._begun:
            self._on_message(_TEXT, payload)
        elif head & ~_FINAL in ((_MORE,) if self._begun else (_TEXT, _BINARY)):
            self._on_part(head, payload)
        elif head ^ _FINAL not in (_PONG, _PING, _CLOSE) or len(payload) > _SHORT:
            self.hang_up(WSCloseCode.PROTOCOL_ERROR)
        elif head ^ _FINAL == _PING:
            self._write(_FINAL | _PONG, payload)
        elif head ^ _FINAL == _CLOSE:
            self.hang_up(WSCloseCode.OK)
        elif self.listener:
            self.listener.on_pong(payload)

    def _on_part(self, head: int, payload: bytes) -> None:
        kind, so_far = self._begun or (head & ~_FINAL, b"")
        so_far += payload
        self._begun = None if head & _FINAL else (kind, so_far)
        if len(so_far) > MAX_MESSAGE_BYTES:
            self.hang_up(WSCloseCode.MESSAGE_TOO_BIG)
        elif not self._begun:
            self._on_message(kind, so_far)

    def _on_message(self, kind: int, payload: bytes) -> None:
        if kind == _BINARY:
            self.send(encode(Error("bad_json", "Messages are text frames.")))
            return
        try:
            text = payload.decode()
        except UnicodeError:
            self.hang_up(WSCloseCode.INVALID_TEXT)
            return
        if self.listener:
            self.listener.on_text(text)

    def _write(self, head: int, payload: bytes) -> None:
        if self._open and not self.transport.is_closing():
            size = len(payload)
            header = (head, size) if size <= _SHORT else (head, _MEDIUM, size >> 8, size & 0xFF)
            self.transport.write(bytes(header) + payload)

    def _stop_listening(self) -> None:
        self._open = False
        if self.listener:
            asyncio.get_running_loop().call_soon(self.listener.on_close)
            self.listener = None


def _unmasked(payload: bytes, mask: bytes) -> bytes:
    size = len(payload)
    pad = (mask * (size // 4 + 1))[:size]
    return (int.from_bytes(payload) ^ int.from_bytes(pad)).to_bytes(size)
