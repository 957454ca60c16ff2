"""What the log already holds of a conversation, as a tree to lay the source's own against."""

from dataclasses import dataclass, field
from enum import IntEnum

import turnlog
from turnlog.adapters.importers.conversation import Conversation, Origin, Step
from turnlog.domain.jsontext import JsonObject


@dataclass(eq=False, slots=True)
class Version:
    """The end of one session's transcript."""

    id: str
    turn_id: str | None = None


@dataclass(eq=False, repr=False, slots=True)
class Node:
    """A message, with the first session and turn that hold it. Versions share their prefix."""

    message: JsonObject
    length: int  # Of the transcript through this message.
    session_id: str
    turn_id: str | None = None
    opens_turn: bool = False
    children: list["Node"] = field(default_factory=list)
    ends: Version | None = None
    matched: bool = False
    usage: dict[str, float] = field(default_factory=dict)  # Of its turn, through this message.


class _Likeness(IntEnum):
    OTHER = 0
    GROWN = 1  # The source has more of it, as of a reply that was still being written.
    SHORTER = 2
    SAME = 3


class Stored:
    """The sessions of a family, or one child, and which of the source's steps they have."""

    def __init__(self, session_id: str) -> None:
        self.id = session_id
        self.sessions: list[turnlog.SessionInfo] = []
        self.root = Node({}, 0, session_id, ends=Version(session_id))
        self.nodes: dict[Step | None, Node] = {None: self.root}
        self.grown: list[Step] = []
        self._size = 1

    @classmethod
    def read(
        cls,
        reader: turnlog.BlockingReader,
        session: turnlog.SessionInfo,
        conversation: Conversation,
    ) -> "Stored":
        stored = cls(session.id)
        stored.sessions = [session] if session.parent_id else reader.family(session.id)
        for each in stored.sessions:
            stored._add(each, reader.entries(each.id))
        for step in conversation.steps:
            stored._match(step, conversation.origin)
        return stored

    @property
    def overlaps(self) -> bool:
        return len(self.nodes) > 1 or not self.root.children

    @property
    def is_all_matched(self) -> bool:
        return len(self.nodes) == self._size

    def _add(self, session: turnlog.SessionInfo, entries: list[turnlog.Entry]) -> None:
        node, turn_id = self.root, None
        for entry in entries:
            opens, turn_id = entry.turn_id not in (None, turn_id), entry.turn_id
            shared = next((each for each in node.children if each.message == entry.message), None)
            if shared is None:
                shared = Node(entry.message, node.length + 1, session.id, turn_id, opens)
                node.children.append(shared)
                self._size += 1
            node = shared
        node.ends = Version(session.id, turn_id)

    def _match(self, step: Step, origin: Origin) -> None:
        parent = self.nodes.get(step.parent)
        free = [node for node in parent.children if not node.matched] if parent else []
        ranked = [(_likeness(node.message, step.message, origin), node) for node in free]
        likeness, node = max(ranked, key=lambda pair: pair[0], default=(_Likeness.OTHER, None))
        if likeness and node:
            self.nodes[step], node.matched = node, True
            if likeness is _Likeness.GROWN:
                self.grown.append(step)


def _likeness(stored: JsonObject, offered: JsonObject, origin: Origin) -> _Likeness:
    """Whole messages are not compared: exports add and rename the fields around what is said."""
    if origin.identity(stored) != origin.identity(offered):
        return _Likeness.OTHER
    said = [(stored.get(name), offered.get(name)) for name in ("content", "tool_calls")]
    if all(old == new for old, new in said):
        had, has = origin.progress(stored), origin.progress(offered)
        return _Likeness.SAME if had == has else _Likeness.GROWN if had < has else _Likeness.SHORTER
    if all(_begins(old, new) for old, new in said):
        return _Likeness.GROWN
    return _Likeness.SHORTER if all(_begins(new, old) for old, new in said) else _Likeness.OTHER


def _begins(start: object, whole: object) -> bool:
    if isinstance(start, str) and isinstance(whole, str):
        return whole.startswith(start)
    if isinstance(start, list) and isinstance(whole, list):
        return whole[: len(start)] == start
    return not start or start == whole
