"""One Claude Code thread, the main one or a sub-agent's, as a tree of messages.

The records' links fork at every parallel tool call. Only a rewind forks the conversation, so
messages are laid on *lines*, and a new line starts only where a person asked again.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from turnlog.adapters.importers.conversation import (
    Conversation,
    Step,
    Summary,
    list_or_empty,
    notes_of,
    object_or_empty,
    text_or_none,
)
from turnlog.adapters.importers.reading.times import time_of
from turnlog.adapters.importers.sources.claude_code_records import Kind, Row
from turnlog.domain.dialects import text_of
from turnlog.domain.values.jsontext import JsonObject

_SPEECH = (Kind.PROMPT, Kind.QUEUED, Kind.REPLY)
_COMMAND = re.compile(r"<(command-name|command-args|bash-input)>(.*?)</\1>", re.DOTALL)


@dataclass(eq=False, repr=False, slots=True)
class _Spot:
    """A message on its line. The spot ahead of the first message has no step."""

    step: Step | None = None
    kind: Kind | None = None
    previous: "_Spot | None" = None
    next: "_Spot | None" = None

    def onward(self) -> Iterator["_Spot"]:
        spot = self.next
        while spot is not None:
            yield spot
            spot = spot.next

    def end(self) -> "_Spot":
        return [self, *self.onward()][-1]

    def is_followed_by(self, *kinds: Kind) -> bool:
        return any(spot.kind in kinds for spot in self.onward())


class Thread:
    """Adds records to a conversation. A child session has no versions, so its thread no forks."""

    def __init__(self, conversation: Conversation, *, forks: bool) -> None:
        self.conversation, self._forks = conversation, forks
        self.others: list[JsonObject] = []  # The records that are not messages.
        self._start = self._latest = _Spot()  # The latest lies on the line where work goes on.
        self._spots: dict[str | None, _Spot] = {}
        self._replies: dict[str | None, _Spot] = {}
        self._preserved: set[_Spot] = set()  # What the compaction under way keeps in the context.

    def add(self, row: Row) -> None:
        spot = self._parent(row)
        if row.message is None:
            self.others.append(row.value)
            if row.value.get("subtype") == "compact_boundary":
                self._preserved = {self._spots[id] for id in _preserved(row) if id in self._spots}
        elif row.kind is Kind.SUMMARY:
            spot = self._latest = self._add_summary(row, row.message, spot)
        else:
            spot = self._continued(row, row.message) or self._add_message(row, row.message, spot)
            if row.kind in _SPEECH or spot.previous is self._latest:
                self._latest = spot
        self._spots[row.key] = spot
        self.conversation.time = self.conversation.time or time_of(row.value.get("timestamp"))

    def finish(self) -> None:
        self.conversation.current = self._latest.end().step

    def _parent(self, row: Row) -> _Spot:
        """A record follows the latest message if its link is missing, or names a stale copy."""
        compacts = row.value.get("subtype") == "compact_boundary"
        if row.parent is None:
            return self._start if "parentUuid" in row.value and not compacts else self._latest
        if compacts and row.after_copy:
            return self._latest.end()
        return self._spots.get(row.parent) or self._latest.end()

    def _continued(self, row: Row, more: JsonObject) -> _Spot | None:
        """Merge a further line of a reply into it. Each repeats the usage, and the last counts."""
        spot = self._replies.get(row.reply_id)
        if spot is None or spot.step is None or spot.is_followed_by(*_SPEECH):
            return None
        step = spot.step
        for name in ("content", "parts", "tool_calls"):
            if name in more:
                step.message[name] = _blocks(step.message.get(name)) + _blocks(more[name])
        step.notes["source"].append(row.source)
        step.usage = _usage(row) or step.usage
        return spot

    def _add_message(self, row: Row, message: JsonObject, parent: _Spot) -> _Spot:
        forks = self._forks and _asks_again(row, parent)
        after = _past_results(parent) if forks else parent.end()
        if row.kind is Kind.REPLY and after.kind in (Kind.INJECTED, Kind.SUMMARY) and after.step:
            after.step.ensure_turn()
            after.step.command = _command_behind(after)
        time, opens = time_of(row.value.get("timestamp")), row.kind in (Kind.PROMPT, Kind.QUEUED)
        notes = notes_of([row.source], _model(row))
        step = Step(dict(message), after.step, time, opens, _usage(row), row.place, notes=notes)
        self.conversation.steps.append(step)
        spot = _Spot(step, row.kind, after)
        if not forks:
            after.next = spot
        if row.reply_id:
            self._replies[row.reply_id] = spot
        return spot

    def _add_summary(self, row: Row, message: JsonObject, parent: _Spot) -> _Spot:
        """A summary is also a message where it has no turn to cover, or begins a new version."""
        spot = parent.end()
        covered = self._last_covered(spot)
        if not (covered and covered.in_turn) or _asks_again(row, parent):
            spot = self._add_message(row, message, parent)
            covered = self._last_covered(spot)
        if covered and covered.in_turn:
            if covered.summaries:
                self.others.append(covered.summaries[-1].message)
            time = time_of(row.value.get("timestamp"))
            covered.summaries.append(Summary(message, time, row.source))
        self._preserved = set()
        return spot

    def _last_covered(self, end: _Spot) -> Step | None:
        """The message ahead of those that the compaction kept. A kept result keeps its call."""
        covered, spot, wanted = end, end, set(self._preserved)
        while wanted and spot.previous and spot.step and not spot.step.summaries:
            if spot in wanted:
                wanted.remove(spot)
                if spot.kind is Kind.RESULT:
                    wanted.add(spot.previous)
                covered = spot.previous
            spot = spot.previous
        # It takes the place of an earlier summary, so it must cover no less than that one.
        return spot.step if wanted and spot.step else covered.step


def _asks_again(row: Row, parent: _Spot) -> bool:
    if row.kind is Kind.PROMPT:
        return parent.is_followed_by(*_SPEECH)
    starts_over = row.kind is Kind.SUMMARY or (row.kind is Kind.INJECTED and row.asks)
    return starts_over and parent.is_followed_by(Kind.PROMPT)


def _command_behind(spot: _Spot | None) -> str:
    """The command, as it was typed, that led to the injected messages which end here."""
    while spot and spot.step and spot.kind is Kind.INJECTED:
        if words := _COMMAND.findall(text_of(spot.step.message)):
            return " ".join(text for _, text in words)
        spot = spot.previous
    return ""


def _past_results(parent: _Spot) -> _Spot:
    """A new version keeps every result of the reply that it follows."""
    last = parent
    for spot in parent.onward():
        if spot.kind in _SPEECH:
            break
        if spot.kind is Kind.RESULT:
            last = spot
    return last


def _preserved(boundary: Row) -> list[str]:
    details = object_or_empty(boundary.value.get("compactMetadata"))
    listed = list_or_empty(object_or_empty(details.get("preservedMessages")).get("uuids"))
    head = object_or_empty(details.get("preservedSegment")).get("headUuid")
    return list(filter(text_or_none, listed or [head]))


def _usage(row: Row) -> object:
    return object_or_empty(row.value.get("message")).get("usage") or row.value.get("usageMetadata")


def _model(row: Row) -> object:
    """Claude Code names "<synthetic>" as the model of replies that it makes up itself."""
    model = object_or_empty(row.value.get("message")).get("model") or row.value.get("model")
    return model if row.kind is Kind.REPLY and model != "<synthetic>" else None


def _blocks(content: object) -> list[Any]:
    if isinstance(content, list):
        return content
    return [{"type": "text", "text": content}] if content else []
