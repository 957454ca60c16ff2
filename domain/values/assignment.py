"""What is stored with a turn that was sent through a runner."""

from turnlog.domain.values.frozen import Frozen

NOBODY = "nobody"
"""The host of a turn that a closing runner has left to the others."""


class Assignment(Frozen):
    """The runners that may run a turn, how often, and for how many seconds it may store nothing."""

    runner: str
    attempts: int
    idle: float
