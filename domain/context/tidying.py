"""Taking out of a context what providers refuse: blank text, unsigned thinking, doubled calls."""

from collections.abc import Iterator, Mapping
from typing import Any

from turnlog.domain.dialects import REDACTED, Dialect, Role, dialect_of, is_plain
from turnlog.domain.dialects.bedrock import Bedrock
from turnlog.domain.dialects.fields import as_object, string
from turnlog.domain.dialects.gemini import Gemini
from turnlog.domain.values.jsontext import JsonObject

_THINKING = ("thinking", "redacted_thinking")


def tidied(messages: Mapping[int, JsonObject]) -> Iterator[tuple[int, JsonObject, Dialect, Role]]:
    """Each message that is to be sent, with its index, its dialect and its role."""
    lost_reasoning = False
    for index, message in messages.items():
        dialect = dialect_of(message)
        role = dialect.role(message)
        lost_reasoning = lost_reasoning and role in (Role.ASSISTANT, Role.OTHER)
        if dialect.is_reasoning(message):
            lost_reasoning = not dialect.is_sent(message)
        elif lost_reasoning:
            dialect = dialect_of(message := dialect.without_reasoning(message))
        if not is_plain(message):
            message = _without_refused(message, dialect)
        if dialect.is_sent(message) and message != {"content": REDACTED}:
            yield index, message, dialect, role


def without_last_thinking(message: JsonObject) -> JsonObject:
    """Anthropic refuses a reply that ends in thinking."""
    content = message.get("content")
    while isinstance(content, list) and content and as_object(content[-1]).get("type") in _THINKING:
        message = message | {"content": (content := content[:-1])}
    return message


def joined(messages: list[JsonObject]) -> list[JsonObject]:
    """Neighbours that their provider wants in one message are made one."""
    found: list[JsonObject] = []
    for message in messages:
        both = _as_one(found[-1], message) if found and not is_plain(message) else None
        found[len(found) - (both is not None) :] = [both or message]
    return found


def _as_one(first: JsonObject, second: JsonObject) -> JsonObject | None:
    role = second.get("role")
    if role is None or first.get("role") not in (role, "assistant" if role == "model" else role):
        return None
    blocks = (dialect := dialect_of(second)).content(second)
    if not (dialect.gathers_results and blocks):
        return None
    alternates = isinstance(dialect, Bedrock) or (isinstance(dialect, Gemini) and role == "model")
    thinks = as_object(blocks[0]).get("type") in _THINKING
    calls = dialect.calls(second) if alternates or thinks else []
    if calls and is_plain(first) and first["role"] == "assistant":
        # It is the text that was shown ahead of these calls. Any thinking has to stay first.
        reply = dialect.text_reply(first["content"], second)
        text = dialect.content(reply) if reply else [{"type": "text", "text": first["content"]}]
        at = next((n for n, block in enumerate(blocks) if block is calls[0].block), 0)
        return dialect.with_content(second, [*blocks[:at], *(text or ()), *blocks[at:]])
    if alternates and first["role"] == role != "system" and dialect_of(first) is dialect:
        return dialect.with_content(second, [*(dialect.content(first) or ()), *blocks])
    return None


def _without_refused(message: JsonObject, dialect: Dialect) -> JsonObject:
    seen, doubled = set[str](), set[int]()
    for call in dialect.calls(message):
        doubled.update([id(call.block)] if call.id in seen else [])
        seen.update([call.id] if call.id else [])
    content = dialect.content(message) or []
    kept = [block for block in content if id(block) not in doubled and not _is_refused(block)]
    if len(kept) < len(content):
        message = dialect.with_content(message, kept)
    for name in ("tool_calls", "toolCalls") if doubled else ():
        if isinstance(calls := message.get(name), list):
            message = message | {name: [call for call in calls if id(call) not in doubled]}
    return without_last_thinking(message)


def _is_refused(block: Any) -> bool:
    fields = as_object(block)
    if fields.get("type") == "thinking":
        return fields.get("signature") == ""
    is_text = fields.get("type") == "text" or fields.keys() == {"text"}
    return is_text and isinstance(fields.get("text"), str) and not string(fields, "text").strip()
