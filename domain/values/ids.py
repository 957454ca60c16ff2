"""What an id may be, and how one id follows from others."""

import re
from hashlib import sha256
from typing import TypeGuard

from turnlog.domain.errors import InvalidInput, NotFound

_ID = re.compile(r"[^\x00-\x1f\x7f-\x9f\ud800-\udfff]{1,256}")


def is_id(value: object) -> TypeGuard[str]:
    return isinstance(value, str) and _ID.fullmatch(value) is not None


def check_id(value: object, field: str) -> str:
    if not isinstance(value, str):
        raise InvalidInput(f"{field} must be a string, not {type(value).__name__}.")
    if _ID.fullmatch(value) is None:
        raise InvalidInput(
            f"{field} must be text of 1 to 256 characters without control characters."
        )
    return value


def check_optional_id(value: object, field: str) -> str | None:
    return None if value is None else check_id(value, field)


def check_count(value: object, field: str) -> int:
    if type(value) is not int or not 0 <= value < 2**62:
        raise InvalidInput(f"{field} must be a whole number, 0 or more.")
    return value


def check_optional_count(value: object, field: str) -> int | None:
    return None if value is None else check_count(value, field)


def derive_id(kind: str, *parts: object) -> str:
    """An id that is the same wherever and whenever it is derived from these parts."""
    source = "\n".join(map(str, (kind, *parts))).encode(errors="surrogatepass")
    return f"{kind}-{sha256(source).hexdigest()[:20]}"


def check_flag(value: object, field: str) -> bool:
    if not isinstance(value, bool):
        raise InvalidInput(f"{field} must be True or False.")
    return value


def check_seconds(value: object, field: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value < 1e6:
        raise InvalidInput(f"{field} must be a number of seconds above 0, and below a million.")
    return float(value)


def check_optional_seconds(value: object, field: str) -> float | None:
    return None if value is None else check_seconds(value, field)


def check_ids(values: object, field: str) -> tuple[str, ...]:
    """Some ids, sorted and without repeats."""
    if not isinstance(values, list | tuple | set | frozenset):
        raise InvalidInput(f"{field} must be a list of strings, not {type(values).__name__}.")
    return tuple(sorted({check_id(value, f"Each of {field}") for value in values}))


def check_owner(owner: object, own: str | None) -> str:
    """An owner that a handle may name: any, unless the handle is one owner's `own`."""
    owner = check_id(owner, "owner")
    if own not in (None, owner):
        raise NotFound(f"This handle is for the owner {own!r}, and knows no other.")
    return owner
