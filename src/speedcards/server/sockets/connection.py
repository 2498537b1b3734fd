"""The heartbeat, which measures a client's round trip and notices when it has gone."""

import asyncio
import secrets
from abc import ABC, abstractmethod
from time import monotonic

from aiohttp import WSCloseCode

from speedcards.protocol.wire import encode
from speedcards.server.config import Config
from speedcards.server.sockets.websocket import ClientSocket


class Connection(ABC):
    """A `Listener` that pings its client, and drops one that stops answering.

    It runs on the server that has the table, so a round trip includes any server that relays it.
    """

    def __init__(self, socket: ClientSocket, config: Config) -> None:
        self.socket = socket
        self._config = config
        self.heard_at = self._ping_due = monotonic()
        self._unanswered: dict[bytes, float] = {}
        self._answered = 0
        self._timer: asyncio.Handle = asyncio.get_running_loop().call_soon(self._beat)

    def send(self, message: object) -> None:
        self.socket.send(encode(message))

    def hang_up(self, code: int = WSCloseCode.OK) -> None:
        self.socket.hang_up(code)

    @abstractmethod
    def on_text(self, text: str) -> None: ...

    @abstractmethod
    def on_round_trip(self, seconds: float) -> None: ...

    def on_close(self) -> None:
        self._timer.cancel()

    def on_pong(self, nonce: bytes) -> None:
        if (sent := self._unanswered.get(nonce)) is None:
            return
        now = self.heard_at = monotonic()
        # A client may answer only the latest of several pings.
        self._unanswered = {later: at for later, at in self._unanswered.items() if at > sent}
        self._answered += 1
        interval = self._ping_interval()
        self._ping_due = sent + interval
        if interval < self._config.timings.ping_again_after and not self._unanswered:
            self._timer.cancel()
            self._beat()
        self.on_round_trip(now - sent)

    def _ping_interval(self) -> float:
        """The longest time from a ping that was answered to the next."""
        return self._config.timings.ping_interval_after(self._answered)

    def _beat(self) -> None:
        if len(self._unanswered) >= self._config.max_unanswered_pings:
            self.socket.abort()
            return
        now = monotonic()
        wait = min(self._ping_due, self.heard_at + self._config.timings.quiet_before_ping) - now
        # A loop may fire a timer a fraction early.
        if self._unanswered or wait < 0.002:
            # Unguessable, so that a client cannot answer a ping that it has not read.
            nonce, wait = secrets.token_bytes(4), self._config.timings.ping_again_after
            self._unanswered[nonce] = now
            self.socket.ping(nonce)
        self._timer = asyncio.get_running_loop().call_later(wait, self._beat)
