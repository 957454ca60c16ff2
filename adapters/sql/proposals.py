"""A command on its way to a commit, and how it is settled under the log-wide lock."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from turnlog.adapters.sql import keys, receipts
from turnlog.adapters.sql.recorder import Envelope
from turnlog.adapters.sql.unit_of_work import UnitOfWork
from turnlog.domain.commands.sessions import ExpectVersion
from turnlog.domain.decision import Command, Decision, Result, key_reused
from turnlog.domain.errors import TurnlogError


class Step(NamedTuple):
    command: Command[Any]
    source_time: int | None = None


class Steps(NamedTuple):
    """Commands that commit together or not at all. Each sees what those before it did."""

    subject: str
    key: str | None
    steps: Sequence[Step]


Work: TypeAlias = Command[Any] | Steps


class Proposal:
    """A caller's work, with its actor's decision if that made one, and then its answer."""

    def __init__(self, command: Work, on_behalf_of: str | None = None) -> None:
        self.command, self.on_behalf_of = command, on_behalf_of
        self.decision: Decision | None = None
        self.result: Any = None
        self.error: Exception | None = None
        self.attempt: tuple[int, int] | None = None  # If it wrote: its number and first position.


class Settler:
    """Records an actor's decision if it still holds, and otherwise decides afresh.

    `in_doubt` maps a subject and a caller's key to this host's attempt that got no answer.
    """

    def __init__(
        self, work: UnitOfWork, numbers: Iterator[int], in_doubt: Mapping[tuple[str, str], str]
    ) -> None:
        self._work, self._rows = work, work.transaction.rows
        self._numbers, self._in_doubt = numbers, in_doubt
        self._told: set[tuple[str, str]] = set()  # Of several repeats, only the first has won.

    def settle(self, proposal: Proposal) -> None:
        """Give it a result or a refusal. If this raises, the transaction must be undone."""
        command, decision = proposal.command, proposal.decision
        proposal.decision = proposal.error = proposal.attempt = None
        if decision is not None and self._work.still_holds(decision):
            self._record(proposal, decision)
            return
        try:
            won = self._has_won(command)
            if isinstance(command, Steps):
                result = Result(created=won or self._decide_batch(proposal, command))
            else:
                result = self._decide(proposal, Step(command))
        except TurnlogError as refusal:
            if proposal.attempt is not None:  # Part of a batch is written.
                raise
            proposal.error = refusal
        else:
            proposal.result = result.model_copy(update={"created": True}) if won else result

    def _has_won(self, command: Work) -> bool:
        """Whether this repeats an attempt whose outcome was unknown, and that did commit."""
        if command.key is None:
            return False
        attempt, named = command.key, (command.subject, command.key)
        if named in self._in_doubt and named not in self._told:
            attempt = self._in_doubt[named]
            self._told.add(named)
        if not keys.is_attempt(attempt):
            return False
        return keys.landed(self._rows, command.subject, attempt) is not None or (
            isinstance(command, Command) and receipts.landed(self._rows, command, attempt)
        )

    def _decide(self, proposal: Proposal, step: Step) -> Result:
        command, decision = step.command, Decision(self._work)
        if repeated := receipts.first_answer(self._rows, command):
            return repeated
        result: Result = decision.run(command)
        if not decision.events and (decision.kept or decision.dropped):
            return self._record_input(proposal, command, decision, result)
        key = None
        if command.key is not None and not decision.earlier:
            key = keys.stored_key(command.subject, command.key)
        self._record(proposal, decision, step.source_time, key)
        return result

    def _decide_batch(self, proposal: Proposal, batch: Steps) -> bool:
        if batch.key is None:
            return self._decide_all(proposal, batch.steps)
        # The batch's key gives one to each step that has none.
        derived = [f"{batch.key}/{n}" for n in range(len(batch.steps) + 1)]
        steps = [
            Step(command.model_copy(update={"key": command.key or key}), time)
            for (command, time), key in zip(batch.steps, derived, strict=False)
        ]
        subjects = [command.subject for command, _ in steps]
        if not any(map(self._is_used, subjects, derived)):
            return self._decide_all(proposal, steps)
        # It has landed, so its conditions were met, and every step must now be a repeat.
        was_longer = any(self._is_used(subject, derived[-1]) for subject in set(subjects))
        repeats = (step for step in steps if type(step.command) is not ExpectVersion)
        if was_longer or any(self._decide(proposal, step).created for step in repeats):
            raise key_reused()
        return False

    def _decide_all(self, proposal: Proposal, steps: Sequence[Step]) -> bool:
        """Whether any of them was `created`. Every one is decided."""
        created = [self._decide(proposal, step).created for step in steps]
        return any(created)

    def _is_used(self, subject: str, key: str) -> bool:
        return keys.first_event(self._rows, subject, key) is not None

    def _record_input(
        self, proposal: Proposal, command: Command[Any], decision: Decision, result: Result
    ) -> Result:
        number = self._record(proposal, decision)
        attempt = keys.attempt_key(command.subject, self._work.host, number, 0)
        receipts.keep(self._rows, command, attempt, result)
        return result

    def _record(
        self,
        proposal: Proposal,
        decision: Decision,
        source_time: int | None = None,
        key: str | None = None,
    ) -> int:
        number = next(self._numbers)
        if decision.events or decision.kept or decision.dropped:
            if proposal.attempt is None:
                position = self._work.transaction.position + 1 if decision.events else 0
                proposal.attempt = number, position
            self._work.record(decision, Envelope(number, proposal.on_behalf_of, source_time, key))
        return number
