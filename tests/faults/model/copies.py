"""Branches, retries, drafts and recovery branches."""

from tests.faults.model.state import Body, Name, State, Turn, refuse
from tests.faults.model.transcripts import ended_turn
from turnlog import Archived, Conflict, InvalidInput, NotReady


class CopyRules(State):
    def branch(self, source_id, turn_id, target_id, expected_revision=None):
        made_by = ("branch", source_id, turn_id)
        if self._made_before(target_id, made_by):
            return {"created": False}
        source, turn = self._source(source_id, turn_id, expected_revision)
        self.copy(source, Name(target_id), made_by, source.span(turn)[1])
        return {"created": True}

    def copy_for_retry(self, source_id, turn_id, target_id, message=None, expected_revision=None):
        made_by = ("retry", source_id, turn_id)
        if target := self._made_before(target_id, made_by):
            other = (message or target.replaces.message) != target.first_turn.input.message
            refuse((Conflict, other and not target.redactions))
            refuse((Conflict, target.refuses(message or target.replaces.message)))
            self.may_refuse(Conflict, other and target.bound)
            return _retried(target, created=False)
        source, turn = self._source(source_id, turn_id, expected_revision)
        refuse((Archived, source.family[0].archived), (NotReady, not source.ready))
        refuse((Conflict, not message and turn.input.message.get("content") == "[redacted]"))
        target = self.copy(source, Name(target_id), made_by, source.span(turn)[0], source.family)
        stack = target.summaries = [s for s in target.summaries if not s.superseded]
        while stack and turn in stack[-1].made_during:
            stack.pop()
        target.state, target.host, target.replaces = "draft", self.host, turn.input
        asked = Body(message or turn.input.message)
        again = (asked,) if message else (asked, turn.input)
        target.first_turn = Turn(Name(), asked, "queued", Name(), asks_again=again)
        return _retried(target, created=True)

    def retry(self, target_id, **arguments):
        self.copy_for_retry(target_id=target_id, **arguments)
        target = self.sessions[target_id]
        if created := target.state == "draft":
            refuse((Archived, target.family[0].archived))
            target.state = "stored"
            target.first_turn.input.redacted = False
            target.admitted.append(self.start(target, target.first_turn))
        return _retried(target, created)

    def abandon_copy(self, target_id):
        target = self.sessions.get(target_id)
        if target and target.state == "abandoned":
            return {"created": False, "outcome": "abandoned"}
        created = self.readable(target_id).state == "draft" and self.abandon(target)
        return {"created": created, "outcome": "abandoned" if target.gone else "retained"}

    def abandon(self, draft):
        """Whether this settled it, one way or the other."""
        was_retained = draft.retained
        draft.retained = any(session.source is draft for session in self.live())
        draft.state = "draft" if draft.retained else "abandoned"
        return not (was_retained and draft.retained)

    def keep_branch(self, branch_id):
        branch = self.writable(branch_id)
        created, branch.unkept = branch.unkept, False
        return {"created": created}

    def discard_branch(self, branch_id):
        branch = self.sessions[branch_id]
        refuse((Conflict, not branch.unkept))
        created = not branch.gone
        self.bury(branch, force=False)
        return {"created": created}

    def _made_before(self, target_id, made_by):
        target = self.unburied(target_id)
        refuse((Conflict, target and target.made_by != made_by))
        return target

    def _source(self, source_id, turn_id, expected_revision):
        source = self.readable(source_id)
        refuse(
            (InvalidInput, source.parent),
            (Conflict, expected_revision not in (None, source.revision)),
        )
        return source, ended_turn(source, turn_id)


def _retried(target, created):
    turn = target.first_turn
    return {"created": created, "turn_id": turn.id, "message_id": turn.message_id}
