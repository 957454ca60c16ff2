"""Chat messages in OpenAI's style. They are stored as they are, but for a misspelt role.

Each user message that is not a tool result opens a turn. A role such as `User`, `human` or `bot`
becomes `user` or `assistant`. `system` beside `messages` becomes a leading system message, and
other keys become metadata. Two identical conversations in one file stay two. One that starts with
the whole of a deleted one counts as deleted, and one that is shorter than it was is a new one.
"""

from collections.abc import Iterable, Iterator

from turnlog.adapters.importers.conversation import (
    Conversation,
    Noted,
    Origin,
    notes_of,
    object_or_empty,
    text_or_none,
    without,
)
from turnlog.adapters.importers.reading.json_stream import Record
from turnlog.adapters.importers.reading.loose_items import gathered
from turnlog.adapters.importers.reading.times import time_of
from turnlog.adapters.importers.report import Report, Unreadable
from turnlog.adapters.importers.sources.content_ids import ContentIds
from turnlog.domain.values.jsontext import JsonObject

_API_ROLES = ("system", "developer", "user", "assistant", "tool", "function", "model")
_ROLES = {role: role for role in _API_ROLES} | {"human": "user"}
_ROLES |= dict.fromkeys(("ai", "bot", "chatbot", "gpt"), "assistant")


def _as_written(item: Noted) -> JsonObject:
    return item.message | object_or_empty(item.notes.get("source"))


ORIGIN = Origin("chat", _as_written)


def recognises(value: object) -> bool:
    if isinstance(value, dict):
        if "role" in value:
            return True
        value = value.get("messages")
    return isinstance(value, list) and (not value or any(map(_has_role, value)))


def read(records: Iterable[Record], report: Report) -> Iterator[Conversation]:
    ids = ContentIds(ORIGIN.name)
    for record, alone in gathered(records, _is_message, report):
        with report.skipping(record.place):
            yield _conversation(record, ids, alone, report)


def _has_role(value: object) -> bool:
    return isinstance(value, dict) and "role" in value


def _is_message(value: object) -> bool:
    return isinstance(value, dict) and "messages" not in value and bool({"role", "type"} & {*value})


def _conversation(record: Record, ids: ContentIds, alone: bool, report: Report) -> Conversation:
    value = record.read()
    whole = value if isinstance(value, dict) else {"messages": value}
    messages, heading = whole.get("messages"), without(whole, "messages")
    if not isinstance(messages, list):
        raise Unreadable('It is not a conversation: it has no "messages" list.')
    for number, message in enumerate(messages, 1):
        if not isinstance(message, dict):
            raise Unreadable(f"Message {number} is not a JSON object.")
    if not recognises(messages):
        raise Unreadable('It is not a conversation: no message has a "role".')
    conversation = named_by_content(ORIGIN, ids, record, heading, messages)
    conversation.alone = alone
    if (system := heading.get("system")) and isinstance(system, str | list):
        if messages[:1] != [prompt := {"role": "system", "content": system}]:
            conversation.add(prompt, notes=notes_of({"role": "system"}))
            conversation.rearranged = True
    for message in messages:
        time = time_of(message.get("created_at", message.get("timestamp")))
        role = standard_role(written := message.get("role"))
        if role in (None, written):
            conversation.add(message, time)
        else:
            conversation.add(message | {"role": role}, time, notes=notes_of({"role": written}))
    warn_of_roles(conversation, report)
    return conversation


def named_by_content(
    origin: Origin, ids: ContentIds, record: Record, heading: JsonObject, messages: list[object]
) -> Conversation:
    """A conversation with no steps yet. `heading` is what stands beside its messages."""
    session_id, earlier_ids = ids.name(heading, messages)
    return Conversation(
        origin,
        session_id,
        record.place,
        title=text_or_none(heading.get("title")),
        metadata=heading,
        time=time_of(heading.get("created_at")),
        earlier_ids=earlier_ids,
    )


def standard_role(written: object) -> str | None:
    """The role as APIs spell it, given one such as "User" or "human"."""
    return _ROLES.get(written.strip().lower()) if isinstance(written, str) else None


def warn_of_roles(conversation: Conversation, report: Report) -> None:
    roles = (step.message.get("role") for step in conversation.steps)
    if unknown := sorted({role for role in roles if isinstance(role, str)} - {*_API_ROLES}):
        names = ", ".join(repr(role[:40]) for role in unknown[:5])
        report.warn(conversation.place, f"Unknown roles are kept, and open no turn: {names}.")
