"""Format 3: the head row tells of erasures. No event, body or hash changes."""

from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.migrations import ddl

_COLUMNS = {
    "head": "erasures:number=0",
}

_TABLES: dict[str, str] = {}
"""New tables, and projections' tables that are made anew for the replay to fill."""

_INDEXES: list[ddl.Index] = []


def upgrade(connection: Connection) -> None:
    ddl.add_columns(connection, _COLUMNS)
    ddl.drop_tables(connection, _TABLES)
    ddl.create_tables(connection, _TABLES)
    ddl.create_indexes(connection, _INDEXES)
