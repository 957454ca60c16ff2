"""Replaying events into projections: the log's own, or a private copy."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import TypeAlias

from turnlog.adapters.sql import records
from turnlog.adapters.sql.database import CommitInDoubt
from turnlog.adapters.sql.mapper import event_of
from turnlog.adapters.sql.records import Record
from turnlog.adapters.sql.sqlite_connection import SqliteConnection, translated
from turnlog.adapters.sql.store import Store
from turnlog.adapters.sql.tables import DERIVED, head, snapshots
from turnlog.domain.aggregates.session_events import MessagePlaced
from turnlog.domain.errors import InvalidInput, Unavailable
from turnlog.projections.projector import project
from turnlog.projections.rows import Rows, Sql, damaged

Progress: TypeAlias = Callable[[int, int], object]
"""Called now and then, from any thread, with how many events are done and how many there are."""


def last_position(log: Rows) -> int:
    return int(log.get(head, 1)["position"])


def replay(into: Sql, page: Sequence[Record]) -> None:
    rows = Rows(into)
    project(rows, [(event_of(record), record.place) for record in page])
    rows.flush()


class Replica:
    """Projections in a temporary SQLite file. It holds no text, and little of it is in memory."""

    def __init__(self) -> None:
        self.position = 0
        self.connection = SqliteConnection("")
        self.connection.run("PRAGMA journal_mode = OFF")
        self.connection.run("PRAGMA cache_size = -32000")
        self.connection.run("BEGIN")
        self.connection.create(DERIVED)

    def advance(self, log: Rows, until: int) -> None:
        for page in records.pages(log, self.position, until):
            with translated("the temporary replay"):
                replay(self.connection, page)
        self.position = until

    def close(self) -> None:
        self.connection.close()


def position_at(log: Rows, position: int | None, time: int | None) -> int:
    """The position to replay to. Messages appear one by one; any other command appears whole."""
    last = last_position(log)
    if position is None:
        return bisect_right(range(1, last + 1), time or 0, key=lambda p: _record(log, p).time)
    if position > last:
        raise InvalidInput(f"position {position} is past the end of the log, which is at {last}.")
    if position == 0:
        return 0
    record = _record(log, position)
    if isinstance(event_of(record), MessagePlaced):
        return position
    return records.end_of_command(log, record)


def _record(log: Rows, position: int) -> Record:
    record = records.at(log, position)
    if record is None:
        raise damaged(f"the event at position {position} is missing")
    return record


def rebuild(store: Store, progress: Progress | None) -> int:
    try:
        with store.database.writing() as connection:
            last = last_position(Rows(connection))
            connection.create((*DERIVED, snapshots))
            for table in (*DERIVED, snapshots):
                connection.run(f"DELETE FROM {table.name}")
            for page in records.pages(connection, 0, last):
                replay(connection, page)
                if progress:
                    progress(page[-1].position, last)
            store.forget()
    except CommitInDoubt as doubt:
        raise Unavailable(f"The rebuild got no answer: {doubt}. Run it again.") from None
    return last
