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

    Of the coming message, `streamed` is the text that was shown, after `skipped` characters that
    an earlier stream showed. `thought` says whether its reasoning was.
    """

    def __init__(self, pauses: Sequence[Pause] = ()) -> None:
        self.skipped, self.streamed, self.thought = 0, "", False
        self._open: dict[str, Part] = {}
        self._declined = {
            id for each in pauses for id, yes in (each.approvals or {}).items() if not yes
        }

    def delta(self, delta: str | JsonObject) -> Iterator[Shown]:
        if isinstance(delta, str):
            self.streamed += delta
            yield Shown("text", delta)
        elif delta.get("type") == "reasoning" and isinstance(delta.get("text"), str):
            if delta["text"]:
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
            if any(part.kind is PartKind.WORDS for part in parts):
                self.skipped, self.streamed = 0, ""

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
            text, self.skipped = part.text[self.skipped :], max(self.skipped - len(part.text), 0)
            rest, self.streamed = _unshown(text, self.streamed)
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


def _unshown(text: str, streamed: str) -> tuple[str, str]:
    """What is left of each. An agent may store more than it streamed, or less, or other words."""
    if text.startswith(streamed):
        return text[len(streamed) :], ""
    if (at := streamed.find(text.strip())) >= 0:
        return "", streamed[at + len(text.strip()) :].removeprefix(text[len(text.rstrip()) :])
    return text.lstrip().removeprefix(streamed.lstrip()), ""


def _parsed(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text, parse_constant=str) if text.startswith(("{", "[")) else text
    return text
