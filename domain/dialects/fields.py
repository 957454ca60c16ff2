"""Reading the fields of a message, any of which may be missing or of the wrong type."""

from typing import Any

from turnlog.domain.values import jsontext
from turnlog.domain.values.jsontext import JsonMapping, JsonObject


def string(value: JsonMapping, *names: str) -> str:
    """The first of these fields that holds some text."""
    for name in names:
        if (found := value.get(name)) and isinstance(found, str):
            return found
    return ""


def identifier(value: JsonMapping, name: str) -> str:
    """An id as text. Some providers number their calls."""
    found = value.get(name)
    return str(found) if type(found) in (str, int) else ""


def first(value: JsonMapping, *names: str) -> Any:
    """The first of these fields that is not null."""
    return next((value[name] for name in names if value.get(name) is not None), None)


def scalars(value: JsonMapping, *names: str) -> JsonObject:
    """Those of these fields that hold a string, a number or a boolean."""
    return {name: value[name] for name in names if isinstance(value.get(name), (str, int, float))}


def as_object(value: Any) -> JsonObject:
    return value if isinstance(value, dict) else {}


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def objects(value: Any) -> list[JsonObject]:
    return [item for item in as_list(value) if isinstance(item, dict)]


def as_text(value: Any) -> str:
    """A string as it is, nothing for null, and any other value as JSON."""
    if value is None:
        return ""
    return value if isinstance(value, str) else jsontext.encode(value)


def blocks(message: JsonMapping, kind: str) -> list[JsonObject]:
    """The content blocks of one type."""
    return [block for block in objects(message.get("content")) if block.get("type") == kind]
