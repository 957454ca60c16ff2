"""Opening the log that a command names. A mistyped path never becomes a new log."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import turnlog
from turnlog.adapters.cli.moments import parse_moment
from turnlog.adapters.cli.terminal import warn
from turnlog.adapters.report.wording import when


@contextmanager
def reading(log: str, at: str | None = None) -> Iterator[turnlog.BlockingReader]:
    moment = None if at is None else parse_moment(at)
    with turnlog.open_reader(log) as read:
        if moment is None:
            yield read
            return
        past = read.at(moment)
        time = "" if isinstance(moment, int) else f"{when(moment)}, "
        warn((f"As of {time}position {past.position()}.", "dim"))
        yield past


def writing(log: str) -> turnlog.BlockingLog:
    """Open a log that exists, and leave the work of other hosts as it is."""
    with suppress(turnlog.UnsupportedFormat):  # A writer upgrades it, or refuses it in turn.
        turnlog.open_reader(log).close()
    return turnlog.open_blocking(log, recover=False)
