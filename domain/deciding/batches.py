"""A batch: commands that commit together or not at all, each seeing what those before it did."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from turnlog.domain.commands.sessions import ExpectVersion
from turnlog.domain.deciding.decision import WHOLE_LOG, Command, Result
from turnlog.domain.deciding.index import Index
from turnlog.domain.deciding.keys import Attempt, FirstCall, key_reused
from turnlog.domain.errors import Conflict, NotFound
from turnlog.domain.values.frozen import Verbatim


class Committed(Result):
    """`results` has the answer of each of a batch's commands, in order."""

    results: Verbatim[tuple[Any, ...]]


class Dated(NamedTuple):
    """A command, with the time that its source gave it if it is imported."""

    command: Command[Any]
    source_time: int | None = None


class Decider(Protocol):
    """Decides the commands of a batch one after another."""

    @property
    def index(self) -> Index: ...
    def run(self, command: Command[Any], source_time: int | None) -> Result:
        """Decide the next command, and keep what it emits."""

    def ask(self, command: Command[Any], spent: FirstCall | None = None) -> Result:
        """What a command would answer. Nothing that it emits is kept."""


class CommandBatch(NamedTuple):
    commands: Sequence[Dated]
    key: str | None = None

    @property
    def subject(self) -> str:
        return self.commands[0].command.subject if self.commands else WHOLE_LOG

    @property
    def size(self) -> tuple[int, int]:
        sizes = [command.size for command, _ in self.commands]
        return sum(count for count, _ in sizes), sum(size for _, size in sizes)

    def decide(self, decider: Decider, doubted: Sequence[Attempt]) -> Committed:
        """`doubted` are the attempts with this batch's key that got no answer on this host."""
        attempt = Attempt.named_by(self.subject, self.key)
        if attempt and attempt.position and (landed := decider.index.attempted(attempt)):
            return self._as_landed(decider, attempt, landed)
        commands = self._with_keys()
        if self.key is not None:
            keys = [f"{self.key}/{n}" for n in range(len(commands))]
            subjects = [command.subject for command, _ in commands]
            if spent := next(filter(None, map(decider.index.spent, subjects, keys)), None):
                return Committed(created=spent.by(doubted), results=self._repeat(decider, commands))
        results = tuple([decider.run(command, time) for command, time in commands])
        return Committed(created=any(result.created for result in results), results=results)

    def _with_keys(self) -> Sequence[Dated]:
        """The batch's key gives one to each command that has none."""
        if self.key is None:
            return self.commands
        return [
            Dated(command.model_copy(update={"key": command.key or f"{self.key}/{n}"}), time)
            for n, (command, time) in enumerate(self.commands)
        ]

    def _repeat(self, decider: Decider, commands: Sequence[Dated]) -> tuple[Result, ...]:
        """The batch has committed, so its conditions were met, and each command is a repeat."""
        beyond = f"{self.key}/{len(commands)}"
        subjects = {command.subject for command, _ in commands}
        if any(decider.index.spent(subject, beyond) for subject in subjects):
            raise key_reused()
        results = tuple(
            Result(created=False) if type(command) is ExpectVersion else decider.ask(command)
            for command, _ in commands
        )
        if any(result.created for result in results):
            raise key_reused()
        return results

    def _as_landed(self, decider: Decider, attempt: Attempt, landed: list[FirstCall]) -> Committed:
        """Each command that left events is told that it created them."""
        by_number = {spent.number - attempt.number: spent for spent in landed}
        results = []
        for n, (command, _) in enumerate(self.commands):
            try:
                result = decider.ask(command, by_number.get(n))
            except (Conflict, NotFound):  # It changed nothing then, and the log has moved on.
                result = Result(created=False)
            results.append(result.model_copy(update={"created": n in by_number}))
        return Committed(created=True, results=tuple(results))
