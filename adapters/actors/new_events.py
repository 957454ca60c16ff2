"""The events and bodies of a change that is being made, before any query can find them."""

import os
from collections.abc import Callable, Iterator, Sequence

from turnlog.adapters.actors.read_set import NeedsOwnWrites
from turnlog.adapters.sql.change import NewEvent
from turnlog.adapters.sql.mapper import topic_and_state
from turnlog.adapters.sql.records import body_digest
from turnlog.domain.aggregates.aggregate import Event
from turnlog.projections.storage import bodies
from turnlog.projections.storage.rows import Rows
from turnlog.projections.storage.schema import PROVISIONAL

_SALT_BYTES = 16
_ROWS_OF_AN_EVENT = 400  # About how many bytes an event and its rows take, beside its body.


class NewEvents:
    """`write_now` stores them early. Only a decision under the log-wide lock has that."""

    def __init__(self, first: int, write_now: Callable[[], None] | None) -> None:
        self.next_position = first
        self.events: list[NewEvent] = []
        self.texts: dict[int, tuple[bytes, str]] = {}  # Each body's salt and text, by position.
        self.size = 0
        self._write_now = write_now

    def add(
        self,
        events: Sequence[Event],
        source_time: int | None,
        command: int,
        on_behalf_of: str | None,
        key: str | None,
    ) -> Iterator[tuple[Event, int]]:
        """Yield each of a command's events with its position. The key goes on the first."""
        for event in events:
            for named in event.named_positions:
                if named is not None and named >= PROVISIONAL:
                    raise NeedsOwnWrites
            position, digest = self.next_position, None
            if (text := event.body) is not None:
                salt = os.urandom(_SALT_BYTES)
                digest = body_digest(salt, text.encode())
                self.texts[position] = salt, text
                self.size += len(text)
            stored = event.originator_id, event.originator_version, *topic_and_state(event)
            self.events.append(NewEvent(*stored, source_time, command, on_behalf_of, key, digest))
            self.next_position, self.size, key = position + 1, self.size + _ROWS_OF_AN_EVENT, None
            yield event, position

    def take(self, rows: Rows) -> list[NewEvent]:
        """Hand over the events, and put their bodies among the rows."""
        for position, (salt, text) in self.texts.items():
            bodies.put(rows, position, salt, text, None)
        taken, self.events, self.texts, self.size = self.events, [], {}, 0
        return taken

    def make_findable(self) -> None:
        """Call it before a query on the events that must see these too."""
        if self.events:
            if self._write_now is None:
                raise NeedsOwnWrites
            self._write_now()
