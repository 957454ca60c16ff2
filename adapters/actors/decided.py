"""What is kept of a unit of work while its change is on its way."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Table

from turnlog.adapters.actors.cache import CachedStream
from turnlog.adapters.sql.change import Numbers
from turnlog.domain.aggregates.aggregate import Event
from turnlog.domain.commands.running import Emit
from turnlog.domain.errors import TurnlogError
from turnlog.projections.storage.rows import Row
from turnlog.projections.storage.schema import PROVISIONAL

Unsettled = tuple[Table, Row, Collection[str]]
"""A row that holds provisional numbers, and the columns that may, if not all."""


class Decided(NamedTuple):
    """It is small on purpose. Objects that wait for a commit grow old in the garbage collector's
    eyes, and the full collections that they bring cost more than the decisions do.
    """

    events: Sequence[Event]
    won: Sequence[Event]  # What attempts that had gone unanswered turn out to have left.
    emits: Sequence[tuple[Emit, TurnlogError | None]]
    streams: dict[str, CachedStream]  # Each that it read, as its change will leave it.
    unsettled: Sequence[Unsettled]

    def cached_after(self, numbers: Numbers) -> dict[str, CachedStream]:
        """Its streams, with the numbers that the commit gave."""
        for table, row, columns in self.unsettled:
            numbers.settled(table, row, columns)
        for stream, entry in self.streams.items():
            if entry.time == PROVISIONAL or entry.epoch is None:
                time = numbers.time if entry.time == PROVISIONAL else entry.time
                epoch = numbers.epoch if entry.epoch is None else entry.epoch
                self.streams[stream] = CachedStream(entry.aggregate, time, epoch, *entry[3:])
        return self.streams
