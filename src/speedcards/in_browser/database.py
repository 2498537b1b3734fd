"""The store's SQLite database, held in memory and handed to the browser after each write."""

import sqlite3
from collections.abc import Awaitable, Callable
from typing import Concatenate, TypeAlias

from sqlalchemy import Connection, StaticPool, create_engine, event

from speedcards.store.database import Database, P, T

# Keeps the whole database's bytes, and returns once it has. It reports its own failures.
Save: TypeAlias = Callable[[bytes], Awaitable[object]]


class MemoryDatabase(Database):
    """Starts from `saved`, or else blank. A browser has no threads, so queries run at once."""

    def __init__(self, saved: bytes | None, save: Save) -> None:
        self._save = save
        self._connection = sqlite3.connect(
            ":memory:", isolation_level=None, check_same_thread=False
        )
        if saved:
            self._connection.deserialize(saved)
        self._connection.execute("PRAGMA secure_delete = ON")
        self.engine = create_engine(
            "sqlite://", creator=lambda: self._connection, poolclass=StaticPool
        )
        event.listen(self.engine, "begin", lambda db: db.exec_driver_sql("BEGIN"))

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return self.read_blocking(lambda db: query(db, *args, **kwargs))

    def read_blocking(self, query: Callable[[Connection], T]) -> T:
        with self.engine.begin() as db:
            return query(db)

    async def write(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        result = await self.read(query, *args, **kwargs)
        await self._save(self._connection.serialize())
        return result

    def close(self) -> None:
        self._connection.close()
