"""A consistent copy of a whole log, as a new SQLite file."""

from contextlib import closing
from itertools import islice
from os import PathLike, fspath
from pathlib import Path

from turnlog.adapters.audit.replay import Progress, last_position
from turnlog.adapters.audit.scanning import all_bodies, all_inputs, all_rows
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.records import PAGE
from turnlog.adapters.sql.sqlite.connection import SqliteConnection, translated
from turnlog.adapters.sql.sqlite.database import new_file
from turnlog.adapters.sql.tables import DERIVED, PRIMARY, events, head, snapshots
from turnlog.domain.errors import InvalidInput
from turnlog.projections.inputs import slots
from turnlog.projections.storage.rows import Rows
from turnlog.projections.storage.view import bodies


def backup(database: Database, path: str | PathLike[str], progress: Progress | None) -> None:
    name = fspath(path) if isinstance(path, str | PathLike) else None
    if not isinstance(name, str) or not Path(name).name or "\0" in name or "://" in name:
        raise InvalidInput("path must name a new file. To reach PostgreSQL, export and restore.")
    with new_file(Path(name).absolute()) as partial:
        if not database.copy_file(partial):
            with database.reading() as source, translated(name):
                _copy_tables(source, partial, progress)


def _copy_tables(source: Connection, path: Path, progress: Progress | None) -> None:
    with closing(SqliteConnection(path.as_uri())) as copy:
        copy.run("PRAGMA journal_mode = OFF")  # A copy that fails is thrown away.
        copy.run("PRAGMA secure_delete = ON")  # The copy may become a log, and be purged.
        copy.run("BEGIN")
        copy.create((*PRIMARY, *DERIVED, snapshots))
        last = last_position(Rows(source))
        for position, salt, text, erased_by, _ in all_bodies(source):
            copy.insert(
                bodies, [(position, salt, None if text is None else text.decode(), erased_by)]
            )
        for slot in all_inputs(source):
            copy.insert(slots, [slot])
        for table in (head, events, *DERIVED):
            rows = all_rows(source, table)
            while page := list(islice(rows, PAGE)):
                copy.insert(table, page)
                if progress and table is events:
                    progress(page[-1][0], last)
        copy.run("COMMIT")
