"""Keys: how a repeated command is recognised. This is the one mechanism for all of them.

A key is stored with its command's first event. A repeat is compared with the events that the
first call left, so no digest of its text has to be kept, or erased. Text that was erased or
redacted since matches anything.

A key that the log makes up for `OutcomeUnknown` is stored nowhere, and costs nothing until it is
needed: it names the attempt, whose events carry the host and the number.
"""

import re
import zlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Self

from turnlog.domain.aggregates.aggregate import Event
from turnlog.domain.errors import Conflict
from turnlog.domain.values import jsontext

_ATTEMPT = re.compile(
    r"attempt-([0-9a-f]+)-([0-9]{1,18})-([0-9]{1,18})-[0-9a-f]+(?:-([0-9]{1,9}))?"
)


class Attempt(NamedTuple):
    """One try at committing a command, or the `size` commands of a batch.

    If it committed, its events lie at `position` or later. That is 0 if it had none to write.
    """

    host: str
    number: int
    position: int = 0
    size: int = 1

    @classmethod
    def named_by(cls, subject: str, key: str | None) -> Self | None:
        match = _ATTEMPT.fullmatch(key) if key and key.startswith("attempt-") else None
        if match is None:
            return None
        attempt = cls(match[1], int(match[2]), int(match[3]), int(match[4] or 1))
        return attempt if attempt.key(subject) == key else None

    def key(self, subject: str) -> str:
        key = f"attempt-{self.host}-{self.number}-{self.position}-{zlib.crc32(subject.encode()):x}"
        return key if self.size == 1 else f"{key}-{self.size}"


class FirstCall(NamedTuple):
    """The command that used a key: who numbered it, and its events with their bodies."""

    host: str
    number: int
    events: Sequence[Event]

    def by(self, attempts: Sequence[Attempt]) -> bool:
        """Whether one of these attempts is the one that committed."""
        return any(
            each.position and each.host == self.host and 0 <= self.number - each.number < each.size
            for each in attempts
        )


class Effect(NamedTuple):
    """An event that a command asks for: its kind, and what it must hold.

    An `optional` one is left out when it would change nothing.
    """

    kind: type[Event]
    fields: Mapping[str, object] = {}
    body: str | None = None
    test: Callable[[Any], bool] | None = None
    optional: bool = False

    def matches(self, event: Event) -> bool:
        return (
            isinstance(event, self.kind)
            and all(getattr(event, name) == value for name, value in self.fields.items())
            and (self.body is None or event.body is None or jsontext.same(event.body, self.body))
            and (self.test is None or self.test(event))
        )


def require_same(
    earlier: Sequence[Event], kinds: tuple[type[Event], ...], effects: Sequence[Effect]
) -> None:
    """Pass if the earlier events of these kinds are exactly the effects asked for."""
    found = [event for event in earlier if isinstance(event, kinds)]
    matched = 0
    for effect in effects:
        if matched < len(found) and effect.matches(found[matched]):
            matched += 1
        elif not effect.optional:
            raise key_reused()
    if not found or matched < len(found):
        raise key_reused()


def key_reused() -> Conflict:
    return Conflict("This key was used for other content. Repeat that exactly, or use a new key.")
