"""The simulation's time: the hosts' timers and the database's clock, which only it moves."""

from contextlib import contextmanager
from unittest.mock import patch

from trio.testing import MockClock

from tests.faults.model.state import SECOND
from tests.support import is_postgres


class Clocks:
    """`now` is the database's clock, in microseconds. It can jump; the timers' clock cannot."""

    def __init__(self, target):
        self.timers, self.now = MockClock(), 1_800_000_000 * SECOND
        self.elapsed = 0
        self._target, self._server = target, None

    @contextmanager
    def in_force(self):
        if is_postgres(self._target):
            clock = patch("turnlog.adapters.sql.postgres.database.Postgres.now", self._read)
        else:
            clock = patch("turnlog.adapters.sql.sqlite.database.now", self._read)
        try:
            with clock:
                yield
        finally:
            if self._server is not None:
                self._server.close()

    def install(self):
        """Once the log exists, have PostgreSQL's commits read this clock too."""
        if is_postgres(self._target):
            import psycopg

            self._server = psycopg.connect(self._target, autocommit=True, prepare_threshold=None)
            self._server.execute(
                f"CREATE TABLE simulated_clock AS SELECT {self.now}::bigint AS now; "
                "CREATE OR REPLACE FUNCTION turnlog_now() RETURNS bigint LANGUAGE sql "
                "AS 'SELECT now FROM simulated_clock'"
            )

    def advance(self, seconds):
        self.timers.jump(seconds)
        self.elapsed += seconds
        self.jump(seconds)

    def jump(self, seconds):
        self.now += round(seconds * SECOND)
        if self._server is not None:
            self._server.execute(f"UPDATE simulated_clock SET now = {self.now}")

    def _read(self, *_):
        return self.now
