"""Workspaces, and the operations that create conversations in them."""

from sqlalchemy import bindparam, select

from turnlog.domain.aggregates import creation as events
from turnlog.domain.aggregates.workspace import (
    WorkspaceMerged,
    WorkspaceRegistered,
    WorkspaceRemoved,
    survivor_of,
)
from turnlog.domain.commands.creating import no_such_creation
from turnlog.domain.values.frozen import Frozen, Verbatim
from turnlog.domain.values.jsontext import JsonObject
from turnlog.domain.values.states import (
    CreationFailure,
    CreationPhase,
    CreationProgress,
    NextAction,
)
from turnlog.projections.storage.projection import Moment, Projection
from turnlog.projections.storage.rows import Row, Rows
from turnlog.projections.storage.schema import Query, derived, index, number, position, table, text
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
    position("settings"),
    text("owner", null=True),
    text("failure", null=True),
    position("failed", null=True),
    text("host", null=True),
    position("unsettled", null=True),  # Its last step, unless it is ready or was dismissed.
)
index("creations_unsettled", creations.c.unsettled, where=creations.c.unsettled.is_not(None))
index("creations_owner", creations.c.owner, where=creations.c.owner.is_not(None))
index("creations_session", creations.c.session_id, unique=True)

OF_SESSION = Query(select(creations.c.id).where(creations.c.session_id == bindparam("id")))
UNSETTLED = Query(select(creations).where(creations.c.unsettled > 0))
_OF_OWNER = Query(select(creations.c.id).where(creations.c.owner == bindparam("owner")))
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
def _registered(rows: Rows, event: WorkspaceRegistered, _: Moment) -> None:
    rows.replace(workspaces, directory=event.subject, removed=0)


@projection.on(WorkspaceMerged)
def _merged(rows: Rows, event: WorkspaceMerged, _: Moment) -> None:
    rows.update(workspaces, event.subject, merged_into=event.into)


@projection.on(WorkspaceRemoved)
def _removed(rows: Rows, event: WorkspaceRemoved, _: Moment) -> None:
    rows.update(workspaces, event.subject, removed=1)


@projection.on(events.CreationReserved)
def _reserved(rows: Rows, event: events.CreationReserved, at: Moment) -> None:
    rows.insert(
        creations,
        id=event.subject,
        session_id=event.session_id,
        topic_id=event.topic_id,
        directory=event.directory,
        phase=CreationPhase.RESERVED.value,
        settings=at.position,
        owner=event.owner,
        host=event.host,
        unsettled=at.position,
    )


@projection.on(events.CreationStarted)
def _started(rows: Rows, event: events.CreationStarted, at: Moment) -> None:
    started = {"phase": CreationPhase.STARTING.value, "host": event.host, "unsettled": at.position}
    rows.update(creations, event.subject, failure=None, failed=None, **started)


@projection.on(events.CreationReleased)
def _released(rows: Rows, event: events.CreationReleased, at: Moment) -> None:
    rows.update(creations, event.subject, host=None, unsettled=at.position)


@projection.on(events.CreationPublished)
def _published(rows: Rows, event: events.CreationPublished, _: Moment) -> None:
    phase = CreationPhase.READY.value
    rows.update(creations, event.subject, phase=phase, host=None, unsettled=None)


@projection.on(events.CreationFailed)
def _failed(rows: Rows, event: events.CreationFailed, at: Moment) -> None:
    failed = {"phase": CreationPhase.FAILED.value, "failure": event.failure.value, "host": None}
    rows.update(creations, event.subject, failed=at.position, unsettled=at.position, **failed)


@projection.on(events.CreationDismissed)
def _dismissed(rows: Rows, event: events.CreationDismissed, _: Moment) -> None:
    rows.update(creations, event.subject, unsettled=None)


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


def workspace_of(rows: Rows, directory: str) -> str:
    return survivor_of(
        directory, lambda each: (rows.find(workspaces, each) or {}).get("merged_into")
    )


def creations_of(view: View, owner: str) -> list[str]:
    return view.rows.scalars(_OF_OWNER, owner=owner)


def next_action(rows: Rows, failed: Row) -> NextAction:
    action = _AFTER_FAILURE[failed["failure"]]
    still_removed = rows.get(workspaces, workspace_of(rows, failed["directory"]))["removed"]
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
    if view.owner not in (None, row["owner"]):
        raise no_such_creation(name)
    start_failed = row["failure"] == CreationFailure.START_FAILED
    same = ("id", "session_id", "topic_id", "directory", "phase", "failure")
    return Creation(
        workspace=workspace_of(view.rows, row["directory"]),
        settings=view.values([row["settings"]], '{"settings":{}}')[0]["settings"],
        details=view.values([row["failed"]], "{}")[0] if start_failed else None,
        action=next_action(view.rows, row) if row["failure"] else None,
        **{name: row[name] for name in same},
    )
