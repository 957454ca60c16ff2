"""What a decision may look up beyond its aggregates: the parts of history that are not in them."""

from collections.abc import Collection
from typing import NamedTuple, Protocol

from turnlog.domain.aggregates.aggregate import Event
from turnlog.domain.states import CopyKind, RecoveryKind, SubmissionStatus, TurnStatus


class Text(NamedTuple):
    """A stored body, and the position of the event that brought it."""

    position: int
    json: str


class KnownSession(NamedTuple):
    owner: str | None
    origin: str
    agent: str | None
    created_details: int  # The position of its first title and metadata.
    details: int
    stamp: int | None  # The position of the last stamp, if that changed no message.


class KnownTurn(NamedTuple):
    id: str
    status: TurnStatus
    position: int
    input: int
    message_id: str | None
    number: int | None
    inferred: bool
    next_turn_id: str | None
    usage: int | None


class Span(NamedTuple):
    """Where a turn lies in a transcript."""

    turn: KnownTurn
    start: int
    end: int


class KnownSummary(NamedTuple):
    position: int
    covers: int


class KnownCopy(NamedTuple):
    id: str
    kind: CopyKind
    position: int


class KnownSubmission(NamedTuple):
    revision: int
    status: SubmissionStatus


class Hold(NamedTuple):
    """Unfinished work, and the host that it rests with."""

    kind: RecoveryKind
    session_id: str
    host: str


class Slot(NamedTuple):
    """One piece of unsent input: the current one, the one being sent, or a conflict copy."""

    session_id: str
    name: str
    revision: int = 0
    content: str | None = None
    seen: int = 0  # The session's `heard` that this text was written against.
    recent: str = ""  # Marks of the last few saves, by which a repeat is known.


class Erasable(NamedTuple):
    positions: list[int]
    retained: int
    retained_by: list[str]
    gone: int = 0  # How many of the sessions' texts are erased once these are.


class Index(Protocol):
    """Answers as of the moment of the decision, under the log's lock."""

    def is_alive(self, host: str) -> bool: ...
    def events_of(self, subject: str, key: str) -> list[Event]:
        """The events, with their bodies, of the command that used this key."""

    def text(self, position: int) -> str | None:
        """A body, or None if it was erased."""

    def session(self, session_id: str) -> KnownSession: ...
    def family(self, family_id: str) -> list[str]:
        """Every session of a family: its versions, their children, and bound ids."""

    def children(self, session_id: str) -> list[str]: ...
    def copy(self, target_id: str) -> KnownCopy: ...
    def copies_of(self, source_id: str) -> list[KnownCopy]: ...

    def messages(self, session_id: str) -> list[Text]: ...
    def has_input_from(self, session_id: str, start: int) -> bool: ...
    def lowest_cut_since(self, session_id: str, revision: int) -> int | None: ...
    def lost_end(self, session_id: str, turn_id: str) -> int:
        """How far a turn once reached in the session, if it has lost messages there; else 0."""

    def summary(self, session_id: str, turn_id: str) -> KnownSummary | None: ...

    def turn(self, session_id: str, turn_id: str) -> KnownTurn | None:
        """A turn of the session's own, even if it is queued or was rewound away."""

    def span(self, session_id: str, turn_id: str) -> Span | None:
        """A turn in the transcript, be it the session's own or inherited."""

    def turn_before(self, session_id: str, length: int) -> KnownTurn | None: ...
    def turn_fed_by(self, session_id: str, message_id: str) -> str | None: ...
    def open_calls(self, session_id: str, start: int = 0) -> set[str]:
        """The ids of the tool calls, from an index on, that are neither answered nor dismissed."""

    def thoughts(self, session_id: str, agent: str, toolset: str) -> list[str]: ...
    def creation_of(self, session_id: str) -> str:
        """The operation that made a session which is not ready."""

    def reservation(self, operation_id: str) -> int:
        """The position of a creation's frozen settings."""

    def slot(self, session_id: str, name: str) -> Slot | None: ...
    def slots(self, session_id: str) -> list[Slot]: ...
    def submission(self, session_id: str, submission_id: str) -> KnownSubmission | None: ...
    def holds(self) -> list[Hold]: ...
    def erasable(self, purged: Collection[str]) -> Erasable:
        """The bodies that nobody needs once these sessions are purged."""
