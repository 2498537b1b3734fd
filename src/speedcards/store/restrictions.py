"""The guests whom the operator has hidden from the boards, or banned."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, select

from speedcards.store.rows import put
from speedcards.store.schema import devices, restrictions

_BANNED = select(restrictions.c.guest).where(restrictions.c.banned)
_BANNED_DEVICES = select(devices.c.token_hash).where(devices.c.guest.in_(_BANNED))


class Bans(NamedTuple):
    guests: frozenset[str] = frozenset()
    # Of every device that those guests have used.
    token_hashes: frozenset[str] = frozenset()


def restrict(db: Connection, /, guest: str, **flags: bool) -> None:
    """Set `hidden` or `banned`. A guest who is neither has no row."""
    put(db, restrictions, {"guest": guest}, **flags)
    db.execute(restrictions.delete().filter_by(guest=guest, hidden=False, banned=False))


def is_on_boards(guest: ColumnElement[str]) -> ColumnElement[bool]:
    """The condition for any list of players that other players see."""
    return ~exists().where(restrictions.c.guest == guest)


def current_bans(db: Connection) -> Bans:
    guests = frozenset(db.scalars(_BANNED))
    return Bans(guests, guests.union(db.scalars(_BANNED_DEVICES))) if guests else Bans()
