"""Sessions, their children and scratchpads, and their deletion."""

from tests.faults.model.state import Name, Session, State, refuse
from turnlog import Busy, Conflict, NotFound, OwnershipError


class SessionRules(State):
    def create_session(self, id, title=None, owner=None):
        made_by = ("create", title, owner)
        if session := self.unburied(id):
            refuse((OwnershipError, session.state == "bound"))
            refuse((Conflict, session.made_by != made_by))
        else:
            self.add(Session(Name(id), made_by, title=title, owner=owner))
        return {"created": session is None}

    def spawn_child(self, parent_id, id, title=None):
        parent, made_by = self.writable(parent_id), ("spawn", parent_id, title)
        child = self.unburied(id)
        if child and child.state != "bound":
            refuse((Conflict, child.made_by != made_by))
            return {"created": False}
        refuse((OwnershipError, child and child.root is not parent.root))
        inherited = {"owner": parent.owner, "workspace": parent.workspace}
        stored = self.add(Session(Name(id), made_by, title=title, parent=parent, **inherited))
        stored.pads = child.pads if child else {}
        return {"created": True}

    def update_session(self, id, title):
        session = self.writable(id)
        if changed := session.titled.title != title:
            session.titled.title, session.titled.titled_in = title, session
        return {"created": changed}

    def archive(self, id):
        return self._set_archived(self.writable(id), True)

    def restore(self, id):
        return self._set_archived(self.writable(id), False)

    def _set_archived(self, session, archived):
        original = session.root.family[0]
        changed, original.archived = original.archived != archived, archived
        if changed and archived and not original.ready:
            self._fail_if_doomed(self.creations[original.made_by[1]])
        return {"created": changed}

    def think(self, session_id, thought, agent, root_id=None):
        session, root = self.unburied(session_id), self.sessions.get(root_id)
        if session:
            refuse(
                (OwnershipError, root_id and session.root is not root),
                (Conflict, session.state == "draft"),
            )
        else:
            refuse((OwnershipError, self.unburied(root_id) is None or root.parent))
            self.writable(root_id)
            session = self.add(Session(Name(session_id), ("think",), "bound", parent=root))
        session.pads[agent] = [*session.pads.get(agent, ()), thought]
        return {"created": True, "thoughts": session.pads[agent]}

    def delete(self, id, force=False):
        session = self.sessions.get(id)
        refuse((NotFound, session is None), (Conflict, session and session.state == "draft"))
        created = not session.gone
        self.bury(session, force)
        return {"created": created}

    def purge(self, id, force=False):
        self.delete(id, force)
        for session in self._covered(self.sessions[id]):
            session.purged = True
        for copy in self.live():
            if copy.titled_in and copy.titled_in.purged:
                copy.title = "[erased]"
        return {}

    def bury(self, session, force):
        covered = [member for member in self._covered(session) if not member.gone]
        running = [s for s in covered if s.active and not self.is_orphan(s.active)]
        refuse((Busy, running and not force))
        for member in covered:
            member.state = "deleted"
            if not member.ready:
                creation = self.creations[member.made_by[1]]
                creation.phase, creation.failure = "failed", "creation_cancelled"
                creation.host = None

    def _covered(self, session):
        covered = [session] if session.state == "abandoned" else list(session.family)
        for member in covered:
            for other in (*self.sessions.values(), *self.unnamed):
                if other.parent is member or (other.unkept and other.source is member):
                    covered += other.family
        return covered

    def commit(self, new_id, opening, session_id, messages, turn_id):
        """A batch that makes one session with its opening messages, then appends to another."""
        self.unburied(new_id)
        self.append(session_id, messages, turn_id)
        self.create_session(new_id)
        return {"created": self.append(new_id, opening)["created"]}
