"""One row for each session id: who it is, and where its transcript and turns stand."""

from sqlalchemy import bindparam, select

from turnlog.domain.aggregates import session_events as events
from turnlog.domain.aggregates.session import require_stored
from turnlog.domain.aggregates.workspace import WorkspaceMerged
from turnlog.domain.states import CopyKind, Presence
from turnlog.projections.storage.projection import Place, Projection
from turnlog.projections.storage.rows import Row, Rows
from turnlog.projections.storage.schema import Query, derived, index, number, table, text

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
    number("created"),
    number("created_at"),
    number("updated_at"),
    number("details", null=True),  # The body with its title and metadata.
    number("heard"),
    # Kept by `transcripts`
    number("segment", null=True),
    number("length"),
    number("revision"),
    number("stamp", null=True),
    number("lead", null=True),  # A body that stands in for the first message.
    number("leading"),  # How many system messages the transcript starts with.
    number("preview", null=True),
    # Kept by `summaries`
    number("summary", null=True),
    # Kept by `turns`
    number("turns"),
    text("span_turn_id", null=True),  # The turn of the segment's last span.
    text("active_turn_id", null=True),
    number("active_start", null=True),
    number("waiting"),
    text("usage"),
)
index("sessions_family", sessions.c.family_id)
index("sessions_parent", sessions.c.parent_id, where=sessions.c.parent_id.is_not(None))
index("sessions_workspace", sessions.c.workspace, where=sessions.c.workspace.is_not(None))

_COUNTERS = ("purged", "version", "heard", "length", "revision", "leading", "turns", "waiting")
FAMILY = Query(select(sessions).where(sessions.c.family_id == bindparam("id")))
CHILDREN = Query(select(sessions).where(sessions.c.parent_id == bindparam("id")))
_IN_WORKSPACE = Query(select(sessions.c.id).where(sessions.c.workspace == bindparam("id")))

projection = Projection()


def stored(rows: Rows, session_id: str) -> Row:
    """The row of a session that can be read."""
    row = rows.find(sessions, session_id)
    require_stored(session_id, Presence(row["presence"]) if row else Presence.ABSENT)
    return rows.get(sessions, session_id)


def _begin(rows: Rows, session_id: str, at: Place, presence: Presence, **identity: object) -> None:
    times = {"created": at.position, "created_at": at.time, "updated_at": at.time}
    blank = dict.fromkeys(_COUNTERS, 0) | times | {"ready": 1, "usage": "{}"}
    write = rows.replace if rows.find(sessions, session_id) else rows.insert
    write(sessions, id=session_id, presence=presence.value, **(blank | identity))


@projection.on(events.SessionCreated)
def _created(rows: Rows, event: events.SessionCreated, at: Place) -> None:
    parent = rows.get(sessions, event.parent_id) if event.parent_id else None
    _begin(
        rows,
        event.subject,
        at,
        Presence.STORED,
        root_id=event.root_id,
        family_id=event.family_id,
        parent_id=event.parent_id,
        parent_turn_id=event.parent_turn_id,
        agent=event.agent,
        owner=event.owner,
        origin=event.origin,
        workspace=parent["workspace"] if parent else event.workspace,
        ready=int(event.ready),
        details=at.position,
    )


@projection.on(events.SessionCopied)
def _copied(rows: Rows, event: events.SessionCopied, at: Place) -> None:
    source = rows.get(sessions, event.source_id)
    inherited = {name: source[name] for name in ("owner", "origin", "workspace", "details")}
    presence = Presence.DRAFT if event.kind is CopyKind.RETRY else Presence.STORED
    ancestry = {"root_id": event.subject, "family_id": event.family_id}
    _begin(rows, event.subject, at, presence, **ancestry, **inherited)


@projection.on(events.SessionBound)
def _bound(rows: Rows, event: events.SessionBound, at: Place) -> None:
    ancestry = {"root_id": event.root_id, "family_id": event.family_id}
    _begin(rows, event.subject, at, Presence.BOUND, **ancestry)


@projection.on(events.SessionEvent)
def _advanced(rows: Rows, event: events.SessionEvent, at: Place) -> None:
    row = rows.get(sessions, event.subject)
    version, heard = event.originator_version, row["heard"] + event.heard
    rows.update(sessions, row["id"], version=version, updated_at=at.time, heard=heard)


@projection.on(events.TurnOpened)
def _admitted(rows: Rows, event: events.TurnOpened, _: Place) -> None:
    rows.update(sessions, event.subject, presence=Presence.STORED.value)


@projection.on(events.SessionReadied)
def _readied(rows: Rows, event: events.SessionReadied, _: Place) -> None:
    rows.update(sessions, event.subject, ready=1)


@projection.on(events.SessionUpdated)
def _updated(rows: Rows, event: events.SessionUpdated, at: Place) -> None:
    rows.update(sessions, event.subject, details=at.position)


@projection.on(events.SessionDeleted)
def _deleted(rows: Rows, event: events.SessionDeleted, _: Place) -> None:
    presence = Presence.ABANDONED if event.abandoned else Presence.DELETED
    rows.update(sessions, event.subject, presence=presence.value)


@projection.on(events.SessionPurged)
def _purged(rows: Rows, event: events.SessionPurged, _: Place) -> None:
    rows.update(sessions, event.subject, purged=1)


@projection.on(WorkspaceMerged)
def _merged(rows: Rows, event: WorkspaceMerged, _: Place) -> None:
    for session_id in rows.scalars(_IN_WORKSPACE, id=event.subject):
        rows.update(sessions, session_id, workspace=event.into)
