"""Making a log from an export."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from io import TextIOBase
from itertools import count
from typing import BinaryIO

from turnlog.adapters.audit import export_lines
from turnlog.adapters.audit.chain import ChainCheck
from turnlog.adapters.audit.export_lines import (
    EventLine,
    Header,
    InputLine,
    Line,
    RowLine,
    Trailer,
    UnsentLine,
)
from turnlog.adapters.audit.fault import Fault
from turnlog.adapters.audit.replay import check_progress
from turnlog.adapters.audit.scanning import BYTES_AT_A_TIME, is_well_typed
from turnlog.adapters.audit.seals import Sealer
from turnlog.adapters.audit.verification import check_input
from turnlog.adapters.encryption.settings import Encryption
from turnlog.adapters.encryption.upkeep import encrypt_log
from turnlog.adapters.sql import formats
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.database import CommitInDoubt
from turnlog.adapters.sql.opening import TIMEOUT, give_keys, open_for_writing
from turnlog.adapters.sql.records import Record, last_position
from turnlog.adapters.sql.replay import Progress, replay
from turnlog.adapters.sql.tables import KEPT_BY_COMMANDS, events, head
from turnlog.adapters.sql.targets import Target
from turnlog.domain.errors import Conflict, Damaged, InvalidInput, Unavailable, UnsupportedFormat
from turnlog.projections import inputs
from turnlog.projections.format_1_inputs import Slot, with_slots
from turnlog.projections.storage import bodies
from turnlog.projections.storage.rows import Rows, damaged

_LONGEST_HEADER = 4096
_LONGEST_LINE = 2**30
_KEPT = {table.name: table for table in (*KEPT_BY_COMMANDS, inputs.unsent)}
_ROW_OVERHEAD = 500  # Roughly what a row takes in memory, beyond its text.


def restore_log(
    target: Target,
    file: BinaryIO,
    *,
    progress: Progress | None = None,
    encryption: Encryption | None = None,
) -> str:
    """Restore an export into a new or empty log, whole or not at all, and return its seal.

    Raises `Conflict` if the target has events, and `InvalidInput`, naming the line or the
    position, if the export is cut short or was changed. An encrypted export needs its `encryption`,
    and one in the clear is encrypted with it afterwards.
    """
    check_progress(progress)
    if isinstance(file, TextIOBase) or not hasattr(file, "readline"):
        raise InvalidInput('file must be open for reading bytes, as by open(path, "rb").')
    header = _header(file)
    if header.key_store and encryption is None:
        raise formats.needs_keys("The export")
    seal = _restore(target, header, file, progress, encryption)
    if encryption and (encryption.take_over or not header.key_store):
        encrypt_log(target, encryption)
    return seal


def _restore(
    target: Target,
    header: Header,
    file: BinaryIO,
    progress: Progress | None,
    encryption: Encryption | None,
) -> str:
    with closing(open_for_writing(target, create=False)) as database:
        if header.key_store and encryption:
            give_keys(database, replace(encryption, take_over=False), header.key_store, TIMEOUT)
        try:
            with database.writing() as connection:
                formats.create_if_absent(database.name, connection)
                if last_position(Rows(connection)):
                    raise Conflict(f"{database.name} already has events. Restore into a new log.")
                connection.update(head, ("key_store",), [(1, header.key_store)])
                trailer = _load(Rows(connection), header, _lines(file))
                formats.date_unsent_input(connection)
                return _project(connection, header, trailer, progress)
        except CommitInDoubt as doubt:
            raise Unavailable(f"The restore got no answer: {doubt}. Verify the target.") from None
        except Fault as fault:
            raise _refusal(str(fault)) from None
        except Damaged as damage:
            raise _refusal("its lines contradict each other") from damage


def _header(file: BinaryIO) -> Header:
    line = _read(file, _LONGEST_HEADER).removeprefix(BOM_UTF8)
    if line.startswith(b'{"type":"owner"'):
        raise InvalidInput(
            "That is one owner's export, which is for reading. Restore an export of a whole log."
        )
    try:
        header = export_lines.parse(line)
    except ValueError:
        header = None
    if not isinstance(header, Header):
        raise _refusal("line 1 is not a turnlog header")
    if header.format > formats.current():
        raise UnsupportedFormat(
            f"The export is in the newer format {header.format}. Upgrade turnlog."
        )
    return header


def _lines(file: BinaryIO) -> Iterator[tuple[int, Line]]:
    for number in count(2):
        text = _read(file, _LONGEST_LINE)
        if not text:
            return
        if not text.isspace():
            try:
                yield number, export_lines.parse(text)
            except ValueError:
                raise Fault(f"line {number} is not a line of a turnlog export") from None


def _load(rows: Rows, header: Header, lines: Iterator[tuple[int, Line]]) -> Trailer:
    """Store every line as it is. Only then are the events checked, as any log's are."""
    position = input_lines = unsent = 0
    for number, line in lines:
        match line:
            case EventLine() if line.position == position + 1:
                position += 1
                unsent += _store_event(rows, line)
            case UnsentLine() | InputLine():
                input_lines += 1
                unsent += _store_input(rows, line)
            case RowLine() if (table := _KEPT.get(line.table)) is not None:
                if len(line.values) != len(table.c) or not is_well_typed(table, line.values):
                    raise Fault(f"line {number} is unreadable")
                rows.append(table, *line.values)
                input_lines, unsent = input_lines + 1, unsent + _ROW_OVERHEAD
            case Trailer() if (position, input_lines) == (header.events, line.inputs):
                if surplus := next(lines, None):
                    raise Fault(f"line {surplus[0]} comes after its end")
                rows.flush()
                return line
            case _:
                raise Fault(f"line {number} is out of place, or one before it is missing")
        if unsent > BYTES_AT_A_TIME:
            rows.flush()
            unsent = 0
    raise Fault(f"it is cut short after position {position}")


def _store_event(rows: Rows, line: EventLine) -> int:
    rows.append(events, *(getattr(line, name) for name in Record._fields))
    if (line.salt, line.body, line.erased_by) != (None, None, None):
        bodies.put(rows, line.position, line.salt, line.body, line.erased_by)
    rows.update(head, 1, position=line.position, time=line.time)
    return len(line.body or "") + len(line.state) + _ROW_OVERHEAD


def _store_input(rows: Rows, line: UnsentLine | InputLine) -> int:
    if isinstance(line, InputLine):
        slot = Slot._make(getattr(line, name) for name in Slot._fields)
        unsent = with_slots(inputs.unsent_of(rows, line.session_id), [slot])
    elif inputs.unsent_of(rows, line.session_id).version:
        raise damaged(f"session {line.session_id!r} has unsent input twice")
    else:
        try:
            unsent = inputs.parse(line.document)
        except (ValueError, TypeError, RecursionError):
            raise Fault(inputs.unreadable(line.session_id)) from None
    inputs.store(rows, line.session_id, unsent)
    return len(check_input(line.session_id, unsent)) + _ROW_OVERHEAD


def _project(
    connection: Connection, header: Header, trailer: Trailer, progress: Progress | None
) -> str:
    sealer = Sealer()
    for page in ChainCheck(connection, sealer).pages():
        replay(connection, page)
        if progress:
            progress(sealer.position, header.events)
    if str(sealer.seal) != trailer.seal:
        raise Fault("its events do not match its seal")
    return trailer.seal


def _read(file: BinaryIO, most: int) -> bytes:
    try:
        return file.readline(most)
    except (OSError, EOFError, ValueError) as error:  # A compressed file can end too soon.
        raise _refusal(f"it cannot be read ({error})") from None


def _refusal(why: str) -> InvalidInput:
    return InvalidInput(
        f"The export cannot be restored: {why}. Nothing was restored. Export again."
    )
