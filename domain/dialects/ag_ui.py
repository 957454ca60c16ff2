"""AG-UI messages: chat messages that each have an id, with camelCase or snake_case fields."""

from collections.abc import Iterator

from pydantic.alias_generators import to_camel

from turnlog.domain.dialects.base import (
    REDACTED,
    ROLES,
    UNKNOWN_OUTCOME,
    Call,
    Role,
    redacted_arguments,
)
from turnlog.domain.dialects.fields import as_text, scalars, string
from turnlog.domain.dialects.openai_chat import OpenAIChat
from turnlog.domain.dialects.parts import Part, PartKind, reasoning_part, result_part
from turnlog.domain.values.jsontext import JsonObject

_CAMEL_CASE = {name: to_camel(name) for name in ("tool_calls", "tool_call_id", "activity_type")}
_FIELDS = {
    *("id", "role", "content", "name", "error", "metadata", *_CAMEL_CASE, *_CAMEL_CASE.values()),
    *("encrypted_value", "encryptedValue", "subagent_run_id", "subagentRunId"),
}


class AgUi(OpenAIChat):
    sends_lone_reasoning = True

    def recognises(self, message: JsonObject) -> bool:
        role = string(message, "role")
        if role in ROLES and ("toolCalls" in message or "toolCallId" in message):
            return True
        known = role in ROLES or role in ("reasoning", "activity")
        has_id = bool(string(message, "id"))
        return known and has_id and message.keys() <= _FIELDS and not _has_blocks(message)

    def role(self, message: JsonObject) -> Role:
        return Role.ASSISTANT if self.is_item(message) else super().role(message)

    def is_item(self, message: JsonObject) -> bool:
        return self.is_reasoning(message)

    def is_reasoning(self, message: JsonObject) -> bool:
        return bool(message["role"] == "reasoning")

    def unknown_result(self, message: JsonObject, call: Call) -> JsonObject | None:
        if not call.id:
            return super().unknown_result(message, call)
        field = "toolCallId" if "toolCalls" in message else "tool_call_id"
        result_id = f"{string(message, 'id')}-{call.id}-result"
        return {"id": result_id, "role": "tool", field: call.id, "content": UNKNOWN_OUTCOME}

    def parts(self, message: JsonObject) -> Iterator[Part]:
        content = message.get("content")
        if message["role"] == "reasoning":
            yield reasoning_part(as_text(content))
        elif message["role"] == "activity":
            yield Part(PartKind.DATA, as_text(content))
        elif (error := string(message, "error")) and (answers := self.answers(message)):
            said = [error] if content in (None, error) else [result_part(content).text, error]
            yield result_part(said, call_id=answers[0].id, failed=True)
        else:
            yield from super().parts(message)

    def redacted(self, message: JsonObject) -> JsonObject:
        kept = super().redacted(message)
        if message["role"] == "activity":
            kind = scalars(message, self._field(message, "activity_type"))
            return kept | kind | {"content": redacted_arguments()}
        return kept | {"error": REDACTED} if message.get("error") else kept

    def _field(self, message: JsonObject, name: str) -> str:
        return _CAMEL_CASE[name] if _CAMEL_CASE[name] in message else name


def _has_blocks(message: JsonObject) -> bool:
    """A reply's content is only ever text, so one with blocks is in another dialect."""
    return message["role"] == "assistant" and isinstance(message.get("content"), list)
