"""How the saver's async and blocking callers each wait. All else is written once, as async."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any, Protocol, TypeVar, cast
from weakref import WeakValueDictionary

import turnlog

T = TypeVar("T")


class Caller(Protocol):
    log: turnlog.Log

    def in_order(self, thread_id: str) -> AbstractAsyncContextManager[None]:
        """Let a thread's writers in one by one as they came, so that its messages keep order."""

    async def sleep(self, seconds: float) -> None: ...


class AsyncCaller:
    def __init__(self, log: turnlog.Log | turnlog.BlockingLog) -> None:
        self.log = log if isinstance(log, turnlog.Log) else _awaitable(log, in_thread=True)
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()

    def in_order(self, thread_id: str) -> AbstractAsyncContextManager[None]:
        return self._locks.setdefault((asyncio.get_running_loop(), thread_id), asyncio.Lock())

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class BlockingCaller:
    """Its coroutines block and never suspend, so `run` needs no event loop."""

    def __init__(self, log: turnlog.Log | turnlog.BlockingLog) -> None:
        self.log = _awaitable(log.blocking if isinstance(log, turnlog.Log) else log)
        self._guard = threading.Lock()
        self._last: WeakValueDictionary[str, threading.Event] = WeakValueDictionary()

    @asynccontextmanager
    async def in_order(self, thread_id: str) -> AsyncIterator[None]:
        done = threading.Event()
        try:
            with self._guard:
                ahead, self._last[thread_id] = self._last.get(thread_id), done
            if ahead:
                ahead.wait()
            yield
        finally:
            done.set()

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)  # noqa: ASYNC251


def run(coroutine: Coroutine[Any, Any, T]) -> T:
    try:
        coroutine.send(None)
    except StopIteration as end:
        return cast("T", end.value)
    raise AssertionError("A blocking caller's coroutine was suspended.")


class _Awaitable:
    """The methods of a blocking log, or of its reader, as coroutines."""

    def __init__(self, blocking: object, in_thread: bool) -> None:
        self._blocking, self._in_thread = blocking, in_thread

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._blocking, name)
        if name == "read":
            return _Awaitable(member, self._in_thread)

        async def call(*args: Any, **kwargs: Any) -> Any:
            if self._in_thread:
                return await asyncio.to_thread(member, *args, **kwargs)
            return member(*args, **kwargs)

        return member if name == "batch" else call


def _awaitable(log: turnlog.BlockingLog, *, in_thread: bool = False) -> turnlog.Log:
    return cast("turnlog.Log", _Awaitable(log, in_thread))
