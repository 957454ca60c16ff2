"""ShareGPT data sets. Each entry becomes a chat message in OpenAI's style."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress

from turnlog.adapters.importers.chat import named_by_content, standard_role, warn_of_roles
from turnlog.adapters.importers.content_ids import ContentIds
from turnlog.adapters.importers.conversation import (
    Conversation,
    Origin,
    list_or_empty,
    notes_of,
    object_or_empty,
    text_or_none,
    without,
)
from turnlog.adapters.importers.json_records import parse
from turnlog.adapters.importers.json_stream import Record
from turnlog.adapters.importers.loose_items import with_alone
from turnlog.adapters.importers.report import Report, Unreadable
from turnlog.domain.jsontext import JsonObject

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
    for answer in filter(None, map(heading.get, _PREFERENCES)):  # Each is a version.
        if isinstance(answer, dict | str):
            entry = answer if isinstance(answer, dict) else {"from": "gpt", "value": answer}
            _add(conversation, entry, [])
            conversation.steps[-1].parent = asked
    conversation.unused = not conversation.steps
    return conversation


def _add(conversation: Conversation, given: object, unanswered: list[str]) -> None:
    entry, number = object_or_empty(given), len(conversation.steps) + 1
    speaker = text_or_none(entry.get("from", entry.get("role")))
    if speaker is None or not {"value", "content", "text"} & entry.keys():
        raise Unreadable(f'Message {number} has no "from", or no "value".')
    text, name = _text(entry), speaker.strip().lower()
    role = _ROLES.get(name) or standard_role(name) or speaker
    message: JsonObject = {"role": role, "content": text}
    if name.endswith("call") and (calls := _as_calls(text, number)):
        message |= calls
        unanswered += [call["id"] for call in calls["tool_calls"]]
    elif role == "tool" and unanswered:
        message["tool_call_id"] = unanswered.pop(0)
    elif role == "tool":  # Its call was made in plain text, and an API would refuse a result.
        message["role"] = "user"
    else:
        unanswered.clear()
    source = without(entry, _text_field(entry))
    conversation.add(message, injected=role == "tool", notes=notes_of(source))


def _text_field(entry: JsonObject) -> str:
    return next((name for name in ("value", "content") if name in entry), "text")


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
        calls = [
            {
                "id": f"call_{number}_{index}",
                "type": "function",
                "function": {
                    "name": call["name"],
                    "arguments": _as_text(call.get("arguments", {})),
                },
            }
            for index, call in enumerate(given, 1)
        ]
        says_more = any(without(call, "name", "arguments", "id") for call in given)
        return {"content": text if says_more else None, "tool_calls": calls}
    return None
