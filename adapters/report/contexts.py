"""The context that each turn started from, and the recorded request behind each reply.

These repeat one another, so each is a list of numbers, and a message is in the file only once.
"""

from collections.abc import Iterable
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple

from turnlog import BlockingReader, ModelRequest, Turn, TurnlogError
from turnlog.adapters.report.excerpts import MARKUP, Bounds, Excerpt, excerpt_of, excerpts_of
from turnlog.adapters.report.requests import Requests, settings_of, summary_of
from turnlog.adapters.report.sheets import Sheet


class Context(NamedTuple):
    """`limited` is whether the transcript was so long that the context was read with a limit."""

    numbers: list[int]
    limited: bool


class Request(NamedTuple):
    """`left_out` counts its first messages, which are past the limit."""

    summary: str
    numbers: list[int]
    left_out: int


class Contexts:
    """`started_from` is keyed by a turn's position, and `requests` by a reply's entry id.

    A request for which there was no room is None. `unseen` messages are in no sheet.
    """

    def __init__(self, sheets: Iterable[Sheet], bounds: Bounds) -> None:
        self.numbers: dict[Excerpt, int] = {}
        self.started_from: dict[int, Context] = {}
        self.requests: dict[int, Request | None] = {}
        self._sheets = list(sheets)
        self.unseen: list[Excerpt] = []
        self._bounds, self._room = bounds, bounds.size // 2
        self._turns: dict[int, Turn] = {}
        for sheet in self._sheets:
            for line in sheet.lines:
                self.numbers.setdefault(line.excerpt, len(self.numbers))
            turns = (stretch.turn for stretch in reversed(sheet.stretches) if stretch.lines)
            self._turns |= {turn.position: turn for turn in turns if turn}

    @property
    def left_out(self) -> int:
        return len(self._turns) - len(self.started_from)

    def replay(self, read: BlockingReader) -> None:
        """Visit each session's turns in rising order, so that it is replayed once for them all."""
        with suppress(TurnlogError):  # A damaged log replays only so far. Verification says why.
            for turn in sorted(self._affordable(), key=attrgetter("session_id", "position")):
                if self._room > 0:
                    self.started_from[turn.position] = self._context_of(read, turn)

    def add_requests(self, read: BlockingReader) -> None:
        """The latest come first, in room of their own."""
        requests, self._room = Requests(read), self._bounds.size // 3
        allowance = self._bounds.context_messages
        for sheet in self._sheets:
            session_id = sheet.session.id
            replies = ((s.turn, line.entry_id) for s in sheet.stretches for line in s.lines)
            with suppress(TurnlogError):
                for turn, entry_id in reversed(list(replies)):
                    if entry_id in self.requests or not requests.has_one(
                        session_id, turn, entry_id
                    ):
                        continue
                    if self._room <= 0 or allowance <= 0:
                        self.requests[entry_id] = None
                    elif request := requests.behind(session_id, turn, entry_id):
                        self.requests[entry_id] = self._numbered(request)
                        allowance -= len(request.messages)

    def _numbered(self, request: ModelRequest) -> Request:
        left_out = max(len(request.messages) - self._bounds.context, 0)
        excerpts = list(excerpts_of(request.messages[left_out:], self._bounds))
        if settings := settings_of(request):
            excerpts.insert(0, excerpt_of("settings", settings, self._bounds))
        self._room -= MARKUP + 5 * len(excerpts)
        return Request(summary_of(request), list(map(self._number, excerpts)), left_out)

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
