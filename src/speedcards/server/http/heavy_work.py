"""Runs the long computations that some requests need, so that they hold up nobody else."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar
from weakref import WeakValueDictionary

from aiohttp import web

T = TypeVar("T")


class HeavyWork:
    """One thread, at which addresses take turns.

    Python runs one thread at a time, so each further thread would only slow the live tables more.
    """

    def __init__(self, address_of: Callable[[web.Request], str]) -> None:
        self._address_of = address_of
        self._thread = ThreadPoolExecutor(1, "heavy-work")
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def run(self, request: web.Request, work: Callable[[], T]) -> T:
        """Raises ConnectionError, with the work not done, if the client has gone by its turn."""
        turn = self._turns.setdefault(self._address_of(request), asyncio.Lock())
        async with turn:
            if request.transport is None:
                raise ConnectionResetError("the client has gone")
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._thread, copy_context().run, work)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
