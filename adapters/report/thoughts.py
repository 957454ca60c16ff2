"""Thoughts, each after the message that it followed. Only the events know that order."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple, TypeAlias

from turnlog import BlockingReader, Damaged, LoggedEvent
from turnlog.adapters.report.excerpts import MARKUP, Bounds, clipped
from turnlog.adapters.report.sheets import Sheet

_Spot: TypeAlias = tuple[str, int]  # A turn, and the index of one of its messages.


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
        self._sheets, self._bounds = sheets, bounds

    def collect(self, read: BlockingReader, until: int) -> None:
        room = self._bounds.size // 3
        with suppress(Damaged):  # Verification says where.
            latest = self._latest(read, until)
            for session_id, sheet in self._sheets.items():
                shown = {(s.turn.id, x.place) for s in sheet.stretches if s.turn for x in s.lines}
                for position, spot in latest[session_id]:
                    if room <= 0:
                        break
                    noted = self._noted(read, position)
                    room -= MARKUP + len(noted.text)
                    self.left_out[session_id] -= 1
                    if spot in shown:
                        self.after[session_id, spot[1]].append(noted)
                    else:
                        self.loose[session_id].append(noted)

    def _latest(
        self, read: BlockingReader, until: int
    ) -> Mapping[str, deque[tuple[int, _Spot | None]]]:
        """For each sheet, the positions of its last thoughts, with where in a turn each fell."""
        latest: dict[str, deque[tuple[int, _Spot | None]]] = {
            session_id: deque(maxlen=self._bounds.messages) for session_id in self._sheets
        }
        spots: dict[str, _Spot | None] = {}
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
            elif subject in latest and "role" in data and "turn_id" in data:
                spots[subject] = data["turn_id"], data["index"]
            elif event.name in ("TurnEnded", "TranscriptRewound"):
                spots.pop(subject, None)
        return latest

    def _noted(self, read: BlockingReader, position: int) -> Noted:
        (event,) = read.events(after=position - 1, limit=1, bodies=True)
        pad = (event.data[name] for name in ("session_id", "agent", "toolset"))
        text = clipped(event.body, self._bounds.characters)
        return Noted._make((*pad, event.source_time or event.time, text))


def _events(read: BlockingReader, until: int) -> Iterator[LoggedEvent]:
    for after in range(0, until, 1000):
        yield from read.events(after=after, limit=min(1000, until - after))
