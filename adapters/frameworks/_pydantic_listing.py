"""Lists Pydantic AI's conversations through the catalog's indexes.

The catalog filters by owner and is ordered by the last change to a transcript. Pydantic AI filters
by scope and orders by the last save. Where those differ, the conversation has a tag.
"""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from functools import partial
from typing import Any

from pydantic_ai.conversation_store import ConversationRecord

import turnlog
from turnlog.adapters.frameworks._commits import Change
from turnlog.adapters.frameworks._names import fit
from turnlog.adapters.frameworks._pydantic_messages import FIELD
from turnlog.adapters.frameworks._pydantic_records import read_record
from turnlog.adapters.frameworks._retries import retrying

_SAVED_UNCHANGED = "pydantic_ai/saved-unchanged"  # Its last save changed no message.


def owner_for(scope: str | None) -> str | None:
    return None if scope is None else fit(scope, 256, reserved="")


def tag(change: Change, record: ConversationRecord, *, saved: bool) -> None:
    """Tag a conversation that the catalog would misplace. One that the change creates never is."""
    if (session := change.session) is None or session.parent_id:
        return
    tags = set(session.tags)
    if record.scope is not None and owner_for(record.scope) != session.owner:
        tags.add(_scope_tag(record.scope))
    if saved and change.revision == session.revision:
        tags.add(_SAVED_UNCHANGED)
    elif saved:
        tags.discard(_SAVED_UNCHANGED)
    if tags != set(session.tags):
        change.batch.update_session(session.id, tags=sorted(tags))


async def read_records(
    log: turnlog.Log, scope: str | None, limit: int | None
) -> list[ConversationRecord]:
    found: dict[str, ConversationRecord] = {}

    def latest() -> list[ConversationRecord]:
        return sorted(found.values(), key=lambda record: record.updated_at, reverse=True)[:limit]

    async def add(item: turnlog.CatalogItem) -> None:
        if FIELD in item.metadata:
            with suppress(turnlog.Deleted):
                records = await retrying(partial(_read_versions, log, item))
                found.update({id: r for id, r in records.items() if scope in (None, r.scope)})

    async def walk(**filters: Any) -> None:
        async with aclosing(_catalog(log, **filters)) as items:
            async for item in items:
                if limit and len(found) >= limit and item.updated_at < latest()[-1].updated_at:
                    return
                await add(item)

    if limit == 0:
        return []
    await walk(owner=owner_for(scope))
    if scope is not None:
        await walk(tag=_scope_tag(scope))
    if limit is not None:  # The walks may have stopped short of these.
        async for item in _catalog(log, tag=_SAVED_UNCHANGED):
            if scope is None or item.owner == owner_for(scope) or _scope_tag(scope) in item.tags:
                await add(item)
    return latest()


async def _read_versions(
    log: turnlog.Log, item: turnlog.CatalogItem
) -> dict[str, ConversationRecord]:
    records = {}
    for session in await log.read.family(item.id):
        with suppress(turnlog.Conflict):
            if record := await read_record(log, session):
                records[session.id] = record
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
