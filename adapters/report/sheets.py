"""A session's page in a report: its latest messages, grouped into turns."""

import json
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from turnlog import BlockingReader, Damaged, SessionInfo, Turn, TurnStatus
from turnlog.adapters.report.calls import Calls, Pause, ToolCall, pauses_of
from turnlog.adapters.report.excerpts import MARKUP, Bounds, Excerpt, excerpts_of
from turnlog.adapters.report.wording import (
    marks_of,
    message_of,
    model_behind,
    opening_of,
    shortened,
)

_OPENING = 10  # Of a transcript's first messages, those that may hold its first input.


class Line(NamedTuple):
    place: int
    time: datetime
    excerpt: Excerpt
    entry_id: int
    model: str
    marks: list[str]
    pauses: list[Pause]  # Those that came between it and the next.


class Stretch(NamedTuple):
    """A turn with its messages, or messages that stand between turns."""

    turn: Turn | None
    number: int | None
    lines: list[Line]


@dataclass
class Sheet:
    """`problem` says why a damaged session could not be read.

    `numbers` and `inputs` go by a turn's id. `inputs` has a hash of each that is not redacted.
    """

    session: SessionInfo
    stretches: list[Stretch] = field(default_factory=list)
    problem: str | None = None
    opening: str = ""
    calls: list[ToolCall] = field(default_factory=list)
    numbers: dict[str, int] = field(default_factory=dict)
    inputs: dict[str, int] = field(default_factory=dict)
    first_own_turn: str | None = None

    @property
    def lines(self) -> list[Line]:
        return [line for stretch in self.stretches for line in stretch.lines]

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
        return self.session.title or shortened(self.opening, 70) or self.session.id

    @property
    def left_out(self) -> int:
        """How many of the first messages are not shown."""
        return 0 if self.problem else self.session.messages - len(self.lines)

    @property
    def size(self) -> int:
        frame = 4 * MARKUP * (1 + len(self.stretches)) + MARKUP * len(self.calls)
        return frame + sum(line.excerpt.size for line in self.lines)


def read_opening(read: BlockingReader, session_id: str) -> str:
    return opening_of(read.entries(session_id, before=_OPENING))


def sheet_of(read: BlockingReader, session: SessionInfo, bounds: Bounds, room: int) -> Sheet:
    """As many of the last messages as the bounds allow and as fit in `room` characters."""
    try:
        entries = read.entries(session.id, limit=bounds.messages)
        turns = read.turns(session.id)
        is_whole = len(entries) >= session.messages
        opening = opening_of(entries) if is_whole else read_opening(read, session.id)
    except Damaged as damage:
        return Sheet(session, problem=str(damage))
    excerpts = list(excerpts_of(map(message_of, entries), bounds))
    first = len(entries)
    while first and room > 0:
        first -= 1
        room -= excerpts[first].size
    started = [turn for turn in turns if turn.start is not None]
    numbered = {turn.id: (turn, number) for number, turn in enumerate(started, 1)}
    sheet, calls = Sheet(session, opening=opening), Calls()
    shown = zip(entries[first:], excerpts[first:], strict=True)
    for turn_id, pairs in groupby(shown, key=lambda pair: pair[0].turn_id):
        turn, number = numbered.get(turn_id or "", (None, None))
        lines = [
            Line(e.index, e.time, excerpt, e.id, model_behind(e), marks_of(e), [])
            for e, excerpt in pairs
        ]
        for pause in list(pauses_of(read, turn)) if turn else ():
            for line in [each for each in lines if each.entry_id < pause.asked.position][-1:]:
                line.pauses.append(pause)
        for line in lines:
            calls.add_message(line.entry_id, number, line.excerpt.parts)
            for pause in line.pauses:
                calls.add_pause(pause, number)
        sheet.stretches.append(Stretch(turn, number, lines))
    sheet.stretches += [Stretch(t, None, []) for t in turns if t.status is TurnStatus.QUEUED]
    sheet.calls = calls.found
    sheet.numbers = {turn_id: number for turn_id, (_, number) in numbered.items()}
    starts = {turn.start: turn.id for turn in started}
    sheet.inputs = {
        starts[e.index]: hash(json.dumps(e.message, sort_keys=True))
        for e in entries
        if e.index in starts and not e.redacted
    }
    sheet.first_own_turn = next((t.id for t in started if t.session_id == session.id), None)
    return sheet
