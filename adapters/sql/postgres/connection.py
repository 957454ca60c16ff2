"""One connection to PostgreSQL.

Every request is one message of the simple query protocol, however many statements it has. That
passes any pooler, and the server has all of it before it starts. The wait for the answer is our
own, since the driver's has no limit.
"""

import re
import select
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import count
from typing import Any

import psycopg
from psycopg import pq
from psycopg.adapt import Transformer
from sqlalchemy import Column, LargeBinary, Table

from turnlog.adapters.sql.connection import Connection, quoted
from turnlog.adapters.sql.postgres.dialect import Dialect
from turnlog.projections.storage.rows import Request, Values, shape_of
from turnlog.projections.storage.schema import NUMBER

PLANNER_SETTINGS = (
    # Every query is a walk along an index, and a plan made while a table was small must stay one.
    "enable_seqscan = off",
    "enable_hashjoin = off",
    "enable_mergejoin = off",
    "enable_bitmapscan = off",
    "enable_material = off",
    "plan_cache_mode = force_generic_plan",
    "jit = off",
)
_KEEPALIVES = (  # So that the server notices a machine that has vanished, and releases its locks.
    "tcp_keepalives_idle = 15",
    "tcp_keepalives_interval = 5",
    "tcp_keepalives_count = 3",
)
_TABLES = (
    "SELECT relname::text FROM pg_class WHERE relkind = 'r' AND relname LIKE 'turnlog\\_%' "
    "AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())"
)
_ROWS_A_STATEMENT, _BYTES_A_STATEMENT = 2000, 16 * 2**20
_GRACE = 0.5  # Seconds beyond the timeout, in which the server's own word of it can arrive.
_BYTES_A_SECOND = 2 * 2**20  # How slowly a server may work through a large request.
_SNAPSHOT = b"SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY"
# A lone write waits for a rival's. Under a stricter default of the server's, it would fail.
_READ_COMMITTED = b"SET TRANSACTION ISOLATION LEVEL READ COMMITTED"
_DEFAULT_ISOLATION = "default_transaction_isolation = 'read committed'"


class Silence(psycopg.OperationalError):
    """The server gave no sign of life in time."""


class PostgresConnection(Connection):
    """A direct connection keeps its settings and plans. A `pooled` one leaves nothing behind."""

    dialect = Dialect(paramstyle="numeric_dollar")  # type: ignore[no-untyped-call]
    is_remote = True

    def __init__(self, parameters: dict[str, Any], timeout: float, pooled: bool | None) -> None:
        self.driver = psycopg.connect(autocommit=True, **parameters)
        self._pq, self._timeout = self.driver.pgconn, timeout
        self._escaping, self._loader = pq.Escaping(self._pq), Transformer(self.driver)
        self._prepared: dict[str, bytes] = {}
        self._names = count(1)
        self._begin: list[bytes] = []  # What starts a transaction, until its first request.
        settings = (*PLANNER_SETTINGS, f"lock_timeout = {max(1, int(timeout * 1000))}")
        try:
            if pooled is None:
                pooled = self.send([b"SELECT pg_backend_pid()"])[0][0][0] != self._pq.backend_pid
            self.pooled: bool = pooled
            self._local = [f"SET LOCAL {each}".encode() for each in settings] if pooled else []
            if not pooled:
                lasting = (*settings, *_KEEPALIVES, _DEFAULT_ISOLATION)
                self.send([f"SET {each}".encode() for each in lasting])
        except BaseException:
            self.close()
            raise

    @property
    def in_transaction(self) -> bool:
        return self._pq.transaction_status in (
            pq.TransactionStatus.INTRANS,
            pq.TransactionStatus.INERROR,
        )

    def is_usable(self) -> bool:
        """Whether an idle connection is still open, as far as is known without asking."""
        try:
            while not self.driver.closed and _ready(self._pq.socket, select.POLLIN, 0):
                self._pq.consume_input()
        except psycopg.Error:
            return False
        return not self.driver.closed

    def begin(self, statements: str) -> None:
        """Start a transaction along with the next request."""
        self._begin = [statements.encode(), *self._local]

    def end(self, statement: str = "ROLLBACK") -> None:
        self._begin = []
        if self.in_transaction:
            self.send([statement.encode()])

    def run(self, statement: str, parameters: Sequence[Any] = ()) -> list[Values]:
        return self._request([(statement, parameters)])[-1]

    def fetch_all(self, requests: Sequence[Request]) -> list[list[Values]]:
        return self._request([self.bound(query, parameters) for query, parameters in requests])

    def call(self, function: str, argument: bytes) -> str:
        """Call a function that takes a lock, and must then see all that was committed before."""
        first = [] if self.in_transaction else [_READ_COMMITTED]
        call = b"SELECT %s(%s)" % (function.encode(), self._escaping.escape_literal(argument))
        return str(self.send([*first, *self._local[-1:], call])[-1][0][0])

    def send(self, statements: Sequence[bytes]) -> list[list[Values]]:
        """Send one request. If the server goes quiet, the connection is closed."""
        request, server, results = b"; ".join(statements), self._pq, []
        patience = self._timeout + _GRACE + len(request) / _BYTES_A_SECOND
        try:
            server.send_query(request)
            while server.flush():
                if self._wait(select.POLLIN | select.POLLOUT, patience) & select.POLLIN:
                    server.consume_input()
            while True:
                while server.is_busy():
                    self._wait(select.POLLIN, patience)
                    server.consume_input()
                if (result := server.get_result()) is None:
                    break
                results.append(result)
        except BaseException:  # A half-read answer would be taken for the next one.
            self.close()
            raise
        return [self._rows_in(result) for result in results]

    def insert(self, table: Table, rows: Sequence[Values]) -> None:
        self._write(_insert(table), table, shape_of(table).columns, rows)

    def update(self, table: Table, columns: tuple[str, ...], rows: Sequence[Values]) -> None:
        self._write(_update(table, columns), table, shape_of(table).keys + columns, rows)

    def delete(self, table: Table, keys: Sequence[Values]) -> None:
        self._write(_delete(table), table, shape_of(table).keys, keys)

    def add(self, table: Table, rows: Sequence[Values]) -> None:
        self._write(f"{_insert(table)} {adding(table)}", table, shape_of(table).columns, rows)

    def table_names(self) -> set[str]:
        return {name for (name,) in self.run(_TABLES)}

    def close(self) -> None:
        self.driver.close()

    def _request(self, wanted: Sequence[tuple[str, Sequence[Any]]]) -> list[list[Values]]:
        first, self._begin = self._begin, []
        if not (first or self.in_transaction):
            if len(wanted) > 1:
                first = [_SNAPSHOT, *self._local]
            elif self.pooled:
                first = [_READ_COMMITTED, *self._local]
        calls, new = list[bytes](), dict[str, bytes]()
        for statement, parameters in wanted:
            literals = list(map(self._literal, parameters))
            if not literals:
                calls.append(statement.encode())
            elif self.pooled:
                calls.append(_with_literals(statement, literals))
            else:
                name = self._prepared.get(statement) or new.get(statement)
                if name is None:
                    name = new[statement] = b"turnlog_%d" % next(self._names)
                    first.append(b"PREPARE %s AS %s" % (name, statement.encode()))
                calls.append(b"EXECUTE %s(%s)" % (name, b",".join(literals)))
        results = self.send([*first, *calls])
        self._prepared |= new
        return results[-len(calls) :]

    def _literal(self, value: object) -> bytes:
        if isinstance(value, str):
            if "\0" in value:
                raise ValueError("PostgreSQL's text cannot hold a NUL.")
            return self._escaping.escape_literal(value.encode())
        if isinstance(value, bytes):
            return b"decode('%s', 'hex')" % value.hex().encode()
        if isinstance(value, int | float):
            return b"(%s)" % str(value).encode()
        if value is None:
            return b"NULL"
        raise TypeError(f"A {type(value).__name__} is no parameter.")

    def _wait(self, events: int, patience: float) -> int:
        if ready := _ready(self._pq.socket, events, patience):
            return ready
        raise Silence(f"the server gave no sign of life for {self._timeout:g} s")

    def _rows_in(self, result: pq.abc.PGresult) -> list[Values]:
        if result.status == pq.ExecStatus.FATAL_ERROR:
            if result.error_field(pq.DiagnosticField.SEVERITY_NONLOCALIZED) != b"ERROR":
                self.close()  # The server, or a pooler, is hanging up.
            raise psycopg.errors.error_from_result(result)
        if not result.ntuples:
            return []
        self._loader.set_pgresult(result)
        return self._loader.load_rows(0, result.ntuples, tuple)

    def _write(
        self, statement: str, table: Table, columns: tuple[str, ...], rows: Sequence[Values]
    ) -> None:
        """One array for each column, so that many rows are one statement."""
        types, start, size = _types(table, columns), 0, 0
        for end, row in enumerate(rows, 1):
            size += sum([len(value) for value in row if type(value) is str])
            if end == len(rows) or end - start == _ROWS_A_STATEMENT or size > _BYTES_A_STATEMENT:
                self.run(statement, list(map(_array, types, zip(*rows[start:end], strict=True))))
                start, size = end, 0


def adding(table: Table) -> str:
    """The clause by which an insert adds its `amount` to that of a row that is there."""
    total = f"trim_scale({table.name}.amount::numeric + excluded.amount::numeric)::text"
    return f"ON CONFLICT ({quoted(shape_of(table).keys)}) DO UPDATE SET amount = {total}"


def _ready(socket: int, events: int, seconds: float) -> int:
    poller = select.poll()
    poller.register(socket, events)
    return next((ready for _, ready in poller.poll(seconds * 1000)), 0)


def _with_literals(statement: str, literals: list[bytes]) -> bytes:
    parts = _parts(statement)
    return b"".join([literals[int(p) - 1] if n % 2 else p for n, p in enumerate(parts)])


@lru_cache(maxsize=1024)
def _parts(statement: str) -> list[bytes]:
    return re.split(rb"\$([0-9]+)", statement.encode())


def _array(kind: str, values: Iterable[Any]) -> str:
    """An array literal. The driver would inspect each element's type, at several times the cost."""
    if kind == "bigint":
        items = ["NULL" if value is None else str(value) for value in values]
    elif kind == "bytea":
        items = ["NULL" if value is None else "\\\\x" + value.hex() for value in values]
    else:
        items = [
            "NULL" if value is None else '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
            for value in values
        ]
    return "{" + ",".join(items) + "}"


@cache
def _types(table: Table, columns: tuple[str, ...]) -> list[str]:
    return [_type_of(table.c[name]) for name in columns]


def _type_of(column: Column[Any]) -> str:
    if column.type is NUMBER:
        return "bigint"
    return "bytea" if isinstance(column.type, LargeBinary) else "text"


def _given(table: Table, columns: tuple[str, ...]) -> str:
    arrays = (f"${n}::{kind}[]" for n, kind in enumerate(_types(table, columns), 1))
    return f"unnest({', '.join(arrays)}) AS given({quoted(columns)})"


def _matches(table: Table) -> str:
    return " AND ".join(f'{table.name}."{key}" = given."{key}"' for key in shape_of(table).keys)


@cache
def _insert(table: Table) -> str:
    columns = shape_of(table).columns
    return f"INSERT INTO {table.name} ({quoted(columns)}) SELECT * FROM {_given(table, columns)}"


@cache
def _update(table: Table, columns: tuple[str, ...]) -> str:
    changes = ", ".join(f'"{name}" = given."{name}"' for name in columns)
    given = _given(table, shape_of(table).keys + columns)
    return f"UPDATE {table.name} SET {changes} FROM {given} WHERE {_matches(table)}"


@cache
def _delete(table: Table) -> str:
    given = _given(table, shape_of(table).keys)
    return f"DELETE FROM {table.name} USING {given} WHERE {_matches(table)}"
