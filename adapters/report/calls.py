"""The tool calls among a session's messages, each with how it went."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from turnlog.adapters.report.excerpts import Excerpt
from turnlog.domain.dialects import PartKind

_LONGEST_TEXT = 120


@dataclass
class ToolCall:
    """`text` is the start of its arguments, or of its error."""

    turn: int | None
    name: str
    text: str
    outcome: Literal["answered", "failed", "unanswered"] = "unanswered"


def calls_among(messages: Iterable[tuple[int | None, Excerpt]]) -> list[ToolCall]:
    """Each message comes with its turn's number. A tool's name stands in for a missing id."""
    calls: list[ToolCall] = []
    waiting: defaultdict[tuple[int | None, str], deque[ToolCall]] = defaultdict(deque)
    for turn, excerpt in messages:
        for part in excerpt.parts:
            key, text = (None if part.call_id else turn, part.call_id or part.name), part.text
            text = text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1] + "…"
            if part.kind is PartKind.CALL:
                if part.call_id:  # An id that is used again names the later call.
                    waiting[key].clear()
                calls.append(ToolCall(turn, part.name, text))
                waiting[key].append(calls[-1])
            elif part.kind is PartKind.RESULT and waiting[key]:
                waiting[key].popleft().outcome = "answered"
            elif part.kind is PartKind.ERROR and waiting[key]:
                call = waiting[key].popleft()
                call.outcome, call.text = "failed", text
    return calls
