"""The recovery table: unfinished work, judged against which hosts are alive.

A row of `unfinished` is filed under the kind that it would have in the recovery table, and
leaves when the work is settled, so reading costs what is unfinished and no more.
"""

from sqlalchemy import bindparam, select

from turnlog.domain.aggregates import creation
from turnlog.domain.aggregates import session_events as events
from turnlog.domain.aggregates.conversation_copy import CopyCommitted, CopyKept
from turnlog.domain.frozen import Frozen
from turnlog.domain.states import CopyKind, NextAction, TurnStatus
from turnlog.domain.states import RecoveryKind as Kind
from turnlog.projections import inputs
from turnlog.projections.creations import creations, next_action
from turnlog.projections.lineage import copies
from turnlog.projections.sessions import sessions
from turnlog.projections.storage.projection import Place, Projection
from turnlog.projections.storage.rows import Row, Rows
from turnlog.projections.storage.schema import Query, derived, number, table, text
from turnlog.projections.storage.view import View

unfinished = table(
    derived,
    "unfinished",
    text("session_id", key=True),
    text("kind", key=True),
    text("item_id", key=True),  # The turn, call, copy, operation or submission.
    number("shadowed", key=True),  # Above 0 for a call whose id a later call has taken.
    text("host", null=True),
    text("turn_id", null=True),
    number("place", null=True),  # A call's index in the transcript.
    number("position"),
)

_ALL = Query(select(unfinished).order_by(unfinished.c.position, unfinished.c.item_id))
HELD = Query(
    select(*unfinished.c["kind", "session_id", "host"])
    .where(unfinished.c.host.is_not(None))
    .order_by(unfinished.c.position)
)
_OF_SESSION = Query(select(unfinished).where(unfinished.c.session_id == bindparam("id")))
_CREATION_KINDS = (Kind.UNFINISHED_CREATION, Kind.FAILED_CREATION)

projection = Projection()


def _file(
    rows: Rows, session_id: str, kind: Kind, item_id: str, at: Place, **facts: object
) -> None:
    key = {"session_id": session_id, "kind": kind.value, "item_id": item_id, "shadowed": 0}
    rows.insert(unfinished, position=at.position, **key, **facts)


def _settle(rows: Rows, session_id: str, kind: Kind, item_id: str, shadowed: int = 0) -> None:
    rows.delete(unfinished, session_id, kind.value, item_id, shadowed)


def open_calls(rows: Rows, session_id: str) -> list[Row]:
    found = rows.whole(unfinished, _OF_SESSION, id=session_id)
    return [row for row in found if row["kind"] == Kind.UNKNOWN_TOOL_CALL]


def _drop(rows: Rows, found: list[Row]) -> None:
    for row in found:
        _settle(rows, row["session_id"], Kind(row["kind"]), row["item_id"], row["shadowed"])


@projection.on(events.TurnQueued)
def _queued(rows: Rows, event: events.TurnQueued, at: Place) -> None:
    _file(rows, event.subject, Kind.STALLED_QUEUE, event.turn_id, at)


@projection.on(events.TurnRetracted)
def _retracted(rows: Rows, event: events.TurnRetracted, _: Place) -> None:
    _settle(rows, event.subject, Kind.STALLED_QUEUE, event.turn_id)


@projection.on(events.TurnAdmitted)
def _admitted(rows: Rows, event: events.TurnAdmitted, at: Place) -> None:
    if event.dequeued:
        _settle(rows, event.subject, Kind.STALLED_QUEUE, event.turn_id)
    _file(rows, event.subject, Kind.ORPHANED_TURN, event.turn_id, at, host=event.host)


@projection.on(events.TurnResumed)
def _resumed(rows: Rows, event: events.TurnResumed, at: Place) -> None:
    _file(rows, event.subject, Kind.ORPHANED_TURN, event.turn_id, at, host=event.host)


@projection.on(events.TurnPaused, events.TurnEnded)
def _let_go(rows: Rows, event: events.TurnPaused | events.TurnEnded, _: Place) -> None:
    """A host that completed a turn knew how its calls went, answered or not."""
    if isinstance(event, events.TurnEnded) and event.status is TurnStatus.COMPLETED:
        _drop(rows, [c for c in open_calls(rows, event.subject) if c["turn_id"] == event.turn_id])
    _settle(rows, event.subject, Kind.ORPHANED_TURN, event.turn_id)


@projection.on(events.MessagePlaced)
def _paired(rows: Rows, event: events.MessagePlaced, at: Place) -> None:
    """A result answers the nearest earlier call with its id."""
    kind = Kind.UNKNOWN_TOOL_CALL
    for call_id in event.answers:
        _settle(rows, event.subject, kind, call_id)
    for call_id in dict.fromkeys(event.calls):
        if older := rows.find(unfinished, event.subject, kind.value, call_id, 0):
            _settle(rows, event.subject, kind, call_id)
            rows.insert(unfinished, **older | {"shadowed": at.position})
        if call_id in event.unsettled or rows.get(sessions, event.subject)["active_turn_id"]:
            _file(rows, event.subject, kind, call_id, at, turn_id=event.turn_id, place=event.index)


@projection.on(events.TranscriptRewound)
def _rewound(rows: Rows, event: events.TranscriptRewound, _: Place) -> None:
    _drop(rows, [c for c in open_calls(rows, event.subject) if c["place"] >= event.length])


@projection.on(events.CallDismissed)
def _dismissed(rows: Rows, event: events.CallDismissed, _: Place) -> None:
    _drop(rows, [c for c in open_calls(rows, event.subject) if c["item_id"] == event.call_id])


@projection.on(CopyCommitted)
def _copied(rows: Rows, event: CopyCommitted, at: Place) -> None:
    if event.kind is CopyKind.RETRY:
        _file(rows, event.subject, Kind.DRAFT_COPY, event.subject, at, host=event.host)
    elif event.kind is CopyKind.RECOVERY:
        _file(rows, event.subject, Kind.RECOVERY_BRANCH, event.subject, at)


@projection.on(CopyKept)
def _kept(rows: Rows, event: CopyKept, _: Place) -> None:
    for kind in (Kind.DRAFT_COPY, Kind.RECOVERY_BRANCH):
        _settle(rows, event.subject, kind, event.subject)


@projection.on(events.TurnOpened)
def _no_longer_a_draft(rows: Rows, event: events.TurnOpened, _: Place) -> None:
    if event.revision == 1:  # A draft has no change before its first turn.
        _settle(rows, event.subject, Kind.DRAFT_COPY, event.subject)


@projection.on(events.SubmissionBegun)
def _submitted(rows: Rows, event: events.SubmissionBegun, at: Place) -> None:
    _file(rows, event.subject, Kind.UNKNOWN_SUBMISSION, event.submission_id, at, host=event.host)


@projection.on(events.SubmissionSettled)
def _receipted(rows: Rows, event: events.SubmissionSettled, _: Place) -> None:
    _settle(rows, event.subject, Kind.UNKNOWN_SUBMISSION, event.submission_id)


@projection.on(creation.CreationEvent)
def _creation_moved(rows: Rows, event: creation.CreationEvent, at: Place) -> None:
    session_id = rows.get(creations, event.subject)["session_id"]
    for kind in _CREATION_KINDS:
        _settle(rows, session_id, kind, event.subject)
    match event:
        case creation.CreationReserved() | creation.CreationStarted():
            _file(rows, session_id, Kind.UNFINISHED_CREATION, event.subject, at, host=event.host)
        case creation.CreationReleased():
            _file(rows, session_id, Kind.UNFINISHED_CREATION, event.subject, at)
        case creation.CreationFailed():
            _file(rows, session_id, Kind.FAILED_CREATION, event.subject, at)


@projection.on(events.SessionDeleted)
def _deleted(rows: Rows, event: events.SessionDeleted, _: Place) -> None:
    found = rows.whole(unfinished, _OF_SESSION, id=event.subject)
    _drop(rows, [row for row in found if row["kind"] not in _CREATION_KINDS])


class RecoveryRow(Frozen):
    """Something that needs settling. `facts` has the ids that its `action` takes."""

    kind: Kind
    session_id: str
    action: NextAction
    facts: dict[str, str]


_ACTIONS = {
    Kind.ORPHANED_TURN: (NextAction.RECOVER, "turn_id"),
    Kind.UNKNOWN_TOOL_CALL: (NextAction.DISMISS_CALL, "call_id"),
    Kind.STALLED_QUEUE: (NextAction.START_QUEUED_TURN, "turn_id"),
    Kind.DRAFT_COPY: (NextAction.ABANDON_COPY, "target_id"),
    Kind.RECOVERY_BRANCH: (NextAction.KEEP_BRANCH, "branch_id"),
    Kind.UNFINISHED_CREATION: (NextAction.RUN_CREATION, "operation_id"),
    Kind.FAILED_CREATION: (NextAction.RETRY_CREATION, "operation_id"),
    Kind.UNKNOWN_SUBMISSION: (NextAction.SETTLE_SUBMISSION, "submission_id"),
    Kind.INPUT_CONFLICT: (NextAction.RESTORE_INPUT, "conflict_id"),
}


def read_recovery(view: View) -> list[RecoveryRow]:
    found = view.rows.whole(unfinished, _ALL)
    view.rows.preload(sessions, {row["session_id"] for row in found})
    hosts = {row["host"] for row in found}
    gone = {host for host in hosts if not (host and view.is_alive(host))}
    orphans = {
        row["session_id"]
        for row in found
        if row["kind"] == Kind.ORPHANED_TURN and row["host"] in gone
    }
    listed, stalled = [], set()
    for row in found:
        session = view.rows.find(sessions, row["session_id"])
        active = session and session["active_turn_id"]
        if row["kind"] == Kind.STALLED_QUEUE:
            due = not active and row["session_id"] not in stalled
            stalled.add(row["session_id"])
        elif row["kind"] == Kind.UNKNOWN_TOOL_CALL:
            due = not active or row["turn_id"] != active or row["session_id"] in orphans
        else:
            due = row["kind"] == Kind.DRAFT_COPY or row["host"] in gone
        if due:
            listed.append(_described(view.rows, row))
    if view.until is None:
        for session_id, name in view.log.fetch(inputs.CONFLICTS):
            conflict = {"session_id": session_id, "kind": Kind.INPUT_CONFLICT, "item_id": name}
            listed.append(_described(view.rows, conflict))
    return listed


def _described(rows: Rows, row: Row) -> RecoveryRow:
    kind = Kind(row["kind"])
    action, item = _ACTIONS[kind]
    facts = {name: row[name] for name in ("turn_id", "host") if row.get(name)}
    if kind in (Kind.DRAFT_COPY, Kind.RECOVERY_BRANCH):
        facts["source_id"] = rows.get(copies, row["item_id"])["source_id"]
    elif kind is Kind.FAILED_CREATION:
        failed = rows.get(creations, row["item_id"])
        facts |= {"failure": failed["failure"], "directory": failed["directory"]}
        action = next_action(rows, failed)
    facts = {item: row["item_id"]} | facts
    return RecoveryRow(kind=kind, session_id=row["session_id"], action=action, facts=facts)
