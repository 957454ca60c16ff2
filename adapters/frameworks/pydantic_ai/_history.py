"""Pydantic AI's tree of entries, as a transcript.

A session's transcript is the conversation's present history. Entries that the history has left go
to a child session, which only grows, and which is deleted and purged with its parent.
"""

from collections.abc import Mapping, Sequence

import turnlog
from turnlog.adapters.frameworks._commits import Change
from turnlog.adapters.frameworks._names import Place, place_of
from turnlog.adapters.frameworks.pydantic_ai._messages import (
    id_of,
    is_entry,
    parent_of,
    read_transcript,
)
from turnlog.domain.dialects import role_of
from turnlog.domain.values.jsontext import JsonObject


def by_id(messages: Sequence[JsonObject]) -> dict[str, JsonObject]:
    return {id_of(message): message for message in messages if is_entry(message)}


def line_to(head_id: str | None, entries: Mapping[str, JsonObject]) -> list[JsonObject]:
    """The entries that lead to `head_id`, oldest first, as far back as these reach."""
    line: list[JsonObject] = []
    while head_id is not None and head_id in entries and len(line) < len(entries):
        line.append(entries[head_id])
        head_id = parent_of(line[-1])
    return line[::-1]


def is_prompt(message: JsonObject) -> bool:
    """A request that also returns a tool's result continues the turn that made the call."""
    return role_of(message) is turnlog.Role.USER


async def read_line(
    log: turnlog.Log, session_id: str, head_id: str, limit: int | None
) -> list[JsonObject] | None:
    """The last `limit` entries that lead to `head_id`, or None if the session does not have it."""
    try:
        stored = await read_transcript(log, session_id, limit)
        line = line_to(head_id, by_id(stored))
        if line and (len(line) == limit or parent_of(line[0]) is None):
            return line
        if limit is not None:
            stored = await read_transcript(log, session_id)
        # In this order, an entry that leaves the transcript meanwhile is in one or the other.
        line = line_to(head_id, by_id([*stored, *await _read_left(log, session_id)]))
    except (turnlog.NotFound, turnlog.Deleted):
        return None
    if not line or parent_of(line[0]) is not None:
        return None
    return line if limit is None else line[-limit:]


async def replace(log: turnlog.Log, change: Change, line: list[JsonObject]) -> None:
    """Make `line` the history. Only what differs is rewound, and that is kept to come back to."""
    stored = await read_transcript(log, change.session_id)
    shared = _shared_length(stored, line)
    if leaving := stored[shared:]:
        change.rewind(len(leaving))
        await _keep_aside(log, change, leaving)
    change.add(line[shared:], is_prompt)


async def _keep_aside(log: turnlog.Log, change: Change, entries: list[JsonObject]) -> None:
    left = await _left(log, change.session_id)
    kept = by_id(await read_transcript(log, left.id)) if left.session else {}
    if left.session is None:
        change.batch.spawn_child(change.session_id, left.id, title="Branches that were left")
    fresh = [entry for entry_id, entry in by_id(entries).items() if entry_id not in kept]
    change.batch.append(left.id, fresh)


async def last_shared_turn(
    log: turnlog.Log, session_id: str, line: list[JsonObject]
) -> turnlog.Turn | None:
    """The session's latest ended turn that `line` includes whole, with everything before it."""
    shared = _shared_length(await read_transcript(log, session_id), line)
    whole = [
        turn
        for turn in await log.read.turns(session_id)
        if turn.status.ended and turn.end is not None and turn.end <= shared
    ]
    return whole[-1] if whole else None


def _shared_length(stored: list[JsonObject], line: list[JsonObject]) -> int:
    for length, (have, want) in enumerate(zip(stored, line, strict=False)):
        if not is_entry(have) or id_of(have) != id_of(want):
            return length
    return min(len(stored), len(line))


async def _left(log: turnlog.Log, session_id: str) -> Place:
    return await place_of(log, f"{session_id}~left")


async def _read_left(log: turnlog.Log, session_id: str) -> list[JsonObject]:
    left = await _left(log, session_id)
    return await read_transcript(log, left.id) if left.session else []
