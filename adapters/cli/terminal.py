"""Everything that commands print goes through here, so that stored text is only ever shown."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from operator import methodcaller
from typing import Annotated, TextIO, TypeAlias

import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.style import Style

from turnlog.adapters.report.wording import counted as counted
from turnlog.adapters.report.wording import printable as printable

LogArgument = Annotated[
    str,
    typer.Argument(
        metavar="LOG", help="The path of a SQLite log, or a database URL.", show_default=False
    ),
]
SessionArgument = Annotated[str, typer.Argument(metavar="SESSION", help="The session's id.")]
SessionOption = Annotated[str | None, typer.Option(metavar="ID", help="Only this session's.")]
OwnerOption = Annotated[str | None, typer.Option(metavar="ID", help="Only this owner's.")]
OnBehalfOfOption = Annotated[
    str | None, typer.Option(metavar="ID", help="Record who asked for it.")
]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON, an object a line.")]
YesFlag = Annotated[bool, typer.Option("--yes", "-y", help="Go ahead without asking.")]

Piece: TypeAlias = str | tuple[str, str]
"""Text, or text with a Rich style such as "bold red"."""


class ClosedPipe(Exception):
    """Whoever was reading standard output has stopped."""


def say(*pieces: Piece, end: str = "\n") -> None:
    """Print a line to standard output. It is never wrapped, and never read as markup."""
    _print(sys.stdout, pieces, end)


def warn(*pieces: Piece) -> None:
    """Print a line to standard error, as `say` does."""
    _print(sys.stderr, pieces, "\n")


def say_json(value: object, *, indent: int | None = None) -> None:
    """Print JSON that parses back equal, and holds nothing that a terminal would act on."""
    is_utf8 = (sys.stdout.encoding or "").lower() in ("utf-8", "utf8")
    text = json.dumps(
        value, ensure_ascii=not is_utf8, indent=indent, default=methodcaller("isoformat")
    )
    sys.stdout.write(printable(text) + "\n")


def one_line(text: str) -> str:
    """Stored text as a cell or a label, where a line break would pass for another row."""
    return printable(re.sub(r"[\t\r\n]+", " ", text))


def confirm(question: str, *, yes: bool) -> None:
    """Go on only if the user agrees, or did so with `--yes`."""
    if yes:
        return
    sys.stderr.write(f"{printable(question)} [y/N] ")
    sys.stderr.flush()
    answer = sys.stdin.readline() if sys.stdin else ""
    if answer.strip().lower() not in ("y", "yes"):
        warn("Nothing was changed." if answer else "\nNo answer came. Pass --yes to go ahead.")
        raise typer.Exit(1)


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


def _print(stream: TextIO, pieces: tuple[Piece, ...], end: str) -> None:
    line = ""
    for piece in pieces:
        text, style = (piece, "") if isinstance(piece, str) else piece
        text = printable(text)
        line += Style.parse(style).render(text) if style and _has_colour(stream) else text
    encoding = stream.encoding or "utf-8"
    stream.write(line.encode(encoding, "backslashreplace").decode(encoding) + end)


def _has_colour(stream: TextIO) -> bool:
    return stream.isatty() and _allows_colour()


@cache
def _allows_colour() -> bool:
    console = Console(force_terminal=True)
    return not (console.no_color or console.is_dumb_terminal)
