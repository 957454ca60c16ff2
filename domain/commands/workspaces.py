"""Registering, merging and removing workspaces."""

from turnlog.domain.aggregates.workspace import (
    Workspace,
    WorkspaceMerged,
    WorkspaceRegistered,
    WorkspaceRemoved,
    survivor_of,
)
from turnlog.domain.deciding.decision import Command, Decision, Result, Scope
from turnlog.domain.errors import Conflict, NotFound


class RegisterWorkspace(Command[Result]):
    scope, emits = Scope.LOG, (WorkspaceRegistered,)

    def decide(self, d: Decision) -> Result:
        workspace = workspace_of(d, self.subject)
        if workspace.version == 0 or workspace.removed:
            d.emit(workspace, WorkspaceRegistered)
        return Result(created=bool(d.events))


class MergeWorkspace(Command[Result]):
    scope, log_wide = Scope.LOG, True

    into: str

    def decide(self, d: Decision) -> Result:
        source, survivor = workspace_of(d, self.subject), workspace_of(d, self.into)
        if source.version and source.id == survivor.id:
            return Result(created=False)
        for workspace in (source, survivor):
            if workspace.version == 0 or workspace.removed:
                raise _unknown(workspace.id)
        _require_unmerged(source, self.subject)
        d.emit(source, WorkspaceMerged, into=survivor.id)
        return Result(created=True)


class RemoveWorkspace(Command[Result]):
    scope, emits = Scope.LOG, (WorkspaceRemoved,)

    def decide(self, d: Decision) -> Result:
        workspace = workspace_of(d, self.subject)
        if workspace.version == 0:
            raise _unknown(workspace.id)
        if workspace.removed:
            return Result(created=False)
        _require_unmerged(workspace, self.subject)
        d.emit(workspace, WorkspaceRemoved)
        return Result(created=True)


def workspace_of(d: Decision, directory: str) -> Workspace:
    """The workspace that a directory belongs to now, after any merges."""
    return d.get(Workspace, survivor_of(directory, lambda each: d.get(Workspace, each).merged_into))


def _require_unmerged(owner: Workspace, directory: str) -> None:
    if owner.id != directory:
        raise Conflict(f"{directory!r} was merged into {owner.id!r}. Name that workspace instead.")


def _unknown(directory: str) -> NotFound:
    return NotFound(f"There is no workspace at {directory!r}. Register it first.")
