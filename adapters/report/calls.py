"""The tool calls among a session's messages, each with how it went and who allowed it."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from turnlog import BlockingReader, LoggedEvent, Turn
from turnlog.adapters.report.lineage import events_of
from turnlog.adapters.report.wording import shortened
from turnlog.domain.dialects import UNKNOWN_OUTCOME, Part, PartKind
from turnlog.domain.dialects.base import DENIED

_LONGEST_TEXT = 120
# The results that turnlog, OpenAI Agents, LangChain, ADK and Claude Code give a declined call.
_REFUSALS = (
    DENIED,
    "Tool execution was not approved.",
    "User rejected the tool call",
    "This tool call is rejected.",
    "The user doesn't want to proceed with this tool use.",
)
_WRAPPER = re.compile(r'\A\{\s*"\w+":\s*"')  # Some dialects take a result only as an object.


@dataclass
class Pause:
    """`answer` is the event that resumed the turn, and `calls` are those that it waited for."""

    asked: LoggedEvent
    answer: LoggedEvent | None = None
    calls: list["ToolCall"] = field(default_factory=list)


@dataclass
class ToolCall:
    """`text` is the start of its arguments, or of its error. `approved` is None if undecided."""

    place: tuple[int, int]  # Its entry's id and its part's index, which all versions share.
    turn: int | None
    name: str
    text: str
    result: Literal["ran", "failed", "unknown", "unanswered"] = "unanswered"
    approved: bool | None = None
    pause: Pause | None = None

    @property
    def outcome(self) -> str:
        if self.approved is False:
            return "declined"
        return "waiting" if self.result == "unanswered" and self.is_undecided else self.result

    @property
    def is_undecided(self) -> bool:
        return self.pause is not None and self.pause.answer is None

    @property
    def decided_at(self) -> datetime | None:
        return self.pause.answer.time if self.pause and self.pause.answer else None

    @property
    def decision(self) -> str:
        """Who let it run or did not, as far as the log knows. Nothing if no one was asked."""
        if self.is_undecided:
            return "Not yet approved" if self.outcome == "waiting" else "Never approved"
        word = {True: "Approved", False: "Declined", None: "Resumed"}[self.approved]
        if self.pause and self.pause.answer and (person := self.pause.answer.on_behalf_of):
            return f"{word} by {person}"
        return (
            f"{word}; the log does not say by whom"
            if self.pause or self.approved is not None
            else ""
        )


def pauses_of(read: BlockingReader, turn: Turn) -> Iterator[Pause]:
    pause, left = None, turn.pauses
    for event in events_of(read, turn.session_id, after=turn.position) if left else ():
        if event.name == "TurnPaused":
            pause, left = Pause(event), left - 1
            yield pause
        elif event.name == "TurnResumed" and pause:
            pause.answer, pause = event, None
        if event.name == "TurnEnded" or not (left or pause):
            return


class Calls:
    """Takes a transcript's parts and pauses in order. A tool's name stands in for a missing id."""

    def __init__(self) -> None:
        self.found: list[ToolCall] = []
        self._open: defaultdict[tuple[int | None, str], deque[ToolCall]] = defaultdict(deque)
        self._by_approval: dict[object, ToolCall] = {}

    def add_message(self, entry_id: int, turn: int | None, parts: Iterable[Part]) -> None:
        for index, part in enumerate(parts):
            waiting = self._open[None if part.call_id else turn, part.call_id or part.name]
            approval = part.approval or {}
            asked = self._by_approval.get(str(approval["id"])) if "id" in approval else None
            if part.kind is PartKind.CALL:
                if part.call_id:  # An id that is used again names the later call.
                    waiting.clear()
                if asked is None or asked.result != "unanswered":
                    text = shortened(part.text, _LONGEST_TEXT)
                    self.found.append(asked := ToolCall((entry_id, index), turn, part.name, text))
                waiting.append(asked)
            if approval and (call := asked or next(iter(waiting), None)):
                self._by_approval[str(approval.get("id"))] = call
                if isinstance(approval.get("approved"), bool):
                    call.approved = approval["approved"]
            if part.kind in (PartKind.RESULT, PartKind.ERROR) and waiting and "id" not in approval:
                _settle(waiting.popleft(), part)

    def add_pause(self, pause: Pause, turn: int | None) -> None:
        decisions = pause.answer.data.get("approvals", {}) if pause.answer else {}
        for (_, call_id), waiting in self._open.items():
            if call_id not in pause.asked.data.get("client_calls", ()):
                for call in (each for each in waiting if each.turn == turn):
                    call.pause, call.approved = pause, decisions.get(call_id, call.approved)
                    pause.calls.append(call)


def _settle(call: ToolCall, result: Part) -> None:
    said = _WRAPPER.sub("", result.text)
    is_refusal = said.startswith(_REFUSALS) or (call.pause and said == "Declined.")
    if call.approved is None and is_refusal:
        call.approved = False
    elif said.startswith(UNKNOWN_OUTCOME):
        call.result = "unknown"
    elif result.kind is PartKind.RESULT:
        call.result = "ran"
    elif call.approved is not False:
        call.result, call.text = "failed", shortened(result.text, _LONGEST_TEXT)
