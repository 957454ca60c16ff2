"""One call by a client, and the judgement of its answer against the model."""

from collections import defaultdict
from typing import NamedTuple

from tests.faults.model import sessions_named
from tests.faults.model.state import Mismatch, Refused
from tests.faults.runners import RunnerCommands
from turnlog import Abandoned, Conflict, Deleted, OutcomeUnknown, TurnlogError, Unavailable

ANY_HOST = "any host"
_ADMISSIONS = ("admit_turn", "send_turn")
_TELL_THE_PRESENT = (*_ADMISSIONS, "begin_submission", "answer_pause")  # When they are repeated.
_FIND_THEIR_OWN_WORK = ("start_sent", "take_over", "close_declined")  # A key does no more of it.
_OF_INPUT = ("save_input", "restore_input", "discard_input", "acknowledge_input")
_KEPT_RECEIPTS = 96  # For a session's input. A command leaves one, or three if it has a key.


class Call(NamedTuple):
    name: str
    arguments: dict
    key: str | None = None
    owner: str | None = None  # Whose handle it goes through.
    in_block: bool = False  # For an admission.

    def __str__(self):
        arguments = self.arguments | ({"key": self.key} if self.key else {})
        handle = f"for_owner({self.owner!r})." if self.owner else ""
        name = "turn" if self.in_block else self.name
        return f"{handle}{name}({', '.join(f'{k}={v!r}' for k, v in arguments.items())})"

    async def send(self, log):
        """The result, or the error."""
        arguments = self.arguments | ({"key": self.key} if self.key else {})
        log = log.for_owner(self.owner) if self.owner else log
        if self.name == "commit":
            batch = log.batch()
            for name, step in self.arguments["steps"]:
                getattr(batch, name)(**step)
            arguments = {"batch": batch, "key": self.key}
        if seen := arguments.get("baseline"):
            arguments["baseline"] = seen.baseline
        if seen := arguments.get("digest"):
            arguments["digest"] = seen.baseline.digest
        try:
            sender = log if hasattr(log, self.name) else RunnerCommands(log)
            return await getattr(sender, self.name)(**arguments)
        except TurnlogError as error:
            return error


class Judge:
    """Hears every answer in the order of the commits, and moves the model along."""

    def __init__(self, model):
        self._model = model
        self._keys = {}  # Each key that took effect, to its call and its first answer.
        self._idle = {}  # Each key that was spent with no effect, to its call.
        self._owed_created = {}  # Keys of attempts that won unheard, to where that is known.
        self._redactions = {}  # A redaction makes a session forget its input commands' keys.
        self._receipts = defaultdict(list)  # So do enough later input commands,
        self._repeated = set()  # but a repeat before that spends a key for good.

    def hear(self, host, call, fate, answer, unheard=None):
        """`unheard` is the result that the caller would have had, but for `OutcomeUnknown`."""
        if self._is_forgotten(call):
            if call.key in self._repeated:
                self._idle[call.key], _ = self._keys[call.key]
            del self._keys[call.key], self._redactions[call.key]
            self._owed_created.pop(call.key, None)
        elif call.key in self._redactions and fate.lands and unheard:
            self._repeated.add(call.key)
        if isinstance(answer, Unavailable | OutcomeUnknown) and fate == "commits":
            raise Mismatch(f"Nothing went wrong, and the answer was {answer!r}")
        if isinstance(answer, OutcomeUnknown):
            self._hear_doubt(host, call, fate, answer.key, unheard)
        elif isinstance(answer, Unavailable):
            # If it had an effect after all, the readers will show it.
            if fate != "commits" and fate.lands and unheard and not unheard.created:
                self._spend_idly(call)
        elif call.key in self._idle:
            self._hear_idle_repeat(call, answer)
        elif call.key in self._keys:
            self._hear_repeat(host, call, answer)
        else:
            self._hear_first(host, call, answer)
        if fate != "commits" and not isinstance(answer, TurnlogError):
            raise Mismatch(f"It was acknowledged, though its commit {fate}")
        self._model.learn_names()

    def _hear_first(self, host, call, answer):
        try:
            expected = self._model.apply(host, call.name, call.arguments, answer, call.owner)
        except Refused as refusal:
            _require_refusal(answer, *refusal.args)
        else:
            require_fields("The answer", answer, expected or {})
            if (call.key or call.name in _OF_INPUT) and answer.created:
                self._spend(call.key, call, expected)
            elif not getattr(answer, "created", True):
                self._spend_idly(call)

    def _spend_idly(self, call):
        if call.key and call.key not in self._keys:
            self._idle.setdefault(call.key, call)

    def _hear_idle_repeat(self, call, answer):
        """It changes nothing, whatever has happened since, as the readers will show."""
        first = self._idle[call.key]
        if first.arguments != call.arguments and not self._lost_its_text(first):
            _require_refusal(answer, Conflict, Deleted, Abandoned)
        elif not isinstance(answer, TurnlogError):
            require("The repeat's created", answer.created, False)

    def _hear_repeat(self, host, call, answer):
        first, expected = self._keys[call.key]
        owed = self._owed_created.get(call.key)
        if owed == host:
            del self._owed_created[call.key]
        if type(answer) in (Deleted, Abandoned) and self._names_a_tombstone(call, expected):
            return
        if type(answer) is Conflict and self._went_to_a_purged_branch(expected):
            return
        if type(answer) is Conflict and call.name in _FIND_THEIR_OWN_WORK:
            return
        if first.arguments != call.arguments:
            if not self._lost_its_text(first):  # Otherwise there is nothing left to compare with.
                _require_refusal(answer, Conflict)
            return
        if call.name == "commit":
            expected = {"results": [_lasting(each) for each in expected["results"]]}
        if call.name in _TELL_THE_PRESENT:
            now = self._model.apply(host, call.name, call.arguments, owner=call.owner)
            if (expected["status"], now["status"]) != ("queued", "running"):  # Another runs it.
                expected = now
        require_fields("The repeat", answer, expected | {"created": owed in (host, ANY_HOST)})

    def _hear_doubt(self, host, call, fate, key, unheard):
        if not key or call.key not in (None, key):
            raise Mismatch(f"OutcomeUnknown carries the key {key!r}")
        if fate.lands:
            if key in self._keys and call.name not in _ADMISSIONS:  # They may end an orphan.
                raise Mismatch("A repeat wrote again")
            try:
                expected = self._model.apply(host, call.name, call.arguments, unheard, call.owner)
            except Refused as refusal:
                raise Mismatch(f"It wrote, and should have been refused: {refusal}") from None
            if key not in self._keys:
                require_fields("The answer that was lost", unheard, expected)
            if expected.get("created", True):
                self._spend(key, call, expected)
                self._owed_created[key] = host if call.key else ANY_HOST

    def _spend(self, key, call, expected):
        if call.name in _OF_INPUT:
            self._receipts[call.arguments["session_id"]] += [key] * (3 if call.key else 1)
        if key:
            self._keys[key] = call, expected
            if call.name in _OF_INPUT:
                self._redactions[key] = self._redactions_of(call)

    def _is_forgotten(self, call):
        if call.key not in self._redactions:
            return False
        first, _ = self._keys[call.key]
        kept = self._receipts[first.arguments["session_id"]][-_KEPT_RECEIPTS:]
        return call.key not in kept or self._redactions[call.key] != self._redactions_of(call)

    def _redactions_of(self, call):
        return (
            call.name in _OF_INPUT
            and self._model.sessions[call.arguments["session_id"]].unsent.redactions
        )

    def _lost_its_text(self, call):
        if call.name == "reserve_creation":
            return self._model.is_erased(self._model.creations[call.arguments["operation_id"]])
        named = map(self._model.sessions.get, sessions_named(call.arguments))
        has_messages = not call.arguments.keys().isdisjoint({"message", "messages"})
        return has_messages and any(session.redactions for session in named if session)

    def _went_to_a_purged_branch(self, expected):
        branch = self._model.sessions.get(getattr(expected.get("branch_id"), "value", None))
        return branch is not None and branch.purged

    def _names_a_tombstone(self, call, expected):
        ids = [*sessions_named(call.arguments), getattr(expected.get("branch_id"), "value", None)]
        sessions = [self._model.sessions.get(id) for id in ids if isinstance(id, str)]
        return any(session.gone for session in sessions if session)


def _lasting(result):
    """What a batch's repeat must say again of one of its commands."""
    passing = ("created", "status")
    return {k: v for k, v in result.items() if k not in passing} if result["created"] else {}


def _require_refusal(answer, *kinds):
    if type(answer) not in kinds:
        wanted = " or ".join(kind.__name__ for kind in kinds)
        raise Mismatch(f"The answer is {answer!r}, and should be {wanted}")


def require_fields(what, found, expected):
    if isinstance(found, Exception):
        raise Mismatch(f"{what} is {found!r}, and should have {expected}")
    for field, wanted in expected.items():
        value = getattr(found, field)
        if field == "results":
            for n, pair in enumerate(zip(value, wanted, strict=True)):
                require_fields(f"{what}'s result {n}", *pair)
            continue
        if isinstance(wanted, set):
            value = set(value)
        elif hasattr(value, "model_fields_set"):
            value = dict(value)
        require(f"{what}'s {field}", value, wanted)


def require(what, found, expected):
    if found != expected:
        raise Mismatch(f"{what} differs.\n  log:   {found!r}\n  model: {expected!r}")
