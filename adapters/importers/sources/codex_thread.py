"""One Codex thread as a tree of Responses items.

Most of what is said is there twice: as an item that the model was sent, and as an event for the
screen. The item is imported, and the event only where it has no item.
"""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from heapq import merge
from itertools import count, groupby
from typing import NamedTuple

from turnlog.adapters.importers.conversation import (
    Conversation,
    Noted,
    Origin,
    Step,
    Summary,
    aside,
    is_input,
    list_or_empty,
    notes_of,
    object_or_empty,
    text_or_none,
    without,
)
from turnlog.adapters.importers.reading.json_stream import Record
from turnlog.adapters.importers.reading.times import time_of
from turnlog.adapters.importers.report import Report
from turnlog.adapters.importers.sources.codex_rollouts import Rollout, Segment
from turnlog.domain.dialects import ASIDE, answers_in, blocks
from turnlog.domain.values.jsontext import JsonObject

_SPEAKERS = {
    **dict.fromkeys(("user_message", "UserMessage"), "user"),
    **dict.fromkeys(("agent_message", "AgentMessage"), "assistant"),
    **dict.fromkeys(("agent_reasoning", "agent_reasoning_raw_content"), "reasoning"),
}
_REPEATS = re.compile(r"item_.*|.*_(begin|end|delta)")  # Events about a call that has its items.
_INJECTED = re.compile(r"\s*(<[a-z_ ]+>|# AGENTS\.md instructions)")
# What a reply's item has, and its event leaves out.
_HIDDEN = re.compile(r"<(oai-mem-citation|proposed_plan)>.*?(</\1>|\Z)", re.DOTALL)


def _identity(item: Noted) -> object:
    return object_or_empty(item.source).get("number")


def _said(item: Noted) -> object:
    """The same for an item as for the event that stood in for it until it was written."""
    if speaker := _speaker(item.message):
        return [speaker, "".join(_shown(item.message).split())]
    return item.message


def _progress(item: Noted) -> tuple[float, ...]:
    """A reply's item replaces its event. A prompt's adds nothing, and could not replace it."""
    source = object_or_empty(item.source)
    is_whole = source.get("type") == "response_item" or _speaker(item.message) == "user"
    return is_whole, sum(_counts(source.get("usage")).values())


ORIGIN = Origin("codex", _identity, progress=_progress, said=_said)


class _State(NamedTuple):
    """Where a thread stood after a line."""

    line: JsonObject
    end: Step | None
    total: dict[str, int]
    model: object


class Thread:
    """Fills a conversation from its rollouts. A sub-agent's has no versions, so no forks."""

    def __init__(
        self, conversation: Conversation, thread_id: str, report: Report, *, forks: bool
    ) -> None:
        self._conversation, self._report, self._forks = conversation, report, forks
        self._thread_id = thread_id
        self._end: Step | None = None
        self._model: object = None
        self._total: dict[str, int] = {}
        self._lines: list[JsonObject] = []  # Bookkeeping, for the notes of the next message.
        self._states: dict[str, list[_State]] = {}  # By rollout.
        self._next: defaultdict[tuple[Step | None, int], list[Step]] = defaultdict(list)

    def read(self, segments: list[Segment]) -> None:
        records = [record for segment in segments for record in segment.records]
        typed, repeated = _pair_events_with_items(records)
        has_events = any(_event(record)[0] == "user" for record in records)
        indexes = count()
        for rollout, own in segments:
            self._begin(rollout)
            for record, index in zip(own, indexes, strict=False):
                if index not in repeated:
                    self._take(record, index in typed if has_events else None)
                state = _State(record.value, self._end, self._total, self._model)
                self._states[rollout.id].append(state)
        conversation = self._conversation
        if self._lines and conversation.last:
            conversation.last.notes["source"]["after"] = self._lines
        conversation.current = self._end if self._forks else conversation.last
        if any(step.parent is conversation.current for step in conversation.steps):
            conversation.ends.append(conversation.current)

    def _begin(self, rollout: Rollout) -> None:
        """Go back to where a rollout's base ends. If that is missing, go on from the latest."""
        self._rollout, self._number = rollout, 0
        if (base := rollout.base) is None:
            self._end, self._total = None, {}
        elif kept := [s for s in self._states.get(base.rollout_id, ()) if base.has_line(s.line)]:
            _, self._end, self._total, self._model = kept[-1]
        self._states.setdefault(rollout.id, [])

    def _take(self, record: Record, is_typed: bool | None) -> None:
        kind, payload = record.value.get("type"), _payload(record)
        speaker, text = _event(record)
        if speaker == "reasoning" and self._end and self._end.message.get("type") == ASIDE:
            self._end.message["content"] += f"\n\n{text}"
        elif speaker and (text or speaker == "user"):
            self._add(record, _stand_in(speaker, text), opens=speaker == "user")
        elif kind == "response_item" and payload and payload.get("type") != "ghost_snapshot":
            opens = not _INJECTED.match(_words(payload)) if is_typed is None else is_typed
            self._add(record, payload, opens=opens and is_input(payload))
        elif kind == "compacted":
            self._compact(record)
        else:
            self._keep(record)

    def _add(self, record: Record, item: JsonObject, *, opens: bool = False) -> None:
        """Rollouts that start at one point share their messages for as long as those agree."""
        self._number += 1
        others = self._next[self._end, self._number]
        if same := next((step for step in others if step.message == item), None):
            self._end = same
            return
        parent = self._end if self._forks else self._conversation.last
        by_model = item.get("role") in (None, "assistant") and not answers_in(item)
        if by_model and parent and is_input(parent.message):
            parent.ensure_turn()
        source = without(record.value, "payload") | {"number": self._number}
        if self._rollout.id != self._thread_id:
            source["rollout"] = self._rollout.id
        if record.value["type"] == "event_msg":
            source["payload"] = without(_payload(record), "message", "text", "item")
        if self._lines:
            source["before"], self._lines = self._lines, []
        notes = notes_of(source, self._model if by_model else None)
        time = time_of(record.value.get("timestamp"))
        self._end = Step(item, parent, time, opens, place=record.place, notes=notes)
        self._conversation.steps.append(self._end)
        others.append(self._end)

    def _compact(self, record: Record) -> None:
        """A summary is text, or else an item that only the provider can read."""
        payload = _payload(record)
        history = list(map(object_or_empty, list_or_empty(payload.get("replacement_history"))))
        text = text_or_none(payload.get("message"))
        sealed = [item for item in history if str(item.get("type")).startswith("compaction")]
        summaries = [_stand_in("user", text)] if text else sealed or history
        if summaries and self._end and self._end.in_turn:
            time = time_of(record.value.get("timestamp"))
            self._end.summaries.append(Summary(summaries[-1], time))
        else:  # No turn lies before it, so what it kept is all that there is.
            if text and not any(text in _words(item) for item in history):
                history += summaries
            for item in history:
                self._add(record, item)

    def _keep(self, record: Record) -> None:
        kind, payload = record.value.get("type"), _payload(record)
        event = str(payload.get("type")) if kind == "event_msg" else ""
        reply = payload.get("last_agent_message")
        is_own = self._rollout.thread_id == self._thread_id
        if kind == "session_meta" and is_own and not self._conversation.metadata:
            self._conversation.metadata = dict(payload)
            self._conversation.time = time_of(
                payload.get("timestamp", record.value.get("timestamp"))
            )
        elif event == "token_count":
            self._count(object_or_empty(payload.get("info")))
        elif self._end and reply and reply == _shown(self._end.message):
            # A copy in another message's notes would outlive the reply's redaction.
            self._lines.append(record.value | {"payload": without(payload, "last_agent_message")})
        elif not _REPEATS.fullmatch(event):
            self._lines.append(record.value)
        if kind == "turn_context":
            self._model = payload.get("model", self._model)
        elif event == "thread_rolled_back" and self._forks:
            self._roll_back(_counts(payload).get("num_turns", 0))
        elif not event and any(payload.get(name) for name in ("message", "content", "text")):
            self._report.warn(
                record.place, f"A line of the unknown type {kind!r} is kept only in the notes."
            )

    def _count(self, info: JsonObject) -> None:
        """Counts repeat, with a running total that a fork inherits and a resume may restart."""
        total, step = _counts(info.get("total_token_usage")), self._end
        if not total or total == self._total or step is None or step.opens_turn:
            return
        spent = {name: n - self._total.get(name, 0) for name, n in total.items()}
        if not self._total or min(spent.values()) < 0:
            spent = _counts(info.get("last_token_usage")) or total
        before, self._total = _counts(step.usage), total
        if self._rollout.thread_id != self._thread_id:  # The thread that was forked paid for it.
            return
        step.usage = before | {name: before.get(name, 0) + n for name, n in spent.items()}
        step.notes["source"]["usage"] = step.usage

    def _roll_back(self, turns: int) -> None:
        while turns > 0 and self._end and self._end.in_turn:
            turns -= self._end.opens_turn
            self._end = self._end.parent


class _Speech(NamedTuple):
    """An item or an event. `texts` are its words, then other forms in which an event shows them."""

    line: int
    speaker: str
    texts: list[str]
    item: JsonObject | None


def _pair_events_with_items(records: list[Record]) -> tuple[set[int], set[int]]:
    """The indexes of the items that have an event, and of the events that have an item.

    Either may come first, but the two are not parted by what the other side says.
    """
    items: set[int] = set()
    events: set[int] = set()
    for _, run in groupby(_speech(records), key=lambda said: said.speaker == "user"):
        stretch = list(run)
        candidates = [said for said in stretch if said.item is not None]
        paired: set[tuple[int, object]] = set()
        for event in (said for said in stretch if said.item is None):
            # A reply has an event for each of its parts, and a prompt only one.
            part = event.texts[0] if event.speaker == "assistant" else None
            kind = _payload(records[event.line])["type"], part
            near = _nearest_first(candidates, event.line)
            free = (said for said in near if (said.line, kind) not in paired)
            item = next((said for said in free if _repeats(event, said)), None)
            if item:
                items.add(item.line)
                events.add(event.line)
                if item.speaker != "reasoning":  # One item holds the text of several such events.
                    paired.add((item.line, kind))
    return items, events


def _nearest_first(speech: list[_Speech], line: int) -> Iterator[_Speech]:
    """An event's item is close by, so a turn with thousands of them is still paired quickly."""
    middle = bisect(speech, line, key=lambda said: said.line)
    sides = (range(middle - 1, -1, -1), range(middle, len(speech)))
    runs = (map(speech.__getitem__, side) for side in sides)
    return merge(*runs, key=lambda said: abs(said.line - line))


def _repeats(event: _Speech, said: _Speech) -> bool:
    if said.item is None or said.speaker != event.speaker:
        return False
    text, words = event.texts[0], said.texts[0]
    if said.speaker == "assistant":
        return text in said.texts
    if said.speaker == "reasoning" or blocks(said.item, "input_image"):
        return text in words
    has_preamble = not _INJECTED.match(words) and words.endswith(text)
    return text == words or has_preamble


def _speech(records: list[Record]) -> Iterator[_Speech]:
    for index, record in enumerate(records):
        item = _payload(record) if record.value.get("type") == "response_item" else None
        speaker, text = _event(record) if item is None else (_speaker(item), _words(item))
        texts = [text]
        if item and speaker == "assistant":
            texts += [_shown(item), *_parts(item)]
        if speaker:
            yield _Speech(index, speaker, [" ".join(each.split()) for each in texts], item)


def _event(record: Record) -> tuple[str, str]:
    """Who speaks in an event, if anyone, and their words."""
    payload = _payload(record) if record.value.get("type") == "event_msg" else {}
    if payload.get("type") == "item_completed":
        payload = object_or_empty(payload.get("item"))
    text = text_or_none(payload.get("message")) or text_or_none(payload.get("text"))
    return _SPEAKERS.get(str(payload.get("type")), ""), text or _words(payload)


def _stand_in(speaker: str, text: str) -> JsonObject:
    if speaker == "reasoning":
        return aside(text)
    block = {"type": "input_text" if speaker == "user" else "output_text", "text": text}
    return {"type": "message", "role": speaker, "content": [block]}


def _speaker(item: JsonObject) -> str:
    if item.get("type") in ("reasoning", ASIDE):
        return "reasoning"
    return item["role"] if item.get("role") in ("user", "assistant") else ""


def _words(item: JsonObject) -> str:
    return "".join(_parts(item))


def _shown(item: JsonObject) -> str:
    return _HIDDEN.sub("", _words(item))


def _parts(item: JsonObject) -> list[str]:
    if isinstance(content := item.get("content"), str):
        return [content]
    parts = map(object_or_empty, [*list_or_empty(item.get("summary")), *list_or_empty(content)])
    return [text_or_none(part.get("text")) or "" for part in parts]


def _payload(record: Record) -> JsonObject:
    return object_or_empty(record.value.get("payload"))


def _counts(value: object) -> dict[str, int]:
    counts = {}
    for name, number in object_or_empty(value).items():
        with suppress(TypeError, ValueError, OverflowError):
            counts[name] = int(number)
    return counts
