"""Readers that describe a session and its relatives, from the sessions and their lineage."""

from collections import defaultdict
from datetime import datetime
from functools import cache

from sqlalchemy import bindparam, select

from turnlog.domain.aggregates.session import no_such_session
from turnlog.domain.values import jsontext
from turnlog.domain.values.frozen import Frozen, Verbatim
from turnlog.domain.values.jsontext import JsonObject
from turnlog.domain.values.states import CopyKind, Presence, SessionState
from turnlog.projections.families.catalog import ERASED_DETAILS, state_of
from turnlog.projections.families.table import families, holds, tags
from turnlog.projections.sessions import lineage
from turnlog.projections.sessions.table import CHILDREN, FAMILY, UNPURGED, sessions, stored
from turnlog.projections.storage import bodies
from turnlog.projections.storage.projection import to_datetime
from turnlog.projections.storage.rows import Row, Values, shape_of
from turnlog.projections.storage.schema import Among, Query, given
from turnlog.projections.storage.view import View
from turnlog.projections.turns.table import placed_turns

_READABLE = (Presence.STORED.value, Presence.DRAFT.value)
_DELETED = (Presence.DELETED.value, Presence.ABANDONED.value)
_CHILDREN_OF_ANY = Query(select(sessions).where(Among(sessions.c.parent_id, "ids")))
_own_family = select(sessions.c.family_id).where(sessions.c.id == bindparam("id")).scalar_subquery()
_ONE = (
    Query(
        select(sessions, bodies.text_at(sessions.c.details)).where(sessions.c.id == bindparam("id"))
    ),
    Query(select(families, bodies.text_at(families.c.details)).where(families.c.id == _own_family)),
    Query(select(lineage.copies).where(lineage.copies.c.id == bindparam("id"))),
    Query(select(*tags.c["family_id", "tag"]).where(tags.c.family_id == _own_family)),
)
_TAGS = Query(select(*tags.c["family_id", "tag"]).where(Among(tags.c.family_id, "ids")))


class SessionInfo(Frozen):
    """One session.

    `index` is its number among the family's versions. A copy names its `source_id` and
    `source_turn_id`; a child names its `parent_id` and the turn that spawned it. `revision`
    counts changes to the transcript, and `version` all of the session's events. The versions
    of a family share a `title` and `tags`.
    """

    id: str
    title: Verbatim[str | None]
    metadata: Verbatim[JsonObject]
    owner: str | None
    origin: str
    workspace: str | None
    state: SessionState
    archived: bool
    held: bool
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
    tags: tuple[str, ...] = ()


def read_session(view: View, session_id: str, owner: str | None, origin: str | None) -> SessionInfo:
    texts: dict[int, str | None] = {}
    tagged = None
    if not view.is_replay:  # All of it in one request.
        *found, tagged = view.rows.sql.fetch_all([(query, {"id": session_id}) for query in _ONE])
        for table, rows in zip((sessions, families, lineage.copies), found, strict=True):
            row = shape_of(table).row(rows[0]) if rows else None
            view.rows.learn(table, (row["id"] if row else session_id,), row)
            if row and "details" in row:
                texts[row["details"]] = rows[0][-1]
    row = view.rows.find(sessions, session_id)
    if row and (owner not in (None, row["owner"]) or origin not in (None, row["origin"])):
        raise no_such_session(session_id)
    return _describe(view, [stored(view, session_id)], texts, tagged)[0]


def read_sessions(
    view: View, prefix: str, after: str, limit: int, owner: str | None = None, deleted: bool = False
) -> list[SessionInfo]:
    if view.owner is not None and owner not in (None, view.owner):
        return []
    owner = view.owner or owner
    bounds = {"after": after, "least": max(prefix, after), "most": prefix + "\U0010ffff" * 256}
    query = _by_id(owner is not None, deleted)
    return _describe(view, view.rows.whole(sessions, query, owner=owner, limit=limit, **bounds))


@cache
def _by_id(of_owner: bool, deleted: bool) -> Query:
    c, (one, other) = sessions.c, _DELETED if deleted else _READABLE
    query = select(sessions).where(
        c.id != bindparam("after"), c.id >= bindparam("least"), c.id <= bindparam("most")
    )
    query = query.where((c.presence == one) | (c.presence == other))
    if deleted:
        query = query.where(UNPURGED, c.details.is_not(None))
    if of_owner:
        query = query.where(c.owner == bindparam("owner"))
    return Query(query.order_by(c.id).limit(given("limit")))


def read_family(view: View, session_id: str) -> list[SessionInfo]:
    family_id = stored(view, session_id)["family_id"]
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
    session = stored(view, session_id)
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
    stored(view, session_id)
    ids = view.rows.scalars(lineage.OF_SOURCE, id=session_id)
    view.rows.preload(sessions, ids)
    return _oldest_first(view, [view.rows.get(sessions, copy_id) for copy_id in ids])


def _oldest_first(view: View, found: list[Row]) -> list[SessionInfo]:
    readable = [row for row in found if row["presence"] in _READABLE]
    return _describe(view, sorted(readable, key=lambda row: row["created"]))


def _describe(
    view: View,
    found: list[Row],
    texts: dict[int, str | None] | None = None,
    tagged: list[Values] | None = None,
) -> list[SessionInfo]:
    """`texts` and `tagged` are the bodies and the tags, if they have been read."""
    rows, family_ids = view.rows, list({row["family_id"] for row in found})
    rows.preload(lineage.copies, [row["id"] for row in found])
    rows.preload(families, family_ids)
    titled = [row if row["parent_id"] else rows.get(families, row["family_id"]) for row in found]
    if not texts:
        positions = list({row["details"] for row in (*found, *titled)})
        texts = dict(zip(positions, view.texts(positions), strict=True))
    tags_of = defaultdict(list)
    if tagged is None:
        tagged = rows.fetch(_TAGS, ids=jsontext.encode(family_ids))
    for family_id, tag in sorted(tagged):
        tags_of[family_id].append(tag)

    def details(row: Row) -> JsonObject:
        value: JsonObject = view.value(row["details"], texts[row["details"]], ERASED_DETAILS)
        return value

    return [
        _info(
            view,
            row,
            {
                "title": details(with_title)["title"],
                "metadata": details(row)["metadata"],
                "tags": tags_of[row["family_id"]],
            },
        )
        for row, with_title in zip(found, titled, strict=True)
    ]


def _info(view: View, row: Row, details: JsonObject) -> SessionInfo:
    facts = {name: row[name] for name in SessionInfo.model_fields if name in row}
    if copy := view.rows.find(lineage.copies, row["id"]):
        facts |= {"copy_kind": copy["kind"], "index": copy["family_index"]}
        facts |= {"source_id": copy["source_id"], "source_turn_id": copy["turn_id"]}
    facts |= {name: to_datetime(row[name]) for name in ("created_at", "updated_at")}
    facts |= {"usage": jsontext.decode(row["usage"]), "messages": row["length"]}
    archived = view.rows.get(families, row["family_id"])["archived"]
    held = bool((view.rows.find(holds, row["family_id"]) or {}).get("held"))
    return SessionInfo(state=state_of(row), archived=archived, held=held, **facts, **details)
