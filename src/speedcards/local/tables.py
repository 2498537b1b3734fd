"""Opens a table in this process, and connects the Python client to it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from msgspec.structs import replace

from speedcards.client.errors import ClientError
from speedcards.client.remote_table import RemoteTable
from speedcards.driver.loop_clock import LoopClock
from speedcards.driver.table_driver import TableDriver
from speedcards.local.pacings import load_pacing, save_pacing
from speedcards.protocol.events import Event
from speedcards.protocol.settings import Settings
from speedcards.protocol.wire import decode_command, encode
from speedcards.table.inputs import Connected, Received, Timed
from speedcards.table.seats import Seat
from speedcards.table.table import Table
from speedcards.table_form import read_table_form

PLAYER_IDENTITY = "player"


async def open_table(**form: str | int | bool) -> RemoteTable:
    """Like `Server.open_table`. The table runs for as long as its events are being read."""
    try:
        settings, seats = read_table_form(form, PLAYER_IDENTITY, None)
    except ValueError as error:
        raise ClientError(str(error)) from None
    if settings.pacing:
        settings = replace(settings, pacing=load_pacing(settings.rules.game))
    return RemoteTable("local", lambda: _running(settings, seats))


class LocalChannel:
    """Carries the same messages as a WebSocket would."""

    def __init__(self, driver: TableDriver) -> None:
        self._driver = driver
        self._events: asyncio.Queue[Event] = asyncio.Queue()

    def deliver(self, event: Event) -> None:
        self._events.put_nowait(event)

    async def send(self, message: object) -> None:
        self._driver.submit(Received(self, decode_command(encode(message).decode())))

    async def receive(self) -> str:
        return encode(await self._events.get()).decode()


@asynccontextmanager
async def _running(settings: Settings, seats: list[Seat | None]) -> AsyncIterator[LocalChannel]:
    clock = LoopClock()
    driver = TableDriver(Table(settings, seats, clock.now), clock)
    channel = LocalChannel(driver)
    try:
        driver.start()
        driver.submit(Connected(channel, PLAYER_IDENTITY))
        driver.submit(Timed(channel, 0.0))
        yield channel
    finally:
        driver.stop()
        clock.stop()
        if pacing := driver.table.dealer.settings.pacing:
            save_pacing(settings.rules.game, pacing)
