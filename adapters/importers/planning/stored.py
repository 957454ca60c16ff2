"""What the log already holds of a conversation, as a tree to lay the source's own against."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum

import turnlog
from turnlog.adapters.importers.conversation import (
    Conversation,
    Noted,
    Origin,
    Step,
    Summary,
    list_or_empty,
)
from turnlog.domain.dialects import role_of
from turnlog.domain.values import jsontext
from turnlog.domain.values.ids import derive_id

_SUMMARIES = "import/"  # State names them, since no reader lists a session's summaries.


@dataclass(eq=False, slots=True)
class Version:
    """The end of one session's transcript."""

    id: str
    turn_id: str | None = None


@dataclass(eq=False, repr=False, slots=True)
class Node(Noted):
    """A message, with the first session and turn that hold it. Versions share their prefix."""

    length: int  # Of the transcript through this message.
    session_id: str
    turn_id: str | None = None
    opens_turn: bool = False
    redacted: turnlog.Entry | None = None  # Only its id, role and time are left to know it by.
    children: list["Node"] = field(default_factory=list)
    ends: Version | None = None
    matched: bool = False
    usage: dict[str, float] = field(default_factory=dict)  # Of its turn, through this message.

    @property
    def is_passed(self) -> bool:
        """Whether every version that has it goes on, and as the source does."""
        return bool(self.children) and not self.ends and all(c.matched for c in self.children)


class _Likeness(IntEnum):
    OTHER = 0
    REDACTED = 1  # It was erased in the log, and must not be brought back.
    GROWN = 2  # The source has more of it, as of a reply that was still being written.
    SHORTER = 3
    SAME = 4


class Stored:
    """The sessions of a family, or one child, and which of the source's steps they have."""

    def __init__(self, session_id: str) -> None:
        self.id = session_id
        self.sessions: list[turnlog.SessionInfo] = []
        self.root = Node({}, 0, session_id, ends=Version(session_id))
        self.parents: dict[Node, Node] = {}  # Of every stored message, each after its parent.
        self.nodes: dict[Step | None, Node] = {None: self.root}
        self.grown: list[Step] = []
        self.rearranged = False  # Whether its messages may lie elsewhere than in the source.
        self.is_tail = False  # Whether it began in a later file than the source's first.
        self.starts_over = False
        self.summaries: set[str] = set()  # The names of those that were imported.

    @classmethod
    def read(
        cls,
        reader: turnlog.BlockingReader,
        session: turnlog.SessionInfo,
        conversation: Conversation,
    ) -> "Stored":
        stored = cls(session.id)
        stored.sessions = [session] if session.parent_id else reader.family(session.id)
        stored.root.ends = None
        for each in stored.sessions:
            stored._add(each, reader.entries(each.id), conversation.origin)
        if any(step.summaries for step in conversation.steps):
            listed = list_or_empty(session.metadata.get("imported_summaries"))  # Before state.
            stored.summaries.update(f"{_SUMMARIES}{name}" for name in listed)
            rows = reader.state(session.id, prefix=_SUMMARIES, limit=2**20)
            stored.summaries.update(row.name for row in rows)
        if conversation.follows:
            stored.nodes[None] = [stored.root, *filter(conversation.follows, stored.parents)][-1]
        stored._match_in_place(conversation)
        if stored.is_continued:
            return stored
        if conversation.spans_files and stored._lacks_start(conversation):
            stored.rearranged = stored.is_tail = True
            return stored
        # A redaction can part two versions ahead of the place where the source's part.
        stored.rearranged = (conversation.rearranged and stored.predates_notes) or (
            any(node.redacted for node in stored.parents) and not stored.is_all_matched
        )
        if stored.rearranged:
            stored._match_elsewhere(conversation)
        return stored

    @property
    def overlaps(self) -> bool:
        return len(self.nodes) > 1 or not self.root.children or self.is_continued

    @property
    def is_continued(self) -> bool:
        """Whether the source goes on from a stored message, and lacks what came before."""
        return self.nodes[None] is not self.root

    @property
    def is_all_matched(self) -> bool:
        return len(self.nodes) > len(self.parents)

    @property
    def predates_notes(self) -> bool:
        return any(not (node.redacted or "source" in node.notes) for node in self.root.children)

    @property
    def has_blanks(self) -> bool:
        """Whether a message is blank in the log, and has words as the source is read now."""
        return any(
            step and step.message.get("content") and node.message.get("content") == ""
            for step, node in self.nodes.items()
            if step not in self.grown
        )

    @property
    def is_replaceable(self) -> bool:
        """Whether it is one version, with only what an import wrote."""
        is_as_imported = all(
            not node.redacted and node.notes.keys() <= {"source", "model"} for node in self.parents
        )
        return len(self.sessions) == 1 and self.is_all_matched and is_as_imported

    def start_over(self) -> None:
        """Treat the session as empty. The messages that it had are paid for already."""
        for step in filter(None, self.nodes):
            step.usage = None
        self.root = Node({}, 0, self.id, ends=Version(self.id))
        self.parents, self.nodes, self.grown = {}, {None: self.root}, []
        self.starts_over = True

    def _add(
        self, session: turnlog.SessionInfo, entries: list[turnlog.Entry], origin: Origin
    ) -> None:
        node, turn_id = self.root, None
        for entry in entries:
            opens, turn_id = entry.turn_id not in (None, turn_id), entry.turn_id
            own = Node(
                entry.message,
                node.length + 1,
                session.id,
                turn_id,
                opens,
                entry if entry.redacted else None,
                notes=entry.notes,
            )
            shared = next((each for each in node.children if _is_copy(own, each, origin)), None)
            if shared is None:
                node.children.append(own)
                self.parents[own] = node
            node = shared or own
        node.ends = Version(session.id, turn_id)

    def _match_in_place(self, conversation: Conversation) -> None:
        for step in conversation.steps:
            if parent := self.nodes.get(step.parent):
                self._match(step, parent.children, conversation.origin)

    def _lacks_start(self, conversation: Conversation) -> bool:
        """If the first stored message is a later one of the source's, match from there on."""
        if len(self.nodes) > 1:
            return False
        for step in conversation.steps:
            parent = self.nodes.get(step.parent) if step.parent else None
            self._match(step, (parent or self.root).children, conversation.origin)
        return len(self.nodes) > 1

    def _match(self, step: Step, candidates: Iterable[Node], origin: Origin) -> None:
        ranked = [(_likeness(node, step, origin), node) for node in candidates if not node.matched]
        likeness, node = max(ranked, key=lambda pair: pair[0], default=(_Likeness.OTHER, None))
        if likeness and node:
            self.nodes[step], node.matched = node, True
            if likeness is _Likeness.GROWN:
                self.grown.append(step)

    def _match_elsewhere(self, conversation: Conversation) -> None:
        """Look for the remaining steps anywhere in a family that was laid out differently."""
        origin = conversation.origin
        free: defaultdict[str, list[Node]] = defaultdict(list)
        redacted = [node for node in self.parents if node.redacted]
        for node in self.parents:
            if not node.matched:
                free[repr(origin.identity(node))].append(node)
        for step in conversation.steps:
            if step not in self.nodes:
                parent = self.nodes.get(step.parent)
                below = parent.children if parent else []
                self._match(step, [*below, *free[repr(origin.identity(step))], *redacted], origin)


def summary_names(summary: Summary, lengths: Iterable[int]) -> list[str]:
    """For each length, what identifies this as a summary of that many messages."""
    digest = jsontext.fingerprint(jsontext.encode(summary.message.get("content")))
    return [_SUMMARIES + derive_id("summary", length, digest) for length in lengths]


def _is_copy(one: Node, other: Node, origin: Origin) -> bool:
    if one.redacted and other.redacted:
        return one.redacted.id == other.redacted.id
    facts = origin.identity, origin.progress
    return one.message == other.message and all(of(one) == of(other) for of in facts)


def _likeness(stored: Node, offered: Step, origin: Origin) -> _Likeness:
    """Whole messages are not compared: exports add and rename the fields around what is said."""
    if stored.redacted:
        same_role = role_of(stored.message) is role_of(offered.message)
        fits = same_role and offered.time in (None, stored.redacted.time)
        return _Likeness.REDACTED if fits else _Likeness.OTHER
    are_replies = stored.message.get("role") == offered.message.get("role") == "assistant"
    if origin.replies_have_identity or not are_replies:
        if origin.identity(stored) != origin.identity(offered):
            return _Likeness.OTHER
    old, new = origin.said(stored), origin.said(offered)
    if old == new:
        had, has = origin.progress(stored), origin.progress(offered)
        return _Likeness.SAME if had == has else _Likeness.GROWN if had < has else _Likeness.SHORTER
    if _begins(old, new):
        return _Likeness.GROWN
    return _Likeness.SHORTER if _begins(new, old) else _Likeness.OTHER


def _begins(start: object, whole: object) -> bool:
    """Whether streaming more text, items or fields into one JSON value can give the other."""
    if isinstance(start, str) and isinstance(whole, str):
        return whole.startswith(start)
    if isinstance(start, list) and isinstance(whole, list):
        return len(start) <= len(whole) and all(map(_begins, start, whole))
    if isinstance(start, dict) and isinstance(whole, dict):
        return all(_begins(value, whole.get(key)) for key, value in start.items())
    return not start or start == whole
