"""Turns, their queue, and what happens to them when a host goes."""

from tests.faults.model.state import (
    SECOND,
    SOME_TEXT,
    UNDER_WAY,
    Body,
    Entry,
    Name,
    State,
    Turn,
    refuse,
)
from turnlog import Archived, Busy, Conflict, LimitExceeded, NotFound, NotReady

QUEUED_TURNS = 3


class TurnRules(State):
    def admit_turn(
        self,
        session_id,
        turn_id,
        message,
        message_id=None,
        queue=False,
        deadline=None,
        notes=None,
        stops=False,
        waits=False,
        **assigned,
    ):
        """A turn that is sent through a runner is `assigned`. It `stops` another, or `waits`."""
        session = self.readable(session_id)
        if turn := session.own_turn(turn_id):
            same_input = turn.input.redacted or turn.input == message
            refuse((Conflict, not same_input or _message_id(turn) != message_id))
            self._interrupt_orphan(session)
            return _answer(turn, created=False)
        if session.state == "draft":
            return self._admit_draft(session, turn_id, message, message_id)
        active = None if self.is_orphan(session.active) else session.active
        stopped = active and assigned and (stops or (active.runner and active.status == "waiting"))
        must_wait = (active and not stopped) or session.queue
        submission = session.unsent.submissions.get(message_id)
        refuse(
            (Conflict, session.first_turn and session.first_turn.id.value == turn_id),
            (Conflict, message_id and message_id in map(_message_id, session.admitted)),
            (Conflict, submission and submission.status == "rejected"),
            (Archived, session.root.family[0].archived),
            (NotReady, not session.ready),
            (Busy, must_wait and not queue),
            (LimitExceeded, queue and len(session.queue) >= QUEUED_TURNS),
        )
        self._interrupt_orphan(session)
        if stopped:
            self.cancel_turn(session_id, active.id.value, None)
        asked, fed_by = Body.of(message, notes), message_id and Name(message_id)
        turn = Turn(Name(turn_id), asked, "queued", fed_by, deadline=deadline, **assigned)
        self.touch(session)
        session.admitted.append(turn)
        with self.receipt(session, message_id):
            session.unsent.needs_review = True
            if not (must_wait or waits):
                self.start(session, turn)
        return _answer(turn)

    def _admit_draft(self, draft, turn_id, message, message_id):
        turn = draft.first_turn
        bound = (turn.id.value, turn.input if draft.bound else message, _message_id(turn))
        refuse(
            (Conflict, draft.refuses(message)),
            (Conflict, (turn_id, message, message_id) != bound),
            (Archived, draft.family[0].archived),
        )
        draft.state, turn.input.message, turn.input.redacted = "stored", message, False
        draft.admitted.append(turn)
        return _answer(self.start(draft, turn))

    def start(self, session, turn):
        self._run(turn)
        self.edit(session, len(session.entries), [Entry(turn.input, turn, opens=True)])
        return turn

    def finish_turn(self, session_id, turn_id, status, usage=None, reason=None):
        session, turn = self._turn(session_id, turn_id)
        if turn.status not in UNDER_WAY:
            refuse((Conflict, (turn.status, turn.usage) != (status, usage)))
            return _answer(turn, created=False) | _handed(turn.next_turn)
        return self._finish(session, status, usage, reason)

    def end_run(self, session_id, turn_id, pauses, status, usage, late):
        """The end of a block. A `late` one repeats one that failed, or seemed to."""
        session = self.sessions[session_id]
        if session.gone:
            return {"created": False, "stopped": True}
        turn, active = session.own_turn(turn_id), session.active
        if status == "cancelled":
            self._interrupt_orphan(session)
        if turn.is_run(self.host, pauses):
            self.require_stored(turn.owed)
            reason, hands_on = None if status == "completed" else SOME_TEXT, not late
            return self._finish(session, status, usage, reason, hands_on and not reason)
        if adds := usage is not None and not (late and turn.status == status):
            self.add_usage(session_id, turn_id, usage)
        handed = turn.next_turn
        if late and handed and handed.is_run(self.host, 0) and turn.status == status:
            self.end(session, "interrupted")  # Nobody heard that it had started.
        created = adds or session.active is not active
        return _answer(turn, created) | {"stopped": turn.has_ended}

    def _finish(self, session, status, usage, reason, hands_on=True):
        turn = session.active
        self.end(session, status, reason)
        turn.usage = usage
        if usage:
            self.count_usage(session, usage)
        if status == "completed":
            session.open_calls = {i: c for i, c in session.open_calls.items() if c.turn is not turn}
        if hands_on and session.queue and not (turn.runner or session.queue[0].runner):
            turn.next_turn = self._dequeue(session)
        return _answer(turn) | _handed(turn.next_turn)

    def pause_turn(self, session_id, turn_id):
        _, turn = self._turn(session_id, turn_id)
        answer = self._move(session_id, turn_id, "running", "waiting")
        turn.pauses += answer["created"]
        return answer | {"pauses": turn.pauses}

    def resume_turn(self, session_id, turn_id, pause=None, deadline=None):
        _, turn = self._turn(session_id, turn_id)
        if pause is not None:
            refuse((Conflict, not 0 < pause <= turn.pauses))
            if (turn.pauses, turn.status) != (pause, "waiting"):
                return _answer(turn, created=False) | {"pauses": turn.pauses}
        refuse((Conflict, pause is None and turn.pauses > 1))
        answer = self._move(session_id, turn_id, "waiting", "running")
        if answer["created"]:
            self._run(turn, deadline)
        return answer | {"pauses": turn.pauses}

    def retract_turn(self, session_id, turn_id):
        _, turn = self._turn(session_id, turn_id)
        refuse((Conflict, turn.host or turn.inferred))
        return self._move(session_id, turn_id, "queued", "cancelled")

    def start_queued_turn(self, session_id):
        session = self.writable(session_id)
        if not session.queue:
            return {"created": False} | _handed(None)
        self._interrupt_orphan(session)
        refuse((Busy, session.active))
        return {"created": True} | _handed(self._dequeue(session))

    def recover(self):
        stuck = [s for s in self._under_way() if self.is_orphan(s.active)]
        drafts = [s for s in self.live() if s.state == "draft" and s.host not in self.alive]
        for session in stuck:
            self._interrupt_orphan(session)
        drafts = [draft for draft in drafts if not draft.retained and self.abandon(draft)]
        return {
            "created": bool(stuck or drafts),
            "interrupted": {session.id.value for session in stuck},
            "abandoned": {draft.id.value for draft in drafts if draft.gone},
        }

    def recover_turn(self, session_id):
        session = self.sessions[session_id]
        if created := not session.gone and self.is_orphan(session.active):
            self._interrupt_orphan(session)
        return {"created": created}

    def close(self):
        for session in self._under_way():
            if (session.active.status, session.active.host) == ("running", self.host):
                self.end(session, "cancelled")
        self.alive.remove(self.host)

    def dismiss_call(self, session_id, call_id):
        session = self.writable(session_id)
        was_open = call_id in session.open_calls
        session.open_calls.pop(call_id, None)
        return {"created": was_open}

    def _under_way(self):
        """Turns that end together do so in the order in which they began to run."""
        return sorted((s for s in self.live() if s.active), key=lambda s: s.active.began)

    def _run(self, turn, deadline=None):
        turn.began = self.runs = self.runs + 1
        turn.status, turn.host, turn.deadline = "running", self.host, deadline or turn.deadline
        if turn.deadline:
            turn.due = self.time + round(turn.deadline * SECOND)
            turn.rings_at = self.elapsed + turn.deadline

    def _dequeue(self, session, runner=None):
        """Its input called for a review when it was queued, and does not again."""
        session.queue[0].runner = runner
        before, turn = session.unsent.needs_review, self.start(session, session.queue[0])
        session.unsent.needs_review = before
        return turn

    def _interrupt_orphan(self, session):
        if self.is_orphan(session.active):
            self.end(session, "interrupted")

    def _turn(self, session_id, turn_id):
        session = self.readable(session_id)
        refuse((NotFound, not session.own_turn(turn_id)), (Conflict, session.state == "draft"))
        return session, session.own_turn(turn_id)

    def _move(self, session_id, turn_id, before, after):
        _, turn = self._turn(session_id, turn_id)
        refuse((Conflict, turn.status not in (before, after)))
        moved, turn.status = turn.status == before, after
        return _answer(turn, created=moved)


def _message_id(turn):
    return turn.message_id and turn.message_id.value


def _answer(turn, created=True):
    return {"created": created, "turn_id": turn.id, "status": turn.status}


def _handed(turn):
    return {"next_turn": turn and {"id": turn.id, "message": turn.input}}
