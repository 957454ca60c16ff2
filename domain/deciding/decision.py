"""A command, and the decision in which it reads state and emits events."""

from abc import abstractmethod
from collections.abc import Sequence
from enum import Enum
from typing import Any, ClassVar, Generic, Protocol, TypeVar, cast

from turnlog.domain.aggregates.aggregate import Aggregate, Event
from turnlog.domain.aggregates.session import (
    Session,
    no_such_session,
    refuse_gone,
    require_stored,
    require_writable,
)
from turnlog.domain.deciding.index import Delta, Index
from turnlog.domain.deciding.keys import Attempt, Effect, FirstCall, key_reused, require_same
from turnlog.domain.deciding.receipts import Receipt, digest_of
from turnlog.domain.errors import InvalidInput
from turnlog.domain.values.frozen import Frozen
from turnlog.domain.values.ids import check_owner
from turnlog.domain.values.states import Presence
from turnlog.domain.values.unsent import Unsent

A = TypeVar("A", bound=Aggregate)
E = TypeVar("E", bound=Event)

WHOLE_LOG = "*"
"""The subject of a command that is about no one session."""


class Result(Frozen):
    """What a command answers. `created` is false if it found its work already done."""

    created: bool


R = TypeVar("R", bound=Result)


class Scope(Enum):
    """What a command's subject names."""

    SESSION = "session"
    OPERATION = "operation"  # A creation, or an erasure of many families.
    LOG = "log"  # A workspace, or the whole log. No owner's handle may send it.


class State(Protocol):
    """Where a decision gets what it reads."""

    @property
    def host(self) -> str: ...
    @property
    def index(self) -> Index: ...
    def load(self, kind: type[A], stream: str) -> A: ...


class Command(Frozen, Generic[R]):
    """A request to change the log. Deciding it has no effect until the decision is committed.

    A command either has a natural id, and `decide` finds a repeat already done, or it names the
    kinds of event that it `emits`, and states its `effects` and how to `repeat` its answer.
    """

    scope: ClassVar[Scope] = Scope.SESSION
    emits: ClassVar[tuple[type[Event], ...]] = ()
    log_wide: ClassVar[bool] = False  # Whether it is decided under the log-wide lock.
    is_typing: ClassVar[bool] = False  # Whether a person is at work on the unsent input.
    is_secret: ClassVar[bool] = False  # Whether not even a digest of it may be stored.

    subject: str  # The id that it is about, and within which its key is unique.
    key: str | None = None

    @abstractmethod
    def decide(self, d: "Decision") -> R:
        """Emit the command's events and return its answer, or raise its refusal."""

    def effects(self) -> Sequence[Effect]:
        """The events that it asks for, to compare with those of the first call with its key."""
        return [Effect(self.emits[0])]

    def repeat(self, d: "Decision") -> R:
        """The first call's answer, from the events in `d.earlier`."""
        return cast("R", Result(created=False))

    @classmethod
    def result_type(cls) -> type[R]:
        generics = (getattr(base, "__pydantic_generic_metadata__", {}) for base in cls.__mro__)
        return cast("type[R]", next(each["args"][0] for each in generics if each.get("args")))

    @property
    def starts_from(self) -> str:
        """The session whose root's actor decides it."""
        return self.subject

    @property
    def creates(self) -> tuple[str, ...]:
        """The session ids that it expects to be unused."""
        return ()

    @property
    def size(self) -> tuple[int, int]:
        """How many messages it carries, and about how many bytes of text."""
        return 1, sum([len(value) for value in self.__dict__.values() if type(value) is str])


class Decision:
    """What one command read and what it emitted.

    It sees its own events in its aggregates, but not in the index. With an `owner`, the sessions
    of all other owners do not exist for it.
    """

    __slots__ = (
        "_state",
        "changed",
        "deltas",
        "doubted",
        "earlier",
        "events",
        "inputs",
        "number",
        "owner",
        "read",
        "receipts",
        "won",
    )

    def __init__(self, state: State, number: int = 0, owner: str | None = None) -> None:
        self._state, self.number, self.owner = state, number, owner
        self.doubted: Sequence[Attempt] = ()  # The attempts at this command that got no answer.
        self.won = False  # Whether one of those turned out to have committed.
        self.earlier: Sequence[Event] = ()  # What the command that first used this key emitted.
        self.read: dict[str, Aggregate] = {}
        self.changed: dict[str, Aggregate] = {}
        self.events: list[Event] = []
        # Three things are not history, and are written without events. None removes one.
        self.inputs: dict[str, Unsent | None] = {}
        self.deltas: dict[tuple[str, str, int], Delta | None] = {}
        self.receipts: dict[tuple[str, str], Receipt | None] = {}

    def run(self, command: Command[R], spent: FirstCall | None = None) -> R:
        """Decide a command, or if its key is `spent` or found to be, answer it as a repeat."""
        if self.owner is not None and command.scope is Scope.LOG:
            raise for_whole_log()
        if command.key is None and spent is None:
            return command.decide(self)
        if command.scope is Scope.SESSION:
            self.get(Session, command.subject)
        spent = spent or self._spent(command.subject, command.key or "")
        if spent is None:
            result = self._with_receipt(command, command.key or "")
        else:
            self.earlier, self.won = spent.events, spent.by(self.doubted)
            result = self._repeat(command)
        return result.model_copy(update={"created": True}) if self.won else result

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
            found = self._state.load(kind, stream)
            if self.owner is not None and kind is Session and found.version:
                if self.index.session(aggregate_id).owner != self.owner:
                    raise no_such_session(aggregate_id)
            self.read[stream] = found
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
        event = kind.__pydantic_validator__.validate_python(fields)  # Quicker than `kind(...)`.
        self.events.append(event)
        after = self.changed[stream] = current.evolve(event)
        return cast("A", after)

    def owner_for(self, named: str | None) -> str | None:
        """Whose a new session is. What an owner's handle creates is that owner's."""
        return self.owner if named is None else check_owner(named, self.owner)

    def unsent(self, session_id: str) -> Unsent:
        """A session's unsent input, with what this decision has changed in it."""
        if session_id in self.inputs:
            return self.inputs[session_id] or Unsent()
        return self.index.unsent(session_id)

    def discard(self) -> None:
        """Take back all that it has emitted and written."""
        self.events, self.changed, self.inputs, self.deltas, self.receipts = [], {}, {}, {}, {}

    def forget_digests(self, session_id: str) -> None:
        """Erase what a session's receipts know of their commands, and keep their keys spent."""
        for key, receipt in self.index.receipts(session_id).items():
            if (forgotten := receipt.without_digests()) != receipt:
                self.receipts[session_id, key] = forgotten

    def sessions_written_beside_events(self) -> set[str]:
        """Those whose unsent input, deltas or receipts it has changed."""
        return {*self.inputs, *(key[0] for key in self.deltas), *(key[0] for key in self.receipts)}

    def first(self, kind: type[E]) -> E:
        """In a repeat, the first event of this kind that the first call emitted."""
        return next(event for event in self.earlier if isinstance(event, kind))

    def _spent(self, subject: str, key: str) -> FirstCall | None:
        attempt = Attempt.named_by(subject, key)
        self.doubted = [*self.doubted, attempt] if attempt else self.doubted
        if attempt and attempt.position and (landed := self.index.attempted(attempt)):
            return landed[0]
        return self.index.spent(subject, key)

    def _with_receipt(self, command: Command[R], key: str) -> R:
        """No event has this key. Unless the command leaves one, a receipt spends it."""
        receipt = self.index.receipt(command.subject, key)
        if receipt is None:
            result = command.decide(self)
            if not (self.events or self.inputs):
                asked = None if command.is_secret else digest_of(command)
                answer = result.model_dump_json(exclude={"next_turn"})  # That alone holds text.
                self.receipts[command.subject, key] = Receipt(asked, answer)
            return result
        if receipt.asked not in (None, digest_of(command)):
            raise key_reused()
        if not command.emits:
            result = command.decide(self)
            if not (self.events or self.inputs):
                return result
            self.discard()
        elif command.scope is Scope.SESSION:
            refuse_gone(command.subject, self.get(Session, command.subject).presence)
        if receipt.answer is None:
            raise key_reused()
        return command.result_type().model_validate_json(receipt.answer)

    def _repeat(self, command: Command[R]) -> R:
        if not command.emits:
            result = command.decide(self)
            if result.created:
                raise key_reused()
            return result
        if command.scope is Scope.SESSION:
            refuse_gone(command.subject, self.get(Session, command.subject).presence)
        require_same(self.earlier, command.emits, command.effects())
        return command.repeat(self)


def for_whole_log() -> InvalidInput:
    return InvalidInput("This concerns the whole log. Call it on the log, not through `for_owner`.")
