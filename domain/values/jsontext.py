"""JSON text that gives back exactly the value it was made from.

A surrogate is written as an upper-case escape, and read back on its own. JSON readers join
two neighbouring surrogates into one character, which would change a string that holds both.
"""

import json
import math
import re
from collections.abc import Mapping
from hashlib import sha256
from typing import Any, TypeAlias

from pydantic_core import from_json, to_json

from turnlog.domain.errors import InvalidInput
from turnlog.domain.values.limits import Limits, exceeded

JsonObject: TypeAlias = dict[str, Any]
JsonMapping: TypeAlias = Mapping[str, Any]  # As an argument, so that a TypedDict type-checks.

SURROGATE = re.compile(r"[\ud800-\udfff]")
_ESCAPE = re.compile(r"\\\\|\\u(D[89A-F][0-9A-F]{2})")
_LARGEST_INTEGER = 10**4000  # Python refuses to read much longer ones.


def encode(value: object) -> str:
    """The text of a value that is known to be JSON."""
    try:
        return to_json(value).decode()
    except ValueError:  # The fast writer gives up on surrogates and on deep nesting.
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        return SURROGATE.sub(lambda found: f"\\u{ord(found[0]):04X}", text)


def decode(text: str) -> Any:
    """The value of a text. Raises `ValueError` if it is not JSON."""
    if "\\uD" in text:
        return json.loads(_ESCAPE.sub(lambda m: chr(int(m[1], 16)) if m[1] else m[0], text))
    try:
        return from_json(text, allow_inf_nan=False, cache_strings="keys")
    except ValueError:  # The fast reader gives up on deep nesting.
        return json.loads(text)


def decode_all(texts: list[str]) -> list[Any]:
    """The values of many texts. A few at a time is quicker than one by one, or all at once."""
    values: list[Any] = []
    for start in range(0, len(texts), 64):
        values += decode(f"[{','.join(texts[start : start + 64])}]")
    return values


def fingerprint(text: str) -> str:
    """A digest of a value that ignores key order, and nothing else."""
    return sha256(json.dumps(decode(text), sort_keys=True).encode()).hexdigest()


def same(one: str | None, other: str | None) -> bool:
    """Whether two texts hold the same value, whatever the order of its keys."""
    if one == other:
        return True
    return one is not None and other is not None and fingerprint(one) == fingerprint(other)


def byte_size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode())


def check_object(value: object, field: str, limits: Limits) -> str:
    """The text of a caller's JSON object."""
    if not isinstance(value, dict):
        raise InvalidInput(f"{field} must be a JSON object (a dict), not {type(value).__name__}.")
    return check_value(value, field, limits)


def check_text(value: object, field: str, limits: Limits) -> str:
    """The JSON text of a caller's string."""
    if not isinstance(value, str):
        raise InvalidInput(f"{field} must be a string, not {type(value).__name__}.")
    return check_value(value, field, limits)


def check_value(value: object, field: str, limits: Limits) -> str:
    """The text of any JSON value of a caller's."""
    try:
        _inspect(value, limits.nesting, limits.message_bytes)
    except _NotJson as fault:
        path = "".join(f"[{step!r:.60}]" for step in reversed(fault.path))
        raise InvalidInput(f"{field}{path} {fault}. Give plain JSON values.") from None
    except _TooMuch as fault:
        raise exceeded(limits, str(fault), field) from None
    text = encode(value)
    size = byte_size(text)
    if size > limits.message_bytes:
        raise exceeded(limits, "message_bytes", field)
    if size > limits.command_bytes:
        raise exceeded(limits, "command_bytes", field)
    return text


class _NotJson(Exception):
    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.path: list[object] = []


class _TooMuch(Exception):
    pass


def _inspect(value: object, depth: int, room: int) -> int:
    """Check a value and return the room left, so that a huge one is refused early."""
    if isinstance(value, str):
        room -= len(value) + 2
    elif isinstance(value, (dict, list)):
        if depth == 0:
            raise _TooMuch("nesting")
        keyed = isinstance(value, dict)
        room -= 1
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(step, str):
                room -= len(step) + 3
            elif keyed:
                raise _NotJson(f"has the key {step!r:.60}, which is not a string")
            if type(item) is str and len(item) < room:
                room -= len(item) + 3
                continue
            try:
                room = _inspect(item, depth - 1, room - 1)
            except _NotJson as fault:
                fault.path.append(step)
                raise
    else:
        room -= _scalar_size(value)
    if room < 0:
        raise _TooMuch("message_bytes")
    return room


def _scalar_size(value: object) -> int:
    if isinstance(value, int):
        if abs(value) >= _LARGEST_INTEGER:
            raise _NotJson("is an integer of over 4,000 digits")
        return 1 + value.bit_length() // 4
    if isinstance(value, float):
        if not math.isfinite(value):
            raise _NotJson(f"is {value}")
    elif value is not None:
        raise _NotJson(f"is a {type(value).__name__}")
    return 3
