"""Carries letters between servers, over one Redis channel for each."""

import asyncio
from collections import Counter
from collections.abc import Callable
from time import monotonic

import msgspec
from redis.asyncio import Redis

from speedcards.server.cluster.lease import LEASE
from speedcards.server.cluster.messages import Farewell, Letter

# A trip to Redis costs far more than a letter, so under load each one waits this long to fill.
TRIP_INTERVAL = 0.002
# A server that works sends every other a bag, if only an empty one, twice in this time.
QUIET = 1.0


class Bag(msgspec.Struct, array_like=True):
    sender: str
    # Redis delivers at most once, and does not say what it dropped. A gap in these does.
    number: int
    letters: list[Letter]


_read_bag = msgspec.msgpack.Decoder(Bag).decode


class PeerBus:
    """Letters arrive in order. Where any are lost, both ends get a `Farewell` in their place."""

    def __init__(
        self, redis: Redis, prefix: str, address: str, on_letter: Callable[[str, Letter], None]
    ) -> None:
        # Those for whom nobody was listening. A server never comes back under the same address.
        self.unreachable: set[str] = set()
        self._redis = redis
        self._inbox = redis.pubsub()
        self._prefix = prefix
        self._address = address
        self._on_letter = on_letter
        self._outbox: dict[str, list[Letter]] = {}
        self._waiting = asyncio.Event()
        self._sent: Counter[str] = Counter()
        self._received: Counter[str] = Counter()
        self._heard_at: dict[str, float] = {}

    async def open(self) -> None:
        await self._inbox.subscribe(self._channel(self._address))
        # Until Redis has confirmed it, a letter would find nobody here.
        await self._inbox.get_message(timeout=LEASE)

    def send(self, to: str, *letters: Letter) -> None:
        self._outbox.setdefault(to, []).extend(letters)
        self._waiting.set()

    def hears(self, peer: str) -> bool:
        return peer in self._heard_at and monotonic() - self._heard_at[peer] < QUIET

    def forget(self, peer: str) -> None:
        self._heard_at.pop(peer, None)
        del self._sent[peer], self._received[peer]
        self.unreachable.discard(peer)
        self._on_letter(peer, Farewell())

    async def keep_sending(self) -> None:
        while True:
            await self._waiting.wait()
            await self.flush()
            await asyncio.sleep(TRIP_INTERVAL)

    async def flush(self) -> None:
        self._waiting.clear()
        outbox, self._outbox = self._outbox, {}
        trip = self._redis.pipeline(transaction=False)
        for to, letters in outbox.items():
            self._sent[to] += 1
            bag = Bag(self._address, self._sent[to], letters)
            trip.publish(self._channel(to), msgspec.msgpack.encode(bag))
        for to, listeners in zip(outbox, await trip.execute(), strict=True):
            if not listeners:
                self.unreachable.add(to)
                self._on_letter(to, Farewell())

    async def keep_receiving(self) -> None:
        """Raises TimeoutError at a silence, so the server must keep writing to itself."""
        while message := await self._inbox.get_message(timeout=LEASE):
            if message["type"] == "message":
                self._unpack(_read_bag(message["data"]))
        raise TimeoutError("Redis has stopped delivering")

    async def close(self) -> None:
        await self._inbox.aclose()

    def _unpack(self, bag: Bag) -> None:
        if bag.number != self._received[bag.sender] + 1:
            self._on_letter(bag.sender, Farewell())
            self.send(bag.sender, Farewell())
        self._received[bag.sender], self._heard_at[bag.sender] = bag.number, monotonic()
        for letter in bag.letters:
            self._on_letter(bag.sender, letter)

    def _channel(self, address: str) -> str:
        return f"{self._prefix}:post:{address}"
