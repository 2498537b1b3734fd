"""What servers tell each other. A link is a client's socket, numbered by the server that has it."""

from typing import TypeAlias

from msgspec import Struct

from speedcards.server.sockets.sessions import Call


class _Letter(Struct, frozen=True, tag=True, array_like=True):
    pass


class _OnLink(_Letter, frozen=True):
    link: int


class Opened(_OnLink, frozen=True):
    call: Call


class Said(_OnLink, frozen=True):
    text: str


class Ponged(_OnLink, frozen=True):
    nonce: bytes


class Gone(_OnLink, frozen=True):
    pass


class Send(_OnLink, frozen=True):
    text: bytes


class Ping(_OnLink, frozen=True):
    nonce: bytes


class HangUp(_OnLink, frozen=True):
    # None for no goodbye.
    code: int | None


class Farewell(_Letter, frozen=True):
    """Every link between the two servers is dropped."""


class CallOff(_Letter, frozen=True):
    table: str


class CloseTables(_Letter, frozen=True):
    request: int
    guest: str


class TablesClosed(_Letter, frozen=True):
    request: int
    stored: bool


FromClient: TypeAlias = Opened | Said | Ponged | Gone
ToClient: TypeAlias = Send | Ping | HangUp
Errand: TypeAlias = CallOff | CloseTables | TablesClosed
Letter: TypeAlias = FromClient | ToClient | Farewell | Errand
