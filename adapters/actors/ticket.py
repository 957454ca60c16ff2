"""A caller's place in line, which may be crossed from any thread."""

from collections.abc import Awaitable, Callable
from typing import Any

from turnlog.adapters.sql.proposals import Proposal, Work


def _tell_nobody() -> None:
    pass


class Ticket:
    """The host takes it or its caller withdraws it, whichever comes first.

    A `firm` ticket cannot be withdrawn: it is for cleaning up after a cancellation.
    """

    __slots__ = ("_unclaimed", "error", "firm", "on_done", "result")

    def __init__(self, *, firm: bool = False) -> None:
        self.firm = firm
        self.result: Any = None
        self.error: BaseException | None = None
        self.on_done: Callable[[], object] = _tell_nobody
        self._unclaimed = True

    def take(self) -> bool:
        try:
            del self._unclaimed  # Of two threads, only one can.
        except AttributeError:
            return False
        return True

    def withdraw(self) -> bool:
        return not self.firm and self.take()

    def finish(self, result: Any = None, error: BaseException | None = None) -> None:
        self.result, self.error = result, error
        on_done, self.on_done = self.on_done, _tell_nobody  # It may refer back to the ticket.
        on_done()

    def outcome(self) -> Any:
        if self.error is not None:
            raise self.error
        return self.result


class Order(Ticket):
    """A command for a root's actor."""

    __slots__ = ("proposal",)

    def __init__(self, work: Work, on_behalf_of: str | None = None, *, firm: bool = False) -> None:
        super().__init__(firm=firm)
        self.proposal = Proposal(work, on_behalf_of)


class Job(Ticket):
    """A function to run as a task of the host. It cannot be withdrawn."""

    __slots__ = ("function",)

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
