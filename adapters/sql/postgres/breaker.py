"""A circuit breaker, so that calls queued behind a silent server do not each wait in turn."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg

from turnlog.adapters.sql.postgres.connection import Silence

_BACK_TO_BACK_SECONDS = 0.2
_OPEN_SECONDS = 1.0


class ConnectBreaker:
    """After two attempts to connect time out back to back, those of the next second fail at once.

    One timeout is not enough, since its caller may retry just as the server returns.
    """

    def __init__(self) -> None:
        self._failed_at = self._open_until = -math.inf

    @contextmanager
    def attempt(self) -> Iterator[None]:
        began = time.monotonic()
        if began < self._open_until:
            self._failed_at = began
            raise Silence("connecting to the server has just timed out")
        is_queued = began - self._failed_at < _BACK_TO_BACK_SECONDS
        try:
            yield
        except (psycopg.errors.ConnectionTimeout, Silence):
            self._failed_at = time.monotonic()
            if is_queued:
                self._open_until = self._failed_at + _OPEN_SECONDS
            raise
