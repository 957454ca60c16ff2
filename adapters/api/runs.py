"""The blocks on one host that are running a turn, and how each is stopped."""

import asyncio
import gc
import inspect
import sys
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from types import FrameType

import trio
from cachetools import FIFOCache

from turnlog.adapters.actors.decided import Decided
from turnlog.adapters.api.waiters import BLOCKING, TRIO, Waiter
from turnlog.adapters.streaming.watcher import Run, Watcher
from turnlog.domain.aggregates.session_events import TurnEnded

_REMEMBERED_RESUMES = 10_000
_LOOK_AGAIN_SECONDS = 0.05
_CONTEXT_MANAGERS = ("__aenter__", "enter_async_context")


class Stopped(BaseException):
    """Leaves a block whose turn was stopped. Like a cancellation, `except Exception` passes it."""


class Interrupter:
    """Stops a block at its next emit or append. Its subclasses also cancel whatever it awaits."""

    def __init__(self) -> None:
        self.stopped = False
        self.always_cancels = False  # If so, an emit or an append need not raise `Stopped`.

    def interrupt(self) -> None:
        """From any thread."""
        self.stopped = True

    def leave(self, error: BaseException | None) -> BaseException | None:
        """What is left of the error that the block ended with, once its own stop is taken out."""
        if isinstance(error, BaseExceptionGroup):
            return error.split(Stopped)[1] if error.subgroup(Stopped) else error
        return None if isinstance(error, Stopped) else error


class _TrioInterrupter(Interrupter):
    def __init__(self) -> None:
        super().__init__()
        self._token, self._scope = trio.lowlevel.current_trio_token(), trio.CancelScope()
        self._scope.__enter__()
        self.always_cancels = True

    def interrupt(self) -> None:
        self.stopped = True
        with suppress(trio.RunFinishedError):
            self._token.run_sync_soon(self._scope.cancel)

    def leave(self, error: BaseException | None) -> BaseException | None:
        try:
            caught = self._scope.__exit__(type(error) if error else None, error, None)
        except BaseExceptionGroup as rest:
            return super().leave(rest)
        return None if caught else super().leave(error)


class _AsyncioInterrupter(Interrupter):
    """As `asyncio.timeout` does, it takes back only the cancellation that it asked for.

    While a `generator` around the block is at a `yield`, the task is running the consumer's code,
    which must not be cancelled. So it waits until the task is back inside the generator.
    """

    def __init__(self, generator: FrameType | None) -> None:
        super().__init__()
        self._generator, self.always_cancels = generator, generator is None
        self._task = asyncio.current_task()
        self._cancelling = self._task.cancelling() if self._task else 0
        self._asked = False

    def interrupt(self) -> None:
        self.stopped = True
        if (task := self._task) is not None:
            with suppress(RuntimeError):  # The loop has closed.
                task.get_loop().call_soon_threadsafe(self._cancel)

    def leave(self, error: BaseException | None) -> BaseException | None:
        task, self._task, self._generator = self._task, None, None
        if task and self._asked and task.uncancel() <= self._cancelling:
            if isinstance(error, asyncio.CancelledError):
                return None
        return super().leave(error)

    def _cancel(self) -> None:
        task = self._task
        if task is None or task.done() or self._asked:
            return
        if self._generator is None or _is_awaiting(task.get_coro(), self._generator):
            self._asked = task.cancel()
        else:
            task.get_loop().call_later(_LOOK_AGAIN_SECONDS, self._cancel)


class RunningBlock(Run):
    """`pauses` says which of the turn's runs is this block's: the one after that many pauses."""

    __slots__ = ("caller", "ended_itself", "interrupter", "pauses")

    def __init__(self, session_id: str, turn_id: str, pauses: int, waiter: Waiter) -> None:
        self.pauses, self.caller, self.ended_itself = pauses, _caller(waiter), False
        if waiter is TRIO and _generator_around_block() is None:
            self.interrupter: Interrupter = _TrioInterrupter()
        elif waiter is TRIO or waiter is BLOCKING:
            self.interrupter = Interrupter()
        else:
            self.interrupter = _AsyncioInterrupter(_generator_around_block())
        super().__init__(session_id, turn_id)

    def on_end(self, asked: bool) -> None:
        if asked or not self.ended_itself:
            self.ended_itself = False
            self.interrupter.interrupt()


class Runs:
    def __init__(self, watcher: Watcher) -> None:
        self._watcher, self._lock = watcher, threading.Lock()
        self._blocks: dict[str, tuple[RunningBlock, ...]] = {}  # By session.
        self._resumed = FIFOCache[tuple[str, str], int](_REMEMBERED_RESUMES)

    def add(self, block: RunningBlock) -> None:
        with self._lock:
            self._blocks[block.session_id] = (*self._blocks.get(block.session_id, ()), block)
        self._watcher.watch(block)

    def remove(self, block: RunningBlock) -> None:
        self._watcher.unwatch(block)
        with self._lock:
            others = tuple(
                [each for each in self._blocks.pop(block.session_id, ()) if each is not block]
            )
            if others:
                self._blocks[block.session_id] = others

    def ending(self, session_id: str, waiter: Callable[[], Waiter]) -> None:
        """The caller is about to end a session's turn. A block of its own need not stop."""
        for block in self._blocks.get(session_id, ()):
            block.ended_itself |= block.caller == _caller(waiter())

    def stop(self, session_id: str, turn_id: str, *, asked: bool = True) -> None:
        for block in self._blocks.get(session_id, ()):
            if block.turn_id == turn_id:
                block.on_end(asked)

    def leave_if_stopped(self, session_id: str, waiter: Callable[[], Waiter]) -> None:
        for block in self._blocks.get(session_id, ()):
            if block.interrupter.stopped and not block.interrupter.always_cancels:
                if block.caller == _caller(waiter()):
                    raise Stopped

    def resumed(self, session_id: str, turn_id: str, pauses: int, waiter: Waiter) -> None:
        """The turn is its resumer's now. That is a block only if the block itself resumed it."""
        with self._lock:
            self._resumed[session_id, turn_id] = pauses
        for block in self._blocks.get(session_id, ()):
            if block.turn_id == turn_id and block.caller == _caller(waiter):
                block.pauses = pauses

    def pauses_before(self, session_id: str, turn_id: str) -> int:
        """How often a turn was paused before this host last took it up."""
        with self._lock:
            return self._resumed.get((session_id, turn_id), 0)

    def observe(self, decided: Decided) -> None:
        """A stop from this very host need not wait for the watcher."""
        self._watcher.poke()
        for event in decided.events:
            if type(event) is TurnEnded:
                self.stop(event.subject, event.turn_id, asked=event.stopped)


def _caller(waiter: Waiter) -> object:
    if waiter is BLOCKING:
        return threading.current_thread()
    return trio.lowlevel.current_task() if waiter is TRIO else asyncio.current_task()


def _is_awaiting(awaitable: object, generator: FrameType) -> bool:
    """Whether a suspended coroutine is waiting, at any depth, inside this async generator."""
    if inspect.iscoroutine(awaitable):
        return _is_awaiting(awaitable.cr_await, generator)
    if inspect.isasyncgen(awaitable):
        return awaitable.ag_frame is generator or _is_awaiting(awaitable.ag_await, generator)
    if isinstance(awaitable, Awaitable) and not asyncio.isfuture(awaitable):
        # What `anext` returns has no attribute for its generator, which is its first referent.
        return any(_is_awaiting(inner, generator) for inner in gc.get_referents(awaitable)[:1])
    return False


def _generator_around_block() -> FrameType | None:
    """The async generator that the block lies in, unless that is a context manager.

    A trio cancel scope must not stay open across such a generator's `yield`.
    """
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and frame.f_code.co_name != "__aenter__":
        frame = frame.f_back
    while frame is not None:
        caller = frame.f_back
        if frame.f_code.co_flags & inspect.CO_ASYNC_GENERATOR:
            if caller is None or caller.f_code.co_name != "__aenter__":
                return frame
        elif frame.f_code.co_name not in _CONTEXT_MANAGERS:
            return None
        frame = caller
    return None
