"""Just enough HTTP and WebSocket for a client that is much lighter than the servers it loads."""

import asyncio
from collections.abc import Callable
from ipaddress import IPv4Address
from itertools import cycle
from typing import NamedTuple

HOST = "127.0.0.1"
TEXT, BINARY, PING, PONG = 1, 2, 9, 10
# Each player comes from a loopback address of their own, so the limits for one address hold.
_ADDRESSES = cycle(str(IPv4Address("127.1.0.1") + number) for number in range(4000))
# Servers keep these for as long as the socket is open.
_BROWSER_HEADERS = (
    "User-Agent: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/140.0.0.0 Safari/537.36\r\nAccept-Encoding: gzip, deflate, br, zstd\r\n"
    "Accept-Language: en-GB,en;q=0.9\r\nCache-Control: no-cache\r\nPragma: no-cache\r\n"
)
_UPGRADE = (
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\n"
)


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


class Browser:
    """One player's way to the server."""

    def __init__(self, port: int, cookie: str = "", address: str | None = None) -> None:
        self._ends = {"host": HOST, "port": port, "local_addr": (address or next(_ADDRESSES), 0)}
        self._headers = f"Host: {HOST}:{port}\r\nCookie: {cookie}\r\n{_BROWSER_HEADERS}"

    async def get(self, path: str) -> Reply:
        return await self._request("GET", path, "\r\n")

    async def post(self, path: str, content_type: str, body: str) -> Reply:
        content = f"Content-Type: {content_type}\r\nContent-Length: {len(body)}\r\n\r\n{body}"
        return await self._request("POST", path, content)

    async def _request(self, method: str, path: str, content: str) -> Reply:
        """By HTTP 1.0, so that the reply is not in chunks and ends with the connection."""
        reader, writer = await asyncio.open_connection(**self._ends)
        writer.write(f"{method} {path} HTTP/1.0\r\n{self._headers}{content}".encode())
        head, _, page = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        if not head:
            raise ConnectionResetError(f"no reply from {path}")
        status, *lines = head.decode().split("\r\n")
        return Reply(int(status.split()[1]), dict(line.split(": ", 1) for line in lines), page)

    async def open(self, path: str, socket: "Socket") -> None:
        loop = asyncio.get_running_loop()
        transport, _ = await loop.create_connection(lambda: socket, **self._ends)
        transport.write(f"GET {path} HTTP/1.1\r\n{self._headers}{_UPGRADE}\r\n".encode())


class Socket(asyncio.Protocol):
    """Answers each ping after `lag` seconds. `on_loss` hears of any end but that by `close`."""

    def __init__(
        self, on_message: Callable[[bytes], None], on_loss: Callable[[], None], lag: float = 0.0
    ) -> None:
        self._on_message = on_message
        self._on_loss = on_loss
        self._lag = lag
        self._transport: asyncio.Transport | None = None
        self._upgraded = False
        self._unread = b""

    def send(self, opcode: int, payload: bytes) -> None:
        """For payloads under 126 bytes. A mask of zeros costs the server what any other does."""
        if self._transport:
            self._transport.write(bytes((0x80 | opcode, 0x80 | len(payload), 0, 0, 0, 0)) + payload)

    def close(self) -> None:
        transport, self._transport = self._transport, None
        if transport:
            transport.close()

    def connection_made(self, transport: asyncio.Transport) -> None:
        self._transport = transport

    def connection_lost(self, _: Exception | None) -> None:
        if self._transport:
            self._transport = None
            self._on_loss()

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        if not self._upgraded:
            _, ended, frames = data.partition(b"\r\n\r\n")
            if not ended:
                self._unread = data
                return
            self._upgraded, data = True, frames
        while len(data) >= 2:
            opcode, start, size = data[0] & 0x0F, 2, data[1]
            if size == 126:
                start, size = 4, int.from_bytes(data[2:4])
            if len(data) < start + size:
                break
            payload, data = data[start : start + size], data[start + size :]
            if opcode in (TEXT, BINARY):
                self._on_message(payload)
            elif opcode == PING and self._lag:
                asyncio.get_running_loop().call_later(self._lag, self.send, PONG, payload)
            elif opcode == PING:
                self.send(PONG, payload)
        self._unread = data
