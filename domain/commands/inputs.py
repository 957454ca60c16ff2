"""Unsent input and its conflict copies. They are kept in slots, never in events."""

from turnlog.domain import jsontext
from turnlog.domain.aggregates.session import Session
from turnlog.domain.decision import Command, Decision, Result
from turnlog.domain.errors import Conflict, NotFound
from turnlog.domain.ids import derive_id
from turnlog.domain.index import Slot

CURRENT = "current"
SENDING = "sending"
CONFLICT = "conflict"
_STREAK = "streak"  # No text: every save from its `revision` on was written against its `seen`.
_UNKNOWN = -1  # As a `seen`, it always calls for a review.
_REMEMBERED_SAVES = 32


class InputSaved(Result):
    """`revision` is the input's. If `saved` is false, the text is in the copy `conflict_id`."""

    saved: bool
    revision: int
    conflict_id: str | None = None


class SaveInput(Command[InputSaved]):
    """A save that names its `writer` repeats no one else's, and shares no conflict copy."""

    content: str | None
    revision: int
    writer: str = ""

    def decide(self, d: Decision) -> InputSaved:
        session = d.writable(self.subject)
        now = current_input(d, session.id)
        if self.revision == now.revision:
            d.keep(_overwrite(d, now, self.content, session, self.writer))
            return InputSaved(created=True, saved=True, revision=now.revision + 1)
        if _mark(CURRENT, self.revision, self.content, self.writer) in now.recent.split():
            return InputSaved(created=False, saved=True, revision=self.revision + 1)
        stale = Slot(session.id, "", self.revision, self.content, _seen_from(d, now, self.revision))
        conflict_id = keep_as_conflict(d, stale, self.writer)
        return InputSaved(
            created=bool(d.kept), saved=False, revision=now.revision, conflict_id=conflict_id
        )


class RestoreInput(Command[InputSaved]):
    """Swap a conflict copy with the input. A review that is due goes with its text."""

    conflict_id: str

    def decide(self, d: Decision) -> InputSaved:
        session = d.writable(self.subject)
        now, copy = current_input(d, session.id), _conflict(d, session.id, self.conflict_id)
        if copy is None:
            for mark in reversed(now.recent.split()):
                conflict_id, _, revision = mark.partition("@")
                if revision and conflict_id == self.conflict_id:
                    return InputSaved(created=False, saved=True, revision=int(revision))
            raise NotFound(f"There is no conflict copy {self.conflict_id!r}. See `read.input`.")
        d.drop(copy)
        restored = _overwrite(d, now, copy.content, session)
        recent = f"{restored.recent} {self.conflict_id}@{restored.revision}"
        d.keep(restored._replace(seen=copy.seen, recent=recent))
        displaced = not is_blank(now.content) and not jsontext.same(now.content, copy.content)
        return InputSaved(
            created=True,
            saved=True,
            revision=restored.revision,
            conflict_id=keep_as_conflict(d, now) if displaced else None,
        )


class DiscardInput(Command[Result]):
    conflict_id: str

    def decide(self, d: Decision) -> Result:
        copy = _conflict(d, d.writable(self.subject).id, self.conflict_id)
        if copy is not None:
            d.drop(copy)
        return Result(created=copy is not None)


class AcknowledgeInput(Command[Result]):
    revision: int

    def decide(self, d: Decision) -> Result:
        session = d.writable(self.subject)
        now = input_at(d, session.id, self.revision)
        if needs_review(now, session.heard):
            d.keep(now._replace(seen=session.heard))
        return Result(created=bool(d.kept))


def current_input(d: Decision, session_id: str) -> Slot:
    return d.index.slot(session_id, CURRENT) or Slot(session_id, CURRENT)


def input_at(d: Decision, session_id: str, revision: int) -> Slot:
    now = current_input(d, session_id)
    if now.revision != revision:
        raise Conflict(
            f"The input of {session_id!r} is at revision {now.revision}, not {revision}. "
            "Read it again."
        )
    return now


def needs_review(slot: Slot, heard: int) -> bool:
    return slot.seen != heard and not is_blank(slot.content)


def excuse(d: Decision, before: Session, after: Session) -> None:
    """Let what happened between two states of a session be no reason to review any of its text."""
    if after.heard != before.heard:
        for slot in d.index.slots(before.id):
            d.keep(excused(slot, before, after))


def excused(slot: Slot, before: Session, after: Session) -> Slot:
    return slot._replace(seen=slot.seen + after.heard - before.heard)


def is_blank(content: str | None) -> bool:
    if content is None:
        return True
    return all(value in (None, "", [], {}) for value in jsontext.decode(content).values())


def keep_as_conflict(d: Decision, text: Slot, writer: str = "") -> str:
    name = _mark(CONFLICT, text.revision, text.content, writer)
    if d.index.slot(text.session_id, name) is None:
        d.keep(text._replace(name=name, recent=""))
    return name


def _conflict(d: Decision, session_id: str, conflict_id: str) -> Slot | None:
    return d.index.slot(session_id, conflict_id) if conflict_id.startswith(CONFLICT) else None


def _overwrite(
    d: Decision, now: Slot, content: str | None, session: Session, writer: str = ""
) -> Slot:
    """The input after a save. Typing on does not stand in for a review that is due."""
    mark = _mark(CURRENT, now.revision, content, writer)
    recent = [*now.recent.split(), mark][-_REMEMBERED_SAVES:]
    seen = session.heard if is_blank(now.content) else now.seen
    streak = d.index.slot(session.id, _STREAK)
    if streak is None or streak.seen != seen:
        d.keep(Slot(session.id, _STREAK, now.revision, seen=seen))
    return Slot(session.id, CURRENT, now.revision + 1, content, seen, " ".join(recent))


def _seen_from(d: Decision, now: Slot, revision: int) -> int:
    """A window that missed a save may have missed all since, so its text dates from that save."""
    streak = d.index.slot(now.session_id, _STREAK)
    return streak.seen if streak and streak.revision <= revision < now.revision else _UNKNOWN


def _mark(kind: str, revision: int, content: str | None, writer: str) -> str:
    return derive_id(kind, revision, jsontext.fingerprint(content or "null") + writer)
