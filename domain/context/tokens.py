"""How many tokens a message takes, by the caller's own count or by an estimate."""

import math
from collections.abc import Callable
from numbers import Real
from typing import Any, TypeAlias

from turnlog.domain.dialects.fields import string
from turnlog.domain.errors import InvalidInput
from turnlog.domain.values import jsontext
from turnlog.domain.values.jsontext import JsonObject

Count: TypeAlias = Callable[[JsonObject], int]

BYTES_PER_TOKEN = 3
TOKENS_PER_FILE = 1600
_FILE_BYTES = TOKENS_PER_FILE * BYTES_PER_TOKEN
_MEDIA_TYPES = ("media_type", "mediaType", "mime_type", "mimeType", "format")
_DATA_FIELDS = ("data", "base64", "file_data")
_IMAGE_FIELDS = {"image": "image", "image_generation_call": "result"}


def estimate(message: JsonObject) -> int:
    """One token for every 3 bytes of JSON, but at most 1,600 for each file sent as base64."""
    size = jsontext.byte_size(jsontext.encode(message))
    if size > _FILE_BYTES:
        size -= _excess_of_files(message)
    return math.ceil(size / BYTES_PER_TOKEN)


def checked(count: Count) -> Count:
    """The caller's function, asked once for each message, with its failures made plain."""
    known: dict[str, int] = {}

    def tokens(message: JsonObject) -> int:
        text = jsontext.encode(message)
        if text not in known:
            known[text] = _ask(count, message)
        return known[text]

    return tokens


def _ask(count: Count, message: JsonObject) -> int:
    try:
        found: object = count(message)
    except Exception as error:
        raise InvalidInput(f"count failed on a message: {error!r}") from error
    if isinstance(found, bool) or not isinstance(found, Real) or not 0 <= float(found) < math.inf:
        raise InvalidInput(f"count must give a number of tokens, 0 or more, not {found!r:.60}.")
    return math.ceil(float(found))


def _excess_of_files(message: JsonObject) -> int:
    """How many of a message's bytes are base64 beyond what each file is charged."""
    excess = 0
    pending: list[Any] = [message]
    while pending:
        value = pending.pop()
        if isinstance(value, list):
            pending += value
        elif isinstance(value, dict):
            pending += value.values()
            excess += sum(
                len(item) - _FILE_BYTES
                for name, item in value.items()
                if isinstance(item, str) and len(item) > _FILE_BYTES and _is_file(value, name)
            )
    return excess


def _is_file(block: JsonObject, name: str) -> bool:
    if block[name].startswith("data:") and ";base64," in block[name][:200]:
        return True
    if name == "bytes" or name == _IMAGE_FIELDS.get(string(block, "type")):
        return True
    media_type = string(block, *_MEDIA_TYPES)
    return name in _DATA_FIELDS and bool(media_type) and not media_type.startswith("text")
