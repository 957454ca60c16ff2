"""Tables that start to print before their last row is known."""

import shutil
import sys
from collections.abc import Iterable, Sequence
from itertools import chain, islice

from rich.cells import cell_len, set_cell_size

from turnlog.adapters.cli.terminal import one_line, say

_ROWS_MEASURED = 500
_NARROWEST_LAST_COLUMN = 24


def say_table(headings: Sequence[str], rows: Iterable[Sequence[str | int]]) -> bool:
    """Print rows, if there are any. Only the last column is cut, and only to fit a terminal."""
    rest = iter(rows)
    first = list(islice(rest, _ROWS_MEASURED))
    if not first:
        return False
    widths = [
        max(cell_len(one_line(str(cell))) for cell in column)
        for column in list(zip(headings, *first, strict=True))[:-1]
    ]
    say((_line(headings, widths), "bold"))
    for row in chain(first, rest):
        say(_line(row, widths))
    return True


def _line(row: Sequence[str | int], widths: list[int]) -> str:
    line = "".join(_padded(cell, width) + "  " for cell, width in zip(row, widths, strict=False))
    last = one_line(str(row[-1]))
    if sys.stdout.isatty():
        room = max(shutil.get_terminal_size().columns - cell_len(line), _NARROWEST_LAST_COLUMN)
        if cell_len(last) > room:
            last = set_cell_size(last, room - 1) + "…"
    return (line + last).rstrip()


def _padded(cell: str | int, width: int) -> str:
    if isinstance(cell, int):
        return str(cell).rjust(width)
    text = one_line(cell)
    return text + " " * (width - cell_len(text))
