"""Branches and retries: new sessions that share a prefix of another."""

from typing import Any

from turnlog.domain.aggregates.conversation_copy import ConversationCopy, CopyCommitted
from turnlog.domain.aggregates.root import FamilyExtended, Root
from turnlog.domain.aggregates.session import Session, refuse_gone
from turnlog.domain.aggregates.session_events import SessionCopied
from turnlog.domain.commands import drafts
from turnlog.domain.commands.sessions import require_unreserved, require_unused
from turnlog.domain.commands.transcript_edit import prefix_of
from turnlog.domain.commands.turn_rules import known_turn, require_admissible, start_turn
from turnlog.domain.deciding.decision import Command, Decision, R, Result
from turnlog.domain.deciding.index import Span
from turnlog.domain.errors import Busy, Conflict, Deleted, InvalidInput
from turnlog.domain.values import jsontext
from turnlog.domain.values.assignment import Assignment
from turnlog.domain.values.messages import Message
from turnlog.domain.values.states import CopyKind, Presence


class Retried(Result):
    """The ids of the turn and of the message that replace the source's."""

    turn_id: str
    message_id: str


class _Copy(Command[R]):
    source_id: str
    turn_id: str
    expected_revision: int | None = None

    @property
    def starts_from(self) -> str:
        return self.source_id

    @property
    def creates(self) -> tuple[str, ...]:
        return (self.subject,)

    def _is_repeat(self, d: Decision, kind: CopyKind) -> bool:
        """Judged from the target alone, whatever has become of the source."""
        target, copy = d.get(Session, self.subject), d.get(ConversationCopy, self.subject)
        refuse_gone(target.id, target.presence)
        if (copy.kind, copy.source_id, copy.turn_id) == (kind, self.source_id, self.turn_id):
            return True
        require_unused(target)
        return False

    def _source(self, d: Decision) -> tuple[Session, Span]:
        source = d.readable(self.source_id)
        if source.parent_id:
            raise InvalidInput(
                f"source_id {source.id!r} is a child. Copy its root {source.root_id!r} instead."
            )
        if self.expected_revision not in (None, source.revision):
            raise Conflict(
                f"Session {source.id!r} is at revision {source.revision}, not "
                f"{self.expected_revision}. Read it again before you copy it."
            )
        return source, ended_span(d, source, self.turn_id)


class Branch(_Copy[Result]):
    def decide(self, d: Decision) -> Result:
        if self._is_repeat(d, CopyKind.BRANCH):
            return Result(created=False)
        source, span = self._source(d)
        commit_copy(d, CopyKind.BRANCH, source, self.subject, span.end, turn_id=self.turn_id)
        return Result(created=True)


class Retry(_Copy[Retried]):
    """Copy everything before a turn. With `admit`, start the replacement in the same commit."""

    message: Message | None = None
    notes: str | None = None
    deadline: float | None = None
    admit: bool = True
    assigned: Assignment | None = None

    def decide(self, d: Decision) -> Retried:
        if self._is_repeat(d, CopyKind.RETRY):
            message = self._replacement(d, d.get(ConversationCopy, self.subject).replaced_input)
            drafts.require_replacement(d, self.subject, message)
        else:
            message = self._copy(d)
        target = d.get(Session, self.subject)
        turn_id, message_id = drafts.first_turn_id(target.id), drafts.first_message_id(target.id)
        if self.admit and target.presence is Presence.DRAFT:
            require_admissible(d, target)
            start_turn(
                d, target, turn_id, message, message_id, self.deadline, self.notes, self.assigned
            )
        return Retried(created=bool(d.events), turn_id=turn_id, message_id=message_id)

    def _copy(self, d: Decision) -> Message:
        source, span = self._source(d)
        require_admissible(d, source)
        message = self._replacement(d, span.turn.input)
        if self.message is None and drafts.is_removed(d, span.turn.input):
            raise Conflict(f"The input of turn {self.turn_id!r} was redacted. Pass a message.")
        repeats = self.message is None or jsontext.same(d.index.text(span.turn.input), message.text)
        family = d.get(Root, source.family_id)
        index = family.last_index + 1
        d.emit(family, FamilyExtended, member_id=self.subject, index=index)
        commit_copy(
            d,
            CopyKind.RETRY,
            source,
            self.subject,
            span.start,
            replaces=span.turn.position,
            turn_id=self.turn_id,
            index=index,
            replaced_input=span.turn.input,
            repeats_input=repeats,
            body=drafts.binding(message.text),
        )
        return message

    def _replacement(self, d: Decision, replaced_input: int | None) -> Message:
        if self.message is not None:
            return self.message
        text = d.index.text(replaced_input) if replaced_input else None
        if text is None:
            raise Deleted(f"The input of turn {self.turn_id!r} was erased. Pass a message.")
        return Message.stored(text)


def commit_copy(
    d: Decision,
    kind: CopyKind,
    source: Session,
    target_id: str,
    length: int,
    replaces: int | None = None,
    **facts: Any,
) -> Session:
    require_unreserved(d, target_id, d.index.session(source.id).owner)
    target = d.emit(
        d.get(Session, target_id),
        SessionCopied,
        kind=kind,
        source_id=source.id,
        family_id=source.family_id if kind is CopyKind.RETRY else target_id,
        replaces=replaces,
        **prefix_of(d, source, length),
    )
    copy = d.get(ConversationCopy, target_id)
    if last := d.index.version_hash(f"session:{source.id}", source.version):
        facts |= {"source_version": source.version, "source_hash": last}
    d.emit(copy, CopyCommitted, kind=kind, source_id=source.id, host=d.host, **facts)
    return target


def ended_span(d: Decision, session: Session, turn_id: str) -> Span:
    span = d.index.span(session.id, turn_id)
    turn = span.turn if span else known_turn(d, session, turn_id)
    if not turn.status.ended:
        raise Busy(f"Turn {turn_id!r} is {turn.status}. Try again once it has ended.")
    if span is None:
        raise Conflict(
            f"Turn {turn_id!r} is not in the transcript of {session.id!r}: it was rewound, "
            "rewritten or retracted. Pick one from `read.turns`."
        )
    return span
