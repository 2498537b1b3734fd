"""Joins a client's socket on one server to its table on another."""

import asyncio
import logging
from collections.abc import Callable
from itertools import count
from time import monotonic
from typing import TypeAlias

from aiohttp import WSCloseCode

from speedcards.protocol import PING_INTERVAL
from speedcards.server.cluster import messages as letters
from speedcards.server.cluster.messages import Farewell, FromClient, ToClient
from speedcards.server.cluster.peer_bus import PeerBus
from speedcards.server.sockets.sessions import Call
from speedcards.server.sockets.websocket import Listener, Wire

log = logging.getLogger(__name__)

# An owner that lives sends a ping well within this.
SILENCE = 2.5 * PING_INTERVAL

Link: TypeAlias = tuple[str, int]
"""The server at the other end, and the link's number."""


class Relay:
    """`answer` takes a call that another server passed on. `excuse` hears if that server failed."""

    def __init__(
        self,
        post: PeerBus,
        answer: Callable[[Call, Wire], Listener | None],
        excuse: Callable[[Call], None],
    ) -> None:
        self.send = post.send
        self.hears = post.hears
        self.answer = answer
        self.excuse = excuse
        self.far_tables: dict[Link, FarTable] = {}
        self.far_clients: dict[Link, FarClient] = {}
        self._numbers = count()

    def connect(self, owner: str, call: Call, socket: Wire) -> Listener:
        link = owner, next(self._numbers)
        self.far_tables[link] = end = FarTable(self, link, socket)
        self.send(owner, letters.Opened(link[1], call))
        return end

    def hear(self, sender: str, letter: FromClient | ToClient | Farewell) -> None:
        if isinstance(letter, Farewell):
            self._drop(sender)
            return
        link = sender, letter.link
        if isinstance(letter, ToClient):
            if table := self.far_tables.get(link):
                table.hear(letter)
            return
        if isinstance(letter, letters.Opened):
            self.far_clients[link] = FarClient(self, link, letter.call)
        if client := self.far_clients.get(link):
            try:
                client.hear(letter)
            except Exception:
                # Every link shares this task, and the tenure would end with it.
                log.exception("A relayed socket failed and was closed")
                client.hang_up(WSCloseCode.INTERNAL_ERROR)

    def drop_silent(self) -> None:
        since = monotonic() - SILENCE
        for end in self.far_tables.values():
            if end.heard_at < since:
                end.socket.hang_up(WSCloseCode.TRY_AGAIN_LATER)

    def close(self) -> None:
        for peer in {peer for peer, _ in (*self.far_tables, *self.far_clients)}:
            self.send(peer, Farewell())
            self._drop(peer)

    def _drop(self, peer: str) -> None:
        for link, table in list(self.far_tables.items()):
            if link[0] == peer:
                del self.far_tables[link]
                table.socket.hang_up(WSCloseCode.GOING_AWAY)
        for link, client in list(self.far_clients.items()):
            if link[0] == peer:
                self.excuse(client.call)
                client.end()


class FarTable:
    """The `Listener` of a socket whose table is elsewhere."""

    def __init__(self, relay: Relay, link: Link, socket: Wire) -> None:
        self.socket = socket
        self.heard_at = monotonic()
        self._relay = relay
        self._link = link
        self._owner, self._number = link

    def hear(self, letter: ToClient) -> None:
        if isinstance(letter, letters.Send):
            self.socket.send(letter.text)
        elif isinstance(letter, letters.Ping):
            self.heard_at = monotonic()
            self.socket.ping(letter.nonce)
        elif letter.code is None:
            self.socket.cut()
        else:
            self.socket.hang_up(letter.code)

    def on_text(self, text: str) -> None:
        self._relay.send(self._owner, letters.Said(self._number, text))

    def on_pong(self, nonce: bytes) -> None:
        self._relay.send(self._owner, letters.Ponged(self._number, nonce))

    def on_close(self) -> None:
        if self._relay.far_tables.pop(self._link, None):
            self._relay.send(self._owner, letters.Gone(self._number))


class FarClient:
    """The `Wire` to a client whose socket is elsewhere."""

    def __init__(self, relay: Relay, link: Link, call: Call) -> None:
        self.call = call
        self.listener: Listener | None = None
        self._relay = relay
        self._link = link
        self._peer, self._number = link

    def hear(self, letter: FromClient) -> None:
        if isinstance(letter, letters.Opened):
            self.listener = self._relay.answer(self.call, self)
        elif isinstance(letter, letters.Gone) or not self.listener:
            self.end()
        elif isinstance(letter, letters.Said):
            self.listener.on_text(letter.text)
        else:
            self.listener.on_pong(letter.nonce)

    def send(self, text: bytes) -> None:
        self._post(letters.Send(self._number, text))

    def ping(self, nonce: bytes) -> None:
        self._post(letters.Ping(self._number, nonce))

    def hang_up(self, code: int | None) -> None:
        self._post(letters.HangUp(self._number, code))
        self.end()

    def cut(self) -> None:
        # Pings go unanswered sooner than a frozen server's lease runs out.
        if not self._relay.hears(self._peer):
            self._relay.excuse(self.call)
        self.hang_up(None)

    def end(self) -> None:
        if self._relay.far_clients.pop(self._link, None) and self.listener:
            asyncio.get_running_loop().call_soon(self.listener.on_close)
        self.listener = None

    def _post(self, letter: ToClient) -> None:
        if self._link in self._relay.far_clients:
            self._relay.send(self._peer, letter)
