"""Starts the terminal game, and always gives the terminal back."""

import asyncio
import os
import signal
import sys
from contextlib import suppress

from platformdirs import user_config_path

from speedcards.client.address import parse_address
from speedcards.client.errors import ClientError
from speedcards.client.server import connect
from speedcards.terminal.app import OpenTable, SpeedApp
from speedcards.terminal.choices import Choices
from speedcards.terminal.identities import Identities
from speedcards.terminal.look import Look


async def play(
    url: str | None,
    open_local_table: OpenTable,
    *,
    name: str | None,
    plain: bool,
    password: str | None = None,
) -> int:
    """Returns the exit status. Raises ClientError, with the terminal as it was found."""
    folder = user_config_path("speedcards", appauthor=False)
    choices = Choices(folder / "terminal.json")
    choices.typed_name = name or choices.typed_name
    look = Look.of(os.environ, "ascii" if plain else sys.stdout.encoding)
    if url is None:
        return await _run(SpeedApp(open_local_table, choices, look))
    address, identities = parse_address(url), Identities(folder / "identities")
    async with connect(url, identities.token_for(address.origin), password=password) as server:
        identities.keep(address.origin, server.token)
        if address.table:
            # A dead link is found before the screen is taken over.
            await server.invite_to(server.table(address.table))
        app = SpeedApp(server.open_table, choices, look, server=server, table=address.table)
        return await _run(app)


async def _run(app: SpeedApp) -> int:
    _exit_on_signals(app)
    if cause := await app.run_async():
        raise ClientError(cause)
    return app.return_code or 0


def _exit_on_signals(app: SpeedApp) -> None:
    # Windows has neither SIGHUP nor these handlers.
    with suppress(NotImplementedError, AttributeError):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, app.exit, None, 128 + number)
