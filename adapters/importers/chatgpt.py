"""ChatGPT's `conversations.json`. Each node becomes a chat message, with the rest as `source`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from turnlog.adapters.importers.conversation import (
    Conversation,
    Origin,
    Step,
    object_or_empty,
    text_or_none,
    usable_id,
    without,
)
from turnlog.adapters.importers.json_stream import Record
from turnlog.adapters.importers.report import Report, Unreadable
from turnlog.adapters.importers.times import time_of
from turnlog.domain.ids import derive_id
from turnlog.domain.jsontext import JsonObject

_TEXT_FIELDS = ("text", "result", "content", "user_profile", "user_instructions")


def _updated(metadata: JsonObject) -> float:
    time = time_of(metadata.get("update_time"))
    return time.timestamp() if time else 0


def _identity(message: JsonObject) -> object:
    return object_or_empty(message.get("source")).get("id")


def _progress(message: JsonObject) -> tuple[float, ...]:
    """A reply gains images as it is written, and its citations when it ends."""
    source = object_or_empty(message.get("source"))
    parts = _list(object_or_empty(source.get("content")).get("parts"))
    return sum(isinstance(part, dict) for part in parts), source.get("status") != "in_progress"


ORIGIN = Origin("chatgpt", _identity, _updated, _progress)


def recognises(value: object) -> bool:
    return isinstance(value, dict) and "mapping" in value


def read(records: Iterable[Record], report: Report) -> Iterator[Conversation]:
    for record in records:
        with report.skipping(record.place):
            yield _conversation(record)


def _conversation(record: Record) -> Conversation:
    value = object_or_empty(record.read())
    mapping = value.get("mapping")
    if not isinstance(mapping, dict) or not all(isinstance(n, dict) for n in mapping.values()):
        raise Unreadable('It is not a ChatGPT conversation: it has no "mapping" of nodes.')
    below = _children(mapping)
    given = value.get("conversation_id") or value.get("id")
    conversation = Conversation(
        ORIGIN,
        usable_id(given) if given else derive_id("chatgpt", value.get("create_time"), *below[None]),
        record.place,
        title=text_or_none(value.get("title")),
        metadata=without(value, "mapping"),
        time=time_of(value.get("create_time")),
        archived=value.get("is_archived") is True,
    )
    reached: dict[str, Step | None] = {}
    waiting: list[tuple[str, Step | None, str | None]] = [
        (n, None, None) for n in below[None][::-1]
    ]
    while waiting:
        node_id, step, call_id = waiting.pop()
        if (original := mapping[node_id].get("message")) is not None:
            step = _step(node_id, original, step, call_id)
            conversation.steps.append(step)
            if step.opens_turn or "tool_calls" in step.message:
                call_id = None if step.opens_turn else node_id
        reached[node_id] = step
        waiting += [(child, step, call_id) for child in reversed(below[node_id])]
    if len(reached) < len(mapping):
        raise Unreadable(f"Its nodes form a loop, at {min(mapping.keys() - reached)!r}.")
    current = reached.get(str(value.get("current_node"))) or conversation.last
    for step in conversation.steps:  # A version ends in a leaf.
        if step.parent is current:
            current = step
    conversation.current = current
    return conversation


def _children(mapping: dict[str, JsonObject]) -> defaultdict[str | None, list[str]]:
    """Each node's children, in their listed order. Under None are the nodes with no parent."""
    listed = {
        child: (parent, rank)
        for parent, node in mapping.items()
        for rank, child in enumerate(_list(node.get("children")))
        if isinstance(child, str)
    }
    below: defaultdict[str | None, list[str]] = defaultdict(list)
    for node_id in sorted(mapping, key=lambda key: listed.get(key, (None, len(mapping)))[1]):
        parent = text_or_none(mapping[node_id].get("parent"))
        if parent not in mapping:
            parent = listed[node_id][0] if node_id in listed else None
        below[parent].append(node_id)
    return below


def _step(node_id: str, original: object, parent: Step | None, call_id: str | None) -> Step:
    source = object_or_empty(original) | {"id": node_id}
    if (own_id := object_or_empty(original).get("id", node_id)) != node_id:
        source["message_id"] = own_id
    role = text_or_none(object_or_empty(source.get("author")).get("role"))
    if role is None:
        raise Unreadable(f"The message of node {node_id!r} has no author's role.")
    content = object_or_empty(source.get("content"))
    text = _text(source.get("content"))
    if content.get("parts") == [text]:
        source["content"] = without(content, "parts")
    message: JsonObject = {"role": role, "content": text}
    recipient = text_or_none(source.get("recipient"))
    if role == "assistant" and recipient not in (None, "all"):
        function = {"name": recipient, "arguments": text}
        call = {"id": node_id, "type": "function", "function": function}
        message |= {"content": None, "tool_calls": [call]}
    elif role == "tool" and call_id is not None:
        message["tool_call_id"] = call_id
    hidden = content.get("content_type") == "user_editable_context" or object_or_empty(
        source.get("metadata")
    ).get("is_visually_hidden_from_conversation")
    time = time_of(source.get("create_time"))
    return Step(message | {"source": source}, parent, time, role == "user" and not hidden)


def _text(content: object) -> str:
    if not isinstance(content, dict):
        return text_or_none(content) or ""
    parts = [*_list(content.get("parts")), *_list(content.get("thoughts"))]
    found = [*map(_text, parts), *(text_or_none(content.get(name)) for name in _TEXT_FIELDS)]
    return "\n".join(filter(None, found))


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
