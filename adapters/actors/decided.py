"""What is kept of a unit of work while its change is on its way."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from turnlog.adapters.actors.cache import CachedStream
from turnlog.adapters.sql.change import CommitInfo
from turnlog.domain.aggregates.aggregate import Event
from turnlog.domain.commands.running import Emit
from turnlog.domain.errors import TurnlogError
from turnlog.projections.families.table import tags
from turnlog.projections.recovery import unfinished
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage.schema import PROVISIONAL
from turnlog.projections.turns.table import turns


class Decided(NamedTuple):
    """It is small on purpose. Objects that wait for a commit grow old in the garbage collector's
    eyes, and the full collections that they bring cost more than the decisions do.
    """

    events: Sequence[Event]
    won: Sequence[Event]  # What attempts that had gone unanswered turn out to have left.
    emits: Sequence[tuple[Emit, TurnlogError | None]]
    streams: dict[str, CachedStream]  # Each that it read, as its change will leave it.

    def cached_after(self, commit: CommitInfo) -> dict[str, CachedStream]:
        """Its streams, with the numbers that the commit gave."""
        after = self.streams
        for stream, entry in after.items():
            aggregate, time, epoch, snapshot, row, turn, group, streamed, pads = entry
            if row and self.events:
                row, turn = commit.settled(sessions, row), turn and commit.settled(turns, turn)
            elif not (group or time == PROVISIONAL or epoch is None):
                continue
            if group and self.events:
                table = tags if aggregate.stream_kind == "root" else unfinished
                group = tuple(map(partial(commit.settled, table), group))
            time = commit.time if time == PROVISIONAL else time
            head = aggregate, time, commit.epoch if epoch is None else epoch, snapshot
            after[stream] = CachedStream(*head, row, turn, group, streamed, pads)
        return after
