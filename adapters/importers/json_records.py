"""The records of a JSON or JSON Lines file, whichever it turns out to be."""

import json
from collections.abc import Generator, Iterator
from typing import Any, TextIO

from turnlog.adapters.importers.files import UNDECODABLE, File
from turnlog.adapters.importers.json_stream import (
    NOT_TEXT,
    RECORD_CHARACTERS,
    TOO_LONG,
    Record,
    Torn,
    is_valid_so_far,
    stream_records,
)
from turnlog.adapters.importers.report import Place, Report, Unreadable

_HEAD = 2**18
_BLANK = " \t\n\ufeff\x1a\0"  # With the marks that joined files and crashes leave behind.


def read_records(file: File, report: Report | None = None) -> Generator[Record, None, None]:
    """Yield each record, a damaged one with its `problem`. Without `report`, this is a peek."""
    try:
        with file.text() as text:
            head = text.read(_HEAD)
        if len(head) < _HEAD and not head.strip(_BLANK):
            return
        with file.text() as text:
            read = _line_records if _has_a_record_a_line(head) else stream_records
            for record in read(text, file.place):
                if report:
                    file.reach(text.buffer.tell())
                yield record
    except Torn as torn:
        if report and torn.place:
            report.warn(torn.place, "The last record is unfinished. What came before it is kept.")
    except Unreadable as problem:
        yield Record(problem.place or file.place, None, str(problem))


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


def _line_records(text: TextIO, file: Place) -> Iterator[Record]:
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
            record = Record(place, parse(bare))
        except Unreadable as problem:
            if any_read and line[-1] != "\n" and _is_unfinished(bare):
                raise Torn("", place) from None
            record = Record(place, None, str(problem))
        any_read = True
        yield record


def _is_unfinished(line: str) -> bool:
    """A record with a syntax error, or a whole one with bytes that are not text, is damaged."""
    is_whole = _is_object(line.replace(UNDECODABLE, "?"))
    return line.startswith("{") and not is_whole and is_valid_so_far(line.rstrip(UNDECODABLE))
