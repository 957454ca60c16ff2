"""The turns that were sent through a runner and have not ended, by which runners find work."""

from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from turnlog.domain.aggregates import session_events as events
from turnlog.domain.values.assignment import NOBODY
from turnlog.domain.values.jsontext import JsonObject
from turnlog.domain.values.messages import ERASED_MESSAGE
from turnlog.domain.values.states import RecoveryKind
from turnlog.projections.recovery import unfinished
from turnlog.projections.sessions.table import CHILDREN, sessions, stored
from turnlog.projections.storage.projection import Moment, Projection
from turnlog.projections.storage.rows import Rows
from turnlog.projections.storage.schema import Query, derived, index, number, table, text
from turnlog.projections.storage.view import View
from turnlog.projections.turns.deltas import deltas
from turnlog.projections.turns.table import turns

assignments = table(
    derived,
    "assignments",
    text("session_id", key=True),
    text("turn_id", key=True),
    text("runner"),
    number("idle"),  # In milliseconds.
)
index("assignments_runner", assignments.c.runner)

_c = assignments.c
_of_runner = (
    select(_c.session_id)
    .join_from(assignments, sessions, sessions.c.id == _c.session_id)
    .where(_c.runner == bindparam("runner"))
)
_last_delta = select(func.max(deltas.c.number)).where(
    deltas.c.session_id == sessions.c.id, deltas.c.turn_id == sessions.c.active_turn_id
)
_host = select(func.max(unfinished.c.host)).where(
    unfinished.c.session_id == _c.session_id, unfinished.c.kind == bindparam("kind")
)
_progress = sessions.c.version, _last_delta.scalar_subquery()
_STARTABLE = Query(_of_runner.where(sessions.c.active_turn_id.is_(None)))
_UNDER_WAY = Query(
    _of_runner.add_columns(_c.turn_id, _c.idle, _host.scalar_subquery(), *_progress).where(
        sessions.c.active_turn_id == _c.turn_id
    )
)
_PROGRESS = Query(select(*_progress).where(sessions.c.id == bindparam("id")))

projection = Projection()


@projection.on(events.TurnQueued, events.TurnAdmitted)
def _sent(rows: Rows, event: events.TurnQueued | events.TurnAdmitted, _: Moment) -> None:
    if isinstance(event, events.TurnAdmitted) and event.dequeued:
        rows.delete(assignments, event.subject, event.turn_id)
    if assigned := event.assigned:
        facts = {"runner": assigned.runner, "idle": round(assigned.idle * 1000)}
        rows.insert(assignments, session_id=event.subject, turn_id=event.turn_id, **facts)


@projection.on(events.TurnEnded, events.TurnRetracted)
def _ended(rows: Rows, event: events.TurnEnded | events.TurnRetracted, _: Moment) -> None:
    if isinstance(event, events.TurnRetracted) or event.was_assigned:
        rows.delete(assignments, event.subject, event.turn_id)


class Running(NamedTuple):
    """`version` and `last_delta` change whenever its session stores anything."""

    session_id: str
    turn_id: str
    idle: int
    host: str
    version: int
    last_delta: int | None


def startable(view: View, runner: str) -> set[str]:
    """The free sessions that have a turn queued for this runner."""
    return set(view.rows.scalars(_STARTABLE, runner=runner))


def running(view: View, runner: str) -> tuple[list[Running], set[str]]:
    """The runner's running turns on all hosts, and those of the hosts that are lost."""
    rows = view.rows.fetch(_UNDER_WAY, runner=runner, kind=RecoveryKind.ORPHANED_TURN.value)
    found = [each for each in map(Running._make, rows) if each.host]
    hosts = {each.host for each in found}
    return found, {host for host in hosts if host == NOBODY or not view.is_alive(host)}


def progress_of_children(view: View, session_id: str) -> list[object]:
    found = view.rows.scalars(CHILDREN, id=session_id)
    for child_id in found:  # It grows as it is walked.
        found += view.rows.scalars(CHILDREN, id=child_id)
    return [view.rows.fetch(_PROGRESS, id=child_id) for child_id in found]


def owner_and_input(view: View, session_id: str, turn_id: str) -> tuple[str | None, JsonObject]:
    owner, at = (
        stored(view, session_id)["owner"],
        view.rows.get(turns, session_id, turn_id)["input"],
    )
    return owner, view.by_position([at], ERASED_MESSAGE)[at]
