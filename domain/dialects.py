"""Tool calls and their results in OpenAI chat messages, Responses items and Anthropic blocks."""

from enum import Enum
from typing import Any, NamedTuple

from turnlog.domain.jsontext import JsonMapping, JsonObject

UNKNOWN_OUTCOME = "The outcome of this tool call is unknown: it may or may not have run."


class Dialect(Enum):
    CHAT = "chat"
    RESPONSES = "responses"
    BLOCKS = "blocks"


class Call(NamedTuple):
    id: str
    dialect: Dialect
    kind: str = "function"


def blocks(message: JsonMapping, kind: str) -> list[JsonObject]:
    """The content blocks of one type."""
    return [block for block in _objects(message.get("content")) if block.get("type") == kind]


def calls_in(message: JsonMapping) -> list[Call]:
    """The calls that a message makes and that the host must answer."""
    kind = message.get("type")
    if isinstance(kind, str) and kind.endswith("_call"):
        if message.get("call_id") is not None or kind == "tool_search_call":
            return [Call(str(message.get("call_id")), Dialect.RESPONSES, kind)]
    if message.get("role") != "assistant":
        return []
    found = [Call(str(use.get("id")), Dialect.BLOCKS) for use in blocks(message, "tool_use")]
    found += [Call(str(c.get("id")), Dialect.CHAT) for c in _objects(message.get("tool_calls"))]
    return found


def answers_in(message: JsonMapping) -> list[str]:
    """The ids of the calls that a message answers."""
    role, kind = message.get("role"), message.get("type")
    if role == "tool":
        return [str(message.get("tool_call_id"))]
    if role == "user":
        return [str(result.get("tool_use_id")) for result in blocks(message, "tool_result")]
    if isinstance(kind, str) and kind.endswith("_call_output"):
        return [str(message.get("call_id", message.get("id")))]
    if kind == "tool_search_output":
        return [str(message.get("call_id"))]
    return []


def unknown_result(call: Call) -> JsonObject | None:
    """A message that says nobody knows how the call went.

    There is none where the result would have to be a screenshot, say, which cannot be made up.
    """
    if call.dialect is Dialect.CHAT:
        return {"role": "tool", "tool_call_id": call.id, "content": UNKNOWN_OUTCOME}
    if call.dialect is Dialect.BLOCKS:
        block = {"type": "tool_result", "tool_use_id": call.id, "content": UNKNOWN_OUTCOME}
        return {"role": "user", "content": [block | {"is_error": True}]}
    item: JsonObject = {"type": f"{call.kind}_output", "call_id": call.id}
    match call.kind:
        case "function_call" | "custom_tool_call" | "local_shell_call":
            return item | {"output": UNKNOWN_OUTCOME}
        case "apply_patch_call":
            return item | {"output": UNKNOWN_OUTCOME, "status": "failed"}
        case "shell_call":
            output = {"stdout": "", "stderr": UNKNOWN_OUTCOME, "outcome": {"type": "timeout"}}
            return item | {"output": [output]}
    return None


def _objects(value: Any) -> list[JsonObject]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
