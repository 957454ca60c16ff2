"""The notation in which migrations define tables. It never changes, so neither do they.

A column is `name:type`, where the type is `number`, `text` or `bytes`. After it, `*` marks part
of the key, `?` a column that may be null, and `=0` a default.
An index is its name, table, columns, condition, and whether it is unique.
"""

from collections.abc import Iterable, Mapping

from turnlog.adapters.sql.connection import Connection

Index = tuple[str, str, str, str | None, bool]

_TYPES = {
    "sqlite": {"number": "INTEGER", "text": "TEXT", "bytes": "BLOB"},
    "postgresql": {"number": "BIGINT", "text": 'TEXT COLLATE "C"', "bytes": "BYTEA"},
}


def create_tables(connection: Connection, tables: Mapping[str, str]) -> None:
    for table, specification in tables.items():
        columns = specification.split()
        keys = [column for column in columns if column.endswith("*")]
        parts = [_column(connection, column) for column in columns]
        parts.append(f"PRIMARY KEY ({_quoted(key.partition(':')[0] for key in keys)})")
        by_rowid = len(keys) == 1 and keys[0].endswith(":number*")
        storage = " WITHOUT ROWID" if connection.dialect.name == "sqlite" and not by_rowid else ""
        connection.run(f"CREATE TABLE turnlog_{table} ({', '.join(parts)}){storage}")


def add_columns(connection: Connection, tables: Mapping[str, str]) -> None:
    """A new column comes last in its table, and has a default or may be null."""
    for table, columns in tables.items():
        for column in columns.split():
            connection.run(f"ALTER TABLE turnlog_{table} ADD COLUMN {_column(connection, column)}")


def create_indexes(connection: Connection, indexes: Iterable[Index]) -> None:
    for name, table, columns, condition, unique in indexes:
        kind, where = (
            "UNIQUE INDEX" if unique else "INDEX",
            f" WHERE {condition}" if condition else "",
        )
        on = f"turnlog_{table} ({_quoted(columns.split())})"
        connection.run(f"CREATE {kind} turnlog_{name} ON {on}{where}")


def drop_tables(connection: Connection, tables: Iterable[str]) -> None:
    for table in tables:
        connection.run(f"DROP TABLE IF EXISTS turnlog_{table}")


def _column(connection: Connection, column: str) -> str:
    name, _, kind = column.partition(":")
    kind, _, default = kind.partition("=")
    definition = f'"{name}" {_TYPES[connection.dialect.name][kind.rstrip("*?")]}'
    if default:
        definition += f" DEFAULT '{default}'"
    return definition if kind.endswith("?") else f"{definition} NOT NULL"


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)
