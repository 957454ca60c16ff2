"""Which strings of a stored JSON value are text, and which are structure that must stay.

In a message, roles, types, ids and tools' names are structure. In data, such as metadata or a
tool's arguments and results, any key may hold someone's text.
"""

import re
from collections.abc import Callable
from typing import Any, TypeAlias

from turnlog.domain.dialects.fields import string
from turnlog.domain.values.jsontext import JsonObject

Shape: TypeAlias = Callable[[str | int, JsonObject], "Shape | None"]
"""Gives the shape of an object's field or of a list's item, or None if that is structure."""

_TAGS = {"role", "type", "kind", "part_kind", "media_type", "mediaType", "mime_type", "mimeType"}
_NAMES = {
    *("id", "call_id", "tool_call_id", "tool_use_id", "toolUseId", "toolCallId"),
    *("approval_request_id", "tool_name", "toolName", "uuid", "parentUuid", "turn_id"),
    *("parent_id", "head_id", "conversation_id", "timestamp", "updated_at"),
}
_STATES = {"status", "state", "outcome", "format"}
_PROVIDERS_WORDS = re.compile(
    "((user|assistant|system|developer|human|ai|tool|function|call|input|output|text|json|content"
    "|image|audio|video|document|file|binary|base64|url|computer|screenshot|error|execution|denied"
    "|available|success|failed|completed?|interrupted|exit|timeout|png|jpeg|gif|webp|pdf)[_-]?)+"
    "|(application|audio|image|text|video)/(csv|gif|jpeg|json|mp[34]|mpeg|pdf|plain|png|wav|webp)"
)
_DATA = {
    *("arguments", "args", "input", "output", "response", "result", "json", "artifact", "value"),
    *("toolUseResult", "state_delta", "stateDelta", "context", "additional_kwargs"),
    *("metadata", "custom_metadata", "customMetadata"),
}
_BESIDE_A_TOOLS_NAME = {"arguments", "args", "input", "response", "tool_call_id"}
_FRAMEWORKS = ("openai_agents", "pydantic_ai", "claude_agent")
_OF_A_CHECKPOINT = {"id", "namespace", "parent", "task", "path", "ids", "salt"}


def changed(value: Any, shape: Shape | None, change: Callable[[str], str]) -> Any:
    """The value with a change made to each of its texts."""
    if shape is None:
        return value
    if isinstance(value, list):
        return [changed(each, shape(n, {}), change) for n, each in enumerate(value)]
    if isinstance(value, dict):
        return {key: changed(each, shape(key, value), change) for key, each in value.items()}
    return change(value) if isinstance(value, str) else value


def data(key: str | int, parent: JsonObject) -> Shape | None:
    return None if _is_a_providers(key, parent) else data


def details(key: str | int, parent: JsonObject) -> Shape | None:
    """Metadata or notes, in which a framework may have a field of its own."""
    return message if key in _FRAMEWORKS else details if key == "metadata" else data(key, parent)


def message(key: str | int, parent: JsonObject) -> Shape | None:
    is_tools_name = key == "name" and not _BESIDE_A_TOOLS_NAME.isdisjoint(parent)
    if isinstance(key, str) and isinstance(parent[key], str):
        is_structure = key in _TAGS or key in _NAMES or is_tools_name
        return None if is_structure else data(key, parent)
    if key == "serialized":
        return _serialized(parent["serialized"])
    if key == "id" and "lc" in parent:  # The path of a LangChain class.
        return None
    is_data = (
        (key in _DATA and not (key == "output" and "response_id" in parent))
        or (key == "content" and "tool_name" in parent)
        or (key == "data" and string(parent, "type").startswith("data-"))
    )
    return data if is_data else message


def of_state(name: str) -> Shape:
    owner, _, rest = name.partition("/")
    if owner == "langgraph" and rest:
        return _encoded if rest.startswith("value/") else _checkpoint
    return message if owner in _FRAMEWORKS else data


def _is_a_providers(key: str | int, parent: JsonObject) -> bool:
    """Data may hold calls and content blocks. They are known by words that can be no secret."""
    if isinstance(key, int):
        return False
    if key in _TAGS or key in _STATES:
        return _PROVIDERS_WORDS.fullmatch(string(parent, key)) is not None
    return key in ("id", "name") and parent.get("type") == "tool_call"


# LangGraph's records, as its adapter encodes them.


def _checkpoint(key: str | int, parent: JsonObject) -> Shape | None:
    if key == "writes":  # Each is an index, a channel and a value.
        return lambda *_: lambda place, _: _encoded if place == 2 else None
    return None if key in _OF_A_CHECKPOINT else message if key == "asked" else _encoded


def _encoded(key: str | int, parent: JsonObject) -> Shape | None:
    if "versions_seen" in parent:
        return _encoded if key == "pending_sends" else None
    if "step" in parent and "parents" in parent and key in ("source", "parents"):
        return None
    if "$" not in parent:
        return None if _is_a_providers(key, parent) else _encoded
    if key == "items":
        return lambda *_: _encoded
    if key == "fields" and parent["$"] in ("input", "interrupt"):
        return lambda field, of: None if field == "id" else _encoded(field, of)
    if key == "bytes":
        return _serialized(parent["bytes"])
    return None if key in ("$", "digest", "node", "id") else _encoded


def _serialized(stored: Any) -> Shape | None:
    """It is null and a tree, or the name of a format and base64."""
    return _tree if isinstance(stored, list) and None in stored else None


def _tree(key: str | int, parent: JsonObject) -> Shape | None:
    """An object is its class's module and name, what it is made `of`, and a method's name."""
    if key == "map":
        return lambda field, of: None if _is_a_providers(field, of) else _tree
    if key == "of" and "kind" in parent:
        is_own = "langchain_core." in string(parent, "type") or parent["kind"] == "Interrupt"
        return lambda place, _: None if place else message if is_own else _tree
    return None if key in ("type", "kind", "bytes", "float") else _tree
