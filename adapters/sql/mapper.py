"""Between events and their stored form, under names that do not depend on Python paths."""

from typing import Any, Self

from pydantic_core import from_json

from turnlog.adapters.sql.records import Record
from turnlog.domain.aggregates.aggregate import Aggregate, Event
from turnlog.domain.aggregates.registry import EVENTS
from turnlog.domain.deciding.decision import A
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


def topic_and_state(event: Event) -> tuple[str, str]:
    state = event.__pydantic_serializer__.to_json(event, exclude_defaults=True)
    return _TOPICS[type(event)], state.decode()


def topics_of(kind: type[Event]) -> list[str]:
    """The stored names of every event of a kind, in all of its versions."""
    return [
        f"{each.__name__}/{version}"
        for each in EVENTS
        if issubclass(each, kind)
        for version in range(1, each.schema_version + 1)
    ]


def blank(kind: type[A], stream: str) -> A:
    return kind(id=stream.partition(":")[2])


def fold(aggregate: A, event: Event) -> A:
    """The aggregate after its next event, or as a snapshot has it."""
    if type(event) is Snapshot:
        try:
            return aggregate.model_validate(event.state)
        except ValueError:
            raise damaged(f"the snapshot of {event.originator_id!r} is unreadable") from None
    if event.originator_version != aggregate.version + 1:
        raise damaged(f"event {aggregate.version + 1} of {event.originator_id!r} is missing")
    return aggregate.evolve(event)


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
