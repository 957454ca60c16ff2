"""A turn while it runs: its deltas, its usage, its deadline, and stopping it."""

from tests.faults.model.state import SECOND, UNDER_WAY, Mismatch, State, refuse
from turnlog import Conflict, Deleted, NotFound


class RunningRules(State):
    def emit(self, session_id, turn_id, delta):
        """It waits for no commit, so a host may learn only later that the turn is not running."""
        session = self.sessions[session_id]
        turn = session.own_turn(turn_id)
        runs = not session.gone and turn.status == "running"
        if isinstance(self._answer, Exception):
            refuse((Conflict, not runs or turn.pauses or turn.fenced), (Deleted, session.gone))
        elif runs and not self.is_fenced(session):
            turn.emitted.append((self.host, turn.began, delta))

    def store_deltas(self, session_id, turn_id, deltas):
        """What a host sends along, perhaps again. In the workload no two deltas are equal."""
        session = self.sessions[session_id]
        if session.gone or self.is_fenced(session):
            return
        if (turn := session.own_turn(turn_id)).status == "running":
            new = [delta for delta in deltas if delta not in turn.stored]
            turn.stored += new
            turn.unsaid += [delta for delta in new if isinstance(delta, str)]

    def may_have_lost_deltas(self, turn):
        return turn.ended_at is not None and self.latest_now - turn.ended_at > 60 * SECOND

    def emitted_on(self, host, session_id):
        """The deltas that a command which is sent now must come after."""
        turn = session_id in self.sessions and self.sessions[session_id].active
        return [(turn, *each[1:]) for each in turn.emitted if each[0] == host] if turn else []

    def require_stored(self, emitted):
        for turn, run, delta in emitted:
            if (turn.status, turn.began) == ("running", run) and delta not in turn.stored:
                raise Mismatch(f"A command overtook the delta {delta!r}")

    def add_usage(self, id, turn_id, usage):
        session = self.readable(id)
        refuse((NotFound, not session.own_turn(turn_id)))
        session.own_turn(turn_id).added.append(usage)
        self.count_usage(session, usage)
        return {"created": True}

    def cancel_turn(self, id, turn_id, reason):
        session = self.readable(id)
        refuse((NotFound, not (turn := session.own_turn(turn_id))))
        created = turn.status in ("queued", *UNDER_WAY)
        if turn.status == "queued":
            turn.status, turn.reason = "cancelled", reason
        elif created:
            stopping = [s for s in self.live() if s.parent is session and s.spawned_in is turn]
            for child in stopping:
                stopping += [s for s in self.live() if s.parent is child]
            for each in (session, *stopping):
                if each.active:
                    self.end(each, "cancelled", reason)
        return {"created": created, "turn_id": turn_id, "status": turn.status}

    def enforce_deadline(self, session_id, turn_id, pauses):
        """A host's own timer has gone off."""
        session = self.sessions[session_id]
        turn = None if session.gone else session.active
        is_run = turn and (turn.id.value, turn.status, turn.host) == (turn_id, "running", self.host)
        if created := bool(is_run and turn.pauses == pauses):
            if self.elapsed < turn.rings_at:
                raise Mismatch(f"Turn {turn_id} was interrupted before its deadline")
            self.end(session, "interrupted")
        return {"created": created}
