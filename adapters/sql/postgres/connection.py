"""One connection to PostgreSQL.

Every request is one pipeline, however many statements it has, and so one round trip through any
pooler. Values travel as bound parameters, so the server shows and logs none of them. The wait for
the answer is our own, since the driver's has no limit.
"""

import select
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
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

Statement = tuple[str, Sequence[Any]]  # With its parameters.

PLANNER_SETTINGS = {
    # Every query is a walk along an index, and a plan made while a table was small must stay one.
    "enable_seqscan": "off",
    "enable_hashjoin": "off",
    "enable_mergejoin": "off",
    "enable_bitmapscan": "off",
    "enable_material": "off",
    "plan_cache_mode": "force_generic_plan",
    "jit": "off",
}
_LASTING_SETTINGS = {
    # So that the server notices a machine that has vanished, and releases its locks.
    "tcp_keepalives_idle": 15,
    "tcp_keepalives_interval": 5,
    "tcp_keepalives_count": 3,
    # A lone write waits for a rival's. Under a stricter default of the server's, it would fail.
    "default_transaction_isolation": "read committed",
}
SNAPSHOT = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
READ_COMMITTED = "BEGIN ISOLATION LEVEL READ COMMITTED"
_TABLES = (
    "SELECT relname::text FROM pg_class WHERE relkind = 'r' AND relname LIKE 'turnlog\\_%' "
    "AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())"
)
_ROWS_A_STATEMENT, _BYTES_A_STATEMENT = 2000, 16 * 2**20
_GRACE = 0.5  # Seconds beyond the timeout, in which the server's own word of it can arrive.
_BYTES_A_SECOND = 2 * 2**20  # How slowly a server may work through a large request.


class Silence(psycopg.OperationalError):
    """The server gave no sign of life in time."""


class PostgresConnection(Connection):
    """A direct connection keeps its settings and plans. A `pooled` one leaves nothing behind."""

    dialect = Dialect(paramstyle="numeric_dollar")  # type: ignore[no-untyped-call]
    is_remote = True

    def __init__(
        self,
        parameters: dict[str, Any],
        timeout: float,
        pooled: bool | None,
        *,
        durable: bool = False,
    ) -> None:
        self.driver = psycopg.connect(autocommit=True, **parameters)
        self._pq, self._timeout = self.driver.pgconn, timeout
        self._loader, self._prepared, self._names = (
            Transformer(self.driver),
            dict[str, bytes](),
            count(),
        )
        self._begin: list[str] = []  # What starts a transaction, until its first request.
        self._lock_timeout = max(1, int(timeout * 1000))
        settings = {**PLANNER_SETTINGS, "lock_timeout": self._lock_timeout}
        settings |= {"synchronous_commit": "on"} if durable else {}
        try:
            self._pq.enter_pipeline_mode()
            self.pooled = True
            if pooled is None:
                [[(backend,)]] = self.send([("SELECT pg_backend_pid()", ())])
                pooled = backend != self._pq.backend_pid
            self.pooled, self._local = pooled, [setting(settings, local=True)] if pooled else []
            if not pooled:
                self.send([(setting(settings | _LASTING_SETTINGS, local=False), ())])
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

    def begin(self, *statements: str) -> None:
        """Start a transaction along with the next request."""
        self._begin = [*statements, *self._local]

    def end(self, statement: str = "ROLLBACK") -> None:
        self._begin = []
        if self.in_transaction:
            self.send([(statement, ())])

    def run(self, statement: str, parameters: Sequence[Any] = ()) -> list[Values]:
        return self._request([(statement, parameters)])[-1]

    def run_all(self, statements: Sequence[str]) -> None:
        self._request([(statement, ()) for statement in statements])

    def fetch_all(self, requests: Sequence[Request]) -> list[list[Values]]:
        found = self._request([self.bound(query, parameters) for query, parameters in requests])
        return [self.in_the_clear(q, rows) for (q, _), rows in zip(requests, found, strict=True)]

    def call(self, procedure: str, request: str) -> str:
        """Call a procedure that makes its own transaction."""
        call = f"CALL {procedure}($1, $2, NULL)", (request, self._lock_timeout)
        return str(self.send([call])[0][0][0])

    def send(self, statements: Sequence[Statement]) -> list[list[Values]]:
        """Send one request. If the server goes quiet, the connection is closed."""
        bound = [(text, list(map(_encoded, parameters))) for text, parameters in statements]
        size = sum([len(value) for _, values in bound for value in values if value])
        try:
            new = self._queue(bound)
            results = self._exchange(self._timeout + _GRACE + size / _BYTES_A_SECOND)
        except BaseException:  # A half-read answer would be taken for the next one.
            self.close()
            raise
        found = [self._rows_in(result) for result in results]
        self._prepared.update(new.values())
        return [rows for n, rows in enumerate(found) if n not in new]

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

    def _request(self, wanted: Sequence[Statement]) -> list[list[Values]]:
        before, after, self._begin = self._begin, [], []
        if not (before or self.in_transaction) and (len(wanted) > 1 or self.pooled):
            before = [SNAPSHOT if len(wanted) > 1 else READ_COMMITTED, *self._local]
            after = [("COMMIT", ())]
        try:
            results = self.send([*((each, ()) for each in before), *wanted, *after])
        except psycopg.Error:
            if after and not self.driver.closed:
                self.end()
            raise
        return results[len(before) : len(before) + len(wanted)]

    def _queue(self, bound: list[tuple[str, list[bytes | None]]]) -> dict[int, tuple[str, bytes]]:
        """Returns each statement that it prepares, and its name, by its place among the results."""
        new: dict[int, tuple[str, bytes]] = {}
        for n, (text, values) in enumerate(bound):
            if self.pooled or not values:
                self._pq.send_query_params(text.encode(), values)
                continue
            name = self._prepared.get(text)
            if name is None:
                name = b"turnlog_%d" % next(self._names)
                new[n + len(new)] = text, name
                self._pq.send_prepare(name, text.encode())
            self._pq.send_query_prepared(name, values)
        self._pq.pipeline_sync()
        return new

    def _exchange(self, patience: float) -> list[pq.abc.PGresult]:
        server, results = self._pq, list[pq.abc.PGresult]()
        while server.flush():
            if self._wait(select.POLLIN | select.POLLOUT, patience) & select.POLLIN:
                server.consume_input()
        while True:
            while server.is_busy():
                self._wait(select.POLLIN, patience)
                server.consume_input()
            if (result := server.get_result()) is None:
                if server.status == pq.ConnStatus.BAD:
                    raise psycopg.OperationalError("the connection is lost")
            elif result.status == pq.ExecStatus.PIPELINE_SYNC:
                return results
            elif result.status != pq.ExecStatus.FATAL_ERROR or _severity(result) == b"ERROR":
                results.append(result)
            else:  # The server, or a pooler, is hanging up.
                raise psycopg.errors.error_from_result(result)

    def _wait(self, events: int, patience: float) -> int:
        if ready := _ready(self._pq.socket, events, patience):
            return ready
        raise Silence(f"the server gave no sign of life for {self._timeout:g} s")

    def _rows_in(self, result: pq.abc.PGresult) -> list[Values]:
        if result.status == pq.ExecStatus.FATAL_ERROR:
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


def setting(settings: Mapping[str, object], *, local: bool) -> str:
    """One statement that sets them all, for the transaction if `local`."""
    calls = [f"set_config('{name}', '{value}', {local})" for name, value in settings.items()]
    return f"SELECT {', '.join(calls)}"


def adding(table: Table) -> str:
    """The clause by which an insert adds its `amount` to that of a row that is there."""
    total = f"trim_scale({table.name}.amount::numeric + excluded.amount::numeric)::text"
    return f"ON CONFLICT ({quoted(shape_of(table).keys)}) DO UPDATE SET amount = {total}"


def _ready(socket: int, events: int, seconds: float) -> int:
    poller = select.poll()
    poller.register(socket, events)
    return next((ready for _, ready in poller.poll(seconds * 1000)), 0)


def _severity(result: pq.abc.PGresult) -> bytes | None:
    return result.error_field(pq.DiagnosticField.SEVERITY_NONLOCALIZED)


def _encoded(value: object) -> bytes | None:
    if isinstance(value, bytes):
        return b"\\x" + value.hex().encode()
    if isinstance(value, str) and "\0" in value:
        raise ValueError("PostgreSQL's text cannot hold a NUL.")
    return None if value is None else str(value).encode()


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
