"""Registering, merging and removing workspaces."""

from turnlog.domain.aggregates.workspace import (
    Workspace,
    WorkspaceMerged,
    WorkspaceRegistered,
    WorkspaceRemoved,
)
from turnlog.domain.decision import Command, Decision, Result
from turnlog.domain.errors import Conflict, NotFound


class RegisterWorkspace(Command[Result]):
    def decide(self, d: Decision) -> Result:
        workspace = owner_of(d, self.subject)
        if not d.repeats(WorkspaceRegistered) and (workspace.version == 0 or workspace.removed):
            d.emit(workspace, WorkspaceRegistered)
        return Result(created=bool(d.events))


class MergeWorkspace(Command[Result]):
    into: str

    def decide(self, d: Decision) -> Result:
        source, survivor = owner_of(d, self.subject), owner_of(d, self.into)
        if source.version and source.id == survivor.id:
            return Result(created=False)
        for workspace in (source, survivor):
            if workspace.version == 0 or workspace.removed:
                raise _unknown(workspace.id)
        _require_unmerged(source, self.subject)
        d.emit(source, WorkspaceMerged, into=survivor.id)
        return Result(created=True)


class RemoveWorkspace(Command[Result]):
    def decide(self, d: Decision) -> Result:
        workspace = owner_of(d, self.subject)
        if workspace.version == 0:
            raise _unknown(workspace.id)
        if d.repeats(WorkspaceRemoved) or workspace.removed:
            return Result(created=False)
        _require_unmerged(workspace, self.subject)
        d.emit(workspace, WorkspaceRemoved)
        return Result(created=True)


def owner_of(d: Decision, directory: str) -> Workspace:
    """The workspace that a directory belongs to now, after any merges."""
    workspace = d.get(Workspace, directory)
    while workspace.merged_into is not None:
        workspace = d.get(Workspace, workspace.merged_into)
    return workspace


def _require_unmerged(owner: Workspace, directory: str) -> None:
    if owner.id != directory:
        raise Conflict(f"{directory!r} was merged into {owner.id!r}. Name that workspace instead.")


def _unknown(directory: str) -> NotFound:
    return NotFound(f"There is no workspace at {directory!r}. Register it first.")
