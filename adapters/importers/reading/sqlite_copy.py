"""Another program's SQLite file, read from a copy, since merely opening it rewrites it."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from turnlog.adapters.importers.reading.files import File, reading
from turnlog.adapters.importers.report import Unreadable

SIGNATURE = b"SQLite format 3\0"

_PARTS = ("", "-wal", "-journal")
_ATTEMPTS = 5


class Database:
    def __init__(self, connection: sqlite3.Connection, file: File) -> None:
        self._connection, self.file = connection, file
        connection.text_factory = bytes
        self._read = 0

    def columns(self, table: str) -> set[str]:
        """The names of a table's columns, or none if there is no such table."""
        return {row["name"] for row in self.rows("SELECT name FROM pragma_table_info(?)", table)}

    def rows(self, query: str, *parameters: object) -> list[dict[str, Any]]:
        try:
            cursor = self._connection.execute(query, parameters)
            names = [column[0] for column in cursor.description]
            rows = [dict(zip(names, map(self._cell, row), strict=True)) for row in cursor]
        except (sqlite3.Error, UnicodeError) as error:
            raise Unreadable(f"The database cannot be read: {error}.") from error
        self.file.reach(self._read)
        return rows

    def _cell(self, value: object) -> object:
        if not isinstance(value, bytes):
            return value
        self._read += len(value)
        return value.decode(errors="surrogateescape")  # Go may cut a title inside a character.


@contextmanager
def copy_of(file: File) -> Iterator[Database]:
    with TemporaryDirectory(prefix="turnlog-import-") as folder:
        copy = Path(folder, "source.db")
        with reading():
            if not any(_copied_at_rest(file.path.resolve(), copy) for _ in range(_ATTEMPTS)):
                raise Unreadable("It kept changing while it was copied. Stop its program first.")
        with closing(sqlite3.connect(copy)) as connection:
            yield Database(connection, file)


def _copied_at_rest(source: Path, copy: Path) -> bool:
    """Copy a database with its journals, and say whether they stood still meanwhile."""
    before = _states(source)
    for part in _PARTS:
        target = Path(f"{copy}{part}")
        try:
            shutil.copyfile(f"{source}{part}", target)
        except FileNotFoundError:
            target.unlink(missing_ok=True)
    return _states(source) == before


def _states(source: Path) -> list[tuple[int, int] | None]:
    found = (path.stat() if (path := Path(f"{source}{p}")).exists() else None for p in _PARTS)
    return [stat and (stat.st_size, stat.st_mtime_ns) for stat in found]
