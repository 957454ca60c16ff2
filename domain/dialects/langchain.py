"""LangChain messages, as `message_to_dict`, `model_dump` or `dumpd` writes them."""

from collections.abc import Iterator
from typing import Any

from turnlog.domain.dialects.base import (
    REDACTED,
    REDACTED_ARGUMENTS,
    ROLES,
    UNKNOWN_OUTCOME,
    Answer,
    Call,
    Dialect,
    Role,
    redacted_arguments,
)
from turnlog.domain.dialects.fields import as_list, as_object, first, objects, scalars, string
from turnlog.domain.dialects.parts import (
    Part,
    call_part,
    content_parts,
    reasoning_part,
    result_part,
)
from turnlog.domain.values.jsontext import JsonObject

_CLASSES = {"ai": "AIMessage"} | {
    kind: f"{kind.title()}Message" for kind in ("human", "system", "tool", "function", "chat")
}
_TYPES = {name: kind for kind, cls in _CLASSES.items() for name in (kind, cls, f"{cls}Chunk")}
_ROLES = ROLES | {"human": Role.USER, "ai": Role.ASSISTANT}
_FIELDS = {"type", "content", "id", "name", "tool_calls", "tool_call_id", "status"}
_CALL_BLOCKS = ("tool_use", "tool_call", "function_call")  # They repeat what `tool_calls` has.


class LangChain(Dialect):
    def recognises(self, message: JsonObject) -> bool:
        fields = _fields(message)
        if not _type(message) or "content" not in fields:
            return False
        marked = "additional_kwargs" in fields or "response_metadata" in fields
        return marked or fields is not message or message.keys() <= _FIELDS

    def role(self, message: JsonObject) -> Role:
        kind = _type(message)
        return _ROLES.get(string(_fields(message), "role") if kind == "chat" else kind, Role.OTHER)

    def calls(self, message: JsonObject) -> list[Call]:
        """A call whose arguments did not parse is still sent to the model, and needs a result."""
        if _type(message) != "ai":
            return []
        found = [call for call in _listed(message) if string(call, "id")]
        found = found or objects([_legacy_call(message)])
        return [Call(string(call, "id"), string(call, "name"), call) for call in found]

    def answers(self, message: JsonObject) -> list[Answer]:
        if _type(message) not in ("tool", "function"):
            return []
        fields = _fields(message)
        return [Answer(string(fields, "tool_call_id"), string(fields, "name"), message)]

    def has_more(self, message: JsonObject) -> bool:
        return bool(self.calls(message))

    def body(self, message: JsonObject) -> Any:
        return _fields(message).get("content")

    def unknown_result(self, message: JsonObject, call: Call) -> JsonObject | None:
        fields = {"content": UNKNOWN_OUTCOME, "name": call.name}
        if call.block is _legacy_call(message):
            return _like(message, "function", fields)
        return _like(message, "tool", fields | {"tool_call_id": call.id, "status": "error"})

    def text_reply(self, text: str, previous: JsonObject) -> JsonObject:
        return _like(previous, "ai", {"content": text})

    def parts(self, message: JsonObject) -> Iterator[Part]:
        fields, calls = _fields(message), self.calls(message)
        content = fields["content"]
        if answers := self.answers(message):
            failed = fields.get("status") == "error"
            yield result_part(content, answers[0].name, answers[0].id, failed=failed)
            return
        if reasoning := string(as_object(fields.get("additional_kwargs")), "reasoning_content"):
            yield reasoning_part(reasoning)
        if calls and isinstance(content, list):
            content = [b for b in content if as_object(b).get("type") not in _CALL_BLOCKS]
        yield from content_parts(content)
        for call in _listed(message) or [call.block for call in calls]:
            arguments = first(call, "args", "arguments")
            yield call_part(string(call, "name"), arguments, string(call, "id"))

    def model(self, message: JsonObject) -> str:
        metadata = as_object(_fields(message).get("response_metadata"))
        return string(metadata, "model_name", "model", "model_id")

    def redacted(self, message: JsonObject) -> JsonObject:
        kind, fields, calls = _type(message), _fields(message), self.calls(message)
        kept = scalars(fields, "id") | {"content": REDACTED}
        if kind == "chat":
            kept["role"] = role if (role := string(fields, "role")) in _ROLES else REDACTED
        elif self.answers(message):
            kept |= scalars(fields, "name", "tool_call_id", "status")
        elif calls and calls[0].block is _legacy_call(message):
            function = {"name": calls[0].name, "arguments": REDACTED_ARGUMENTS}
            kept["additional_kwargs"] = {"function_call": function}
        elif calls:
            kept["tool_calls"] = [
                {"type": "tool_call", "id": c.id, "name": c.name} | {"args": redacted_arguments()}
                for c in calls
            ]
        return _like(message, kind, kept)


def _is_dumped(message: JsonObject) -> bool:
    return message.get("type") == "constructor" and "lc" in message


def _fields(message: JsonObject) -> JsonObject:
    return as_object(message.get("kwargs" if _is_dumped(message) else "data")) or message


def _type(message: JsonObject) -> str:
    """The message's type, such as "human" or "ai". It is empty for anything else."""
    names = as_list(message.get("id"))[-1:] if _is_dumped(message) else [message.get("type")]
    return _TYPES.get(names[0], "") if names and isinstance(names[0], str) else ""


def _listed(message: JsonObject) -> list[JsonObject]:
    fields = _fields(message)
    return objects(fields.get("tool_calls")) + objects(fields.get("invalid_tool_calls"))


def _legacy_call(message: JsonObject) -> Any:
    return as_object(_fields(message).get("additional_kwargs")).get("function_call")


def _like(message: JsonObject, kind: str, fields: JsonObject) -> JsonObject:
    """A new message, written in the same one of the three ways."""
    fields = {"type": kind, "additional_kwargs": {}} | fields
    if _is_dumped(message):
        path = ["langchain", "schema", "messages", _CLASSES[kind]]
        return {"lc": 1, "type": "constructor", "id": path, "kwargs": fields}
    return fields if _fields(message) is message else {"type": kind, "data": fields}
