import asyncio
import socket
from contextlib import ExitStack

import uvloop

from speedcards.server import serve
from speedcards.server.app import create_app
from speedcards.server.config import Config

CROWD = 64


def test_a_crowd_gets_in_within_a_few_turns_of_the_loop():
    """A busy server's turns are long, and it is busiest when another's players all arrive."""

    async def turns_to_let_in():
        listener = serve.listen("127.0.0.1", 0)
        address = listener.getsockname()
        config = serve.as_bound(Config(), listener)
        async with serve.running(create_app(config), listener) as tcp:
            with ExitStack() as crowd:
                for _ in range(CROWD):
                    crowd.enter_context(socket.create_connection(address))
                turns = 0
                while len(tcp.http_protocol.connections) < CROWD:
                    turns += 1
                    await asyncio.sleep(0)
                return turns

    assert uvloop.run(turns_to_let_in()) < CROWD / 4
