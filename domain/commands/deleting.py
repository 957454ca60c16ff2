"""Deleting sessions, and erasing their text."""

from collections.abc import Iterable, Sequence

from turnlog.domain.aggregates.conversation_copy import ConversationCopy
from turnlog.domain.aggregates.root import FamilyHeld, FamilyReleased, Root, ThoughtAppended
from turnlog.domain.aggregates.session import Session
from turnlog.domain.aggregates.session_events import (
    NotesMerged,
    SessionDeleted,
    SessionPurged,
    SessionUpdated,
    StateRemoved,
    StateSet,
    TextErased,
    TurnEnded,
    TurnRetracted,
)
from turnlog.domain.commands.creating import cancel_creation
from turnlog.domain.commands.sessions import NO_DETAILS
from turnlog.domain.commands.turn_rules import WAS_DELETED, end_turn, orphaned_because
from turnlog.domain.deciding.decision import Command, Decision, Result, Scope
from turnlog.domain.deciding.keys import Effect
from turnlog.domain.deciding.retention import Retention, retention_of
from turnlog.domain.errors import Busy, Held
from turnlog.domain.values import jsontext
from turnlog.domain.values.states import CopyKind, Presence, TurnStatus

_POSITIONS_AN_EVENT = 1000
_BESIDE_THE_TRANSCRIPT = (StateSet, StateRemoved, NotesMerged)


class Deletion(Result):
    """`sessions` are all that the deletion covers, those deleted earlier included."""

    sessions: tuple[str, ...]


class Erased(Result):
    """Of the backups from upgrades that held erased text, those removed and those that are left."""

    backups_removed: tuple[str, ...] = ()
    backups_left: tuple[str, ...] = ()


class Erasure(Deletion, Erased):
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
    """With `idle_before`, a family that is in use, or was since that time, is left alone."""

    force: bool = False
    idle_before: int | None = None
    dry_run: bool = False

    def decide(self, d: Decision) -> Erasure:
        covered = covered_by(d, self.subject)
        nothing = Erasure(created=False, sessions=(), erased=0, retained=0, retained_by=())
        if (since := self.idle_before) is not None:
            family_id = d.get(Session, self.subject).family_id
            if any(_is_in_use(d, each, since) for each in covered if each.family_id == family_id):
                return nothing
        if self.dry_run:
            require_no_hold(d, covered)
            return nothing.model_copy(update={"sessions": tuple(each.id for each in covered)})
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
                d.receipts |= {(session.id, key): None for key in d.index.receipts(session.id)}
        erased = d.index.unerased(free)
        _leave_untitled(d, {session.id for session in covered}, set(erased))
        erase(d, d.get(Session, self.subject), erased)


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


class Swept(Command[Result]):
    """Spends the key of an erasure that took many commits. `what` says which one it was."""

    scope = Scope.OPERATION
    emits = (SessionPurged,)

    what: str

    def decide(self, d: Decision) -> Result:
        return Result(created=False)


def _leave_untitled(d: Decision, purging: set[str], erased: set[int]) -> None:
    """A branch that inherited no title loses none, and must not read as if it had."""
    waiting = sorted(purging)
    for source_id in waiting:  # It grows as it is walked.
        for copy in d.index.copies_of(source_id):
            if copy.id in purging:
                continue
            waiting.append(copy.id)
            if copy.kind is CopyKind.RETRY or (heir := d.get(Session, copy.id)).presence.gone:
                continue
            titled = d.index.family(copy.id).details
            if {titled, d.index.session(copy.id).details} <= erased:
                if jsontext.decode(d.index.text(titled) or NO_DETAILS)["title"] is None:
                    d.emit(heir, SessionUpdated, body=NO_DETAILS)


def _is_in_use(d: Decision, session: Session, since: int) -> bool:
    if session.active and session.active.host and not orphaned_because(d, session):
        return True
    index, unsent = d.index, d.unsent(session.id)
    is_typing = unsent.current.content or unsent.conflicts or unsent.sending
    return (
        index.family(session.family_id).active_at >= since
        or bool(is_typing and index.typed_at(session.id) >= since)
        or index.last_used(f"session:{session.id}", *_BESIDE_THE_TRANSCRIPT) >= since
        or index.last_used(f"root:{session.root_id}", ThoughtAppended) >= since
    )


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
    covered = covered_by(d, session_id)
    for session in covered:
        _tombstone(d, session, force=force, erasing=False)
    return covered


def covered_by(d: Decision, session_id: str) -> list[Session]:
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
            session = d.emit(
                session,
                TurnEnded,
                turn_id=session.active.id,
                status=status,
                was_assigned=bool(session.active.assigned),
            )
        else:
            session = end_turn(d, session, status, jsontext.encode(orphaned or WAS_DELETED))
    for turn_id in session.queue:
        d.emit(session, TurnRetracted, turn_id=turn_id)
    d.emit(session, SessionDeleted)
    if not session.ready:
        cancel_creation(d, session)
    if d.unsent(session.id).version:
        d.inputs[session.id] = None
    d.deltas |= dict.fromkeys(d.index.deltas(session.id))
