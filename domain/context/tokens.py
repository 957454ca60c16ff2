"""How many tokens a message takes, by the caller's own count."""

import math
from collections.abc import Callable
from numbers import Real
from typing import TypeAlias

from turnlog.domain.errors import InvalidInput
from turnlog.domain.values import jsontext
from turnlog.domain.values.jsontext import JsonObject

Count: TypeAlias = Callable[[JsonObject], int]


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
