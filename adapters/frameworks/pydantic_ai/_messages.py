"""A transcript's messages, as Pydantic AI's entries.

What the store writes is Pydantic AI's own JSON, with an `entry` that gives its id and its
parent's. The log writes plain messages of its own, with a `role` and a `content`: a turn's input,
the text of a turn that was cut short, and what replaces a redacted message. These are converted
as they are read, and linked by their place in the transcript.
"""

from collections.abc import Sequence
from typing import Any

from pydantic_ai.conversation_store import ConversationEntry
from pydantic_ai.messages import ModelMessage, ModelMessagesTypeAdapter

import turnlog
from turnlog.domain.dialects import role_of
from turnlog.domain.dialects.fields import as_object
from turnlog.domain.translation import WRITERS, translated
from turnlog.domain.values.jsontext import JsonObject

WRITER = WRITERS["pydantic_ai"]
FIELD = "pydantic_ai"  # Of a session's state, and of an entry's notes.
DEFERRED = "pydantic_ai/deferred"  # Of the record's part that quotes calls, for `redact` to find.


def dump_messages(messages: Sequence[ModelMessage]) -> list[JsonObject]:
    dumped: list[JsonObject] = ModelMessagesTypeAdapter.dump_python(list(messages), mode="json")
    return dumped


def dump_entries(entries: Sequence[ConversationEntry]) -> list[JsonObject]:
    messages = dump_messages([entry.message for entry in entries])
    return [
        _linked(message, entry.id, entry.parent_id)
        for entry, message in zip(entries, messages, strict=True)
    ]


def load_entries(stored: Sequence[JsonObject]) -> list[ConversationEntry]:
    messages = ModelMessagesTypeAdapter.validate_python(stored)
    return [
        ConversationEntry(id=id_of(json), parent_id=parent_of(json), message=message)
        for json, message in zip(stored, messages, strict=True)
    ]


def is_entry(message: JsonObject) -> bool:
    link = message.get("entry")
    return "parts" in message and isinstance(link, dict) and link.keys() == {"id", "parent_id"}


def is_plain(message: JsonObject) -> bool:
    role, content = message.get("role"), message.get("content")
    if role == "user" and isinstance(content, list):  # Of Pydantic AI's `UserContent`, as JSON.
        return all(isinstance(c, str) or (isinstance(c, dict) and "kind" in c) for c in content)
    return role in ("user", "assistant") and isinstance(content, str)


def content_of(message: JsonObject) -> Any:
    """A plain message's content, or a user's in another dialect as Pydantic AI has it. Or None."""
    if is_plain(message):
        return message["content"]
    if role_of(message) is turnlog.Role.USER and not WRITER.is_native(message):
        match translated([message], WRITER):
            case [{"parts": [{"part_kind": "user-prompt", "content": content}]}]:
                return content
    return None


def id_of(entry: JsonObject) -> str:
    entry_id: str = entry["entry"]["id"]
    return entry_id


def parent_of(entry: JsonObject) -> str | None:
    parent_id: str | None = entry["entry"]["parent_id"]
    return parent_id


def request_notes(request: ModelMessage, prompt: int) -> JsonObject:
    """Notes that make an admitted input load as the request that a run built around it.

    They hold the system prompts, the instructions and the times. The text of part number
    `prompt` is left to the message, so that it is stored once and can be redacted.
    """
    [dumped] = dump_messages([request])
    del dumped["parts"][prompt]["content"]
    return {FIELD: dumped}


async def read_transcript(
    log: turnlog.Log, session_id: str, limit: int | None = None
) -> list[JsonObject]:
    """A transcript, with each message that the log wrote as an entry. Others stay as they are."""
    messages = await log.read.transcript(session_id, limit=limit)
    if all(map(is_entry, messages)):
        return messages
    # One more, since a plain message's parent is the message before it.
    entries = await log.read.entries(session_id, limit=None if limit is None else limit + 1)
    converted: list[JsonObject] = []
    parent_id = None
    for entry, following in zip(entries, [*entries[1:], None], strict=False):
        message = entry.message
        if not is_entry(message) and (as_message := _converted(entry)):
            entry_id = f"turnlog-{entry.id}"
            if entry.redacted:
                former = await _former_id(log, session_id, following)
                entry_id = former if former and former != parent_id else entry_id
            message = _linked(as_message, entry_id, parent_id)
        converted.append(message)
        parent_id = id_of(message) if is_entry(message) else parent_id
    return converted if limit is None else converted[-limit:]


async def read_kept(log: turnlog.Log, session: turnlog.SessionInfo) -> JsonObject | None:
    """The stored record, with the revision of the transcript that it describes."""
    values = {
        row.name: row.value for row in await log.read.state(session.id, names=[FIELD, DEFERRED])
    }
    if FIELD in values:
        kept: JsonObject = values[FIELD]
        kept["record"] = values.get(DEFERRED, {}) | kept["record"]
        return kept
    kept = as_object(session.metadata.get(FIELD))  # Where turnlog 1 kept it. Copies inherit that.
    return kept if kept.get("session_id") == session.id else None


async def _former_id(
    log: turnlog.Log, session_id: str, following: turnlog.Entry | None
) -> str | None:
    """A redacted entry's id, from what still names it: the next entry, or else the record."""
    if following:
        return parent_of(following.message) if is_entry(following.message) else None
    session = await log.read.session(session_id)
    kept = await read_kept(log, session)
    return kept["record"]["head_id"] if kept and kept["revision"] == session.revision else None


def _converted(entry: turnlog.Entry) -> JsonObject | None:
    message, time = entry.message, entry.time.isoformat()
    if entry.redacted and message.get("kind") in ("request", "response") and "parts" in message:
        return message
    if not (entry.turn_id or entry.redacted) or (content := content_of(message)) is None:
        return None
    text = {"content": content}
    if entry.role is turnlog.Role.ASSISTANT:
        state = "interrupted" if entry.partial else "complete"
        parts = [{"part_kind": "text", **text}]
        return {"kind": "response", "parts": parts, "timestamp": time, "state": state}
    bare = {"kind": "request", "parts": [{"part_kind": "user-prompt", "timestamp": time}]}
    request: JsonObject = (entry.notes or {}).get(FIELD, bare)
    parts = [text | p if p["part_kind"] == "user-prompt" else p for p in request["parts"]]
    return request | {"parts": parts}


def _linked(message: JsonObject, entry_id: str, parent_id: str | None) -> JsonObject:
    return message | {"entry": {"id": entry_id, "parent_id": parent_id}}
