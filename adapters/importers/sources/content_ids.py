"""Ids for conversations whose source gives them none."""

import json
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256


class ContentIds:
    """Names the conversations of one file. Identical ones are numbered, so that both are kept."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._seen: Counter[str] = Counter()

    def name(self, heading: object, messages: Iterable[object]) -> tuple[str, list[str]]:
        """A conversation's id, and those that it had with fewer messages, latest first."""
        digest, ids = sha256(), []
        for value in (heading, *messages):
            digest.update(json.dumps(value, sort_keys=True).encode() + b"\n")
            ids.append(f"{self._prefix}-{digest.hexdigest()[:20]}")
        whole = ids.pop()
        self._seen[whole] += 1
        copy = self._seen[whole]
        return (whole, ids[:0:-1]) if copy == 1 else (f"{whole}-{copy}", [])
