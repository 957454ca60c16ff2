"""What a person may see of a turn, piece by piece, in no protocol yet."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal, NamedTuple

import turnlog
from turnlog.adapters.http.chats import Pause
from turnlog.domain.dialects import Part, PartKind, Role, display_of
from turnlog.domain.dialects.base import DENIED
from turnlog.domain.dialects.parts import UNDISCLOSED
from turnlog.domain.translation.neutral import RESULTS
from turnlog.domain.values.jsontext import JsonObject

_PRIVATE_TOOLS = ("think",)  # Its arguments and its results are thoughts.
_FAILED = "The reply could not be finished."


class Shown(NamedTuple):
    """A `denied` result is that of a call which was declined. `part` is a call, result or file."""

    kind: Literal["text", "reasoning", "call", "result", "denied", "file", "data"]
    value: Any = None
    part: Part = Part(PartKind.DATA, "")


class Ending(NamedTuple):
    """`approvals` has the id of each request for approval, by call id. `error` is a sentence."""

    status: turnlog.TurnStatus
    approvals: dict[str, str]
    error: str | None


class Reply:
    """Takes a turn's deltas and messages in order, and shows each text once.

    `said` counts the characters streamed of the coming message, and `thought` says whether its
    reasoning was.
    """

    def __init__(self, pauses: Sequence[Pause] = ()) -> None:
        self.said, self.thought = 0, False
        self._open: dict[str, Part] = {}
        self._declined = {
            id for each in pauses for id, yes in (each.approvals or {}).items() if not yes
        }

    def delta(self, delta: str | JsonObject) -> Iterator[Shown]:
        if isinstance(delta, str):
            self.said += len(delta)
            yield Shown("text", delta)
        elif delta.get("type") == "reasoning" and isinstance(delta.get("text"), str):
            self.thought = True
            yield Shown("reasoning", delta["text"])
        else:
            yield Shown("data", delta)

    def message(self, message: JsonObject) -> Iterator[Shown]:
        speaker, parts = display_of(message)
        for part in parts:
            if part.kind is PartKind.CALL:
                part = self._open[part.call_id or part.name] = replace(
                    part, call_id=part.call_id or part.name
                )
                if part.name not in _PRIVATE_TOOLS:
                    yield Shown("call", _parsed(part.text or "{}"), part)
            elif part.kind in RESULTS:
                yield from self._result(part)
            elif speaker is Role.ASSISTANT:
                yield from self._said(part)
        if speaker is Role.ASSISTANT and any(part.kind is not PartKind.REASONING for part in parts):
            self.thought = False
            self.said *= not any(part.kind is PartKind.WORDS for part in parts)

    def ending(self, turn: turnlog.Turn, pauses: Sequence[Pause]) -> Ending:
        approvals, error = {}, None
        if turn.status is turnlog.TurnStatus.WAITING and pauses:
            asked = (id for id in self._open if id not in pauses[-1].client_calls)
            approvals = {
                id: f"{len(pauses)}:{id}"
                for id in asked
                if self._open[id].name not in _PRIVATE_TOOLS
            }
        elif turn.status in (turnlog.TurnStatus.FAILED, turnlog.TurnStatus.INTERRUPTED):
            error = _FAILED
        return Ending(turn.status, approvals, error)

    def _said(self, part: Part) -> Iterator[Shown]:
        if part.kind is PartKind.WORDS:
            rest, self.said = part.text[self.said :], max(self.said - len(part.text), 0)
            yield from [Shown("text", rest)] if rest else ()
        elif part.kind is PartKind.REASONING and not self.thought and part.text != UNDISCLOSED:
            yield Shown("reasoning", part.text)
        elif part.kind is PartKind.ATTACHMENT:
            yield Shown("file", None, part)

    def _result(self, part: Part) -> Iterator[Shown]:
        call = self._open.pop(part.call_id or part.name, None)
        if call and call.name not in _PRIVATE_TOOLS:
            is_denied = call.call_id in self._declined or DENIED in part.text
            answered = replace(part, call_id=call.call_id, name=call.name)
            yield Shown("denied" if is_denied else "result", _parsed(part.text), answered)


def _parsed(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text, parse_constant=str) if text.startswith(("{", "[")) else text
    return text
