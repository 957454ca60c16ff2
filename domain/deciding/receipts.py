"""How a command that changed nothing spends its key, so that a late repeat undoes no newer work."""

from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from turnlog.domain.values import jsontext


class Receipt(NamedTuple):
    """`asked` is a digest of the command. Once that is erased, any repeat matches.

    `answer` is None in a backup whose key for it was destroyed.
    """

    asked: str | None
    answer: str | None

    def without_digests(self) -> "Receipt":
        """A save answers with a baseline, which digests the transcript."""
        answer = self.answer and jsontext.decode(self.answer)
        if answer and answer.get("baseline"):
            return Receipt(None, jsontext.encode(answer | {"baseline": None}))
        return Receipt(None, self.answer)


def digest_of(command: BaseModel) -> str:
    asked = {name: value for name, value in command if name not in ("key", "limits")}
    named = [type(command).__name__, _parsed(to_jsonable_python(asked))]
    return jsontext.fingerprint(jsontext.encode(named))


def _parsed(value: Any) -> Any:
    """Commands carry JSON as text, in which the order of an object's keys must not count."""
    if isinstance(value, dict):
        return {name: _parsed(each) for name, each in value.items()}
    if isinstance(value, list):
        return list(map(_parsed, value))
    if isinstance(value, str) and value.startswith(("{", "[")):
        with suppress(ValueError):
            return [jsontext.decode(value)]
    return value
