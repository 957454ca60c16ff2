"""Turns that are sent through runners: who starts them, answers them and takes them over."""

from tests.faults.model.state import DENIED, UNKNOWN_OUTCOME, Name, Session, State, refuse
from turnlog import Conflict, NotFound


class AssigningRules(State):
    def ensure_session(self, session_id):
        if created := session_id not in self.sessions:
            self.add(Session(Name(session_id), ("run",), owner=self.owner))
        return {"created": created}

    def send_turn(self, runner, attempts, when_busy, is_closing, **admission):
        sent = {"runner": runner, "attempts": attempts, "queue": when_busy != "refuse"}
        return self.admit_turn(**admission, **sent, stops=when_busy == "stop", waits=is_closing)

    def start_sent(self, session_id, runner):
        session = self.sessions[session_id]
        if session.gone or not session.queue or session.queue[0].runner != runner:
            return {"created": False}
        self._interrupt_orphan(session)
        if created := not session.active:
            self._dequeue(session, runner)
        return {"created": created}

    def ask_for_answer(self, session_id, turn_id, pauses, client_calls):
        session = self.writable(session_id)
        turn = session.own_turn(turn_id)
        refuse((Conflict, self.is_fenced(session)), (NotFound, not turn))
        if created := turn.is_run(self.host, pauses):
            refuse((Conflict, set(client_calls) - session.open_calls.keys()))
            self.say(session)
            turn.client_calls = {*client_calls, *(turn.client_calls & session.open_calls.keys())}
            turn.status, turn.pauses = "waiting", pauses + 1
        refuse((Conflict, turn.pauses <= pauses))
        return {"created": created, "status": "waiting", "pauses": pauses + 1}

    def answer_pause(self, session_id, runner, turn_id, pause, approvals, outputs):
        session = self.writable(session_id)
        refuse((NotFound, not (turn := session.own_turn(turn_id))))
        if created := (turn.status, turn.pauses) == ("waiting", pause):
            calls = set(session.unanswered)
            refuse(
                (Conflict, turn.runner != runner),
                (Conflict, approvals.keys() - (calls - turn.client_calls)),
                (Conflict, outputs.keys() - (calls & turn.client_calls)),
            )
            self.say(session, results=outputs, emitted=False)
            turn.answers[pause] = approvals, outputs
            self._resume(turn, self.host)
        else:
            first = turn.answers.get(pause)
            refuse((Conflict, not first or first[0] != approvals))
            refuse((Conflict, first[1] != outputs and not session.redactions))
            self.may_refuse(Conflict, first[1] != outputs)
        return {"created": created, "status": turn.status, "pauses": turn.pauses}

    def close_declined(self, session_id, turn_id, call_ids):
        session = self.sessions[session_id]
        turn, before = not session.gone and session.own_turn(turn_id), session.revision
        if turn and turn.is_run(self.host, turn.pauses):
            self.say(session, results=dict.fromkeys(call_ids, DENIED), emitted=False)
        return {"created": session.revision != before}

    def take_over(self, session_id):
        session = self.sessions[session_id]
        turn = None if session.gone else session.active
        if not (self.is_unattended(turn) and turn.may_go_on and turn.host not in self.alive):
            return self.recover_turn(session_id)
        self.say(session, results=dict.fromkeys(session.unanswered, UNKNOWN_OUTCOME), partial=True)
        turn.attempt += 1
        self._resume(turn, self.host)
        return {"created": True}

    def give_up(self, session_id, turn_id, pauses):
        session = self.sessions[session_id]
        turn = not session.gone and session.own_turn(turn_id)
        if created := bool(turn and turn.is_run(self.host, pauses)):
            if turn.may_go_on:
                self._resume(turn, "nobody")
            else:
                self.end(session, "interrupted")
        return {"created": created}

    def _resume(self, turn, host):
        if turn.status == "running":
            turn.fenced.append(turn.host)
        turn.deadline = turn.due = None
        self._run(turn)
        turn.host = host
