"""Saving unsent input, and settling its conflict copies."""

from abc import abstractmethod
from typing import cast

from turnlog.domain.aggregates.session import Session
from turnlog.domain.deciding.decision import Command, Decision, R, Result
from turnlog.domain.deciding.keys import Attempt, key_reused
from turnlog.domain.errors import Conflict, NotFound
from turnlog.domain.values import jsontext
from turnlog.domain.values.ids import derive_id
from turnlog.domain.values.unsent import Typed, Unsent

_KEPT_RECEIPTS = 96


class InputSaved(Result):
    """`revision` is the input's. If `saved` is false, the text is in the copy `conflict_id`."""

    saved: bool
    revision: int
    conflict_id: str | None = None


class _InputCommand(Command[R]):
    """It leaves no event to know a repeat by, so it leaves receipts beside the input instead."""

    is_typing = True

    @abstractmethod
    def change(self, unsent: Unsent, session: Session) -> tuple[Unsent, R]:
        """The input afterwards, and the answer."""

    def decide(self, d: Decision) -> R:
        session = d.writable(self.subject)
        before = d.unsent(session.id)
        if self.key is not None and (first := self._first_answer(d, before, self.key)):
            return cast("R", first)
        after, result = self.change(before, session)
        if after is not before:
            answer = _as_text(result)
            attempt = Attempt(d.host, d.number).key(self.subject)
            new = [f"{self._mark('attempt', attempt)}={answer}"]
            if self.key is not None:  # FirstCall comes first, so that it never outlasts the answer.
                spent = derive_id("spent", self.key)
                new = [spent, *new, f"{self._mark('key', self.key)}={answer}"]
            receipts = (*before.receipts, *new)[-_KEPT_RECEIPTS:]
            d.inputs[session.id] = after._replace(receipts=receipts)
        return result

    def _first_answer(self, d: Decision, unsent: Unsent, key: str) -> Result | None:
        answers = dict(receipt.partition("=")[::2] for receipt in unsent.receipts)
        if d.doubted:
            d.won = any(self._mark("attempt", a.key(self.subject)) in answers for a in d.doubted)
        for kind in ("key", "attempt"):
            if (answer := answers.get(self._mark(kind, key))) is not None:
                return _from_text(answer)
        if derive_id("spent", key) in answers:
            raise key_reused()
        return None

    def _mark(self, kind: str, key: str) -> str:
        return derive_id(kind, key, type(self).__name__, dict(self) | {"key": None})


class SaveInput(_InputCommand[InputSaved]):
    """A save that names its `writer` repeats no one else's, and shares no conflict copy."""

    content: str | None
    revision: int
    writer: str = ""

    def change(self, unsent: Unsent, session: Session) -> tuple[Unsent, InputSaved]:
        now = unsent.current.revision
        if self.revision == now:
            saved = unsent.saved(self.content, session.user_activity, self.writer)
            return saved, InputSaved(created=True, saved=True, revision=now + 1)
        stale = Typed(self.revision, self.content, unsent.activity_at(self.revision))
        if stale.mark("current", self.writer) in unsent.saves:
            return unsent, InputSaved(created=False, saved=True, revision=self.revision + 1)
        after, conflict_id = unsent.with_conflict(stale, self.writer)
        return after, InputSaved(
            created=after is not unsent, saved=False, revision=now, conflict_id=conflict_id
        )


class RestoreInput(_InputCommand[InputSaved]):
    """Swap a conflict copy with the input."""

    conflict_id: str

    def change(self, unsent: Unsent, session: Session) -> tuple[Unsent, InputSaved]:
        now, copy = unsent.current, unsent.conflicts.get(self.conflict_id)
        if copy is None:
            if (revision := unsent.restored_as(self.conflict_id)) is not None:
                return unsent, InputSaved(created=False, saved=True, revision=revision)
            raise NotFound(f"There is no conflict copy {self.conflict_id!r}. See `read.input`.")
        after = unsent.restored(self.conflict_id, session.user_activity)
        displaced = None
        if not now.is_blank and not jsontext.same(now.content, copy.content):
            after, displaced = after.with_conflict(now)
        return after, InputSaved(
            created=True, saved=True, revision=after.current.revision, conflict_id=displaced
        )


class DiscardInput(_InputCommand[Result]):
    conflict_id: str

    def change(self, unsent: Unsent, session: Session) -> tuple[Unsent, Result]:
        if self.conflict_id not in unsent.conflicts:
            return unsent, Result(created=False)
        return unsent.without_conflict(self.conflict_id), Result(created=True)


class AcknowledgeInput(_InputCommand[Result]):
    revision: int

    def change(self, unsent: Unsent, session: Session) -> tuple[Unsent, Result]:
        now = input_at(unsent, session.id, self.revision)
        if not now.needs_review(session.user_activity):
            return unsent, Result(created=False)
        reviewed = now._replace(user_activity=session.user_activity)
        return unsent._replace(current=reviewed), Result(created=True)


def input_at(unsent: Unsent, session_id: str, revision: int) -> Typed:
    if unsent.current.revision != revision:
        raise Conflict(
            f"The input of {session_id!r} is at revision {unsent.current.revision}, "
            f"not {revision}. Read it again."
        )
    return unsent.current


def _as_text(result: Result) -> str:
    if isinstance(result, InputSaved):
        return f"{result.saved:d}:{result.revision}:{result.conflict_id or ''}"
    return ""


def _from_text(answer: str) -> Result:
    if not answer:
        return Result(created=False)
    saved, revision, conflict_id = answer.split(":")
    return InputSaved(
        created=False, saved=saved == "1", revision=int(revision), conflict_id=conflict_id or None
    )
