"""Turns a missing SDK into advice on how to install it."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        advice = f"{error}. Install it with: pip install 'turnlog[{extra}]'"
        raise type(error)(advice, name=error.name) from error
