"""What the log should do, in plain Python with no database, cache or concurrency.

Each rule has the name and arguments of the log's method. It changes the state and returns the
fields that the answer must have, or raises `Refused` before it has changed anything.
"""

from tests.faults.model.assigning import AssigningRules
from tests.faults.model.beside import BesideRules
from tests.faults.model.copies import CopyRules
from tests.faults.model.creations import CreationRules
from tests.faults.model.inputs import InputRules
from tests.faults.model.privacy import PrivacyRules
from tests.faults.model.running import RunningRules
from tests.faults.model.sessions import SessionRules
from tests.faults.model.state import refuse
from tests.faults.model.transcripts import TranscriptRules
from tests.faults.model.turns import TurnRules
from turnlog import Busy, Conflict, InvalidInput, NotFound, OwnershipError

_SESSION_IDS = ("id", "session_id", "parent_id", "source_id", "target_id", "branch_id", "root_id")
_OF_WHOLE_LOG = ("recover", "register_workspace", "merge_workspace", "remove_workspace")


def sessions_named(arguments):
    ids = [arguments[name] for name in _SESSION_IDS if arguments.get(name)]
    return ids + [id for _, step in arguments.get("steps", ()) for id in sessions_named(step)]


class Model(
    SessionRules,
    TurnRules,
    RunningRules,
    AssigningRules,
    TranscriptRules,
    BesideRules,
    CopyRules,
    InputRules,
    CreationRules,
    PrivacyRules,
):
    def apply(self, host, name, arguments, answer=None, owner=None):
        """`owner` is whose handle the call went through."""
        self.host, self._answer, self.owner = host, answer, owner
        if owner is not None:
            named = [self.sessions[id] for id in sessions_named(arguments) if id in self.sessions]
            foreign = [session.owner != owner for session in named]
            refuse((InvalidInput, name in _OF_WHOLE_LOG), (NotFound, foreign and all(foreign)))
            if any(foreign):  # What is wrong with its own session may be named first.
                refuse((NotFound, True), (OwnershipError, True), (type(answer), _is_error(answer)))
        return self._used(name, arguments, getattr(self, name)(**arguments))

    def _used(self, name, arguments, expected):
        """Note when a conversation was last in use, apart from its transcript."""
        if isinstance(expected, dict) and expected.get("created", True):
            sessions = [
                self.sessions[id] for id in sessions_named(arguments) if id in self.sessions
            ]
            if name in ("think", "annotate", "put_state"):
                sessions[0].original.used_at = max(sessions[0].original.used_at, self.time)
            elif name.endswith(("_input", "_submission")):
                sessions[0].typed_at = self.time
            elif creation := self.creations.get(arguments.get("operation_id")):
                creation.touched_at = max(creation.touched_at, self.time)
        return expected

    def commit(self, steps, risky):
        """Only the step at `risky` can be refused, and it depends on none before it."""
        for name, arguments in steps:
            if name in ("create_session", "branch"):
                made = self.sessions.get(arguments.get("target_id") or arguments["id"])
                for kind in (Busy, Conflict):  # An earlier step's refusal may be named first.
                    self.may_refuse(kind, made and made.gone)
                self.unburied(arguments.get("target_id") or arguments["id"])
        results = {}
        for n in dict.fromkeys([risky, *range(len(steps))]):
            results[n] = self._used(*steps[n], getattr(self, steps[n][0])(**steps[n][1]))
        results = [results[n] for n in range(len(steps))]
        return {"created": any(each["created"] for each in results), "results": results}


def _is_error(answer):
    return isinstance(answer, Exception)
