"""The context that each turn started from.

Contexts repeat one another, so each is a list of numbers, and a message is in the file only once.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from turnlog import BlockingReader, Turn, TurnlogError
from turnlog.adapters.report.excerpts import Bounds, Excerpt, excerpts_of
from turnlog.adapters.report.sheets import Sheet


class Context(NamedTuple):
    """`limited` is whether the transcript was so long that the context was read with a limit."""

    numbers: list[int]
    limited: bool


class Contexts:
    """`started_from` is keyed by a turn's position. `unseen` messages are in no sheet."""

    def __init__(self, sheets: Iterable[Sheet], bounds: Bounds) -> None:
        self.numbers: dict[Excerpt, int] = {}
        self.started_from: dict[int, Context] = {}
        self.unseen: list[Excerpt] = []
        self._bounds, self._room = bounds, bounds.size // 2
        self._turns: dict[int, Turn] = {}
        for sheet in sheets:
            for line in sheet.lines:
                self.numbers.setdefault(line.excerpt, len(self.numbers))
            turns = (stretch.turn for stretch in reversed(sheet.stretches) if stretch.lines)
            self._turns |= {turn.position: turn for turn in turns if turn}

    @property
    def left_out(self) -> int:
        return len(self._turns) - len(self.started_from)

    def replay(self, read: BlockingReader) -> None:
        """Visit the turns in rising order, so that the log is replayed once for all of them."""
        with suppress(TurnlogError):  # A damaged log replays only so far. Verification says why.
            for turn in sorted(self._affordable(), key=lambda turn: turn.position):
                if self._room > 0:
                    self.started_from[turn.position] = self._context_of(read, turn)

    def _affordable(self) -> Iterable[Turn]:
        allowance = self._bounds.context_messages
        for turn in self._turns.values():
            if (cost := min((turn.start or 0) + 1, self._bounds.context)) <= allowance:
                allowance -= cost
                yield turn

    def _context_of(self, read: BlockingReader, turn: Turn) -> Context:
        limit = self._bounds.context if (turn.start or 0) >= self._bounds.context else None
        messages = read.at(turn.position).context(turn.session_id, limit=limit)
        numbers = [self._number(excerpt) for excerpt in excerpts_of(messages, self._bounds)]
        self._room -= 5 * len(numbers)
        return Context(numbers, limited=limit is not None)

    def _number(self, excerpt: Excerpt) -> int:
        if excerpt not in self.numbers:
            self.numbers[excerpt] = len(self.numbers)
            self.unseen.append(excerpt)
            self._room -= excerpt.size
        return self.numbers[excerpt]
