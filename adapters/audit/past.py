"""One session as of a past moment, at the cost of its own events and those of its sources."""

import threading
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from turnlog.adapters.audit import conversation
from turnlog.adapters.audit.conversation import lineage_of, pages_at, positions_of, records_at
from turnlog.adapters.audit.replay import Replica, position_at
from turnlog.adapters.sql import records
from turnlog.adapters.sql.mapper import event_of
from turnlog.adapters.sql.replay import reporting_damage
from turnlog.domain.aggregates.workspace import WorkspaceMerged
from turnlog.domain.errors import Damaged
from turnlog.projections.storage.rows import Rows
from turnlog.projections.storage.view import View

_KEPT = 8


class Subject(NamedTuple):
    """What a reader asks about. With `relatives`, it tells of versions, children or titles."""

    session_id: str
    relatives: bool = False


class SessionReplays:
    """Keeps the last few replays, so that a later moment of a session goes on from an earlier."""

    def __init__(self) -> None:
        self._idle: dict[Subject, _Replay] = {}
        self._lock = threading.Lock()
        self._closed = False

    @contextmanager
    def view(
        self, now: View, subject: Subject, position: int | None, time: int | None
    ) -> Iterator[View]:
        """A view in which only `subject` can be read. No read waits for another."""
        until = position_at(now.log, position, time)
        with self._lock:
            replay = self._idle.pop(subject, None) or _Replay(subject)
        try:
            rows = replay.advance(now.log, until)
        except BaseException:  # It may have stopped in the middle of a page.
            replay.close()
            raise
        try:
            yield now._replace(rows=rows, until=until)
        finally:
            self._keep(subject, replay)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            while self._idle:
                self._idle.popitem()[1].close()

    def _keep(self, subject: Subject, replay: "_Replay") -> None:
        with self._lock:
            if self._closed or subject in self._idle:
                replay.close()
                return
            self._idle[subject] = replay
            if len(self._idle) > _KEPT:
                self._idle.pop(next(iter(self._idle))).close()


class _Replay:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._replica: Replica | None = None
        self._positions: list[int] = []
        self._listed_at = -1  # Up to which position `_positions` is complete.
        self._done = 0  # How many of them are in the replica.

    def advance(self, log: Rows, until: int) -> Rows:
        if until > self._listed_at:
            replayed = self._positions[: self._done]
            with reporting_damage(
                f"the events of session {self._subject.session_id!r} are unreadable"
            ):
                self._positions, self._listed_at = self._list(log, until)
            if self._positions[: self._done] != replayed:
                self.close()
        due = bisect_right(self._positions, until)
        if due < self._done:
            self.close()
        replica = self._replica = self._replica or Replica()
        for page in pages_at(log, self._positions[self._done : due]):
            if self._subject.relatives:
                replica.add(page)
            else:
                conversation.replay_alone(replica, page)
        self._done = due
        return Rows(replica.connection)

    def _list(self, log: Rows, until: int) -> tuple[list[int], int]:
        try:
            return _positions_of(log, self._subject, None), records.last_position(log)
        except Damaged:  # The moments before a lost event can still be read.
            for _ in records.pages(log, 0, until):
                pass
            return _positions_of(log, self._subject, until), until

    def close(self) -> None:
        if self._replica is not None:
            self._replica.close()
        self._replica, self._done = None, 0


def _positions_of(log: Rows, subject: Subject, until: int | None) -> list[int]:
    lineage = lineage_of(log, [subject.session_id])
    if not lineage:
        return []
    streams = {f"root:{lineage[subject.session_id].root_id}"}
    if subject.relatives:
        families = {origin.family_id for origin in lineage.values()}
        members = [m.id for family in families for m in conversation.members_of(log, family)]
        lineage = lineage_of(log, members)
        streams |= {f"root:{family}" for family in families}
        streams |= _workspace_streams(log, {o.workspace for o in lineage.values() if o.workspace})
    streams |= {f"session:{session_id}" for session_id in lineage}
    streams |= {f"copy:{session_id}" for session_id, o in lineage.items() if o.source_id}
    positions = {p for stream in streams for p in positions_of(log, stream, until)}
    notes = [] if subject.relatives else conversation.notes_on(log, positions)
    return sorted(positions.union(notes))


def _workspace_streams(log: Rows, directories: set[str]) -> set[str]:
    """The streams of these workspaces, and of those that they were merged into."""
    streams = set()
    while directories:
        stream = f"workspace:{directories.pop()}"
        if stream not in streams:
            streams.add(stream)
            found = map(event_of, records_at(log, positions_of(log, stream)))
            directories |= {event.into for event in found if isinstance(event, WorkspaceMerged)}
    return streams
