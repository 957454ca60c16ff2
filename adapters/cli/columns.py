"""Tables that start to print before their last row is known."""

import shutil
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain, islice
from typing import TypeAlias

from rich.cells import cell_len, set_cell_size

from turnlog.adapters.cli.terminal import one_line, say

Cell: TypeAlias = str | int | Decimal

_ROWS_MEASURED = 500
_NARROWEST_LAST_COLUMN = 24


def say_table(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bool:
    """Print rows, if there are any. Only the last column is cut, and only to fit a terminal."""
    rest = iter(rows)
    first = list(islice(rest, _ROWS_MEASURED))
    if not first:
        return False
    widths = [
        max(cell_len(_text(cell)) for cell in column)
        for column in zip(headings, *first, strict=True)
    ]
    say((_line(headings, widths), "bold"))
    for row in chain(first, rest):
        say(_line(row, widths))
    return True


def _line(row: Sequence[Cell], widths: list[int]) -> str:
    line = "".join(
        _padded(cell, width) + "  " for cell, width in zip(row[:-1], widths, strict=False)
    )
    if not isinstance(last := row[-1], str):
        return line + _padded(last, widths[-1])
    last = one_line(last)
    if sys.stdout.isatty():
        room = max(shutil.get_terminal_size().columns - cell_len(line), _NARROWEST_LAST_COLUMN)
        if cell_len(last) > room:
            last = set_cell_size(last, room - 1) + "…"
    return (line + last).rstrip()


def _padded(cell: Cell, width: int) -> str:
    text = _text(cell)
    return text + " " * (width - cell_len(text)) if isinstance(cell, str) else text.rjust(width)


def _text(cell: Cell) -> str:
    return one_line(cell) if isinstance(cell, str) else f"{Decimal(cell):f}"
