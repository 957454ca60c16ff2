"""Search. An index only narrows the candidates: each is checked as a scan would check it."""

import re
from collections.abc import Iterator
from heapq import merge
from itertools import groupby, islice
from typing import NamedTuple

from sqlalchemy import bindparam, select

from turnlog.adapters.audit.feed import read_position
from turnlog.adapters.followers import documents
from turnlog.adapters.followers.holders import Holders, title_of
from turnlog.adapters.followers.text_index import OWNER, SESSION, TextIndex, index_on
from turnlog.adapters.followers.words import SearchQuery, label
from turnlog.adapters.sql.connection import Connection
from turnlog.domain.errors import InvalidInput
from turnlog.domain.values.frozen import Frozen, Verbatim
from turnlog.domain.values.states import Presence
from turnlog.projections.sessions import lineage
from turnlog.projections.sessions.table import sessions, stored, visible
from turnlog.projections.storage.rows import Row
from turnlog.projections.storage.schema import Query
from turnlog.projections.storage.view import View

_CURSOR = re.compile(r"hits-before-([0-9]{1,18})")
_LONGEST_STEP = 200
_MOST_TERMS = 32  # More would hardly narrow the candidates.
_OF_OWNER = Query(select(sessions.c.id).where(sessions.c.owner == bindparam("owner")))


class SearchHit(Frozen):
    """`entry_id` is None for a title or a thought. `snippet` is plain text, not markup."""

    session_id: str
    entry_id: int | None
    snippet: Verbatim[str]


class SearchPage(Frozen):
    """Pass `cursor` to get the next page. It is None on the last one."""

    items: list[SearchHit]
    cursor: str | None


class Search(NamedTuple):
    query: str
    owner: str | None
    session_id: str | None
    limit: int
    cursor: str | None
    as_typed: bool = False


class Searched(NamedTuple):
    page: SearchPage
    index_is_behind: bool = False


def read_search(view: View, search: Search) -> Searched:
    query, before = SearchQuery(search.query, as_typed=search.as_typed), _start(view, search.cursor)
    session = None if search.session_id is None else _searched_session(view, search.session_id)
    if query.is_empty or (view.owner and search.owner not in (None, view.owner)):
        return Searched(SearchPage(items=[], cursor=None))
    owner, step = view.owner or search.owner, min(search.limit + 1, _LONGEST_STEP)
    index, indexed = None, None
    if not view.is_replay and isinstance(view.log.sql, Connection):
        index = index_on(view.log.sql)
        indexed = index.position()
    if index is None or indexed is None or not query.terms:
        candidates = _scanned(view, before, owner, session)
    else:
        candidates = _looked_up(view, index, indexed, query, before, owner, session, step)
    hits = _hits(view, query, candidates, Holders(view, owner, session), step)
    found = list(islice(hits, min(search.limit + 1, 2**31)))
    more = f"hits-before-{found[search.limit - 1][0]}" if len(found) > search.limit else None
    page = SearchPage(items=[hit for _, hit in found[: search.limit]], cursor=more)
    return Searched(page, indexed is not None and indexed < before - 1)


def _start(view: View, cursor: object) -> int:
    end = read_position(view) + 1
    if cursor is None:
        return end
    if not (isinstance(cursor, str) and (match := _CURSOR.fullmatch(cursor))):
        raise InvalidInput("cursor is not one that a search gave. Pass a page's `cursor`, or None.")
    return min(int(match[1]), end)


def _searched_session(view: View, session_id: str) -> Row:
    """A session that is not stored can still have thoughts."""
    row = visible(view, session_id)
    return row if row and row["presence"] == Presence.BOUND else stored(view, session_id)


def _hits(
    view: View, query: SearchQuery, candidates: Iterator[int], holders: Holders, step: int
) -> Iterator[tuple[int, SearchHit]]:
    while positions := list(islice(candidates, step)):
        texts = documents.texts_of(view, documents.records_at(view.log, positions))
        found = [(record, line) for record, text in texts if (line := query.snippet_of(text))]
        holders.preload([record for record, _ in found])
        for record, snippet in found:
            if holder := holders.of(record):
                yield record.position, SearchHit(**holder._asdict(), snippet=snippet)
        step = min(step * 2, _LONGEST_STEP)


def _scanned(view: View, before: int, owner: str | None, session: Row | None) -> Iterator[int]:
    """Every position that could have a hit, newest first."""
    if session is not None:
        streams = [f"session:{each}" for each in _with_sources(view, session)]
        found = {*documents.positions_in(view.log, [*streams, f"root:{session['root_id']}"])}
        found.add(title_of(view, session))
    elif owner is not None:
        ids = view.rows.scalars(_OF_OWNER, owner=owner)
        streams = [f"{kind}:{each}" for each in ids for kind in ("session", "root")]
        found = {*documents.positions_in(view.log, streams)}
    else:
        return iter(range(before - 1, 0, -1))
    return iter(sorted((position for position in found if position < before), reverse=True))


def _looked_up(
    view: View,
    index: TextIndex,
    indexed: int,
    query: SearchQuery,
    before: int,
    owner: str | None,
    session: Row | None,
    step: int,
) -> Iterator[int]:
    """What the index has not reached yet, and then what it names, newest first."""
    yield from range(before - 1, indexed, -1)
    before = min(before, indexed + 1)
    others = documents.redacted_between(view.log, indexed, read_position(view))
    labels = [] if owner is None else [label(OWNER, owner)]
    if session is not None:
        labels = [label(SESSION, each) for each in _with_sources(view, session)]
        others.add(title_of(view, session))
    named = index.matches(sorted(query.terms)[:_MOST_TERMS], labels, before, step)
    extra = sorted((position for position in others if position < before), reverse=True)
    yield from (position for position, _ in groupby(merge(named, extra, reverse=True)))


def _with_sources(view: View, session: Row) -> list[str]:
    found = [session["id"]]
    while copy := view.rows.find(lineage.copies, found[-1]):
        found.append(copy["source_id"])
    return found
