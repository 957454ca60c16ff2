"""LangChain messages as the JSON objects of a transcript, and back."""

import math
from base64 import b64decode, b64encode
from typing import Any

from langchain_core import messages as lc
from langgraph.checkpoint.serde.base import SerializerProtocol

from turnlog.adapters.frameworks.langgraph import _legible as legible
from turnlog.domain.values.jsontext import JsonObject

DEEPEST = 30
"""Anything nested deeper goes through the serializer, so as to stay within `Limits.nesting`."""

_SERIALIZED = "serialized"
_KINDS: tuple[type[lc.BaseMessage], ...] = (
    lc.HumanMessage,
    lc.AIMessage,
    lc.SystemMessage,
    lc.ToolMessage,
    lc.FunctionMessage,
    lc.ChatMessage,
    lc.AIMessageChunk,
)
_CLASSES = {kind.model_fields["type"].default: kind for kind in _KINDS}
_FIELDS = {kind: frozenset(kind.model_fields) for kind in _KINDS}


def is_scalar(value: object) -> bool:
    if type(value) is float:
        return math.isfinite(value)
    if type(value) is int:
        return value.bit_length() <= 64
    return value is None or type(value) in (str, bool)


def is_json(value: object, depth: int = DEEPEST) -> bool:
    """Whether JSON gives the value back exactly."""
    if type(value) is dict:
        return depth > 0 and all(type(k) is str and is_json(v, depth - 1) for k, v in value.items())
    if type(value) is list:
        return depth > 0 and all(is_json(item, depth - 1) for item in value)
    return is_scalar(value)


def same(one: Any, other: Any) -> bool:
    """Equal as JSON, in which 1, 1.0 and true all differ."""
    return bool(one == other) and _has_same_types(one, other)


def serialize(value: object, serde: SerializerProtocol, deepest: int = 2 * DEEPEST) -> list[Any]:
    """The serializer's name for its format, and its output: legible if it can be, or as base64."""
    return _written(*serde.dumps_typed(value), deepest)


def deserialize(stored: list[Any], serde: SerializerProtocol) -> Any:
    if stored[0] is None:
        return serde.loads_typed(("msgpack", legible.packed(stored[1])))
    return serde.loads_typed((stored[0], b64decode(stored[1])))


def made_legible(stored: list[Any]) -> list[Any]:
    """What `serialize` gives now, for what an earlier release stored."""
    return stored if stored[0] is None else _written(stored[0], b64decode(stored[1]), 2 * DEEPEST)


def as_written_now(message: JsonObject) -> JsonObject:
    if not isinstance(message.get(_SERIALIZED), list):
        return message
    return message | {_SERIALIZED: made_legible(message[_SERIALIZED])}


def standard_fields(value: Any) -> JsonObject | None:
    """The fields of a message of one of LangChain's own classes. They are not a copy."""
    if type(value) not in _FIELDS:
        return None
    fields: JsonObject = vars(value)
    extra: JsonObject | None = value.__pydantic_extra__
    return fields | extra if extra else fields


def to_json(message: lc.BaseMessage, serde: SerializerProtocol) -> JsonObject:
    """What `model_dump` gives. If JSON cannot hold it all, the serializer's bytes are added.

    Reading the result and writing it again gives an equal object, so it is stored only once.
    """
    if _fits_json(message):
        return message.model_dump()
    loaded = serde.loads_typed(serde.dumps_typed(message))
    if isinstance(loaded, lc.BaseMessage) and _fits_json(loaded):
        return loaded.model_dump()
    plain = {name: value for name, value in message.model_dump().items() if is_json(value)}
    return {"content": str(message.text)} | plain | {_SERIALIZED: serialize(message, serde)}


def from_json(stored: JsonObject, serde: SerializerProtocol, place: int) -> Any:
    """A redaction's replacement may be in any form that LangChain can convert.

    One with no id is given one for its `place`, or the graph would take it for a new message.
    """
    if _SERIALIZED in stored:
        return deserialize(stored[_SERIALIZED], serde)
    if "id" not in stored:
        stored = stored | {"id": f"redacted-{place}"}
    if kind := _CLASSES.get(stored.get("type")):
        if stored.keys() == _FIELDS[kind]:
            return _unpickled(kind, stored)
        if "data" not in stored or "content" in stored:
            return kind(**stored)
        return kind(**stored["data"])
    return lc.convert_to_messages([stored])[0]


def _written(kind: str, data: bytes, deepest: int) -> list[Any]:
    if kind == "msgpack" and is_json(tree := legible.unpacked(data), deepest):
        return [None, tree]
    return [kind, b64encode(data).decode()]


def _has_same_types(one: Any, other: Any) -> bool:
    for key, item in one.items() if type(one) is dict else enumerate(one):
        if (kind := type(item)) is not type(other[key]):
            return False
        if kind in (dict, list) and item and not _has_same_types(item, other[key]):
            return False
    return True


def _fits_json(message: lc.BaseMessage) -> bool:
    fields = standard_fields(message)
    return fields is not None and _SERIALIZED not in fields and is_json(fields)


def _copied(value: Any) -> Any:
    if type(value) is dict:
        return {key: _copied(item) for key, item in value.items()} if value else {}
    if type(value) is list:
        return [_copied(item) for item in value] if value else []
    return value


def _unpickled(kind: type[lc.BaseMessage], stored: JsonObject) -> lc.BaseMessage:
    """A whole message needs no second validation, which would take most of a long chat's turn."""
    fields = {k: _copied(v) if type(v) in (dict, list) else v for k, v in stored.items()}
    message = kind.__new__(kind)
    state: dict[str, Any] = {"__pydantic_extra__": {}, "__pydantic_private__": None}
    message.__setstate__(state | {"__dict__": fields, "__pydantic_fields_set__": set(fields)})
    return message
