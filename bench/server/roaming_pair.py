"""Two friends who reach any server of a cluster, and come back after a drop as the page does."""

import asyncio
from contextlib import suppress
from time import perf_counter
from typing import ClassVar

from bench.server.load import Load
from bench.server.speed_pair import Event, Player, SpeedPair
from bench.server.wire import Browser, Socket

# As in the page's socket-transport.js.
RETRY_AFTER = (0.1, 0.4, 1.0, 2.0)


class RoamingPair(SpeedPair):
    # Of the servers that are up. A balancer would pass over the rest.
    ports: ClassVar[list[int]] = []

    def __init__(self, load: Load) -> None:
        super().__init__(load)
        self._players = RoamingPlayer(self, 0), RoamingPlayer(self, 1)
        # The deal and the plays made in it, as far as either player has seen.
        self.seen = (0, 0)
        self.rewound = 0
        self.dropped = False
        self.resumed_at = 0.0

    def note(self, deal: int, cards_left: list[int]) -> None:
        now = deal, 40 - sum(cards_left)
        if now < self.seen:
            self.rewound += self.seen[1] - now[1] if deal == self.seen[0] else 1
        self.seen = now


class RoamingPlayer(Player):
    _pair: RoamingPair

    def __init__(self, pair: RoamingPair, seat: int) -> None:
        super().__init__(pair, seat, lag=0.0)
        self._failures = 0
        self._pick_server()

    async def connect(self, path: str) -> None:
        self._path, self._socket = path, Socket(self._hear, self._lose)
        self._pick_server()
        await self.browser.open(path, self._socket)

    def _pick_server(self) -> None:
        self.browser = Browser(self._pair.load.rng.choice(RoamingPair.ports), self.cookie)

    def _lose(self) -> None:
        pair = self._pair
        if not pair.dropped and self.view:
            pair.seen = max(pair.seen, (self._deal, 40 - sum(self.view.cards_left)))
        pair.dropped, self.awaited = True, None
        self.close()
        pair.load.spawn(self._come_back())

    async def _come_back(self) -> None:
        while True:
            await asyncio.sleep(RETRY_AFTER[min(self._failures, len(RETRY_AFTER) - 1)])
            self._failures += 1
            with suppress(OSError):
                return await self.connect(self._path)

    def _take_snapshot(self, snapshot: Event) -> None:
        pair, self._deal = self._pair, snapshot.deal
        if self._failures and snapshot.view:
            pair.note(snapshot.deal, snapshot.view.cards_left)
        if self._failures and snapshot.phase == "over":
            self.send("ready")
        self._failures = 0
        if pair.dropped and snapshot.phase == "playing":
            pair.dropped, pair.resumed_at = False, perf_counter()
        super()._take_snapshot(snapshot)
