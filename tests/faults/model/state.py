"""The model's state: lists and dicts, where every copy really is a copy."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.support import assistant, result
from turnlog import Abandoned, Conflict, Deleted, NotFound
from turnlog.domain.dialects.base import DENIED, UNKNOWN_OUTCOME

UNDER_WAY = ("running", "waiting")
SECOND = 1_000_000


class Mismatch(AssertionError):
    """The log did something that the model does not allow."""


class Refused(Exception):
    """The command must fail, with any one of the error classes in `args`."""


def refuse(*reasons):
    """Each reason is (error class, whether it applies). No rule says which is named first."""
    if kinds := [kind for kind, applies in reasons if applies]:
        raise Refused(*kinds)


class Name:
    """An id that the log makes up. It equals the first that it meets, and from then on no other."""

    def __init__(self, value=None):
        self.value = value

    def __eq__(self, other):
        if self.value is None and isinstance(other, str | int):
            self.value = other
        return self is other or self.value == other

    __hash__ = object.__hash__

    def __repr__(self):
        return repr(self.value or "<not yet known>")


class SomeText:
    """Words that the log chooses."""

    def __eq__(self, other):
        return isinstance(other, str) and other != ""

    __hash__ = object.__hash__


SOME_TEXT = SomeText()


@dataclass(eq=False)
class Body:
    """A stored message. Copies share it, with its notes, and a redaction changes it in place."""

    message: dict
    notes: dict = field(default_factory=dict)
    redacted: bool = False
    redacted_with: frozenset = field(default=frozenset(), repr=False)

    @classmethod
    def of(cls, message, notes=None):
        body = cls(message)
        body.merge(notes or {})
        return body

    def merge(self, notes):
        self.notes = {k: v for k, v in (self.notes | notes).items() if v is not None}

    def __eq__(self, other):
        return self is other or self.message == other

    __hash__ = object.__hash__


@dataclass(eq=False)
class Turn:
    id: Name
    input: Body
    status: str
    message_id: Name | None = None
    host: object = None
    usage: dict | None = None  # What it ended with,
    added: list = field(default_factory=list)  # and what was added at any time.
    reason: object = None
    inferred: bool = False
    next_turn: "Turn | None" = None
    pauses: int = 0
    began: int = 0  # The number of its latest run, among those of all turns.
    deadline: float | None = None
    due: int | None = None  # By the database's clock,
    rings_at: float = 0  # and by its host's timer.
    asks_again: tuple = ()  # A retry's input, and for a regeneration the one that it repeats.
    emitted: list = field(default_factory=list)  # Each delta with its host and its run.
    stored: list = field(default_factory=list)
    unsaid: list = field(default_factory=list)  # The text stored since the last reply.
    owed: list = field(default_factory=list)  # The deltas that its block's end must come after.
    ended_at: int | None = None
    runner: str | None = None  # This and the rest count only for a turn that was sent.
    attempts: int = 0
    attempt: int = 1
    client_calls: set = field(default_factory=set)
    answers: dict = field(default_factory=dict)  # By pause.
    fenced: list = field(default_factory=list)  # The hosts that it was taken from.

    @property
    def has_ended(self):
        return self.status not in ("queued", *UNDER_WAY)

    @property
    def may_go_on(self):
        return self.runner is not None and self.attempt < self.attempts

    def is_run(self, host, pauses):
        return (self.status, self.host, self.pauses) == ("running", host, pauses)

    @property
    def total_usage(self):
        parts = [each["tokens"] for each in (self.usage, *self.added) if each]
        return {"tokens": sum(parts)} if parts else None


class Entry(NamedTuple):
    body: Body
    turn: Turn | None
    opens: bool = False
    partial: bool = False

    @property
    def message(self):
        return self.body.message


class OpenCall(NamedTuple):
    turn: Turn
    index: int


@dataclass
class Unsent:
    content: dict | None = None
    revision: int = 0
    needs_review: bool = False
    conflicts: list = field(default_factory=list)
    saves: list = field(default_factory=list)
    restored: dict = field(default_factory=dict)
    submissions: dict = field(default_factory=dict)
    pending: object = None
    redactions: int = 0
    # What else has missed no user message: conflict copies and a submission, by their ids, and
    # the revisions from which a stale save would have missed none.
    up_to_date: set = field(default_factory=set)


@dataclass(eq=False)
class Session:
    id: Name
    made_by: tuple  # The command that made it, so that a repeat is known.
    state: str = "stored"  # Or bound, draft, deleted or abandoned.
    titles: list = field(default_factory=list)  # One, unless a hold may have kept it from a purge.
    titled_in: "Session | None" = None  # The source, if the title is still that one's text.
    owner: str | None = None
    workspace: object = None
    parent: "Session | None" = None
    source: "Session | None" = None
    family: list = field(default_factory=list)  # Shared by its versions, the original first.
    spawned_in: Turn | None = None
    archived: bool = False  # This and the next four count only on a family's original.
    held: bool = False
    tags: tuple = ()
    shown: "Session | None" = None
    active_at: int = 0
    used_at: int = 0  # Of a family: its latest state, note or thought.
    typed_at: int = 0
    ready: bool = True
    purged: bool = False
    retained: bool = False  # A draft that could not be abandoned.
    unkept: bool = False  # A recovery branch that nobody has kept.
    host: object = None  # Of a draft.
    first_turn: Turn | None = None  # Of a retry,
    replaces: Body | None = None  # and the input of the turn that it replaces.
    bound: bool = True  # Whether a copy still has the digest of what it was made for.
    entries: list = field(default_factory=list)
    growing: Turn | None = None  # The last to get a message, since any copy or cut.
    included: set = field(default_factory=set)  # Every body that it has ever had,
    inherited: set = field(default_factory=set)  # and those that it began with.
    redactions: int = 0
    revision: int = 0
    stamp: object = None  # The messages that the latest stamp vouches for, or True for its own.
    admitted: list = field(default_factory=list)
    summaries: list = field(default_factory=list)
    shortened: set = field(default_factory=set)  # Turns that have lost messages here.
    inherited_short: set = field(default_factory=set)  # Those that had when it was copied.
    open_calls: dict = field(default_factory=dict)
    pads: dict = field(default_factory=dict)
    values: dict = field(default_factory=dict)
    requests: list = field(default_factory=list)
    may_quote: list = field(default_factory=list)  # What was scrubbed in other families.
    unsent: Unsent = field(default_factory=Unsent)

    def refuses(self, message):
        """A draft that asks a redacted input again takes only the replacement."""
        if self.state != "draft" or self.bound or self.replaces not in self.first_turn.asks_again:
            return False
        return message != self.replaces.message or message["content"] == "[redacted]"

    @property
    def gone(self):
        return self.state in ("deleted", "abandoned")

    @property
    def root(self):
        return self.parent.root if self.parent else self

    @property
    def original(self):
        return self.root.family[0]

    @property
    def titled(self):
        """The versions of a family share the original's title."""
        return self.family[0]

    @property
    def messages(self):
        return [entry.message for entry in self.entries]

    @property
    def turns(self):
        return [entry.turn for entry in self.entries if entry.opens]

    @property
    def active(self):
        return next((turn for turn in self.admitted if turn.status in UNDER_WAY), None)

    @property
    def queue(self):
        return [turn for turn in self.admitted if turn.status == "queued"]

    @property
    def unanswered(self):
        """The calls of the turn under way that have no result."""
        messages = self.messages[self.span(self.active)[0] :]
        answered = {message.get("tool_call_id") for message in messages}
        made = (call["id"] for message in messages for call in message.get("tool_calls", ()))
        return [call_id for call_id in made if call_id not in answered]

    def own_turn(self, turn_id):
        return named(self.admitted, turn_id)

    def span(self, turn):
        indexes = [n for n, entry in enumerate(self.entries) if entry.turn is turn]
        return indexes[0], indexes[-1] + 1

    def edit(self, keep, added=(), rewrite=False):
        """Keep so many entries and add others, as one revision."""
        if _said_by_user(self.entries[keep:]) != _said_by_user(added):
            self.unsent.needs_review = True
            if keep < len(self.entries) or not _starts_admitted_turn(added):
                self.unsent.up_to_date.clear()
        self.shortened |= {entry.turn for entry in self.entries[keep:]}
        self.summaries = [summary for summary in self.summaries if summary.covers <= keep]
        reopened = [id for id, call in self.open_calls.items() if rewrite and call.index >= keep]
        self.open_calls = {id: call for id, call in self.open_calls.items() if call.index < keep}
        self._place(keep, added)
        self.revision += 1
        self.stamp = True
        for index, (body, turn, *_) in enumerate(added, keep):
            self.included.add(body)
            if (message := body.message)["role"] == "assistant" and self.active:
                self.active.unsaid = []
            self.open_calls.pop(message.get("tool_call_id"), None)
            for call in message.get("tool_calls", ()):
                if self.active or call["id"] in reopened:
                    self.open_calls[call["id"]] = OpenCall(turn, index)

    def _place(self, keep, added):
        """A turn that goes on after messages between turns takes those in."""
        if keep < len(self.entries):
            self.growing = None
        self.entries = entries = self.entries[:keep]
        for entry in added:
            n = len(entries) - 1
            while entry.turn and entry.turn is self.growing and entries[n].turn is None:
                entries[n], n = entries[n]._replace(turn=entry.turn), n - 1
            self.growing = entry.turn or self.growing
            entries.append(entry)


def _said_by_user(entries):
    return [entry.message for entry in entries if entry.message["role"] == "user"]


def _starts_admitted_turn(entries):
    """Its input counted when it was admitted."""
    return entries[0].opens and not entries[0].turn.inferred


def named(things, wanted):
    return next((thing for thing in things if thing.id.value == wanted), None)


class State:
    def __init__(self):
        self.sessions = {}
        self.unnamed = []  # Sessions whose made-up id no client has heard yet.
        self.workspaces = {}
        self.creations = {}
        self.alive = set()
        self.host = None  # Where the present command runs.
        self.owner = None  # Whose handle it went through.
        self.now = self.time = 0  # The database's clock, and the time that a commit now gets.
        self.latest_now = 0  # That clock can jump back.
        self.elapsed = 0  # The clock of the hosts' timers, in seconds.
        self.bodies = {}  # By the entry ids that clients have read.
        self.redacted = []  # What each redaction removed.
        self.usage = Counter()  # By owner and day.
        self.runs = 0
        self._answer = None

    def may_refuse(self, kind, applies):
        """Where the log is free to be cautious, go by what it chose."""
        refuse((kind, applies and type(self._answer) is kind))

    def everyone(self):
        return [*self.sessions.values(), *self.unnamed]

    def live(self):
        return [s for s in self.everyone() if not s.gone]

    def edit(self, session, keep, added=(), rewrite=False):
        session.edit(keep, added, rewrite)
        self.touch(session)

    def touch(self, session):
        session.original.shown, session.original.active_at = session.root, self.time

    def end(self, session, status, reason=SOME_TEXT):
        """However a turn ends, the text that it emitted since its last reply becomes one."""
        turn, results = session.active, {}
        if turn.runner and turn.status == "waiting":  # It will get no answer now.
            for call_id in session.unanswered:
                results[call_id] = UNKNOWN_OUTCOME if call_id in turn.client_calls else DENIED
        self.say(session, results, partial=status != "completed")
        turn.status, turn.reason, turn.ended_at = status, reason, self.time

    def say(self, session, results=(), emitted=True, partial=False):
        """Give open calls their `results`, and make a reply of what was `emitted`, in one edit."""
        turn = session.active
        answered = [call_id for call_id in session.unanswered if call_id in results]
        added = [Entry(Body(result(call_id, results[call_id])), turn) for call_id in answered]
        if emitted and turn.unsaid:
            added.append(Entry(Body(assistant("".join(turn.unsaid))), turn, partial=partial))
        if added:
            self.edit(session, len(session.entries), added)

    def count_usage(self, session, usage):
        self.usage[session.owner, self.time // (86_400 * SECOND)] += usage["tokens"]

    def add(self, session):
        session.shown, session.active_at = session, self.time
        session.titles = session.titles or [None]
        session.family = session.family or []
        session.family.append(session)
        if session.id.value is None:
            self.unnamed.append(session)
        else:
            self.sessions[session.id.value] = session
        return session

    def learn_names(self):
        self.sessions |= {s.id.value: s for s in self.unnamed if s.id.value}
        self.unnamed = [s for s in self.unnamed if not s.id.value]

    def unburied(self, session_id):
        """The session, or None if the id was never used."""
        session = self.sessions.get(session_id)
        if session and session.gone:
            raise Refused(Abandoned if session.state == "abandoned" else Deleted)
        return session

    def readable(self, session_id):
        session = self.unburied(session_id)
        refuse((NotFound, session is None or session.state == "bound"))
        return session

    def writable(self, session_id):
        session = self.readable(session_id)
        if session.state == "draft":
            raise Refused(Conflict)
        return session

    def is_fenced(self, session):
        turn = session.active
        return turn and self.host in turn.fenced and not turn.is_run(self.host, turn.pauses)

    def is_orphan(self, turn):
        """One that may go on is left for a runner."""
        return self.is_unattended(turn) and (turn.host in self.alive or not turn.may_go_on)

    def is_unattended(self, turn):
        if turn is None or turn.status != "running":
            return False
        return turn.host not in self.alive or (turn.due is not None and turn.due <= self.now)
