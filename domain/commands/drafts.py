"""What a retry's copy binds, and how a draft that was never admitted ends."""

from enum import StrEnum

from turnlog.domain.aggregates.conversation_copy import ConversationCopy, CopyKept
from turnlog.domain.aggregates.session import Session
from turnlog.domain.aggregates.session_events import SessionDeleted
from turnlog.domain.deciding.decision import Command, Decision, Result
from turnlog.domain.dialects import is_marker
from turnlog.domain.errors import Conflict, NotFound
from turnlog.domain.values import jsontext
from turnlog.domain.values.ids import derive_id
from turnlog.domain.values.messages import Message
from turnlog.domain.values.states import Presence


def first_turn_id(target_id: str) -> str:
    return derive_id("turn", "retry", target_id)


def first_message_id(target_id: str) -> str:
    return derive_id("message", "retry", target_id)


def binding(replacement: str) -> str:
    """The body of a retry's `CopyCommitted`."""
    return jsontext.encode({"digest": jsontext.fingerprint(replacement)})


def is_removed(d: Decision, body: int) -> bool:
    """Whether a message was redacted with no replacement."""
    text = d.index.text(body)
    return text is not None and d.index.original(body) is None and is_marker(jsontext.decode(text))


def require_replacement(d: Decision, target_id: str, message: Message) -> None:
    """Pass for the input that a retry bound, or for any once a redaction has erased the binding.

    A draft that asks its source's input again is still bound to what that input now reads as.
    """
    copy = d.index.copy(target_id)
    bound = d.index.text(copy.position) if copy else None
    if bound is None and d.get(Session, target_id).presence is Presence.DRAFT:
        retry = d.get(ConversationCopy, target_id)
        if retry.repeats_input and (asked := retry.replaced_input):
            if is_removed(d, asked) or not jsontext.same(d.index.text(asked), message.text):
                raise Conflict(
                    f"Text in the source of {target_id!r} was redacted. Send its input as it now "
                    "reads, or retry with a message and a new target id."
                )
    if bound not in (None, binding(message.text)):
        raise Conflict(
            f"The retry {target_id!r} was made for another input. "
            "Send that input, or retry with a new target id."
        )


class AbandonOutcome(StrEnum):
    ABANDONED = "abandoned"
    RETAINED = "retained"


class Abandonment(Result):
    outcome: AbandonOutcome


class AbandonCopy(Command[Abandonment]):
    def decide(self, d: Decision) -> Abandonment:
        target, copy = d.get(Session, self.subject), d.get(ConversationCopy, self.subject)
        if copy.kind is None:
            raise NotFound(f"There is no copy {self.subject!r}. Check the target id.")
        if any(isinstance(event, CopyKept) for event in d.earlier):
            return Abandonment(created=False, outcome=AbandonOutcome.RETAINED)
        if target.presence is Presence.ABANDONED:
            return Abandonment(created=False, outcome=AbandonOutcome.ABANDONED)
        d.readable(self.subject)
        return abandon(d, target)


def abandon(d: Decision, target: Session) -> Abandonment:
    copy = d.get(ConversationCopy, target.id)
    if target.presence is not Presence.DRAFT:
        return Abandonment(created=False, outcome=AbandonOutcome.RETAINED)
    if any(not d.get(Session, heir.id).presence.gone for heir in d.index.copies_of(target.id)):
        if not copy.kept:
            d.emit(copy, CopyKept)
        return Abandonment(created=not copy.kept, outcome=AbandonOutcome.RETAINED)
    d.emit(target, SessionDeleted, abandoned=True)
    return Abandonment(created=True, outcome=AbandonOutcome.ABANDONED)
