"""What a message says, for a person to read: who speaks, and its words, calls and results.

It knows OpenAI chat messages and Responses items, Anthropic blocks, Pydantic AI messages, Claude
Code entries and ChatGPT exports. Any other JSON object gives the text that it has, or itself.
"""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from turnlog.domain import jsontext
from turnlog.domain.dialects import blocks
from turnlog.domain.jsontext import JsonObject
from turnlog.domain.messages import Role, role_of


class Kind(StrEnum):
    WORDS = "words"
    INSTRUCTIONS = "instructions"
    REASONING = "reasoning"
    CALL = "call"
    RESULT = "result"
    ERROR = "error"  # The result of a call that failed.
    ATTACHMENT = "attachment"
    DATA = "data"  # Not understood, so its text is its JSON.


class Part(NamedTuple):
    """`name` is a tool's, or the sort of an attachment. A call's `text` is its arguments."""

    kind: Kind
    text: str
    name: str = ""
    call_id: str = ""


class Gist(NamedTuple):
    speaker: Role
    parts: tuple[Part, ...]


_TEXT_FIELDS = ("text", "content", "parts", "output", "message", "refusal", "summary", "result")
_REASONING = {"reasoning", "thinking", "redacted_thinking", "thoughts", "reasoning_recap"}
_REASONING_FIELDS = ("thinking", "summary", "thoughts", "content", "text")
_CALL_ENDINGS = ("_call", "tool_use", "tool-call", "_approval_request")
_RESULT_ENDINGS = ("_call_output", "tool_result", "tool-return", "retry-prompt", "execution_output")
_MEDIA = ("image", "audio", "video", "document", "file", "screenshot", "binary")
_MEDIA_FIELDS = ("filename", "title", "name", "url", "image_url", "file_url", "asset_pointer")
_PYDANTIC_SPEAKERS = {"request": Role.USER, "response": Role.ASSISTANT}
_DEEPEST = 12
_INJECTED = re.compile(
    r"\s*(<(command-|local-command-|bash-(input|stdout|stderr)|task-notification|user-memory-input)"
    r"|\[Request interrupted by user|Caveat: The messages below were generated)"
)
_ASIDE = re.compile(r"<(system-reminder|ide_\w+)>.*?(</\1>|\Z)", re.DOTALL)


def gist_of(message: JsonObject) -> Gist:
    """Never fails, whatever the object holds."""
    layers = [message]
    while isinstance(layers[-1].get("message"), dict) and not layers[-1].get("content"):
        layers.append(layers[-1]["message"])
    layers[-1] = _with_export(layers[-1])
    speakers = map(_speaker, reversed(layers))
    speaker = next((role for role in speakers if role is not Role.OTHER), Role.OTHER)
    parts = tuple(part for part in _message_parts(layers[-1], speaker) if _has_substance(part))
    kinds = {part.kind for part in parts}
    if kinds and kinds <= {Kind.RESULT, Kind.ERROR}:
        speaker = Role.TOOL
    elif kinds == {Kind.INSTRUCTIONS}:
        speaker = Role.SYSTEM
    return Gist(speaker, parts)


def text_of(message: JsonObject) -> str:
    """The words of a message, without its reasoning, tool calls, results or attachments."""
    return "\n".join(part.text for part in gist_of(message).parts if part.kind is Kind.WORDS)


def is_prompt(entry: JsonObject) -> bool:
    """Whether someone typed a Claude Code entry. Results and the program's notes are "user" too."""
    message = entry.get("message")
    if entry.get("type") != "user" or not isinstance(message, dict):
        return False
    if entry.get("isMeta") or entry.get("isCompactSummary") or blocks(message, "tool_result"):
        return False
    text = text_of(message)
    typed = _ASIDE.sub("", text)
    return not (_INJECTED.match(typed) or (text.strip() and not typed.strip()))


def _with_export(message: JsonObject) -> JsonObject:
    """An imported ChatGPT message has only its text as `content`, and the rest in `source`."""
    source = _object(message.get("source"))
    if "author" not in source or "tool_calls" in message:
        return message
    content = {"parts": [message.get("content")]} | _object(source.get("content"))
    return message | {"content": content, **{f: source.get(f) for f in ("author", "metadata")}}


def _speaker(message: JsonObject) -> Role:
    for named in (message, _object(message.get("author")), {"role": message.get("type")}):
        if (role := role_of(named)) is not Role.OTHER:
            return role
    return _PYDANTIC_SPEAKERS.get(_string(message, "kind"), Role.OTHER)


def _message_parts(message: JsonObject, speaker: Role) -> Iterator[Part]:
    content, author = message.get("content"), _object(message.get("author"))
    recipient = _string(message, "recipient")
    if speaker is Role.TOOL and not isinstance(message.get("parts"), list):
        tool = _string(message, "name") or _string(author, "name")
        yield Part(Kind.RESULT, _flat(content, 0), tool, _string(message, "tool_call_id"))
        return
    if speaker is Role.ASSISTANT and author and recipient not in ("", "all"):
        yield Part(Kind.CALL, _flat(content, 0), recipient)
        return
    if reasoning := _string(message, "reasoning_content", "reasoning"):
        yield Part(Kind.REASONING, reasoning)
    calls = [*_objects(message.get("tool_calls")), *_objects([message.get("function_call")])]
    for part in _parts(message, 0):
        if not (calls and part.kind is Kind.DATA and content is None):
            yield part
    for call in calls:
        function = _object(call.get("function") or call.get("custom")) or call
        yield _call(function)._replace(call_id=_string(call, "id"))
    attached = [*_objects(_object(message.get("metadata")).get("attachments"))]
    yield from (_attachment("file", file) for file in attached)


def _parts(value: Any, depth: int) -> Iterator[Part]:
    if isinstance(value, str):
        yield Part(Kind.WORDS, value)
    elif isinstance(value, list) and depth < _DEEPEST:
        for item in value:
            yield from _parts(item, depth + 1)
    elif isinstance(value, dict) and depth < _DEEPEST:
        yield from _block_parts(value, depth + 1)
    elif value is not None:
        yield Part(Kind.DATA, jsontext.encode(value))


def _block_parts(block: JsonObject, depth: int) -> Iterator[Part]:
    kind = _string(block, "part_kind", "type", "content_type", "kind")
    if kind in _REASONING:
        said = (_flat(block.get(field), depth) for field in _REASONING_FIELDS)
        yield Part(Kind.REASONING, "\n".join(filter(None, said)) or "(not disclosed)")
    elif kind.endswith(_CALL_ENDINGS):
        yield _call(block, kind.removesuffix("_call"))
        if output := block.get("output"):  # A tool that the provider ran itself.
            yield _result({"output": output, "name": block.get("name")}, depth)
    elif kind.endswith(_RESULT_ENDINGS):
        yield _result(block, depth)
    elif kind == "system-prompt":
        yield Part(Kind.INSTRUCTIONS, _flat(block.get("content"), depth))
    elif kind == "user_editable_context":
        fields = [block.get("user_profile"), block.get("user_instructions")]
        yield Part(Kind.INSTRUCTIONS, _flat(fields, depth))
    elif not _string(block, "text") and (medium := next((m for m in _MEDIA if m in kind), None)):
        yield _attachment(medium, block)
    elif field := next((name for name in _TEXT_FIELDS if block.get(name)), None):
        yield from _parts(block[field], depth)
    elif not any(name in block for name in _TEXT_FIELDS):
        yield Part(Kind.DATA, jsontext.encode(block))


def _call(call: JsonObject, otherwise: str = "") -> Part:
    fields = ("arguments", "input", "args", "action", "queries", "code")
    arguments = next((call[name] for name in fields if call.get(name) is not None), "")
    name = _string(call, "name", "tool_name") or otherwise
    return Part(Kind.CALL, _plain(arguments), name, _string(call, "call_id", "tool_call_id", "id"))


def _result(result: JsonObject, depth: int) -> Part:
    failed = (
        result.get("is_error") is True
        or result.get("part_kind") == "retry-prompt"
        or result.get("outcome") in ("failed", "denied")
    )
    returned = next((result[f] for f in ("content", "output", "text") if f in result), None)
    # What a tool returns may be any data, which is shown whole unless it is content blocks.
    items = returned if isinstance(returned, list) else [returned]
    is_content = all(item is None or _is_content(item) for item in items)
    return Part(
        Kind.ERROR if failed else Kind.RESULT,
        _flat(returned, depth) if is_content else _plain(returned),
        _string(result, "tool_name", "name"),
        _string(result, "call_id", "tool_call_id", "tool_use_id"),
    )


def _is_content(value: Any) -> bool:
    kind = _string(_object(value), "type", "kind")
    return kind.endswith("text") or any(medium in kind for medium in _MEDIA)


def _attachment(medium: str, block: JsonObject) -> Part:
    """Named by its file name, address or media type, and never by its bytes."""
    places = [block, *_objects(list(block.values()))]
    fields = (*_MEDIA_FIELDS, "file_id", "media_type", "format")
    label = next(filter(None, (_string(place, field) for field in fields for place in places)), "")
    if label.startswith("data:"):
        label = label[5:100].partition(",")[0].partition(";")[0]
    return Part(Kind.ATTACHMENT, label, "file" if medium == "binary" else medium)


def _flat(value: Any, depth: int) -> str:
    return "\n".join(
        f"[{part.name} {part.text}".rstrip() + "]" if part.kind is Kind.ATTACHMENT else part.text
        for part in _parts(value, depth)
        if _has_substance(part)
    )


def _has_substance(part: Part) -> bool:
    return bool(part.text) or part.kind not in (Kind.WORDS, Kind.INSTRUCTIONS)


def _plain(value: Any) -> str:
    return value if isinstance(value, str) else jsontext.encode(value)


def _string(value: JsonObject, *fields: str) -> str:
    """The first of these fields that holds some text."""
    return next((value[f] for f in fields if isinstance(value.get(f), str) and value[f]), "")


def _object(value: Any) -> JsonObject:
    return value if isinstance(value, dict) else {}


def _objects(value: Any) -> list[JsonObject]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
