"""The threads on which an open log's reads run, apart from its caller's own."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

from trio.lowlevel import start_thread_soon

from turnlog.adapters.actors.calls import Call, wake_callers

_MOST_THREADS = 12
_STALLED_SECONDS = 0.01


class Read(Call):
    """It is taken only when it is done, so a caller can give up on it at any time."""

    def __init__(self, function: Callable[[], Any]) -> None:
        super().__init__()
        self.function = function


class ReadThreads:
    """Runs `width` reads at a time, and one more whenever those have made no headway for a while.

    Reads of a local file mostly hold the GIL, so one thread does them quicker than several. The
    callers of reads that ran back to back are woken together.
    """

    def __init__(self, width: int) -> None:
        self._width, self._lock = width, threading.Lock()
        self._queue: deque[Read] = deque()
        self._done: deque[Read] = deque()
        self._threads = self._finished = 0
        self._standing_by = False

    def post_threadsafe(self, calls: Sequence[Read]) -> None:
        with self._lock:
            self._queue.extend(calls)
            starting = max(min(len(calls), self._width - self._threads), 0)
            stand_by = starting < len(calls) and not self._standing_by
            self._threads, self._standing_by = (
                self._threads + starting,
                self._standing_by or stand_by,
            )
        for _ in range(starting):
            _start(self._work)
        if stand_by:
            _start(self._stand_by)

    def _work(self) -> None:
        while (read := self._next()) is not None:
            if not read.withdrawn:
                try:
                    read.result = read.function()
                except Exception as error:
                    read.error = error
                self._done.append(read)
            self._finished += 1
            if self._width > 1:
                self._wake()
        self._wake()

    def _next(self) -> Read | None:
        with self._lock:
            if self._queue:
                return self._queue.popleft()
            self._threads -= 1
            return None

    def _stand_by(self) -> None:
        while True:
            finished = self._finished
            time.sleep(_STALLED_SECONDS)
            self._wake()
            with self._lock:
                if not (self._queue or self._done):
                    self._standing_by = False
                    return
                stalled = finished == self._finished and self._threads < _MOST_THREADS
                self._threads += stalled
            if stalled:
                _start(self._work)

    def _wake(self) -> None:
        with self._lock:
            done = [self._done.popleft() for _ in range(len(self._done))]
        wake_callers(filter(Call.take, done))


def _start(function: Callable[[], None]) -> None:
    start_thread_soon(function, lambda _: None, name="turnlog-read")
