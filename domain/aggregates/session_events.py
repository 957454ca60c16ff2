"""Everything that can happen to a session."""

from turnlog.domain.aggregates.aggregate import Event
from turnlog.domain.messages import Role
from turnlog.domain.states import CopyKind, TurnStatus


class SessionEvent(Event):
    @property
    def heard(self) -> bool:
        """Whether the user's messages or receipts change, so that unsent input needs a review."""
        return False


# Its life


class SessionCreated(SessionEvent):
    """The body holds the title and the metadata."""

    root_id: str
    family_id: str
    origin: str
    owner: str | None = None
    workspace: str | None = None
    parent_id: str | None = None
    parent_turn_id: str | None = None
    agent: str | None = None
    ready: bool = True


class SessionCopied(SessionEvent):
    """The session begins with the first `length` messages of another."""

    kind: CopyKind
    source_id: str
    family_id: str
    length: int
    last_turn_id: str | None = None
    turns: int = 0
    extensible: bool = False
    replaces: int | None = None  # For a retry, the position at which the replaced turn started.


class SessionBound(SessionEvent):
    """A session that is not stored had its first thought, and now belongs to a root."""

    root_id: str
    family_id: str


class SessionReadied(SessionEvent):
    pass


class SessionUpdated(SessionEvent):
    """The body holds the new title and metadata."""


class SessionDeleted(SessionEvent):
    abandoned: bool = False


class SessionPurged(SessionEvent):
    pass


class TextErased(SessionEvent):
    """The bodies of the events at these positions were erased."""

    positions: tuple[int, ...]


# Its transcript


class MessagePlaced(SessionEvent):
    """Any event that adds a message. The body is the message, unless it is `shared`."""

    index: int
    revision: int
    role: Role
    turn_id: str | None = None
    calls: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()
    unsettled: tuple[str, ...] = ()  # Those of its calls that were open when a rewrite cut it.
    shared: int | None = None  # The position of an earlier body that holds the message.
    writer: str | None = None

    @property
    def heard(self) -> bool:
        return self.role is Role.USER


class MessageAppended(MessagePlaced):
    pass


class LeadReplaced(SessionEvent):
    """The body takes the place of the leading system message."""

    revision: int
    writer: str | None = None


class TranscriptRewound(SessionEvent):
    length: int
    dropped: int
    revision: int
    last_turn_id: str | None = None
    turns: int = 0
    extensible: bool = False
    dropped_input: bool = False
    writer: str | None = None

    @property
    def heard(self) -> bool:
        return self.dropped_input


class TranscriptStamped(SessionEvent):
    """The body holds the digest that the writer believes is stored, or null."""

    revision: int
    writer: str | None = None


class TranscriptCompacted(SessionEvent):
    """The body is a summary of the first `covers` messages."""

    turn_id: str
    covers: int
    in_turn: bool = False  # A turn was under way, and may have written it.


# Its turns


class TurnOpened(MessagePlaced):
    """Any event that starts a turn with its input."""

    turn_id: str
    number: int
    previous_id: str | None = None


class TurnInferred(TurnOpened):
    """A turn that the log did not run. It holds no host and counts as ended."""


class TurnAdmitted(TurnOpened):
    host: str
    message_id: str | None = None
    dequeued: bool = False

    @property
    def heard(self) -> bool:
        return not self.dequeued


class RootTurnAdmitted(TurnAdmitted):
    pass


class ChildTurnAdmitted(TurnAdmitted):
    pass


class TurnQueued(SessionEvent):
    """The body is the input, which joins the transcript when the turn starts."""

    turn_id: str
    message_id: str | None = None

    @property
    def heard(self) -> bool:
        return True


class TurnPaused(SessionEvent):
    turn_id: str


class TurnResumed(SessionEvent):
    turn_id: str
    host: str


class TurnEnded(SessionEvent):
    turn_id: str
    status: TurnStatus
    next_turn_id: str | None = None


class TurnRetracted(SessionEvent):
    turn_id: str


class UsageRecorded(SessionEvent):
    """The body is the usage as given. `totals` are its top-level numbers."""

    turn_id: str
    totals: dict[str, int | float]


class CallDismissed(SessionEvent):
    call_id: str


# Its unsent input. The text itself is in no event.


class SubmissionBegun(SessionEvent):
    submission_id: str
    revision: int
    host: str


class SubmissionSettled(SessionEvent):
    submission_id: str
    accepted: bool

    @property
    def heard(self) -> bool:
        return self.accepted
