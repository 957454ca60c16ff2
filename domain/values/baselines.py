"""The rule for saving a whole transcript beside other writers."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from hashlib import sha256
from operator import attrgetter
from typing import NamedTuple

from turnlog.domain.values import jsontext
from turnlog.domain.values.frozen import Frozen
from turnlog.domain.values.messages import Role, role_of


class Baseline(Frozen):
    """What a writer last read or saved. `revision` is None if the writer does not know it.

    `redacted` has the indexes of the redacted messages whose old text the writer still held. It
    is about the writer and not the transcript, so it takes no part in comparisons.
    """

    revision: int | None
    digest: str
    length: int
    redacted: tuple[int, ...] = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Baseline) and _compared(self) == _compared(other)

    def __hash__(self) -> int:
        return hash(_compared(self))


_compared = attrgetter("revision", "digest", "length")


class Stamp(NamedTuple):
    revision: int
    digest: str | None


class SaveOutcome(StrEnum):
    HEALED = "healed"
    UNCHANGED = "unchanged"
    APPENDED = "appended"
    REWRITTEN = "rewritten"
    STALE = "stale"
    DIVERGED = "diverged"


class Verdict(NamedTuple):
    outcome: SaveOutcome
    shared: int  # How many messages the two lists start with alike.
    new_system_message: bool  # The first of those is a system message that has changed.


def digest_of(messages: Iterable[str]) -> str:
    """A transcript's digest, from the text of its messages."""
    digest = sha256()
    for message in messages:
        digest.update(message.encode())
        digest.update(b"\n")
    return digest.hexdigest()


def judge_save(
    stored: Sequence[str],
    offered: Sequence[str],
    stamp: Stamp | None,
    baseline: Baseline | None,
    *,
    stored_digest: str,
    rewrite: bool,
) -> Verdict:
    """Decide what saving `offered` over `stored` comes to. The first matching case wins."""
    shared, new_system_message = _compare(stored, offered)
    extends = shared == len(stored)
    if extends and shared == len(offered) and not new_system_message:
        mistaken = stamp is not None and stamp.digest not in (None, stored_digest)
        outcome = SaveOutcome.HEALED if mistaken else SaveOutcome.UNCHANGED
    elif extends and baseline is not None and len(stored) < baseline.length:
        outcome = SaveOutcome.DIVERGED
    elif extends:
        outcome = SaveOutcome.APPENDED
    elif rewrite and _owns(baseline, stamp, stored_digest):
        outcome = SaveOutcome.REWRITTEN
    elif shared == len(offered):
        outcome = SaveOutcome.STALE
    else:
        outcome = SaveOutcome.DIVERGED
    return Verdict(outcome, shared, new_system_message)


def _owns(baseline: Baseline | None, stamp: Stamp | None, stored_digest: str) -> bool:
    if baseline is None or baseline.digest != stored_digest:
        return False
    return (
        baseline.revision is None
        or stamp is None
        or stamp.revision == baseline.revision
        or stamp.digest == stored_digest
    )


def _compare(stored: Sequence[str], offered: Sequence[str]) -> tuple[int, bool]:
    shared, new_system_message = 0, False
    for old, new in zip(stored, offered, strict=False):
        if not jsontext.same(old, new):
            if shared or not (_is_system(old) and _is_system(new)):
                break
            new_system_message = True
        shared += 1
    return shared, new_system_message


def _is_system(message: str) -> bool:
    return role_of(jsontext.decode(message)) is Role.SYSTEM
