"""An estimate of a message's tokens that errs high, and needs no tokenizer."""

import math
import re
import string
from collections.abc import Iterable, Iterator
from typing import Any

from turnlog.domain.dialects import Part, PartKind, dialect_of, is_plain
from turnlog.domain.dialects.files import File, file_in
from turnlog.domain.values import jsontext
from turnlog.domain.values.jsontext import JsonObject

TOKENS_PER_IMAGE, TOKENS_PER_PAGE = 1600, 3000
_AROUND_A_MESSAGE = 4
_BYTES_PER_TOKEN = {"audio": 125, "video": 200}  # 32 and 300 tokens a second, at low bit rates.
_BYTES_PER_PAGE = 50_000  # Of a document whose pages cannot be counted.
_PAGE = re.compile(rb"/Type\s*/Page\b")
_OPAQUE = ("signature", "encrypted_content", "thought_signature", "thoughtSignature")

_SIXTHS = bytearray([6] * 128 + [4] * 112 + [12] * 16)  # Of a token, for each byte of UTF-8.
for _byte in (string.ascii_lowercase + " ").encode():
    _SIXTHS[_byte] = 2
_BEFORE_A_DIGIT = re.compile("[0-9](?<=[ a-z].)")  # Such a space or letter is a token of its own.


def estimate(message: JsonObject) -> int:
    if is_plain(message):
        return text_tokens(message["content"]) + _AROUND_A_MESSAGE
    files = list(_files(dialect_of(message).parts(message)))
    rest = _without(message, {file.held for file in files})
    return text_tokens(jsontext.encode(rest)) + sum(map(_file_tokens, files))


def text_tokens(text: str) -> int:
    """A token for 3 small letters or spaces, 1.5 bytes beyond ASCII, or any other byte.

    A character of four bytes, such as an emoji, is four tokens.
    """
    costs = text.encode(errors="replace").translate(_SIXTHS)
    sixths = sum([cost * costs.count(cost) for cost in (2, 4, 6, 12)])
    return math.ceil((sixths + 4 * len(_BEFORE_A_DIGIT.findall(text))) / 6)


def _files(parts: Iterable[Part]) -> Iterator[File]:
    for part in parts:
        if part.kind is PartKind.ATTACHMENT:
            yield file_in(part.value or {}, part.name)
        elif part.kind in (PartKind.RESULT, PartKind.ERROR):
            yield from _files(part.value or ())


def _file_tokens(file: File) -> int:
    size = len(file.data) * 3 // 4
    if file.is_text and not file.url:
        return text_tokens(file.text())
    if file.medium == "image":
        return TOKENS_PER_IMAGE
    if file.medium in _BYTES_PER_TOKEN:
        return math.ceil(size / _BYTES_PER_TOKEN[file.medium]) or TOKENS_PER_PAGE
    pages = len(_PAGE.findall(file.content())) or math.ceil(size / _BYTES_PER_PAGE)
    return TOKENS_PER_PAGE * max(pages, 1)


def _without(value: Any, held: set[str], name: str = "") -> Any:
    """A value less its files. Encrypted reasoning costs what its text did, and not its base64."""
    if isinstance(value, str):
        return "" if value in held else "x" * len(value) if name in _OPAQUE else value
    if isinstance(value, list):
        return [_without(each, held) for each in value]
    if isinstance(value, dict):
        return {key: _without(each, held, key) for key, each in value.items()}
    return value
