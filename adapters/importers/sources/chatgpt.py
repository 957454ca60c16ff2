"""ChatGPT's `conversations.json`. Each node becomes a chat message, with the rest in its notes.

Each leaf ends a version. The one with `current_node` shows, and a later import changes that only
if it has new messages. Thoughts and the model's memory are asides. A marker of a citation or an
entity becomes the words that the app shows. A message whose `recipient` is a tool is a call with
the node's id, and a hidden node opens no turn. `is_archived` counts only at the first import.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress

from turnlog.adapters.importers.conversation import (
    Conversation,
    Noted,
    Origin,
    Step,
    aside,
    last_updated,
    list_or_empty,
    notes_of,
    object_or_empty,
    text_or_none,
    usable_id,
    without,
)
from turnlog.adapters.importers.reading.json_records import parse
from turnlog.adapters.importers.reading.json_stream import Record
from turnlog.adapters.importers.reading.times import time_of
from turnlog.adapters.importers.report import Report, Unreadable
from turnlog.domain.values.ids import derive_id
from turnlog.domain.values.jsontext import JsonObject

_TEXT_FIELDS = ("summary", "text", "result", "content")
_PROFILE_FIELDS = ("user_profile", "user_instructions", "model_set_context")
_ASIDES = ("thoughts", "reasoning_recap", "model_editable_context")
# A marker is U+E200, its kind and arguments parted by U+E202, then U+E201. Others stand alone.
_MARKER = re.compile("( ?)\ue200([^\ue200\ue201]*(?=\ue201)|\\S*\\Z)|[\ue200-\ue206]")


def _identity(item: Noted) -> object:
    return object_or_empty(item.source).get("id")


def _said(item: Noted) -> str:
    """The node's text, which does not depend on how an import presented it."""
    content = object_or_empty(item.source).get("content")
    if object_or_empty(content).get("parts"):
        return _text(content)
    return _text(content) or _text(item.message.get("content")) or _arguments(item.message)


def _arguments(message: JsonObject) -> str:
    calls = map(object_or_empty, list_or_empty(message.get("tool_calls")))
    return "".join(str(object_or_empty(call.get("function")).get("arguments")) for call in calls)


def _progress(item: Noted) -> tuple[float, ...]:
    """A reply gains images as it is written, and its citations when it ends."""
    source = object_or_empty(item.source)
    parts = list_or_empty(object_or_empty(source.get("content")).get("parts"))
    return sum(isinstance(part, dict) for part in parts), source.get("status") != "in_progress"


ORIGIN = Origin("chatgpt", _identity, last_updated, _progress, _said)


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
    conversation.end_at_leaf(reached.get(str(value.get("current_node"))))
    return conversation


def _children(mapping: dict[str, JsonObject]) -> defaultdict[str | None, list[str]]:
    """Each node's children, in their listed order. Under None are the nodes with no parent."""
    listed = {
        child: (parent, rank)
        for parent, node in mapping.items()
        for rank, child in enumerate(list_or_empty(node.get("children")))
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
    written = _text(source.get("content"))
    text = written if role == "user" else _MARKER.sub(_unmarked, written)
    if not text.strip():
        text = _placeholder(source) or text
    if content.get("parts") == [text]:
        source["content"] = without(content, "parts")
    message: JsonObject = {"role": role, "content": text}
    recipient = text_or_none(source.get("recipient"))
    if role == "assistant" and content.get("content_type") in _ASIDES:
        message = aside(text)
    elif role == "assistant" and recipient not in (None, "all"):
        function = {"name": recipient, "arguments": text}
        call = {"id": node_id, "type": "function", "function": function}
        message |= {"content": None, "tool_calls": [call]}
    elif role == "tool":  # With no call to answer, it is shown but left out of the context.
        message["tool_call_id"] = call_id or node_id
    details = object_or_empty(source.get("metadata"))
    hidden = content.get("content_type") == "user_editable_context" or details.get(
        "is_visually_hidden_from_conversation"
    )
    time = time_of(source.get("create_time"))
    notes = notes_of(source, details.get("model_slug") if role == "assistant" else None)
    return Step(message, parent, time, role == "user" and not hidden, notes=notes)


def _placeholder(source: JsonObject) -> str:
    """The files of a message in brackets, each by its name or else its id."""
    attached = list_or_empty(object_or_empty(source.get("metadata")).get("attachments"))
    parts = list_or_empty(object_or_empty(source.get("content")).get("parts"))
    inner = (value for part in parts for value in (part, *object_or_empty(part).values()))
    pointers = (text_or_none(object_or_empty(value).get("asset_pointer")) for value in inner)
    names = {id: id for each in pointers if each for id in [each.rpartition("://")[2]]}
    for file in map(object_or_empty, attached):
        names[str(file.get("id"))] = str(file.get("name") or file.get("id") or "file")
    return " ".join(f"[{name}]" for name in names.values())


def _text(content: object) -> str:
    if not isinstance(content, dict):
        return text_or_none(content) or ""
    parts = [*list_or_empty(content.get("parts")), *list_or_empty(content.get("thoughts"))]
    fields = (text_or_none(content.get(name)) for name in (*_TEXT_FIELDS, *_PROFILE_FIELDS))
    return "\n".join(filter(None, [*map(_text, parts), *fields]))


def _unmarked(marker: re.Match[str]) -> str:
    """The words that the app shows in a marker's place. A citation has none."""
    kind, _, arguments = (marker[2] or "").partition("\ue202")
    words = arguments.partition("\ue202")[0] if kind in ("url", "video", "link_title") else ""
    if kind.endswith("entity"):
        with suppress(Unreadable, LookupError, TypeError):
            words = text_or_none(parse(arguments)[1]) or ""
    return marker[1] + words if words else ""
