"""Saved tables that cannot be restored. They are kept apart, so that no server tries again."""

from sqlalchemy import Connection, select

from speedcards.store.live_tables import check_owner
from speedcards.store.schema import damaged_tables, live_tables


def set_aside(db: Connection, owner: str, table_id: str) -> None:
    """Close one of the owner's tables, and keep what was saved of it."""
    check_owner(db, owner)
    columns, theirs = damaged_tables.c.keys(), {"id": table_id, "owner": owner}
    saved = select(*(live_tables.c[name] for name in columns)).filter_by(**theirs)
    db.execute(damaged_tables.insert().from_select(columns, saved))
    db.execute(live_tables.delete().filter_by(**theirs))


def delete_damaged_tables_of(db: Connection, guest: str) -> None:
    for table_id, *players, state in db.execute(select(damaged_tables)).all():
        # A table that was damaged before an upgrade names its players only in its state.
        if guest in players or f'"{guest}"'.encode() in state:
            db.execute(damaged_tables.delete().filter_by(id=table_id))
