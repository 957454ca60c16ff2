"""The records of a JSON or JSON Lines file, whichever it turns out to be."""

import json
import re
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from typing import Any, TextIO

from turnlog.adapters.importers.reading.files import UNDECODABLE, File
from turnlog.adapters.importers.reading.json_stream import (
    NOT_TEXT,
    RECORD_CHARACTERS,
    TOO_LONG,
    Record,
    Torn,
    is_valid_so_far,
    stream_records,
)
from turnlog.adapters.importers.report import Place, Report, Unreadable
from turnlog.domain.values.jsontext import JsonObject

_HEAD = 2**18
_BLANK = " \t\n\ufeff\x1a\0"  # With the marks that joined files and crashes leave behind.
_NEXT_OBJECT = re.compile(f"[{_BLANK}]*(?={{)")
_DECODER = json.JSONDecoder()

_Test = Callable[[object], bool]


def read_records(
    file: File, report: Report | None = None, is_record: _Test | None = None
) -> Generator[Record, None, None]:
    """Yield each record, a damaged one with its `problem`. Without `report`, this is a peek.

    `is_record` tells a whole record that follows a torn one on its line from a piece of that one.
    It is given for a session's file, whose last record may still be on its way. Elsewhere an
    unfinished record is a conversation, and losing it is a failure.
    """
    try:
        with file.text() as text:
            head = text.read(_HEAD)
        if len(head) < _HEAD and not head.strip(_BLANK):
            return
        with file.text() as text:
            if _has_a_record_a_line(head):
                records = _line_records(text, file.place, is_record or (lambda value: False))
            else:
                records = stream_records(text, file.place)
            for record in records:
                if report:
                    file.reach(text.buffer.tell())
                yield record
    except Torn as torn:
        if report and torn.place:
            report.damaged += is_record is None
            report.warn(torn.place, "The last record is unfinished. What came before it is kept.")
    except Unreadable as problem:
        yield Record(problem.place or file.place, None, str(problem))


def sound_records(file: File, report: Report, is_record: _Test) -> Iterator[Record]:
    """The objects in a file that holds one conversation. Whatever else it has is reported."""
    for record in read_records(file, report, is_record):
        if record.problem or not isinstance(record.value, dict):
            report.leave_out(record.place, record.problem or "It is not a JSON object.")
        else:
            yield record


def parse(text: object, place: Place | None = None) -> Any:
    """The value of one JSON text, such as a line or a database's cell."""
    if not isinstance(text, str):
        raise Unreadable("It holds no JSON text.", place)
    if UNDECODABLE in text:
        raise Unreadable(NOT_TEXT, place)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        reason = f"It is not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})."
    except ValueError:
        reason = "It holds a number that is too long to read."
    except RecursionError:
        reason = "It is nested too deeply to read."
    raise Unreadable(reason, place)


def parse_object(text: object) -> JsonObject:
    if not isinstance(value := parse(text), dict):
        raise Unreadable("It is not a JSON object.")
    return value


def _has_a_record_a_line(head: str) -> bool:
    """Read by the line, a damaged record spoils no other. The first may be the damaged one."""
    lines = [bare for line in head.split("\n", 50)[:50] if (bare := line.strip(_BLANK))]
    if len(lines) < 2:
        return len(head) == _HEAD and head.lstrip(_BLANK).startswith("{") and "\n" not in head
    if _is_object(lines[0]):
        return True
    if "," in lines or lines[-1][0] in "]}":
        return False
    return 2 * sum(map(_is_object, lines[1:])) >= len(lines) - 1


def _is_object(line: str) -> bool:
    try:
        return isinstance(parse(line), dict)
    except Unreadable:
        return False


def _line_records(text: TextIO, file: Place, is_record: _Test) -> Iterator[Record]:
    number, any_read = 0, False
    while line := text.readline(RECORD_CHARACTERS + 1):
        number += 1
        place = file._replace(line=number)
        if len(line) > RECORD_CHARACTERS:
            while line and line[-1] != "\n":
                line = text.readline(_HEAD)
            yield Record(place, None, f"{TOO_LONG}.")
            continue
        if not (bare := line.strip(_BLANK)):
            continue
        try:
            records = [Record(place, parse(bare))]
        except Unreadable as problem:
            whole, rest = _leading_objects(bare)
            yield from (Record(place, value) for value in whole)
            records = [Record(place, value) for value in _objects_within(rest) if is_record(value)]
            if (any_read or whole) and line[-1] != "\n" and _is_unfinished(rest) and not records:
                raise Torn("", place) from None
            if rest:
                records.insert(0, Record(place, None, str(problem)))
        any_read = True
        yield from records


def _leading_objects(line: str) -> tuple[list[Any], str]:
    """Two writers can leave several records on one line. Returns those, and what follows them."""
    found, position = [], 0
    with suppress(ValueError, RecursionError):
        while start := _NEXT_OBJECT.match(line, position):
            value, end = _DECODER.raw_decode(line, start.end())
            if UNDECODABLE in line[position:end]:
                break
            found.append(value)
            position = end
    return found, line[position:].strip(_BLANK)


def _objects_within(damaged: str) -> Iterator[Any]:
    """The outermost whole objects in a damaged line."""
    position = 1
    with suppress(RecursionError):
        while (start := damaged.find('{"', position)) > 0:
            position = start + 1
            with suppress(ValueError):
                value, position = _DECODER.raw_decode(damaged, start)
                if UNDECODABLE not in damaged[start:position]:
                    yield value


def _is_unfinished(line: str) -> bool:
    """A record with a syntax error, or a whole one with bytes that are not text, is damaged."""
    is_whole = _is_object(line.replace(UNDECODABLE, "?"))
    return line.startswith("{") and not is_whole and is_valid_so_far(line.rstrip(UNDECODABLE))
