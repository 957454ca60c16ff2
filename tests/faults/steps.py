"""Commands that no client sent: a host's own, and the steps of `expire` and `purge_owner`."""

import json
from functools import partial

from tests.faults.calls import Call, Mismatch, require
from tests.faults.comparison import microseconds
from tests.faults.model import sessions_named
from turnlog import Held, OutcomeUnknown, Unavailable
from turnlog.domain.commands.creating import RetireCreation
from turnlog.domain.commands.deleting import Purge, Swept
from turnlog.domain.commands.recovering import RecoverTurn
from turnlog.domain.commands.running import DropDeltas, Emit, EnforceDeadline
from turnlog.domain.commands.turns import EndRun

_AFTER_DELTAS = ("append", "finish_turn", "cancel_turn", "pause_turn", "ask_for_answer")


class Client:
    """A call that is under way, with what was true when it was sent."""

    def __init__(self, model, host, call):
        self.call, self.steps, self.emitted = call, [], []
        self.is_a_sweep = call.name in ("expire", "purge_owner")
        if call.name in _AFTER_DELTAS:
            self.emitted = model.emitted_on(host.name, sessions_named(call.arguments)[0])
        elif call.name == "expire":
            before = microseconds(call.arguments["before"])
            self._find_due = partial(model.families_to_purge, before=before)
        elif call.name == "purge_owner":
            self._find_due = partial(model.families_to_purge, **call.arguments)
        self._due = self._find_due() if self.is_a_sweep else None

    def judge_sweep(self, answer):
        """The answer adds up the steps, which leave out no family that was due all along."""
        if self.steps and isinstance(self.steps[-1][1], Unavailable | OutcomeUnknown):
            return require("The error", answer, self.steps[-1][1])
        if isinstance(answer, Exception):
            raise Mismatch(f"{self.call} raised {answer!r}")
        if self.call.key and len(self.steps) == 1 and not answer.created:
            return None  # Its key was spent, or it found nothing to do.
        tried = {id for id, _ in self.steps}
        missed = [s.id for s in self._due & self._find_due() if s.id.value not in tried]
        require("The families that were left out", missed, [])
        purged = {id for _, each in self.steps for id in getattr(each, "sessions", ())}
        held = {id for id, each in self.steps if isinstance(each, Held)}
        return require("The answer", (set(answer.sessions), set(answer.held)), (purged, held))


def as_call(command, client):
    """The model's rule for a command. Deltas need none: `carried_by` has them."""
    id = command.subject
    match command:
        case EnforceDeadline(turn_id=turn_id, pauses=pauses):
            return Call(
                "enforce_deadline", {"session_id": id, "turn_id": turn_id, "pauses": pauses}
            )
        case RetireCreation():
            return Call("retire_creation", {"operation_id": id, "before": command.idle_before})
        case Purge(force=False):
            return Call("purge_if_owned", {"id": id, "owner": client.call.arguments.get("owner")})
        case Purge() if client.call.name == "expire":
            before = microseconds(client.call.arguments["before"])
            return Call("purge_if_idle", {"id": id, "before": before})
        case Purge():
            return Call("purge_if_owned", {"id": id} | client.call.arguments)
        case EndRun(turn_id=turn_id, pauses=pauses, status=status, usage=usage, late=late):
            how = {"status": status.value, "usage": usage and json.loads(usage), "late": late}
            return Call("end_run", {"session_id": id, "turn_id": turn_id, "pauses": pauses} | how)
        case RecoverTurn():
            return Call("recover_turn", {"session_id": id})
        case Emit() | DropDeltas() | Swept():
            return None
    raise Mismatch(f"Nobody sent {command!r}")


def carried_by(pending):
    """The deltas that are to be stored just before a command, or that are the command."""
    own = [pending.command] if isinstance(pending.command, Emit) else []
    return [deltas_of(emit) for emit in (*pending.deltas, *own)]


def deltas_of(emit):
    deltas = list(map(json.loads, emit.deltas))
    return {"session_id": emit.subject, "turn_id": emit.turn_id, "deltas": deltas}
