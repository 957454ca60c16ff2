"""Between events and their stored form, under names that do not depend on Python paths."""

from typing import Any, Self

from eventsourcing import persistence
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import StoredEvent
from pydantic_core import from_json

from turnlog.adapters.sql.records import Record
from turnlog.domain.aggregates.aggregate import Aggregate, Event
from turnlog.domain.aggregates.registry import EVENTS
from turnlog.domain.errors import UnsupportedFormat
from turnlog.projections.storage.rows import damaged


class Snapshot(Event):
    """An aggregate's state at one version. It is a cache, kept outside the log."""

    state: dict[str, Any]

    @classmethod
    def take(cls, aggregate: Aggregate) -> Self:
        return cls(
            originator_id=f"{aggregate.stream_kind}:{aggregate.id}",
            originator_version=aggregate.version,
            state=aggregate.model_dump(mode="json", exclude_defaults=True),
        )


_BY_NAME = {kind.__name__: kind for kind in EVENTS} | {"Snapshot": Snapshot}
_TOPICS = {kind: f"{name}/{kind.schema_version}" for name, kind in _BY_NAME.items()}


class Mapper(persistence.Mapper[str]):
    def __init__(self) -> None:
        super().__init__(persistence.JSONTranscoder())  # Unused: pydantic does that work.

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        assert isinstance(domain_event, Event)
        return StoredEvent(
            domain_event.originator_id,
            domain_event.originator_version,
            _TOPICS[type(domain_event)],
            domain_event.__pydantic_serializer__.to_json(domain_event, exclude_defaults=True),
        )

    def to_domain_event(self, stored_event: StoredEvent) -> Event:
        stream, version = str(stored_event.originator_id), stored_event.originator_version
        return stored_as_event(stream, version, stored_event.topic, stored_event.state)


def event_of(record: Record, body: str | None = None) -> Event:
    return stored_as_event(record.stream, record.version, record.topic, record.state, body)


def stored_as_event(
    stream: str, version: int, topic: str, state: bytes | str, body: str | None = None
) -> Event:
    try:
        name, _, stored_as = topic.partition("/")
        kind, fields = _BY_NAME[name], from_json(state)
        if int(stored_as) > kind.schema_version:
            raise UnsupportedFormat(f"A newer turnlog wrote the event {topic}. Upgrade turnlog.")
        for older in range(int(stored_as), kind.schema_version):
            fields = kind.upcast(older, fields)
        return kind(originator_id=stream, originator_version=version, body=body, **fields)
    except (KeyError, ValueError, TypeError):
        raise damaged(f"event {version} of {stream!r} is unreadable") from None
