"""The catalog: one row for each family, latest activity first."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from functools import cache
from itertools import islice
from typing import NamedTuple

from sqlalchemy import bindparam, literal_column, select

from turnlog.domain import jsontext
from turnlog.domain.aggregates import session_events as events
from turnlog.domain.aggregates.conversation_copy import CopyKept
from turnlog.domain.aggregates.root import FamilyArchived, FamilyRestored
from turnlog.domain.aggregates.workspace import WorkspaceMerged
from turnlog.domain.errors import InvalidInput
from turnlog.domain.frozen import Frozen, Verbatim
from turnlog.domain.gist import text_of
from turnlog.domain.messages import ERASED, ERASED_MESSAGE
from turnlog.domain.states import CopyKind, Presence, SessionState
from turnlog.projections.creations import owner_of
from turnlog.projections.sessions import sessions
from turnlog.projections.storage.projection import Place, Projection, to_datetime
from turnlog.projections.storage.rows import Row, Rows
from turnlog.projections.storage.schema import (
    NUMBER,
    Among,
    Query,
    derived,
    given,
    index,
    number,
    table,
    text,
)
from turnlog.projections.storage.view import View

families = table(
    derived,
    "families",
    text("id", key=True),
    text("current_id"),  # The version that was last active.
    number("activity"),  # The position of that activity.
    number("active_at"),
    number("listed"),  # A recovery branch is not, until it is kept.
    number("archived"),
    number("details"),
    text("owner", null=True),
    text("workspace", null=True),
)
_c = families.c
_YES, _NO = literal_column("1", NUMBER), literal_column("0", NUMBER)  # As partial indexes need.
index("families_activity", _c.activity)
index("families_archived", _c.archived, _c.activity, where=_c.archived == _YES)
index("families_owner", _c.owner, _c.activity, where=_c.owner.is_not(None))
index("families_workspace", _c.workspace, _c.activity, where=_c.workspace.is_not(None))

_IN_WORKSPACE = Query(select(_c.id).where(_c.workspace == bindparam("id")))
_MEMBERS = Query(
    select(*sessions.c["family_id", "parent_id", "presence", "usage"])
    .where(Among(sessions.c.family_id, "ids"))
    .order_by(sessions.c.family_id, sessions.c.id)
)
ERASED_DETAILS = jsontext.encode({"title": ERASED, "metadata": {}})
_PREVIEW_LENGTH = 120
_SEARCH_STEP = 500

projection = Projection()


@projection.on(events.SessionCreated, events.SessionCopied)
def _founded(rows: Rows, event: events.SessionCreated | events.SessionCopied, at: Place) -> None:
    if event.family_id != event.subject:
        return
    session = rows.get(sessions, event.subject)
    provisional = isinstance(event, events.SessionCopied) and event.kind is CopyKind.RECOVERY
    rows.insert(
        families,
        id=event.subject,
        current_id=event.subject,
        activity=at.position,
        active_at=at.time,
        listed=int(not provisional),
        archived=0,
        **{name: session[name] for name in ("details", "owner", "workspace")},
    )


@projection.on(
    events.MessagePlaced, events.LeadReplaced, events.TranscriptRewound, events.TurnQueued
)
def _active(rows: Rows, event: events.SessionEvent, at: Place) -> None:
    session = rows.get(sessions, event.subject)
    latest = {"current_id": session["root_id"], "activity": at.position, "active_at": at.time}
    rows.update(families, session["family_id"], **latest)


@projection.on(events.SessionUpdated)
def _renamed(rows: Rows, event: events.SessionUpdated, at: Place) -> None:
    session = rows.get(sessions, event.subject)
    if session["parent_id"] is None:
        rows.update(families, session["family_id"], details=at.position)


@projection.on(FamilyArchived, FamilyRestored)
def _shelved(rows: Rows, event: FamilyArchived | FamilyRestored, _: Place) -> None:
    rows.update(families, event.subject, archived=int(isinstance(event, FamilyArchived)))


@projection.on(CopyKept)
def _kept(rows: Rows, event: CopyKept, _: Place) -> None:
    rows.update(families, event.subject, listed=1)


@projection.on(events.SessionDeleted)
def _deleted(rows: Rows, event: events.SessionDeleted, _: Place) -> None:
    rows.delete(families, event.subject)


@projection.on(WorkspaceMerged)
def _merged(rows: Rows, event: WorkspaceMerged, _: Place) -> None:
    for family_id in rows.scalars(_IN_WORKSPACE, id=event.subject):
        rows.update(families, family_id, workspace=event.into)


class CatalogItem(Frozen):
    """A conversation as a list shows it.

    `id` is the version that was last active, and the preview, counts and state are that
    version's. `usage` adds up all versions and their children.
    """

    id: str
    family_id: str
    title: Verbatim[str | None]
    preview: Verbatim[str]
    owner: str | None
    workspace: str | None
    archived: bool
    state: SessionState
    versions: int
    messages: int
    turns: int
    usage: dict[str, int | float]
    updated_at: datetime


class CatalogPage(Frozen):
    """Pass `cursor` to get the next page. It is None on the last one."""

    items: list[CatalogItem]
    cursor: str | None


class Filters(NamedTuple):
    owner: str | None
    workspace: str | None
    archived: bool | None
    title: str | None


def state_of(session: Row) -> SessionState:
    if session["presence"] == Presence.DRAFT:
        return SessionState.DRAFT
    if session["active_turn_id"]:
        return SessionState.WAITING if session["waiting"] else SessionState.RUNNING
    return SessionState.IDLE if session["ready"] else SessionState.STARTING


def read_catalog(view: View, limit: int, cursor: str | None, filters: Filters) -> CatalogPage:
    if filters.workspace is not None:
        filters = filters._replace(workspace=owner_of(view.rows, filters.workspace))
    step = _SEARCH_STEP if filters.title else limit + 1
    found = list(islice(_walk(view, _position_in(cursor), step, filters), limit + 1))
    page = found[:limit]
    more = f"before-{page[-1]['activity']}" if len(found) > limit else None
    return CatalogPage(items=_items(view, page), cursor=more)


def _position_in(cursor: object) -> int:
    if cursor is None:
        return 2**62
    if isinstance(cursor, str) and (match := re.fullmatch(r"before-([0-9]{1,18})", cursor)):
        return int(match[1])
    raise InvalidInput("cursor is not one that the catalog gave. Pass a page's `cursor`, or None.")


def _walk(view: View, before: int, step: int, filters: Filters) -> Iterator[Row]:
    """Activity only rises, so walking down from a position never meets a family twice."""
    query = _page_query(filters.owner is not None, filters.workspace is not None, filters.archived)
    wanted = (filters.title or "").casefold()
    named = {"owner": filters.owner, "workspace": filters.workspace}
    while found := view.rows.whole(families, query, before=before, step=step, **named):
        all_details = view.values([family["details"] for family in found], ERASED_DETAILS)
        for family, details in zip(found, all_details, strict=True):
            if wanted in (details["title"] or "").casefold():
                yield family | {"title": details["title"]}
        before = found[-1]["activity"]


@cache
def _page_query(by_owner: bool, by_workspace: bool, archived: bool | None) -> Query:
    query = select(families).where(_c.activity < given("before"), _c.listed == _YES)
    if by_owner:
        query = query.where(_c.owner == bindparam("owner"))
    if by_workspace:
        query = query.where(_c.workspace == bindparam("workspace"))
    if archived is not None:
        query = query.where(_c.archived == (_YES if archived else _NO))
    return Query(query.order_by(_c.activity.desc()).limit(given("step")))


def _items(view: View, page: list[Row]) -> list[CatalogItem]:
    view.rows.preload(sessions, [family["current_id"] for family in page])
    current = [view.rows.get(sessions, family["current_id"]) for family in page]
    positions = [session["preview"] for session in current if session["preview"]]
    previews = view.by_position(positions, ERASED_MESSAGE)
    versions: Counter[str] = Counter()
    usages: dict[str, Counter[str]] = {family["id"]: Counter() for family in page}
    members = view.rows.fetch(_MEMBERS, ids=jsontext.encode(list(usages)))
    for family_id, parent_id, presence, usage in members:
        if parent_id is None and presence == Presence.STORED:
            versions[family_id] += 1
        usages[family_id].update(jsontext.decode(usage))
    return [
        CatalogItem(
            id=session["id"],
            family_id=family["id"],
            preview=_shortened(text_of(previews.get(session["preview"], {}))),
            state=state_of(session),
            versions=versions[family["id"]],
            messages=session["length"],
            turns=session["turns"],
            usage=dict(usages[family["id"]]),
            updated_at=to_datetime(family["active_at"]),
            **{name: family[name] for name in ("title", "owner", "workspace", "archived")},
        )
        for family, session in zip(page, current, strict=True)
    ]


def _shortened(words: str) -> str:
    line = " ".join(words[: _PREVIEW_LENGTH * 8].split())
    return line if len(line) <= _PREVIEW_LENGTH else line[: _PREVIEW_LENGTH - 1] + "…"
