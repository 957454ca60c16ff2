"""The serializer's MessagePack as JSON, in which a redaction can find text.

Keys stay keys, and a class's module and name are a `type` and a `kind`, which it leaves alone.
"""

import math
from base64 import b64decode, b64encode
from typing import Any, NamedTuple

import ormsgpack

_ANY_KEYS = ormsgpack.OPT_NON_STR_KEYS


class _Extension(NamedTuple):
    code: int
    packed: bytes


def unpacked(packed: bytes) -> Any:
    return _as_json(ormsgpack.unpackb(packed, ext_hook=_Extension, option=_ANY_KEYS))


def packed(legible: Any) -> bytes:
    return ormsgpack.packb(_as_value(legible), option=_ANY_KEYS)


def fields_of(legible: Any) -> dict[str, Any]:
    """The arguments with which a model or a dataclass will be made. They are not a copy."""
    match legible:
        case {"kind": _, "of": [{"map": dict(fields)}, *_]}:
            return fields
    return {}


def _as_json(value: Any) -> Any:
    match value:
        case _Extension(code, inner):
            match unpacked(inner):
                case ["langgraph.types", "Send", [node, *rest]]:  # Its node's name is no text.
                    return {"ext": code, "type": node, "of": rest}
                case [str(module), str(name), *rest]:
                    return {"ext": code, "type": module, "kind": name, "of": rest}
                case other:
                    return {"ext": code, "of": other}
        case dict() if all(isinstance(key, str) for key in value):
            return {"map": {key: _as_json(each) for key, each in value.items()}}
        case dict():
            return {"pairs": [[_as_json(key), _as_json(each)] for key, each in value.items()]}
        case list() | tuple():
            return list(map(_as_json, value))
        case bytes():
            return {"bytes": b64encode(value).decode()}
        case float():
            return value if math.isfinite(value) else {"float": repr(value)}
    return value


def _as_value(legible: Any, sequence: type = list) -> Any:
    match legible:
        case {"ext": code, "type": module, "kind": name, "of": rest}:
            return ormsgpack.Ext(code, packed([module, name, *rest]))
        case {"ext": code, "type": node, "of": rest}:
            return ormsgpack.Ext(code, packed(["langgraph.types", "Send", [node, *rest]]))
        case {"ext": code, "of": inner}:
            return ormsgpack.Ext(code, packed(inner))
        case {"map": items}:
            return {key: _as_value(each) for key, each in items.items()}
        case {"pairs": pairs}:
            return {_as_value(key, tuple): _as_value(each) for key, each in pairs}
        case {"bytes": text}:
            return b64decode(text)
        case {"float": number}:
            return float(number)
        case list():
            return sequence(_as_value(each, sequence) for each in legible)
    return legible
