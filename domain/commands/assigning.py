"""The decisions of runners: what starts, what an answer resumes, and what is tried again."""

from typing import Any, Literal

from turnlog.domain.aggregates import session_events as events
from turnlog.domain.aggregates.session import ActiveTurn, Session
from turnlog.domain.commands.running import CancelTurn
from turnlog.domain.commands.sessions import NO_DETAILS, CreateSession
from turnlog.domain.commands.transcript_edit import TranscriptEdit
from turnlog.domain.commands.turn_rules import (
    HOST_LOST,
    WENT_IDLE,
    close_calls,
    end_turn,
    interrupt_orphan,
    is_lost,
    is_run,
    known_turn,
    open_calls_of,
    require_unfenced,
)
from turnlog.domain.commands.turns import AdmitTurn, TurnResult, dequeue
from turnlog.domain.context.closing import results
from turnlog.domain.deciding.decision import Command, Decision, Result
from turnlog.domain.dialects import UNKNOWN_OUTCOME
from turnlog.domain.dialects.base import DENIED
from turnlog.domain.errors import Conflict
from turnlog.domain.values import jsontext
from turnlog.domain.values.assignment import NOBODY
from turnlog.domain.values.frozen import Verbatim
from turnlog.domain.values.messages import Message
from turnlog.domain.values.states import Presence, TurnStatus

WhenBusy = Literal["queue", "stop", "refuse"]


class EnsureSession(Command[Result]):
    def decide(self, d: Decision) -> Result:
        if d.get(Session, self.subject).presence not in (Presence.ABSENT, Presence.BOUND):
            return Result(created=False)
        return CreateSession(subject=self.subject, details=NO_DETAILS, origin="run").decide(d)


class SendTurn(AdmitTurn):
    """Admit a turn for a runner. One that `is_closing` only queues it, for the others."""

    when_busy: WhenBusy
    is_closing: bool = False

    def _admit(self, d: Decision, session: Session, message_id: str | None) -> TurnStatus:
        if active := session.active:
            if self.when_busy == "stop" or (active.assigned and active.host is None):
                CancelTurn(subject=session.id, turn_id=active.id).decide(d)
                session = d.get(Session, session.id)
        if self.is_closing and not (session.active or session.queue):
            return self._queue(d, session, message_id)
        return super()._admit(d, session, message_id)


class StartSent(Command[Result]):
    """Start the first queued turn, if it is this runner's and the session is free."""

    runner: str

    def decide(self, d: Decision) -> Result:
        session = d.get(Session, self.subject)
        assigned = session.sent.get(session.queue[0]) if session.queue else None
        if assigned is None or assigned.runner != self.runner:
            return Result(created=False)
        if not (session := interrupt_orphan(d, session)).active:
            dequeue(d, session, assigned=assigned)
        return Result(created=bool(d.events))


class AskForAnswer(Command[TurnResult]):
    """Pause this host's run on its open calls. A client runs some, and the rest await approval."""

    turn_id: str
    pauses: int
    client_calls: tuple[str, ...]

    def decide(self, d: Decision) -> TurnResult:
        session = d.writable(self.subject)
        require_unfenced(d, session)
        if is_run(session.active, self.turn_id, d.host, self.pauses):
            for call_id in sorted(set(self.client_calls) - d.index.open_calls(session.id)):
                raise Conflict(f"Call {call_id!r} is not open. Append it before you pause on it.")
            TranscriptEdit.of(d, session).place_emitted(emitted=True)
            earlier = session.active.client_calls if session.active else ()
            of_client = {*self.client_calls, *d.index.open_calls(session.id).intersection(earlier)}
            paused = {"number": self.pauses + 1, "client_calls": sorted(of_client)}
            d.emit(session, events.TurnPaused, turn_id=self.turn_id, **paused)
        elif (turn := known_turn(d, session, self.turn_id)).pauses <= self.pauses:
            raise Conflict(f"Turn {turn.id!r} is {turn.status}, so this run cannot pause it.")
        waiting: dict[str, Any] = {"status": TurnStatus.WAITING, "pauses": self.pauses + 1}
        return TurnResult(created=bool(d.events), turn_id=self.turn_id, **waiting)


class AnswerPause(Command[TurnResult]):
    """Resume a turn on this host with the answer to one pause. `outputs` is a JSON object."""

    runner: str
    turn_id: str
    pause: int
    approvals: Verbatim[dict[str, bool]]
    outputs: str

    def decide(self, d: Decision) -> TurnResult:
        session = d.writable(self.subject)
        active = session.active
        if not (
            active and (active.id, active.host, active.pauses) == (self.turn_id, None, self.pause)
        ):
            return self._repeat(d, session)
        if active.assigned is None or active.assigned.runner != self.runner:
            raise Conflict(f"Turn {active.id!r} was not sent through the runner {self.runner!r}.")
        calls, outputs = open_calls_of(d, session), jsontext.decode(self.outputs)
        self._require_open(self.approvals, calls.keys() - set(active.client_calls), "approval")
        self._require_open(outputs, calls.keys() & set(active.client_calls), "a client's result")
        given = [Message.of(each, jsontext.encode(each)) for each in results(calls, outputs)]
        TranscriptEdit.of(d, session).append(given)
        _resume(d, session, active, d.host, **self._answer())
        running: dict[str, Any] = {"status": TurnStatus.RUNNING, "pauses": self.pause}
        return TurnResult(created=True, turn_id=self.turn_id, **running)

    def _answer(self) -> dict[str, Any]:
        digest = jsontext.encode(jsontext.fingerprint(self.outputs))
        return {"approvals": dict(sorted(self.approvals.items())), "body": digest}

    def _require_open(self, answered: dict[str, Any], waiting: set[str], what: str) -> None:
        for call_id in sorted(answered.keys() - waiting):
            raise Conflict(f"Call {call_id!r} of turn {self.turn_id!r} does not wait for {what}.")

    def _repeat(self, d: Decision, session: Session) -> TurnResult:
        turn, answer = known_turn(d, session, self.turn_id), self._answer()
        for at in reversed(d.index.own_bodies(session.id, events.TurnResumed)):
            first = d.index.event_at(at)
            assert isinstance(first, events.TurnResumed)
            if (first.turn_id, first.pause) == (turn.id, self.pause):
                if first.approvals != self.approvals or d.index.text(at) not in (
                    None,
                    answer["body"],
                ):
                    raise Conflict(f"Pause {self.pause} of turn {turn.id!r} had another answer.")
                return TurnResult(
                    created=False, turn_id=turn.id, status=turn.status, pauses=turn.pauses
                )
        raise Conflict(
            f"Turn {turn.id!r} is {turn.status}, and does not wait in pause {self.pause}. "
            "See `read.turn`."
        )


class CloseDeclined(Command[Result]):
    """Give each declined call a result that says so, unless the agent has given it one."""

    turn_id: str
    call_ids: tuple[str, ...]

    def decide(self, d: Decision) -> Result:
        session = d.get(Session, self.subject)
        if session.active and (session.active.id, session.active.host) == (self.turn_id, d.host):
            close_calls(d, session, dict.fromkeys(self.call_ids, DENIED))
        return Result(created=bool(d.events))


class TakeOver(Command[Result]):
    """Run again on this host a turn whose own is lost, or end it if it has had its attempts."""

    def decide(self, d: Decision) -> Result:
        session = d.get(Session, self.subject)
        active = session.active
        if active and active.host and active.may_go_on and is_lost(d, active):
            edit = TranscriptEdit.of(d, session)
            close_calls(d, session, dict.fromkeys(open_calls_of(d, session), UNKNOWN_OUTCOME), edit)
            edit.place_emitted(partial=True)
            _resume(d, session, active, d.host, attempt=active.attempt + 1)
        else:
            interrupt_orphan(d, session)
        return Result(created=bool(d.events))


class GiveUp(Command[Result]):
    """Treat a run as if its host were lost. It is this host's, unless a `version` is given.

    Then the session has stayed at that version for as long as its turn may be idle.
    """

    turn_id: str
    pauses: int = 0
    version: int | None = None

    def decide(self, d: Decision) -> Result:
        session = d.get(Session, self.subject)
        active = session.active
        if active and self.version == session.version:
            _interrupt(d, session, WENT_IDLE)
        elif active and self.version is None and is_run(active, self.turn_id, d.host, self.pauses):
            if active.may_go_on:
                _resume(d, session, active, NOBODY)
            else:
                _interrupt(d, session, HOST_LOST)
        return Result(created=bool(d.events))


def _interrupt(d: Decision, session: Session, reason: str) -> None:
    end_turn(d, session, TurnStatus.INTERRUPTED, jsontext.encode(reason), stopped=True)


def _resume(d: Decision, session: Session, active: ActiveTurn, host: str, **fields: Any) -> None:
    fields = {
        "pause": active.pauses,
        "attempt": active.attempt,
        "assigned": active.assigned,
    } | fields
    d.emit(session, events.TurnResumed, turn_id=active.id, host=host, **fields)
