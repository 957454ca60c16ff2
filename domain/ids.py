"""What an id may be, and how one id follows from others."""

import re
from hashlib import sha256
from typing import TypeGuard

from turnlog.domain.errors import InvalidInput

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
