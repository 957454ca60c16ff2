"""The catalog: one row for each family, latest activity first."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, null, select, tuple_

from turnlog.domain.dialects import text_of
from turnlog.domain.errors import InvalidInput
from turnlog.domain.values import jsontext
from turnlog.domain.values.frozen import Frozen, Verbatim
from turnlog.domain.values.jsontext import JsonObject
from turnlog.domain.values.messages import ERASED, ERASED_MESSAGE
from turnlog.domain.values.states import Presence, SessionState
from turnlog.projections.families.table import IS_LISTED, constant, families, holds, tags
from turnlog.projections.sessions.creations import workspace_of
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage import bodies
from turnlog.projections.storage.projection import to_datetime
from turnlog.projections.storage.rows import Row, shape_of
from turnlog.projections.storage.schema import Query, given
from turnlog.projections.storage.view import View

ERASED_DETAILS = jsontext.encode({"title": ERASED, "metadata": {}})
_CURSOR = re.compile(r"before-([0-9]{1,18})-at-(-?[0-9]{1,18})")
_PREVIEW_LENGTH = 120
_SEARCH_STEP = 500
_NEWEST = 2**62
_SHOWN = ("id", "presence", "ready", "active_turn_id", "waiting", "length", "turns", "details")


class CatalogItem(Frozen):
    """A conversation as a list shows it.

    `id` is the version that was last active or selected, and the metadata, preview, counts and
    state are that version's. `usage` adds up all versions and their children.
    """

    id: str
    family_id: str
    title: Verbatim[str | None]
    preview: Verbatim[str]
    owner: str | None
    workspace: str | None
    archived: bool
    held: bool
    state: SessionState
    versions: int
    messages: int
    turns: int
    usage: dict[str, int | float]
    updated_at: datetime
    tags: tuple[str, ...] = ()
    metadata: Verbatim[JsonObject] = {}  # noqa: RUF012


class CatalogPage(Frozen):
    """Pass `cursor` to get the next page. It is None on the last one."""

    items: list[CatalogItem]
    cursor: str | None


class Filters(NamedTuple):
    owner: str | None
    workspace: str | None
    archived: bool | None
    title: str | None
    tag: str | None
    held: bool | None


class _Found(NamedTuple):
    family: Row
    item: CatalogItem


def state_of(session: Row) -> SessionState:
    if session["presence"] == Presence.DRAFT:
        return SessionState.DRAFT
    if session["active_turn_id"]:
        return SessionState.WAITING if session["waiting"] else SessionState.RUNNING
    return SessionState.IDLE if session["ready"] else SessionState.STARTING


def read_catalog(view: View, limit: int, cursor: str | None, filters: Filters) -> CatalogPage:
    start = _start(cursor)
    if view.owner is not None and filters.owner not in (None, view.owner):
        return CatalogPage(items=[], cursor=None)
    filters = filters._replace(owner=view.owner or filters.owner)
    if filters.workspace is not None:
        filters = filters._replace(workspace=workspace_of(view.rows, filters.workspace))
    step = _SEARCH_STEP if filters.title else limit + 1
    found = list(islice(_walk(view, start, step, filters), limit + 1))
    last = found[limit - 1].family if len(found) > limit else None
    more = last and f"before-{last['activity']}-at-{last['active_at']}"
    return CatalogPage(items=[each.item for each in found[:limit]], cursor=more or None)


def _start(cursor: object) -> dict[str, int]:
    if cursor is None:
        return {"before": _NEWEST, "at": _NEWEST}
    if not (isinstance(cursor, str) and (match := _CURSOR.fullmatch(cursor))):
        raise InvalidInput(
            "cursor is not one that the catalog gave. Pass a page's `cursor`, or None."
        )
    return {"before": int(match[1]), "at": int(match[2])}


def _walk(view: View, start: dict[str, int], step: int, filters: Filters) -> Iterator[_Found]:
    """Activity only rises, so walking down from one moment never meets a family twice."""
    named = {"owner": filters.owner, "workspace": filters.workspace, "tag": filters.tag}
    given_ones = frozenset(name for name, value in named.items() if value is not None)
    queries = _page_queries(given_ones, filters.archived, filters.held, joined=not view.is_replay)
    wanted = (filters.title or "").casefold()
    while True:
        parameters = named | start | {"step": step}
        page, members, tagged = view.rows.sql.fetch_all([(query, parameters) for query in queries])
        found = list(_items(view, page, members, tagged))
        yield from (each for each in found if wanted in (each.item.title or "").casefold())
        if len(found) < step:
            return
        start = {"before": found[-1].family["activity"], "at": found[-1].family["active_at"]}


def _items(view: View, page: list[Any], members: list[Any], tagged: list[Any]) -> Iterator[_Found]:
    versions: Counter[str] = Counter()
    usages: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for family_id, _, parent_id, presence, usage in sorted(members, key=lambda row: row[:2]):
        if parent_id is None and presence == Presence.STORED:
            versions[family_id] += 1
        usages[family_id].update(jsontext.decode(usage))
    tags_of = defaultdict(list)
    for family_id, tag in sorted(tagged):
        tags_of[family_id].append(tag)
    width = len(families.columns)
    for values in page:
        family, session = (
            shape_of(families).row(values),
            dict(zip(_SHOWN, values[width:], strict=False)),
        )
        held, preview, said, titled, own = values[-5:]
        message = view.value(preview, said, ERASED_MESSAGE) if preview else {}
        item = CatalogItem(
            id=session["id"],
            family_id=family["id"],
            title=view.value(family["details"], titled, ERASED_DETAILS)["title"],
            metadata=view.value(session["details"], own, ERASED_DETAILS)["metadata"],
            held=bool(held),
            tags=tuple(tags_of[family["id"]]),
            preview=_shortened(text_of(message)),
            state=state_of(session),
            versions=versions[family["id"]],
            messages=session["length"],
            turns=session["turns"],
            usage=dict(usages[family["id"]]),
            updated_at=to_datetime(family["active_at"]),
            **{name: family[name] for name in ("owner", "workspace", "archived")},
        )
        yield _Found(family, item)


@cache
def _page_queries(
    filters: frozenset[str], archived: bool | None, held: bool | None, *, joined: bool
) -> tuple[Query, Query, Query]:
    """A page's families with their current versions, then their members, then their tags."""
    order = tags.c if "tag" in filters else families.c
    query = select(families).where(IS_LISTED)
    if "tag" in filters:
        query = query.join_from(tags, families, families.c.id == tags.c.family_id)
        query = query.where(tags.c.tag == bindparam("tag"))
    if "owner" in filters:
        query = query.where(order.owner == bindparam("owner"))
    if "workspace" in filters:
        query = query.where(families.c.workspace == bindparam("workspace"))
    if archived is not None:
        query = query.where(families.c.archived == constant(archived))
    if held is not None:
        on_hold = families.c.id.in_(select(holds.c.family_id).where(holds.c.held == constant(1)))
        query = query.where(on_hold if held else ~on_hold)
    page = (
        query.where(tuple_(order.active_at, order.activity) < tuple_(given("at"), given("before")))
        .order_by(order.active_at.desc(), order.activity.desc())
        .limit(given("step"))
        .subquery("page")
    )
    positions = sessions.c.preview, page.c.details, sessions.c.details
    texts: list[ColumnElement[Any]] = [bodies.text_at(at) if joined else null() for at in positions]
    member, tag = sessions.c["family_id", "id", "parent_id", "presence", "usage"], tags.alias("own")
    is_held = select(holds.c.held).where(holds.c.family_id == page.c.id).scalar_subquery()
    return (
        Query(
            select(page, *sessions.c[_SHOWN], is_held, sessions.c.preview, *texts)
            .join_from(page, sessions, sessions.c.id == page.c.current_id, isouter=True)
            .order_by(page.c.active_at.desc(), page.c.activity.desc())
        ),
        Query(select(*member).join_from(page, sessions, sessions.c.family_id == page.c.id)),
        Query(
            select(*tag.c["family_id", "tag"]).join_from(page, tag, tag.c.family_id == page.c.id)
        ),
    )


def _shortened(words: str) -> str:
    line = " ".join(words[: _PREVIEW_LENGTH * 8].split())
    return line if len(line) <= _PREVIEW_LENGTH else line[: _PREVIEW_LENGTH - 1] + "…"
