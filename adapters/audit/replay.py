"""Replaying events into a private copy of the projections, or into the log's own."""

from bisect import bisect_right
from collections.abc import Sequence

from turnlog.adapters.sql import records
from turnlog.adapters.sql.database import CommitInDoubt, Database
from turnlog.adapters.sql.mapper import event_of
from turnlog.adapters.sql.records import Record, last_position
from turnlog.adapters.sql.replay import Progress, replay, reproject
from turnlog.adapters.sql.sqlite.connection import SqliteConnection, translated
from turnlog.adapters.sql.tables import DERIVED
from turnlog.domain.aggregates.session_events import MessagePlaced
from turnlog.domain.errors import InvalidInput, Unavailable
from turnlog.projections.storage.rows import Rows, damaged


def check_progress(progress: Progress | None) -> Progress | None:
    if progress is not None and not callable(progress):
        raise InvalidInput("progress must be a function that takes two numbers.")
    return progress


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


def rebuild(database: Database, progress: Progress | None) -> int:
    check_progress(progress)
    try:
        with database.writing() as connection:
            return reproject(connection, progress)
    except CommitInDoubt as doubt:
        raise Unavailable(f"The rebuild got no answer: {doubt}. Run it again.") from None
