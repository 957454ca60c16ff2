"""One row for each session id: who it is, and where its transcript and turns stand.

`session_handlers` writes it.
"""

from sqlalchemy import bindparam, literal_column, select

from turnlog.domain.aggregates.session import no_such_session, require_stored
from turnlog.domain.values.states import Presence
from turnlog.projections.storage.rows import Row
from turnlog.projections.storage.schema import (
    Query,
    derived,
    index,
    number,
    position,
    table,
    text,
    time,
)
from turnlog.projections.storage.view import View

sessions = table(
    derived,
    "sessions",
    text("id", key=True),
    text("presence"),
    number("purged"),
    number("ready"),
    number("version"),
    text("root_id"),
    text("family_id"),
    text("parent_id", null=True),
    text("parent_turn_id", null=True),
    text("agent", null=True),
    text("owner", null=True),
    text("origin", null=True),
    text("workspace", null=True),
    position("created"),
    time("created_at"),
    time("updated_at"),
    position("details", null=True),  # The body with its metadata, and for a child its title.
    number("user_activity"),
    position("replaces", null=True),  # For a retry, where the turn that it replaces started.
    # Its transcript
    position("segment", null=True),
    number("length"),
    number("revision"),
    position("stamp", null=True),
    position("system_message", null=True),  # A body that stands in for the first message.
    number("system_count"),  # How many system messages the transcript starts with.
    position("preview", null=True),
    position("summary", null=True),
    # Its turns
    number("turns"),
    text("span_turn_id", null=True),  # The turn of the segment's last span.
    text("active_turn_id", null=True),
    number("active_start", null=True),
    number("waiting"),
    text("usage"),
)
_c = sessions.c
UNPURGED = _c.purged == literal_column("0")  # Written out, as a partial index needs.
index("sessions_family", _c.family_id)
index("sessions_parent", _c.parent_id, where=_c.parent_id.is_not(None))
index("sessions_workspace", _c.workspace, where=_c.workspace.is_not(None))
index("sessions_owner", _c.owner, _c.id, where=_c.owner.is_not(None))

FAMILY = Query(select(sessions).where(_c.family_id == bindparam("id")))
CHILDREN = Query(select(sessions).where(_c.parent_id == bindparam("id")))


def visible(view: View, session_id: str) -> Row | None:
    """A session's row, whatever its presence. Another owner's is `NotFound`."""
    row = view.rows.find(sessions, session_id)
    if row is not None and view.owner not in (None, row["owner"]):
        raise no_such_session(session_id)
    return row


def stored(view: View, session_id: str) -> Row:
    """The row of a session that can be read."""
    row = visible(view, session_id)
    require_stored(session_id, Presence(row["presence"]) if row else Presence.ABSENT)
    assert row is not None
    return row
