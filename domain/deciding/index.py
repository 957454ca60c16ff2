"""What a decision may look up beyond its aggregates: the parts of history that are not in them."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Protocol

from turnlog.domain.aggregates.aggregate import Event
from turnlog.domain.deciding.keys import Attempt, FirstCall
from turnlog.domain.deciding.receipts import Receipt
from turnlog.domain.values.states import CopyKind, SubmissionStatus, TurnStatus
from turnlog.domain.values.unsent import Unsent


class Text(NamedTuple):
    """A stored body, and the position of the event that brought it."""

    position: int
    json: str
    redacted: bool = False


class KnownSession(NamedTuple):
    owner: str | None
    origin: str
    agent: str | None
    created: int  # The position of its first event, whose body is its first title and metadata.
    details: int  # The body with its present metadata.
    stamp: int | None  # The position of the last stamp, if that changed no message.
    parent_turn_id: str | None
    summary: int | None


class KnownFamily(NamedTuple):
    details: int  # The body with its title.
    current_id: str
    active_at: int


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
    deadline: float | None
    stopped: bool
    pauses: int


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
    source_id: str


class KnownSubmission(NamedTuple):
    revision: int
    status: SubmissionStatus
    host: str


class KnownEntry(NamedTuple):
    """A message or a summary that a session has included. A summary has no `place`."""

    body: int
    place: int | None  # Its index in the transcript.


class Inheritance(NamedTuple):
    """The bodies that a copy began with: the first `length` of `messages`, and the `others`.

    Copies from the same place share one `messages` list, so that it is read and searched once.
    """

    messages: Sequence[int]
    length: int
    others: Collection[int]


class Delta(NamedTuple):
    """What a running turn emitted, with the session's `version` then.

    `sequence` is its place among all that its `writer` has emitted.
    """

    json: str
    version: int
    writer: str
    sequence: int


class Streamed(NamedTuple):
    """A turn's deltas: how many, their text by the session's version, and each writer's last."""

    stored: int = 0
    texts: tuple[tuple[int, str], ...] = ()
    sequences: Mapping[str, int] = {}


class Index(Protocol):
    """Answers that still hold when the decision commits. Otherwise it is decided again."""

    # Hosts and time

    def is_alive(self, host: str) -> bool: ...
    def is_overdue(self, session_id: str) -> bool:
        """Whether the running turn is past its deadline."""

    def orphans(self) -> list[str]:
        """The sessions that are a draft or run a turn, whose host is gone or out of time."""

    def running_on(self, host: str) -> list[str]: ...

    # Keys and text

    def spent(self, subject: str, key: str) -> FirstCall | None: ...
    def receipt(self, subject: str, key: str) -> Receipt | None:
        """What a command with this key was answered, if it changed nothing."""

    def receipts(self, subject: str) -> dict[str, Receipt]: ...
    def event_at(self, position: int) -> Event | None: ...
    def source_time(self, position: int) -> int | None: ...
    def texts(self, positions: Sequence[int]) -> list[Text]: ...
    def last_used(self, stream: str, *kinds: type[Event]) -> int:
        """The time of a stream's latest event of these kinds, or the earliest time there is."""

    def has_passed(self, time: int) -> bool: ...
    def typed_at(self, session_id: str) -> int:
        """When a session's unsent input was last saved."""

    def reserver_of(self, session_id: str) -> str | None:
        """The creation that has reserved a session id."""

    def attempted(self, attempt: Attempt) -> list[FirstCall]:
        """The commands of an attempt that left events. There are none unless it committed."""

    def text(self, position: int) -> str | None:
        """A body, or its replacement if it was redacted, or None if it was erased."""

    def original(self, position: int) -> str | None:
        """A body, or None if it was redacted or erased."""

    def version_hash(self, stream: str, version: int) -> str | None:
        """The hash of a committed event."""

    # Sessions and copies

    def session(self, session_id: str) -> KnownSession: ...
    def family(self, family_id: str) -> KnownFamily: ...
    def members(self, family_id: str) -> list[str]:
        """Every session of a family: its versions, their children, and bound ids."""

    def children(self, session_id: str) -> list[str]: ...
    def copy(self, target_id: str) -> KnownCopy | None: ...
    def copies_of(self, source_id: str) -> list[KnownCopy]: ...

    # Transcripts

    def messages(self, session_id: str, start: int = 0, end: int | None = None) -> list[Text]: ...
    def entry(self, session_id: str, entry_id: int) -> KnownEntry | None: ...
    def has_input_from(self, session_id: str, start: int) -> bool: ...
    def lowest_cut_since(self, session_id: str, revision: int) -> int | None: ...
    def leading_since(self, session_id: str, body: int) -> int:
        """The revision at which a stored body replaced the leading system message; else 0."""

    def lowest_cut_of(self, session_id: str, turn_id: str) -> int:
        """How far a turn once reached in the session, if it has lost messages there; else 0."""

    def summary(self, session_id: str, turn_id: str) -> KnownSummary | None: ...
    def summaries(self, session_id: str) -> list[KnownSummary]:
        """Every summary that was recorded in a session."""

    # Turns

    def turn(self, session_id: str, turn_id: str) -> KnownTurn | None:
        """A turn of the session's own, even if it is queued or was rewound away."""

    def is_new_turn(self, session_id: str, turn_id: str) -> bool:
        """True only if no own or inherited turn has this id. On False, look it up."""

    def span(self, session_id: str, turn_id: str) -> Span | None:
        """A turn in the transcript, be it the session's own or inherited."""

    def turn_before(self, session_id: str, length: int) -> KnownTurn | None: ...
    def turn_fed_by(self, session_id: str, message_id: str) -> str | None: ...
    def open_calls(self, session_id: str, start: int = 0) -> set[str]:
        """The ids of the tool calls, from an index on, that are neither answered nor dismissed."""

    def streamed(self, session_id: str, turn_id: str) -> Streamed: ...
    def deltas(self, session_id: str) -> dict[tuple[str, str, int], Delta]:
        """The stored deltas of a session, by its id, their turn's, and their number."""

    # What lies beside a transcript

    def thoughts(self, session_id: str, agent: str, toolset: str) -> list[str]: ...
    def state_version(self, session_id: str, name: str) -> int | None: ...
    def request_texts(self, session_id: str, last: int | None = None) -> dict[int, Text]:
        """The texts that recorded requests brought along, by the version of their event."""

    def creation_of(self, session_id: str) -> str:
        """The operation that made a session which is not ready."""

    def reservation(self, operation_id: str) -> int:
        """The position of a creation's frozen settings."""

    def unsent(self, session_id: str) -> Unsent: ...
    def submission(self, session_id: str, submission_id: str) -> KnownSubmission | None: ...

    # Erasure

    def is_purged(self, session_id: str) -> bool: ...
    def family_of(self, session_id: str) -> str: ...
    def held(self) -> dict[str, set[int]]:
        """The families that are on hold, each with the bodies of its titles and metadata."""

    def own_bodies(self, session_id: str, kind: type[Event] | None = None) -> list[int]:
        """All the bodies that a session brought, or those of its own events of one kind."""

    def inheritance(self, copy_id: str) -> Inheritance: ...
    def brought_by(self, body: int) -> str:
        """The session in whose stream a body's event lies."""

    def annotations(self, messages: Collection[int]) -> list[tuple[int, int]]:
        """Each note and replacement of these messages: the message's body, and its own."""

    def replacements(self, messages: Collection[int]) -> dict[int, list[int]]:
        """The position of each redaction of these messages, and all that it redacted."""

    def unerased(self, positions: Collection[int]) -> list[int]: ...
