"""The model's state: lists and dicts, where every copy really is a copy."""

from dataclasses import dataclass, field
from typing import NamedTuple

from turnlog import Abandoned, Conflict, Deleted, NotFound

UNDER_WAY = ("running", "waiting")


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
        if self.value is None and isinstance(other, str):
            self.value = other
        return self is other or self.value == other

    __hash__ = object.__hash__

    def __repr__(self):
        return repr(self.value or "<not yet known>")


@dataclass(eq=False)
class Turn:
    id: Name
    input: dict
    status: str
    message_id: Name | None = None
    host: object = None
    usage: dict | None = None
    inferred: bool = False
    next_turn: "Turn | None" = None


class Entry(NamedTuple):
    message: dict
    turn: Turn | None
    opens: bool = False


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
    # What else has missed no user message: conflict copies and a submission, by their ids, and
    # the revisions from which a stale save would have missed none.
    up_to_date: set = field(default_factory=set)


@dataclass(eq=False)
class Session:
    id: Name
    made_by: tuple  # The command that made it, so that a repeat is known.
    state: str = "stored"  # Or bound, draft, deleted or abandoned.
    title: str | None = None
    titled_in: "Session | None" = None  # The source, if the title is still that one's text.
    owner: str | None = None
    workspace: object = None
    parent: "Session | None" = None
    source: "Session | None" = None
    family: list = field(default_factory=list)  # Shared by its versions, the original first.
    archived: bool = False
    ready: bool = True
    purged: bool = False
    retained: bool = False  # A draft that could not be abandoned.
    unkept: bool = False  # A recovery branch that nobody has kept.
    host: object = None  # Of a draft.
    first_turn: Turn | None = None  # Of a retry.
    entries: list = field(default_factory=list)
    revision: int = 0
    stamp: object = None  # The messages that the latest stamp vouches for.
    admitted: list = field(default_factory=list)
    summaries: list = field(default_factory=list)
    shortened: set = field(default_factory=set)  # Turns that have lost messages here.
    inherited_short: set = field(default_factory=set)  # Those that had when it was copied.
    open_calls: dict = field(default_factory=dict)
    pads: dict = field(default_factory=dict)
    unsent: Unsent = field(default_factory=Unsent)

    @property
    def gone(self):
        return self.state in ("deleted", "abandoned")

    @property
    def root(self):
        return self.parent.root if self.parent else self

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
        self.entries = [*self.entries[:keep], *added]
        self.revision += 1
        self.stamp = self.messages
        for index, (message, turn, _) in enumerate(added, keep):
            self.open_calls.pop(message.get("tool_call_id"), None)
            for call in message.get("tool_calls", ()):
                if self.active or call["id"] in reopened:
                    self.open_calls[call["id"]] = OpenCall(turn, index)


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
        self._answer = None

    def may_refuse(self, kind, applies):
        """Where the log is free to be cautious, go by what it chose."""
        refuse((kind, applies and type(self._answer) is kind))

    def live(self):
        return [s for s in (*self.sessions.values(), *self.unnamed) if not s.gone]

    def add(self, session):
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

    def is_orphan(self, turn):
        return turn is not None and turn.status == "running" and turn.host not in self.alive
