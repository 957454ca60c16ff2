"""A limit on how often a store reads and decides again after losing to another writer."""

from collections.abc import Awaitable, Callable
from random import random
from typing import TypeVar

import anyio

import turnlog

T = TypeVar("T")

_ATTEMPTS = 40
_FIRST_PAUSE, _LONGEST_PAUSE = 0.001, 0.1


class Outdated(Exception):
    """Another writer changed what an attempt had read. The attempt stored nothing."""


async def retrying(attempt: Callable[[], Awaitable[T]]) -> T:
    """Run `attempt` until it is not `Outdated`, with random pauses. Raises `Busy` in the end."""
    for number in range(_ATTEMPTS):
        try:
            return await attempt()
        except Outdated:
            await anyio.sleep(random() * min(_FIRST_PAUSE * 2**number, _LONGEST_PAUSE))
    raise turnlog.Busy(
        f"Other writers changed the conversation during each of {_ATTEMPTS} attempts, "
        "so nothing was stored. Try again later."
    )
