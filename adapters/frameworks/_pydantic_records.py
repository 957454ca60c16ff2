"""Pydantic AI's record of a conversation, as a session's title and metadata."""

from dataclasses import replace

from pydantic import TypeAdapter
from pydantic_ai.conversation_store import ConversationRecord

import turnlog
from turnlog.adapters.frameworks._commits import Change
from turnlog.adapters.frameworks._pydantic_history import id_of, is_entry, read_line

FIELD = "pydantic_ai"  # Of a session's metadata.
_RECORD = TypeAdapter(ConversationRecord)


def write(change: Change, record: ConversationRecord) -> None:
    """Keep the record, saying which transcript it is for: a copy inherits its source's metadata."""
    fields = _RECORD.dump_python(record, mode="json", exclude={"title"})
    kept = {"session_id": change.session_id, "revision": change.revision, "record": fields}
    metadata = (change.session.metadata if change.session else {}) | {FIELD: kept}
    change.batch.update_session(change.session_id, title=record.title, metadata=metadata)


async def read_record(
    log: turnlog.Log, session: turnlog.SessionInfo, conversation_id: str | None = None
) -> ConversationRecord | None:
    """The session's record. After a rewind, branch or retry, the transcript says where it ends.

    Raises `Conflict` if the transcript does not end in one of Pydantic AI's messages.
    """
    kept = session.metadata.get(FIELD, {})
    if not kept and not session.messages:
        return None
    record = _RECORD.validate_python(kept["record"] | {"title": session.title}) if kept else None
    if record and (kept["session_id"], kept["revision"]) == (session.id, session.revision):
        return record
    if record is None or kept["session_id"] != session.id:
        record = ConversationRecord(
            conversation_id=session.id if conversation_id is None else conversation_id,
            head_id=None,
            title=session.title,
            scope=record.scope if record else session.owner,
            metadata=record.metadata if record else None,
            forked_from=record.conversation_id if record else None,
        )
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
    last = await log.read.transcript(session_id, limit=1)
    if last and not is_entry(last[0]):
        raise turnlog.Conflict(
            f"Session {session_id!r} ends in a message that Pydantic AI did not save. "
            "Rewind it, or use another conversation id."
        )
    return id_of(last[0]) if last else None
