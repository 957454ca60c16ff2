"""Where readers get their view: the database as it is, or a replay of it up to a moment."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from turnlog.adapters.actors.tails import Tails
from turnlog.adapters.api.read_threads import ReadThreads
from turnlog.adapters.audit.past import SessionReplays, Subject
from turnlog.adapters.audit.replay import Replica, position_at
from turnlog.adapters.sql import formats
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.records import last_position
from turnlog.adapters.streaming.watcher import Watcher
from turnlog.domain.errors import Damaged
from turnlog.projections.storage.rows import Request, Rows, Values, Writes
from turnlog.projections.storage.schema import Query
from turnlog.projections.storage.view import View

T = TypeVar("T")

_REMOTE_READS = 8
_LONG_READS = 6


class Views:
    """Keeps one replay, so that reading moment after moment costs the log's length only once.

    A log in an older format is read through that replay too, since its projections are not ours.
    """

    def __init__(
        self,
        database: Database,
        recover: Callable[[str], None] | None = None,
        tails: Tails | None = None,
    ) -> None:
        self.database, self.tails, self.process = database, tails, os.getpid()
        self.watcher = Watcher(database, self.present, recover)
        self.threads = ReadThreads(_REMOTE_READS if database.is_remote else 1)
        self.long_reads = threading.Semaphore(_LONG_READS)  # They must leave connections to others.
        self._replica: Replica | None = None
        self._replaying = threading.Lock()
        self._sessions = SessionReplays()

    @contextmanager
    def stored(self) -> Iterator[View]:
        """The events and bodies as they are. In an older format, its `rows` are not to be read."""
        try:
            with self.database.reading() as connection:
                yield self._view(connection, Rows(connection))
        except Damaged:
            formats.require_not_upgraded(self.database)
            raise

    @contextmanager
    def present(self) -> Iterator[View]:
        if self.database.older_format is None:
            with self.stored() as view:
                yield view
        else:
            with self._replaying, self.stored() as view:
                yield view._replace(rows=self._replayed(view.log, last_position(view.log)))

    @contextmanager
    def past(
        self, position: int | None, time: int | None, subject: Subject | None
    ) -> Iterator[View]:
        if subject is not None:
            with self.stored() as now, self._sessions.view(now, subject, position, time) as view:
                yield view
            return
        with self._replaying, self.stored() as now:
            until = position_at(now.log, position, time)
            yield now._replace(rows=self._replayed(now.log, until), until=until)

    def at_once(self, read: Callable[[View], T]) -> T:
        """Run a reader that usually needs one request, so that a server is spared a transaction."""
        if self.database.older_format is None:
            reading = self.database.reading(snapshot=not self.database.is_remote)
            with suppress(_NeedsSnapshot, Damaged), reading as connection:
                rows = Rows(_OneRequest(connection) if connection.is_remote else connection)
                return read(self._view(connection, rows))
        with self.present() as view:
            return read(view)

    def close(self) -> None:
        """It waits for a replay that is under way, so call it off the event loop."""
        self.watcher.close()
        self._sessions.close()
        with self._replaying:
            self._discard()

    def _view(self, connection: Connection, rows: Rows) -> View:
        database, alive = self.database, dict[str, bool]()

        def is_alive(host: str) -> bool:
            if host not in alive:
                alive[host] = database.is_alive(connection, host)
            return alive[host]

        now = partial(database.now, connection)
        return View(rows, rows, is_alive, now=now, format=database.older_format)

    def _replayed(self, log: Rows, until: int) -> Rows:
        if self._replica is None or self._replica.position > until:
            self._discard()
            self._replica = Replica()
        try:
            self._replica.advance(log, until)
        except BaseException:  # It may have stopped in the middle of a page.
            self._discard()
            raise
        return Rows(self._replica.connection)

    def _discard(self) -> None:
        if self._replica is not None:
            self._replica.close()
        self._replica = None


class _NeedsSnapshot(Exception):
    pass


class _OneRequest:
    """A connection outside any transaction, on which a second request could see a later moment."""

    is_remote = True

    def __init__(self, connection: Connection) -> None:
        self._connection: Connection | None = connection
        self.opened = connection.opened

    def fetch(self, query: Query, **parameters: Any) -> list[Values]:
        return self.fetch_all([(query, parameters)])[0]

    def fetch_all(self, requests: Sequence[Request]) -> list[list[Values]]:
        connection, self._connection = self._connection, None
        if connection is None:
            raise _NeedsSnapshot
        return connection.fetch_all(requests)

    def write(self, writes: Writes) -> None:
        raise _NeedsSnapshot
