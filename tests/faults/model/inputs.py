"""Unsent input, its conflict copies and its submissions."""

from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from tests.faults.model.state import Name, State, named, refuse
from turnlog import Busy, Conflict, NotFound

REMEMBERED_SAVES = 32


class ConflictCopy(NamedTuple):
    id: Name
    revision: int
    content: dict | None


@dataclass
class Submission:
    id: str
    revision: int
    content: dict | None
    host: object
    status: str = "pending"


class InputRules(State):
    def save_input(self, session_id, content, revision):
        unsent = self.writable(session_id).unsent
        if created := revision == unsent.revision:
            _replace(unsent, content)
            unsent.saves.append((content, revision))
        if (content, revision) in unsent.saves[-REMEMBERED_SAVES:]:
            return {"created": created, "saved": True, "revision": revision + 1}
        copies = len(unsent.conflicts)
        copy = _set_aside(unsent, revision, content, revision in unsent.up_to_date)
        return {"created": len(unsent.conflicts) > copies, "saved": False, "conflict_id": copy.id}

    def restore_input(self, session_id, conflict_id):
        unsent = self.writable(session_id).unsent
        copy = named(unsent.conflicts, conflict_id)
        if copy is None:
            refuse((NotFound, conflict_id not in unsent.saves[-REMEMBERED_SAVES:]))
            return {"created": False, "saved": True, "revision": unsent.restored[conflict_id]}
        unsent.conflicts.remove(copy)
        unsent.saves.append(conflict_id)
        unsent.restored[conflict_id] = unsent.revision + 1
        if unsent.content not in (None, copy.content):
            _set_aside(unsent, unsent.revision, unsent.content, not unsent.needs_review)
        _replace(unsent, copy.content)
        unsent.needs_review = copy.id not in unsent.up_to_date
        return {"created": True, "saved": True, "revision": unsent.revision}

    def discard_input(self, session_id, conflict_id):
        unsent = self.writable(session_id).unsent
        if copy := named(unsent.conflicts, conflict_id):
            unsent.conflicts.remove(copy)
        return {"created": copy is not None}

    def acknowledge_input(self, session_id, revision):
        unsent = self.writable(session_id).unsent
        refuse((Conflict, revision != unsent.revision))
        created, unsent.needs_review = needs_review(unsent), False
        return {"created": created}

    def begin_submission(self, session_id, submission_id, revision):
        unsent = self.writable(session_id).unsent
        if earlier := unsent.submissions.get(submission_id):
            refuse((Conflict, earlier.revision != revision))
            unknown = earlier.status == "pending" and earlier.host not in self.alive
            return {"created": False, "status": "unknown" if unknown else earlier.status}
        refuse(
            (Busy, unsent.pending),
            (Conflict, revision != unsent.revision or needs_review(unsent)),
        )
        unsent.pending = Submission(submission_id, revision, unsent.content, self.host)
        unsent.submissions[submission_id] = unsent.pending
        unsent.up_to_date.add(submission_id)
        return {"created": True, "status": "pending"}

    def settle_submission(self, session_id, submission_id, accepted):
        unsent = self.writable(session_id).unsent
        submission = unsent.submissions.get(submission_id)
        status = "accepted" if accepted else "rejected"
        refuse((NotFound, submission is None))
        refuse((Conflict, submission.status not in ("pending", status)))
        if created := submission is unsent.pending:
            _settle(unsent, status)
        return {"created": created, "status": status}

    @contextmanager
    def receipt(self, session, message_id):
        """Around an admission. If it is the input's own receipt, it calls for no review."""
        unsent, before = session.unsent, session.unsent.needs_review
        yield
        unsent.up_to_date.clear()
        if unsent.pending and unsent.pending.id == message_id:
            unsent.needs_review = before
            _settle(unsent, "accepted")


def needs_review(unsent):
    return unsent.needs_review and unsent.content is not None


def _replace(unsent, content):
    unsent.needs_review = needs_review(unsent)
    if unsent.needs_review:
        unsent.up_to_date -= set(range(unsent.revision))
    else:
        unsent.up_to_date.add(unsent.revision)
    unsent.content, unsent.revision = content, unsent.revision + 1


def _set_aside(unsent, revision, content, up_to_date):
    if not any(copy[1:] == (revision, content) for copy in unsent.conflicts):
        unsent.conflicts.append(ConflictCopy(Name(), revision, content))
        if up_to_date:
            unsent.up_to_date.add(unsent.conflicts[-1].id)
    return next(copy for copy in unsent.conflicts if copy[1:] == (revision, content))


def _settle(unsent, status):
    submission, unsent.pending = unsent.pending, None
    submission.status = status
    if status == "accepted":
        if submission.revision == unsent.revision:
            _replace(unsent, None)
        unsent.up_to_date.clear()
    elif submission.content not in (None, unsent.content):
        up_to_date = submission.id in unsent.up_to_date
        _set_aside(unsent, submission.revision, submission.content, up_to_date)
