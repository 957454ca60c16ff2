"""Adding messages to a transcript, and taking them off its end."""

from turnlog.domain import jsontext
from turnlog.domain.aggregates.session import Session, require_writable
from turnlog.domain.aggregates.session_events import (
    MessagePlaced,
    TranscriptRewound,
    TurnInferred,
)
from turnlog.domain.commands import drafts
from turnlog.domain.commands.transcript_edit import TranscriptEdit
from turnlog.domain.commands.turns import busy, find_turn, known_turn, record_usage
from turnlog.domain.decision import Command, Decision, Result, key_reused
from turnlog.domain.errors import Conflict, InvalidInput
from turnlog.domain.frozen import Verbatim
from turnlog.domain.messages import Message
from turnlog.domain.states import Presence


class TranscriptResult(Result):
    """A transcript's revision and length just after the command."""

    revision: int
    length: int


class Append(Command[TranscriptResult]):
    messages: Verbatim[list[Message]]
    turn_id: str | None = None
    group: bool = False

    def decide(self, d: Decision) -> TranscriptResult:
        session = d.writable(self.subject)
        if d.earlier:
            return _repeated(d, self.messages, self.turn_id)
        if self.turn_id is not None and not (session.active and session.active.id == self.turn_id):
            turn = known_turn(d, session, self.turn_id)
            raise Conflict(
                f"Turn {turn.id!r} is {turn.status}, so it takes no messages. "
                "Stop working on it; `read.turns` shows what became of it."
            )
        edit = TranscriptEdit.of(d, session)
        if self.group:
            edit.group(self.messages)
        else:
            edit.append(self.messages)
        return _edited(edit.session, created=bool(self.messages))


class Record(Command[TranscriptResult]):
    messages: Verbatim[list[Message]]
    turn_id: str | None = None
    usage: str | None = None

    def decide(self, d: Decision) -> TranscriptResult:
        session = d.readable(self.subject)
        if d.earlier:
            if self.messages:
                return _repeated(d, self.messages, self.turn_id)
            return _edited(session, created=False)
        if session.presence is Presence.DRAFT and not (self.turn_id and self.messages):
            require_writable(session.id, session.presence)
        edit, opens = TranscriptEdit.of(d, session), False
        if self.turn_id is not None:
            if session.active:
                raise busy(session)
            opens = not (session.extensible and session.last_turn_id == self.turn_id)
            if opens:
                self._open(d, edit, self.turn_id)
        edit.append(self.messages[1:] if opens else self.messages, extend=True)
        if self.turn_id is not None and self.usage is not None:
            if not opens and d.index.turn(session.id, self.turn_id) is None:
                raise Conflict(f"Turn {self.turn_id!r} is inherited. Record usage on its source.")
            record_usage(d, edit.session, self.turn_id, self.usage)
        return _edited(edit.session, created=bool(d.events))

    def _open(self, d: Decision, edit: TranscriptEdit, turn_id: str) -> None:
        if find_turn(d, edit.session, turn_id):
            raise Conflict(f"Turn {turn_id!r} can no longer be extended. Use a new turn id.")
        if not self.messages:
            raise InvalidInput("messages must hold at least the input of a new turn.")
        if edit.session.presence is Presence.DRAFT:
            drafts.require_replacement(d, edit.session.id, self.messages[0])
        edit.open_turn(turn_id, self.messages[0], TurnInferred)


class Rewind(Command[TranscriptResult]):
    count: int | None

    def decide(self, d: Decision) -> TranscriptResult:
        session = d.writable(self.subject)
        if earlier := d.repeats(TranscriptRewound):
            same = earlier.length == 0 if self.count is None else earlier.dropped == self.count
            if not same:
                raise key_reused()
            return TranscriptResult(created=False, revision=earlier.revision, length=earlier.length)
        count = session.length if self.count is None else self.count
        if count > session.length:
            raise InvalidInput(
                f"count is {count}, but the transcript has {session.length} messages. "
                "Give a smaller count, or None for all of them."
            )
        edit = TranscriptEdit.of(d, session)
        # Clearing an empty transcript still spends its key, or a late repeat would clear more.
        if count or (self.count is None and self.key is not None):
            edit.cut(session.length - count)
        return _edited(edit.session, created=bool(d.events))


def _edited(session: Session, *, created: bool) -> TranscriptResult:
    return TranscriptResult(created=created, revision=session.revision, length=session.length)


def _repeated(d: Decision, messages: list[Message], turn_id: str | None) -> TranscriptResult:
    placed = [event for event in d.earlier if isinstance(event, MessagePlaced)]
    if not placed or len(placed) != len(messages):
        raise key_reused()
    if not all(
        jsontext.same(event.body, message.text) and turn_id in (None, event.turn_id)
        for event, message in zip(placed, messages, strict=True)
    ):
        raise key_reused()
    return TranscriptResult(
        created=False, revision=placed[-1].revision, length=placed[-1].index + 1
    )
