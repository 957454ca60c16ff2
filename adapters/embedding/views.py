"""Where readers get their view: the database as it is, or a replay of it up to a moment."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial

from turnlog.adapters.audit.replay import Replica, position_at
from turnlog.adapters.sql.database import Database
from turnlog.projections.storage.rows import Rows
from turnlog.projections.storage.view import View


class Views:
    """Keeps one replay, so that reading moment after moment costs the log's length only once."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._replica: Replica | None = None
        self._replaying = threading.Lock()

    @contextmanager
    def present(self) -> Iterator[View]:
        with self.database.reading() as connection:
            rows = Rows(connection)
            yield View(rows, rows, cache(partial(self.database.is_alive, connection)))

    @contextmanager
    def past(self, position: int | None, time: int | None) -> Iterator[View]:
        with self._replaying, self.present() as now:
            until = position_at(now.log, position, time)
            replica = self._replayed(now.log, until)
            yield now._replace(rows=Rows(replica.connection), until=until)

    def close(self) -> None:
        with self._replaying:
            self._discard()

    def _replayed(self, log: Rows, until: int) -> Replica:
        if self._replica is None or self._replica.position > until:
            self._discard()
            self._replica = Replica()
        try:
            self._replica.advance(log, until)
        except BaseException:  # It may have stopped in the middle of a page.
            self._discard()
            raise
        return self._replica

    def _discard(self) -> None:
        if self._replica is not None:
            self._replica.close()
        self._replica = None
