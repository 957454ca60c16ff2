"""The steps by which any command changes a transcript."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, TypeAlias

from turnlog.domain.aggregates.session import Session
from turnlog.domain.aggregates.session_events import (
    LeadReplaced,
    MessageAppended,
    MessagePlaced,
    NotesMerged,
    TranscriptRewound,
    TurnInferred,
    TurnOpened,
)
from turnlog.domain.deciding.decision import Decision
from turnlog.domain.errors import Busy
from turnlog.domain.values import jsontext
from turnlog.domain.values.ids import derive_id
from turnlog.domain.values.messages import Message, Role

Notes: TypeAlias = Sequence[str | None]
"""The notes of each of some messages, or nothing if none has any."""


@dataclass(slots=True)
class TranscriptEdit:
    """One change to a transcript. However many steps it takes, it leaves one revision."""

    d: Decision
    session: Session
    revision: int
    writer: str | None = None
    open_calls: Collection[str] = ()  # Those that it cut. They stay open if they come again.

    @classmethod
    def of(cls, d: Decision, session: Session, writer: str | None = None) -> "TranscriptEdit":
        return cls(d, session, session.revision + 1, writer)

    def place(
        self, message: Message, kind: type[MessagePlaced], notes: str | None = None, **fields: Any
    ) -> None:
        if message.calls or message.answers:
            unsettled = [call_id for call_id in message.calls if call_id in self.open_calls]
            fields |= {"calls": message.calls, "answers": message.answers, "unsettled": unsettled}
        self.session = self.d.emit(
            self.session,
            kind,
            body=None if message.shared else message.text,
            shared=message.shared,
            index=self.session.length,
            revision=self.revision,
            role=message.role,
            writer=self.writer,
            **fields,
        )
        if notes is not None:
            self.session = self.d.emit(self.session, NotesMerged, body=notes)

    def open_turn(
        self, turn_id: str, message: Message, kind: type[TurnOpened], **fields: Any
    ) -> None:
        fields |= {"number": self.session.turns + 1, "previous_id": self.session.last_turn_id}
        self.place(message, kind, turn_id=turn_id, **fields)

    def append(
        self, messages: Iterable[Message], notes: Notes = (), *, extend: bool = False
    ) -> None:
        """Add to the turn under way. Without one, `extend` adds to an inferred last turn."""
        session = self.session
        joins = session.active is not None or (extend and session.extensible)
        turn_id = session.last_turn_id if joins else None
        for message, noted in zip_longest(messages, notes):
            self.place(message, MessageAppended, noted, turn_id=turn_id)

    def group(self, messages: Iterable[Message], notes: Notes = ()) -> None:
        """Add messages, and unless a turn is under way let each user input open one."""
        for message, noted in zip_longest(messages, notes):
            if message.role is Role.USER and self.session.active is None:
                turn_id = derive_id("turn", self.session.id, self.session.version)
                self.open_turn(turn_id, message, TurnInferred, notes=noted)
            else:
                self.append([message], [noted], extend=True)

    def place_emitted(self, **fields: Any) -> None:
        """Make a reply of the text that the turn under way has emitted since its last one."""
        session = self.session
        assert session.active is not None
        texts = self.d.index.streamed(session.id, session.active.id).texts
        if texts and (said := "".join(text for at, text in texts if at >= session.replied)):
            reply = {"role": "assistant", "content": said}
            message = Message.of(reply, jsontext.encode(reply))
            self.place(message, MessageAppended, turn_id=session.active.id, **fields)

    def keep_shown_text(self, coming: Sequence[Message]) -> None:
        """A reply takes the place of the emitted text only if it has text of its own."""
        replies = [message for message in coming if message.role is Role.ASSISTANT]
        if replies and not any(message.has_words for message in replies):
            self.place_emitted(emitted=True)

    def replace_system_message(self, message: Message) -> None:
        self.session = self.d.emit(
            self.session,
            LeadReplaced,
            body=message.text,
            revision=self.revision,
            writer=self.writer,
        )

    def cut(self, length: int) -> None:
        session = self.session
        if session.active and length <= session.active.start:
            raise Busy(
                f"That would drop the input of turn {session.active.id!r}, which is under way. "
                "Finish the turn first."
            )
        self.open_calls = self.d.index.open_calls(session.id, length)
        self.session = self.d.emit(
            session,
            TranscriptRewound,
            dropped=session.length - length,
            revision=self.revision,
            dropped_input=self.d.index.has_input_from(session.id, length),
            writer=self.writer,
            **prefix_of(self.d, session, length),
        )


def prefix_of(d: Decision, session: Session, length: int) -> dict[str, Any]:
    """How a transcript ends when only its first `length` messages are kept."""
    if session.active and length > session.active.start:  # The look-up walks the turn's rewinds.
        return {"length": length, "last_turn_id": session.active.id, "turns": session.turns}
    turn = d.index.turn_before(session.id, length)
    if turn is None:
        return {"length": length}
    return {
        "length": length,
        "last_turn_id": turn.id,
        "turns": turn.number,
        "extensible": turn.inferred,
    }


def size_of(messages: Sequence[Message]) -> tuple[int, int]:
    return len(messages), sum([len(message.text) for message in messages])
