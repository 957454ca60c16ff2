"""The parts in which a message is displayed, and the content blocks that dialects share."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from turnlog.domain.dialects.fields import as_object, as_text, objects, string
from turnlog.domain.dialects.files import MEDIA, file_in
from turnlog.domain.values.jsontext import JsonObject


class PartKind(StrEnum):
    WORDS = "words"
    INSTRUCTIONS = "instructions"
    REASONING = "reasoning"
    CALL = "call"
    RESULT = "result"
    ERROR = "error"  # The result of a call that failed.
    ATTACHMENT = "attachment"
    DATA = "data"  # Not understood, so its text is its JSON.


@dataclass(frozen=True, slots=True)
class Part:
    """`name` is a tool's, or the sort of an attachment. A call's `text` is its arguments.

    `value` is what the text was made from: a call's arguments, the parts of a result, or the
    block of an attachment or of data. `approval` has an `id` and, once it is decided, `approved`.
    """

    kind: PartKind
    text: str
    name: str = ""
    call_id: str = ""
    value: Any = field(default=None, compare=False, repr=False)
    approval: JsonObject | None = field(default=None, compare=False, repr=False)


UNDISCLOSED = "(not disclosed)"
_TEXT_FIELDS = ("text", "content", "parts", "output", "message", "refusal", "summary", "result")
_REASONING = ("reasoning", "thinking", "redacted_thinking", "thoughts", "reasoning_recap")
_REASONING_FIELDS = ("thinking", "reasoning", "summary", "thoughts", "content", "text")
_LABELS = (
    *("filename", "title", "name", "display_name", "displayName"),
    *("url", "image_url", "file_url", "file_uri", "fileUri", "uri", "asset_pointer", "file_id"),
    *("media_type", "mediaType", "mime_type", "mimeType", "format"),
)
_DEEPEST = 12
_OF_A_BLOCK = {
    *("type", "kind", "id", "index", "text", "source", "source_type", "context", "detail", "data"),
    *("cache_control", "citations", "annotations", "providerOptions", "extras", "meta", "_meta"),
    *("identifier", "vendor_metadata", "force_download", "prompt_cache_breakpoint", "fileId"),
    *("file", "file_data", "image", "base64", *_LABELS),
}
_BASE64 = re.compile(r"[A-Za-z0-9+/=]{256}")


def content_parts(value: Any, depth: int = 0) -> Iterator[Part]:
    """Text, reasoning and attachments. Any other value gives the text that it has, or itself."""
    if isinstance(value, str):
        yield Part(PartKind.WORDS, value)
    elif isinstance(value, list) and depth < _DEEPEST:
        for item in value:
            yield from content_parts(item, depth + 1)
    elif isinstance(value, dict) and depth < _DEEPEST:
        yield from _block_parts(value, depth + 1)
    elif value is not None:
        yield Part(PartKind.DATA, as_text(value))


def call_part(name: str, arguments: Any, call_id: str = "") -> Part:
    return Part(PartKind.CALL, as_text(arguments), name, call_id, arguments)


def result_part(returned: Any, name: str = "", call_id: str = "", *, failed: bool = False) -> Part:
    """A tool may return any data, which is shown whole unless it is content blocks."""
    items = returned if isinstance(returned, list) else [returned]
    shown = [item if isinstance(item, str) or _is_content(item) else None for item in items]
    if None in shown and not any(isinstance(item, dict) for item in shown):
        items, shown = [returned], [None]
    parts = list(
        content_parts([each or as_text(item) for item, each in zip(items, shown, strict=True)])
    )
    kind = PartKind.ERROR if failed else PartKind.RESULT
    return Part(kind, flattened(parts), name, call_id, parts)


def reasoning_part(text: str) -> Part:
    return Part(PartKind.REASONING, text or UNDISCLOSED)


def attachment_part(medium: str, block: JsonObject) -> Part:
    """Named by its file name, address or media type, and never by its bytes."""
    places = [block, *objects(list(block.values()))]
    label = next(filter(None, (string(place, name) for name in _LABELS for place in places)), "")
    if label.startswith("data:"):
        label = label[5:100].partition(",")[0].partition(";")[0]
    medium = "file" if medium in ("binary", "media") else medium
    return Part(PartKind.ATTACHMENT, label, medium, value=block)


def flattened(parts: Iterable[Part]) -> str:
    return "\n".join(
        f"[{part.name} {part.text}".rstrip() + "]"
        if part.kind is PartKind.ATTACHMENT
        else part.text
        for part in parts
        if not is_blank(part)
    )


def is_blank(part: Part) -> bool:
    return not part.text and part.kind in (PartKind.WORDS, PartKind.INSTRUCTIONS)


def _block_parts(block: JsonObject, depth: int) -> Iterator[Part]:
    kind = string(block, "part_kind", "type", "content_type", "kind")
    if kind in _REASONING:
        thought = [block.get(name) for name in _REASONING_FIELDS]
        yield reasoning_part(flattened(content_parts(thought, depth)))
    elif not string(block, "text") and (medium := next((m for m in MEDIA if m in kind), None)):
        yield attachment_part(medium, block)
    elif held := next((name for name in _TEXT_FIELDS if block.get(name)), None):
        yield from content_parts(block[held], depth)
    elif not any(name in block for name in _TEXT_FIELDS):
        yield Part(PartKind.DATA, as_text(block), value=block)


def _is_content(value: Any) -> bool:
    """A tool's own data may have a `type` such as "file" too, so a block has nothing else."""
    block = as_object(value)
    words = re.split("[_-]", string(block, "type", "kind"))
    if words[-1] == "text":
        return "text" in block and block.keys() <= _OF_A_BLOCK
    if (medium := next((word for word in words if word in MEDIA), None)) is None:
        return False
    file = file_in(block, medium)
    if len(file.data) >= 256:
        return _BASE64.match(file.data) is not None
    is_held = bool(file.held) or not block.keys().isdisjoint(("source", "file_id", "fileId"))
    return is_held and block.keys() <= _OF_A_BLOCK
