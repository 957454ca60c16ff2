"""Replacing a string wherever it stands as text in a JSON value, or across a turn's deltas."""

import json
import re
from collections.abc import Collection, Sequence

from turnlog.domain.dialects.structure import Shape, changed
from turnlog.domain.values import jsontext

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

    def json(self, text: str, shape: Shape) -> str | None:
        """The JSON text with the replacements made, or None if there is none to make."""
        before = jsontext.decode(text)
        after = changed(before, shape, self._replaced)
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

    def _replaced(self, text: str) -> str:
        if self._is_short and _BASE64.fullmatch(text):
            return text
        return self._pattern.sub(lambda match: self._forms[match[0]], text)


def _quoted(text: str, ascii_only: bool) -> list[str]:
    forms = [text]
    for _ in range(_QUOTINGS):
        forms.append(json.dumps(forms[-1], ensure_ascii=ascii_only)[1:-1])
    return forms[::-1]
