"""Appending to a scratchpad."""

from turnlog.domain.aggregates.root import Root, ThoughtAppended
from turnlog.domain.aggregates.session import Session, refuse_gone
from turnlog.domain.aggregates.session_events import SessionBound
from turnlog.domain.deciding.decision import Command, Decision, Result
from turnlog.domain.deciding.keys import Effect
from turnlog.domain.errors import OwnershipError
from turnlog.domain.values import jsontext
from turnlog.domain.values.frozen import Frozen, Verbatim
from turnlog.domain.values.states import Presence


class Scratchpad(Frozen):
    """The thoughts of one agent and toolset in one session, oldest first."""

    agent: str
    toolset: str
    thoughts: Verbatim[list[str]]

    @property
    def text(self) -> str:
        """The snapshot as the model sees it."""
        return scratchpad_text(self.thoughts)


class Thought(Result, Scratchpad):
    """The scratchpad as this append left it, ending in the caller's thought."""


def scratchpad_text(thoughts: list[str]) -> str:
    return "Thoughts:\n" + "\n".join(thoughts)


class Think(Command[Thought]):
    emits = (ThoughtAppended,)

    thought: str
    agent: str
    toolset: str
    root_id: str | None = None

    @property
    def starts_from(self) -> str:
        return self.root_id or self.subject

    def effects(self) -> list[Effect]:
        return [
            Effect(ThoughtAppended, {"agent": self.agent, "toolset": self.toolset}, self.thought)
        ]

    def repeat(self, d: Decision) -> Thought:
        thoughts = d.index.thoughts(self._owned(d).id, self.agent, self.toolset)
        first = thoughts[: d.first(ThoughtAppended).number]
        return Thought(created=False, thoughts=first, agent=self.agent, toolset=self.toolset)

    def decide(self, d: Decision) -> Thought:
        session = self._owned(d)
        just_bound = bool(d.events)
        earlier = [] if just_bound else d.index.thoughts(session.id, self.agent, self.toolset)
        thoughts = [*earlier, jsontext.decode(self.thought)]
        pad = {"agent": self.agent, "toolset": self.toolset}
        d.emit(
            d.get(Root, session.root_id),
            ThoughtAppended,
            session_id=session.id,
            number=len(thoughts),
            body=self.thought,
            **pad,
        )
        return Thought(created=True, thoughts=thoughts, **pad)

    def _owned(self, d: Decision) -> Session:
        """The thinking session, bound to its root if this is the first that is heard of it."""
        session = d.get(Session, self.subject)
        refuse_gone(session.id, session.presence)
        if session.presence is Presence.ABSENT:
            root = self._root(d)
            return d.emit(session, SessionBound, root_id=root.id, family_id=root.family_id)
        if self.root_id not in (None, session.root_id):
            raise OwnershipError(
                f"Session {session.id!r} belongs to root {session.root_id!r}, not "
                f"{self.root_id!r}. Name that root, or none."
            )
        return session if session.presence is Presence.BOUND else d.writable(session.id)

    def _root(self, d: Decision) -> Session:
        if self.root_id is None:
            raise OwnershipError(
                f"There is no session {self.subject!r}. Create it, or pass its root_id."
            )
        root = d.get(Session, self.root_id)
        refuse_gone(root.id, root.presence)
        if root.root_id != root.id:
            raise OwnershipError(
                f"{root.id!r} is not a stored top-level session. Pass one as root_id."
            )
        return d.writable(root.id)
