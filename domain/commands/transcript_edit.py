"""The steps by which any command changes a transcript."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from turnlog.domain.aggregates.session import Session
from turnlog.domain.aggregates.session_events import (
    LeadReplaced,
    MessageAppended,
    MessagePlaced,
    TranscriptRewound,
    TurnInferred,
    TurnOpened,
)
from turnlog.domain.decision import Decision
from turnlog.domain.errors import Busy
from turnlog.domain.ids import derive_id
from turnlog.domain.messages import Message, Role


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

    def place(self, message: Message, kind: type[MessagePlaced], **fields: Any) -> None:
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

    def open_turn(
        self, turn_id: str, message: Message, kind: type[TurnOpened], **fields: Any
    ) -> None:
        link = {"number": self.session.turns + 1, "previous_id": self.session.last_turn_id}
        self.place(message, kind, turn_id=turn_id, **link, **fields)

    def append(self, messages: Iterable[Message], *, extend: bool = False) -> None:
        """Add to the turn under way. Without one, `extend` adds to an inferred last turn."""
        session = self.session
        joins = session.active is not None or (extend and session.extensible)
        for message in messages:
            self.place(message, MessageAppended, turn_id=session.last_turn_id if joins else None)

    def group(self, messages: Iterable[Message]) -> None:
        """Add messages, and unless a turn is under way let each user input open one."""
        for message in messages:
            if message.role is Role.USER and self.session.active is None:
                turn_id = derive_id("turn", self.session.id, self.session.version)
                self.open_turn(turn_id, message, TurnInferred)
            else:
                self.append([message], extend=True)

    def replace_lead(self, message: Message) -> None:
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
    turn = d.index.turn_before(session.id, length)
    if turn is None:
        return {"length": length}
    return {
        "length": length,
        "last_turn_id": turn.id,
        "turns": turn.number,
        "extensible": turn.inferred,
    }
