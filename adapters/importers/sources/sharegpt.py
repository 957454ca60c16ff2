"""ShareGPT data sets. Each entry becomes a chat message in OpenAI's style.

A `function_call` is one tool call, or several if its value is a list. An `observation` answers the
first open call just before it, or else is user text that opens no turn. `reasoning_content` is an
aside. `chosen` and `rejected` are two versions, and the chosen one shows. Other keys are metadata.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress

from turnlog.adapters.importers.conversation import (
    Conversation,
    Origin,
    aside,
    list_or_empty,
    notes_of,
    object_or_empty,
    text_or_none,
    without,
)
from turnlog.adapters.importers.reading.json_records import parse
from turnlog.adapters.importers.reading.json_stream import Record
from turnlog.adapters.importers.reading.loose_items import with_alone
from turnlog.adapters.importers.report import Report, Unreadable
from turnlog.adapters.importers.sources.chat import named_by_content, standard_role, warn_of_roles
from turnlog.adapters.importers.sources.content_ids import ContentIds
from turnlog.domain.values.jsontext import JsonObject

ORIGIN = Origin("sharegpt")

_MODELS = ("bard", "bing", "chatgpt", "model", "function_call", "function-call", "tool_call")
_RESULTS = ("observation", "function_response", "function-response", "tool_response", "function")
_ROLES = dict.fromkeys(_MODELS, "assistant") | dict.fromkeys(_RESULTS, "tool")
_PREFERENCES = ("rejected", "chosen")


def recognises(value: object) -> bool:
    entries = object_or_empty(value).get("conversations")
    return any({"from", "role"} & object_or_empty(each).keys() for each in list_or_empty(entries))


def read(records: Iterable[Record], report: Report) -> Iterator[Conversation]:
    ids = ContentIds(ORIGIN.name)
    for record, alone in with_alone(records):
        with report.skipping(record.place):
            conversation = _conversation(record, ids)
            conversation.alone = alone
            warn_of_roles(conversation, report)
            yield conversation


def _conversation(record: Record, ids: ContentIds) -> Conversation:
    value = object_or_empty(record.read())
    entries, heading = value.get("conversations"), without(value, "conversations")
    if not isinstance(entries, list):
        raise Unreadable('It is not a ShareGPT conversation: it has no "conversations" list.')
    conversation = named_by_content(ORIGIN, ids, record, heading, entries)
    if system := text_or_none(heading.get("system")):
        if not entries or _text(object_or_empty(entries[0])) != system:
            conversation.add({"role": "system", "content": system})
    unanswered: list[str] = []
    for entry in entries:
        _add(conversation, entry, unanswered)
    asked = conversation.last
    for answer in map(heading.get, _PREFERENCES):  # Each is a version.
        start, calls = len(conversation.steps), list(unanswered)
        for entry in _entries_of(answer, entries):
            _add(conversation, entry, calls)
        if len(conversation.steps) > start:
            conversation.steps[start].parent = asked
    conversation.unused = not conversation.steps
    return conversation


def _entries_of(answer: object, prompt: list[object]) -> list[object]:
    """A preferred or rejected answer is text, an entry, or a list that may repeat the prompt."""
    if isinstance(answer, list) and all(isinstance(each, dict) for each in answer):
        return answer[len(prompt) :] if answer[: len(prompt)] == prompt else answer
    if answer and isinstance(answer, dict | str):
        return [answer if isinstance(answer, dict) else {"from": "gpt", "value": answer}]
    return []


def _add(conversation: Conversation, given: object, unanswered: list[str]) -> None:
    entry, number = object_or_empty(given), len(conversation.steps) + 1
    speaker = text_or_none(entry.get("from", entry.get("role")))
    if speaker is None or not {"value", "content", "text", "tool_calls"} & entry.keys():
        raise Unreadable(f'Message {number} has no "from", or no "value".')
    text, name = _text(entry), speaker.strip().lower()
    role = _ROLES.get(name) or standard_role(name) or speaker
    message: JsonObject = {"role": role, "content": _content_parts(entry) or text}
    source = without(entry, _text_field(entry))
    if role == "assistant" and (thought := text_or_none(source.get("reasoning_content"))):
        del source["reasoning_content"]
        conversation.add(aside(thought), notes=notes_of({}))
    if role == "assistant" and entry.get("tool_calls") not in (None, "", "[]", []):
        if not (calls := _as_calls(_as_text(entry["tool_calls"]), number)):
            raise Unreadable(f'Message {number} has "tool_calls" that name no function.')
        calls["content"] = message["content"] or None
    else:
        calls = _as_calls(text, number) if name.endswith("call") else None
    if calls:
        message |= calls
        unanswered += [call["id"] for call in calls["tool_calls"]]
    elif role == "tool" and unanswered:
        named = entry.get("tool_call_id")
        message["tool_call_id"] = unanswered.pop(
            unanswered.index(named) if named in unanswered else 0
        )
    elif role == "tool":  # Its call was made in plain text, and an API would refuse a result.
        message["role"] = "user"
    else:
        unanswered.clear()
    conversation.add(message, injected=role == "tool", notes=notes_of(source))


def _text_field(entry: JsonObject) -> str:
    return next((name for name in ("value", "content") if name in entry), "text")


def _content_parts(entry: JsonObject) -> list[object]:
    """A value that is a list of OpenAI's content parts stays one. Other values become JSON text."""
    parts = list_or_empty(entry.get(_text_field(entry)))
    is_sendable = all(object_or_empty(part).get("type") in ("text", "image_url") for part in parts)
    return parts if is_sendable else []


def _text(entry: JsonObject) -> str:
    value = entry.get(_text_field(entry))
    return "" if value is None else _as_text(value)


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _as_calls(text: str, number: int) -> JsonObject | None:
    """The calls in one JSON object or a list of them. Text that says more stays as words too."""
    with suppress(Unreadable, LookupError, TypeError):
        value = parse(text)
        given = value if isinstance(value, list) and value else [value]
        calls = [_as_call(call, f"call_{number}_{index}") for index, call in enumerate(given, 1)]
        says_more = any(
            without(call, "name", "arguments", "id", "type", "function") for call in given
        )
        return {"content": text if says_more else None, "tool_calls": calls}
    return None


def _as_call(given: JsonObject, own_id: str) -> JsonObject:
    """One that is in OpenAI's form already keeps its id, which its result may name."""
    call_id, function = own_id, given
    if "name" not in given:
        function, call_id = given["function"], text_or_none(given.get("id")) or own_id
    named = {"name": function["name"], "arguments": _as_text(function.get("arguments", {}))}
    return {"id": call_id, "type": "function", "function": named}
