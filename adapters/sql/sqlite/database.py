"""A log in a SQLite file, or in memory."""

import os
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from functools import partial
from itertools import count
from pathlib import Path

from turnlog.adapters.sql.change import Change, Outcome
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.database import Backups, CommitInDoubt, Database, Pool, closed
from turnlog.adapters.sql.sqlite import backups, file_locks
from turnlog.adapters.sql.sqlite.commit import ChangeWriter
from turnlog.adapters.sql.sqlite.connection import (
    SqliteConnection,
    not_a_log,
    require_supported_version,
    translated,
)
from turnlog.domain.errors import Unavailable
from turnlog.projections.storage.rows import damaged

SIDE_FILES = ("-wal", "-shm", "-journal", "-hosts")
"""What follows a log's name in the names of the files that belong to it."""

_SMALLEST_PAGE = 512
_NOT_WRITTEN = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_READONLY)
_WRITER_SETTINGS = (
    "synchronous = FULL",
    "fullfsync = ON",  # On macOS a plain fsync stops short of the disk.
    "secure_delete = ON",
    "cache_size = -16000",
    "wal_autocheckpoint = 4000",
    "journal_size_limit = 33554432",
)


class _Unshared(SqliteConnection):
    """Reads a file that no host has open. It would not notice one arriving, so it reads once."""

    def is_usable(self) -> bool:
        return False


def now() -> int:
    return time.time_ns() // 1000


class _Sqlite(Database):
    """One connection writes. `_turn` keeps out other threads, and `_locks` other hosts."""

    _changes: ChangeWriter
    _writer: SqliteConnection | None = None
    _locks: AbstractContextManager[None] = nullcontext()
    _turn: threading.Lock

    def commit(self, changes: Sequence[Change]) -> list[Outcome]:
        with self.writing() as connection:
            outcomes = self._changes.write(
                connection, changes, now(), exact=False, has_keys=bool(self.keys)
            )
        self._changes.confirm()
        return outcomes

    def apply(self, connection: Connection, change: Change, time: int | None = None) -> Outcome:
        assert isinstance(connection, SqliteConnection)
        return self._changes.write(
            connection, [change], time or now(), exact=time is not None, has_keys=bool(self.keys)
        )[0]

    @contextmanager
    def writing(self) -> Iterator[SqliteConnection]:
        with self._turn, translated(self.name):
            if (writer := self._writer) is None:
                raise closed()
            with self._locks:
                writer.keys, is_sent = self.keys, False
                try:
                    writer.end()  # Ctrl-C can have cut its last user short.
                    writer.driver.execute("BEGIN IMMEDIATE")
                    yield writer
                    is_sent = True
                    writer.driver.execute("COMMIT")
                except BaseException as error:
                    writer.end()
                    if getattr(error, "sqlite_errorcode", None) in _NOT_WRITTEN:
                        with suppress(sqlite3.Error):  # Or the WAL would keep the room it took.
                            self._empty_wal(writer)
                    elif is_sent and isinstance(error, sqlite3.Error):
                        raise CommitInDoubt(str(error)) from None
                    raise

    def _empty_wal(self, writer: SqliteConnection) -> bool:
        """Returns false if a reader is in the way."""
        [(patience,)] = writer.run("PRAGMA busy_timeout")
        writer.run("PRAGMA busy_timeout = 50")
        try:
            return not writer.run("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]
        finally:
            writer.run(f"PRAGMA busy_timeout = {patience}")

    def now(self, connection: Connection) -> int:
        return now()

    def _serve_as_host(self, writer: SqliteConnection) -> None:
        """Give the checks of a commit the functions that they call."""
        self._changes = ChangeWriter(self.name, self.host_id)
        writer.driver.create_function("turnlog_now", 0, partial(self.now, writer))
        writer.driver.create_function("turnlog_alive", 1, partial(self.is_alive, writer))


class SqliteFile(_Sqlite):
    """Hosts commit and checkpoint under one shared lock, each on its one writing connection.

    SQLite before 3.51.3 can lose a commit when two connections write and checkpoint at once.
    """

    def __init__(self, path: Path, timeout: float) -> None:
        require_supported_version()
        self.name, self._path, self._timeout = str(path), path.resolve(), timeout
        self._folder = self._beside("-hosts")
        self._readers = Pool(self._connect_reader, size=24, file=self._path)
        self._turn = threading.Lock()
        self._closed = False

    def is_blank(self) -> bool:
        """Whether there is nothing here yet. Refuses files that SQLite would take for blank."""
        with translated(self.name):
            has_wal = _size(self._beside("-wal")) > 0
            size = _size(self._path)
        if size == 0 and has_wal:
            raise damaged(f"{self.name} is missing or empty, though its -wal file is not")
        if 0 < size < _SMALLEST_PAGE:
            raise not_a_log(self.name)
        if size and not has_wal:  # SQLite would fill up a last page that is cut short with zeros.
            with self.reading() as connection:
                connection.table_names()
                if size % connection.run("PRAGMA page_size")[0][0]:
                    raise damaged(f"{self.name} is cut short")
        return size == 0

    @contextmanager
    def reading(self, *, snapshot: bool = True) -> Iterator[Connection]:
        with translated(self.name), self._readers.lend() as connection:
            connection.keys = self.keys
            if snapshot:
                connection.run("BEGIN")
            yield connection

    def become_host(self) -> None:
        with translated(self.name):
            if _size(self._path) == 0:
                _require_own_name(self._path)
            if self._path.exists() and not os.access(self._path, os.W_OK):
                # SQLite would open it for reading, and leave side files.
                raise PermissionError("the file is read-only")
        self.host_id = secrets.token_hex(8)
        self._locks = file_locks.FileLocks(self._folder, self.host_id, self._timeout)
        with translated(self.name), self._locks:
            self._writer = SqliteConnection(f"{self._path.as_uri()}?mode=rwc", self._timeout)
            self._switch_to_wal(self._writer)
            for setting in _WRITER_SETTINGS:
                self._writer.run(f"PRAGMA {setting}")
            self._serve_as_host(self._writer)

    def is_alive(self, connection: Connection, host: str) -> bool:
        return host == self.host_id or file_locks.is_locked(self._folder, host)

    def scrub(self) -> None:
        """Empty the WAL. That must wait for readers, so it lets writers in between attempts."""
        deadline = time.monotonic() + self._timeout
        while True:
            with self._exclusive() as writer:
                if self._empty_wal(writer):
                    return
            if time.monotonic() > deadline:
                raise Unavailable("a long read keeps old pages in the -wal file")
            time.sleep(0.05)

    def back_up_before_upgrade(self, format_: int) -> None:
        names = (self._beside(f".format-{format_}.backup-{n}") for n in count(1))
        with new_file(next(name for name in names if not name.exists())) as draft:
            self.copy_file(draft)

    def location(self) -> str:
        return str(self._path)

    def rewrite_files(self) -> None:
        with self._exclusive() as writer:
            writer.run("VACUUM")
        self.scrub()

    def remove_outdated_backups(self, *, all_of_them: bool = False) -> Backups:
        with self.reading() as connection:
            return backups.remove_outdated(self._path, connection, all_of_them)

    def copy_file(self, path: Path) -> bool:
        if self._closed:
            raise closed()
        with translated(str(path)), closing(self._connect_reader()) as connection:
            path.touch(self._path.stat().st_mode & 0o666 | 0o600)  # As private as the log is.
            connection.run("PRAGMA query_only = OFF")
            connection.run("PRAGMA secure_delete = ON")  # The copy may become a log, and be purged.
            connection.run("VACUUM INTO ?", [str(path)])
        return True

    def close(self) -> None:
        super().close()
        self._closed = True
        self._readers.close()
        with self._turn:
            writer, self._writer = self._writer, None
            if isinstance(self._locks, file_locks.FileLocks):
                if writer is not None:
                    with suppress(OSError), self._locks:  # Closing may checkpoint.
                        writer.close()
                    writer.close()
                self._locks.release()

    @contextmanager
    def _exclusive(self) -> Iterator[SqliteConnection]:
        with self._turn, translated(self.name):
            if self._writer is None:
                raise closed()
            with self._locks:
                yield self._writer

    def _switch_to_wal(self, writer: SqliteConnection) -> None:
        """This statement reports a reader's lock at once, where others wait for it."""
        deadline = time.monotonic() + self._timeout
        while True:
            try:
                if writer.run("PRAGMA journal_mode = WAL") != [("wal",)]:
                    raise OSError("its file system does not support a write-ahead log")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.005)

    def _connect_reader(self) -> SqliteConnection:
        """Open the file so as to leave it, and its folder, as they are.

        A read-only connection cannot remove the side files that it makes, and any other would
        fold in those that it finds.
        """
        uri = self._path.as_uri()
        if self._beside("-wal").exists() or self._beside("-journal").exists():
            connection = SqliteConnection(f"{uri}?mode=ro", self._timeout)
        elif os.access(self._path, os.W_OK) and os.access(self._path.parent, os.W_OK):
            connection = SqliteConnection(f"{uri}?mode=rw", self._timeout)
        else:
            connection = _Unshared(f"{uri}?mode=ro&immutable=1", self._timeout)
        connection.run("PRAGMA query_only = ON")
        return connection

    def _beside(self, suffix: str) -> Path:
        return self._path.with_name(self._path.name + suffix)


class SqliteMemory(_Sqlite):
    """One connection, which readers and the committer take in turns."""

    name = ":memory:"

    def __init__(self) -> None:
        self._writer = SqliteConnection(":memory:")
        self._turn = threading.Lock()

    @contextmanager
    def reading(self, *, snapshot: bool = True) -> Iterator[SqliteConnection]:
        with self._turn, translated(self.name):
            if self._writer is None:
                raise closed()
            self._writer.end()  # Ctrl-C can have cut the last reader short.
            self._writer.keys = self.keys
            yield self._writer

    def become_host(self) -> None:
        self.host_id = secrets.token_hex(8)
        with self.reading() as connection:
            self._serve_as_host(connection)

    def is_alive(self, connection: Connection, host: str) -> bool:
        return host == self.host_id

    def close(self) -> None:
        super().close()
        with self._turn:
            if self._writer is not None:
                self._writer.close()
            self._writer = None


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """A place to write a file that then appears at `path` whole, durably, and replacing nothing."""
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}.partial")
    try:
        with translated(str(path)):
            if path.exists():
                raise FileExistsError("it already exists")
            _require_own_name(path)
            for suffix in ("-wal", "-journal"):  # SQLite would fold it into the copy, or remove it.
                if path.with_name(path.name + suffix).exists():
                    raise FileExistsError(f"there is already a {suffix} file for that name")
            yield draft
            _sync(draft)
            try:
                os.link(draft, path)
            except PermissionError:  # The file system has no hard links.
                path.touch(exist_ok=False)
                draft.replace(path)
            _sync(path.parent)
    finally:
        with suppress(OSError):
            draft.unlink()


def _require_own_name(path: Path) -> None:
    """The neighbour is not opened: closing a database file drops the process's locks on it."""
    for suffix in SIDE_FILES:
        owner = path.name.removesuffix(suffix)
        if owner != path.name and (path.parent / owner).is_file():
            raise FileExistsError(f"that name is kept for a side file of {owner}")


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0
