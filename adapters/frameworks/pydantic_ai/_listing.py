"""Lists Pydantic AI's conversations through the catalog's indexes.

The catalog filters by owner and is ordered by the last change to a transcript. Pydantic AI filters
by scope and orders by the last save, and its conversations may be child sessions, which the catalog
lacks. One that the catalog would misplace has a marker: an empty child session, which is found by
the beginning of its id, and is deleted with its parent.
"""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from pydantic_ai.conversation_store import ConversationRecord

import turnlog
from turnlog.adapters.frameworks._commits import Change
from turnlog.adapters.frameworks._names import fit, place_of, sessions_under
from turnlog.adapters.frameworks._retries import retrying
from turnlog.adapters.frameworks.pydantic_ai._records import (
    described_in,
    is_conversation,
    read_record,
)

_MARKERS = "pydantic_ai~listed/"
_SAVED_UNCHANGED = "pydantic_ai/saved-unchanged"  # A tag that an earlier release set.
_ALWAYS = datetime.max.replace(tzinfo=UTC)  # For one that the catalog would never lead to.


class Unmarked(NamedTuple):
    """A conversation that may lack a marker, and a time no earlier than its last save."""

    session_id: str
    scope: str | None
    saved_by: datetime


def owner_for(scope: str | None) -> str | None:
    return None if scope is None else fit(scope, 256, reserved="")


async def mark(
    log: turnlog.Log, change: Change, record: ConversationRecord, *, saved: bool
) -> None:
    """Give or take a conversation's marker. One that the change creates never needs one."""
    if (session := change.session) is None:
        return
    marker = await place_of(log, _markers_of(record.scope) + _digest(session.id))
    if _is_missed(session, record.scope) or (saved and change.revision == session.revision):
        if marker.session is None:
            change.batch.spawn_child(session.id, marker.id, title="Listed for Pydantic AI")
    elif saved and marker.session:
        change.batch.delete(marker.id)


async def find_unmarked(log: turnlog.Log) -> list[Unmarked]:
    """Scan the log for the conversations that earlier releases saved, latest first."""
    found = []
    async for session in sessions_under(log, None):
        if record := described_in(session):
            scope = record.get("scope")
            missed = _is_missed(session, scope) or _SAVED_UNCHANGED in session.tags
            found.append(Unmarked(session.id, scope, _ALWAYS if missed else session.updated_at))
    return sorted(found, key=lambda each: each.saved_by, reverse=True)


async def read_records(
    log: turnlog.Log, scope: str | None, limit: int | None, unmarked: list[Unmarked]
) -> list[ConversationRecord]:
    found: dict[str, ConversationRecord] = {}
    seen: set[str] = set()

    def latest() -> list[ConversationRecord]:
        return sorted(found.values(), key=lambda record: record.updated_at, reverse=True)[:limit]

    def is_too_old(time: datetime) -> bool:
        return limit is not None and len(found) >= limit and time < latest()[-1].updated_at

    async def add(session_id: str) -> None:
        if session_id in seen:
            return
        with suppress(turnlog.Deleted, turnlog.NotFound):
            versions = await retrying(partial(_read_versions, log, session_id))
            seen.update(versions)
            found.update({id: r for id, r in versions.items() if r and scope in (None, r.scope)})

    if limit == 0:
        return []
    async with aclosing(_catalog(log, owner_for(scope))) as items:
        async for item in items:
            if is_too_old(item.updated_at):
                break
            await add(item.id)
    async for marker in sessions_under(log, _MARKERS if scope is None else _markers_of(scope)):
        await add(marker.parent_id or marker.id)
    for each in unmarked:
        if scope in (None, each.scope):
            if is_too_old(each.saved_by):
                break
            await add(each.session_id)
    return latest()


def _is_missed(session: turnlog.SessionInfo, scope: str | None) -> bool:
    return bool(session.parent_id) or (scope is not None and owner_for(scope) != session.owner)


async def _read_versions(log: turnlog.Log, session_id: str) -> dict[str, ConversationRecord | None]:
    records: dict[str, ConversationRecord | None] = {}
    first = await log.read.session(session_id)
    for session in [first] if first.parent_id else await log.read.family(session_id):
        records[session.id] = None
        if session.state is not turnlog.SessionState.DRAFT and await is_conversation(log, session):
            with suppress(turnlog.Conflict):
                records[session.id] = await read_record(log, session)
    return records


async def _catalog(
    log: turnlog.Log, owner: str | None
) -> AsyncGenerator[turnlog.CatalogItem, None]:
    cursor = None
    while True:
        page = await log.read.catalog(archived=None, cursor=cursor, owner=owner)
        for item in page.items:
            yield item
        if (cursor := page.cursor) is None:
            return


def _markers_of(scope: str | None) -> str:
    return f"{_MARKERS}{_digest(scope)}/"


def _digest(name: str | None) -> str:
    return sha256(ascii(name).encode()).hexdigest()[:20]
