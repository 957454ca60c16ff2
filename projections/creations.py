"""Workspaces, and the operations that create conversations in them."""

from sqlalchemy import bindparam, select

from turnlog.domain.aggregates import creation as events
from turnlog.domain.aggregates.workspace import (
    WorkspaceMerged,
    WorkspaceRegistered,
    WorkspaceRemoved,
)
from turnlog.domain.commands.creating import no_such_creation
from turnlog.domain.frozen import Frozen, Verbatim
from turnlog.domain.jsontext import JsonObject
from turnlog.domain.states import CreationFailure, CreationPhase, CreationProgress, NextAction
from turnlog.projections.storage.projection import Place, Projection
from turnlog.projections.storage.rows import Row, Rows
from turnlog.projections.storage.schema import Query, derived, index, number, table, text
from turnlog.projections.storage.view import View

workspaces = table(
    derived,
    "workspaces",
    text("directory", key=True),
    text("merged_into", null=True),
    number("removed"),
)

creations = table(
    derived,
    "creations",
    text("id", key=True),
    text("session_id"),
    text("topic_id"),
    text("directory"),
    text("phase"),
    number("settings"),
    text("failure", null=True),
    number("failed", null=True),  # The position of the failure.
)
index("creations_session", creations.c.session_id, unique=True)

OF_SESSION = Query(select(creations.c.id).where(creations.c.session_id == bindparam("id")))
_PRESENT = Query(
    select(workspaces.c.directory)
    .where(workspaces.c.merged_into.is_(None), workspaces.c.removed == 0)
    .order_by(workspaces.c.directory)
)
_AFTER_FAILURE = {
    CreationFailure.START_FAILED: NextAction.RETRY_CREATION,
    CreationFailure.WORKSPACE_REMOVED: NextAction.REGISTER_WORKSPACE,
    CreationFailure.CREATION_CANCELLED: NextAction.DISMISS_CREATION,
}

projection = Projection()


@projection.on(WorkspaceRegistered)
def _registered(rows: Rows, event: WorkspaceRegistered, _: Place) -> None:
    rows.replace(workspaces, directory=event.subject, removed=0)


@projection.on(WorkspaceMerged)
def _merged(rows: Rows, event: WorkspaceMerged, _: Place) -> None:
    rows.update(workspaces, event.subject, merged_into=event.into)


@projection.on(WorkspaceRemoved)
def _removed(rows: Rows, event: WorkspaceRemoved, _: Place) -> None:
    rows.update(workspaces, event.subject, removed=1)


@projection.on(events.CreationReserved)
def _reserved(rows: Rows, event: events.CreationReserved, at: Place) -> None:
    rows.insert(
        creations,
        id=event.subject,
        session_id=event.session_id,
        topic_id=event.topic_id,
        directory=event.directory,
        phase=CreationPhase.RESERVED.value,
        settings=at.position,
    )


@projection.on(events.CreationStarted)
def _started(rows: Rows, event: events.CreationStarted, _: Place) -> None:
    phase = CreationPhase.STARTING.value
    rows.update(creations, event.subject, phase=phase, failure=None, failed=None)


@projection.on(events.CreationPublished)
def _published(rows: Rows, event: events.CreationPublished, _: Place) -> None:
    rows.update(creations, event.subject, phase=CreationPhase.READY.value)


@projection.on(events.CreationFailed)
def _failed(rows: Rows, event: events.CreationFailed, at: Place) -> None:
    phase, failure = CreationPhase.FAILED.value, event.failure.value
    rows.update(creations, event.subject, phase=phase, failure=failure, failed=at.position)


class Creation(Frozen):
    """One "new conversation" operation.

    `workspace` is the present owner of `directory`. A failed operation has a `failure` and one
    next `action`. `progress` is known only to the host that is running the operation.
    """

    id: str
    session_id: str
    topic_id: str
    directory: str
    workspace: str
    settings: Verbatim[JsonObject]
    phase: CreationPhase
    progress: CreationProgress | None = None
    failure: CreationFailure | None
    details: Verbatim[JsonObject | None]
    action: NextAction | None


def owner_of(rows: Rows, directory: str) -> str:
    while (row := rows.find(workspaces, directory)) and row["merged_into"]:
        directory = row["merged_into"]
    return directory


def next_action(rows: Rows, failed: Row) -> NextAction:
    action = _AFTER_FAILURE[failed["failure"]]
    still_removed = rows.get(workspaces, owner_of(rows, failed["directory"]))["removed"]
    if action is NextAction.REGISTER_WORKSPACE and not still_removed:
        return NextAction.RETRY_CREATION
    return action


def read_workspaces(view: View) -> list[str]:
    return view.rows.scalars(_PRESENT)


def read_creation(view: View, name: str) -> Creation:
    row = view.rows.find(creations, name)
    if row is None:
        operation_id = view.rows.scalar(OF_SESSION, id=name)
        if operation_id is None:
            raise no_such_creation(name)
        row = view.rows.get(creations, operation_id)
    start_failed = row["failure"] == CreationFailure.START_FAILED
    same = ("id", "session_id", "topic_id", "directory", "phase", "failure")
    return Creation(
        workspace=owner_of(view.rows, row["directory"]),
        settings=view.values([row["settings"]], '{"settings":{}}')[0]["settings"],
        details=view.values([row["failed"]], "{}")[0] if start_failed else None,
        action=next_action(view.rows, row) if row["failure"] else None,
        **{name: row[name] for name in same},
    )
