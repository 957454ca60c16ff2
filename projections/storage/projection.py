"""How a projection declares its handlers, and what a handler is given."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, TypeAlias, TypeVar

from turnlog.domain.aggregates.aggregate import Event
from turnlog.projections.storage.rows import Rows

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


class Moment(NamedTuple):
    """An event's position and time. The time is the source's own, if it was `imported`.

    Until its commit either may be provisional, so a handler only stores them or compares positions.
    """

    position: int
    time: int
    imported: bool = False


Handler: TypeAlias = Callable[[Rows, Any, Moment], None]
H = TypeVar("H", bound=Handler)


class Projection:
    """The handlers of one read model. They see no text, no clock and no random source."""

    def __init__(self) -> None:
        self.handlers: list[tuple[tuple[type[Event], ...], Handler]] = []

    def on(self, *kinds: type[Event]) -> Callable[[H], H]:
        def register(handler: H) -> H:
            self.handlers.append((kinds, handler))
            return handler

        return register


def to_datetime(microseconds: int) -> datetime:
    return _EPOCH + microseconds * _MICROSECOND


def to_microseconds(time: datetime) -> int:
    return (time - _EPOCH) // _MICROSECOND
