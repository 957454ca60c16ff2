"""Sessions, their children and scratchpads, and their deletion."""

from tests.faults.model.state import Name, Session, State, refuse
from turnlog import Busy, Conflict, InvalidInput, NotFound, OwnershipError


class SessionRules(State):
    def create_session(self, id, title=None, owner=None):
        owner = owner or self.owner
        made_by = ("create", title, owner)
        if session := self.unburied(id):
            refuse((OwnershipError, session.state == "bound"))
            refuse((Conflict, session.made_by != made_by))
        else:
            reservers = [c.owner for c in self.creations.values() if c.session_id.value == id]
            refuse((NotFound, owner and reservers not in ([], [owner])))
            self.add(Session(Name(id), made_by, titles=[title], owner=owner))
        return {"created": session is None}

    def spawn_child(self, parent_id, id, title=None):
        parent, made_by = self.writable(parent_id), ("spawn", parent_id, title)
        child = self.unburied(id)
        if child and child.state != "bound":
            refuse((Conflict, child.made_by != made_by))
            return {"created": False}
        refuse((OwnershipError, child and child.root is not parent.root))
        inherited = {"owner": parent.owner, "workspace": parent.workspace}
        stored = self.add(Session(Name(id), made_by, titles=[title], parent=parent, **inherited))
        stored.spawned_in = parent.turns[-1] if parent.turns else None
        stored.pads = child.pads if child else {}
        return {"created": True}

    def update_session(self, id, title=None, tags=None):
        session = self.writable(id)
        titled, original = session.titled, session.original
        retitled = title is not None and titled.titles != [title]
        if title in titled.titles[:-1] and self._answer is not None and tags is None:
            retitled = self._answer.created
        if retitled:
            titled.titles, titled.titled_in = [title], session
        if retagged := tags is not None and original.tags != tuple(sorted(tags)):
            original.tags = tuple(sorted(tags))
        return {"created": retitled or retagged}

    def select_version(self, id):
        session = self.writable(id)
        refuse((InvalidInput, session.parent))
        changed, session.original.shown = session.original.shown is not session, session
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
            bound = Session(Name(session_id), ("think",), "bound", owner=root.owner, parent=root)
            session = self.add(bound)
        session.pads[agent] = [*session.pads.get(agent, ()), thought]
        return {"created": True, "thoughts": session.pads[agent]}

    def delete(self, id, force=False, erasing=False):
        session = self.sessions.get(id)
        refuse((NotFound, session is None), (Conflict, session and session.state == "draft"))
        created = not session.gone
        self.bury(session, force, erasing)
        return {"created": created}

    def bury(self, session, force, erasing=False):
        covered = [member for member in self.covered(session) if not member.gone]
        running = [s for s in covered if s.active and not self.is_orphan(s.active)]
        refuse((Busy, running and not force))
        for member in covered:
            if member.active and not erasing:
                self.end(member, "cancelled")
            member.state = "deleted"
            if not member.ready:
                creation = self.creations[member.made_by[1]]
                creation.phase, creation.failure = "failed", "creation_cancelled"
                creation.host = None

    def covered(self, session):
        covered = [session] if session.state == "abandoned" else list(session.family)
        for member in covered:
            for other in self.everyone():
                if other.parent is member or (other.unkept and other.source is member):
                    covered += other.family
        return covered
