"""A log in PostgreSQL. Its tables start with `turnlog_`, and live in the current schema."""

import os
import secrets
import threading
import weakref
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import psycopg
from sqlalchemy import URL

from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.database import CommitInDoubt, Database, Pool, closed
from turnlog.adapters.sql.postgres.connection import PostgresConnection
from turnlog.domain.errors import LimitExceeded, Unavailable, UnsupportedFormat
from turnlog.projections.storage.rows import damaged

RESTART_GRACE = 10.0
"""Seconds after a server's start in which hosts from before it count as alive."""

_LOG_LOCK = 0x7475726E  # With the schema's number, the key of the log-wide advisory lock.
_SERVER_RUN = (
    "to_hex((extract(epoch FROM pg_postmaster_start_time()) * 1e6)::bigint & 1048575 | 1048576)"
)
_SETTINGS = (
    # Every query is a walk along an index, and a plan made while a table was small must stay one.
    "enable_seqscan = off",
    "enable_hashjoin = off",
    "enable_mergejoin = off",
    "enable_bitmapscan = off",
    "plan_cache_mode = force_generic_plan",
    "jit = off",
    # So that the server notices a machine that has vanished, and releases its locks.
    "tcp_keepalives_idle = 15",
    "tcp_keepalives_interval = 5",
    "tcp_keepalives_count = 3",
)
_DURABLE = (
    "SELECT set_config('synchronous_commit', 'on', false) "
    "WHERE current_setting('synchronous_commit') = 'off'"
)
_DAMAGE = (
    psycopg.IntegrityError,
    psycopg.errors.UndefinedTable,
    psycopg.errors.UndefinedColumn,
    psycopg.errors.DataCorrupted,
    psycopg.errors.IndexCorrupted,
)
_connections: weakref.WeakSet[PostgresConnection] = weakref.WeakSet()


class Postgres(Database):
    """A host's lock is an advisory lock on its writing connection.

    A host id starts with a mark of the server run in which the host opened. Without a lock, a
    host of this run is gone; one from an earlier run may still be finding its way back.
    """

    def __init__(self, url: URL, timeout: float) -> None:
        self.name = url.set(query={}).render_as_string(hide_password=True)
        self._timeout = timeout
        given = url.translate_connect_args(username="user", database="dbname")
        query = {name: ",".join(values) for name, values in url.normalized_query.items()}
        self._parameters: dict[str, Any] = {
            "connect_timeout": max(2, min(10, round(timeout))),
            "application_name": "turnlog",
            "keepalives_idle": 15,
            "keepalives_interval": 5,
            "keepalives_count": 3,
            "tcp_user_timeout": 30_000,
            **given,
            **query,
            "client_encoding": "utf8",
        }
        self._readers = Pool(self._connect, size=8)
        self._turn = threading.Lock()
        self._writer: PostgresConnection | None = None
        self._begin = ""
        self._closed = False

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._translated(), self._readers.lend(_begin_reading) as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._turn, self._translated():
            writer = self._on_writer(self._begin)
            try:
                yield writer
                try:
                    writer.run("COMMIT")
                except psycopg.Error as error:
                    raise CommitInDoubt(self._reason(error)) from None
            finally:
                _roll_back(writer)

    def become_host(self) -> None:
        with self.reading() as connection:
            facts = f"SELECT {_SERVER_RUN}, current_schema(), current_setting('server_encoding')"
            run, schema, encoding = connection.run(facts)[0]
        if encoding != "UTF8":
            raise UnsupportedFormat(f"{self.name} is in {encoding}. Use a database in UTF8.")
        self.host_id = run + secrets.token_hex(6)
        lock = f"pg_advisory_xact_lock({_LOG_LOCK}, {zlib.crc32(str(schema).encode()) >> 1})"
        self._begin = f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT {lock}"
        with self._turn, self._translated():
            self._on_writer(_DURABLE)

    def keep_lock(self) -> None:
        with self._turn, self._translated():
            self._on_writer("SELECT 1")

    def is_alive(self, connection: Connection, host: str) -> bool:
        """The lock of a host that is gone stays with this transaction until it ends."""
        if host == self.host_id:
            return True
        alive: bool = connection.run(
            f"SELECT (left($1::text, 6) <> {_SERVER_RUN} AND clock_timestamp() < "
            "pg_postmaster_start_time() + make_interval(secs => $2::float8)) "
            "OR NOT pg_try_advisory_xact_lock_shared($3::bigint)",
            [host, RESTART_GRACE, _lock_key(host)],
        )[0][0]
        return alive

    def close(self) -> None:
        self._readers.close()
        with self._turn:
            self._closed = True
            if self._writer is not None:
                with suppress(psycopg.Error):  # So that the host is gone before this returns.
                    self._writer.run("SELECT pg_advisory_unlock_all()")
                self._writer.close()
            self._writer = None

    def _on_writer(self, statement: str) -> PostgresConnection:
        """Run a harmless statement on the writing connection, making a new one if that is lost."""
        if self._closed:
            raise closed()
        if self._writer is not None:
            try:
                return _started(self._writer, statement)
            except psycopg.Error:
                if not self._writer.driver.closed:
                    raise
                self._writer = None
        writer = self._connect()
        try:
            writer.run(f"{_DURABLE}; SELECT pg_advisory_lock({_lock_key(self.host_id)})")
        except psycopg.Error:
            writer.close()
            raise
        self._writer = writer
        return _started(writer, statement)

    def _connect(self) -> PostgresConnection:
        connection = PostgresConnection(self._parameters)
        _connections.add(connection)
        settings = (*_SETTINGS, f"lock_timeout = {max(1, int(self._timeout * 1000))}")
        try:
            connection.run("; ".join(f"SET {setting}" for setting in settings))
        except psycopg.Error:
            connection.close()
            raise
        return connection

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            raise damaged(f"{self.name}: {self._reason(error)}") from None
        except psycopg.errors.ProgramLimitExceeded as error:  # One command's fault, not a group's.
            raise LimitExceeded(f"PostgreSQL refuses: {self._reason(error)}. Send less.") from None
        except psycopg.errors.LockNotAvailable:
            raise Unavailable(
                f"Cannot use {self.name}: another connection kept its lock for "
                f"{self._timeout:g} s. Nothing was changed. Look for a stopped host, then retry."
            ) from None
        except psycopg.Error as error:
            raise Unavailable(
                f"Cannot use {self.name}: {self._reason(error)}. Nothing was changed. "
                "Check the server and the URL, then try again."
            ) from None

    def _reason(self, error: psycopg.Error) -> str:
        """The error's first line: later ones can quote the values of a statement."""
        reason = error.diag.message_primary or str(error).partition("\n")[0]
        password = self._parameters.get("password")
        return reason.replace(password, "***") if password else reason


def _lock_key(host: str) -> int:
    return int.from_bytes(sha256(host.encode()).digest()[:8]) >> 1


def _started(connection: PostgresConnection, statement: str) -> PostgresConnection:
    try:
        connection.run(statement)
    except psycopg.Error:
        _roll_back(connection)
        raise
    return connection


def _roll_back(connection: PostgresConnection) -> None:
    if connection.driver.pgconn.transaction_status != psycopg.pq.TransactionStatus.IDLE:
        with suppress(psycopg.Error):
            connection.run("ROLLBACK")


def _begin_reading(connection: PostgresConnection) -> bool:
    try:
        connection.run("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
    except psycopg.OperationalError:
        return False
    return True


def _disown_in_child() -> None:
    """A forked child would otherwise talk over its parent, and keep it looking alive when dead."""
    with Path(os.devnull).open("rb") as nothing:
        for connection in _connections:
            if not connection.driver.closed:
                os.dup2(nothing.fileno(), connection.driver.fileno(), inheritable=False)
                connection.close()


os.register_at_fork(after_in_child=_disown_in_child)
