"""Wakes callers on any loop or thread when something has changed."""

import threading
from collections.abc import Iterable, Sequence

from turnlog.adapters.actors.calls import Call, wake_callers


class Wait(Call):
    """Answered once a signal has rung more than `seen` times."""

    def __init__(self, seen: int) -> None:
        super().__init__()
        self.seen = seen


class Signal:
    """Read `rings`, look at what it stands for, and then wait for it to ring again."""

    def __init__(self) -> None:
        self.rings = 0
        self._waiting: list[Wait] = []
        self._lock = threading.Lock()

    def post_threadsafe(self, calls: Sequence[Wait]) -> None:
        with self._lock:
            due = [call for call in calls if call.seen < self.rings]
            self._waiting += [call for call in calls if call.seen >= self.rings]
            if len(self._waiting) % 256 == 0:
                self._waiting = [call for call in self._waiting if not call.withdrawn]
        wake_callers(filter(Call.take, due))

    def ring(self) -> None:
        ring_all([self])

    def _take_waiting(self) -> list[Wait]:
        with self._lock:
            self.rings += 1
            due, self._waiting = self._waiting, []
        return due


def ring_all(signals: Iterable[Signal]) -> None:
    """Each loop is woken once, however many of its tasks were waiting."""
    wake_callers([call for signal in signals for call in signal._take_waiting() if call.take()])
