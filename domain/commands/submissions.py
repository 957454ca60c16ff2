"""Sending unsent input: a submission is recorded first, and settled by its receipt."""

from collections.abc import Callable

from turnlog.domain.aggregates.session import Session
from turnlog.domain.aggregates.session_events import SubmissionBegun, SubmissionSettled
from turnlog.domain.commands import inputs
from turnlog.domain.deciding.decision import Command, Decision, Result
from turnlog.domain.deciding.index import KnownSubmission
from turnlog.domain.errors import Busy, Conflict, NotFound
from turnlog.domain.values import jsontext
from turnlog.domain.values.states import SubmissionStatus


class Submitted(Result):
    status: SubmissionStatus


class BeginSubmission(Command[Submitted]):
    is_typing = True

    submission_id: str
    revision: int

    def decide(self, d: Decision) -> Submitted:
        session = d.writable(self.subject)
        earlier = d.index.submission(session.id, self.submission_id)
        if earlier and earlier.revision == self.revision:
            return Submitted(created=False, status=status_of(earlier, d.index.is_alive))
        if earlier or d.index.turn_fed_by(session.id, self.submission_id):
            raise Conflict(f"Submission id {self.submission_id!r} was used before. Use a new one.")
        if session.submission_id:
            raise Busy(f"Submission {session.submission_id!r} is not settled. Settle it first.")
        unsent = d.unsent(session.id)
        now = inputs.input_at(unsent, session.id, self.revision)
        if now.needs_review(session.user_activity):
            raise Conflict(
                "The conversation has changed since this input was saved. "
                "Show it to the user, then call `acknowledge_input`."
            )
        d.emit(
            session,
            SubmissionBegun,
            submission_id=self.submission_id,
            revision=self.revision,
            host=d.host,
        )
        d.inputs[session.id] = unsent._replace(sending=now)
        return Submitted(created=True, status=SubmissionStatus.PENDING)


class SettleSubmission(Command[Submitted]):
    is_typing = True

    submission_id: str
    accepted: bool

    def decide(self, d: Decision) -> Submitted:
        session = d.writable(self.subject)
        status = SubmissionStatus.ACCEPTED if self.accepted else SubmissionStatus.REJECTED
        if session.submission_id == self.submission_id:
            _settle(d, session, accepted=self.accepted)
            return Submitted(created=True, status=status)
        earlier = d.index.submission(session.id, self.submission_id)
        if earlier is None:
            raise NotFound(f"There is no submission {self.submission_id!r}. See `read.input`.")
        if earlier.status is not status:
            raise _settled(self.submission_id, earlier.status)
        return Submitted(created=False, status=status)


def receive(d: Decision, before: Session, message_id: str | None) -> None:
    """Treat a turn that was just admitted as the receipt of the submission it names."""
    if message_id is None:
        return
    if message_id == before.submission_id:
        _settle(d, before, accepted=True)
    elif earlier := d.index.submission(before.id, message_id):
        if earlier.status is SubmissionStatus.REJECTED:
            raise _settled(message_id, earlier.status)


def _settle(d: Decision, before: Session, *, accepted: bool) -> None:
    after = d.emit(before, SubmissionSettled, submission_id=before.submission_id, accepted=accepted)
    unsent = d.unsent(before.id)
    now, sent = unsent.current, unsent.sending
    if not accepted:
        if sent and not sent.is_blank and not jsontext.same(sent.content, now.content):
            unsent, _ = unsent.with_conflict(sent)  # Later saves have replaced it.
    elif sent and sent.revision == now.revision:
        now = now._replace(revision=now.revision + 1, content=None)
    else:  # Newer text stays. The receipt is its own, and not that of any conflict copy.
        now = now.past(after.user_activity - before.user_activity)
    d.inputs[before.id] = unsent._replace(current=now, sending=None)


def status_of(submission: KnownSubmission, is_alive: Callable[[str], bool]) -> SubmissionStatus:
    """Nobody knows what became of a submission that was pending when its host went."""
    lost = submission.status is SubmissionStatus.PENDING and not is_alive(submission.host)
    return SubmissionStatus.UNKNOWN if lost else submission.status


def _settled(submission_id: str, status: SubmissionStatus) -> Conflict:
    return Conflict(f"Submission {submission_id!r} was {status}. Begin a new one to send again.")
