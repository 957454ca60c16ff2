"""Adding messages to a transcript, and taking them off its end."""

from itertools import zip_longest

from turnlog.domain.aggregates.session import Session, require_writable
from turnlog.domain.aggregates.session_events import (
    MessageAppended,
    MessagePlaced,
    NotesMerged,
    TranscriptRewound,
    TurnInferred,
    UsageRecorded,
)
from turnlog.domain.commands import drafts
from turnlog.domain.commands.transcript_edit import Notes, TranscriptEdit, size_of
from turnlog.domain.commands.turn_rules import (
    busy,
    find_turn,
    known_turn,
    not_under_way,
    record_usage,
    require_unfenced,
)
from turnlog.domain.deciding.decision import Command, Decision, Result
from turnlog.domain.deciding.keys import Effect
from turnlog.domain.errors import Conflict, InvalidInput
from turnlog.domain.values.frozen import Verbatim
from turnlog.domain.values.messages import Message
from turnlog.domain.values.states import Presence

_SHOWN_TEXT = Effect(MessageAppended, {"emitted": True}, optional=True)


class TranscriptResult(Result):
    """A transcript's revision and length just after the command."""

    revision: int
    length: int


class _AddMessages(Command[TranscriptResult]):
    emits = (MessagePlaced, NotesMerged, UsageRecorded)

    messages: Verbatim[list[Message]]
    notes: Verbatim[Notes] = ()
    turn_id: str | None = None

    @property
    def size(self) -> tuple[int, int]:
        return size_of(self.messages)

    def effects(self) -> list[Effect]:
        in_turn = {} if self.turn_id is None else {"turn_id": self.turn_id}
        effects = []
        for message, notes in zip_longest(self.messages, self.notes):
            effects += [_SHOWN_TEXT, Effect(MessagePlaced, in_turn, message.text)]
            effects += [] if notes is None else [Effect(NotesMerged, body=notes)]
        return effects

    def repeat(self, d: Decision) -> TranscriptResult:
        if placed := [event for event in d.earlier if isinstance(event, MessagePlaced)]:
            last = placed[-1]
            return TranscriptResult(created=False, revision=last.revision, length=last.index + 1)
        return _edited(d.readable(self.subject), created=False)


class Append(_AddMessages):
    group: bool = False

    def decide(self, d: Decision) -> TranscriptResult:
        session = d.writable(self.subject)
        if self.turn_id is not None and not (session.active and session.active.id == self.turn_id):
            raise not_under_way(self.turn_id, known_turn(d, session, self.turn_id).status)
        edit = TranscriptEdit.of(d, session)
        if session.active:
            require_unfenced(d, session)
            edit.keep_shown_text(self.messages)
        if self.group:
            edit.group(self.messages, self.notes)
        else:
            edit.append(self.messages, self.notes)
        return _edited(edit.session, created=bool(self.messages))


class Record(_AddMessages):
    usage: str | None = None

    def effects(self) -> list[Effect]:
        used = Effect(UsageRecorded, {"turn_id": self.turn_id}, self.usage)
        return super().effects() + ([] if self.usage is None else [used])

    def decide(self, d: Decision) -> TranscriptResult:
        session = d.readable(self.subject)
        if session.presence is Presence.DRAFT and not (self.turn_id and self.messages):
            require_writable(session.id, session.presence)
        edit, opens = TranscriptEdit.of(d, session), False
        if self.turn_id is not None:
            if session.active:
                raise busy(session)
            opens = not (session.extensible and session.last_turn_id == self.turn_id)
            if opens:
                self._open(d, edit, self.turn_id)
        edit.append(self.messages[opens:], self.notes[opens:], extend=True)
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
        notes = self.notes[0] if self.notes else None
        edit.open_turn(turn_id, self.messages[0], TurnInferred, notes=notes)


class Rewind(Command[TranscriptResult]):
    emits = (TranscriptRewound,)

    count: int | None

    def effects(self) -> list[Effect]:
        asked = {"length": 0} if self.count is None else {"dropped": self.count}
        return [Effect(TranscriptRewound, asked)]

    def repeat(self, d: Decision) -> TranscriptResult:
        first = d.first(TranscriptRewound)
        return TranscriptResult(created=False, revision=first.revision, length=first.length)

    def decide(self, d: Decision) -> TranscriptResult:
        session = d.writable(self.subject)
        count = session.length if self.count is None else self.count
        if count > session.length:
            raise InvalidInput(
                f"count is {count}, but the transcript has {session.length} messages. "
                "Give a smaller count, or None for all of them."
            )
        edit = TranscriptEdit.of(d, session)
        if count:
            edit.cut(session.length - count)
        return _edited(edit.session, created=bool(d.events))


def _edited(session: Session, *, created: bool) -> TranscriptResult:
    return TranscriptResult(created=created, revision=session.revision, length=session.length)
