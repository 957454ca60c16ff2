"""What an import did, and what it could not do."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple


class Place(NamedTuple):
    """Somewhere in a source. `part` helps where there are no lines, or one line holds it all."""

    file: str
    line: int | None = None
    part: str | None = None

    def __str__(self) -> str:
        line = "" if self.line is None else f", line {self.line}"
        return self.file + line + (f", {self.part}" if self.part else "")


class Unreadable(Exception):
    """Why a file or a conversation cannot be imported. `place` narrows down where."""

    def __init__(self, reason: str, place: Place | None = None) -> None:
        super().__init__(reason)
        self.place = place


class Outcome(Enum):
    IMPORTED = auto()
    EXTENDED = auto()
    ALREADY_THERE = auto()
    DELETED = auto()
    UNUSED = auto()
    SKIPPED = auto()


@dataclass
class Report:
    """Counts conversations by outcome, and passes on each skip and warning as it happens."""

    on_skip: Callable[[Place, str], None]
    warn: Callable[[Place, str], None]
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    messages: int = 0
    damaged: int = 0  # Records that were left out of a conversation.
    incomplete: int = 0  # Conversations that lack some of their messages.

    @property
    def failed(self) -> bool:
        return bool(self.outcomes[Outcome.SKIPPED] or self.damaged or self.incomplete)

    def leave_out(self, place: Place, reason: str) -> None:
        """A damaged line or row costs its conversation only that record."""
        self.damaged += 1
        self.warn(place, f"{reason} This record is left out.")

    def fall_short(self, place: Place, reason: str) -> None:
        self.incomplete += 1
        self.warn(place, reason)

    def skip(self, place: Place, reason: str) -> None:
        self.outcomes[Outcome.SKIPPED] += 1
        self.on_skip(place, reason)

    @contextmanager
    def skipping(self, place: Place) -> Iterator[None]:
        """Skip whatever the block reads if it turns out to be unreadable, and go on after it."""
        try:
            yield
        except Unreadable as problem:
            self.skip(problem.place or place, str(problem))
        except RecursionError:
            self.skip(place, "It is nested too deeply to read.")
