"""The eventsourcing application: our recorder and mapper, its repository and snapshots."""

from collections.abc import Iterable
from typing import Any

from eventsourcing.application import Application
from eventsourcing.persistence import EventStore
from eventsourcing.utils import Environment, EnvType

from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.mapper import Mapper, Snapshot
from turnlog.adapters.sql.recorder import Recorder, SnapshotRecorder
from turnlog.domain.aggregates.aggregate import Aggregate, Event
from turnlog.domain.decision import A
from turnlog.projections.storage.rows import damaged

SNAPSHOT_INTERVAL = 32


class Conversations(Application[str]):
    recorder: Recorder
    snapshots: EventStore[str]

    def __init__(self, database: Database) -> None:
        self._database = database
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Ignore the process's environment, which may configure the host's own eventsourcing."""
        return Environment(name, {"IS_SNAPSHOTTING_ENABLED": "y"})

    def construct_mapper(self) -> Mapper:
        return Mapper()

    def construct_recorder(self) -> Recorder:
        return Recorder(self._database)

    def construct_snapshot_store(self) -> EventStore[str]:
        return EventStore(self.mapper, SnapshotRecorder(self.recorder))

    def load(self, kind: type[A], stream: str) -> A:
        """An aggregate from its snapshot and later events. A long replay leaves a new snapshot."""
        replayed = 0

        def project(_: A | None, events: Iterable[Any]) -> A:
            nonlocal replayed
            aggregate = blank(kind, stream)
            for event in events:
                aggregate, replayed = fold(aggregate, event), replayed + 1
            return aggregate

        aggregate = self.repository.get(stream, projector_func=project)
        if replayed > SNAPSHOT_INTERVAL:
            self.snapshot(aggregate)
        return aggregate

    def snapshot(self, aggregate: Aggregate) -> None:
        self.snapshots.put([Snapshot.take(aggregate)])


def blank(kind: type[A], stream: str) -> A:
    return kind(id=stream.partition(":")[2])


def fold(aggregate: A, event: Event) -> A:
    if type(event) is Snapshot:
        try:
            return aggregate.model_validate(event.state)
        except ValueError:
            raise damaged(f"the snapshot of {event.originator_id!r} is unreadable") from None
    if event.originator_version != aggregate.version + 1:
        raise damaged(f"event {aggregate.version + 1} of {event.originator_id!r} is missing")
    return aggregate.evolve(event)
