"""A session's page in a report: its latest messages, grouped into turns."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from turnlog import BlockingReader, Damaged, Role, SessionInfo, Turn, TurnStatus
from turnlog.adapters.report.calls import ToolCall, calls_among
from turnlog.adapters.report.excerpts import MARKUP, Bounds, Excerpt, excerpts_of
from turnlog.adapters.report.wording import marks_of, message_of, model_behind
from turnlog.domain.dialects import PartKind


class Line(NamedTuple):
    place: int
    time: datetime
    excerpt: Excerpt
    entry_id: int
    model: str
    marks: list[str]


class Stretch(NamedTuple):
    """A turn with its messages, or messages that stand between turns."""

    turn: Turn | None
    number: int | None
    lines: list[Line]


@dataclass
class Sheet:
    """`problem` says why a damaged session could not be read."""

    session: SessionInfo
    stretches: list[Stretch] = field(default_factory=list)
    problem: str | None = None

    @property
    def lines(self) -> list[Line]:
        return [line for stretch in self.stretches for line in stretch.lines]

    @cached_property
    def calls(self) -> list[ToolCall]:
        return calls_among((s.number, line.excerpt) for s in self.stretches for line in s.lines)

    @property
    def failed_turns(self) -> list[Stretch]:
        failed = TurnStatus.FAILED, TurnStatus.INTERRUPTED
        return [s for s in self.stretches if s.turn and s.turn.status in failed]

    @property
    def failures(self) -> int:
        return len(self.failed_turns) + sum(call.outcome == "failed" for call in self.calls)

    @property
    def heading(self) -> str:
        """The title, or else how the user began, or else the id."""
        asked = (line.excerpt for line in self.lines if line.excerpt.speaker is Role.USER)
        words = (part.text for each in asked for part in each.parts if part.kind is PartKind.WORDS)
        opening = "" if self.left_out else " ".join(next(words, "").split())
        opening = opening if len(opening) <= 70 else opening[:69] + "…"
        return self.session.title or opening or self.session.id

    @property
    def left_out(self) -> int:
        """How many of the first messages are not shown."""
        return 0 if self.problem else self.session.messages - len(self.lines)

    @property
    def size(self) -> int:
        frame = 4 * MARKUP * (1 + len(self.stretches)) + MARKUP * len(self.calls)
        return frame + sum(line.excerpt.size for line in self.lines)


def sheet_of(read: BlockingReader, session: SessionInfo, bounds: Bounds, room: int) -> Sheet:
    """As many of the last messages as the bounds allow and as fit in `room` characters."""
    try:
        entries = read.entries(session.id, limit=bounds.messages)
        turns = read.turns(session.id)
    except Damaged as damage:
        return Sheet(session, problem=str(damage))
    excerpts = list(excerpts_of(map(message_of, entries), bounds))
    first = len(entries)
    while first and room > 0:
        first -= 1
        room -= excerpts[first].size
    started = [turn for turn in turns if turn.start is not None]
    numbered = {turn.id: (turn, number) for number, turn in enumerate(started, 1)}
    stretches = []
    shown = zip(entries[first:], excerpts[first:], strict=True)
    for turn_id, pairs in groupby(shown, key=lambda pair: pair[0].turn_id):
        turn, number = numbered.get(turn_id or "", (None, None))
        lines = [
            Line(entry.index, entry.time, excerpt, entry.id, model_behind(entry), marks_of(entry))
            for entry, excerpt in pairs
        ]
        stretches.append(Stretch(turn, number, lines))
    stretches += [Stretch(turn, None, []) for turn in turns if turn.status is TurnStatus.QUEUED]
    return Sheet(session, stretches)
