"""How trio, asyncio and blocking code each wait for the host. All else is written once.

A caller that is cancelled withdraws its call. If the host has taken it already, the caller
waits for the answer first, so that whatever it does next comes after the command.
"""

import asyncio
import functools
import time
import weakref
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

import trio
from trio.lowlevel import Abort

from turnlog.adapters.actors.calls import Call, Callee
from turnlog.adapters.actors.engine import Engine
from turnlog.domain.errors import InvalidInput

P = ParamSpec("P")
T = TypeVar("T")


class Waiter(Protocol):
    async def wait(self, callee: Callee, call: Call) -> Any: ...
    async def in_thread(self, function: Callable[[], T]) -> T: ...
    async def sleep(self, seconds: float) -> None: ...
    async def checkpoint(self) -> None:
        """Let other tasks run, and notice a cancellation."""


def _reschedule(calls: list[Call]) -> None:
    for call in calls:
        trio.lowlevel.reschedule(call.sleeper)


@functools.lru_cache(maxsize=16)
def _waker(token: trio.lowlevel.TrioToken) -> Callable[[list[Call]], None]:
    """One for each trio run, so that its callers are woken together."""
    return lambda calls: token.run_sync_soon(_reschedule, calls)


def _abort(call: Call, _: object) -> Abort:
    return Abort.SUCCEEDED if call.withdraw() else Abort.FAILED


class TrioWaiter:
    """As everywhere in trio, a call that raises `Cancelled` did not happen."""

    @trio.lowlevel.enable_ki_protection
    async def wait(self, callee: Callee, call: Call) -> Any:
        call.sleeper, token = trio.lowlevel.current_task(), trio.lowlevel.current_trio_token()
        if isinstance(callee, Engine) and token is callee.token:
            callee.post(call)  # No actor runs before the wait below sees a cancellation.
            if call.error is not None:
                await trio.lowlevel.cancel_shielded_checkpoint()
                raise call.error
            call.wake = _reschedule
        else:
            if not call.shielded:
                await trio.lowlevel.checkpoint_if_cancelled()
            call.wake = _waker(token)
            callee.post_threadsafe([call])
        await trio.lowlevel.wait_task_rescheduled(functools.partial(_abort, call))
        return call.outcome()

    async def in_thread(self, function: Callable[[], T]) -> T:
        return await trio.to_thread.run_sync(function, limiter=trio.CapacityLimiter(1))

    async def sleep(self, seconds: float) -> None:
        await trio.sleep(seconds)

    async def checkpoint(self) -> None:
        await trio.lowlevel.checkpoint()


class AsyncioWaiter:
    """Calls cross between the threads in groups: one wake-up for each turn of the loop.

    A call goes at once if no other is under way, since there is then none to gather it with.
    """

    def __init__(self) -> None:
        self._outbox: dict[Callee, list[Call]] = {}
        self._under_way = 0

    async def wait(self, callee: Callee, call: Call) -> Any:
        loop = asyncio.get_running_loop()
        call.sleeper, call.wake = loop.create_future(), self._wake
        if not self._under_way:
            callee.post_threadsafe([call])
        else:
            if not self._outbox:
                loop.call_soon(self._send)
            self._outbox.setdefault(callee, []).append(call)
        self._under_way += 1
        try:
            await call.sleeper
        except asyncio.CancelledError:
            if not call.withdraw():
                while call.sleeper is not None:  # Each cancellation spends a future.
                    call.sleeper = loop.create_future()
                    with suppress(asyncio.CancelledError):
                        await call.sleeper
            raise
        finally:
            self._under_way -= 1
        return call.outcome()

    async def in_thread(self, function: Callable[[], T]) -> T:
        """Not on the loop's default executor, which is the caller's own."""
        executor = ThreadPoolExecutor(1, "turnlog-work")
        working = asyncio.get_running_loop().run_in_executor(executor, function)
        executor.shutdown(wait=False)
        return await working

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def checkpoint(self) -> None:
        await asyncio.sleep(0)

    def _send(self) -> None:
        outbox, self._outbox = self._outbox, {}
        for callee, calls in outbox.items():
            callee.post_threadsafe(calls)

    def _wake(self, calls: list[Call]) -> None:
        with suppress(RuntimeError):  # The loop has closed, and nobody is left to tell.
            calls[0].sleeper.get_loop().call_soon_threadsafe(self._deliver, calls)

    def _deliver(self, calls: list[Call]) -> None:
        for call in calls:
            future, call.sleeper = call.sleeper, None
            if not future.cancelled():
                future.set_result(None)


class BlockingWaiter:
    """Its coroutines block and never suspend, so `drive` can run them without a loop."""

    async def wait(self, callee: Callee, call: Call) -> Any:
        if isinstance(callee, Engine) and callee.runs_on_this_thread():
            raise InvalidInput("A blocking call would stop the log's own loop. Await it instead.")
        answers: SimpleQueue[None] = SimpleQueue()  # Ctrl-C can leave an `Event` locked for good.
        answered = []

        def wake(_: object) -> None:
            answered.append(True)
            answers.put(None)

        call.wake = wake
        try:
            callee.post_threadsafe([call])
            answers.get()
        except BaseException:  # From a signal's handler, perhaps before the call was posted.
            if not call.withdraw() and not answered:
                if call.shielded:
                    callee.post_threadsafe([call])
                answers.get()
            raise
        return call.outcome()

    async def in_thread(self, function: Callable[[], T]) -> T:
        return function()

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)  # noqa: ASYNC251

    async def checkpoint(self) -> None:
        pass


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


def blocking_iterator(
    method: Callable[Concatenate[Any, P], AsyncIterator[T]],
) -> Callable[Concatenate[Any, P], Iterator[T]]:
    """As `blocking`, for an async generator."""

    @functools.wraps(method)
    def iterate(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> Iterator[T]:
        items: Any = method(self._async, *args, **kwargs)
        try:
            while True:
                yield drive(items.__anext__())
        except StopAsyncIteration:
            return
        finally:
            drive(items.aclose())

    return iterate
