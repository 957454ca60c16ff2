"""Making every projection afresh from the events, as a rebuild and an upgrade do."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias

from turnlog.adapters.sql import records
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.mapper import event_of
from turnlog.adapters.sql.records import Record
from turnlog.adapters.sql.tables import DERIVED, head, snapshots
from turnlog.projections.projector import project
from turnlog.projections.storage.rows import Rows, Sql, damaged

Progress: TypeAlias = Callable[[int, int], object]
"""Called now and then, from any thread, with how many events are done and how many there are."""

_TRIPPED = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)
_UNFIT_VALUE = "DataError"  # Every driver's name for a value that its column cannot hold.


@contextmanager
def reporting_damage(what: str) -> Iterator[None]:
    """Stored rows are trusted to be as they were written. One that is not trips up its reader."""
    try:
        yield
    except Exception as error:
        kinds = {kind.__name__ for kind in type(error).__mro__}
        if not isinstance(error, _TRIPPED) and _UNFIT_VALUE not in kinds:
            raise
        raise damaged(f"{what} ({type(error).__name__})") from error


def replay(into: Sql, page: Sequence[Record]) -> None:
    rows = Rows(into)
    with reporting_damage(f"positions {page[0].position} to {page[-1].position} do not replay"):
        project(rows, [(event_of(record), record.moment) for record in page])
        rows.flush()


def reproject(connection: Connection, progress: Progress | None = None) -> int:
    """Call it under the log-wide lock. It returns the number of events."""
    last, time = records.last_position(connection), 0
    connection.create((*DERIVED, snapshots))
    for table in (*DERIVED, snapshots):
        connection.run(f"DELETE FROM {table.name}")
    for page in records.pages(connection, 0, last):
        replay(connection, page)
        time = page[-1].time
        if progress:
            progress(page[-1].position, last)
    connection.run(f"UPDATE {head.name} SET time = {int(time)}, epoch = epoch + 1")
    return last
