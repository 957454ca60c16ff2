"""One connection to PostgreSQL."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import psycopg
from sqlalchemy import Column, LargeBinary, Table
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg

from turnlog.adapters.sql.connection import Connection, quoted
from turnlog.projections.storage.rows import Values, shape_of
from turnlog.projections.storage.schema import NUMBER

_ROWS_A_STATEMENT = 2000
_TABLES = (
    "SELECT relname::text FROM pg_class WHERE relkind = 'r' AND relname LIKE 'turnlog\\_%' "
    "AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())"
)


class PostgresConnection(Connection):
    """Writes send one array for each column, so that any number of rows is one statement."""

    dialect = PGDialect_psycopg(paramstyle="numeric_dollar")  # type: ignore[no-untyped-call]

    def __init__(self, parameters: dict[str, Any]) -> None:
        self.driver = psycopg.connect(autocommit=True, prepare_threshold=1, **parameters)
        self._cursor = psycopg.RawCursor(self.driver)

    def run(self, statement: str, parameters: Sequence[Any] = ()) -> list[Values]:
        cursor = self._cursor
        if parameters:
            cursor.execute(statement.encode(), parameters, binary=True)
        else:
            cursor.execute(statement.encode(), prepare=False)
        return cursor.fetchall() if cursor.rownumber is not None else []

    def insert(self, table: Table, rows: Sequence[Values]) -> None:
        self._write(_insert(table), table, shape_of(table).columns, rows)

    def update(self, table: Table, columns: tuple[str, ...], rows: Sequence[Values]) -> None:
        self._write(_update(table, columns), table, shape_of(table).keys + columns, rows)

    def delete(self, table: Table, keys: Sequence[Values]) -> None:
        self._write(_delete(table), table, shape_of(table).keys, keys)

    def table_names(self) -> set[str]:
        return {name for (name,) in self.run(_TABLES)}

    def close(self) -> None:
        self.driver.close()

    def _write(
        self, statement: str, table: Table, columns: tuple[str, ...], rows: Sequence[Values]
    ) -> None:
        types = _types(table, columns)
        for start in range(0, len(rows), _ROWS_A_STATEMENT):
            by_column = zip(*rows[start : start + _ROWS_A_STATEMENT], strict=True)
            self.run(statement, list(map(_array, types, by_column)))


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
