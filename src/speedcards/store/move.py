"""Moves a stopped server's data from its folder to an empty PostgreSQL database."""

from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, Table, create_engine, func, select, text
from sqlalchemy.exc import DBAPIError

from speedcards.store.backup import back_up
from speedcards.store.errors import StoreError
from speedcards.store.folder import Folder, data_in
from speedcards.store.opening import open_engine, read_only, version_of
from speedcards.store.postgres import open_engines
from speedcards.store.schema import VERSIONS, metadata

ROWS_AT_ONCE = 1000


def move_data(folder: Path, url: str) -> int:
    """Returns how many rows were copied, which is all or none. The folder's data is only read."""
    file = data_in(folder)
    with ExitStack() as held:
        held.callback(Folder(folder).release)
        if version_of(file) != VERSIONS[-1]:
            file = _migrated_copy(folder, Path(held.enter_context(TemporaryDirectory(dir=folder))))
        sqlite = held.enter_context(read_only(file))
        reading, writing = open_engines(url, readers=0, shared=False)
        held.callback(reading.dispose)
        held.callback(writing.dispose)
        try:
            source = held.enter_context(
                create_engine("sqlite://", creator=lambda: sqlite).connect()
            )
            with writing.begin() as target:
                # Nobody waits for these locks, and the folder's disk may be slow.
                target.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
                _check_empty(target)
                return sum(_copy(table, source, target) for table in metadata.sorted_tables)
        except DBAPIError as error:
            cause = str(error.orig).partition("\n")[0]
            raise StoreError(f"nothing was moved: {cause}") from None


def _migrated_copy(folder: Path, scratch: Path) -> Path:
    back_up(folder, scratch)
    open_engine(copy := data_in(scratch)).dispose()
    return copy


def _check_empty(target: Connection) -> None:
    if any(target.execute(select(table).limit(1)).first() for table in metadata.sorted_tables):
        raise StoreError("the PostgreSQL database holds Speed data already; create a new one")


def _copy(table: Table, source: Connection, target: Connection) -> int:
    count = 0
    for rows in source.execute(select(table)).partitions(ROWS_AT_ONCE):
        target.execute(table.insert(), [row._asdict() for row in rows])
        count += len(rows)
    if (column := table.autoincrement_column) is not None:
        # The rows brought their own numbers, so the sequence has not counted them.
        sequence = func.pg_get_serial_sequence(table.name, column.name)
        target.execute(select(func.setval(sequence, func.max(column))))
    return count
