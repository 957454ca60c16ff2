"""Replacing a string wherever it stands as text in a JSON value, or across a turn's deltas."""

import json
import re
from collections.abc import Collection, Sequence
from typing import Any

from turnlog.domain.values import jsontext

_STRUCTURE = frozenset(
    [
        "role",
        "type",
        "kind",
        "part_kind",
        "id",
        "call_id",
        "tool_call_id",
        "tool_use_id",
        "toolUseId",
        "toolCallId",
        "tool_name",
        "toolName",
        "approval_request_id",
        "media_type",
        "mediaType",
        "mime_type",
        "mimeType",
    ]
)
_BESIDE_A_TOOLS_NAME = frozenset(("arguments", "args", "input", "response", "tool_call_id"))
_PAYLOADS = frozenset(("arguments", "args", "input", "output", "response", "result", "json"))
_BASE64 = re.compile(r"(data:[^,]*,)?[A-Za-z0-9+/_-]{256,}=*")
_LONGEST_BY_CHANCE = 11  # So short a string can turn up in a file's base64 without being there.
_QUOTINGS = 3


class Scrubber:
    """It also finds each string as it stands in JSON that is itself inside a string."""

    def __init__(self, secrets: Collection[str], replacement: str) -> None:
        self._forms = {
            form: replaced
            for secret in secrets
            for ascii_only in (True, False)
            for form, replaced in zip(
                _quoted(secret, ascii_only), _quoted(replacement, ascii_only), strict=True
            )
        }
        longest_first = sorted(self._forms, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(re.escape, longest_first)))
        self._is_short = len(longest_first[-1]) <= _LONGEST_BY_CHANCE

    def finds(self, text: str) -> bool:
        return self._pattern.search(text) is not None

    def json(self, text: str, *, is_message: bool = False) -> str | None:
        """The JSON text with the replacements made, or None if there is none to make.

        What a message passes to a tool, or gets from one, is text whatever its keys are called.
        """
        before = jsontext.decode(text)
        after = self._value(before, _PAYLOADS if is_message else frozenset(), False)
        return None if after == before else jsontext.encode(after)

    def pieces(self, pieces: Sequence[str]) -> list[str]:
        """The pieces of one text. A replacement goes to the piece in which its string began."""
        whole, found, start, done = "".join(pieces), [], 0, 0
        matches = self._pattern.finditer(whole)
        match = next(matches, None)
        for piece in pieces:
            end, kept = start + len(piece), []
            while match and match.start() < end:
                kept += [whole[done : match.start()], self._forms[match[0]]]
                done, match = match.end(), next(matches, None)
            found.append("".join([*kept, whole[done:end]]))
            start, done = end, max(done, end)
        return found

    def _value(self, value: Any, payloads: frozenset[str], in_payload: bool) -> Any:
        if isinstance(value, str):
            if self._is_short and _BASE64.fullmatch(value):
                return value
            return self._pattern.sub(lambda match: self._forms[match[0]], value)
        if isinstance(value, list):
            return [self._value(each, payloads, in_payload) for each in value]
        if not isinstance(value, dict):
            return value
        return {
            key: each
            if not in_payload and isinstance(each, str) and _is_structure(key, value)
            else self._value(each, payloads, in_payload or _is_payload(key, each, payloads))
            for key, each in value.items()
        }


def _is_structure(key: str, parent: dict[str, Any]) -> bool:
    return key in _STRUCTURE or (key == "name" and not _BESIDE_A_TOOLS_NAME.isdisjoint(parent))


def _is_payload(key: str, value: Any, payloads: frozenset[str]) -> bool:
    """A result may be a list of content blocks, which have types of their own."""
    return key in payloads and isinstance(value, dict) and "type" not in value


def _quoted(text: str, ascii_only: bool) -> list[str]:
    forms = [text]
    for _ in range(_QUOTINGS):
        forms.append(json.dumps(forms[-1], ensure_ascii=ascii_only)[1:-1])
    return forms[::-1]
