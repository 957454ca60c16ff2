"""The recovery table: unfinished work, judged against which hosts are alive.

A row of `unfinished` is filed under the kind that it would have in the recovery table, and
leaves when the work is settled, so reading costs what is unfinished and no more.
"""

from collections.abc import Callable

from sqlalchemy import select

from turnlog.domain.aggregates import session_events as events
from turnlog.domain.aggregates.conversation_copy import CopyCommitted, CopyKept
from turnlog.domain.context.open_calls import OpenCall, open_calls_after
from turnlog.domain.values.frozen import Frozen
from turnlog.domain.values.states import CopyKind, NextAction
from turnlog.domain.values.states import RecoveryKind as Kind
from turnlog.projections import inputs
from turnlog.projections.sessions.creations import UNSETTLED, creations, next_action
from turnlog.projections.sessions.lineage import copies
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage.projection import Moment, Projection
from turnlog.projections.storage.rows import Row, Rows
from turnlog.projections.storage.schema import Query, derived, number, position, table, text, time
from turnlog.projections.storage.view import View

unfinished = table(
    derived,
    "unfinished",
    text("session_id", key=True),
    text("kind", key=True),
    text("item_id", key=True),  # The turn, call, copy or submission.
    position("shadowed", key=True),  # Above 0 for a call whose id a later call has taken.
    text("host", null=True),
    text("turn_id", null=True),
    number("place", null=True),  # A call's index in the transcript.
    time("due", null=True),  # A running turn's deadline.
    position("position"),
)

_ALL = Query(select(unfinished).order_by(unfinished.c.position, unfinished.c.item_id))
HELD = Query(
    select(unfinished).where(unfinished.c.host.is_not(None)).order_by(unfinished.c.position)
)

projection = Projection()


def _file(
    rows: Rows,
    session_id: str,
    kind: Kind,
    item_id: str,
    at: Moment,
    again: bool = False,
    **facts: object,
) -> None:
    key = {"session_id": session_id, "kind": kind.value, "item_id": item_id, "shadowed": 0}
    file = rows.replace if again else rows.insert
    file(unfinished, position=at.position, **key, **facts)


def _settle(rows: Rows, session_id: str, kind: Kind, item_id: str, shadowed: int = 0) -> None:
    rows.delete(unfinished, session_id, kind.value, item_id, shadowed)


def open_calls(rows: Rows, session_id: str) -> list[OpenCall]:
    return [
        OpenCall(row["item_id"], row["shadowed"], row["turn_id"], row["place"], row["position"])
        for row in rows.group(unfinished, session_id)
        if row["kind"] == Kind.UNKNOWN_TOOL_CALL
    ]


def is_orphan(row: Row, is_alive: Callable[[str], bool], now: Callable[[], int]) -> bool:
    """Whether the host that a row rests with is gone, or its time is up."""
    return not is_alive(row["host"]) or (row["due"] is not None and row["due"] <= now())


@projection.on(events.TurnQueued)
def _queued(rows: Rows, event: events.TurnQueued, at: Moment) -> None:
    _file(rows, event.subject, Kind.STALLED_QUEUE, event.turn_id, at)


@projection.on(events.TurnRetracted)
def _retracted(rows: Rows, event: events.TurnRetracted, _: Moment) -> None:
    _settle(rows, event.subject, Kind.STALLED_QUEUE, event.turn_id)


@projection.on(events.TurnAdmitted)
def _admitted(rows: Rows, event: events.TurnAdmitted, at: Moment) -> None:
    if event.dequeued:
        _settle(rows, event.subject, Kind.STALLED_QUEUE, event.turn_id)


@projection.on(events.TurnAdmitted, events.TurnResumed)
def _running(rows: Rows, event: events.TurnAdmitted | events.TurnResumed, at: Moment) -> None:
    again = isinstance(event, events.TurnResumed)  # A runner may take it from a lost host.
    due = None if event.deadline is None else at.time + round(event.deadline * 1_000_000)
    _file(
        rows, event.subject, Kind.ORPHANED_TURN, event.turn_id, at, again, host=event.host, due=due
    )


@projection.on(events.TurnPaused, events.TurnEnded)
def _let_go(rows: Rows, event: events.TurnPaused | events.TurnEnded, _: Moment) -> None:
    _settle(rows, event.subject, Kind.ORPHANED_TURN, event.turn_id)


@projection.on(
    events.MessagePlaced, events.TurnEnded, events.TranscriptRewound, events.CallDismissed
)
def _paired(rows: Rows, event: events.SessionEvent, at: Moment) -> None:
    if isinstance(event, events.MessagePlaced) and not (event.calls or event.answers):
        return
    session_id, kind = event.subject, Kind.UNKNOWN_TOOL_CALL
    in_turn = rows.get(sessions, session_id)["active_turn_id"] is not None
    before = set(open_calls(rows, session_id))
    after = set(open_calls_after(list(before), event, at.position, in_turn=in_turn))
    for call in before - after:
        _settle(rows, session_id, kind, call.call_id, call.shadowed)
    for call_id, shadowed, turn_id, place, made_at in after - before:
        key = {"session_id": session_id, "kind": kind.value, "item_id": call_id}
        rows.insert(
            unfinished, shadowed=shadowed, turn_id=turn_id, place=place, position=made_at, **key
        )


@projection.on(CopyCommitted)
def _copied(rows: Rows, event: CopyCommitted, at: Moment) -> None:
    if event.kind is CopyKind.RETRY:
        _file(rows, event.subject, Kind.DRAFT_COPY, event.subject, at, host=event.host)
    elif event.kind is CopyKind.RECOVERY:
        _file(rows, event.subject, Kind.RECOVERY_BRANCH, event.subject, at)


@projection.on(CopyKept)
def _kept(rows: Rows, event: CopyKept, _: Moment) -> None:
    for kind in (Kind.DRAFT_COPY, Kind.RECOVERY_BRANCH):
        _settle(rows, event.subject, kind, event.subject)


@projection.on(events.TurnOpened)
def _no_longer_a_draft(rows: Rows, event: events.TurnOpened, _: Moment) -> None:
    if event.revision == 1:  # A draft has no change before its first turn.
        _settle(rows, event.subject, Kind.DRAFT_COPY, event.subject)


@projection.on(events.SubmissionBegun)
def _submitted(rows: Rows, event: events.SubmissionBegun, at: Moment) -> None:
    _file(rows, event.subject, Kind.UNKNOWN_SUBMISSION, event.submission_id, at, host=event.host)


@projection.on(events.SubmissionSettled)
def _receipted(rows: Rows, event: events.SubmissionSettled, _: Moment) -> None:
    _settle(rows, event.subject, Kind.UNKNOWN_SUBMISSION, event.submission_id)


@projection.on(events.SessionDeleted)
def _deleted(rows: Rows, event: events.SessionDeleted, _: Moment) -> None:
    for row in rows.group(unfinished, event.subject):
        _settle(rows, event.subject, Kind(row["kind"]), row["item_id"], row["shadowed"])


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
    found = view.rows.whole(unfinished, _ALL) + _unsettled_creations(view.rows)
    found.sort(key=lambda row: row["position"])
    if view.until is None:
        found += [
            {"session_id": session_id, "kind": Kind.INPUT_CONFLICT, "item_id": name, "host": None}
            for session_id, name in inputs.all_conflicts(view)
        ]
    view.rows.preload(sessions, {row["session_id"] for row in found})
    orphans = {
        row["session_id"]
        for row in found
        if row["kind"] == Kind.ORPHANED_TURN and is_orphan(row, view.is_alive, view.now)
    }
    listed, stalled = [], set()
    for row in found:
        session = view.rows.find(sessions, row["session_id"])
        if view.owner not in (None, (session or row).get("owner")):
            continue
        active = session and session["active_turn_id"]
        if row["kind"] == Kind.STALLED_QUEUE:
            due = not active and row["session_id"] not in stalled
            stalled.add(row["session_id"])
        elif row["kind"] == Kind.UNKNOWN_TOOL_CALL:
            due = not active or row["turn_id"] != active or row["session_id"] in orphans
        elif row["kind"] == Kind.ORPHANED_TURN:
            due = row["session_id"] in orphans
        else:
            due = row["kind"] == Kind.DRAFT_COPY or not (row["host"] and view.is_alive(row["host"]))
        if due:
            listed.append(_described(view.rows, row))
    return listed


def _unsettled_creations(rows: Rows) -> list[Row]:
    return [
        row
        | {"item_id": row["id"], "position": row["unsettled"]}
        | {"kind": Kind.FAILED_CREATION if row["failure"] else Kind.UNFINISHED_CREATION}
        for row in rows.whole(creations, UNSETTLED)
    ]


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
