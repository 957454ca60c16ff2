"""Deleting sessions, and erasing their text."""

from collections.abc import Iterable, Sequence

from turnlog.domain.aggregates.conversation_copy import ConversationCopy
from turnlog.domain.aggregates.root import FamilyHeld, FamilyReleased, Root
from turnlog.domain.aggregates.session import Session
from turnlog.domain.aggregates.session_events import (
    SessionDeleted,
    SessionPurged,
    TextErased,
    TurnEnded,
    TurnRetracted,
)
from turnlog.domain.commands.creating import cancel_creation
from turnlog.domain.commands.turn_rules import end_turn, orphaned_because
from turnlog.domain.deciding.decision import Command, Decision, Result
from turnlog.domain.deciding.keys import Effect
from turnlog.domain.deciding.retention import Retention, retention_of
from turnlog.domain.errors import Busy, Held
from turnlog.domain.values import jsontext
from turnlog.domain.values.states import CopyKind, Presence, TurnStatus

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
    """With `idle_before`, a family that has been active since that time is left alone."""

    force: bool = False
    idle_before: int | None = None

    def decide(self, d: Decision) -> Erasure:
        covered = _covered(d, self.subject)
        if self.idle_before is not None:
            if d.index.family(d.get(Session, self.subject).family_id).active_at >= self.idle_before:
                return Erasure(created=False, sessions=(), erased=0, retained=0, retained_by=())
        purged = {session.id for session in covered if session.purged}
        is_repeat = bool(d.earlier) and len(purged) == len(covered)
        if not is_repeat:
            require_no_hold(d, covered)
        texts = retention_of(d.index, {session.id for session in covered}, purged)
        if not is_repeat:
            self._purge(d, covered, texts.free)
        elif left := set(d.index.unerased(texts.free)):  # A hold kept these from the first call.
            retained_by = texts.retained_by | {self.subject}
            texts = Retention(texts.free - left, texts.retained | left, retained_by)
        return Erasure(
            created=bool(d.events),
            sessions=tuple(session.id for session in covered),
            erased=len(texts.free),
            retained=len(texts.retained),
            retained_by=tuple(sorted(texts.retained_by)),
        )

    def _purge(self, d: Decision, covered: list[Session], free: set[int]) -> None:
        for session in covered:
            _tombstone(d, session, force=self.force, erasing=True)
        for session in covered:
            if not session.purged:
                d.emit(session, SessionPurged)
        erase(d, d.get(Session, self.subject), d.index.unerased(free))


class SetHeld(Command[Result]):
    """Place or lift the hold on a family. A deleted one can be held until it is purged."""

    emits = (FamilyHeld, FamilyReleased)

    held: bool

    def effects(self) -> list[Effect]:
        return [Effect(FamilyHeld if self.held else FamilyReleased)]

    def decide(self, d: Decision) -> Result:
        session = d.get(Session, self.subject)
        if session.purged or not session.presence.gone:
            d.readable(session.id)
        family = d.get(Root, session.family_id)
        if family.held != self.held:
            d.emit(family, FamilyHeld if self.held else FamilyReleased)
        return Result(created=bool(d.events))


def require_no_hold(d: Decision, sessions: Iterable[Session]) -> None:
    for family_id in sorted(d.index.held().keys() & {session.family_id for session in sessions}):
        raise Held(
            f"The conversation {family_id!r} is on hold, and includes this text. "
            "Call `release` on it first."
        )


def erase(d: Decision, session: Session, positions: Sequence[int]) -> None:
    for start in range(0, len(positions), _POSITIONS_AN_EVENT):
        d.emit(session, TextErased, positions=positions[start : start + _POSITIONS_AN_EVENT])


def delete(d: Decision, session_id: str, *, force: bool) -> list[Session]:
    covered = _covered(d, session_id)
    for session in covered:
        _tombstone(d, session, force=force, erasing=False)
    return covered


def _covered(d: Decision, session_id: str) -> list[Session]:
    """A family or a child's subtree, and the recovery branches of those that nobody kept."""
    named = d.get(Session, session_id)
    if named.presence is not Presence.BOUND and not named.presence.gone:
        d.writable(session_id)
    covered: dict[str, Session] = {}
    whole_family = named.root_id == named.id and named.presence is not Presence.ABANDONED
    waiting = d.index.members(named.family_id) if whole_family else [named.id]
    while waiting:
        session = d.get(Session, waiting.pop())
        if session.id in covered:
            continue
        covered[session.id] = session
        if session.parent_id and not whole_family:
            waiting += d.index.children(session.id)
        for copy in d.index.copies_of(session.id):
            if copy.kind is CopyKind.RECOVERY and not d.get(ConversationCopy, copy.id).kept:
                waiting += d.index.members(copy.id)
    return [covered[session_id] for session_id in sorted(covered)]


def _tombstone(d: Decision, session: Session, *, force: bool, erasing: bool) -> None:
    """When `erasing`, the turn's end brings no text: this same commit could not erase it."""
    if session.presence.gone:
        return
    if session.active:
        orphaned = orphaned_because(d, session)
        if not (orphaned or force):
            raise Busy(
                f"Turn {session.active.id!r} is under way in session {session.id!r}. "
                "Finish it, or pass force=True to cancel it."
            )
        status = TurnStatus.INTERRUPTED if orphaned else TurnStatus.CANCELLED
        if erasing:
            session = d.emit(session, TurnEnded, turn_id=session.active.id, status=status)
        else:
            session = end_turn(d, session, status, jsontext.encode(orphaned or "It was deleted."))
    for turn_id in session.queue:
        d.emit(session, TurnRetracted, turn_id=turn_id)
    d.emit(session, SessionDeleted)
    if not session.ready:
        cancel_creation(d, session)
    if d.unsent(session.id).version:
        d.inputs[session.id] = None
    d.deltas |= dict.fromkeys(d.index.deltas(session.id))
