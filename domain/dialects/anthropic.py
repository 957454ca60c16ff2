"""Anthropic messages, whose content blocks hold calls and results."""

from collections.abc import Iterator
from typing import Any

from turnlog.domain.dialects.base import (
    REDACTED,
    UNKNOWN_OUTCOME,
    Answer,
    Call,
    CallKind,
    Dialect,
    Role,
    redacted_arguments,
    unmatched,
)
from turnlog.domain.dialects.fields import as_object, blocks, identifier, objects, scalars, string
from turnlog.domain.dialects.parts import Part, call_part, content_parts, result_part
from turnlog.domain.values.jsontext import JsonObject

_CALLS = {
    "tool_use": CallKind.TOOL,
    "server_tool_use": CallKind.SERVER,
    "mcp_tool_use": CallKind.SERVER,
}


class Anthropic(Dialect):
    gathers_results = True
    allows_late_results = True

    def recognises(self, message: JsonObject) -> bool:
        if message.get("role") not in ("user", "assistant") or message.get("tool_calls"):
            return False
        return any(_is_call(b) or _is_result(b) for b in objects(message.get("content")))

    def role(self, message: JsonObject) -> Role:
        if message["role"] == "user" and blocks(message, "tool_result"):
            return Role.TOOL
        return super().role(message)

    def calls(self, message: JsonObject) -> list[Call]:
        return unmatched(_calls(message), _answers(message))[0]

    def answers(self, message: JsonObject) -> list[Answer]:
        return unmatched(_calls(message), _answers(message))[1]

    def caller(self, message: JsonObject) -> str:
        calls = _calls(message)
        callers = {string(as_object(call.block.get("caller")), "tool_id") for call in calls}
        return max(callers - {call.id for call in calls}, default="")

    def unknown_result(self, message: JsonObject, call: Call) -> JsonObject | None:
        if call.kind is CallKind.TOOL:
            block = {"type": "tool_result", "tool_use_id": call.id, "content": UNKNOWN_OUTCOME}
            echoed = scalars(call.block, "toolset_name")
            return {"role": "user", "content": [block | {"is_error": True} | echoed]}
        if call.name == "code_execution":  # It cannot be left out: other calls may name it.
            block = _unavailable("code_execution_tool_result", call.id)
            return {"role": "assistant", "content": [block]}
        return None

    def parts(self, message: JsonObject) -> Iterator[Part]:
        for block in message["content"]:
            fields = as_object(block)
            if _is_call(fields):
                yield call_part(string(block, "name"), block.get("input"), identifier(block, "id"))
            elif _is_result(fields):
                call_id = identifier(block, "tool_use_id")
                yield result_part(_readable(block), call_id=call_id, failed=_failed(block))
            else:
                yield from content_parts(block)

    def redacted(self, message: JsonObject) -> JsonObject:
        content = [_redacted(as_object(block)) for block in message["content"]]
        return {"role": message["role"], "content": content}


def _is_call(block: JsonObject) -> bool:
    return string(block, "type") in _CALLS


def _is_result(block: JsonObject) -> bool:
    return string(block, "type").endswith("tool_result")


def _calls(message: JsonObject) -> list[Call]:
    if message["role"] != "assistant":
        return []
    return [
        Call(call_id, string(block, "name"), block, _CALLS[block["type"]])
        for block in objects(message["content"])
        if _is_call(block) and (call_id := identifier(block, "id"))
    ]


def _answers(message: JsonObject) -> list[Answer]:
    """The host's results are in user messages, and the provider's in replies."""
    from_host = message["role"] == "user"
    kind = CallKind.TOOL if from_host else CallKind.SERVER
    return [
        Answer(identifier(block, "tool_use_id"), "", block, kind, block.get("status") != "running")
        for block in objects(message["content"])
        if _is_result(block) and (block["type"] == "tool_result") == from_host
    ]


def _failed(result: JsonObject) -> bool:
    server_error = string(as_object(result.get("content")), "type").endswith("_error")
    return result.get("is_error") is True or result.get("status") == "failed" or server_error


def _readable(result: JsonObject) -> Any:
    """A result's content. The pages that a search found are encrypted, so they are only named."""
    content = result.get("content")
    if result["type"] == "web_search_tool_result" and isinstance(content, list):
        return [f"{string(page, 'title')} {string(page, 'url')}" for page in objects(content)]
    return content


def _unavailable(kind: str, call_id: str) -> JsonObject:
    error = {"type": f"{kind}_error", "error_code": "unavailable"}
    return {"type": kind, "tool_use_id": call_id, "content": error}


def _redacted(block: JsonObject) -> JsonObject:
    """Thinking becomes text, since its signature would no longer match."""
    if _is_call(block):
        kept = scalars(block, "type", "id", "name", "server_name", "toolset_name")
        if caller := scalars(as_object(block.get("caller")), "type", "tool_id"):
            kept["caller"] = caller
        return kept | {"input": redacted_arguments()}
    if block.get("type") in ("tool_result", "mcp_tool_result"):
        kept = scalars(block, "type", "tool_use_id", "is_error", "status", "toolset_name")
        return kept | {"content": REDACTED}
    if _is_result(block):  # A server tool's result has no place for a marker.
        return _unavailable(block["type"], identifier(block, "tool_use_id"))
    return {"type": "text", "text": REDACTED}
