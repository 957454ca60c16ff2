"""Thoughts, each after the message that it followed.

In a turn that the log ran, the events give that order. The messages of any other turn may have
been stored much earlier or later, so there a thought goes after the tool call that noted it.
"""

import json
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple, TypeAlias

from turnlog import BlockingReader, Damaged, LoggedEvent
from turnlog.adapters.report.excerpts import MARKUP, Bounds
from turnlog.adapters.report.sheets import Sheet
from turnlog.adapters.report.wording import clipped
from turnlog.domain.dialects import PartKind

_Spot: TypeAlias = tuple[str, int]  # A turn, and the index of one of its messages.
_Thoughts: TypeAlias = deque[tuple[int, _Spot | None]]  # Positions, and where each fell in a turn.


class Noted(NamedTuple):
    session_id: str
    agent: str
    toolset: str
    time: datetime
    text: str


class Thoughts:
    """`after` is keyed by session and message index. `loose` ones followed no message shown.

    The thoughts of a session that was never stored are loose ones of the root that owns them.
    """

    def __init__(self, sheets: Mapping[str, Sheet], bounds: Bounds) -> None:
        self.after: defaultdict[tuple[str, int], list[Noted]] = defaultdict(list)
        self.loose: defaultdict[str, list[Noted]] = defaultdict(list)
        self.left_out: Counter[str] = Counter()
        self._sheets, self._bounds, self._room = sheets, bounds, bounds.size // 3

    def collect(self, read: BlockingReader, until: int) -> None:
        with suppress(Damaged):  # Verification says where.
            for session_id, latest in self._latest(read, until).items():
                self._place(read, self._sheets[session_id], latest)

    def _place(self, read: BlockingReader, sheet: Sheet, latest: _Thoughts) -> None:
        session_id, calls = sheet.session.id, _think_calls(sheet)
        shown = {(s.turn.id, line.place) for s in sheet.stretches if s.turn for line in s.lines}
        for position, spot in latest:
            if self._room <= 0:
                return
            noted = self._noted(read, position)
            self._room -= MARKUP + len(noted.text)
            self.left_out[session_id] -= 1
            if spot in shown:
                self.after[session_id, spot[1]].append(noted)
            elif spot is None and noted.session_id == session_id and calls[noted.text]:
                self.after[session_id, calls[noted.text].pop(0)].append(noted)
            else:
                self.loose[session_id].append(noted)

    def _latest(self, read: BlockingReader, until: int) -> dict[str, _Thoughts]:
        most = self._bounds.messages
        latest: dict[str, _Thoughts] = {shown: deque(maxlen=most) for shown in self._sheets}
        spots: dict[str, _Spot] = {}
        roots: dict[str, str] = {}
        for event in _events(read, until):
            subject, data = event.stream.partition(":")[2], event.data
            if event.name == "SessionBound" and data["root_id"] in latest:
                roots[subject] = data["root_id"]
            elif event.name == "ThoughtAppended":
                thinker = data["session_id"]
                if (holder := thinker if thinker in latest else roots.get(thinker)) is not None:
                    latest[holder].append((event.position, spots.get(thinker)))
                    self.left_out[holder] += 1
            elif event.name.endswith("TurnAdmitted") and subject in latest:
                spots[subject] = data["turn_id"], data["index"]
            elif event.name == "MessageAppended" and subject in spots:
                spots[subject] = spots[subject][0], data["index"]
            elif event.name == "TurnEnded":
                spots.pop(subject, None)
        return latest

    def _noted(self, read: BlockingReader, position: int) -> Noted:
        (event,) = read.events(after=position - 1, limit=1, bodies=True)
        return Noted(
            session_id=event.data["session_id"],
            agent=event.data["agent"],
            toolset=event.data["toolset"],
            time=event.source_time or event.time,
            text=clipped(event.body, self._bounds.characters),
        )


def _think_calls(sheet: Sheet) -> defaultdict[str, list[int]]:
    """The indexes of the messages that call a tool with each thought, in turns run elsewhere."""
    calls = defaultdict(list)
    for turn, _, lines in sheet.stretches:
        if turn and turn.inferred and turn.session_id == sheet.session.id:
            for line in lines:
                for part in (part for part in line.excerpt.parts if part.kind is PartKind.CALL):
                    with suppress(KeyError, RecursionError, TypeError, ValueError):
                        calls[json.loads(part.text)["thought"]].append(line.place)
    return calls


def _events(read: BlockingReader, until: int) -> Iterator[LoggedEvent]:
    for after in range(0, until, 1000):
        yield from read.events(after=after, limit=min(1000, until - after))
