"""docker-agent's sessions as JSON. Messages are stored as they are; their wrappers are metadata.

An `implicit` message opens a turn only if it is the first. A sub-session is a child, and a handoff
makes none. A summary compacts what lies before `first_kept_entry`, or before the summary itself.
`think_scratchpad` gives the scratchpads, even of sessions that have no row.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from turnlog.adapters.importers.conversation import (
    Conversation,
    Noted,
    Origin,
    Step,
    Summary,
    object_or_empty,
    text_or_none,
    usable_id,
    without,
)
from turnlog.adapters.importers.reading.json_stream import Record
from turnlog.adapters.importers.reading.loose_items import gathered
from turnlog.adapters.importers.reading.times import time_of
from turnlog.adapters.importers.report import Place, Report, Unreadable
from turnlog.adapters.importers.sources.content_ids import ContentIds
from turnlog.domain.values.ids import derive_id
from turnlog.domain.values.jsontext import JsonObject


def _identity(item: Noted) -> object:
    is_reply = item.message.get("role") == "assistant"
    return (is_reply and item.message.get("created_at")) or item.message


def _said(item: Noted) -> object:
    """A reply is saved while it streams, and may get its time only when it ends."""
    fields = "content", "tool_calls", "reasoning_content", "created_at"
    return [item.message.get(name) for name in fields]


def _recency(metadata: JsonObject) -> float:
    """A session gains items, and at some point a title."""
    items = metadata.get("items")
    return (len(items) if isinstance(items, list) else 0) + bool(metadata.get("title"))


def _progress(item: Noted) -> tuple[float, ...]:
    """Reasoning, usage and cost are filled in as a reply streams, or when it ends."""
    tokens = object_or_empty(item.message.get("usage")).get("output_tokens")
    filled = [value for value in item.message.values() if value]
    return tokens if type(tokens) is int else 0, len(filled), len(str(filled))


ORIGIN = Origin("docker-agent", _identity, _recency, _progress, _said, replies_have_identity=False)


def recognises(value: object) -> bool:
    if not isinstance(value, dict) or "messages" not in value:
        return _is_item(value)
    if items := value["messages"]:
        return isinstance(items, list) and any(map(_is_item, items))
    return "id" in value and "created_at" in value


def read(records: Iterable[Record], report: Report) -> Iterator[Conversation]:
    ids = ContentIds(ORIGIN.name)
    for record, alone in gathered(records, _is_item, report):
        with report.skipping(record.place):
            value = record.read()
            session = value if isinstance(value, dict) else {"messages": value}
            if session.get("id"):
                yield conversation_of(session, record.place)
            else:
                session_id, earlier_ids = ids.name(None, _items(session))
                conversation = conversation_of(session, record.place, session_id)
                conversation.earlier_ids, conversation.alone = earlier_ids, alone
                yield conversation


def conversation_of(session: JsonObject, place: Place, unnamed_id: str = "") -> Conversation:
    """Read a session and its sub-sessions. `metadata["items"]` gets all that is not a message."""
    wrappers: list[JsonObject] = []
    conversation = Conversation(
        ORIGIN,
        usable_id(session.get("id") or unnamed_id),
        place,
        title=text_or_none(session.get("title")),
        metadata=without(session, "messages") | {"items": wrappers},
        time=time_of(session.get("created_at")),
    )
    before: list[Step | None] = []  # For each item, the last message ahead of it.
    for index, item in enumerate(_items(session)):
        before.append(conversation.last)
        if not isinstance(item, dict):
            raise Unreadable(f"Item {index} is not a JSON object.")
        if "role" in item:
            item = _add_message(conversation, {"message": item}, index)
        elif item.get("message") is not None:
            item = _add_message(conversation, item, index)
        elif isinstance(inner := item.get("sub_session"), dict):
            child = conversation_of(inner, place, derive_id("child", conversation.id, index))
            (conversation.last or conversation).children.append(child)
            item = item | {"sub_session": child.id}
        elif text_or_none(item.get("summary")):
            _add_summary(conversation, item, before)
        wrappers.append(item)
    return conversation


def _is_item(value: object) -> bool:
    if not isinstance(value, dict) or {"role", "uuid", "type"} & value.keys():
        return False
    inner = object_or_empty(value.get("message"))
    return "sub_session" in value or "summary" in value or bool({"role", "message"} & inner.keys())


def _items(session: JsonObject) -> list[Any]:
    items = session.get("messages", False)
    if not isinstance(items, list | None):
        raise Unreadable('It is not a docker-agent session: it has no "messages" list.')
    return items or []


def _add_message(conversation: Conversation, item: JsonObject, index: int) -> JsonObject:
    """Add an item's message, and return what was wrapped around it."""
    wrapper, message = without(item, "message"), object_or_empty(item["message"])
    if "role" not in message:
        wrapper |= without(message, "message")
        message = object_or_empty(message.get("message"))
    if "role" not in message:
        raise Unreadable(f'The message of item {index} has no "role".')
    agent = text_or_none(wrapper.get("agentName") or wrapper.get("agent_name"))
    conversation.agent = conversation.agent or (agent and usable_id(agent))
    usage = object_or_empty(message.get("usage")) | {"cost": message.get("cost")}
    # A sub-session's task is implicit too, and is the only input that it ever gets.
    injected = bool(wrapper.get("implicit")) and bool(
        conversation.last and conversation.last.in_turn
    )
    conversation.add(message, time_of(message.get("created_at")), injected=injected, usage=usage)
    return wrapper


def _add_summary(conversation: Conversation, item: JsonObject, before: list[Step | None]) -> None:
    message = {"role": "user", "content": item["summary"]}
    kept = item.get("first_kept_entry")
    covered = before[kept if type(kept) is int and 0 < kept < len(before) - 1 else -1]
    if covered is not None and covered.in_turn:
        covered.summaries.append(Summary(message, conversation.steps[-1].time))
    else:  # No turn lies before it, so there is nothing for it to stand for.
        conversation.add(message, injected=True)
