"""What the rest of turnlog needs from a database."""

import os
import threading
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from turnlog.adapters.sql.change import Change, Outcome
from turnlog.adapters.sql.connection import Connection
from turnlog.domain.errors import Closed, Unavailable

C = TypeVar("C", bound=Connection)

_pools: "weakref.WeakSet[Pool[Any]]" = weakref.WeakSet()
_inherited_files: set[Path] = set()


if TYPE_CHECKING:
    from turnlog.adapters.encryption.keyring import Keyring


class CommitInDoubt(Exception):
    """The commit was sent, and no answer came."""


class TooMuch(Unavailable):
    """The disk or the server could not take a commit, though it may take a smaller one."""


class Backups(NamedTuple):
    """The backups that held erased text: those that were `removed`, and those that are `left`."""

    removed: tuple[str, ...] = ()
    left: tuple[str, ...] = ()


class Database(ABC):
    """One host's, or one reader's, hold on a database. No driver exception leaves it."""

    name: str  # Fit to show: it has no password.
    keys: "Keyring | None" = None
    is_remote = False
    host_id: str = ""
    older_format: int | None = None  # Set if a reader has opened a log that was not upgraded.

    @abstractmethod
    def reading(self, *, snapshot: bool = True) -> AbstractContextManager[Connection]:
        """A connection that blocks no writer.

        Without a `snapshot`, each request sees all that was committed before it. A decision needs
        that, since a stream that it takes from the cache can be newer than its first read.
        """

    @abstractmethod
    def commit(self, changes: Sequence[Change]) -> list[Outcome]:
        """Durably commit each change whose assumptions hold, in one transaction."""

    @abstractmethod
    def apply(self, connection: Connection, change: Change, time: int | None = None) -> Outcome:
        """As `commit`, inside a transaction of `writing`, and at `time` if that is given.

        With a `time` it counts as a commit even if it is empty, since its caller writes rows too.
        """

    @abstractmethod
    def writing(self) -> AbstractContextManager[Connection]:
        """A transaction under the log-wide lock. It is durable once the block is left."""

    @abstractmethod
    def become_host(self) -> None:
        """Open the writing connection, and take the lock that shows this host to be alive."""

    @abstractmethod
    def is_alive(self, connection: Connection, host: str) -> bool: ...
    @abstractmethod
    def now(self, connection: Connection) -> int:
        """The clock by which commits are timed, in microseconds."""

    def close(self) -> None:
        if self.keys:
            self.keys.close()

    def run_alone(self, statement: str) -> None:
        """Run one statement that needs no more than its own transaction."""
        with self.writing() as connection:
            connection.run(statement)

    def prepare_commits(self) -> None:  # noqa: B027
        """Do what is still needed before `commit`, once the tables exist."""

    def keep_lock(self) -> None:  # noqa: B027
        """Take the host's lock again if it was lost."""

    def scrub(self) -> None:  # noqa: B027
        """Remove what erased text has left in the database's own files."""

    def location(self) -> str:
        """What tells this log from a copy of it, by whatever address it is reached."""
        return f"{self.name}{self.host_id}"

    def rewrite_files(self) -> None:  # noqa: B027
        """Write the tables with text afresh, so that the files keep nothing that they once held."""

    def remove_outdated_backups(self, *, all_of_them: bool = False) -> Backups:
        """Remove those from before an upgrade that hold text which has been erased since."""
        return Backups()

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
    def lend(self) -> Iterator[C]:
        if os.getpid() != self._process:
            raise forked()
        with self._room:
            connection = self._live()
            try:
                yield connection
            finally:
                self._take_back(connection)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        self.discard_idle()

    def discard_idle(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop().close()

    def _live(self) -> C:
        while True:
            with self._lock:
                if self._closed:
                    raise closed()
                idle = self._idle.pop() if self._idle else None
            if idle is None or idle.is_usable():
                return idle or self._connect()
            idle.close()

    def _take_back(self, connection: C) -> None:
        try:
            connection.end()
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
