"""Admitting, queueing, pausing and ending turns."""

from turnlog.domain import jsontext
from turnlog.domain.aggregates import session_events as events
from turnlog.domain.aggregates.root import Root
from turnlog.domain.aggregates.session import Session
from turnlog.domain.commands import drafts, submissions
from turnlog.domain.commands.transcript_edit import TranscriptEdit
from turnlog.domain.decision import Command, Decision, Result, key_reused
from turnlog.domain.errors import Archived, Busy, Conflict, NotFound, NotReady
from turnlog.domain.frozen import Frozen, Verbatim
from turnlog.domain.ids import is_id
from turnlog.domain.index import KnownTurn
from turnlog.domain.jsontext import JsonObject
from turnlog.domain.limits import Limits, exceeded
from turnlog.domain.messages import ERASED_MESSAGE, Message
from turnlog.domain.states import Presence, TurnStatus


class NextTurn(Frozen):
    """A queued turn that has just started. Whoever receives it runs it, and finishes it."""

    id: str
    message: Verbatim[JsonObject]


class TurnResult(Result):
    """A turn's state just after the command."""

    turn_id: str
    status: TurnStatus
    next_turn: NextTurn | None = None


class Dequeued(Result):
    next_turn: NextTurn | None = None


class AdmitTurn(Command[TurnResult]):
    turn_id: str
    message: Message
    message_id: str | None = None
    queue: bool = False
    limits: Limits = Limits()

    def decide(self, d: Decision) -> TurnResult:
        session = d.readable(self.subject)
        message_id = self._message_id(d, session)
        session = interrupt_orphan(d, session)
        if earlier := find_turn(d, session, self.turn_id):
            same_input = jsontext.same(d.index.text(earlier.input), self.message.text)
            if not same_input or earlier.message_id != message_id:
                raise Conflict(
                    f"Turn {self.turn_id!r} was admitted with other input. Use a new turn id."
                )
            status = _status_on_repeat(d, session, earlier)
            return TurnResult(created=False, turn_id=self.turn_id, status=status)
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
            start_turn(d, session, self.turn_id, self.message, message_id)
            return TurnStatus.RUNNING
        if not self.queue:
            raise busy(session)
        if len(session.queue) >= self.limits.queued_turns:
            raise exceeded(self.limits, "queued_turns", f"The queue of {session.id!r}")
        d.emit(
            session,
            events.TurnQueued,
            turn_id=self.turn_id,
            message_id=message_id,
            body=self.message.text,
        )
        return TurnStatus.QUEUED


class FinishTurn(Command[TurnResult]):
    turn_id: str
    status: TurnStatus
    usage: str | None = None
    start_next: bool = True
    if_running: bool = False  # Leave the turn alone unless this host is still running it.

    def decide(self, d: Decision) -> TurnResult:
        session = d.readable(self.subject)
        active = session.active if session.active and session.active.id == self.turn_id else None
        if self.if_running and not (active and active.host == d.host):
            status = known_turn(d, session, self.turn_id).status
            return TurnResult(created=False, turn_id=self.turn_id, status=status)
        if active is None:
            return self._repeat(d, session)
        next_id = session.queue[0] if session.queue and self.start_next else None
        if self.usage is not None:
            record_usage(d, session, self.turn_id, self.usage)
        session = d.emit(
            session,
            events.TurnEnded,
            turn_id=self.turn_id,
            status=self.status,
            next_turn_id=next_id,
        )
        started = _dequeue(d, session) if next_id else None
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


class StartQueuedTurn(Command[Dequeued]):
    def decide(self, d: Decision) -> Dequeued:
        session = d.writable(self.subject)
        if earlier := d.repeats(events.TurnAdmitted):
            return Dequeued(created=False, next_turn=_next_turn(d, session, earlier.turn_id))
        if not session.queue:
            return Dequeued(created=False)
        session = interrupt_orphan(d, session)
        if session.active:
            raise busy(session)
        return Dequeued(created=True, next_turn=_dequeue(d, session))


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


class SetWaiting(Command[TurnResult]):
    """Pause a running turn, or resume a waiting one on this host."""

    turn_id: str
    waiting: bool

    def decide(self, d: Decision) -> TurnResult:
        session = d.writable(self.subject)
        status = TurnStatus.WAITING if self.waiting else TurnStatus.RUNNING
        earlier = d.repeats(events.TurnPaused) if self.waiting else d.repeats(events.TurnResumed)
        if earlier:
            if earlier.turn_id != self.turn_id:
                raise key_reused()
            return TurnResult(created=False, turn_id=self.turn_id, status=status)
        if not (session.active and session.active.id == self.turn_id):
            turn = known_turn(d, session, self.turn_id)
            raise Conflict(
                f"Turn {turn.id!r} is {turn.status}. Only a turn under way can pause or resume."
            )
        was_waiting = session.active.host is None
        if self.waiting and not was_waiting:
            d.emit(session, events.TurnPaused, turn_id=self.turn_id)
        elif was_waiting and not self.waiting:
            d.emit(session, events.TurnResumed, turn_id=self.turn_id, host=d.host)
        return TurnResult(created=bool(d.events), turn_id=self.turn_id, status=status)


def require_admissible(d: Decision, session: Session) -> None:
    if d.get(Root, session.family_id).archived:
        raise Archived(f"Session {session.id!r} is archived. Restore it, or branch from it.")
    if not session.ready:
        raise NotReady(f"Session {session.id!r} is still being created. Wait until it is ready.")


def start_turn(
    d: Decision, session: Session, turn_id: str, message: Message, message_id: str | None
) -> None:
    kind = events.ChildTurnAdmitted if session.parent_id else events.RootTurnAdmitted
    TranscriptEdit.of(d, session).open_turn(
        turn_id,
        message,
        kind,
        host=d.host,
        message_id=message_id,
        dequeued=turn_id in session.queue,
    )


def end_turn(d: Decision, session: Session, status: TurnStatus) -> Session:
    """End the turn under way, if there is one, and start no queued turn."""
    if session.active is None:
        return session
    return d.emit(session, events.TurnEnded, turn_id=session.active.id, status=status)


def interrupt_orphan(d: Decision, session: Session) -> Session:
    host = session.active and session.active.host
    if host and host != d.host and not d.index.is_alive(host):
        return end_turn(d, session, TurnStatus.INTERRUPTED)
    return session


def record_usage(d: Decision, session: Session, turn_id: str, usage: str) -> None:
    totals = {
        name: amount
        for name, amount in jsontext.decode(usage).items()
        if is_id(name) and type(amount) in (int, float) and abs(amount) < 2**63
    }
    d.emit(session, events.UsageRecorded, turn_id=turn_id, totals=totals, body=usage)


def find_turn(d: Decision, session: Session, turn_id: str) -> KnownTurn | None:
    turn = d.index.turn(session.id, turn_id)
    if turn is None and session.copied and (span := d.index.span(session.id, turn_id)):
        return span.turn
    return turn


def known_turn(d: Decision, session: Session, turn_id: str) -> KnownTurn:
    turn = find_turn(d, session, turn_id)
    if turn is None:
        raise NotFound(f"Session {session.id!r} has no turn {turn_id!r}. See `read.turns`.")
    return turn


def busy(session: Session) -> Busy:
    if session.active:
        return Busy(
            f"Turn {session.active.id!r} is under way in session {session.id!r}. "
            "Try again once it has ended."
        )
    return Busy(
        f"Session {session.id!r} has queued turns. Call `start_queued_turn`, or retract them."
    )


def _status_on_repeat(d: Decision, session: Session, turn: KnownTurn) -> TurnStatus:
    if turn.status is not TurnStatus.RUNNING:
        return turn.status
    if session.active is None:
        return TurnStatus.INTERRUPTED
    # A settled attempt is `created`, but one that only queued the turn must not run it too.
    only_queued = any(isinstance(event, events.TurnQueued) for event in d.earlier)
    return TurnStatus.QUEUED if only_queued else TurnStatus.RUNNING


def _dequeue(d: Decision, session: Session) -> NextTurn:
    turn = known_turn(d, session, session.queue[0])
    text = d.index.text(turn.input) or ERASED_MESSAGE
    start_turn(d, session, turn.id, Message.stored(text, turn.input), turn.message_id)
    return NextTurn(id=turn.id, message=jsontext.decode(text))


def _next_turn(d: Decision, session: Session, turn_id: str) -> NextTurn:
    text = d.index.text(known_turn(d, session, turn_id).input) or ERASED_MESSAGE
    return NextTurn(id=turn_id, message=jsontext.decode(text))
