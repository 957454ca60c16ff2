"""JSON of any size and layout, streamed through ijson one value at a time."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple, TextIO
from uuid import uuid4

import ijson

from turnlog.adapters.importers.reading.files import UNDECODABLE
from turnlog.adapters.importers.report import Place, Unreadable

RECORD_CHARACTERS = 128 * 2**20
TOO_LONG = f"It is past the limit of {RECORD_CHARACTERS >> 20} MiB for one record"
NOT_TEXT = "It has bytes that are not UTF-8 or UTF-16 text. Save the file as UTF-8."

_STOPPED = ", so the file was not read from here on."
_PIECE = 2**19
_DEEPEST = 50_000  # The log refuses far less, one conversation at a time.
_PAIR = r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w"
_HAZARD = re.compile(rf"\\\\|{_PAIR}|(\\u[dD][89a-fA-F][0-9a-fA-F]{{2}}|NaN|Infinity|\udcff)")
_SIGNS_OF_HAZARD = ("\\ud", "\\uD", "NaN", "Infinity", UNDECODABLE)
_DIGITS_ALIKE = bytes.maketrans(b"123456789", b"0" * 9)
_LONG_NUMBER = re.compile(r"(?<![^\s,:\[-])(\d{4001,})")


class Record(NamedTuple):
    """A top-level value, or an item of the top-level array that is numbered `array`."""

    place: Place
    value: Any
    problem: str | None = None
    array: int | None = None

    def read(self) -> Any:
        if self.problem:
            raise Unreadable(self.problem, self.place)
        return self.value


class Torn(Unreadable):
    """The file stops in its last record, as it does while a program is still writing it."""


def stream_records(text: TextIO, file: Place) -> Iterator[Record]:
    shield, events = _Shield(), ijson.sendable_list()
    builder = _Builder(file, shield)
    parser = ijson.basic_parse_coro(events, multiple_values=True)
    line = 1
    for line, piece in _pieces(text, file, builder):
        builder.size += len(piece)
        if builder.size > RECORD_CHARACTERS:
            raise Unreadable(TOO_LONG + _STOPPED, builder.place)
        try:
            parser.send(shield.cover(piece))
        except (ijson.JSONError, ArithmeticError) as error:
            yield from builder.take(events, line)
            reason = f"It is not valid JSON ({_cause(error)}){_STOPPED}"
            raise Unreadable(reason, file._replace(line=line)) from error
        yield from builder.take(events, line)
    try:
        parser.close()
    except ijson.JSONError as error:
        if builder.records and builder.array is None:
            raise Torn("", builder.place) from error
        raise Unreadable("The file is cut short. Copy or export it again.", builder.place) from None
    yield from builder.take(events, line)


def is_valid_so_far(text: str) -> bool:
    """Whether this is one JSON value, or the start of one."""
    try:
        ijson.basic_parse_coro(ijson.sendable_list()).send(_Shield().cover(text))
    except (ijson.JSONError, ArithmeticError):
        return False
    return True


def _pieces(text: TextIO, file: Place, builder: "_Builder") -> Iterator[tuple[int, str]]:
    """Lines with their numbers. A long one is cut where no escape or number can be parted."""
    line, size = 1, 0
    held: list[str] = []
    # ijson scans an unfinished string again with each piece, so pieces grow with their record.
    while piece := text.readline(max(_PIECE, builder.size)):
        cut = len(piece) if piece[-1] == "\n" else max(piece.rfind(","), piece.rfind(" ")) + 1
        if cut:
            yield line, "".join(held) + piece[:cut]
            line += piece[-1] == "\n"
            held, size = [], 0
        held.append(piece[cut:])
        if (size := size + len(held[-1])) > RECORD_CHARACTERS:
            raise Unreadable(TOO_LONG + _STOPPED, file._replace(line=line))
    if rest := "".join(held):
        yield line, rest


def _cause(error: Exception) -> str:
    said = error.args[0] if error.args else ""
    text = said.decode(errors="replace") if isinstance(said, bytes) else str(said)
    return text.partition("\n")[0].rpartition("error: ")[2].rstrip(".")


class _Shield:
    """Carries past ijson what it would alter, or stop the whole file for.

    That is a lone surrogate, NaN, Infinity, an overlong number or a byte that is not text. Each
    travels as a run of digits, which is valid both in a string and as a number.
    """

    def __init__(self) -> None:
        self.mark = str(uuid4().int)
        self.hidden: dict[str, str] = {}
        self._covers: dict[str, str] = {}
        self._cover = re.compile(self.mark + r"\d{9}")

    def cover(self, piece: str) -> bytes:
        if any(sign in piece for sign in _SIGNS_OF_HAZARD):
            piece = _HAZARD.sub(self._hide, piece)
        data = piece.encode()
        if len(data) > 4000 and b"0" * 4001 in data.translate(_DIGITS_ALIKE):
            return _LONG_NUMBER.sub(self._hide, piece).encode()
        return data

    def uncover(self, text: str) -> str:
        return self._cover.sub(lambda match: self.hidden[match[0]], text)

    def _hide(self, match: re.Match[str]) -> str:
        if not (found := match[1]):
            return match[0]
        cover = self._covers.setdefault(found, f"{self.mark}{len(self._covers):09}")
        self.hidden[cover] = chr(int(found[2:], 16)) if found[0] == "\\" else found
        return cover

    def is_undecodable(self, text: str) -> bool:
        return UNDECODABLE in self._covers and self._covers[UNDECODABLE] in text


class _Builder:
    """Puts ijson's events together as records, noting the line on which each starts."""

    def __init__(self, file: Place, shield: _Shield) -> None:
        self.place, self.size, self.records = file._replace(line=1), 0, 0
        self.array: int | None = None
        self._shield, self._arrays, self._key = shield, 0, ""
        self._open: list[Any] = []
        self._problem: str | None = None

    def take(self, events: list[tuple[str, Any]], line: int) -> Iterator[Record]:
        opened, shielded = self._open, bool(self._shield.hidden)
        for event, value in events:
            if shielded and value is not None and self._shield.mark in str(value):
                value = self._uncovered(value)
            if event == "map_key":
                self._key = value
            elif not opened and self._bounds_array(event):
                continue
            elif event == "end_map" or event == "end_array":
                value = opened.pop()
                if not opened:
                    yield self._finished(value)
            else:
                nests = event == "start_map" or event == "start_array"
                if nests:
                    value = {} if event == "start_map" else []
                elif type(value) is Decimal:
                    value = float(value)
                if not opened:
                    part = None if self.array is None else f"item {self.records + 1}"
                    self.place = Place(self.place.file, line, part)
                    if not nests:
                        yield self._finished(value)
                elif type(opened[-1]) is dict:
                    opened[-1][self._key] = value
                else:
                    opened[-1].append(value)
                if nests:
                    opened.append(value)
                    if len(opened) > _DEEPEST:
                        raise Unreadable(f"It is nested too deeply{_STOPPED}", self.place)
        events.clear()

    def _bounds_array(self, event: str) -> bool:
        if event == "start_array" and self.array is None:
            self.array = self._arrays = self._arrays + 1
        elif event == "end_array":
            self.array = None
        else:
            return False
        return True

    def _finished(self, value: object) -> Record:
        record = Record(self.place, value, self._problem, self.array)
        self.records, self.size, self._problem = self.records + 1, 0, None
        return record

    def _uncovered(self, value: object) -> str:
        text = self._shield.uncover(str(value))
        if self._shield.is_undecodable(str(value)):
            self._problem = NOT_TEXT
        elif not isinstance(value, str):
            self._problem = f"It holds the number {text:.20}, which cannot be stored as JSON."
        return text
