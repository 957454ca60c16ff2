"""Writing a log as JSON Lines."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import TextIOBase
from typing import BinaryIO

from sqlalchemy import Table

from turnlog.adapters.audit.chain import ChainCheck, SoundEvent
from turnlog.adapters.audit.export_lines import (
    EventLine,
    Header,
    Line,
    RowLine,
    Trailer,
    UnsentLine,
)
from turnlog.adapters.audit.fault import Fault
from turnlog.adapters.audit.scanning import all_inputs, all_rows
from turnlog.adapters.audit.seals import Sealer
from turnlog.adapters.audit.verification import check_input
from turnlog.adapters.sql import formats
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.records import PAGE, last_position
from turnlog.adapters.sql.replay import Progress
from turnlog.adapters.sql.tables import KEPT_BY_COMMANDS
from turnlog.domain.errors import InvalidInput, Unavailable
from turnlog.domain.values.unsent import Unsent
from turnlog.projections.inputs import unsent
from turnlog.projections.receipts import receipts
from turnlog.projections.storage.rows import Rows, damaged


def export(database: Database, file: BinaryIO, inputs: bool, progress: Progress | None) -> str:
    """Everything is checked on its way out, so that an export is one that can be restored."""
    check_file(file)
    sealer = Sealer()
    try:
        with database.reading() as connection:
            tables = [] if database.older_format else [*KEPT_BY_COMMANDS] if inputs else [receipts]
            tables += [unsent] if inputs and database.keys else []
            typed = (
                all_inputs(connection, database.older_format)
                if inputs and not database.keys
                else ()
            )
            for line in _lines(connection, sealer, progress, typed, tables):
                write(file, line.encoded())
    except Fault as fault:
        raise damaged(str(fault)) from None
    flush(file)
    return str(sealer.seal)


def _lines(
    connection: Connection,
    sealer: Sealer,
    progress: Progress | None,
    inputs: Iterable[tuple[str, Unsent]],
    tables: Iterable[Table],
) -> Iterator[Line]:
    last = last_position(Rows(connection))
    yield Header(
        format=formats.current(),
        events=last,
        key_store=connection.keys.store_id if connection.keys else None,
    )
    for event in ChainCheck(connection, sealer).events():
        yield _event_line(event)
        if progress and (sealer.position % PAGE == 0 or sealer.position == last):
            progress(sealer.position, last)
    count = 0
    for table in tables:
        for values in all_rows(connection, table, as_stored=True):
            yield RowLine(table=table.name, values=values)
            count += 1
    for session_id, typed in inputs:
        yield UnsentLine(session_id=session_id, document=check_input(session_id, typed))
        count += 1
    yield Trailer(seal=str(sealer.seal), inputs=count)


def _event_line(event: SoundEvent) -> EventLine:
    line = EventLine(**event.record._asdict())
    if body := event.body:
        (line.salt, line.body), line.erased_by = body.as_stored(), body.erased_by
    return line


def check_file(file: BinaryIO) -> None:
    if isinstance(file, TextIOBase) or not hasattr(file, "write"):
        raise InvalidInput('file must be open for writing bytes, as by open(path, "wb").')


def flush(file: BinaryIO) -> None:
    with _writing():
        file.flush()


def write(file: BinaryIO, data: bytes) -> None:
    """A file without a buffer may take only a part."""
    with _writing():
        while data:
            taken: int | None = file.write(data)
            data = b"" if taken is None else data[taken:]


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise Unavailable(
            f"The file could not be written: {error}. "
            "Check the file and the free space, then try again."
        ) from None
