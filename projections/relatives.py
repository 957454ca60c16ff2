"""Readers that describe a session and its relatives, from the sessions and their lineage."""

from datetime import datetime

from sqlalchemy import bindparam, select

from turnlog.domain import jsontext
from turnlog.domain.aggregates.session import no_such_session
from turnlog.domain.frozen import Frozen, Verbatim
from turnlog.domain.jsontext import JsonObject
from turnlog.domain.states import CopyKind, Presence, SessionState
from turnlog.projections import lineage
from turnlog.projections.catalog import ERASED_DETAILS, families, state_of
from turnlog.projections.sessions import CHILDREN, FAMILY, sessions, stored
from turnlog.projections.storage.projection import to_datetime
from turnlog.projections.storage.rows import Row
from turnlog.projections.storage.schema import Among, Query, given
from turnlog.projections.storage.view import View
from turnlog.projections.turns import placed_turns

_READABLE = (Presence.STORED.value, Presence.DRAFT.value)
_CHILDREN_OF_ANY = Query(select(sessions).where(Among(sessions.c.parent_id, "ids")))
_BY_ID = Query(
    select(sessions)
    .where(
        sessions.c.id > bindparam("after"),
        sessions.c.id >= bindparam("least"),
        sessions.c.id <= bindparam("most"),
    )
    .where((sessions.c.presence == _READABLE[0]) | (sessions.c.presence == _READABLE[1]))
    .order_by(sessions.c.id)
    .limit(given("limit"))
)


class SessionInfo(Frozen):
    """One session.

    `index` is its number among the family's versions. A copy names its `source_id` and
    `source_turn_id`; a child names its `parent_id` and the turn that spawned it. `revision`
    counts changes to the transcript, and `version` all of the session's events.
    """

    id: str
    title: Verbatim[str | None]
    metadata: Verbatim[JsonObject]
    owner: str | None
    origin: str
    workspace: str | None
    state: SessionState
    archived: bool
    root_id: str
    family_id: str
    index: int = 1
    parent_id: str | None
    parent_turn_id: str | None
    agent: str | None
    copy_kind: CopyKind | None = None
    source_id: str | None = None
    source_turn_id: str | None = None
    active_turn_id: str | None
    messages: int
    turns: int
    usage: dict[str, int | float]
    revision: int
    version: int
    created_at: datetime
    updated_at: datetime


def read_session(view: View, session_id: str, owner: str | None, origin: str | None) -> SessionInfo:
    row = view.rows.find(sessions, session_id)
    if row and (owner not in (None, row["owner"]) or origin not in (None, row["origin"])):
        raise no_such_session(session_id)
    return _describe(view, [stored(view.rows, session_id)])[0]


def read_sessions(view: View, prefix: str, after: str, limit: int) -> list[SessionInfo]:
    bounds = {"after": after, "least": prefix, "most": prefix + "\U0010ffff" * 256}
    return _describe(view, view.rows.whole(sessions, _BY_ID, limit=limit, **bounds))


def read_family(view: View, session_id: str) -> list[SessionInfo]:
    family_id = stored(view.rows, session_id)["family_id"]
    return _oldest_first(
        view,
        [
            row
            for row in view.rows.whole(sessions, FAMILY, id=family_id)
            if row["parent_id"] is None
            and (row["presence"] == Presence.STORED or row["id"] == session_id)
        ],
    )


def read_children(view: View, session_id: str) -> list[SessionInfo]:
    """A session's own children, and those spawned in the turns that it inherited."""
    session = stored(view.rows, session_id)
    found = view.rows.whole(sessions, CHILDREN, id=session_id)
    if view.rows.find(lineage.copies, session_id):
        kept = {(turn["session_id"], turn["id"]) for turn in placed_turns(view.rows, session)}
        sources = jsontext.encode(list({source for source, _ in kept} - {session_id}))
        found += [
            child
            for child in view.rows.whole(sessions, _CHILDREN_OF_ANY, ids=sources)
            if (child["parent_id"], child["parent_turn_id"]) in kept
            and child["created"] < session["created"]
        ]
    return _oldest_first(view, found)


def read_copies(view: View, session_id: str) -> list[SessionInfo]:
    stored(view.rows, session_id)
    ids = view.rows.scalars(lineage.OF_SOURCE, id=session_id)
    view.rows.preload(sessions, ids)
    return _oldest_first(view, [view.rows.get(sessions, copy_id) for copy_id in ids])


def _oldest_first(view: View, found: list[Row]) -> list[SessionInfo]:
    readable = [row for row in found if row["presence"] in _READABLE]
    return _describe(view, sorted(readable, key=lambda row: row["created"]))


def _describe(view: View, found: list[Row]) -> list[SessionInfo]:
    view.rows.preload(lineage.copies, [row["id"] for row in found])
    view.rows.preload(families, {row["family_id"] for row in found})
    all_details = view.values([row["details"] for row in found], ERASED_DETAILS)
    return [_info(view, row, details) for row, details in zip(found, all_details, strict=True)]


def _info(view: View, row: Row, details: JsonObject) -> SessionInfo:
    facts = {name: row[name] for name in SessionInfo.model_fields if name in row}
    if copy := view.rows.find(lineage.copies, row["id"]):
        facts |= {"copy_kind": copy["kind"], "index": copy["family_index"]}
        facts |= {"source_id": copy["source_id"], "source_turn_id": copy["turn_id"]}
    facts |= {name: to_datetime(row[name]) for name in ("created_at", "updated_at")}
    facts |= {"usage": jsontext.decode(row["usage"]), "messages": row["length"]}
    archived = view.rows.get(families, row["family_id"])["archived"]
    return SessionInfo(state=state_of(row), archived=archived, **facts, **details)
