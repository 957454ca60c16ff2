"""Pydantic AI's record of a conversation, as a session's state and title.

Copies start with no state. Until one is saved, it has the scope and the metadata of its source.
"""

from contextlib import suppress
from dataclasses import replace

from pydantic import TypeAdapter
from pydantic_ai.conversation_store import ConversationRecord

import turnlog
from turnlog.adapters.frameworks._commits import Change
from turnlog.adapters.frameworks._retries import Outdated
from turnlog.adapters.frameworks.pydantic_ai._history import read_line
from turnlog.adapters.frameworks.pydantic_ai._messages import (
    DEFERRED,
    FIELD,
    id_of,
    is_entry,
    read_kept,
    read_transcript,
)
from turnlog.domain.dialects.fields import as_object
from turnlog.domain.values.jsontext import JsonObject

_RECORD = TypeAdapter(ConversationRecord)


def write(change: Change, record: ConversationRecord) -> None:
    """Keep the record, with the revision of the transcript that it describes."""
    session, fields = change.session, _RECORD.dump_python(record, mode="json", exclude={"title"})
    values = {FIELD: {"revision": change.revision, "record": fields}}
    if names := [n for n in fields if n.endswith("deferred_tool_requests") and fields[n]]:
        values[DEFERRED] = {name: fields.pop(name) for name in names}
    change.batch.put_state(change.session_id, values)
    if session is None or session.title != record.title:
        change.batch.update_session(change.session_id, title=record.title)


async def is_conversation(log: turnlog.Log, session: turnlog.SessionInfo) -> bool:
    """Whether Pydantic AI saved this session, or what it is a copy of."""
    if await read_kept(log, session) or await _inherited(log, session):
        return True
    return bool(session.source_id) and any(
        map(is_entry, await log.read.transcript(session.id, limit=2))
    )


async def read_record(
    log: turnlog.Log, session: turnlog.SessionInfo, conversation_id: str | None = None
) -> ConversationRecord | None:
    """The session's record. After a rewind, branch or retry, the transcript says where it ends.

    Raises `Conflict` if the transcript ends in a message that Pydantic AI cannot load, and
    `Outdated` if the conversation was saved after `session` was read.
    """
    if kept := await read_kept(log, session):
        record = _RECORD.validate_python(kept["record"] | {"title": session.title})
        if kept["revision"] > session.revision:
            raise Outdated
        if kept["revision"] == session.revision:
            return record
    elif (inherited := await _inherited(log, session)) or session.messages:
        record = ConversationRecord(
            conversation_id=session.id if conversation_id is None else conversation_id,
            head_id=None,
            title=session.title,
            scope=inherited.get("scope", session.owner),
            metadata=inherited.get("metadata"),
            forked_from=inherited.get("conversation_id"),
        )
    else:
        return None
    head_id = await _head_of(log, session.id)
    return replace(
        record,
        head_id=head_id,
        deferred_tool_requests=record.deferred_tool_requests if head_id == record.head_id else None,
        branches=[tip for tip in record.branches if await read_line(log, session.id, tip, None)],
        revision=f"{session.id}@{session.revision}",
        updated_at=session.updated_at,
    )


async def _inherited(log: turnlog.Log, copy: turnlog.SessionInfo) -> JsonObject:
    """The record of the nearest source that has one. Earlier releases put it in the metadata."""
    session = copy
    with suppress(turnlog.Deleted, turnlog.NotFound):
        while session.source_id:
            session = await log.read.session(session.source_id)
            if kept := await read_kept(log, session):
                return as_object(kept["record"])
    return described_in(copy)


def described_in(session: turnlog.SessionInfo) -> JsonObject:
    """What an earlier release wrote of a record in the session's metadata."""
    described = as_object(session.metadata.get(FIELD))
    record = as_object(described.get("record", described))
    return record if "conversation_id" in record else {}


async def _head_of(log: turnlog.Log, session_id: str) -> str | None:
    last = await read_transcript(log, session_id, 1)
    if last and not is_entry(last[0]):
        raise turnlog.Conflict(
            f"Session {session_id!r} ends in a message that Pydantic AI did not save. "
            "Rewind it, or use another conversation id."
        )
    return id_of(last[0]) if last else None
