"""A command, and the decision in which it reads state and emits events."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, Protocol, TypeVar, cast

from turnlog.domain.aggregates.aggregate import Aggregate, Event
from turnlog.domain.aggregates.session import Session, require_stored, require_writable
from turnlog.domain.errors import Conflict
from turnlog.domain.frozen import Frozen
from turnlog.domain.index import Index, Slot
from turnlog.domain.states import Presence

A = TypeVar("A", bound=Aggregate)
E = TypeVar("E", bound=Event)


class Result(Frozen):
    """What a command answers. `created` is false if it found its work already done."""

    created: bool


R = TypeVar("R", bound=Result)


class State(Protocol):
    """Where a decision gets what it reads."""

    @property
    def host(self) -> str: ...
    @property
    def index(self) -> Index: ...
    def load(self, kind: type[A], stream: str) -> A: ...


class Command(Frozen, Generic[R]):
    """A request to change the log. Deciding it has no effect until the decision is committed."""

    subject: str  # The id that it is about, and within which its key is unique.
    key: str | None = None

    @abstractmethod
    def decide(self, d: "Decision") -> R:
        """Emit the command's events and return its answer, or raise its refusal."""


class Decision:
    """What one command read and what it emitted. It sees its own events in its aggregates."""

    __slots__ = ("_state", "changed", "dropped", "earlier", "events", "kept", "read")

    def __init__(self, state: State) -> None:
        self._state = state
        self.earlier: Sequence[Event] = ()  # What the command that first used this key emitted.
        self.read: dict[str, Aggregate] = {}
        self.changed: dict[str, Aggregate] = {}
        self.events: list[Event] = []
        self.kept: tuple[Slot, ...] = ()
        self.dropped: tuple[Slot, ...] = ()

    def run(self, command: Command[R]) -> R:
        if command.key is not None:
            self.earlier = self.index.events_of(command.subject, command.key)
        result = command.decide(self)
        if self.earlier and result.created:
            raise key_reused()
        return result

    @property
    def host(self) -> str:
        return self._state.host

    @property
    def index(self) -> Index:
        return self._state.index

    def get(self, kind: type[A], aggregate_id: str) -> A:
        stream = f"{kind.stream_kind}:{aggregate_id}"
        found = self.changed.get(stream) or self.read.get(stream)
        if found is None:
            found = self.read[stream] = self._state.load(kind, stream)
        return cast("A", found)

    def readable(self, session_id: str) -> Session:
        session = self.get(Session, session_id)
        require_stored(session_id, session.presence)
        return session

    def writable(self, session_id: str) -> Session:
        session = self.get(Session, session_id)
        if session.presence is not Presence.STORED:
            require_writable(session_id, session.presence)
        return session

    def emit(self, aggregate: A, kind: type[Event], /, **fields: Any) -> A:
        """Add an event to an aggregate's stream, and return the aggregate after it."""
        stream = f"{aggregate.stream_kind}:{aggregate.id}"
        current = self.changed.get(stream, aggregate)
        fields["originator_id"], fields["originator_version"] = stream, current.version + 1
        event = kind.__pydantic_validator__.validate_python(
            fields
        )  # Quicker than `kind(**fields)`.
        self.events.append(event)
        after = self.changed[stream] = current.evolve(event)
        return cast("A", after)

    def keep(self, slot: Slot) -> None:
        """Store a piece of unsent input."""
        self.kept += (slot,)

    def drop(self, *slots: Slot) -> None:
        self.dropped += slots

    def repeats(self, kind: type[E]) -> E | None:
        """If the command's key was used before, the first event of this kind that it led to."""
        for event in self.earlier:
            if isinstance(event, kind):
                return event
        if self.earlier:
            raise key_reused()
        return None


def key_reused() -> Conflict:
    return Conflict("This key was used for other content. Repeat that exactly, or use a new key.")
