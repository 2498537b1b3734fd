"""Everything that is kept about one guest: to hand over, or to delete."""

import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import Connection, select

from speedcards.records.record import dump, rename
from speedcards.store import schema
from speedcards.store.records import pack, unpack
from speedcards.store.schema import guests, matches, results

FORMER_PLAYER = "Former player"
_PROGRESS = (results, schema.ratings, schema.best_times, schema.daily_attempts, schema.sprints)
# These name other people, or lead to a live table.
_WITHHELD = ("id", "guest", "rival", "table_id")


def export(db: Connection, guest: str) -> bytes:
    """A zip file of a guest's figures, and the record of each of their matches."""
    figures: dict[str, object] = {"name": db.scalar(select(guests.c.name).filter_by(id=guest))}
    for table in _PROGRESS:
        shown = select(*(column for column in table.c if column.name not in _WITHHELD))
        rows = db.execute(shown.filter_by(guest=guest)).mappings()
        figures[table.name] = [dict(row) for row in rows]
    theirs = select(matches).join(results, results.c.match_id == matches.c.id)
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        archive.writestr("profile.json", json.dumps(figures, indent=2))
        for match in db.execute(theirs.where(results.c.guest == guest)):
            name = f"records/{match.id}-{match.record_id}.json"
            archive.writestr(name, dump(unpack(match.record)))
    return buffer.getvalue()


def forget(db: Connection, guest: str) -> None:
    """Delete a guest. A match that has an opponent is kept for them, without this name."""
    own = select(results.c.match_id, results.c.seat).filter_by(guest=guest)
    for match_id, seat in db.execute(own).all():
        rivals = results.update().where(results.c.match_id == match_id, results.c.guest != guest)
        if db.execute(rivals.values(rival=None, rival_name=FORMER_PLAYER)).rowcount:
            _strike_name(db, match_id, seat)
        else:
            db.execute(matches.delete().filter_by(id=match_id))
    for table in (*_PROGRESS, schema.devices, schema.transfers):
        db.execute(table.delete().filter_by(guest=guest))
    db.execute(guests.delete().filter_by(id=guest))


def _strike_name(db: Connection, match_id: int, seat: int) -> None:
    record = unpack(db.execute(select(matches.c.record).filter_by(id=match_id)).scalar_one())
    renamed = pack(rename(record, seat, FORMER_PLAYER))
    db.execute(matches.update().filter_by(id=match_id).values(record=renamed))
