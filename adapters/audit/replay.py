"""Replaying events into projections: the log's own, or a private copy."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias

from turnlog.adapters.sql import records
from turnlog.adapters.sql.database import CommitInDoubt
from turnlog.adapters.sql.mapper import event_of
from turnlog.adapters.sql.records import Record
from turnlog.adapters.sql.sqlite.connection import SqliteConnection, translated
from turnlog.adapters.sql.store import Store
from turnlog.adapters.sql.tables import DERIVED, head, snapshots
from turnlog.domain.aggregates.session_events import MessagePlaced
from turnlog.domain.errors import InvalidInput, Unavailable
from turnlog.projections.projector import project
from turnlog.projections.storage.rows import Rows, Sql, damaged

Progress: TypeAlias = Callable[[int, int], object]
"""Called now and then, from any thread, with how many events are done and how many there are."""

_TRIPPED = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)
_UNFIT_VALUE = "DataError"  # Every driver's name for a value that its column cannot hold.


def check_progress(progress: Progress | None) -> Progress | None:
    if progress is not None and not callable(progress):
        raise InvalidInput("progress must be a function that takes two numbers.")
    return progress


@contextmanager
def as_damage(what: str) -> Iterator[None]:
    """Stored rows are trusted to be as they were written. One that is not trips up its reader."""
    try:
        yield
    except Exception as error:
        kinds = {kind.__name__ for kind in type(error).__mro__}
        if not isinstance(error, _TRIPPED) and _UNFIT_VALUE not in kinds:
            raise
        raise damaged(f"{what} ({type(error).__name__})") from error


def last_position(log: Rows) -> int:
    with as_damage(f"the row of {head.name} is unreadable"):
        return int(log.get(head, 1)["position"])


def replay(into: Sql, page: Sequence[Record]) -> None:
    rows = Rows(into)
    with as_damage(f"positions {page[0].position} to {page[-1].position} do not replay"):
        project(rows, [(event_of(record), record.place) for record in page])
        rows.flush()


class Replica:
    """Projections in a temporary SQLite file. It holds no text, and little of it is in memory."""

    name = "the temporary file of a replay"

    def __init__(self) -> None:
        self.position = 0
        with translated(self.name):
            self.connection = SqliteConnection("")
            self.connection.run("PRAGMA journal_mode = OFF")
            self.connection.run("PRAGMA cache_size = -32000")
            self.connection.run("BEGIN")
            self.connection.create(DERIVED)

    def add(self, page: Sequence[Record]) -> None:
        with translated(self.name):
            replay(self.connection, page)
        self.position = page[-1].position

    def advance(self, log: Rows, until: int) -> None:
        for page in records.pages(log, self.position, until):
            self.add(page)

    def close(self) -> None:
        self.connection.close()


def position_at(log: Rows, position: int | None, time: int | None) -> int:
    """The position to replay to. Within a command, that is its next message or else its end.

    Messages thus appear one by one, and no other step of a command shows half done.
    """
    last = last_position(log)
    if position is None:
        return bisect_right(range(1, last + 1), time or 0, key=lambda p: _record(log, p).time)
    if position > last:
        raise InvalidInput(f"position {position} is past the end of the log, which is at {last}.")
    if position == 0:
        return 0
    end = records.end_of_command(log, _record(log, position))
    rest = (record for page in records.pages(log, position - 1, end) for record in page)
    return next((r.position for r in rest if isinstance(event_of(r), MessagePlaced)), end)


def _record(log: Rows, position: int) -> Record:
    record = records.at(log, position)
    if record is None:
        raise damaged(f"the event at position {position} is missing")
    return record


def rebuild(store: Store, progress: Progress | None) -> int:
    check_progress(progress)
    try:
        with store.database.writing() as connection:
            last = last_position(Rows(connection))
            connection.create((*DERIVED, snapshots))
            for table in (*DERIVED, snapshots):
                connection.run(f"DELETE FROM {table.name}")
            time = 0
            for page in records.pages(connection, 0, last):
                replay(connection, page)
                time = page[-1].time
                if progress:
                    progress(page[-1].position, last)
            connection.update(head, ("time",), [(1, time)])
            store.forget()
    except CommitInDoubt as doubt:
        raise Unavailable(f"The rebuild got no answer: {doubt}. Run it again.") from None
    return last
