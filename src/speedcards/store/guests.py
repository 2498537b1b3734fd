"""Guests: whose a token is, their name, and the codes that move them to another device."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from hashlib import sha256

from sqlalchemy import ColumnElement, Connection, String, bindparam, func, select

from speedcards.store.rows import put
from speedcards.store.schema import devices, guests, transfers

TRANSFER_LIFE = timedelta(minutes=10)

# Built once, since nearly every request asks it.
_TOKEN = bindparam("token_hash", type_=String)
_CARRIED = select(devices.c.guest).where(devices.c.token_hash == _TOKEN).scalar_subquery()
_ID = func.coalesce(_CARRIED, _TOKEN)
_FIND = select(_ID, select(guests.c.name).where(guests.c.id == _ID).scalar_subquery())


@dataclass(frozen=True, slots=True)
class Guest:
    id: str
    name: str | None = None


def find_guest(db: Connection, token_hash: str) -> Guest:
    guest, name = db.execute(_FIND, {"token_hash": token_hash}).one()
    return Guest(guest, name)


def set_name(db: Connection, guest: str, name: str) -> None:
    put(db, guests, {"id": guest}, name=name)


def offer_transfer(db: Connection, guest: str, code: str, now: datetime) -> None:
    """Store a transfer code for the guest. Any earlier code stops working."""
    db.execute(transfers.delete().where(transfers.c.expires_at <= int(now.timestamp())))
    expires_at = int((now + TRANSFER_LIFE).timestamp())
    put(
        db,
        transfers,
        {"guest": guest},
        code_hash=_hashed(code),
        expires_at=expires_at,
        used_by=None,
    )


def redeem_transfer(db: Connection, code: str, token_hash: str, now: datetime) -> bool:
    """If the code is good, spend it and make this token its guest's. Doing so twice is harmless."""
    free = transfers.c.used_by.is_(None) | (transfers.c.used_by == token_hash)
    spend = transfers.update().where(_is_live(code, now), free).values(used_by=token_hash)
    guest = db.scalar(spend.returning(transfers.c.guest))
    if guest:
        put(db, devices, {"token_hash": token_hash}, guest=guest)
    return guest is not None


def spent_on(db: Connection, code: str, now: datetime) -> str | None:
    """The hash of the token that this code was spent on, until the code expires."""
    used_by: str | None = db.scalar(select(transfers.c.used_by).where(_is_live(code, now)))
    return used_by


def _is_live(code: str, now: datetime) -> ColumnElement[bool]:
    return (transfers.c.code_hash == _hashed(code)) & (
        transfers.c.expires_at > int(now.timestamp())
    )


def _hashed(code: str) -> str:
    return sha256(code.encode()).hexdigest()
