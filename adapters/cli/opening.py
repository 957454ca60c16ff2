"""Opening the log that a command names. A mistyped path never becomes a new log."""

from collections.abc import Iterator
from contextlib import contextmanager

import turnlog
from turnlog.adapters.cli.advice import advising
from turnlog.adapters.cli.keys import encryption
from turnlog.adapters.cli.moments import parse_moment
from turnlog.adapters.cli.terminal import warn
from turnlog.adapters.report.wording import when


@contextmanager
def reading(
    log: str, at: str | None = None, session: str | None = None
) -> Iterator[turnlog.BlockingReader]:
    """If `session` turns out to be missing or deleted, the refusal says how to find it."""
    moment = None if at is None else parse_moment(at)
    with turnlog.open_reader(log, encryption=encryption()) as read, advising(read, session, moment):
        if moment is None:
            yield read
            return
        past = read.at(moment)
        time = "" if isinstance(moment, int) else f"{when(moment)}, "
        warn((f"As of {time}position {past.position()}.", "dim"))
        yield past


@contextmanager
def writing(log: str, on_behalf_of: str | None = None) -> Iterator[turnlog.BlockingLog]:
    """Open a log that exists, and leave the work of other hosts as it is.

    This upgrades an older format, so ask the user first.
    """
    turnlog.open_reader(log, encryption=encryption()).close()
    with turnlog.open_blocking(log, recover=False, encryption=encryption()) as opened:
        yield opened if on_behalf_of is None else opened.on_behalf_of(on_behalf_of)
