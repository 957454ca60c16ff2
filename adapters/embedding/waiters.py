"""How trio, asyncio and blocking code each wait for the host. All else is written once.

A caller that is cancelled withdraws its ticket. If the host has taken it already, the caller
waits for the answer first, so that whatever it does next comes after the command.
"""

import asyncio
import functools
import threading
import time
import weakref
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

import trio
from trio.lowlevel import Abort

from turnlog.adapters.actors.engine import Engine
from turnlog.adapters.actors.ticket import Ticket
from turnlog.domain.errors import InvalidInput

P = ParamSpec("P")
T = TypeVar("T")


class Waiter(Protocol):
    async def wait(self, engine: Engine, ticket: Ticket) -> Any: ...
    async def in_thread(self, function: Callable[[], T]) -> T: ...
    async def sleep(self, seconds: float) -> None: ...


def _reschedule(tickets: list[Ticket]) -> None:
    for ticket in tickets:
        trio.lowlevel.reschedule(ticket.sleeper)


def _abort(ticket: Ticket, _: object) -> Abort:
    return Abort.SUCCEEDED if ticket.withdraw() else Abort.FAILED


class TrioWaiter:
    """As everywhere in trio, a call that raises `Cancelled` did not happen."""

    @trio.lowlevel.enable_ki_protection
    async def wait(self, engine: Engine, ticket: Ticket) -> Any:
        ticket.sleeper, token = trio.lowlevel.current_task(), trio.lowlevel.current_trio_token()
        if token is engine.token:
            engine.post(ticket)  # No actor runs before the wait below sees a cancellation.
            if ticket.error is not None:
                await trio.lowlevel.cancel_shielded_checkpoint()
                raise ticket.error
            ticket.wake = _reschedule
        else:
            if not ticket.firm:
                await trio.lowlevel.checkpoint_if_cancelled()
            ticket.wake = lambda tickets: token.run_sync_soon(_reschedule, tickets)
            engine.post_from_afar([ticket])
        await trio.lowlevel.wait_task_rescheduled(functools.partial(_abort, ticket))
        return ticket.outcome()

    async def in_thread(self, function: Callable[[], T]) -> T:
        return await trio.to_thread.run_sync(function)

    async def sleep(self, seconds: float) -> None:
        await trio.sleep(seconds)


class AsyncioWaiter:
    """Tickets cross between the threads in groups: one wake-up for each turn of the loop."""

    def __init__(self) -> None:
        self._outbox: dict[Engine, list[Ticket]] = {}

    async def wait(self, engine: Engine, ticket: Ticket) -> Any:
        loop = asyncio.get_running_loop()
        ticket.sleeper, ticket.wake = loop.create_future(), self._wake
        if not self._outbox:
            loop.call_soon(self._send)
        self._outbox.setdefault(engine, []).append(ticket)
        try:
            await ticket.sleeper
        except asyncio.CancelledError:
            if not ticket.withdraw():
                while ticket.sleeper is not None:  # Each cancellation spends a future.
                    ticket.sleeper = loop.create_future()
                    with suppress(asyncio.CancelledError):
                        await ticket.sleeper
            raise
        return ticket.outcome()

    async def in_thread(self, function: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(None, function)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    def _send(self) -> None:
        outbox, self._outbox = self._outbox, {}
        for engine, tickets in outbox.items():
            engine.post_from_afar(tickets)

    def _wake(self, tickets: list[Ticket]) -> None:
        with suppress(RuntimeError):  # The loop has closed, and nobody is left to tell.
            tickets[0].sleeper.get_loop().call_soon_threadsafe(self._deliver, tickets)

    def _deliver(self, tickets: list[Ticket]) -> None:
        for ticket in tickets:
            future, ticket.sleeper = ticket.sleeper, None
            if not future.cancelled():
                future.set_result(None)


class BlockingWaiter:
    """Its coroutines block and never suspend, so `drive` can run them without a loop."""

    async def wait(self, engine: Engine, ticket: Ticket) -> Any:
        done = threading.Event()
        ticket.wake = lambda _: done.set()
        engine.post_from_afar([ticket])
        try:
            done.wait()
        except BaseException:  # From a signal's handler.
            if not ticket.withdraw():
                done.wait()
            raise
        return ticket.outcome()

    async def in_thread(self, function: Callable[[], T]) -> T:
        return function()

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)  # noqa: ASYNC251


TRIO, BLOCKING = TrioWaiter(), BlockingWaiter()
_ASYNCIO: weakref.WeakKeyDictionary[object, AsyncioWaiter] = weakref.WeakKeyDictionary()


def async_waiter() -> Waiter:
    """The waiter for whichever library is running the current task."""
    if trio.lowlevel.in_trio_task():
        return TRIO
    loop = asyncio.get_running_loop()
    return _ASYNCIO.get(loop) or _ASYNCIO.setdefault(loop, AsyncioWaiter())


def blocking_waiter() -> Waiter:
    return BLOCKING


def drive(coroutine: Coroutine[Any, Any, T]) -> T:
    try:
        coroutine.send(None)
    except StopIteration as end:
        result: T = end.value
        return result
    coroutine.close()
    raise InvalidInput("A blocking log cannot await. Give it a plain function.")


def blocking(
    method: Callable[Concatenate[Any, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate[Any, P], T]:
    """An async method without the `await`, for a class that keeps the async object in `_async`."""

    @functools.wraps(method)
    def call(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return drive(method(self._async, *args, **kwargs))

    return call
