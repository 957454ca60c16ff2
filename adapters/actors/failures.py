"""Turns whatever a command failed with into the error that its caller gets."""

import logging

from turnlog.adapters.actors.calls import PendingCommand
from turnlog.domain.errors import InternalError, LimitExceeded, TurnlogError, Unavailable

logger = logging.getLogger("turnlog")


class Refusal(Exception):
    """A command was refused before it had any effect, so the rest of the unit stands."""

    def __init__(self, error: TurnlogError) -> None:
        self.error = error


def as_public(error: BaseException, pending: PendingCommand) -> TurnlogError:
    if isinstance(error, Refusal):
        return error.error
    if isinstance(error, TurnlogError):
        return Unavailable(*error.args) if isinstance(error, Unavailable) else error
    name, cause = type(pending.command).__name__, type(error).__name__
    if isinstance(error, MemoryError):
        return LimitExceeded(
            f"{name} needs more memory than there is, and had no effect. Send less."
        )
    logger.error("%s failed with %s", name, cause)
    public = InternalError(f"{name} failed with {cause}, and had no effect. Please report this.")
    public.__cause__ = error
    return public
