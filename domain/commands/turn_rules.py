"""The steps by which any command finds, starts or ends a turn."""

from collections.abc import Mapping

from turnlog.domain.aggregates import session_events as events
from turnlog.domain.aggregates.aggregate import Event
from turnlog.domain.aggregates.root import Root
from turnlog.domain.aggregates.session import ActiveTurn, Session
from turnlog.domain.commands.transcript_edit import TranscriptEdit
from turnlog.domain.context.closing import OpenCalls, closings, open_calls_in
from turnlog.domain.deciding.decision import Decision
from turnlog.domain.deciding.index import KnownTurn
from turnlog.domain.dialects.base import DENIED, UNKNOWN_OUTCOME
from turnlog.domain.errors import Archived, Busy, Conflict, NotFound, NotReady
from turnlog.domain.values import jsontext
from turnlog.domain.values.assignment import NOBODY, Assignment
from turnlog.domain.values.messages import Message
from turnlog.domain.values.states import TurnStatus
from turnlog.domain.values.usage import totals_of

PAST_DEADLINE = "It ran past its deadline."
HOST_LOST = "Its host was lost."
WENT_IDLE = "It stored nothing for too long."
HOST_CLOSED = "Its host closed."
STOPPED = "It was stopped."
WAS_DELETED = "It was deleted."
FAILED = "It failed with an error."
LEFT = "It was stopped before it could finish."
CODES = {
    PAST_DEADLINE: "deadline",
    HOST_LOST: "host_lost",
    WENT_IDLE: "idle",
    HOST_CLOSED: "host_closed",
    STOPPED: "stopped",
    WAS_DELETED: "deleted",
    FAILED: "error",
    LEFT: "cancelled",
}
"""The stable code of each reason that the log gives itself."""


def require_admissible(d: Decision, session: Session) -> None:
    if d.get(Root, session.family_id).archived:
        raise Archived(f"Session {session.id!r} is archived. Restore it, or branch from it.")
    if not session.ready:
        raise NotReady(f"Session {session.id!r} is still being created. Wait until it is ready.")


def start_turn(
    d: Decision,
    session: Session,
    turn_id: str,
    message: Message,
    message_id: str | None,
    deadline: float | None = None,
    notes: str | None = None,
    assigned: Assignment | None = None,
) -> None:
    kind = events.ChildTurnAdmitted if session.parent_id else events.RootTurnAdmitted
    TranscriptEdit.of(d, session).open_turn(
        turn_id,
        message,
        kind,
        notes=notes,
        host=d.host,
        message_id=message_id,
        dequeued=turn_id in session.queue,
        deadline=deadline,
        assigned=assigned,
    )


def end_turn(
    d: Decision,
    session: Session,
    status: TurnStatus,
    reason: str | None = None,
    *,
    stopped: bool = False,
    next_turn_id: str | None = None,
) -> Session:
    """End the turn under way. What it emitted since its last reply becomes a reply."""
    assert session.active is not None
    turn_id = session.active.id
    edit, active = TranscriptEdit.of(d, session), session.active
    if active.assigned and active.host is None:  # It will get no answer now.
        calls = open_calls_of(d, session)
        said = {each: UNKNOWN_OUTCOME if each in active.client_calls else DENIED for each in calls}
        close_calls(d, session, said, edit)
    edit.place_emitted(partial=status is not TurnStatus.COMPLETED)
    return d.emit(
        session,
        events.TurnEnded,
        turn_id=turn_id,
        status=status,
        next_turn_id=next_turn_id,
        stopped=stopped,
        has_reason=reason is not None,
        was_assigned=active.assigned is not None,
        body=reason,
    )


def open_calls_of(d: Decision, session: Session) -> OpenCalls:
    """Those of the turn under way."""
    assert session.active is not None
    texts = d.index.messages(session.id, session.active.start, session.length)
    return open_calls_in([jsontext.decode(text.json) for text in texts])


def close_calls(
    d: Decision, session: Session, said: Mapping[str, str], edit: TranscriptEdit | None = None
) -> None:
    made_up = closings(open_calls_of(d, session), said)
    (edit or TranscriptEdit.of(d, session)).append(
        Message.of(m, jsontext.encode(m)) for m in made_up
    )


def is_lost(d: Decision, turn: ActiveTurn) -> bool:
    host = turn.host
    return host == NOBODY or (host is not None and host != d.host and not d.index.is_alive(host))


def require_unfenced(d: Decision, session: Session) -> None:
    """A host that was thought lost may still be running its agent."""
    if (turn := session.active) and d.host in turn.fenced and d.host != turn.host:
        raise Conflict(f"Turn {turn.id!r} was taken from this host. Stop working on it.")


def orphaned_because(d: Decision, session: Session) -> str | None:
    """Why the running turn counts as orphaned, if it does."""
    turn = session.active
    if turn is None or turn.host is None:
        return None
    if is_lost(d, turn):
        if turn.assigned and turn.may_go_on:  # It is left for a runner, for a while.
            due = d.index.last_used(f"session:{session.id}", Event) + turn.assigned.idle * 1e6
            return HOST_LOST if d.index.has_passed(int(due)) else None
        return HOST_LOST
    return PAST_DEADLINE if turn.deadline is not None and d.index.is_overdue(session.id) else None


def interrupt_orphan(d: Decision, session: Session) -> Session:
    if reason := orphaned_because(d, session):
        stopped = reason is PAST_DEADLINE
        return end_turn(
            d, session, TurnStatus.INTERRUPTED, jsontext.encode(reason), stopped=stopped
        )
    return session


def is_run(active: ActiveTurn | None, turn_id: str, host: str, pauses: int) -> bool:
    """Whether a host is running this turn, and it has not been paused more often than that."""
    return active is not None and (active.id, active.host, active.pauses) == (turn_id, host, pauses)


def record_usage(d: Decision, session: Session, turn_id: str, usage: str) -> Session:
    return d.emit(
        session, events.UsageRecorded, turn_id=turn_id, totals=totals_of(usage), body=usage
    )


def add_usage(d: Decision, session: Session, turn_id: str, usage: str) -> None:
    if d.index.turn(session.id, turn_id) is None:
        known_turn(d, session, turn_id)
        raise Conflict(f"Turn {turn_id!r} is inherited. Add the usage in the session where it ran.")
    d.emit(session, events.UsageAdded, turn_id=turn_id, totals=totals_of(usage), body=usage)


def find_turn(d: Decision, session: Session, turn_id: str) -> KnownTurn | None:
    """A turn of the session's own, or one that it inherited."""
    if d.index.is_new_turn(session.id, turn_id):
        return None
    turn = d.index.turn(session.id, turn_id)
    if turn is None and session.copied and (span := d.index.span(session.id, turn_id)):
        return span.turn
    return turn


def known_turn(d: Decision, session: Session, turn_id: str) -> KnownTurn:
    turn = d.index.turn(session.id, turn_id) or find_turn(d, session, turn_id)
    if turn is None:
        raise NotFound(f"Session {session.id!r} has no turn {turn_id!r}. See `read.turns`.")
    return turn


def is_same(d: Decision, position: int, text: str) -> bool:
    """Whether a stored body holds this text. One that was redacted may have held any."""
    stored = d.index.original(position)
    return stored is None or jsontext.same(stored, text)


def busy(session: Session) -> Busy:
    if session.active:
        return Busy(
            f"Turn {session.active.id!r} is under way in session {session.id!r}. "
            "Try again once it has ended."
        )
    return Busy(
        f"Session {session.id!r} has queued turns. Call `start_queued_turn`, or retract them."
    )


def not_under_way(turn_id: str, status: TurnStatus) -> Conflict:
    return Conflict(
        f"Turn {turn_id!r} is {status}, so it takes no messages or deltas. "
        "Stop working on it; `read.turns` shows what became of it."
    )
