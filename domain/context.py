"""Turn a stretch of transcript into messages that a model's API accepts.

The stretch is cut into *units*, which a limit keeps or drops whole: a plain message, or the
calls of one reply together with their results.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from turnlog.domain.dialects import Call, Dialect, answers_in, blocks, calls_in, unknown_result
from turnlog.domain.jsontext import SURROGATE, JsonObject
from turnlog.domain.messages import Role, role_of


@dataclass
class _Unit:
    said: list[JsonObject] = field(default_factory=list)
    results: list[JsonObject] = field(default_factory=list)
    unanswered: list[Call] = field(default_factory=list)
    running: bool = False

    def takes(self, message: JsonObject) -> bool:
        """Whether a message that answers nothing continues this unit's reply."""
        if self.results or role_of(message) in (Role.USER, Role.SYSTEM):
            return False
        if _is_approval(message) and _is_approval(self.said[-1]):
            return True
        calls = calls_in(message)
        if any(call.id == earlier.id for call in calls for earlier in self.unanswered):
            return False
        in_parallel = _any_responses(self.unanswered)
        reasoned_call = _any_responses(calls) and _is_reasoning(self.said[0])
        return in_parallel or reasoned_call or _is_reasoning(self.said[-1])

    def answer(self, call_id: str, result: JsonObject) -> None:
        """Take the result of a call, unless it already has one."""
        for call in self.unanswered:
            if call.id == call_id:
                self.unanswered.remove(call)
                self.results.append(result)
                return

    def messages(self) -> list[JsonObject]:
        said, results = self.said, list(self.results)
        if not self.running:
            for call in self.unanswered:
                if result := unknown_result(call):
                    results.append(result)
                else:
                    said = [item for item in said if call not in calls_in(item)]
            while said and _is_reasoning(said[-1]):
                said = said[:-1]
        return said + _gathered(results)


def units_of(messages: Sequence[JsonObject], running_from: int | None) -> list[list[JsonObject]]:
    """Cut messages into units. From `running_from` on, a call may still be answered."""
    units: list[_Unit] = []
    callers: dict[str, _Unit] = {}
    for index, message in enumerate(messages):
        if answers_in(message):
            results, remark = _split(message)
            for call_id, result in results:
                if call_id in callers:
                    callers[call_id].answer(call_id, result)
            if remark and units and units[-1].results:
                units[-1].results.append(remark)
            elif remark:
                units.append(_Unit([remark]))
            continue
        if not (units and units[-1].takes(message)):
            units.append(_Unit())
        unit = units[-1]
        unit.said.append(message)
        unit.running = running_from is not None and index >= running_from
        for call in calls_in(message):
            unit.unanswered.append(call)
            callers[call.id] = unit
    return [found for unit in units if (found := unit.messages())]


def latest(units: Sequence[list[JsonObject]], room: int) -> list[list[JsonObject]]:
    """As many of the last units as fit in `room` messages."""
    first = len(units)
    while first and len(units[first - 1]) <= room:
        first -= 1
        room -= len(units[first])
    return list(units[first:])


def without_surrogates(value: Any) -> Any:
    """A JSON value that can be written as UTF-8."""
    if isinstance(value, str):
        if value.isascii() or not SURROGATE.search(value):
            return value
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(value, list):
        return list(map(without_surrogates, value))
    if isinstance(value, dict):
        keys, items = map(without_surrogates, value), map(without_surrogates, value.values())
        return dict(zip(keys, items, strict=True))
    return value


def _any_responses(calls: list[Call]) -> bool:
    return any(call.dialect is Dialect.RESPONSES for call in calls)


def _is_reasoning(message: JsonObject) -> bool:
    return message.get("type") == "reasoning"


def _is_approval(message: JsonObject) -> bool:
    return message.get("type") in ("mcp_approval_request", "mcp_approval_response")


def _split(message: JsonObject) -> tuple[list[tuple[str, JsonObject]], JsonObject | None]:
    """A message for each result in this one, by call id, and one for whatever else it says."""
    call_ids = answers_in(message)
    if message.get("role") != "user":
        return [(call_ids[0], message)], None
    found = blocks(message, "tool_result")
    results = [message | {"content": [block]} for block in found]
    rest = [block for block in message["content"] if block not in found]
    remark = message | {"content": rest} if rest else None
    return list(zip(call_ids, results, strict=True)), remark


def _gathered(results: list[JsonObject]) -> list[JsonObject]:
    """Anthropic wants all results of one reply in the next message, ahead of any text."""
    in_blocks = [result for result in results if result.get("role") == "user"]
    if not in_blocks:
        return results
    in_blocks.sort(key=lambda result: not answers_in(result))
    content = [block for result in in_blocks for block in result["content"]]
    others = [result for result in results if result.get("role") != "user"]
    return [*others, in_blocks[0] | {"content": content}]
