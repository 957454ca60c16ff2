"""One call by a client, and the judgement of its answer against the model."""

from typing import NamedTuple

from tests.faults.model.state import Refused
from turnlog import Abandoned, Conflict, Deleted, OutcomeUnknown, TurnlogError, Unavailable

ANY_HOST = "any host"
_TELL_THE_PRESENT = ("admit_turn", "begin_submission")  # A repeat has the status as it is now.


class Mismatch(AssertionError):
    """The log did something that the model does not allow."""


class Call(NamedTuple):
    name: str
    arguments: dict
    key: str | None = None

    def __str__(self):
        arguments = self.arguments | ({"key": self.key} if self.key else {})
        return f"{self.name}({', '.join(f'{k}={v!r}' for k, v in arguments.items())})"

    async def send(self, log):
        """The result, or the error."""
        arguments = dict(self.arguments)
        if self.name == "commit":
            arguments = {"batch": _batch(log, **arguments)}
        if seen := arguments.get("baseline"):
            arguments["baseline"] = seen.baseline
        if seen := arguments.get("digest"):
            arguments["digest"] = seen.baseline.digest
        try:
            return await getattr(log, self.name)(**arguments, key=self.key)
        except TurnlogError as error:
            return error


def _batch(log, new_id, opening, session_id, messages, turn_id):
    batch = log.batch()
    batch.create_session(new_id)
    batch.append(new_id, opening)
    batch.append(session_id, messages, turn_id=turn_id)
    return batch


class Judge:
    """Hears every answer in the order of the commits, and moves the model along."""

    def __init__(self, model):
        self._model = model
        self._keys = {}  # Each key that took effect, to its call and its first answer.
        self._owed_created = {}  # Keys of attempts that won unheard, to where that is known.

    def hear(self, host, call, fate, answer):
        if isinstance(answer, Unavailable | OutcomeUnknown) and fate == "commits":
            raise Mismatch(f"Nothing went wrong, and the answer was {answer!r}")
        if isinstance(answer, OutcomeUnknown):
            self._hear_doubt(host, call, fate, answer.key)
        elif isinstance(answer, Unavailable):
            pass  # If it had an effect after all, the readers will show it.
        elif call.key in self._keys:
            self._hear_repeat(host, call, answer)
        else:
            self._hear_first(host, call, answer)
        if fate != "commits" and not isinstance(answer, TurnlogError):
            raise Mismatch(f"It was acknowledged, though its commit {fate}")
        self._model.learn_names()

    def _hear_first(self, host, call, answer):
        try:
            expected = self._model.apply(host, call.name, call.arguments, answer)
        except Refused as refusal:
            _require_refusal(answer, *refusal.args)
        else:
            require_fields("The answer", answer, expected)
            if call.key and answer.created:
                self._keys[call.key] = call, expected

    def _hear_repeat(self, host, call, answer):
        first, expected = self._keys[call.key]
        owed = self._owed_created.get(call.key)
        if owed == host:
            del self._owed_created[call.key]
        if type(answer) in (Deleted, Abandoned) and self._names_a_tombstone(call, expected):
            return
        if first.arguments != call.arguments:
            _require_refusal(answer, Conflict)
            return
        if call.name in _TELL_THE_PRESENT:
            now = self._model.apply(host, call.name, call.arguments)
            if (expected["status"], now["status"]) != ("queued", "running"):  # Another runs it.
                expected = now
        require_fields("The repeat", answer, expected | {"created": owed in (host, ANY_HOST)})

    def _hear_doubt(self, host, call, fate, key):
        if not key or call.key not in (None, key):
            raise Mismatch(f"OutcomeUnknown carries the key {key!r}")
        if fate.lands:
            if key in self._keys and call.name != "admit_turn":  # That may end an orphaned turn.
                raise Mismatch("A repeat wrote again")
            try:
                expected = self._model.apply(host, call.name, call.arguments)
            except Refused as refusal:
                raise Mismatch(f"It wrote, and should have been refused: {refusal}") from None
            if expected.get("created", True):
                self._keys[key] = call, expected
                self._owed_created[key] = host if call.key else ANY_HOST

    def _names_a_tombstone(self, call, expected):
        ids = [*call.arguments.values(), getattr(expected.get("branch_id"), "value", None)]
        sessions = [self._model.sessions.get(id) for id in ids if isinstance(id, str)]
        return any(session.gone for session in sessions if session)


def _require_refusal(answer, *kinds):
    if type(answer) not in kinds:
        wanted = " or ".join(kind.__name__ for kind in kinds)
        raise Mismatch(f"The answer is {answer!r}, and should be {wanted}")


def require_fields(what, found, expected):
    if isinstance(found, Exception):
        raise Mismatch(f"{what} is {found!r}, and should have {expected}")
    for field, wanted in expected.items():
        value = getattr(found, field)
        if isinstance(wanted, set):
            value = set(value)
        elif hasattr(value, "model_fields_set"):
            value = dict(value)
        require(f"{what}'s {field}", value, wanted)


def require(what, found, expected):
    if found != expected:
        raise Mismatch(f"{what} differs.\n  log:   {found!r}\n  model: {expected!r}")
