"""Wakes one task, again and again."""

import trio
from trio.lowlevel import Abort, Task


class Alarm:
    """Like a `trio.Event` that resets itself, without an event's cost for every command."""

    __slots__ = ("_rung", "_sleeper")

    def __init__(self) -> None:
        self._rung = False
        self._sleeper: Task | None = None

    def ring(self) -> None:
        sleeper, self._sleeper = self._sleeper, None
        if sleeper is None:
            self._rung = True
        else:
            trio.lowlevel.reschedule(sleeper)

    async def wait(self) -> None:
        if self._rung:
            self._rung = False
        else:
            self._sleeper = trio.lowlevel.current_task()
            await trio.lowlevel.wait_task_rescheduled(self._give_up)

    def _give_up(self, _: object) -> Abort:
        self._sleeper = None
        return Abort.SUCCEEDED
