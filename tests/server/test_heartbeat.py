"""How soon a lost client is noticed with the usual timings, on a simulated clock."""

from types import SimpleNamespace

import pytest

from speedcards.server.config import Config
from speedcards.server.sockets import connection


class SimulatedLoop:
    def __init__(self):
        self.now, self.timers = 0.0, []

    def call_soon(self, callback):
        return self.call_later(0, callback)

    def call_later(self, delay, callback):
        self.timers.append(timer := (self.now + delay, callback))
        return SimpleNamespace(cancel=lambda: self.timers.remove(timer))

    def run(self, until):
        while self.timers and self.now < until:
            self.timers.sort(key=lambda timer: timer[0])
            self.now, callback = self.timers.pop(0)
            callback()


class Client(connection.Connection):
    """Both ends of a socket. It answers each ping after 10 ms, until `lost_at`."""

    def __init__(self, loop, lost_at):
        super().__init__(self, Config())
        self.loop, self.lost_at, self.dropped_at = loop, lost_at, None

    def ping(self, nonce):
        if self.loop.now < self.lost_at:
            self.loop.call_later(0.01, lambda: self.on_pong(nonce))

    def abort(self):
        self.dropped_at = self.loop.now

    def on_text(self, text): ...
    def on_round_trip(self, seconds): ...


@pytest.fixture
def loop(monkeypatch):
    loop = SimulatedLoop()
    monkeypatch.setattr(connection, "monotonic", lambda: loop.now)
    monkeypatch.setattr(connection, "asyncio", SimpleNamespace(get_running_loop=lambda: loop))
    return loop


@pytest.mark.parametrize("lost_at", [0, 1.1, 30.0, 30.3, 30.6, 30.9])
def test_a_lost_client_is_dropped_after_about_two_seconds(loop, lost_at):
    client = Client(loop, lost_at)
    loop.run(until=60)
    assert 1.5 <= client.dropped_at - lost_at <= 2.51


def test_a_client_that_only_answers_pings_is_never_dropped(loop):
    client = Client(loop, lost_at=1000)
    loop.run(until=600)
    assert client.dropped_at is None
    assert loop.now >= 600
