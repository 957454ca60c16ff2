"""A turn while it runs: its deltas and usage, and stopping it."""

from collections.abc import Iterator
from typing import Any

from turnlog.domain.aggregates.session import Session
from turnlog.domain.aggregates.session_events import TurnRetracted, UsageAdded
from turnlog.domain.commands.turn_rules import (
    PAST_DEADLINE,
    add_usage,
    end_turn,
    is_run,
    known_turn,
    not_under_way,
    require_unfenced,
)
from turnlog.domain.commands.turns import TurnResult
from turnlog.domain.deciding.decision import Command, Decision, Result
from turnlog.domain.deciding.index import Delta, Streamed
from turnlog.domain.deciding.keys import Effect
from turnlog.domain.values import jsontext
from turnlog.domain.values.frozen import Verbatim
from turnlog.domain.values.states import TurnStatus


class Emit(Command[Result]):
    """Store deltas, as JSON texts. A `writer` numbers its own from `first`.

    Those that it has stored before are passed over, so sending any of them again is harmless.
    """

    turn_id: str
    writer: str
    first: int
    deltas: Verbatim[list[str]]

    @property
    def size(self) -> tuple[int, int]:
        return 1, sum(map(len, self.deltas))

    def decide(self, d: Decision) -> Result:
        session = d.writable(self.subject)
        if not (session.active and session.active.id == self.turn_id and session.active.host):
            raise not_under_way(self.turn_id, known_turn(d, session, self.turn_id).status)
        require_unfenced(d, session)
        streamed = d.index.streamed(session.id, self.turn_id)
        start = max(streamed.sequences.get(self.writer, -1) + 1, self.first)
        joined = _joined(self.deltas[start - self.first :], start)
        for number, (json, sequence) in enumerate(joined, streamed.stored + 1):
            delta = Delta(json, session.version, self.writer, sequence)
            d.deltas[session.id, self.turn_id, number] = delta
        return Result(created=bool(d.deltas))


class DropDeltas(Command[Result]):
    """Remove the deltas of turns that have ended."""

    turn_ids: tuple[str, ...]

    def decide(self, d: Decision) -> Result:
        active = d.get(Session, self.subject).active
        ended = set(self.turn_ids) - {active and active.id}
        d.deltas |= {key: None for key in d.index.deltas(self.subject) if key[1] in ended}
        return Result(created=bool(d.deltas))


class CancelTurn(Command[TurnResult]):
    turn_id: str
    reason: str | None = None

    def decide(self, d: Decision) -> TurnResult:
        session = d.readable(self.subject)
        if self.turn_id in session.queue:
            why = {"has_reason": self.reason is not None, "body": self.reason}
            d.emit(session, TurnRetracted, turn_id=self.turn_id, **why)
        elif session.active and session.active.id == self.turn_id:
            for stopping in (session, *_spawned(d, session, self.turn_id)):
                if stopping.active:
                    end_turn(d, stopping, TurnStatus.CANCELLED, self.reason, stopped=True)
        else:
            status = known_turn(d, session, self.turn_id).status
            return TurnResult(created=False, turn_id=self.turn_id, status=status)
        return TurnResult(created=True, turn_id=self.turn_id, status=TurnStatus.CANCELLED)


class EnforceDeadline(Command[Result]):
    """Interrupt a run on this host whose time is up."""

    turn_id: str
    pauses: int

    def decide(self, d: Decision) -> Result:
        session = d.get(Session, self.subject)
        if is_run(session.active, self.turn_id, d.host, self.pauses):
            reason = jsontext.encode(PAST_DEADLINE)
            end_turn(d, session, TurnStatus.INTERRUPTED, reason, stopped=True)
        return Result(created=bool(d.events))


class AddUsage(Command[Result]):
    emits = (UsageAdded,)

    turn_id: str
    usage: str

    def effects(self) -> list[Effect]:
        return [Effect(UsageAdded, {"turn_id": self.turn_id}, self.usage)]

    def decide(self, d: Decision) -> Result:
        add_usage(d, d.readable(self.subject), self.turn_id, self.usage)
        return Result(created=True)


def streamed_with(before: Streamed, number: int, delta: Delta) -> Streamed:
    """What is known of a turn's deltas after one more."""
    texts = before.texts
    said: Any = jsontext.decode(delta.json) if _is_text(delta.json) else ""
    if said and texts and texts[-1][0] == delta.version:
        texts = (*texts[:-1], (delta.version, texts[-1][1] + said))
    elif said:
        texts = (*texts, (delta.version, said))
    return Streamed(number, texts, {**before.sequences, delta.writer: delta.sequence})


def _is_text(json: str) -> bool:
    return json.startswith('"')


def _joined(deltas: list[str], first: int) -> Iterator[tuple[str, int]]:
    """Each object and each run of text, with the number of its last delta."""
    run: list[str] = []
    for sequence, json in enumerate(deltas, first):
        if _is_text(json):
            run.append(json[1:-1])
            continue
        if run:
            yield f'"{"".join(run)}"', sequence - 1
            run = []
        yield json, sequence
    if run:
        yield f'"{"".join(run)}"', first + len(deltas) - 1


def _spawned(d: Decision, parent: Session, turn_id: str) -> list[Session]:
    """The children that a turn spawned, and all of their descendants."""
    ids = [c for c in d.index.children(parent.id) if d.index.session(c).parent_turn_id == turn_id]
    for child_id in ids:  # It grows as it is walked.
        ids += d.index.children(child_id)
    return [d.get(Session, child_id) for child_id in ids]
