"""One Claude Code thread, the main one or a sub-agent's, as a tree of messages.

The records' links fork at every parallel tool call. Only a rewind forks the conversation, so
messages are laid on *lines*, and a new line starts only where something was said differently.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from turnlog.adapters.importers.conversation import Conversation, Step, Summary, without
from turnlog.adapters.importers.report import Place
from turnlog.adapters.importers.times import time_of
from turnlog.domain.dialects import answers_in
from turnlog.domain.gist import is_prompt
from turnlog.domain.jsontext import JsonObject


class _Kind(Enum):
    PROMPT = auto()
    REPLY = auto()
    RESULT = auto()
    INJECTED = auto()


_RIVALS = {
    _Kind.PROMPT: {_Kind.PROMPT, _Kind.REPLY},
    _Kind.REPLY: {_Kind.PROMPT, _Kind.REPLY},
    _Kind.INJECTED: {_Kind.PROMPT},
    _Kind.RESULT: set(),
}


@dataclass(eq=False, repr=False, slots=True)
class _Spot:
    """A message on its line. The spot ahead of the first message has no step."""

    step: Step | None = None
    kind: _Kind | None = None
    next: "_Spot | None" = None

    def onward(self) -> Iterator["_Spot"]:
        spot = self.next
        while spot is not None:
            yield spot
            spot = spot.next

    def end(self) -> "_Spot":
        return [self, *self.onward()][-1]


def is_message(record: JsonObject) -> bool:
    return record.get("type") in ("user", "assistant") and isinstance(record.get("message"), dict)


def parent_of(record: JsonObject) -> str | None:
    parent = record.get("parentUuid") or record.get("logicalParentUuid")
    return None if parent is None else str(parent)


def in_link_order(records: list[JsonObject]) -> Iterator[JsonObject]:
    """The file's order, except that no record comes ahead of its parent."""
    unseen = {record["uuid"] for record in records}
    waiting: defaultdict[str | None, list[JsonObject]] = defaultdict(list)
    for record in records:
        if parent_of(record) in unseen:
            waiting[parent_of(record)].append(record)
            continue
        ready = [record]
        while ready:
            yield (due := ready.pop())
            unseen.discard(due["uuid"])
            ready += reversed(waiting.pop(due["uuid"], []))
    yield from (record for record in records if record["uuid"] in unseen)  # Links in a loop.


class Thread:
    """Adds records to a conversation. A child session has no versions, so its thread no forks."""

    def __init__(
        self, conversation: Conversation, places: dict[str, Place], *, forks: bool
    ) -> None:
        self.conversation, self._places, self._forks = conversation, places, forks
        self.others: list[JsonObject] = []  # The records that are not messages.
        self._start = self._latest = _Spot()
        self._spots: dict[str, _Spot] = {}
        self._replies: dict[str, _Spot] = {}

    def add(self, record: JsonObject) -> None:
        spot = self._parent(record)
        if not is_message(record):
            self.others.append(record)
        elif record.get("isCompactSummary"):
            spot = self._latest = self._add_summary(record, spot)
        else:
            spot = self._latest = self._continued(record) or self._add_message(record, spot)
        self._spots[record["uuid"]] = spot
        self.conversation.time = self.conversation.time or time_of(record.get("timestamp"))

    def finish(self) -> None:
        self.conversation.current = self._latest.end().step

    def _parent(self, record: JsonObject) -> _Spot:
        """A record whose parent is missing follows the one before it in the file."""
        if (parent := parent_of(record)) is not None:
            return self._spots.get(parent, self._latest)
        starts_over = "parentUuid" in record and record.get("subtype") != "compact_boundary"
        return self._start if starts_over else self._latest

    def _continued(self, record: JsonObject) -> _Spot | None:
        """Merge a further line of a reply into it. Each repeats the usage, and the last counts."""
        more = record["message"]
        spot = self._replies.get(str(more.get("id"))) if record["type"] == "assistant" else None
        if spot is None or spot.step is None or _is_rivalled(spot, _Kind.REPLY):
            return None
        step = spot.step
        content = _blocks(step.message.get("content")) + _blocks(more.get("content"))
        source = [*step.message["source"], without(record, "message")]
        step.message = step.message | more | {"content": content, "source": source}
        step.usage = step.message.get("usage")
        return spot

    def _add_message(self, record: JsonObject, parent: _Spot) -> _Spot:
        message, kind = _message(record), _kind(record)
        forks = self._forks and _is_rivalled(parent, kind)
        after = _past_results(parent) if forks else parent.end()
        if kind is _Kind.REPLY and after.kind is _Kind.INJECTED and after.step:
            after.step.ensure_turn()
        time, usage = time_of(record.get("timestamp")), message.get("usage")
        step = Step(
            message, after.step, time, kind is _Kind.PROMPT, usage, self._places[record["uuid"]]
        )
        self.conversation.steps.append(step)
        spot = _Spot(step, kind)
        if not forks:
            after.next = spot
        if kind is _Kind.REPLY and message.get("id"):
            self._replies[str(message["id"])] = spot
        return spot

    def _add_summary(self, record: JsonObject, parent: _Spot) -> _Spot:
        """A summary is also a message where it has no turn to cover, or begins a new version."""
        spot = parent.end()
        if not (spot.step and spot.step.in_turn) or _is_rivalled(parent, _Kind.INJECTED):
            spot = self._add_message(record, parent)
        if spot.step and spot.step.in_turn:
            if spot.step.summaries:
                self.others.append(spot.step.summaries[-1].message)
            spot.step.summaries.append(Summary(_message(record), time_of(record.get("timestamp"))))
        return spot


def _is_rivalled(parent: _Spot, kind: _Kind) -> bool:
    return any(spot.kind in _RIVALS[kind] for spot in parent.onward())


def _past_results(parent: _Spot) -> _Spot:
    """A new version keeps every result of the reply that it follows."""
    last = parent
    for spot in parent.onward():
        if spot.kind in (_Kind.PROMPT, _Kind.REPLY):
            break
        if spot.kind is _Kind.RESULT:
            last = spot
    return last


def _message(record: JsonObject) -> JsonObject:
    return {"role": record["type"], **record["message"], "source": [without(record, "message")]}


def _kind(record: JsonObject) -> _Kind:
    if record["type"] == "assistant":
        return _Kind.REPLY
    if answers_in(record["message"] | {"role": "user"}):
        return _Kind.RESULT
    return _Kind.PROMPT if is_prompt(record) else _Kind.INJECTED


def _blocks(content: object) -> list[Any]:
    if isinstance(content, list):
        return content
    return [{"type": "text", "text": content}] if content else []
