"""Knowing a repeat of a command that changed only unsent input, and so left no event.

Each session keeps marks of its last such commands beside its input, where deleting clears them.
"""

from typing import Any

from turnlog.domain.commands import inputs
from turnlog.domain.decision import Command, Result
from turnlog.domain.ids import derive_id
from turnlog.domain.index import Slot
from turnlog.projections.inputs import slots
from turnlog.projections.storage.rows import Rows

_SLOT = "receipts"
_KEPT = 64
_INPUT_COMMANDS = (
    inputs.SaveInput,
    inputs.RestoreInput,
    inputs.DiscardInput,
    inputs.AcknowledgeInput,
)


def keep(rows: Rows, command: Command[Any], attempt: str, result: Result) -> None:
    answer = ""
    if isinstance(result, inputs.InputSaved):
        answer = f"{result.saved:d}:{result.revision}:{result.conflict_id or ''}"
    marks = [*_marks(rows, command), f"{_mark(command, 'attempt', attempt)}={answer}"]
    if command.key is not None:
        marks.append(f"{_mark(command, 'key', command.key)}={answer}")
    rows.replace(slots, **Slot(command.subject, _SLOT, recent=" ".join(marks[-_KEPT:]))._asdict())


def landed(rows: Rows, command: Command[Any], attempt: str) -> bool:
    """Whether this very command was committed by that attempt."""
    return _mark(command, "attempt", attempt) in _answers(rows, command)


def first_answer(rows: Rows, command: Command[Any]) -> Result | None:
    """What to tell a repeat, whatever has become of the input since."""
    if command.key is None or not isinstance(command, _INPUT_COMMANDS):
        return None
    answers = _answers(rows, command)
    for kind in ("key", "attempt"):
        answer = answers.get(_mark(command, kind, command.key))
        if answer == "":
            return Result(created=False)
        if answer is not None:
            saved, revision, conflict_id = answer.split(":")
            return inputs.InputSaved(
                created=False,
                saved=saved == "1",
                revision=int(revision),
                conflict_id=conflict_id or None,
            )
    return None


def _answers(rows: Rows, command: Command[Any]) -> dict[str, str]:
    return dict(mark.partition("=")[::2] for mark in _marks(rows, command))


def _marks(rows: Rows, command: Command[Any]) -> list[str]:
    row = rows.find(slots, command.subject, _SLOT)
    return row["recent"].split() if row else []


def _mark(command: Command[Any], kind: str, key: str) -> str:
    return derive_id(kind, key, type(command).__name__, dict(command) | {"key": None})
