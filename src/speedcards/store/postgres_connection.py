"""One connection to PostgreSQL, which never waits for ever."""

from time import perf_counter
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from psycopg.conninfo import conninfo_to_dict
from psycopg.types.string import StrDumperUnknown

from speedcards.store.errors import StoreError, Unreachable

T = TypeVar("T")

# libpq's side of the connection. The URL can override each.
_CLIENT = {
    "connect_timeout": "2",
    "tcp_user_timeout": "4000",
    "keepalives_idle": "2",
    "keepalives_interval": "1",
    "keepalives_count": "2",
}
# A query, since a pooler refuses settings at start-up. Those in the URL's `options` are kept.
_SET = """
    SELECT set_config(name, value, false)
    FROM unnest(%s::text[], %s::text[]) AS ours (name, value) JOIN pg_settings USING (name)
    WHERE source <> 'client'
"""


class _Text(StrDumperUnknown):
    """PostgreSQL's text cannot hold NUL. Looking for it then finds nothing, as in SQLite."""

    def dump(self, obj: str) -> bytes:
        return obj.replace("\0", "\ufffd").encode(errors="replace")


class _Connection(psycopg.Connection[Any]):
    """Closes itself if an answer takes longer than `patience`.

    TCP notices only a machine that has gone. A live one goes on answering for a frozen process.
    """

    patience: float | None = None

    def wait(self, gen: PQGen[T], interval: float = 0.1, timeout: float | None = None) -> T:
        if self.patience is None or timeout is not None:
            return super().wait(gen, interval, timeout)
        asked = perf_counter()
        try:
            return super().wait(gen, interval, self.patience)
        except psycopg.OperationalError:
            if perf_counter() - asked < self.patience:
                raise
        self.pgconn.finish()
        raise psycopg.OperationalError(f"PostgreSQL gave no answer in {self.patience:g} s")


def connect(
    url: str, name: str, settings: dict[str, str], patience: float | None
) -> psycopg.Connection[Any]:
    """A connection with these settings for its session. Raises StoreError."""
    try:
        given = conninfo_to_dict(url)
    except (psycopg.Error, ValueError):
        # The driver's message would quote the URL.
        raise StoreError("the database URL has a bad % escape or an unknown parameter") from None
    parameters: dict[str, Any] = _CLIENT | given
    parameters.update(application_name=name, client_encoding="UTF8")
    try:
        db = _Connection.connect(**parameters)
        db.patience = patience
        db.execute(_SET, [list(settings), list(settings.values())])
        db.commit()
    except psycopg.Error as error:
        raise Unreachable(f"cannot reach PostgreSQL: {first_line(error)}") from None
    db.adapters.register_dumper(str, _Text)
    return db


def first_line(error: Exception) -> str:
    return " ".join(str(error).partition("\n")[0].split())
