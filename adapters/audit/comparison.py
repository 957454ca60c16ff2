"""Compares what derives from the events, projections and snapshots, with a fresh replay."""

from itertools import zip_longest

from sqlalchemy import Table, bindparam, select

from turnlog.adapters.audit.fault import repairable
from turnlog.adapters.audit.scanning import all_rows, is_well_typed
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.mapper import Snapshot, blank, event_of, fold, stored_as_event
from turnlog.adapters.sql.records import PAGE, Record
from turnlog.adapters.sql.tables import DERIVED, events, snapshots
from turnlog.domain.aggregates.registry import AGGREGATES
from turnlog.domain.errors import Damaged
from turnlog.projections.storage.rows import Rows, Values, shape_of
from turnlog.projections.storage.schema import Query, given

_OF_STREAM = Query(
    select(events)
    .where(events.c.stream == bindparam("stream"), events.c.version > given("after"))
    .where(events.c.version <= given("until"))
    .order_by(events.c.version)
    .limit(PAGE)
)


def compare_with_replay(stored: Connection, replayed: Connection) -> None:
    """Raises `Fault` for the first row that differs."""
    present = stored.table_names()
    for table in (*DERIVED, snapshots):
        if table.name not in present:
            raise repairable(f"the table {table.name} is missing")
    for table in DERIVED:
        for found, due in zip_longest(all_rows(stored, table), all_rows(replayed, table)):
            if found != due:
                raise repairable(_difference(stored, table, found, due))
    for snapshot in all_rows(stored, snapshots):
        if not is_well_typed(snapshots, snapshot) or not _is_faithful(stored, *snapshot):
            raise repairable(f"{_named(snapshots, snapshot)} differs")


def _difference(stored: Connection, table: Table, found: Values | None, due: Values | None) -> str:
    """Where two walks in key order part, one of them has a row that the other lacks or alters."""
    if due is not None:
        row = Rows(stored).find(table, *_key(table, due))
        if row is None:
            return f"{_named(table, due)} is missing"
        if changed := [
            name for name, value in shape_of(table).row(due).items() if row[name] != value
        ]:
            return f"{_named(table, due)} differs in {', '.join(changed)}"
    return f"{_named(table, found or ())} comes from no event"


def _is_faithful(log: Connection, stream: str, version: int, topic: str, state: str) -> bool:
    kind = AGGREGATES.get(stream.partition(":")[0])
    if kind is None:
        return False
    aggregate = blank(kind, stream)
    while page := log.fetch(_OF_STREAM, stream=stream, after=aggregate.version, until=version):
        for values in page:
            aggregate = fold(aggregate, event_of(Record._make(values)))
    try:
        return Snapshot.take(aggregate) == stored_as_event(stream, version, topic, state)
    except Damaged:
        return False


def _key(table: Table, row: Values) -> Values:
    return row[: len(shape_of(table).keys)]


def _named(table: Table, row: Values) -> str:
    return f"row {list(_key(table, row))} of {table.name}"
