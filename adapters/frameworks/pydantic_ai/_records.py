"""Pydantic AI's record of a conversation, as a session's state and title.

Copies start with no state. So the few fields that they inherit, which a save seldom changes, are
in the session's metadata too.
"""

from dataclasses import replace

from pydantic import TypeAdapter
from pydantic_ai.conversation_store import ConversationRecord

import turnlog
from turnlog.adapters.frameworks._commits import Change
from turnlog.adapters.frameworks._retries import Outdated
from turnlog.adapters.frameworks.pydantic_ai._history import read_line
from turnlog.adapters.frameworks.pydantic_ai._messages import (
    FIELD,
    id_of,
    is_entry,
    read_kept,
    read_transcript,
)

_RECORD = TypeAdapter(ConversationRecord)
_INHERITED = ("conversation_id", "scope", "metadata")


def write(change: Change, record: ConversationRecord) -> None:
    """Keep the record, with the revision of the transcript that it describes."""
    session, fields = change.session, _RECORD.dump_python(record, mode="json", exclude={"title"})
    kept = {"revision": change.revision, "record": fields}
    change.batch.put_state(change.session_id, {FIELD: kept})
    metadata = session.metadata if session else {}
    inherited = {name: fields[name] for name in _INHERITED}
    if session is None or (session.title, metadata.get(FIELD)) != (record.title, inherited):
        metadata = metadata | {FIELD: inherited}
        change.batch.update_session(change.session_id, title=record.title, metadata=metadata)


async def read_record(
    log: turnlog.Log, session: turnlog.SessionInfo, conversation_id: str | None = None
) -> ConversationRecord | None:
    """The session's record. After a rewind, branch or retry, the transcript says where it ends.

    Raises `Conflict` if the transcript ends in a message that Pydantic AI cannot load, and
    `Outdated` if the conversation was saved after `session` was read.
    """
    described = session.metadata.get(FIELD, {})
    if kept := await read_kept(log, session):
        record = _RECORD.validate_python(kept["record"] | {"title": session.title})
        if kept["revision"] > session.revision:
            raise Outdated
        if kept["revision"] == session.revision:
            return record
    elif described or session.messages:
        inherited = described.get("record", described)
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


async def _head_of(log: turnlog.Log, session_id: str) -> str | None:
    last = await read_transcript(log, session_id, 1)
    if last and not is_entry(last[0]):
        raise turnlog.Conflict(
            f"Session {session_id!r} ends in a message that Pydantic AI did not save. "
            "Rewind it, or use another conversation id."
        )
    return id_of(last[0]) if last else None
