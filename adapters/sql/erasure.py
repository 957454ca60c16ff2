"""Blanking bodies, and removing what erased text has left in the files."""

from turnlog.adapters.sql.database import CommitInDoubt, Database
from turnlog.adapters.sql.tables import head
from turnlog.domain.aggregates.session_events import SessionPurged, TextErased
from turnlog.domain.errors import Unavailable
from turnlog.projections.inputs import slots
from turnlog.projections.rows import Rows
from turnlog.projections.view import bodies


def erase(rows: Rows, event: TextErased | SessionPurged, position: int) -> None:
    """Bodies are blanked, never deleted: a delete makes SQLite move rows, leaving copies behind."""
    for erased in event.positions if isinstance(event, TextErased) else ():
        rows.update(bodies, erased, salt=None, json=None, erased_by=position)
    rows.update(head, 1, unscrubbed=position)


def scrub(database: Database) -> None:
    """Finish any purge that has committed. Until that is done, the head row says it is due."""
    with database.reading() as connection:
        due = Rows(connection).get(head, 1)["unscrubbed"]
    if not due:
        return
    try:
        with database.writing() as connection:
            # Inputs do move between pages. Writing them afresh zeroes every page that they had.
            if connection.dialect.name == "sqlite":
                kept = connection.run(f"SELECT * FROM {slots.name}")
                connection.run(f"DELETE FROM {slots.name}")
                connection.insert(slots, kept)
        database.scrub()
        with database.writing() as connection:
            if Rows(connection).get(head, 1)["unscrubbed"] == due:
                connection.update(head, ("unscrubbed",), [(1, 0)])
    except CommitInDoubt as doubt:
        raise Unavailable(f"The purge was not finished: {doubt}. Repeat it.") from None
