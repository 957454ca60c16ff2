"""What the rest of turnlog needs from a database."""

import os
import threading
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, Generic, TypeVar

from turnlog.adapters.sql.connection import Connection
from turnlog.domain.errors import Closed, Unavailable

C = TypeVar("C", bound=Connection)

_pools: "weakref.WeakSet[Pool[Any]]" = weakref.WeakSet()
_inherited_files: set[Path] = set()


class CommitInDoubt(Exception):
    """The commit was sent, and no answer came."""


class Database(ABC):
    """One host's, or one reader's, hold on a database. No driver exception leaves it."""

    name: str  # Fit to show: it has no password.
    host_id: str = ""

    @abstractmethod
    def reading(self) -> AbstractContextManager[Connection]:
        """A consistent snapshot, which blocks no writer."""

    @abstractmethod
    def writing(self) -> AbstractContextManager[Connection]:
        """A transaction under the log-wide lock. It is durable once the block is left."""

    @abstractmethod
    def become_host(self) -> None:
        """Open the writing connection, and take the lock that shows this host to be alive."""

    @abstractmethod
    def is_alive(self, connection: Connection, host: str) -> bool: ...
    @abstractmethod
    def close(self) -> None: ...

    def keep_lock(self) -> None:  # noqa: B027
        """Take the host's lock again if it was lost."""

    def scrub(self) -> None:  # noqa: B027
        """Remove what erased text has left in the database's own files."""

    def back_up_before_upgrade(self, format_: int) -> None:  # noqa: B027
        """Keep a copy of the database as it is, where that is turnlog's job."""

    def copy_file(self, path: Path) -> bool:
        """Write a consistent SQLite copy to `path`, if the database has its own way to."""
        return False


class Pool(Generic[C]):
    """Reading connections: made on demand up to a number, and kept for the next reader."""

    def __init__(self, connect: Callable[[], C], size: int, file: Path | None = None) -> None:
        """Name a SQLite `file`: a child that inherits it open believes in locks that it lacks."""
        if file in _inherited_files:
            raise Unavailable(
                f"{file} was open when this process was forked, so SQLite cannot lock it here. "
                "Open logs only after forking, or start workers with `spawn` or `forkserver`."
            )
        self._connect, self._file, self._process = connect, file, os.getpid()
        self._idle: list[C] = []
        self._lock = threading.Lock()
        self._room = threading.Semaphore(size)
        self._closed = False
        _pools.add(self)

    @contextmanager
    def lend(self, begin: Callable[[C], bool]) -> Iterator[C]:
        """A connection in a transaction. `begin` starts one, or finds the connection dead."""
        if os.getpid() != self._process:
            raise forked()
        with self._room:
            connection = self._live(begin)
            try:
                yield connection
            finally:
                self._take_back(connection)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            while self._idle:
                self._idle.pop().close()

    def _live(self, begin: Callable[[C], bool]) -> C:
        while True:
            with self._lock:
                if self._closed:
                    raise closed()
                idle = self._idle.pop() if self._idle else None
            connection = idle or self._connect()
            if begin(connection) or idle is None:
                return connection
            connection.close()

    def _take_back(self, connection: C) -> None:
        try:
            connection.run("COMMIT")  # On a ROLLBACK, psycopg would drop its prepared statements.
        except Exception:  # Whatever broke it, the next reader gets a new one.
            connection.close()
            return
        with self._lock:
            if self._closed:
                connection.close()
            else:
                self._idle.append(connection)


def closed() -> Closed:
    return Closed("The log is closed. Open it again.")


def forked() -> Closed:
    return Closed("The log was opened before this process was forked. Open logs after forking.")


def _note_inherited_files() -> None:
    _inherited_files.update(pool._file for pool in _pools if pool._file and not pool._closed)


os.register_at_fork(after_in_child=_note_inherited_files)
