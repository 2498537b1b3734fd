import logging

import pytest

from speedcards.server.cluster import member, router, sweeper
from tests.server.conftest import start
from tests.server.harness import until

__all__ = ["start"]


@pytest.fixture
def cluster(database_url, redis, start, monkeypatch):
    """`await cluster(n)` starts servers in this process, the eldest first."""
    monkeypatch.setattr(member, "RENEW_INTERVAL", 0.05)
    monkeypatch.setattr(sweeper, "INTERVAL", 0.05)
    monkeypatch.setattr(router, "RETRY_INTERVAL", 0.05)

    async def cluster(count=2, **limits):
        servers = [
            await start(database_url=database_url, redis_url=redis.url, **limits)
            for _ in range(count)
        ]
        await until(lambda: all(len(s.site.router._member.holders) >= count for s in servers))
        return servers

    return cluster


@pytest.fixture
def complaints(caplog):
    """Call it for the warnings so far, which then no longer fail the test."""

    def take():
        said = [each.getMessage() for each in caplog.records if each.levelno >= logging.WARNING]
        caplog.clear()
        caplog.get_records("call").clear()
        return said

    return take
