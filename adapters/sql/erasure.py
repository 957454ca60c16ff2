"""Blanking bodies, and removing what erased text has left in the files."""

from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.database import CommitInDoubt, Database
from turnlog.adapters.sql.tables import head
from turnlog.domain.aggregates.session_events import SessionPurged, TextErased
from turnlog.domain.errors import Unavailable
from turnlog.projections.inputs import slots
from turnlog.projections.storage.rows import Rows
from turnlog.projections.storage.view import bodies


def erase(rows: Rows, event: TextErased | SessionPurged, position: int) -> None:
    """Bodies are blanked, never deleted: a delete makes SQLite move rows, leaving copies behind."""
    for erased in event.positions if isinstance(event, TextErased) else ():
        rows.update(bodies, erased, salt=None, json=None, erased_by=position)
    rows.update(head, 1, unscrubbed=position)


def scrub(database: Database) -> None:
    """Finish any purge that has committed. Until that is done, the head row says it is due."""
    try:
        with database.reading() as connection:
            due = _due(connection)
        if due == 0:
            return
        with database.writing() as connection:
            if connection.dialect.name == "sqlite":
                _rewrite_inputs(connection)
        database.scrub()
        with database.writing() as connection:
            if _due(connection) == due:  # Otherwise a later purge has a scrub of its own to run.
                connection.update(head, ("unscrubbed",), [(1, 0)])
    except (CommitInDoubt, Unavailable) as error:
        reason = str(error).partition(". Nothing was changed")[0]
        raise Unavailable(
            f"The text is erased, but traces may remain in the files: {reason}. "
            "Repeat the purge once that is put right."
        ) from None


def _due(connection: Connection) -> object:
    """Anything but 0, even if it is damaged: a scrub too many does no harm."""
    return Rows(connection).get(head, 1)["unscrubbed"]


def _rewrite_inputs(connection: Connection) -> None:
    """Inputs do move between pages. Writing them afresh zeroes every page that they had."""
    connection.run(f"CREATE TEMPORARY TABLE kept AS SELECT * FROM {slots.name}")
    connection.run(f"DELETE FROM {slots.name}")
    connection.run(f"INSERT INTO {slots.name} SELECT * FROM kept")
    connection.run("DROP TABLE kept")
