"""Repeating a command until it is known whether it committed."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from turnlog.domain.errors import OutcomeUnknown, Unavailable

T = TypeVar("T")
_REPEATS = 3


async def settled(command: Callable[[str | None], Awaitable[T]]) -> T:
    """Run a command, which takes a key, exactly once even if its commit goes unanswered."""
    try:
        return await command(None)
    except OutcomeUnknown as doubt:
        for _ in range(_REPEATS):
            # `Unavailable` speaks for the repeat, and not for the first attempt.
            with suppress(OutcomeUnknown, Unavailable):
                return await command(doubt.key)
        raise
