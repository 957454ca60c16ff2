"""What a caller hands to the host and waits for. A call may cross from any thread."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Any, Protocol

from turnlog.domain.commands.running import Emit
from turnlog.domain.deciding.batches import CommandBatch
from turnlog.domain.deciding.decision import Command
from turnlog.domain.deciding.keys import Attempt


class Call:
    """The host takes it or its caller withdraws it, whichever comes first.

    A `shielded` call cannot be withdrawn: it is for cleaning up after a cancellation. Its caller
    sets `sleeper`, the thing that it waits as, and `wake`, which wakes the sleepers of calls.
    """

    result: Any = None
    error: Exception | None = None
    sleeper: Any = None
    withdrawn = False
    wake: Callable[[list["Call"]], object] | None = None

    def __init__(self, *, shielded: bool = False) -> None:
        self.shielded = shielded
        self._unclaimed = True

    def take(self) -> bool:
        return self.__dict__.pop("_unclaimed", False) is True  # Of two threads, only one can.

    def withdraw(self) -> bool:
        self.withdrawn = self.withdrawn or (not self.shielded and self.take())
        return self.withdrawn

    def finish(self, result: Any = None, error: Exception | None = None) -> None:
        self.result, self.error = result, error
        wake_callers([self])

    def outcome(self) -> Any:
        if self.error is not None:
            raise self.error
        return self.result


class Callee(Protocol):
    def post_threadsafe(self, calls: Sequence[Any]) -> None:
        """Accept calls from any thread, and later take and finish each."""


def wake_callers(answered: Iterable[Call]) -> None:
    """Callers on one loop are woken together, so that their next commands share a commit too."""
    together = defaultdict(list)
    for call in answered:
        together[call.wake].append(call)
    for wake, calls in together.items():
        if wake is not None:
            wake(calls)


class PendingCommand(Call):
    """A command or a batch on its way to its root's actor, and then its answer.

    `deltas` are those that its turn has emitted and that may not be stored yet. They commit
    just before it.
    """

    attempt: Attempt | None = None  # Its latest decision, if that has anything to write.
    posted = False
    alone = False  # Whether it must be decided and committed apart from all others.

    def __init__(
        self,
        command: Command[Any] | CommandBatch,
        on_behalf_of: str | None = None,
        owner: str | None = None,
        deltas: Sequence[Emit] = (),
        *,
        shielded: bool = False,
    ) -> None:
        self.shielded, self._unclaimed = shielded, True
        self.command, self.on_behalf_of, self.owner = command, on_behalf_of, owner
        self.deltas = deltas
        self.commands = (
            [each for each, _ in command.commands]
            if isinstance(command, CommandBatch)
            else [command]
        )
        self.pins: list[str] = []  # The session ids that it keeps routed to its actor.
        self.messages, self.size = command.size


class HostTask(Call):
    """A function to run as a task of the host. It cannot be withdrawn."""

    def __init__(self, function: Callable[[], Awaitable[Any]]) -> None:
        super().__init__(shielded=True)
        self.function = function

    async def run(self) -> None:
        try:
            result = await self.function()
        except Exception as error:
            self.finish(error=error)
        else:
            self.finish(result)
