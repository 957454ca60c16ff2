"""The steps of a creation operation: reserve, start, then publish or fail."""

from turnlog.domain.aggregates import creation as events
from turnlog.domain.aggregates.aggregate import Event
from turnlog.domain.aggregates.creation import Creation
from turnlog.domain.aggregates.root import Root
from turnlog.domain.aggregates.session import Session
from turnlog.domain.aggregates.session_events import (
    SessionCreated,
    SessionDeleted,
    SessionReadied,
    TextErased,
)
from turnlog.domain.aggregates.workspace import WorkspaceRegistered
from turnlog.domain.commands.sessions import details, require_unused
from turnlog.domain.commands.workspaces import workspace_of
from turnlog.domain.deciding.decision import Command, Decision, R, Result, Scope
from turnlog.domain.errors import Conflict, NotFound
from turnlog.domain.values import jsontext
from turnlog.domain.values.ids import derive_id
from turnlog.domain.values.states import CreationFailure, CreationPhase


class Reserved(Result):
    session_id: str
    topic_id: str


class _CreationCommand(Command[R]):
    scope = Scope.OPERATION


class ReserveCreation(_CreationCommand[Reserved]):
    directory: str
    title: str
    settings: str | None = None
    owner: str | None = None

    def decide(self, d: Decision) -> Reserved:
        creation = d.get(Creation, self.subject)
        session_id, topic_id = derive_id("session", self.subject), derive_id("topic", self.subject)
        if creation.phase is not None:
            _known(d, creation.id)
            self._require_same(d, creation)
            return Reserved(created=False, session_id=session_id, topic_id=topic_id)
        require_unused(d.get(Session, session_id))
        workspace = workspace_of(d, self.directory)
        if workspace.version == 0:
            d.emit(workspace, WorkspaceRegistered)
        creation = d.emit(
            creation,
            events.CreationReserved,
            session_id=session_id,
            topic_id=topic_id,
            directory=self.directory,
            host=d.host,
            owner=d.owner_for(self.owner),
            body=f'{{"title":{self.title},"settings":{self.settings or "{}"}}}',
        )
        _fail_if_obstructed(d, creation)
        return Reserved(created=True, session_id=session_id, topic_id=topic_id)

    def _require_same(self, d: Decision, creation: Creation) -> None:
        same = workspace_of(d, creation.directory).id == workspace_of(d, self.directory).id
        if frozen := _frozen(d, creation):
            same &= self.title in ("null", frozen["title"])
            same &= self.settings is None or jsontext.same(self.settings, frozen["settings"])
        if not same or self.owner not in (None, creation.owner):
            raise Conflict(
                f"Operation {creation.id!r} was reserved with another directory or other "
                "settings. Repeat those, or use a new operation id."
            )


class StartCreation(_CreationCommand[Result]):
    """Take an operation for this host. `created` says that the host must now run it."""

    retry: bool = False

    def decide(self, d: Decision) -> Result:
        creation = _known(d, self.subject)
        if not self._is_free(d, creation) or _fail_if_obstructed(d, creation):
            return Result(created=False)
        session = d.get(Session, creation.session_id)
        if session.ready:  # Otherwise an earlier start of this operation made it.
            require_unused(session)
            d.emit(
                session,
                SessionCreated,
                root_id=session.id,
                family_id=session.id,
                origin="run",
                owner=creation.owner,
                workspace=workspace_of(d, creation.directory).id,
                ready=False,
                body=details(_frozen(d, creation)["title"]),
            )
        d.emit(creation, events.CreationStarted, host=d.host)
        return Result(created=True)

    def _is_free(self, d: Decision, creation: Creation) -> bool:
        match creation.phase:
            case CreationPhase.STARTING:
                host = creation.host
                return host is None or host == d.host or not d.index.is_alive(host)
            case CreationPhase.FAILED:
                return self.retry and creation.failure is not CreationFailure.CREATION_CANCELLED
        return creation.phase is CreationPhase.RESERVED


class Checked(Result):
    go_on: bool


class CheckCreation(_CreationCommand[Checked]):
    """While its directory is away: whether this host should keep waiting for it."""

    def decide(self, d: Decision) -> Checked:
        creation = _known(d, self.subject)
        go_on = _is_mine(d, creation) and not _fail_if_obstructed(d, creation)
        return Checked(created=bool(d.events), go_on=go_on)


class EndCreation(_CreationCommand[Result]):
    """Publish an operation that this host started, or with `error` fail it."""

    error: str | None = None

    def decide(self, d: Decision) -> Result:
        creation = _known(d, self.subject)
        if not _is_mine(d, creation) or _fail_if_obstructed(d, creation):
            return Result(created=bool(d.events))
        if self.error is None:
            d.emit(d.get(Session, creation.session_id), SessionReadied)
            d.emit(creation, events.CreationPublished)
        else:
            failure = CreationFailure.START_FAILED
            d.emit(creation, events.CreationFailed, failure=failure, body=self.error)
        return Result(created=True)


class ReleaseCreation(_CreationCommand[Result]):
    def decide(self, d: Decision) -> Result:
        creation = _known(d, self.subject)
        if _is_mine(d, creation):
            d.emit(creation, events.CreationReleased)
        return Result(created=bool(d.events))


class DismissCreation(_CreationCommand[Result]):
    emits = (events.CreationDismissed,)

    def repeat(self, d: Decision) -> Result:
        _known(d, self.subject)
        return Result(created=False)

    def decide(self, d: Decision) -> Result:
        creation = _known(d, self.subject)
        if creation.dismissed:
            return Result(created=False)
        if creation.phase is not CreationPhase.FAILED:
            raise Conflict(f"Operation {creation.id!r} has not failed. Call `run_creation`.")
        d.emit(creation, events.CreationDismissed)
        return Result(created=True)


class Retired(Result):
    sessions: tuple[str, ...]


class RetireCreation(_CreationCommand[Retired]):
    """Give an operation that never started a deleted session, so that a purge reaches its text.

    With `idle_before`, one that was touched since then is left alone. `sessions` names the session.
    """

    idle_before: int | None = None
    dry_run: bool = False

    def decide(self, d: Decision) -> Retired:
        creation = _known(d, self.subject)
        d.owner = None  # The operation is the caller's, whoever has its session's id.
        session = d.get(Session, creation.session_id)
        if session.version and d.index.session(session.id).owner != creation.owner:
            settings = d.index.unerased([d.index.reservation(creation.id)])
            if settings:  # Another session has taken its id, and is not this owner's to purge.
                d.emit(session, TextErased, positions=settings)
            return Retired(created=bool(settings), sessions=())
        touched = d.index.last_used(f"creation:{creation.id}", Event)
        if session.version or (self.idle_before is not None and touched >= self.idle_before):
            return Retired(created=False, sessions=())
        if self.dry_run:
            return Retired(created=False, sessions=(session.id,))
        ancestry = {"root_id": session.id, "family_id": session.id}
        about = {"origin": "run", "owner": creation.owner, "ready": False, "body": details()}
        d.emit(d.emit(session, SessionCreated, **ancestry, **about), SessionDeleted)
        d.emit(creation, events.CreationFailed, failure=CreationFailure.CREATION_CANCELLED)
        d.emit(creation, events.CreationDismissed)
        return Retired(created=True, sessions=(session.id,))


def cancel_creation(d: Decision, deleted: Session) -> None:
    """Fail the operation of a session that never became ready. A dismissed one stays dismissed."""
    creation = d.get(Creation, d.index.creation_of(deleted.id))
    if creation.failure is not CreationFailure.CREATION_CANCELLED:
        d.emit(creation, events.CreationFailed, failure=CreationFailure.CREATION_CANCELLED)
        if creation.dismissed:
            d.emit(creation, events.CreationDismissed)


def no_such_creation(operation_id: str) -> NotFound:
    return NotFound(f"There is no creation {operation_id!r}. Call `reserve_creation` first.")


def _known(d: Decision, operation_id: str) -> Creation:
    creation = d.get(Creation, operation_id)
    if creation.phase is None or d.owner not in (None, creation.owner):
        raise no_such_creation(operation_id)
    return creation


def _is_mine(d: Decision, creation: Creation) -> bool:
    return creation.phase is CreationPhase.STARTING and creation.host == d.host


def _frozen(d: Decision, creation: Creation) -> dict[str, str]:
    """The JSON text of the title and of the settings; nothing, once they are erased."""
    body = d.index.text(d.index.reservation(creation.id)) or "{}"
    return {name: jsontext.encode(value) for name, value in jsontext.decode(body).items()}


def _fail_if_obstructed(d: Decision, creation: Creation) -> bool:
    session = d.get(Session, creation.session_id)
    if session.presence.gone or d.get(Root, session.id).archived:
        failure = CreationFailure.CREATION_CANCELLED
    elif workspace_of(d, creation.directory).removed:
        failure = CreationFailure.WORKSPACE_REMOVED
    else:
        return False
    if creation.failure is not failure:
        d.emit(creation, events.CreationFailed, failure=failure)
    return True
