"""Connects to PostgreSQL, takes this server's lock there, and brings the data up to date."""

import logging
import time
from contextlib import ExitStack
from functools import partial
from typing import Any

import psycopg
from sqlalchemy import Connection, Engine, create_engine, event, inspect, select, text
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import DBAPIError, OperationalError

from speedcards.store.errors import Raced, StoreError, Unreachable
from speedcards.store.opening import migrate
from speedcards.store.postgres_connection import connect, first_line
from speedcards.store.schema import VERSIONS, owners

log = logging.getLogger(__name__)

# Advisory locks. Any two numbers would do; these begin with "speed" in ASCII.
SERVING_LOCK, MIGRATING_LOCK = 0x7370656564_01, 0x7370656564_02
# For PostgreSQL to notice that the server before this one has gone.
PLACE_SECONDS = 1.0
# How long a frozen writer may hold its locks.
STALL_SECONDS = 3.0

# PostgreSQL's side, so that it frees the locks of a machine that has vanished.
_SESSION = {
    "tcp_user_timeout": "4000",
    "tcp_keepalives_idle": "2",
    "tcp_keepalives_interval": "1",
    "tcp_keepalives_count": "2",
    "idle_in_transaction_session_timeout": "60s",
}
# Unique violation, serialization failure, deadlock and lock timeout.
_LOCK_TIMEOUT = "55P03"
_RACES = ("23505", "40001", "40P01", _LOCK_TIMEOUT)
# PostgreSQL's idle timeout does not run in the middle of a statement or of a pipeline of them.
_EVICT = """
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user
      AND application_name = 'speed writer' AND state = 'active' AND wait_event_type = 'Client'
      AND query_start < clock_timestamp() - make_interval(secs => :seconds)
"""
_LOCK_IS_HELD = """
    SELECT EXISTS (
        SELECT FROM pg_locks JOIN pg_database ON pg_database.oid = database
        WHERE datname = current_database() AND locktype = 'advisory' AND granted
          AND (classid::bigint << 32) + objid::bigint = :lock
    )
"""


def open_engines(
    url: str, readers: int, shared: bool, patience: float | None = None, return_wait: float = 0
) -> tuple[Engine, Engine]:
    """An engine to read with and one to write with. Raises StoreError.

    They wait `patience` seconds for any answer. `return_wait` is for `_let_a_server_return`.
    """
    # Migrating, or waiting for another server to, may take any time.
    setting_up = _engine(url, 1, "speed reader", _SESSION, patience=None)
    # One spare connection lets the writer end a frozen server's transaction.
    reading = _engine(url, readers + 1, "speed reader", _SESSION, patience)
    # A third of a stall, so that the writer's retries outlast one.
    impatient = {
        "idle_in_transaction_session_timeout": f"{STALL_SECONDS * 1000:.0f}",
        "lock_timeout": f"{STALL_SECONDS * 1000 / 3:.0f}",
    }
    writing = _engine(url, 1, "speed writer", _SESSION | impatient, patience)
    # The lock lives and dies with the writer's connection, so nothing is written without it.
    event.listen(writing, "connect", partial(_take_place, shared))
    event.listen(writing, "handle_error", partial(_evict_the_frozen, reading))
    with ExitStack() as failing:
        failing.callback(reading.dispose)
        failing.callback(writing.dispose)
        try:
            _let_a_server_return(reading, return_wait)
            writing.connect().close()
            # At this level, what another server migrated while this one waited is seen.
            with setting_up.execution_options(isolation_level="READ COMMITTED").begin() as db:
                _bring_up_to_date(db)
        except DBAPIError as error:
            raise StoreError(f"cannot set up the PostgreSQL database: {error.orig}") from None
        finally:
            setting_up.dispose()
        failing.pop_all()
    return reading, writing


def unlocked_engine(url: str) -> Engine:
    """An engine for a command that works beside the servers. It takes no lock."""
    return _engine(url, 1, "speed command", _SESSION, patience=None)


def _engine(
    url: str, size: int, name: str, settings: dict[str, str], patience: float | None
) -> Engine:
    engine = create_engine(
        "postgresql+psycopg://",
        creator=partial(connect, url, name, settings, patience),
        pool_size=size,
        max_overflow=0,
        pool_pre_ping=True,
        # As in SQLite: one snapshot for each transaction, and no update is lost.
        isolation_level="REPEATABLE READ",
        hide_parameters=True,
        use_native_hstore=False,
    )
    event.listen(engine, "handle_error", _classify, retval=True)
    return engine


def _let_a_server_return(engine: Engine, seconds: float) -> None:
    """Wait if a server has tables but no lock. It may have lost only its connection."""
    with engine.begin() as db:
        has_owner = (
            inspect(db).has_table(owners.name) and db.execute(select(1).select_from(owners)).first()
        )
        absent = has_owner and not db.scalar(text(_LOCK_IS_HELD), {"lock": SERVING_LOCK})
    if absent and seconds:
        log.info("Waiting %g s, in case the last server on this database is still running", seconds)
        time.sleep(seconds)


def _take_place(shared: bool, db: psycopg.Connection[Any], _: object) -> None:
    lock = "SELECT pg_try_advisory_lock_shared(%s)" if shared else "SELECT pg_try_advisory_lock(%s)"
    deadline = time.perf_counter() + PLACE_SECONDS
    while db.execute(lock, [SERVING_LOCK]).fetchone() != (True,):
        db.rollback()
        if time.perf_counter() > deadline:
            db.close()
            other = "a server without Redis" if shared else "another server"
            raise Unreachable(
                f"the PostgreSQL database is in use by {other}; "
                "stop that one, or give every server the same --redis-url"
            )
        time.sleep(0.05)
    db.commit()


def _bring_up_to_date(db: Connection) -> None:
    name = f"the PostgreSQL database {db.scalar(text('SELECT current_database()'))!r}"
    if db.scalar(text("SHOW server_encoding")) != "UTF8":
        raise StoreError(f"{name} cannot hold every name; create one with --encoding UTF8")
    db.execute(text("SELECT pg_advisory_xact_lock(:lock)"), {"lock": MIGRATING_LOCK})
    tables, version = inspect(db).get_table_names(), None
    if {"alembic_version", "live_tables"} <= set(tables):
        version = db.scalar(text("SELECT version_num FROM alembic_version"))
    if tables and version is None:
        raise StoreError(f"{name} is not a Speed database; give Speed an empty one of its own")
    if tables and version not in VERSIONS:
        raise StoreError(f"{name} is from a newer version of Speed; upgrade to open it")
    if version != VERSIONS[-1]:
        migrate(db)


def _classify(context: ExceptionContext) -> OperationalError | None:
    """Turn a temporary fault into an OperationalError, so that queries can tell it from a bug.

    Only the first line of its message is kept, since the rest can quote a row.
    """
    error = context.original_exception
    if not isinstance(error, psycopg.Error) or context.is_pre_ping:
        return None
    if error.sqlstate in _RACES:
        return OperationalError(None, None, Raced(first_line(error)))
    # After a failover, a new connection may find the new primary.
    context.is_disconnect |= isinstance(error, psycopg.errors.ReadOnlySqlTransaction)
    if context.is_disconnect or isinstance(error, psycopg.OperationalError):
        return OperationalError(None, None, StoreError(first_line(error)))
    return None


def _evict_the_frozen(engine: Engine, context: ExceptionContext) -> None:
    if getattr(context.original_exception, "sqlstate", None) == _LOCK_TIMEOUT:
        with engine.begin() as db:
            db.execute(text(_EVICT), {"seconds": STALL_SECONDS})
