"""Everything that commands print goes through here, so that stored text is only ever shown."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Annotated, TextIO, TypeAlias

import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.style import Style

LogArgument = Annotated[
    str,
    typer.Argument(
        metavar="LOG", help="The path of a SQLite log, or a database URL.", show_default=False
    ),
]

Piece: TypeAlias = str | tuple[str, str]
"""Text, or text with a Rich style such as "bold red"."""

# Controls but tab and newline, line separators, overrides of text direction, lone surrogates.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text, with each character that a terminal would act on written as its escape."""
    return _UNSAFE.sub(_escape, text)


def say(*pieces: Piece) -> None:
    """Print a line to standard output. It is never wrapped, and never read as markup."""
    _print(sys.stdout, pieces)


def warn(*pieces: Piece) -> None:
    """Print a line to standard error, as `say` does."""
    _print(sys.stderr, pieces)


def say_json(value: object, *, indent: int | None = None) -> None:
    """Print JSON that parses back equal, and holds nothing that a terminal would act on."""
    is_utf8 = (sys.stdout.encoding or "").lower() in ("utf-8", "utf8")
    sys.stdout.write(printable(json.dumps(value, ensure_ascii=not is_utf8, indent=indent)) + "\n")


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun: "1 event", "1,200 events"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a function that takes (done, total). It draws only if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    label = TextColumn("{task.description}", markup=False)
    columns = label, BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        task = bar.add_task(printable(description), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _print(stream: TextIO, pieces: tuple[Piece, ...]) -> None:
    line = ""
    for piece in pieces:
        text, style = (piece, "") if isinstance(piece, str) else piece
        text = printable(text)
        line += Style.parse(style).render(text) if style and _has_colour(stream) else text
    encoding = stream.encoding or "utf-8"
    stream.write(line.encode(encoding, "backslashreplace").decode(encoding) + "\n")


def _has_colour(stream: TextIO) -> bool:
    return stream.isatty() and _allows_colour()


@cache
def _allows_colour() -> bool:
    console = Console(force_terminal=True)
    return not (console.no_color or console.is_dumb_terminal)


def _escape(match: re.Match[str]) -> str:
    return f"\\u{ord(match[0]):04x}"
