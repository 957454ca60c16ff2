"""Encrypting the text of a log that was written in the clear."""

from sqlalchemy import Table, select

from turnlog.adapters.encryption.keyring import Keyring
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.sealed_rows import SEALED_ROWS
from turnlog.adapters.sql.tables import events, head
from turnlog.projections.storage import bodies
from turnlog.projections.storage.rows import Rows, Values, Writes, shape_of
from turnlog.projections.storage.schema import Query, given

STEP = 500  # Positions a commit. Other hosts write in between.
_b = bodies.TABLE.c
_CLEAR = Query(
    select(bodies.TABLE, *events.c["digest", "stream"])
    .join_from(bodies.TABLE, events, events.c.position == _b.position)
    .where(_b.position > given("after"), _b.position <= given("until"), _b.salt.is_not(None))
)


def seal_bodies(database: Database, keyring: Keyring, after: int) -> None:
    """Those of the next positions that are still in the clear, in one commit."""
    with database.writing() as connection:
        found = connection.fetch(_CLEAR, after=after, until=after + STEP)
        rows = _sealed(
            connection,
            keyring,
            bodies.TABLE,
            [row[:4] for row in found],
            dict(r[4:] for r in found),
        )
        if rows:
            connection.update(bodies.TABLE, ("salt", "json"), [row[:3] for row in rows])


def seal_the_rest(database: Database, keyring: Keyring) -> None:
    with database.writing() as connection:
        for table in SEALED_ROWS:
            text, width = [*table.c][-1].name, len(shape_of(table).keys)
            clear = connection.run(
                f"SELECT * FROM {table.name} WHERE {text} NOT LIKE '{bodies.SEALED}%'"
            )
            if rows := _sealed(connection, keyring, table, clear, {}):
                connection.update(table, (text,), [(*row[:width], row[-1]) for row in rows])


def _sealed(
    connection: Connection,
    keyring: Keyring,
    table: Table,
    rows: list[Values],
    streams: dict[bytes, str],
) -> list[Values]:
    writes = Writes()
    writes.appended[table] = rows
    erasures = Rows(connection).get(head, 1)["erasures"]
    return keyring.sealed([writes], streams, erasures)[0].appended[table]
