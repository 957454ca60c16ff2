"""Workspaces, and creating conversations in them."""

from dataclasses import dataclass

from tests.faults.model.state import Name, Session, State, refuse
from turnlog import Conflict, NotFound


@dataclass(eq=False)
class Workspace:
    directory: str
    merged_into: "Workspace | None" = None
    removed: bool = False

    @property
    def survivor(self):
        return self.merged_into.survivor if self.merged_into else self


@dataclass(eq=False)
class Creation:
    workspace: Workspace
    settings: dict
    session_id: Name
    host: object
    owner: str | None
    phase: str = "reserved"
    failure: str | None = None
    dismissed: bool = False
    touched_at: int = 0


class CreationRules(State):
    def register_workspace(self, directory):
        known = directory in self.workspaces
        workspace = self.workspaces.setdefault(directory, Workspace(directory)).survivor
        created, workspace.removed = workspace.removed or not known, False
        return {"created": created}

    def merge_workspace(self, directory, into):
        refuse((NotFound, directory not in self.workspaces or into not in self.workspaces))
        merged, survivor = self.workspaces[directory].survivor, self.workspaces[into].survivor
        if merged is survivor:
            return {"created": False}
        refuse((NotFound, merged.removed or survivor.removed))
        refuse((Conflict, merged.directory != directory))
        merged.merged_into = survivor
        return {"created": True}

    def remove_workspace(self, directory):
        refuse((NotFound, directory not in self.workspaces))
        workspace = self.workspaces[directory].survivor
        refuse((Conflict, workspace.directory != directory and not workspace.removed))
        created, workspace.removed = not workspace.removed, True
        return {"created": created}

    def reserve_creation(self, operation_id, directory, settings, owner):
        if creation := self.creations.get(operation_id):
            refuse((Conflict, creation.settings != settings and not self.is_erased(creation)))
            return {"created": False, "session_id": creation.session_id}
        workspace = self.workspaces.setdefault(directory, Workspace(directory))
        creation = Creation(workspace, settings, Name(), self.host, owner)
        self.creations[operation_id] = creation
        self._fail_if_doomed(creation)
        return {"created": True, "session_id": creation.session_id}

    def dismiss_creation(self, operation_id):
        creation = self.creations[operation_id]
        refuse((Conflict, creation.phase != "failed"))
        created, creation.dismissed = not creation.dismissed, True
        return {"created": created}

    def begin_creation(self, operation_id, retry):
        """`run_creation` or `retry_creation`, as far as the start function. Is that called?"""
        creation = self.creations[operation_id]
        restarts = retry and creation.phase == "failed" and creation.failure != "creation_cancelled"
        resumes = creation.phase == "starting" and creation.host not in self.alive - {self.host}
        if not (creation.phase == "reserved" or restarts or resumes) or self._fail_if_doomed(
            creation
        ):
            return False
        creation.phase, creation.failure, creation.dismissed = "starting", None, False
        creation.host = self.host
        if creation.session_id.value not in self.sessions:
            about = {"owner": creation.owner, "workspace": creation.workspace, "ready": False}
            self.add(Session(creation.session_id, ("creation", operation_id), **about))
        return True

    def end_creation(self, operation_id, raised):
        creation = self.creations[operation_id]
        if creation.phase != "starting" or self._fail_if_doomed(creation):
            return
        creation.phase, creation.failure = ("failed", "start_failed") if raised else ("ready", None)
        creation.host, self.sessions[creation.session_id.value].ready = None, not raised

    def release_creation(self, operation_id):
        creation = self.creations[operation_id]
        if (creation.phase, creation.host) == ("starting", self.host):
            creation.host = None

    def is_erased(self, creation):
        session = self.sessions.get(creation.session_id.value)
        return session is not None and session.purged

    def _fail_if_doomed(self, creation):
        session = self.sessions.get(creation.session_id.value)
        if session and (session.gone or session.archived):
            failure = "creation_cancelled"
        elif creation.workspace.survivor.removed:
            failure = "workspace_removed"
        else:
            return False
        if creation.failure != failure:
            creation.dismissed, creation.touched_at = False, self.time
        creation.phase, creation.failure, creation.host = "failed", failure, None
        return True
