"""Starts a server and its load, and reads what each stretch of time cost."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from math import nan
from pathlib import Path
from time import perf_counter, process_time
from typing import NamedTuple

from bench.server import processes
from bench.server.colyseus_pair import ColyseusPair
from bench.server.load import Habits, Load, Pair, Tally
from bench.server.speed_pair import SpeedPair


class Subject(NamedTuple):
    """A server to measure: how to start it, and the players that speak its protocol."""

    start: Callable[[], AbstractContextManager[processes.Server]]
    players: type[Pair]


def never_full(command: Path = processes.SPEED) -> Subject:
    """Speed with no limit on its CPU. If it refused tables, it would be measured on less work."""
    start = partial(processes.speed, "--limit", "core_percent=200", command=command)
    return Subject(start, SpeedPair)


USUAL_SPEED = Subject(processes.speed, SpeedPair)
COLYSEUS = Subject(processes.colyseus, ColyseusPair)


@dataclass(frozen=True)
class Reading:
    tally: Tally
    seconds: float
    server_cpu: float
    load_cpu: float
    # These three are as at the end.
    tables: int
    resident: int
    above_idle: int

    @property
    def plays_a_second(self) -> float:
        return len(self.tally.waits) / self.seconds

    @property
    def cpu_us_a_play(self) -> float:
        return 1e6 * self.server_cpu / (len(self.tally.waits) or nan)

    @property
    def kb_a_connection(self) -> float:
        return self.above_idle / 1000 / (2 * self.tables or nan)

    @property
    def p99_ms(self) -> float:
        return self.wait_ms(0.99)

    def wait_ms(self, share: float) -> float:
        waits = sorted(self.tally.waits)
        return 1000 * waits[int(share * len(waits))] if waits else nan


class Meter:
    def __init__(self, server: processes.Server, load: Load) -> None:
        self.load = load
        self._server = server
        self._idle = server.resident_bytes()
        self._last = self._clocks()

    async def read_after(self, seconds: float) -> Reading:
        """All that happened from the last reading until this much from now."""
        await asyncio.sleep(seconds)
        before, self._last = self._last, self._clocks()
        spent = (now - then for now, then in zip(self._last, before, strict=True))
        resident, load = self._server.resident_bytes(), self.load
        return Reading(load.take_tally(), *spent, len(load.pairs), resident, resident - self._idle)

    def _clocks(self) -> tuple[float, float, float]:
        return perf_counter(), self._server.cpu_seconds(), process_time()


@asynccontextmanager
async def metered(subject: Subject, habits: Habits) -> AsyncIterator[Meter]:
    """A fresh server, with no tables yet."""
    with subject.start() as server:
        load = Load(subject.players, server.port, habits)
        try:
            yield Meter(server, load)
        finally:
            load.close()
