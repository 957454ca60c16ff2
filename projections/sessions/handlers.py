"""How events change a session's row. This is that table's only writer."""

from sqlalchemy import bindparam, select

from turnlog.domain.aggregates import session_events as events
from turnlog.domain.aggregates.workspace import WorkspaceMerged
from turnlog.domain.values import jsontext
from turnlog.domain.values.messages import Role
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage.projection import Moment, Projection
from turnlog.projections.storage.rows import Row, Rows
from turnlog.projections.storage.schema import Query
from turnlog.projections.transcripts.segments import SPOKEN, segments
from turnlog.projections.turns.table import replaced_totals

_COUNTERS = ("purged", "user_activity", "length", "revision", "system_count", "turns", "waiting")
_BLANK = dict.fromkeys(_COUNTERS, 0) | {"ready": 1, "usage": "{}"}
_IN_WORKSPACE = Query(select(sessions.c.id).where(sessions.c.workspace == bindparam("id")))

projection = Projection()


@projection.on(events.SessionCreated, events.SessionCopied, events.SessionBound)
def _begun(rows: Rows, event: events.SessionEvent, at: Moment) -> None:
    times = {"created": at.position, "created_at": at.time}
    write = rows.insert if event.originator_version == 1 else rows.replace
    write(sessions, id=event.subject, **(_BLANK | times | _identity(rows, event, at)))


@projection.on(events.SessionEvent)
def _advanced(rows: Rows, event: events.SessionEvent, at: Moment) -> None:
    row = rows.get(sessions, event.subject)
    if isinstance(event, events.MessagePlaced):
        changes = _placed(row, event, at)
    else:
        changes = _changes(rows, row, event, at)
    if event.is_user_activity:
        changes["user_activity"] = row["user_activity"] + 1
    if (presence := event.presence) and presence != row["presence"]:
        changes["presence"] = presence.value
    rows.update(
        sessions, row["id"], version=event.originator_version, updated_at=at.time, **changes
    )


@projection.on(WorkspaceMerged)
def _merged(rows: Rows, event: WorkspaceMerged, _: Moment) -> None:
    for session_id in rows.scalars(_IN_WORKSPACE, id=event.subject):
        rows.update(sessions, session_id, workspace=event.into)


def _identity(rows: Rows, event: events.SessionEvent, at: Moment) -> Row:
    match event:
        case events.SessionCreated():
            parent = rows.get(sessions, event.parent_id) if event.parent_id else None
            same = (
                "root_id",
                "family_id",
                "parent_id",
                "parent_turn_id",
                "agent",
                "owner",
                "origin",
            )
            return {name: getattr(event, name) for name in same} | {
                "workspace": parent["workspace"] if parent else event.workspace,
                "ready": int(event.ready),
                "details": at.position,
                "segment": at.position,
            }
        case events.SessionCopied():
            source = rows.get(sessions, event.source_id)
            own = {
                "root_id": event.subject,
                "family_id": event.family_id,
                "replaces": event.replaces,
            }
            return own | {
                name: source[name] for name in ("owner", "origin", "workspace", "details")
            }
    assert isinstance(event, events.SessionBound)
    owner = rows.get(sessions, event.root_id)["owner"]
    return {"root_id": event.root_id, "family_id": event.family_id, "owner": owner}


def _placed(row: Row, event: events.MessagePlaced, at: Moment) -> Row:
    changes: Row = {"length": event.index + 1, "revision": event.revision}
    if row["stamp"]:
        changes["stamp"] = None
    if event.role in SPOKEN and not event.calls:
        changes["preview"] = event.shared or at.position
    elif event.role is Role.SYSTEM and row["system_count"] == event.index:
        changes["system_count"] = event.index + 1
    if event.turn_id not in (None, row["span_turn_id"]):
        changes["span_turn_id"] = event.turn_id
    if isinstance(event, events.TurnOpened):
        changes["turns"] = event.number
        if isinstance(event, events.TurnAdmitted):
            changes |= {"active_turn_id": event.turn_id, "active_start": event.index}
    return changes


def _changes(rows: Rows, row: Row, event: events.SessionEvent, at: Moment) -> Row:
    match event:
        case events.TurnEnded():
            return {"active_turn_id": None, "active_start": None, "waiting": 0}
        case events.TurnPaused() | events.TurnResumed():
            return {"waiting": int(isinstance(event, events.TurnPaused))}
        case events.UsageEvent():
            usage, replaced = jsontext.decode(row["usage"]), replaced_totals(rows, event)
            for name in replaced | event.totals:
                usage[name] = usage.get(name, 0) - replaced.get(name, 0) + event.totals.get(name, 0)
            return {"usage": jsontext.encode(usage)}
        case events.SessionCopied() | events.TranscriptRewound():
            segment = rows.get(segments, at.position)
            same = ("revision", "system_message", "system_count", "summary", "preview")
            cut = {"segment": at.position, "length": event.length, "turns": event.turns}
            return (
                {name: segment[name] for name in same} | cut | {"stamp": None, "span_turn_id": None}
            )
        case events.LeadReplaced():
            return {"system_message": at.position, "revision": event.revision, "stamp": None}
        case events.TranscriptStamped():
            return {"revision": event.revision, "stamp": at.position}
        case events.TranscriptCompacted():
            return {"summary": at.position}
        case events.SessionUpdated():
            return {"details": at.position}
        case events.SessionReadied():
            return {"ready": 1}
        case events.SessionPurged():
            return {"purged": 1}
    return {}
