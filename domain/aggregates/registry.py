"""Every aggregate, and every event that is stored under its own name."""

from collections.abc import Iterator

from turnlog.domain.aggregates.aggregate import Aggregate, Event
from turnlog.domain.aggregates.conversation_copy import ConversationCopy
from turnlog.domain.aggregates.creation import Creation
from turnlog.domain.aggregates.root import Root
from turnlog.domain.aggregates.session import Session
from turnlog.domain.aggregates.workspace import Workspace


def _leaves(kind: type[Event]) -> Iterator[type[Event]]:
    for subclass in kind.__subclasses__():
        yield from _leaves(subclass) if subclass.__subclasses__() else [subclass]


AGGREGATES: dict[str, type[Aggregate]] = {
    kind.stream_kind: kind for kind in (Root, Session, ConversationCopy, Workspace, Creation)
}
EVENTS = tuple(_leaves(Event))
