"""One connection to SQLite, and what its errors mean."""

import sqlite3
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from typing import Any

from sqlalchemy import Table
from sqlalchemy.dialects import sqlite

from turnlog.adapters.sql.connection import Connection, quoted
from turnlog.adapters.sql.database import TooMuch
from turnlog.domain.errors import TurnlogError, Unavailable, UnsupportedFormat
from turnlog.projections.storage.rows import Request, Values, damaged, decimal_sum, shape_of

_OLDEST = (3, 35)
_MOST_ROWS = 128


class SqliteConnection(Connection):
    dialect = sqlite.dialect()

    def __init__(self, uri: str, timeout: float = 0) -> None:
        require_supported_version()
        self.driver = sqlite3.connect(
            uri,
            uri=True,
            timeout=timeout,
            isolation_level=None,
            check_same_thread=False,
            cached_statements=512,
        )
        self.driver.create_function("turnlog_add", 2, decimal_sum, deterministic=True)

    def end(self) -> None:
        if self.driver.in_transaction:
            self.driver.rollback()

    def run(self, statement: str, parameters: Sequence[Any] = ()) -> list[Values]:
        return self.driver.execute(statement, parameters).fetchall()

    def fetch_all(self, requests: Sequence[Request]) -> list[list[Values]]:
        if self.driver.in_transaction:
            return super().fetch_all(requests)
        self.driver.execute("BEGIN")
        try:
            return super().fetch_all(requests)
        finally:
            self.end()

    def insert(self, table: Table, rows: Sequence[Values]) -> None:
        if len(rows) == 1:
            self.driver.execute(_insert(1, table), rows[0])
        else:
            self._in_chunks(rows, _insert, table)

    def update(self, table: Table, columns: tuple[str, ...], rows: Sequence[Values]) -> None:
        if len(rows) == 1:
            key, values = rows[0][: -len(columns)], rows[0][-len(columns) :]
            self.driver.execute(_update_one(table, columns), values + key)
        else:
            self._in_chunks(rows, _update, table, columns)

    def add(self, table: Table, rows: Sequence[Values]) -> None:
        adding = "DO UPDATE SET amount = turnlog_add(amount, excluded.amount)"
        on_key = f"ON CONFLICT ({quoted(shape_of(table).keys)})"
        self.driver.executemany(f"{_insert(1, table)} {on_key} {adding}", rows)

    def delete(self, table: Table, keys: Sequence[Values]) -> None:
        self.driver.executemany(_delete(table), keys)

    def table_names(self) -> set[str]:
        return {str(name) for (name,) in self.run("SELECT tbl_name FROM sqlite_master")}

    def close(self) -> None:
        self.driver.close()

    def _in_chunks(self, rows: Sequence[Values], build: Callable[..., str], *shape: object) -> None:
        """Many rows a statement, since the driver gives up the GIL at each statement's every step.

        Chunk sizes are powers of two, so that few statements need preparing.
        """
        done = 0
        while done < len(rows):
            size = min(_MOST_ROWS, 1 << (len(rows) - done).bit_length() - 1)
            values = list(chain.from_iterable(rows[done : done + size]))
            self.driver.execute(build(size, *shape), values)
            done += size


def require_supported_version() -> None:
    """An older library would report our statements' syntax as an error, which reads as damage."""
    if sqlite3.sqlite_version_info < _OLDEST:
        raise Unavailable(
            f"This Python has SQLite {sqlite3.sqlite_version}, and turnlog needs "
            f"{_OLDEST[0]}.{_OLDEST[1]} or later. Nothing was changed. Use a newer build."
        )


def _values(count: int, width: int) -> str:
    return "VALUES " + ",".join([f"({','.join('?' * width)})"] * count)


@cache
def _insert(count: int, table: Table) -> str:
    """OR FAIL spares SQLite a statement journal: an error undoes the whole transaction anyway."""
    columns = shape_of(table).columns
    return f"INSERT OR FAIL INTO {table.name} ({quoted(columns)}) {_values(count, len(columns))}"


@cache
def _update(count: int, table: Table, columns: tuple[str, ...]) -> str:
    keys = shape_of(table).keys
    given = {name: f'"{name}" = new.column{n}' for n, name in enumerate(keys + columns, 1)}
    return (
        f"UPDATE OR FAIL {table.name} SET {', '.join(given[name] for name in columns)} "
        f"FROM ({_values(count, len(given))}) AS new "
        f"WHERE {' AND '.join(given[name] for name in keys)}"
    )


@cache
def _update_one(table: Table, columns: tuple[str, ...]) -> str:
    """It takes the values and then the key. Python 3.12.3 warns of numbered parameters."""
    changes = ", ".join(f'"{name}" = ?' for name in columns)
    matches = " AND ".join(f'"{name}" = ?' for name in shape_of(table).keys)
    return f"UPDATE OR FAIL {table.name} SET {changes} WHERE {matches}"


@cache
def _delete(table: Table) -> str:
    matches = " AND ".join(f'"{name}" = ?' for name in shape_of(table).keys)
    return f"DELETE FROM {table.name} WHERE {matches}"


class translated:
    """A block whose errors are raised as turnlog's, about the file with this name."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, sqlite3.Error):
            raise _meaning(error, self._name) from None
        if isinstance(error, UnicodeDecodeError):  # SQLite's message quotes a spoilt schema.
            raise damaged(f"{self._name}: its schema is malformed") from None
        if isinstance(error, OSError):
            raise _unavailable(self._name, error.strerror or error) from None


def _meaning(error: sqlite3.Error, name: str) -> TurnlogError:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    if code == sqlite3.SQLITE_NOTADB:
        return not_a_log(name)
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_ERROR):
        undecodable = str(error).startswith("Could not decode")  # That message quotes the text.
        return damaged(f"{name}: {'a stored text is not UTF-8' if undecodable else error}")
    if code == sqlite3.SQLITE_BUSY:
        return _unavailable(name, "another program is holding it")
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_TOOBIG):
        return TooMuch(*_unavailable(name, error).args)
    return _unavailable(name, error)


def not_a_log(name: str) -> UnsupportedFormat:
    return UnsupportedFormat(f"{name} is not a turnlog log, and was left as it is. Name another.")


def _unavailable(name: str, reason: object) -> Unavailable:
    return Unavailable(
        f"Cannot use {name}: {reason}. Nothing was changed. Check the path, its permissions, "
        "the free space and any stopped process that has it open, then try again."
    )
