"""Knowing a repeat of a command that changed only unsent input, and so left no event.

Each session keeps marks of its last such commands beside its input, where deleting clears them.
"""

from typing import Any, Literal

from turnlog.domain.decision import Command
from turnlog.domain.ids import derive_id
from turnlog.domain.index import Slot
from turnlog.projections.inputs import slots
from turnlog.projections.rows import Rows

_SLOT = "receipts"
_KEPT = 64


def keep(rows: Rows, command: Command[Any], attempt: str) -> None:
    marks = [*_marks(rows, command), _mark(command, "attempt", attempt)]
    if command.key is not None:
        marks.append(_mark(command, "key", command.key))
    rows.replace(slots, **Slot(command.subject, _SLOT, recent=" ".join(marks[-_KEPT:]))._asdict())


def has(rows: Rows, command: Command[Any], kind: Literal["attempt", "key"], key: str) -> bool:
    """Whether this very command was committed by that attempt, or with that key."""
    return _mark(command, kind, key) in _marks(rows, command)


def _marks(rows: Rows, command: Command[Any]) -> list[str]:
    row = rows.find(slots, command.subject, _SLOT)
    return row["recent"].split() if row else []


def _mark(command: Command[Any], kind: str, key: str) -> str:
    return derive_id(kind, key, type(command).__name__, dict(command) | {"key": None})
