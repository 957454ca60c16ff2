"""Everything that can happen to a session."""

from turnlog.domain.aggregates.aggregate import Event
from turnlog.domain.values.assignment import Assignment
from turnlog.domain.values.messages import Role
from turnlog.domain.values.states import CopyKind, Presence, TurnStatus


class SessionEvent(Event):
    @property
    def is_user_activity(self) -> bool:
        """Whether the user's messages or receipts change, so that unsent input needs a review."""
        return False

    @property
    def presence(self) -> Presence | None:
        """The session's presence after this event, if the event settles it."""
        return None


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

    @property
    def presence(self) -> Presence:
        return Presence.STORED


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

    @property
    def presence(self) -> Presence:
        return Presence.DRAFT if self.kind is CopyKind.RETRY else Presence.STORED

    @property
    def named_positions(self) -> tuple[int | None, ...]:
        return (self.replaces,)


class SessionBound(SessionEvent):
    """A session that is not stored had its first thought, and now belongs to a root."""

    root_id: str
    family_id: str

    @property
    def presence(self) -> Presence:
        return Presence.BOUND


class SessionReadied(SessionEvent):
    pass


class SessionUpdated(SessionEvent):
    """The body holds the new title and metadata."""


class SessionDeleted(SessionEvent):
    abandoned: bool = False

    @property
    def presence(self) -> Presence:
        return Presence.ABANDONED if self.abandoned else Presence.DELETED


class SessionPurged(SessionEvent):
    pass


class BodiesBlanked(SessionEvent):
    """Any event that blanks the bodies of the events at these positions."""

    positions: tuple[int, ...]

    @property
    def named_positions(self) -> tuple[int | None, ...]:
        return self.positions

    @property
    def erases(self) -> tuple[int, ...]:
        return self.positions


class TextErased(BodiesBlanked):
    pass


class MessageRedacted(BodiesBlanked):
    """The body is the replacement, which each of the blanked bodies now reads as.

    Those are the bodies of `messages`, or their earlier replacements.
    """

    messages: tuple[int, ...]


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
    def is_user_activity(self) -> bool:
        return self.role is Role.USER

    @property
    def named_positions(self) -> tuple[int | None, ...]:
        return (self.shared,)


class MessageAppended(MessagePlaced):
    partial: bool = False  # It is the text that a turn had emitted when it was cut short.
    emitted: bool = False  # It is the text that was emitted ahead of a reply that has none.


class NotesMerged(SessionEvent):
    """The body holds notes for a message: that of the event just before, unless it names one."""

    message: int | None = None  # The position of the message's body.

    @property
    def named_positions(self) -> tuple[int | None, ...]:
        return (self.message,)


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
    def is_user_activity(self) -> bool:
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

    @property
    def presence(self) -> Presence:
        return Presence.STORED


class TurnInferred(TurnOpened):
    """A turn that the log did not run. It holds no host and counts as ended."""


class TurnAdmitted(TurnOpened):
    host: str
    message_id: str | None = None
    dequeued: bool = False
    deadline: float | None = None  # In seconds from now.
    assigned: Assignment | None = None

    @property
    def is_user_activity(self) -> bool:
        return not self.dequeued


class RootTurnAdmitted(TurnAdmitted):
    pass


class ChildTurnAdmitted(TurnAdmitted):
    pass


class TurnQueued(SessionEvent):
    """The body is the input, which joins the transcript when the turn starts."""

    turn_id: str
    message_id: str | None = None
    deadline: float | None = None  # In seconds from when it starts.
    assigned: Assignment | None = None

    @property
    def is_user_activity(self) -> bool:
        return True


class TurnPaused(SessionEvent):
    turn_id: str
    number: int = 1  # Which of the turn's pauses this is.
    client_calls: tuple[str, ...] = ()  # Its other open calls await approval.


class TurnResumed(SessionEvent):
    """A runner's answer has `approvals`, and in the body a digest of a client's results."""

    turn_id: str
    host: str
    pause: int = 1  # The number of the pause that this ends.
    deadline: float | None = None
    assigned: Assignment | None = None
    attempt: int = 1
    approvals: dict[str, bool] = {}  # noqa: RUF012


class TurnEnded(SessionEvent):
    """If it `has_reason`, the body says why it did not complete."""

    turn_id: str
    status: TurnStatus
    next_turn_id: str | None = None
    stopped: bool = False  # By `cancel_turn` or its deadline, so whatever runs it is to stop.
    has_reason: bool = False
    was_assigned: bool = False


class TurnRetracted(SessionEvent):
    """If it `has_reason`, the body says why."""

    turn_id: str
    has_reason: bool = False


class UsageEvent(SessionEvent):
    """The body is the usage as given. `totals` are its top-level numbers."""

    turn_id: str
    totals: dict[str, int | float]


class UsageRecorded(UsageEvent):
    """It takes the place of the usage that was recorded for the turn before."""


class UsageAdded(UsageEvent):
    """It adds to whatever other usage the turn has."""


class CallDismissed(SessionEvent):
    call_id: str


# What lies beside its transcript


class StateSet(SessionEvent):
    """The body is the value."""

    name: str


class StateRemoved(SessionEvent):
    name: str


class RequestTextStored(SessionEvent):
    """The body is a request's settings, or a message of one that the transcript does not hold."""


class RequestRecorded(SessionEvent):
    """What a model was sent, as parts that each stand for some messages.

    A pair is a range of the transcript at `revision`, 0 is the `summary`, and any other number is
    the version of a `RequestTextStored` event, as `settings` is.
    """

    revision: int
    parts: tuple[tuple[int, int] | int, ...]
    turn_id: str | None = None
    summary: int | None = None
    settings: int | None = None

    @property
    def named_positions(self) -> tuple[int | None, ...]:
        return (self.summary,)


# Its unsent input. The text itself is in no event.


class SubmissionBegun(SessionEvent):
    submission_id: str
    revision: int
    host: str


class SubmissionSettled(SessionEvent):
    submission_id: str
    accepted: bool

    @property
    def is_user_activity(self) -> bool:
        return self.accepted
