"""The sockets that follow parties on this server. They only listen: commands come as forms."""

from collections.abc import Callable
from time import monotonic

from msgspec import Raw, Struct

from speedcards.party.view import OwnView, own_view, party_view
from speedcards.protocol.events import Closed
from speedcards.protocol.wire import encode
from speedcards.server.config import Config
from speedcards.server.sockets.connection import Connection
from speedcards.server.sockets.websocket import ClientSocket
from speedcards.store.parties import StoredParty

# Every party's revision is higher than this.
_UNSEEN = 0


class _Update(Struct, tag="party"):
    seq: int
    you: OwnView
    # A `PartyView`, encoded once for all followers.
    party: Raw


class _Pong(Struct, tag="pong"):
    seq: int


class Follower(Connection):
    """One page's socket. Its messages are numbered like a table's, and any text gets a pong."""

    def __init__(
        self,
        socket: ClientSocket,
        config: Config,
        guest: str,
        on_gone: Callable[["Follower"], None],
    ) -> None:
        super().__init__(socket, config)
        self.guest = guest
        self.revision = _UNSEEN
        self._seq = 0
        self._on_gone = on_gone

    def show(self, stored: StoredParty, view: Raw) -> None:
        self.revision = stored.revision
        self.send(_Update(self._next_seq(), own_view(stored.party, self.guest), view))

    def dismiss(self) -> None:
        self.send(Closed("expired", seq=self._next_seq()))
        self.hang_up()

    def on_text(self, text: str) -> None:
        self.note_heard(monotonic())
        self.send(_Pong(self._next_seq()))

    def on_round_trip(self, seconds: float) -> None:
        """Distance means nothing here."""

    def on_close(self) -> None:
        super().on_close()
        self._on_gone(self)

    def _ping_interval(self) -> float:
        return self._config.timings.ping_interval

    def _next_seq(self) -> int:
        self._seq += 1
        return self._seq


class Followers:
    """The followers of each party. `on_new` is called when one is waiting for its first view."""

    def __init__(self, on_new: Callable[[], None]) -> None:
        self._by_party: dict[str, set[Follower]] = {}
        self._on_new = on_new

    def __bool__(self) -> bool:
        return bool(self._by_party)

    @property
    def revisions(self) -> dict[str, int]:
        """For each party, the oldest revision that a follower has."""
        return {
            party_id: min(follower.revision for follower in followers)
            for party_id, followers in self._by_party.items()
        }

    def of(self, party_id: str) -> set[Follower]:
        return self._by_party.get(party_id, set())

    def add(self, party_id: str, guest: str, config: Config, socket: ClientSocket) -> Follower:
        follower = Follower(socket, config, guest, lambda gone: self._remove(party_id, gone))
        self._by_party.setdefault(party_id, set()).add(follower)
        self._on_new()
        return follower

    def show(self, party_id: str, stored: StoredParty | None, now: float) -> None:
        """Send the party to each follower that is behind. None says that it has been deleted."""
        if stored is None:
            for follower in self.of(party_id):
                follower.dismiss()
            return
        view = Raw(encode(party_view(stored.party, now)))
        for follower in self.of(party_id):
            if follower.revision != stored.revision:
                follower.show(stored, view)

    def _remove(self, party_id: str, follower: Follower) -> None:
        self._by_party[party_id].remove(follower)
        if not self._by_party[party_id]:
            del self._by_party[party_id]
