"""One transaction, as decisions see it: the state they read, and where their events go."""

from functools import cache, partial
from typing import cast

from turnlog.adapters.sql import erasure
from turnlog.adapters.sql.application import SNAPSHOT_INTERVAL, Conversations
from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.index import SqlIndex
from turnlog.adapters.sql.recorder import Envelope, Transaction
from turnlog.domain.aggregates.aggregate import Aggregate, Event
from turnlog.domain.aggregates.session_events import SessionPurged, TextErased
from turnlog.domain.decision import A, Decision
from turnlog.domain.index import Index
from turnlog.projections.inputs import slots
from turnlog.projections.projector import project
from turnlog.projections.storage.projection import Place
from turnlog.projections.storage.view import View

_PROJECT_EVERY = 2000


class UnitOfWork:
    """Events are projected when a look-up needs them or at the end, so that most go together."""

    def __init__(
        self,
        database: Database,
        application: Conversations,
        transaction: Transaction,
        committed: dict[str, Aggregate],
    ) -> None:
        self.host = database.host_id
        self.transaction = transaction
        self.aggregates: dict[str, Aggregate] = {}  # Those that it has read or changed.
        self._database, self._application, self._committed = database, application, committed
        self._unprojected: list[tuple[Event, Place]] = []
        self._index: Index | None = None

    @property
    def index(self) -> Index:
        self.project()
        if self._index is None:
            is_alive = cache(partial(self._database.is_alive, self.transaction.connection))
            self._index = SqlIndex(View(self.transaction.rows, self.transaction.rows, is_alive))
        return self._index

    def load(self, kind: type[A], stream: str) -> A:
        found = self._known(stream) or self._application.load(kind, stream)
        self.aggregates[stream] = found
        return cast("A", found)

    def still_holds(self, decision: Decision) -> bool:
        """Whether all that a decision read from the cache is what it would read now."""
        return all(self._known(stream) is read for stream, read in decision.read.items())

    def record(self, decision: Decision, envelope: Envelope) -> None:
        transaction, application, events = self.transaction, self._application, decision.events
        positions = application.recorder.insert_events(
            [application.mapper.to_stored_event(event) for event in events],
            transaction=transaction,
            envelope=envelope,
            texts=[event.body for event in events],
        )
        time = transaction.time if envelope.source_time is None else envelope.source_time
        for event, position in zip(events, positions, strict=True):
            self._unprojected.append((event, Place(position, time)))
            if type(event) is TextErased or type(event) is SessionPurged:
                erasure.erase(transaction.rows, event, position)
        for stream, after in decision.changed.items():
            before = decision.read[stream]
            if after.version // SNAPSHOT_INTERVAL > before.version // SNAPSHOT_INTERVAL:
                application.snapshot(after)
            self.aggregates[stream] = after
        for slot in decision.dropped:
            transaction.rows.delete(slots, slot.session_id, slot.name)
        for slot in decision.kept:
            transaction.rows.replace(slots, **slot._asdict())
        if len(self._unprojected) > _PROJECT_EVERY:
            self.project()
            transaction.rows.flush()

    def project(self) -> None:
        if self._unprojected:
            project(self.transaction.rows, self._unprojected)
            self._unprojected = []

    def _known(self, stream: str) -> Aggregate | None:
        return self.aggregates.get(stream) or self._committed.get(stream)
