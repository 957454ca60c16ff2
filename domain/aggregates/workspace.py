"""Workspace: a directory that conversations belong to. Its id is the directory."""

from collections.abc import Callable
from typing import Any

from turnlog.domain.aggregates.aggregate import Aggregate, Event


class WorkspaceRegistered(Event):
    pass


class WorkspaceMerged(Event):
    into: str


class WorkspaceRemoved(Event):
    pass


class Workspace(Aggregate):
    stream_kind = "workspace"

    merged_into: str | None = None
    removed: bool = False

    def changes(self, event: Event) -> dict[str, Any]:
        match event:
            case WorkspaceRegistered():
                return {"removed": False}
            case WorkspaceMerged():
                return {"merged_into": event.into}
            case WorkspaceRemoved():
                return {"removed": True}
        return {}


def survivor_of(directory: str, merged_into: Callable[[str], str | None]) -> str:
    """The directory of the workspace that this one belongs to now, after any merges."""
    while (into := merged_into(directory)) is not None:
        directory = into
    return directory
