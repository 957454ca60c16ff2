"""Deleting sessions, and erasing their text."""

from turnlog.domain.aggregates.conversation_copy import ConversationCopy
from turnlog.domain.aggregates.session import Session
from turnlog.domain.aggregates.session_events import (
    SessionDeleted,
    SessionPurged,
    TextErased,
    TurnRetracted,
)
from turnlog.domain.commands.creating import cancel_creation
from turnlog.domain.commands.turns import end_turn, interrupt_orphan
from turnlog.domain.decision import Command, Decision, Result
from turnlog.domain.errors import Busy
from turnlog.domain.states import CopyKind, Presence, TurnStatus

_POSITIONS_AN_EVENT = 1000


class Deletion(Result):
    """`sessions` are all that the deletion covers, those deleted earlier included."""

    sessions: tuple[str, ...]


class Erasure(Deletion):
    """Of the texts that the sessions ever included, `erased` are gone and `retained` stay.

    `retained_by` are the nearest sources and copies that included those. Purge them too, and any
    that their results name, until nothing is retained.
    """

    erased: int
    retained: int
    retained_by: tuple[str, ...]


class Delete(Command[Deletion]):
    force: bool = False

    def decide(self, d: Decision) -> Deletion:
        covered = delete(d, self.subject, force=self.force)
        return Deletion(created=bool(d.events), sessions=tuple(s.id for s in covered))


class Purge(Command[Erasure]):
    force: bool = False

    def decide(self, d: Decision) -> Erasure:
        covered = delete(d, self.subject, force=self.force)
        for session in covered:
            if not session.purged:
                d.emit(session, SessionPurged)
        ids = tuple(session.id for session in covered)
        texts = d.index.erasable(ids)
        for start in range(0, len(texts.positions), _POSITIONS_AN_EVENT):
            some = texts.positions[start : start + _POSITIONS_AN_EVENT]
            d.emit(d.get(Session, self.subject), TextErased, positions=some)
        return Erasure(
            created=bool(d.events),
            sessions=ids,
            erased=texts.gone,
            retained=texts.retained,
            retained_by=tuple(texts.retained_by),
        )


def delete(d: Decision, session_id: str, *, force: bool) -> list[Session]:
    named = d.get(Session, session_id)
    if named.presence is not Presence.BOUND and not named.presence.gone:
        d.writable(session_id)
    covered = _covered(d, named)
    for session in covered:
        if not session.presence.gone:
            _tombstone(d, session, force=force)
    return covered


def _covered(d: Decision, named: Session) -> list[Session]:
    """A family or a child's subtree, and the recovery branches of those that nobody kept."""
    covered: dict[str, Session] = {}
    whole_family = named.root_id == named.id and named.presence is not Presence.ABANDONED
    waiting = d.index.family(named.family_id) if whole_family else [named.id]
    while waiting:
        session = d.get(Session, waiting.pop())
        if session.id in covered:
            continue
        covered[session.id] = session
        if session.parent_id and not whole_family:
            waiting += d.index.children(session.id)
        for copy in d.index.copies_of(session.id):
            if copy.kind is CopyKind.RECOVERY and not d.get(ConversationCopy, copy.id).kept:
                waiting += d.index.family(copy.id)
    return [covered[session_id] for session_id in sorted(covered)]


def _tombstone(d: Decision, session: Session, *, force: bool) -> None:
    session = interrupt_orphan(d, session)
    if session.active and not force:
        raise Busy(
            f"Turn {session.active.id!r} is under way in session {session.id!r}. "
            "Finish it, or pass force=True to cancel it."
        )
    session = end_turn(d, session, TurnStatus.CANCELLED)
    for turn_id in session.queue:
        d.emit(session, TurnRetracted, turn_id=turn_id)
    d.emit(session, SessionDeleted)
    if not session.ready:
        cancel_creation(d, session)
    d.drop(*d.index.slots(session.id))
