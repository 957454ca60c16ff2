"""A consistent copy of a whole log, as a new SQLite file."""

from contextlib import closing
from itertools import islice
from os import PathLike, fspath
from pathlib import Path

from sqlalchemy import select

from turnlog.adapters.audit.fault import Fault
from turnlog.adapters.audit.scanning import all_inputs, all_rows
from turnlog.adapters.sql import formats
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.records import PAGE, last_position
from turnlog.adapters.sql.replay import Progress, reproject
from turnlog.adapters.sql.sqlite.connection import SqliteConnection, translated
from turnlog.adapters.sql.sqlite.database import new_file
from turnlog.adapters.sql.tables import DERIVED, KEPT_BY_COMMANDS, events, head
from turnlog.domain.errors import InvalidInput
from turnlog.projections import inputs
from turnlog.projections.storage import bodies
from turnlog.projections.storage.rows import Rows, damaged
from turnlog.projections.storage.schema import Query
from turnlog.projections.turns.deltas import deltas

_COMMITS = Query(select(head.c.commits))


def backup(database: Database, path: str | PathLike[str], progress: Progress | None) -> None:
    name = fspath(path) if isinstance(path, str | PathLike) else None
    if not isinstance(name, str) or not Path(name).name or "\0" in name or "://" in name:
        raise InvalidInput("path must name a new file. To reach PostgreSQL, export and restore.")
    with new_file(Path(name).absolute()) as partial:
        if not database.copy_file(partial):
            try:
                with database.reading() as source, translated(name):
                    _copy_tables(source, partial, progress, database.older_format)
            except Fault as fault:
                raise damaged(str(fault)) from None


def _copy_tables(
    source: Connection, path: Path, progress: Progress | None, older_format: int | None
) -> None:
    """The copy is in the current format, whatever the source's is."""
    with closing(SqliteConnection(path.as_uri())) as copy:
        copy.run("PRAGMA journal_mode = OFF")  # A copy that fails is thrown away.
        copy.run("PRAGMA secure_delete = ON")  # The copy may become a log, and be purged.
        copy.run("BEGIN")
        formats.create_if_absent(str(path), copy)
        last, into = last_position(source), Rows(copy)
        for body in bodies.scan(source, source.dialect.name):
            bodies.put(into, body.position, *body.as_stored(), body.erased_by)
            into.flush()
        for session_id, unsent in all_inputs(source, older_format) if not source.keys else ():
            inputs.store(into, session_id, unsent)
            into.flush()
        if source.keys:
            copy.update(head, ("key_store",), [(1, source.keys.store_id)])
        sealed = (inputs.unsent,) if source.keys else ()
        streamed = () if older_format == 1 else (deltas,)
        for table in (
            events,
            *streamed,
            *sealed,
            *(() if older_format else (*DERIVED, *KEPT_BY_COMMANDS)),
        ):
            rows = all_rows(source, table, as_stored=True)
            while page := list(islice(rows, PAGE)):
                copy.insert(table, page)
                if table is events:
                    copy.update(head, ("position", "time"), [(1, page[-1][0], page[-1][5])])
                    if progress:
                        progress(page[-1][0], last)
        if older_format:
            reproject(copy)
            formats.date_unsent_input(copy)
        if streamed:  # Followers find new deltas by the number of their commit.
            copy.update(head, ("commits",), [(1, source.fetch(_COMMITS)[0][0])])
        if not older_format:
            copy.update(head, ("erasures",), [(1, Rows(source).get(head, 1)["erasures"])])
        copy.run("COMMIT")
