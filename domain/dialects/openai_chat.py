"""OpenAI chat messages, with legacy function calls and the fields that compatible servers add.

It also takes any message that is only a role and content, which most dialects accept.
"""

from collections.abc import Iterator

from turnlog.domain.dialects.base import (
    REDACTED,
    REDACTED_ARGUMENTS,
    ROLES,
    UNKNOWN_OUTCOME,
    Answer,
    Call,
    Dialect,
    Role,
)
from turnlog.domain.dialects.fields import as_object, first, identifier, objects, scalars, string
from turnlog.domain.dialects.parts import (
    Part,
    attachment_part,
    call_part,
    content_parts,
    reasoning_part,
    result_part,
)
from turnlog.domain.values.jsontext import JsonObject

_FIELDS = ("content", "multi_content", "tool_calls", "tool_call_id", "function_call", "audio")


class OpenAIChat(Dialect):
    def recognises(self, message: JsonObject) -> bool:
        return string(message, "role") in ROLES and any(field in message for field in _FIELDS)

    def calls(self, message: JsonObject) -> list[Call]:
        """A tool call with no id is not OpenAI's, so its rules are not known."""
        legacy = message.get("function_call")
        return [c for c in self._listed(message) if c.id or (c.name and c.block is legacy)]

    def answers(self, message: JsonObject) -> list[Answer]:
        if self.role(message) is not Role.TOOL:
            return []
        call_id = identifier(message, self._field(message, "tool_call_id"))
        return [Answer(call_id, string(message, "name"), message)]

    def has_more(self, message: JsonObject) -> bool:
        others = ("function_call", "refusal", "audio", "encryptedValue", "encrypted_value")
        return super().has_more(message) or bool(first(message, *others))

    def unknown_result(self, message: JsonObject, call: Call) -> JsonObject | None:
        if call.block is message.get("function_call"):
            return {"role": "function", "name": call.name, "content": UNKNOWN_OUTCOME}
        return {"role": "tool", "tool_call_id": call.block["id"], "content": UNKNOWN_OUTCOME}

    def parts(self, message: JsonObject) -> Iterator[Part]:
        content = message.get("multi_content") or message.get("content")
        if answers := self.answers(message):
            failed = message.get("is_error") is True or message.get("status") in ("failed", "error")
            yield result_part(content, answers[0].name, answers[0].id, failed=failed)
            return
        if reasoning := string(message, "reasoning_content", "reasoning"):
            yield reasoning_part(reasoning)
        yield from content_parts([content, string(message, "refusal")])
        if audio := as_object(message.get("audio")):
            yield attachment_part("audio", audio)
            yield from content_parts(string(audio, "transcript"))
        for call in self._listed(message):
            yield call_part(call.name, first(_function(call.block), "arguments", "input"), call.id)

    def redacted(self, message: JsonObject) -> JsonObject:
        kept = scalars(message, "id", "role") | {"content": REDACTED}
        if self.role(message) is Role.TOOL:
            return kept | scalars(message, self._field(message, "tool_call_id"), "name")
        calls = self.calls(message)
        if calls and calls[0].block is message.get("function_call"):
            function = {"name": calls[0].name, "arguments": REDACTED_ARGUMENTS}
            return kept | {"function_call": scalars(calls[0].block, "id") | function}
        if calls:
            kept[self._field(message, "tool_calls")] = list(map(_redacted_call, calls))
        return kept

    def _listed(self, message: JsonObject) -> list[Call]:
        if message["role"] != "assistant":
            return []
        found = objects(message.get(self._field(message, "tool_calls")))
        found = found or objects([message.get("function_call")])
        return [Call(identifier(c, "id"), string(_function(c), "name"), c) for c in found]

    def _field(self, message: JsonObject, name: str) -> str:
        """How this message spells a field's name."""
        return name


def _function(call: JsonObject) -> JsonObject:
    return as_object(call.get("function") or call.get("custom")) or call


def _redacted_call(call: Call) -> JsonObject:
    kept = scalars(call.block, "id")
    if call.block.get("type") == "custom":
        return kept | {"type": "custom", "custom": {"name": call.name, "input": REDACTED}}
    function = {"name": call.name, "arguments": REDACTED_ARGUMENTS}
    return kept | {"type": "function", "function": function}
