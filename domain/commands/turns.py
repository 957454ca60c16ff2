"""Admitting, queueing and finishing turns."""

from turnlog.domain.aggregates import session_events as events
from turnlog.domain.aggregates.session import Session
from turnlog.domain.commands import drafts, submissions
from turnlog.domain.commands.turn_rules import (
    HOST_LOST,
    add_usage,
    busy,
    end_turn,
    find_turn,
    interrupt_orphan,
    is_run,
    is_same,
    known_turn,
    record_usage,
    require_admissible,
    start_turn,
)
from turnlog.domain.deciding.decision import Command, Decision, Result
from turnlog.domain.deciding.index import KnownTurn
from turnlog.domain.errors import Conflict
from turnlog.domain.values import jsontext
from turnlog.domain.values.assignment import Assignment
from turnlog.domain.values.frozen import Frozen, Verbatim
from turnlog.domain.values.jsontext import JsonObject
from turnlog.domain.values.limits import Limits, exceeded
from turnlog.domain.values.messages import ERASED_MESSAGE, Message
from turnlog.domain.values.states import Presence, TurnStatus


class NextTurn(Frozen):
    """A queued turn that has just started. Whoever receives it runs it, and finishes it."""

    id: str
    message: Verbatim[JsonObject]


class TurnResult(Result):
    """A turn's state just after the command. `pauses` counts its pauses, and so names the last.

    A repeated admission says `dropped` if a rewind or a rewrite has taken the turn out of the
    transcript since.
    """

    turn_id: str
    status: TurnStatus
    next_turn: NextTurn | None = None
    pauses: int = 0
    dropped: bool = False


class Dequeued(Result):
    next_turn: NextTurn | None = None


class AdmitTurn(Command[TurnResult]):
    turn_id: str
    message: Message
    message_id: str | None = None
    queue: bool = False
    deadline: float | None = None
    notes: str | None = None
    limits: Limits = Limits()
    assigned: Assignment | None = None

    @property
    def size(self) -> tuple[int, int]:
        return 1, len(self.message.text)

    def decide(self, d: Decision) -> TurnResult:
        session = d.readable(self.subject)
        message_id = self._message_id(d, session)
        session = interrupt_orphan(d, session)
        if earlier := find_turn(d, session, self.turn_id):
            same_input = is_same(d, earlier.input, self.message.text)
            if not same_input or earlier.message_id != message_id:
                raise Conflict(
                    f"Turn {self.turn_id!r} was admitted with other input. Use a new turn id."
                )
            status = _status_on_repeat(d, session, earlier)
            had_ended = earlier.number is not None and earlier.status.ended
            dropped = had_ended and d.index.span(session.id, earlier.id) is None
            return TurnResult(created=False, turn_id=self.turn_id, status=status, dropped=dropped)
        if message_id and (other := d.index.turn_fed_by(session.id, message_id)):
            raise Conflict(f"Message {message_id!r} already fed turn {other!r}. Use a new id.")
        require_admissible(d, session)
        status = self._admit(d, session, message_id)
        submissions.receive(d, session, message_id)
        return TurnResult(created=True, turn_id=self.turn_id, status=status)

    def _message_id(self, d: Decision, session: Session) -> str | None:
        """The id to store, once the turn is checked against what a retry bound."""
        if not session.copied:
            return self.message_id
        first, bound = drafts.first_turn_id(session.id), drafts.first_message_id(session.id)
        if session.presence is Presence.DRAFT:
            if self.turn_id != first or self.message_id not in (None, bound):
                raise Conflict(
                    f"Session {session.id!r} is a draft. Admit it as turn {first!r}, "
                    f"with message id {bound!r} or none."
                )
            drafts.require_replacement(d, session.id, self.message)
        elif self.turn_id == first and not find_turn(d, session, first):
            raise Conflict(
                f"The retry {session.id!r} already has its first turn. See `read.turns`."
            )
        return self.message_id or (bound if self.turn_id == first else None)

    def _admit(self, d: Decision, session: Session, message_id: str | None) -> TurnStatus:
        if not (session.active or session.queue):
            more = self.deadline, self.notes, self.assigned
            start_turn(d, session, self.turn_id, self.message, message_id, *more)
            return TurnStatus.RUNNING
        if not self.queue:
            raise busy(session)
        return self._queue(d, session, message_id)

    def _queue(self, d: Decision, session: Session, message_id: str | None) -> TurnStatus:
        if len(session.queue) >= self.limits.queued_turns:
            raise exceeded(self.limits, "queued_turns", f"The queue of {session.id!r}")
        d.emit(
            session,
            events.TurnQueued,
            turn_id=self.turn_id,
            message_id=message_id,
            deadline=self.deadline,
            assigned=self.assigned,
            body=self.message.text,
        )
        if self.notes is not None:
            d.emit(session, events.NotesMerged, body=self.notes)
        return TurnStatus.QUEUED


class FinishTurn(Command[TurnResult]):
    turn_id: str
    status: TurnStatus
    usage: str | None = None
    reason: str | None = None

    def decide(self, d: Decision) -> TurnResult:
        session = d.readable(self.subject)
        if not (session.active and session.active.id == self.turn_id):
            return self._repeat(d, session)
        started = _finish(d, session, self.status, self.usage, self.reason, start_next=True)
        return TurnResult(created=True, turn_id=self.turn_id, status=self.status, next_turn=started)

    def _repeat(self, d: Decision, session: Session) -> TurnResult:
        turn = known_turn(d, session, self.turn_id)
        if turn.status is TurnStatus.QUEUED:
            raise Conflict(f"Turn {turn.id!r} has not started. Call `retract_turn` to drop it.")
        usage = d.index.text(turn.usage) if turn.usage else None
        if turn.status is not self.status or not jsontext.same(usage, self.usage):
            raise Conflict(
                f"Turn {turn.id!r} already ended as {turn.status}, and its status and usage "
                "cannot change. Admit a new turn, or retry this one."
            )
        started = _next_turn(d, session, turn.next_turn_id) if turn.next_turn_id else None
        return TurnResult(created=False, turn_id=turn.id, status=turn.status, next_turn=started)


class RunEnded(TurnResult):
    stopped: bool  # Whether something else had ended the turn.


class EndRun(Command[RunEnded]):
    """End a turn only if this host is still on the run that followed this many `pauses`.

    The usage is kept either way. Only a completed turn starts a queued one. A `late` end follows
    one that failed, and may have committed all the same. Its block is gone, and runs nothing.
    """

    turn_id: str
    pauses: int
    status: TurnStatus
    usage: str | None = None
    reason: str | None = None
    late: bool = False

    def decide(self, d: Decision) -> RunEnded:
        session, status = d.get(Session, self.subject), self.status
        if session.presence.gone:
            gone = TurnStatus.CANCELLED
            return RunEnded(created=False, turn_id=self.turn_id, status=gone, stopped=True)
        session = d.readable(session.id)
        if status is TurnStatus.CANCELLED:  # Its deadline may be what stopped it.
            session = interrupt_orphan(d, session)
        if is_run(session.active, self.turn_id, d.host, self.pauses):
            start_next = status is TurnStatus.COMPLETED and not self.late
            started = _finish(d, session, status, self.usage, self.reason, start_next=start_next)
            return RunEnded(
                created=True, turn_id=self.turn_id, status=status, next_turn=started, stopped=False
            )
        turn = known_turn(d, session, self.turn_id)
        if self.usage is not None and not (self.late and turn.status is status):
            add_usage(d, session, turn.id, self.usage)
        if self.late and is_run(session.active, turn.next_turn_id or "", d.host, 0):
            if turn.status is status:
                end_turn(d, session, TurnStatus.INTERRUPTED, jsontext.encode(HOST_LOST))
        if turn.status is TurnStatus.RUNNING and session.active is None:
            turn = turn._replace(status=TurnStatus.INTERRUPTED)
        return RunEnded(
            created=bool(d.events), turn_id=turn.id, status=turn.status, stopped=turn.status.ended
        )


class StartQueuedTurn(Command[Dequeued]):
    emits = (events.TurnAdmitted,)

    deadline: float | None = None

    def repeat(self, d: Decision) -> Dequeued:
        started = _next_turn(d, d.readable(self.subject), d.first(events.TurnAdmitted).turn_id)
        return Dequeued(created=False, next_turn=started)

    def decide(self, d: Decision) -> Dequeued:
        session = d.writable(self.subject)
        if not session.queue:
            return Dequeued(created=False)
        session = interrupt_orphan(d, session)
        if session.active:
            raise busy(session)
        return Dequeued(created=True, next_turn=dequeue(d, session, self.deadline))


class RetractTurn(Command[TurnResult]):
    turn_id: str

    def decide(self, d: Decision) -> TurnResult:
        session = d.writable(self.subject)
        queued = self.turn_id in session.queue
        if queued:
            d.emit(session, events.TurnRetracted, turn_id=self.turn_id)
        elif known_turn(d, session, self.turn_id).number is not None:
            raise Conflict(f"Turn {self.turn_id!r} has started. Finish it as cancelled instead.")
        return TurnResult(created=queued, turn_id=self.turn_id, status=TurnStatus.CANCELLED)


def _finish(
    d: Decision,
    session: Session,
    status: TurnStatus,
    usage: str | None,
    reason: str | None,
    *,
    start_next: bool,
) -> NextTurn | None:
    assert session.active is not None
    next_id = session.queue[0] if session.queue and start_next else None
    if session.active.assigned or next_id in session.sent:  # Runners start their own turns only.
        next_id = None
    if usage is not None:
        session = record_usage(d, session, session.active.id, usage)
    session = end_turn(d, session, status, reason, next_turn_id=next_id)
    return dequeue(d, session) if next_id else None


def _status_on_repeat(d: Decision, session: Session, turn: KnownTurn) -> TurnStatus:
    if turn.status is not TurnStatus.RUNNING:
        return turn.status
    if session.active is None:
        return TurnStatus.INTERRUPTED
    # A settled attempt is `created`, but one that only queued the turn must not run it too.
    only_queued = any(isinstance(event, events.TurnQueued) for event in d.earlier)
    return TurnStatus.QUEUED if only_queued else TurnStatus.RUNNING


def dequeue(
    d: Decision, session: Session, deadline: float | None = None, assigned: Assignment | None = None
) -> NextTurn:
    turn = known_turn(d, session, session.queue[0])
    text = d.index.text(turn.input) or ERASED_MESSAGE
    message = Message.stored(text, turn.input)
    start_turn(
        d, session, turn.id, message, turn.message_id, deadline or turn.deadline, None, assigned
    )
    return NextTurn(id=turn.id, message=jsontext.decode(text))


def _next_turn(d: Decision, session: Session, turn_id: str) -> NextTurn:
    text = d.index.text(known_turn(d, session, turn_id).input) or ERASED_MESSAGE
    return NextTurn(id=turn_id, message=jsontext.decode(text))
