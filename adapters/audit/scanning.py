"""Reading a whole table in key order, with little of it in memory at a time."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import groupby
from types import NoneType

from sqlalchemy import Table, bindparam, select, tuple_

from turnlog.adapters.audit.fault import Fault
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.records import PAGE
from turnlog.domain.errors import Damaged
from turnlog.domain.values.unsent import Unsent
from turnlog.projections import format_1_inputs, inputs
from turnlog.projections.format_1_inputs import Slot
from turnlog.projections.storage.rows import Values, shape_of
from turnlog.projections.storage.schema import Query, given

BEFORE_ALL = -(2**63)
BYTES_AT_A_TIME = 8 * 2**20
_INPUTS_AT_A_TIME = 8  # Each can be as large as a message.


def is_well_typed(table: Table, row: Values) -> bool:
    """SQLite lets any column hold any type."""
    return all(map(isinstance, row, _types_of(table)))


def all_rows(
    connection: Connection, table: Table, step: int = PAGE, *, as_stored: bool = False
) -> Iterator[Values]:
    first, following = _row_queries(table, as_stored)
    keys, page = shape_of(table).keys, connection.fetch(first, step=step)
    while page:
        yield from page
        page = connection.fetch(following, step=step, **dict(zip(keys, page[-1], strict=False)))


def all_inputs(connection: Connection, format_: int | None) -> Iterator[tuple[str, Unsent]]:
    """Each session's unsent input. `format_` is the log's, if that is an older one."""
    if format_ == 1:
        slots = map(Slot._make, all_rows(connection, format_1_inputs.slots, _INPUTS_AT_A_TIME))
        for session_id, found in groupby(slots, key=lambda slot: slot.session_id):
            yield session_id, format_1_inputs.with_slots(Unsent(), found)
    else:
        for values in all_rows(connection, inputs.unsent, _INPUTS_AT_A_TIME):
            try:
                yield values[0], inputs.from_row(shape_of(inputs.unsent).row(values))
            except Damaged:
                raise Fault(inputs.unreadable(values[0])) from None


@cache
def _types_of(table: Table) -> list[tuple[type, ...]]:
    return [
        (column.type.python_type, NoneType) if column.nullable else (column.type.python_type,)
        for column in table.columns
    ]


@cache
def _row_queries(table: Table, as_stored: bool) -> tuple[Query, Query]:
    keys = list(table.primary_key)
    first = select(table).order_by(*keys).limit(given("step"))
    last_seen = tuple_(*(bindparam(key.name, type_=key.type) for key in keys))
    query = partial(Query, as_stored=as_stored)
    return query(first), query(first.where(tuple_(*keys) > last_seen))
