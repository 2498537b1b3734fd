from dataclasses import dataclass

from speedcards.server.hosting.runner import Runner
from speedcards.store.live_tables import Listing


@dataclass(frozen=True, slots=True)
class HostedTable(Listing):
    """A table that runs on this server."""

    runner: Runner

    def seats(self, guest: str) -> bool:
        return any(seat.owner == guest for seat in self.runner.table.dealer.players)
