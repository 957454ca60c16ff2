"""The key store: wrapped keys in a database of their own, and tombstones where keys were."""

import os
import sqlite3
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from sqlalchemy import Column, LargeBinary, MetaData, Table, Text, select

from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.sqlite.connection import SqliteConnection
from turnlog.adapters.sql.targets import PostgresTarget, SqliteTarget, Target, parse_target
from turnlog.domain.errors import InvalidInput, TurnlogError, Unavailable
from turnlog.domain.values import jsontext
from turnlog.projections.storage.schema import NUMBER, Among, Query, index

_tables = MetaData()
about = Table(
    "turnlog_key_store",
    _tables,
    Column("id", Text, primary_key=True),
    Column("wrapped", LargeBinary),  # The store's own key, under the master key.
    Column("serves", Text),  # Where the one log is whose erasures destroy keys.
    Column("erased", NUMBER),  # The position of that log's last erasure that has done so.
    Column("mark", LargeBinary),  # That event's hash, by which an older copy is told apart.
)
# Rows are only added at the end or overwritten in place, so SQLite leaves no copy of one behind.
keys = Table(
    "turnlog_keys",
    _tables,
    Column("id", Text, primary_key=True),
    Column("scope", Text),  # The id of the session whose texts it is for.
    Column("born", NUMBER),  # The position of the log's last erasure when it was made.
    Column("copy", Text),  # Where the log that made it is, unless that is the one served.
    Column("wrapped", LargeBinary),  # Under the store's key. All zeros is a tombstone.
)
index("keys_scope", keys.c.scope)

_ABOUT = Query(select(about))
_BY_ID = Query(select(keys).where(Among(keys.c.id, "names")))
_BY_SCOPE = Query(select(keys).where(Among(keys.c.scope, "names")))


class About(NamedTuple):
    id: str
    wrapped: bytes
    serves: str
    erased: int
    mark: bytes


class Key(NamedTuple):
    id: str
    scope: str
    born: int
    copy: str
    wrapped: bytes

    @property
    def is_destroyed(self) -> bool:
        return bool(self.wrapped) and not any(self.wrapped)


class KeyStore:
    """One connection, which threads take in turns."""

    def __init__(self, target: Target, timeout: float) -> None:
        found = parse_target(target)
        if not isinstance(found, SqliteTarget | PostgresTarget):
            raise InvalidInput("key_store must be a path or a URL, so that it outlasts the host.")
        self._target, self._timeout, self._turn = found, timeout, threading.RLock()
        self.name = str(found.path) if isinstance(found, SqliteTarget) else found.name
        self._connection: Any = None

    def about(self) -> About | None:
        """None if there is no store yet. Asking makes none."""
        if isinstance(self._target, SqliteTarget) and not self._target.path.exists():
            return None
        with self.using() as connection:
            names = connection.table_names()
            if "turnlog_head" in names:
                raise InvalidInput(f"{self.name} is a log. Keep its keys in another database.")
            found = connection.fetch(_ABOUT) if about.name in names else []
        return About._make(found[0]) if found else None

    def create(self, new: About) -> None:
        """Unless another host has just done so."""
        if isinstance(self._target, SqliteTarget):
            with self._translated():
                if not self._target.path.exists():
                    os.close(os.open(self._target.path, os.O_CREAT | os.O_WRONLY, 0o600))
        with self.changing() as connection:
            connection.create([about, keys])
            if not connection.fetch(_ABOUT):
                connection.insert(about, [new])

    def read(self, ids: Collection[str]) -> tuple[About, list[Key]]:
        with self.using() as connection:
            asked = {"names": jsontext.encode(list(ids))}
            [own], found = connection.fetch_all([(_ABOUT, {}), (_BY_ID, asked)])
        return About._make(own), list(map(Key._make, found))

    def of_scopes(self, scopes: Collection[str]) -> list[Key]:
        with self.using() as connection:
            return list(
                map(Key._make, connection.fetch(_BY_SCOPE, names=jsontext.encode(list(scopes))))
            )

    @contextmanager
    def using(self) -> Iterator[Connection]:
        """Outside `changing`, each statement is durable when it returns."""
        with self._turn, self._translated():
            if self._connection is None or not self._connection.is_usable():
                self._connection = self._connect()
            yield self._connection

    @contextmanager
    def changing(self) -> Iterator[Connection]:
        """A transaction that excludes all others of its kind."""
        with self.using() as connection:
            try:
                if isinstance(connection, SqliteConnection):
                    connection.run("BEGIN IMMEDIATE")
                else:
                    self._connection.begin("BEGIN ISOLATION LEVEL READ COMMITTED")
                    connection.run("SELECT pg_advisory_xact_lock(hashtext('turnlog_keys'))")
                yield connection
                connection.run("COMMIT")
            finally:
                if connection.is_usable():
                    connection.end()

    def drop_old_rows(self) -> None:
        """PostgreSQL keeps a row's earlier versions until it is vacuumed."""
        if isinstance(self._target, PostgresTarget):
            with self.using():
                self._connection.send([(f"VACUUM {keys.name}, {about.name}", ())])

    def close(self) -> None:
        with self._turn:
            if self._connection is not None:
                self._connection.close()

    def _connect(self) -> Connection:
        if isinstance(self._target, SqliteTarget):
            uri = f"{self._target.path.resolve().as_uri()}?mode=rw"
            connection = SqliteConnection(uri, self._timeout)
            connection.run_all(["PRAGMA secure_delete = ON", "PRAGMA synchronous = EXTRA"])
            return connection
        from turnlog.adapters.sql.postgres.connection import PostgresConnection

        parameters = {"connect_timeout": 10, **self._target.parameters, "client_encoding": "utf8"}
        return PostgresConnection(parameters, self._timeout, self._target.pooled, durable=True)

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except TurnlogError:
            raise
        except Exception as error:
            is_drivers = type(error).__module__.startswith(("psycopg", "turnlog.adapters.sql"))
            if not (is_drivers or isinstance(error, sqlite3.Error | OSError)):
                raise
            raise Unavailable(
                f"Cannot use the key store {self.name}: {type(error).__name__}. "
                "Nothing was changed. Check that it is there, then try again."
            ) from None
