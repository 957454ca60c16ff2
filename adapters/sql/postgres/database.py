"""A log in PostgreSQL. Its tables start with `turnlog_`, and live in the current schema."""

import os
import secrets
import threading
import weakref
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import psycopg

from turnlog.adapters.sql import formats
from turnlog.adapters.sql.change import Change, Outcome
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.database import CommitInDoubt, Database, Pool, TooMuch, closed
from turnlog.adapters.sql.postgres import commit, liveness
from turnlog.adapters.sql.postgres.breaker import ConnectBreaker
from turnlog.adapters.sql.postgres.connection import (
    READ_COMMITTED,
    SNAPSHOT,
    PostgresConnection,
    Silence,
    setting,
)
from turnlog.adapters.sql.sealed_rows import SEALED_ROWS
from turnlog.adapters.sql.targets import PostgresTarget
from turnlog.domain.errors import LimitExceeded, Unavailable, UnsupportedFormat
from turnlog.projections.storage import bodies
from turnlog.projections.storage.rows import damaged

OLDEST_SERVER = 13

_LOG_LOCK = 0x7475726E  # With the schema's number, the key of the log-wide advisory lock.
_DURABLE = (
    "SELECT set_config('synchronous_commit', 'on', true) "
    "WHERE current_setting('synchronous_commit') = 'off'"
)
_LOCATION = (
    "SELECT concat_ws('/', system_identifier, d.oid, current_schema()) "
    "FROM pg_control_system(), pg_database d WHERE datname = current_database()"
)
_LONGEST_VACUUM = 24 * 3600
_DAMAGE = (
    psycopg.IntegrityError,
    psycopg.errors.UndefinedTable,
    psycopg.errors.UndefinedColumn,
    psycopg.errors.DataCorrupted,
    psycopg.errors.IndexCorrupted,
)
_OVERLOAD = (psycopg.errors.QueryCanceled, psycopg.errors.DiskFull, psycopg.errors.OutOfMemory)
_connections: weakref.WeakSet[PostgresConnection] = weakref.WeakSet()


class Postgres(Database):
    """A direct host holds its lock on its writing connection. A pooled one holds a lease."""

    is_remote = True

    def __init__(self, target: PostgresTarget, timeout: float, lease: float) -> None:
        self.name, self._pooled = target.name, target.pooled
        self._timeout, self._lease_seconds = timeout, lease
        self._parameters: dict[str, Any] = {
            "connect_timeout": max(2, min(10, round(timeout))),
            "application_name": "turnlog",
            "keepalives_idle": 15,
            "keepalives_interval": 5,
            "keepalives_count": 3,
            "tcp_user_timeout": 30_000,
            **target.parameters,
            "client_encoding": "utf8",
        }
        self._breaker = ConnectBreaker()
        self._readers = Pool(self._connect, size=20)
        self._turn = threading.Lock()
        self._writer: PostgresConnection | None = None
        self._lease: liveness.Lease | None = None
        self._log_lock = (0, 0)
        self._closed = self._has_connected = self._is_prepared = False

    @contextmanager
    def reading(self, *, snapshot: bool = True) -> Iterator[Connection]:
        with self._translated(), self._readers.lend() as connection:
            connection.keys = self.keys
            if snapshot:
                connection.begin(SNAPSHOT)
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """The server itself ends the transaction if this client goes quiet in it."""
        with self._turn, self._translated():
            writer = self._live_writer()
            writer.keys = self.keys
            try:
                patience = int(max(self._timeout, 1) * 1000)
                limits = ("idle_in_transaction_session_timeout", "tcp_user_timeout")
                limiting = setting(dict.fromkeys(limits, patience), local=True)
                writer.begin(READ_COMMITTED, limiting, _DURABLE)
                writer.run(f"SELECT pg_advisory_xact_lock{self._log_lock}")
                yield writer
                try:
                    writer.end("COMMIT")
                except psycopg.Error as error:
                    raise self._in_doubt(error) from None
            finally:
                with suppress(psycopg.Error):
                    writer.end()

    def commit(self, changes: Sequence[Change]) -> list[Outcome]:
        request = self._request(changes, None)
        with self._turn, self._translated():
            writer = self._live_writer()
            try:
                reply = writer.call(commit.routines().procedure, request)
            except psycopg.Error as error:
                # A cancellation can reach the procedure after it has committed.
                if writer.driver.closed or _is_late(error):
                    raise self._in_doubt(error) from None
                raise
        return self._outcomes(reply, changes)

    def apply(self, connection: Connection, change: Change, time: int | None = None) -> Outcome:
        call = f"SELECT {commit.routines().function}($1)"
        [(reply,)] = connection.run(call, [self._request([change], time)])
        return self._outcomes(reply, [change])[0]

    def run_alone(self, statement: str) -> None:
        with self._turn, self._translated():
            self._live_writer().run(statement)

    def become_host(self) -> None:
        with self.reading(snapshot=False) as connection:
            facts = "current_schema(), current_setting('server_encoding')"
            run, schema, encoding = connection.run(f"SELECT {liveness.SERVER_RUN}, {facts}")[0]
        if schema is None:
            raise Unavailable(
                f"Cannot use {self.name}: no schema on its search_path exists, or this role may "
                "use none of them. Create the schema or grant USAGE on it, then try again."
            )
        if encoding != "UTF8":
            raise UnsupportedFormat(f"{self.name} is in {encoding}. Use a database in UTF8.")
        self.host_id = run + secrets.token_hex(6)
        self._log_lock = _LOG_LOCK, zlib.crc32(str(schema).encode()) >> 1
        self.keep_lock()

    def prepare_commits(self) -> None:
        """Install this release's functions unless a host has, and behind a pooler take a lease."""
        routines = commit.routines()
        installed = (
            f"SELECT 1 FROM pg_proc WHERE proname = '{routines.procedure}' AND pronamespace = "
            "(SELECT oid FROM pg_namespace WHERE nspname = current_schema())"
        )
        with self.reading(snapshot=False) as connection:
            missing = not connection.run(installed)
        if missing:
            with self.writing() as connection:
                if not connection.run(installed):
                    connection.run_all([*liveness.functions(), *routines.definitions])
        self._is_prepared = True
        with self._turn, self._translated():
            liveness.note_return(self._live_writer(), self.host_id, self._lease_seconds)
        if self._pooled:
            self._lease = liveness.Lease(self._connect, self.host_id, self._lease_seconds)
            with self._translated():
                self._lease.take()

    def keep_lock(self) -> None:
        with self._turn, self._translated():
            writer = self._live_writer()
            if not writer.pooled:
                writer.run("SELECT 1")

    def is_alive(self, connection: Connection, host: str) -> bool:
        test = liveness.is_alive(with_leases=self.older_format != 1)
        return host == self.host_id or bool(connection.run(f"SELECT {test}", [host])[0][0])

    def now(self, connection: Connection) -> int:
        clock = "turnlog_now()" if self.host_id else liveness.CLOCK
        return int(connection.run(f"SELECT {clock}")[0][0])

    def location(self) -> str:
        """A promoted replica has the same. A dump that is restored has another."""
        with self.reading(snapshot=False) as connection:
            return str(connection.run(_LOCATION)[0][0])

    def rewrite_files(self) -> None:
        with self._turn, self._translated(), closing(self._connect(_LONGEST_VACUUM)) as connection:
            names = ", ".join(table.name for table in (bodies.TABLE, *SEALED_ROWS))
            connection.send([(f"VACUUM FULL {names}", ())])

    def close(self) -> None:
        super().close()
        self._readers.close()
        with self._turn:
            self._closed = True
            if self._lease is not None:
                self._lease.give_up()
            if self._writer is not None:
                if not self._writer.pooled:
                    with suppress(psycopg.Error):  # So that the host is gone before this returns.
                        self._writer.run("SELECT pg_advisory_unlock_all()")
                self._writer.close()
            self._writer = self._lease = None

    def _request(self, changes: Sequence[Change], time: int | None) -> str:
        lease = self._lease_seconds if self._pooled else None
        lock, schema = self._log_lock
        facts = {"lock": lock, "schema": schema, "format": formats.current(), "host": self.host_id}
        return commit.request_for(
            changes, lease=lease, time=time, has_keys=bool(self.keys), **facts
        )

    def _outcomes(self, reply: str, changes: Sequence[Change]) -> list[Outcome]:
        found, outcomes = commit.outcomes_in(reply, changes)
        if found is None:
            raise damaged("turnlog_head has lost its row")
        formats.require_current(self.name, found)
        if len(outcomes) < len(changes):
            raise formats.needs_keys(self.name)
        return outcomes

    def _live_writer(self) -> PostgresConnection:
        """The writing connection, or if that is lost a new one, with the host's lock."""
        if self._closed:
            raise closed()
        if self._writer is not None and self._writer.is_usable():
            return self._writer
        if self._writer is not None:
            self._writer.close()
        self._writer, writer = None, self._connect()
        again, self._has_connected = self._has_connected, True
        try:
            if not writer.pooled:
                liveness.take_lock(writer, self.host_id, again=again)
            if self._is_prepared:
                liveness.note_return(writer, self.host_id, self._lease_seconds)
        except psycopg.Error:
            writer.close()
            raise
        self._writer = writer
        return writer

    def _connect(self, timeout: float | None = None) -> PostgresConnection:
        with self._breaker.attempt():
            patience = timeout or self._timeout
            connection = PostgresConnection(self._parameters, patience, self._pooled)
        if (version := connection.driver.info.server_version // 10_000) < OLDEST_SERVER:
            connection.close()
            raise Unavailable(
                f"{self.name} is on PostgreSQL {version}, and turnlog needs {OLDEST_SERVER} or "
                "later. Nothing was changed. Upgrade the server."
            )
        self._pooled = connection.pooled
        _connections.add(connection)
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
            self._discard_if_silent(error)
            raise (TooMuch if isinstance(error, _OVERLOAD) else Unavailable)(
                f"Cannot use {self.name}: {self._reason(error)}. Nothing was changed. "
                "Check the server and the URL, then try again."
            ) from None

    def _in_doubt(self, error: psycopg.Error) -> CommitInDoubt:
        self._discard_if_silent(error)
        return CommitInDoubt(self._reason(error))

    def _discard_if_silent(self, error: psycopg.Error) -> None:
        """What silenced one connection has likely silenced the idle ones, at a timeout each."""
        if isinstance(error, Silence):
            self._readers.discard_idle()

    def _reason(self, error: psycopg.Error) -> str:
        """The error's first line: later ones can quote the values of a statement."""
        reason = error.diag.message_primary or str(error).partition("\n")[0]
        password = self._parameters.get("password")
        return reason.replace(password, "***") if password else reason


def _is_late(error: psycopg.Error) -> bool:
    """Whether it is a cancellation that did not arise inside the commit function."""
    inside = f"{commit.routines().function}(" in (error.diag.context or "")
    return isinstance(error, psycopg.errors.QueryCanceled) and not inside


def _disown_in_child() -> None:
    """A forked child would otherwise talk over its parent, and keep it looking alive when dead."""
    with Path(os.devnull).open("rb") as nothing:
        for connection in _connections:
            if not connection.driver.closed:
                os.dup2(nothing.fileno(), connection.driver.fileno(), inheritable=False)
                connection.close()


os.register_at_fork(after_in_child=_disown_in_child)
