"""Lists Pydantic AI's conversations through the catalog's indexes.

The catalog filters by owner and is ordered by the last change to a transcript. Pydantic AI filters
by scope and orders by the last save. Where those differ, the conversation has a tag. The catalog
has no child sessions, so for a conversation in one, the top-level session above it has the tag.
"""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from datetime import UTC, datetime
from functools import partial
from typing import Any, NamedTuple

from pydantic_ai.conversation_store import ConversationRecord

import turnlog
from turnlog.adapters.frameworks._commits import Change
from turnlog.adapters.frameworks._names import fit, sessions_under
from turnlog.adapters.frameworks._retries import Outdated, retrying
from turnlog.adapters.frameworks.pydantic_ai._messages import FIELD
from turnlog.adapters.frameworks.pydantic_ai._records import read_record

_SAVED_UNCHANGED = "pydantic_ai/saved-unchanged"  # Its last save changed no message.
_IN_CHILDREN = "pydantic_ai/in-children"  # A session below it holds a conversation.
_ALWAYS = datetime.max.replace(tzinfo=UTC)  # For one that the catalog would never lead to.


class Untagged(NamedTuple):
    """A conversation that may lack a tag, and a time no earlier than its last save."""

    session_id: str
    scope: str | None
    saved_by: datetime


def owner_for(scope: str | None) -> str | None:
    return None if scope is None else fit(scope, 256, reserved="")


async def tag(log: turnlog.Log, change: Change, record: ConversationRecord, *, saved: bool) -> None:
    """Tag a conversation that the catalog would misplace. One that the change creates never is."""
    if (session := change.session) is None:
        return
    top = await _top_level(log, session)
    tags = set(top.tags)
    if record.scope is not None and owner_for(record.scope) != top.owner:
        tags.add(_scope_tag(record.scope))
    if top is not session:
        tags.add(_IN_CHILDREN)
    elif saved and change.revision == session.revision:
        tags.add(_SAVED_UNCHANGED)
    elif saved:
        tags.discard(_SAVED_UNCHANGED)
    if tags != set(top.tags):
        if top is not session:
            change.rely_on(top.id, top)
        change.batch.update_session(top.id, tags=sorted(tags))


async def find_untagged(log: turnlog.Log) -> list[Untagged]:
    """Scan the log for the conversations that turnlog 1 saved last, latest first."""
    found = []
    async for session in sessions_under(log, None):
        kept = session.metadata.get(FIELD)
        if isinstance(kept, dict) and isinstance(record := kept.get("record"), dict):
            scope = record.get("scope")
            missed = session.parent_id or (scope is not None and owner_for(scope) != session.owner)
            found.append(Untagged(session.id, scope, _ALWAYS if missed else session.updated_at))
    return sorted(found, key=lambda each: each.saved_by, reverse=True)


async def read_records(
    log: turnlog.Log, scope: str | None, limit: int | None, untagged: list[Untagged]
) -> list[ConversationRecord]:
    found: dict[str, ConversationRecord] = {}
    seen: set[str] = set()

    def latest() -> list[ConversationRecord]:
        return sorted(found.values(), key=lambda record: record.updated_at, reverse=True)[:limit]

    def is_too_old(time: datetime) -> bool:
        return limit is not None and len(found) >= limit and time < latest()[-1].updated_at

    async def add(session_id: str, *, children: bool = False) -> None:
        if session_id in seen:
            return
        with suppress(turnlog.Deleted, turnlog.NotFound):
            versions = await retrying(partial(_read_versions, log, session_id))
            seen.update(versions)
            found.update({id: r for id, r in versions.items() if r and scope in (None, r.scope)})
            for version in versions if children else ():
                for child in await log.read.children(version):
                    await add(child.id, children=True)

    async def walk(*, whole: bool, **filters: Any) -> None:
        async with aclosing(_catalog(log, **filters)) as items:
            async for item in items:
                if not whole and is_too_old(item.updated_at):
                    return
                if FIELD in item.metadata or _IN_CHILDREN in item.tags:
                    await add(item.id, children=_IN_CHILDREN in item.tags)

    if limit == 0:
        return []
    await walk(whole=False, owner=owner_for(scope))
    if scope is not None:
        await walk(whole=True, tag=_scope_tag(scope))
    if limit is not None:  # The first walk may have stopped short of these.
        for name in (_SAVED_UNCHANGED, _IN_CHILDREN):
            await walk(whole=True, owner=owner_for(scope), tag=name)
    for each in untagged:
        if scope in (None, each.scope):
            if is_too_old(each.saved_by):
                break
            await add(each.session_id)
    return latest()


async def _top_level(log: turnlog.Log, session: turnlog.SessionInfo) -> turnlog.SessionInfo:
    try:
        while session.parent_id:
            session = await log.read.session(session.parent_id)
    except turnlog.Deleted:  # Just now, and its children with it.
        raise Outdated from None
    return session


async def _read_versions(log: turnlog.Log, session_id: str) -> dict[str, ConversationRecord | None]:
    records: dict[str, ConversationRecord | None] = {}
    first = await log.read.session(session_id)
    for session in [first] if first.parent_id else await log.read.family(session_id):
        records[session.id] = None
        if FIELD in session.metadata and session.state is not turnlog.SessionState.DRAFT:
            with suppress(turnlog.Conflict):
                records[session.id] = await read_record(log, session)
    return records


async def _catalog(log: turnlog.Log, **filters: Any) -> AsyncGenerator[turnlog.CatalogItem, None]:
    cursor = None
    while True:
        page = await log.read.catalog(archived=None, cursor=cursor, **filters)
        for item in page.items:
            yield item
        if (cursor := page.cursor) is None:
            return


def _scope_tag(scope: str) -> str:
    return f"pydantic_ai/scope/{fit(scope, 200)}"
