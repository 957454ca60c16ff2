"""The answers that a family has at one point: a turn, and the retries that replace it."""

from sqlalchemy import bindparam, select

from turnlog.domain.aggregates.session_events import TurnOpened
from turnlog.domain.values.frozen import Frozen
from turnlog.domain.values.states import Presence
from turnlog.projections.sessions.lineage import copies
from turnlog.projections.sessions.table import sessions, stored
from turnlog.projections.storage.projection import Moment, Projection
from turnlog.projections.storage.rows import Rows
from turnlog.projections.storage.schema import Query, derived, given, index, position, table, text
from turnlog.projections.storage.view import View
from turnlog.projections.turns.table import require_span

versions = table(
    derived,
    "versions",
    position("position", key=True),  # Where a retry's first turn started.
    position("original"),  # Where the first of the turns that it is an alternative to started.
    text("family_id"),
    text("session_id"),
    text("turn_id"),
    text("source_id"),
    text("source_turn_id"),
)
index("versions_original", versions.c.original, versions.c.family_id)

_OF_ORIGINAL = Query(
    select(versions)
    .where(versions.c.original == given("original"), versions.c.family_id == bindparam("family_id"))
    .order_by(versions.c.position)
)

projection = Projection()


@projection.on(TurnOpened)
def _retried(rows: Rows, event: TurnOpened, at: Moment) -> None:
    session = rows.get(sessions, event.subject)
    if session["presence"] != Presence.DRAFT:
        return
    copy = rows.get(copies, event.subject)
    rows.insert(
        versions,
        position=at.position,
        original=_original(rows, session["family_id"], session["replaces"]),
        family_id=session["family_id"],
        session_id=event.subject,
        turn_id=event.turn_id,
        source_id=copy["source_id"],
        source_turn_id=copy["turn_id"],
    )


class Alternative(Frozen):
    """One answer at a point in a conversation: a version that has it, and its turn there."""

    session_id: str
    turn_id: str


def read_alternatives(view: View, session_id: str, turn_id: str) -> list[Alternative]:
    """The asked turn is named by the asked session, even if that only inherited it."""
    session = stored(view, session_id)
    asked, family_id = require_span(view.rows, session, turn_id).turn.position, session["family_id"]
    original = _original(view.rows, family_id, asked)
    retries = view.rows.whole(versions, _OF_ORIGINAL, original=original, family_id=family_id)
    found = {original: (retries[0]["source_id"], retries[0]["source_turn_id"])} if retries else {}
    found |= {row["position"]: (row["session_id"], row["turn_id"]) for row in retries}
    found[asked] = session_id, turn_id
    return [Alternative(session_id=version, turn_id=turn) for version, turn in found.values()]


def _original(rows: Rows, family_id: str, started: int) -> int:
    row = rows.find(versions, started)
    return int(row["original"]) if row and row["family_id"] == family_id else started
