"""Reading a whole table in key order, with little of it in memory at a time."""

from collections.abc import Iterator
from functools import cache
from types import NoneType
from typing import NamedTuple

from sqlalchemy import LargeBinary, Table, bindparam, cast, false, func, select, tuple_

from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.records import PAGE
from turnlog.domain.index import Slot
from turnlog.projections.inputs import slots
from turnlog.projections.storage.rows import Values, shape_of
from turnlog.projections.storage.schema import Query, given
from turnlog.projections.storage.view import bodies

BEFORE_ALL = -(2**63)
BYTES_AT_A_TIME = 8 * 2**20
_INPUTS_AT_A_TIME = 8  # Each can be as large as a message.


class Body(NamedTuple):
    """A row of the bodies. Its text comes as bytes, since a damaged one may not be UTF-8."""

    position: int
    salt: bytes | None
    text: bytes | None
    erased_by: int | None
    mistyped: bool  # Whether a text, if there is one, is stored as another type.


def is_well_typed(table: Table, row: Values) -> bool:
    """SQLite lets any column hold any type."""
    return all(map(isinstance, row, _types_of(table)))


def all_rows(connection: Connection, table: Table, step: int = PAGE) -> Iterator[Values]:
    first, following = _row_queries(table)
    keys, page = shape_of(table).keys, connection.fetch(first, step=step)
    while page:
        yield from page
        page = connection.fetch(following, step=step, **dict(zip(keys, page[-1], strict=False)))


def all_inputs(connection: Connection) -> Iterator[Slot]:
    return map(Slot._make, all_rows(connection, slots, _INPUTS_AT_A_TIME))


def all_bodies(connection: Connection) -> Iterator[Body]:
    """Asks for their sizes first, and then for as many as fit."""
    sizes, contents = _body_queries(connection.dialect.name)
    after = BEFORE_ALL
    while page := connection.fetch(sizes, after=after):
        waiting = 0
        for position, size in page:
            waiting += size or 0
            if waiting > BYTES_AT_A_TIME or position == page[-1][0]:
                yield from map(Body._make, connection.fetch(contents, after=after, until=position))
                after, waiting = position, 0


@cache
def _types_of(table: Table) -> list[tuple[type, ...]]:
    return [
        (column.type.python_type, NoneType) if column.nullable else (column.type.python_type,)
        for column in table.columns
    ]


@cache
def _row_queries(table: Table) -> tuple[Query, Query]:
    keys = list(table.primary_key)
    first = select(table).order_by(*keys).limit(given("step"))
    last_seen = tuple_(*(bindparam(key.name, type_=key.type) for key in keys))
    return Query(first), Query(first.where(tuple_(*keys) > last_seen))


@cache
def _body_queries(dialect: str) -> tuple[Query, Query]:
    position, salt, json, erased_by = bodies.c
    on_sqlite = dialect == "sqlite"
    text = cast(json, LargeBinary) if on_sqlite else func.convert_to(json, "UTF8")
    size = func.length(text) if on_sqlite else func.octet_length(json)
    mistyped = func.typeof(json) != "text" if on_sqlite else false()
    later = select(position).where(position > given("after")).order_by(position)
    return (
        Query(later.add_columns(size).limit(PAGE)),
        Query(later.add_columns(salt, text, erased_by, mistyped).where(position <= given("until"))),
    )
