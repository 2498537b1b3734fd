"""One client, as the server that runs its table knows it: messages out, and the heartbeat."""

import asyncio
import secrets
from abc import abstractmethod
from time import monotonic

from aiohttp import WSCloseCode

from speedcards.protocol import ping_interval
from speedcards.protocol.wire import encode
from speedcards.server.sockets.websocket import Wire

# A client that has been quiet for this long is pinged early, to see that it is still there.
QUIET = 1.0
PING_AGAIN_AFTER = 0.5
# Counted in pings rather than seconds, so that a hiccup of the server's own drops nobody.
MAX_UNANSWERED_PINGS = 3


class Connection:
    """Pings start here, so a round trip includes any server that passes them on.

    It is no ABC, since those make `isinstance` slow, and a runner asks that of every event.
    """

    def __init__(self, wire: Wire) -> None:
        self.wire = wire
        self.heard_at = self._ping_due = monotonic()
        self._unanswered: dict[bytes, float] = {}
        self._answered = 0
        self._timer: asyncio.Handle = asyncio.get_running_loop().call_soon(self._beat)

    def send(self, message: object) -> None:
        self.wire.send(encode(message))

    def hang_up(self, code: int = WSCloseCode.OK) -> None:
        self.wire.hang_up(code)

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
        rest = self._rest()
        self._ping_due = sent + rest
        if rest < PING_AGAIN_AFTER and not self._unanswered:
            self._timer.cancel()
            self._beat()
        self.on_round_trip(now - sent)

    def _rest(self) -> float:
        """The longest time from a ping that was answered to the next."""
        return ping_interval(self._answered)

    def _beat(self) -> None:
        if len(self._unanswered) >= MAX_UNANSWERED_PINGS:
            self.wire.cut()
            return
        now = monotonic()
        wait = min(self._ping_due, self.heard_at + QUIET) - now
        # A loop may fire a timer a fraction early.
        if self._unanswered or wait < 0.002:
            # Unguessable, so that a client cannot answer a ping that it has not read.
            nonce, wait = secrets.token_bytes(4), PING_AGAIN_AFTER
            self._unanswered[nonce] = now
            self.wire.ping(nonce)
        self._timer = asyncio.get_running_loop().call_later(wait, self._beat)
