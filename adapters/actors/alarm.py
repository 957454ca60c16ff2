"""Wakes one task, again and again."""

import trio


class Alarm:
    """A `trio.Event` that resets itself."""

    def __init__(self) -> None:
        self._rung = trio.Event()

    def ring(self) -> None:
        self._rung.set()

    async def wait(self) -> None:
        await self._rung.wait()
        self._rung = trio.Event()
