"""Families: their latest activity, title, tags and holds. The catalog and retention read them."""

from enum import IntEnum

from sqlalchemy import ColumnElement, bindparam, literal_column, select

from turnlog.domain.aggregates import root
from turnlog.domain.aggregates import session_events as events
from turnlog.domain.aggregates.conversation_copy import CopyKept
from turnlog.domain.aggregates.workspace import WorkspaceMerged
from turnlog.domain.values.states import CopyKind
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage.projection import Moment, Projection
from turnlog.projections.storage.rows import Row, Rows
from turnlog.projections.storage.schema import (
    NUMBER,
    Query,
    derived,
    index,
    number,
    position,
    table,
    text,
    time,
)


class Listing(IntEnum):
    PURGED = -1
    HIDDEN = 0  # It is deleted, or it is a recovery branch that was not kept.
    LISTED = 1


def constant(value: int) -> ColumnElement[int]:
    """A number written into the query, as a partial index needs."""
    return literal_column(str(int(value)), NUMBER)


families = table(
    derived,
    "families",
    text("id", key=True),
    text("current_id"),  # The version that was last active, or was selected since.
    position("activity"),
    time("active_at"),
    number("imported"),  # Whether that time is a source's own.
    number("listing"),
    number("archived"),
    position("details"),  # The body with its title.
    text("owner", null=True),
    text("workspace", null=True),
)
_c = families.c
IS_LISTED = _c.listing == constant(Listing.LISTED)
IS_HIDDEN = _c.listing == constant(Listing.HIDDEN)
_latest = _c.active_at, _c.activity
index("families_activity", *_latest, where=IS_LISTED)
index("families_hidden", *_latest, where=IS_HIDDEN)
index("families_archived", _c.archived, *_latest, where=_c.archived == constant(1))
index("families_owner", _c.owner, *_latest, where=_c.owner.is_not(None) & IS_LISTED)
index("families_workspace", _c.workspace, *_latest, where=_c.workspace.is_not(None))

tags = table(
    derived,
    "tags",
    text("family_id", key=True),
    text("tag", key=True),
    text("owner", null=True),
    position("activity"),  # The family's own, repeated so that a tag's page is one index walk.
    time("active_at"),
)
index("tags_activity", *tags.c["tag", "active_at", "activity"])
index(
    "tags_owner", *tags.c["owner", "tag", "active_at", "activity"], where=tags.c.owner.is_not(None)
)

holds = table(derived, "holds", text("family_id", key=True), number("held"), position("position"))
index("holds_position", holds.c.position)

_IN_WORKSPACE = Query(select(_c.id).where(_c.workspace == bindparam("id")))

projection = Projection()


@projection.on(events.SessionCreated, events.SessionCopied)
def _founded(rows: Rows, event: events.SessionCreated | events.SessionCopied, at: Moment) -> None:
    if event.family_id != event.subject:
        return
    session = titled = rows.get(sessions, event.subject)
    listing = Listing.LISTED
    if isinstance(event, events.SessionCopied):
        source = rows.get(sessions, event.source_id)
        titled = source if source["parent_id"] else rows.get(families, source["family_id"])
        listing = Listing.HIDDEN if event.kind is CopyKind.RECOVERY else listing
    rows.insert(
        families,
        id=event.subject,
        current_id=event.subject,
        activity=at.position,
        active_at=at.time,
        imported=int(at.imported),
        listing=int(listing),
        archived=0,
        details=titled["details"],
        owner=session["owner"],
        workspace=session["workspace"],
    )


@projection.on(
    events.MessagePlaced, events.LeadReplaced, events.TranscriptRewound, events.TurnQueued
)
def _active(rows: Rows, event: events.SessionEvent, at: Moment) -> None:
    """An import need not write in order of time, so of its times the latest stands."""
    session = rows.get(sessions, event.subject)
    family_id, when = session["family_id"], at.time
    if at.imported and (before := rows.get(families, family_id))["imported"]:
        when = max(when, before["active_at"])
    latest = {"activity": at.position, "active_at": when}
    rows.update(
        families, family_id, current_id=session["root_id"], imported=int(at.imported), **latest
    )
    for row in rows.group(tags, family_id):
        rows.update(tags, family_id, row["tag"], **latest)


@projection.on(events.SessionUpdated)
def _renamed(rows: Rows, event: events.SessionUpdated, at: Moment) -> None:
    session = rows.get(sessions, event.subject)
    if session["parent_id"] is None:
        rows.update(families, session["family_id"], details=at.position)


@projection.on(root.VersionSelected)
def _selected(rows: Rows, event: root.VersionSelected, _: Moment) -> None:
    rows.update(families, event.subject, current_id=event.member_id)


@projection.on(root.FamilyTagged)
def _tagged(rows: Rows, event: root.FamilyTagged, _: Moment) -> None:
    family = rows.get(families, event.subject)
    same: Row = {name: family[name] for name in ("owner", "activity", "active_at")}
    _untag(rows, event.subject)
    for tag in event.tags:
        rows.insert(tags, family_id=event.subject, tag=tag, **same)


@projection.on(root.FamilyArchived, root.FamilyRestored)
def _shelved(rows: Rows, event: root.FamilyArchived | root.FamilyRestored, _: Moment) -> None:
    rows.update(families, event.subject, archived=int(isinstance(event, root.FamilyArchived)))


@projection.on(root.FamilyHeld, root.FamilyReleased)
def _held(rows: Rows, event: root.FamilyHeld | root.FamilyReleased, at: Moment) -> None:
    held = int(isinstance(event, root.FamilyHeld))
    rows.replace(holds, family_id=event.subject, held=held, position=at.position)


@projection.on(CopyKept)
def _kept(rows: Rows, event: CopyKept, _: Moment) -> None:
    rows.update(families, event.subject, listing=int(Listing.LISTED))


@projection.on(events.SessionDeleted, events.SessionPurged)
def _deleted(rows: Rows, event: events.SessionDeleted | events.SessionPurged, _: Moment) -> None:
    if rows.get(sessions, event.subject)["family_id"] == event.subject:
        listing = Listing.PURGED if isinstance(event, events.SessionPurged) else Listing.HIDDEN
        rows.update(families, event.subject, listing=int(listing))
        _untag(rows, event.subject)


@projection.on(WorkspaceMerged)
def _merged(rows: Rows, event: WorkspaceMerged, _: Moment) -> None:
    for family_id in rows.scalars(_IN_WORKSPACE, id=event.subject):
        rows.update(families, family_id, workspace=event.into)


def _untag(rows: Rows, family_id: str) -> None:
    for row in rows.group(tags, family_id):
        rows.delete(tags, family_id, row["tag"])
