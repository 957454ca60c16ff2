"""Moving a log: export to JSON Lines, restore from that, and back up.

An export is a header, a line for each event with its body, optionally a line for each piece of
unsent input, and a trailer with the seal. Bodies and states are strings, so they keep their bytes.
"""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, BinaryIO, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from turnlog.adapters.audit import seals
from turnlog.adapters.audit.replay import Progress, last_position, replay
from turnlog.adapters.audit.verification import Fault, sound_pages, walk
from turnlog.adapters.sql import formats, records
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.database import CommitInDoubt, Database
from turnlog.adapters.sql.opening import Target, open_for_writing
from turnlog.adapters.sql.records import Record
from turnlog.adapters.sql.sqlite import new_file
from turnlog.adapters.sql.sqlite_connection import SqliteConnection
from turnlog.adapters.sql.tables import DERIVED, PRIMARY, events, head, snapshots
from turnlog.domain import jsontext
from turnlog.domain.errors import Conflict, Damaged, InvalidInput, Unavailable, UnsupportedFormat
from turnlog.domain.index import Slot
from turnlog.projections.inputs import slots
from turnlog.projections.rows import Rows, damaged, shape_of
from turnlog.projections.view import View, bodies

_BYTES_A_WRITE = 8 * 2**20
_LONGEST_LINE = 2**30

_Number = Annotated[int, Field(ge=-(2**62), le=2**62)]
_Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]


class _Line(BaseModel):
    model_config = ConfigDict(
        extra="forbid", strict=True, defer_build=True, ser_json_bytes="hex", val_json_bytes="hex"
    )


class _Header(_Line):
    type: Literal["turnlog"] = "turnlog"
    format: int
    events: int


class _Event(_Line):
    type: Literal["event"] = "event"
    position: _Number
    stream: _Text
    version: _Number
    topic: _Text
    state: _Text
    time: _Number
    source_time: _Number | None = None
    host: _Text
    command: _Number
    on_behalf_of: _Text | None = None
    key: _Text | None = None
    digest: bytes | None = None
    hash: bytes
    salt: bytes | None = None
    body: _Text | None = None
    erased_by: _Number | None = None


class _Input(_Line):
    type: Literal["input"] = "input"
    session_id: _Text
    name: _Text
    revision: _Number
    content: _Text | None = None
    seen: _Number
    recent: _Text


class _Trailer(_Line):
    type: Literal["end"] = "end"
    seal: str
    inputs: int


def export(view: View, file: BinaryIO, inputs: bool, progress: Progress | None) -> str:
    """Every event is checked on its way out, so that an export is one that can be restored."""
    log, sealer, count = view.log, seals.Sealer(), 0
    last = last_position(log)

    def write(line: _Line) -> None:
        try:
            file.write(line.model_dump_json(exclude_none=True).encode() + b"\n")
        except OSError as error:
            raise Unavailable(f"The export could not be written: {error}. Make room.") from None

    write(_Header(format=formats.current(), events=last))
    try:
        for page in sound_pages(log, sealer):
            for record in page:
                found = log.fetch(shape_of(bodies).by_key, position=record.position)
                body = (
                    dict(zip(("salt", "body", "erased_by"), found[0][1:], strict=True))
                    if found
                    else {}
                )
                write(_Event(**record._asdict(), **body))
            if progress:
                progress(sealer.position, last)
    except Fault as fault:
        raise damaged(str(fault)) from None
    for values in walk(log.sql, slots) if inputs else ():
        write(_Input(**Slot._make(values)._asdict()))
        count += 1
    write(_Trailer(seal=sealer.seal, inputs=count))
    return sealer.seal


def restore_log(target: Target, file: BinaryIO, *, progress: Progress | None = None) -> str:
    """Restore an export into a new or empty log, whole or not at all, and return its seal.

    Raises `Conflict` if the target has events, and `InvalidInput`, naming the line or the
    position, if the export is cut short or was changed.
    """
    lines = _lines(file)
    header = next(lines, None)
    if not isinstance(header, _Header):
        raise _bad("it does not start with a turnlog header")
    if header.format > formats.current():
        raise UnsupportedFormat(
            f"The export is in the newer format {header.format}. Upgrade turnlog."
        )
    with closing(open_for_writing(target)) as database:
        try:
            with database.writing() as connection:
                if last_position(Rows(connection)):
                    raise Conflict(f"{database.name} already has events. Restore into a new log.")
                return _restore(connection, header, lines, progress)
        except CommitInDoubt as doubt:
            raise Unavailable(f"The restore got no answer: {doubt}. Verify the target.") from None
        except (Fault, Damaged) as fault:
            raise _bad(str(fault)) from None


def _restore(
    connection: Connection, header: _Header, lines: Iterator[_Line], progress: Progress | None
) -> str:
    trailer = _load(connection, header, lines)
    if next(lines, None) is not None:
        raise _bad("it goes on after its last line")
    sealer = seals.Sealer()
    for page in sound_pages(Rows(connection), sealer):
        try:
            replay(connection, page)
        except (ArithmeticError, LookupError, TypeError, ValueError) as error:
            raise Fault(f"the events do not replay ({type(error).__name__})") from error
        if progress:
            progress(sealer.position, header.events)
    if sealer.seal != trailer.seal:
        raise _bad("its events do not match its seal")
    return sealer.seal


def _load(connection: Connection, header: _Header, lines: Iterable[_Line]) -> _Trailer:
    rows, position, time, inputs, unsent = Rows(connection), 0, 0, 0, 0
    for line in lines:
        if isinstance(line, _Event) and line.position == position + 1:
            position, time = line.position, line.time
            rows.append(events, *(getattr(line, name) for name in Record._fields))
            if (line.salt, line.body, line.erased_by) != (None, None, None):
                rows.append(bodies, position, line.salt, line.body, line.erased_by)
            unsent += len(line.body or "") + len(line.state) + 500
        elif isinstance(line, _Input) and _is_input(line.content):
            rows.append(slots, *(getattr(line, name) for name in Slot._fields))
            inputs, unsent = inputs + 1, unsent + len(line.content or "") + 500
        elif isinstance(line, _Trailer) and (position, inputs) == (header.events, line.inputs):
            rows.update(head, 1, position=position, time=time)
            rows.flush()
            return line
        else:
            raise _bad(f"a line is missing, changed or out of place after position {position}")
        if unsent > _BYTES_A_WRITE:
            rows.flush()
            unsent = 0
    raise _bad(f"it is cut short after position {position}")


def _is_input(content: str | None) -> bool:
    try:
        return content is None or isinstance(jsontext.decode(content), dict)
    except (ValueError, RecursionError):
        return False


def _lines(file: BinaryIO) -> Iterator[_Line]:
    kinds: Any = Annotated[_Header | _Event | _Input | _Trailer, Field(discriminator="type")]
    parse = TypeAdapter(kinds).validate_json
    for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), b""), 1):
        if not isinstance(line, bytes):
            raise InvalidInput("file must be open in binary mode.")
        if line.strip():
            try:
                yield parse(line.removeprefix(b"\xef\xbb\xbf"))
            except ValidationError:
                raise _bad(f"line {number} is not a line of a turnlog export") from None


def _bad(why: str) -> InvalidInput:
    return InvalidInput(
        f"The export cannot be restored: {why}. Nothing was restored. Export again."
    )


def backup(database: Database, path: str | PathLike[str], progress: Progress | None) -> None:
    with new_file(Path(path)) as partial:
        if not database.copy_file(partial):
            _copy_tables(database, partial, progress)


def _copy_tables(database: Database, path: Path, progress: Progress | None) -> None:
    with database.reading() as source, closing(SqliteConnection(path.resolve().as_uri())) as copy:
        copy.run("BEGIN")
        copy.create((*PRIMARY, *DERIVED, snapshots))
        last = last_position(Rows(source))
        for table in (*PRIMARY, *DERIVED):
            rows = walk(source, table)
            while page := list(islice(rows, records.PAGE)):
                copy.insert(table, page)
                if progress and table is events:
                    progress(page[-1][0], last)
        copy.run("COMMIT")
