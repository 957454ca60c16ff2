"""A caller's place in line, which may be crossed from any thread."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from turnlog.adapters.sql.proposals import Proposal, Work


class Ticket:
    """The host takes it or its caller withdraws it, whichever comes first.

    A `firm` ticket cannot be withdrawn: it is for cleaning up after a cancellation. Its caller
    sets `sleeper`, the thing that it waits as, and `wake`, which wakes the sleepers of tickets.
    """

    def __init__(self, *, firm: bool = False) -> None:
        self.firm = firm
        self.result: Any = None
        self.error: Exception | None = None
        self.sleeper: Any = None
        self.wake: Callable[[list[Ticket]], object] | None = None
        self._unclaimed = True

    def take(self) -> bool:
        try:
            del self._unclaimed  # Of two threads, only one can.
        except AttributeError:
            return False
        return True

    def withdraw(self) -> bool:
        return not self.firm and self.take()

    def finish(self, result: Any = None, error: Exception | None = None) -> None:
        self.result, self.error = result, error
        wake_callers([self])

    def outcome(self) -> Any:
        if self.error is not None:
            raise self.error
        return self.result


def wake_callers(answered: Iterable[Ticket]) -> None:
    """Callers on one loop are woken together, so that their next commands share a commit too."""
    together = defaultdict(list)
    for ticket in answered:
        together[ticket.wake].append(ticket)
    for wake, tickets in together.items():
        if wake is not None:
            wake(tickets)


class Order(Ticket, Proposal):
    """A command for a root's actor. Committing it gives the ticket its result or its error."""

    def __init__(self, work: Work, on_behalf_of: str | None = None, *, firm: bool = False) -> None:
        Ticket.__init__(self, firm=firm)
        Proposal.__init__(self, work, on_behalf_of)


class Job(Ticket):
    """A function to run as a task of the host. It cannot be withdrawn."""

    def __init__(self, function: Callable[[], Awaitable[Any]]) -> None:
        super().__init__(firm=True)
        self.function = function

    async def run(self) -> None:
        try:
            result = await self.function()
        except Exception as error:
            self.finish(error=error)
        else:
            self.finish(result)
