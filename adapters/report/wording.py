"""Text, numbers, times and advice, put the same way in a terminal and in a report."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime

from turnlog import CatalogItem, Entry, NextAction, RecoveryRow, Role, SessionInfo, SessionState
from turnlog.domain.dialects import Part, PartKind, model_of, text_of
from turnlog.domain.values import jsontext
from turnlog.domain.values.jsontext import JsonObject
from turnlog.domain.values.messages import ERASED_MESSAGE
from turnlog.projections.turns.readers import Turn

# Controls but tab and newline, line separators, overrides of text direction, lone surrogates.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_ERASED: JsonObject = jsontext.decode(ERASED_MESSAGE)

_ADVICE = {
    NextAction.RECOVER: "Its host is gone. `turnlog recovery --apply` ends it as interrupted.",
    NextAction.DISMISS_CALL: "The tool may or may not have run. Check, then dismiss the call.",
    NextAction.START_QUEUED_TURN: "Nothing is running ahead of it. Start it, or retract it.",
    NextAction.ABANDON_COPY: "The retry has not been sent. Admit its turn, or abandon it.",
    NextAction.KEEP_BRANCH: "A save diverged, and is safe here. Keep it, or discard it.",
    NextAction.RUN_CREATION: "No host is starting this conversation. Run its creation again.",
    NextAction.RETRY_CREATION: "The conversation failed to start. Retry its creation.",
    NextAction.REGISTER_WORKSPACE: "Its workspace was removed. Register the directory again.",
    NextAction.DISMISS_CREATION: "The conversation will not be created. Dismiss its creation.",
    NextAction.SETTLE_SUBMISSION: "The input may or may not have been sent. Check, then settle it.",
    NextAction.RESTORE_INPUT: "A stale save of unsent input was kept. Restore it, or discard it.",
}


def printable(text: str) -> str:
    """The text, with each character that would act rather than show written as its escape."""
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun: "1 event", "1,200 events"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def clipped(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    return f"{text[:length]}… [{len(text) - length:,} more characters left out]"


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def opening_of(entries: Iterable[Entry]) -> str:
    """The user's first words, on one line. Text ahead of the first turn may be a program's."""
    asked = sorted((e for e in entries if e.role is Role.USER), key=lambda e: e.turn_id is None)
    return next(filter(None, (" ".join(text_of(e.message)[:4000].split()) for e in asked)), "")


def when(time: datetime) -> str:
    """A time in a form that `--at` accepts."""
    return time.astimezone(UTC).replace(tzinfo=None).isoformat(" ", "seconds") + " UTC"


def advice_on(row: RecoveryRow) -> str:
    return _ADVICE[row.action]


def label_of(part: Part) -> str:
    """What a part of a message is: "call search", "result of search", "attachment: image"."""
    joint = {PartKind.RESULT: " of ", PartKind.ERROR: " from ", PartKind.ATTACHMENT: ": "}.get(
        part.kind, " "
    )
    return f"{part.kind}{joint}{part.name}" if part.name else part.kind


def message_of(entry: Entry) -> JsonObject:
    """An entry's message to display. A ChatGPT import keeps its attachments in its notes.

    The marker of an erased message is the user's, whoever spoke, but its entry keeps the role.
    """
    if entry.message == _ERASED:
        return _ERASED | {"role": entry.role.value}
    source = entry.notes.get("source")
    if isinstance(source, dict) and "author" in source:
        return entry.message | {"source": source}
    return entry.message


def model_behind(entry: Entry) -> str:
    """The name of the model that wrote a reply, or nothing."""
    model = model_of(message_of(entry)) or entry.notes.get("model")
    return clipped(model, 100) if isinstance(model, str) else ""


def marks_of(entry: Entry) -> list[str]:
    return [mark for mark in ("partial", "redacted") if getattr(entry, mark)]


def state_of(session: CatalogItem | SessionInfo) -> str:
    return "archived" if session.archived and session.state is SessionState.IDLE else session.state


def reason_of(turn: Turn) -> str:
    """For an operator, who is helped more by an error's type than by the sentence about it."""
    return turn.error or turn.reason or ""
