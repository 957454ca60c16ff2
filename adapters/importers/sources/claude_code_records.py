"""Claude Code's records: which are messages, and how they link."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any

from turnlog.adapters.importers.conversation import object_or_empty, text_or_none, without
from turnlog.adapters.importers.reading.links import in_link_order
from turnlog.adapters.importers.report import Place, Report
from turnlog.domain.dialects import answers_in, calls_in, is_prompt, text_of
from turnlog.domain.values.jsontext import JsonObject

# An API takes only these back. The rest of a message describes the response that it came in.
_SENT = ("role", "content", "parts", "tool_calls", "tool_call_id")


class Kind(Enum):
    PROMPT = auto()
    QUEUED = auto()  # A prompt that was typed while a turn ran.
    REPLY = auto()
    RESULT = auto()
    INJECTED = auto()
    SUMMARY = auto()


@dataclass(eq=False, repr=False)
class Row:
    """A record. Its `key` is its uuid, unless it has none or that was used for another message."""

    value: JsonObject
    place: Place
    key: str = ""
    parent: str | None = None
    after_copy: bool = False  # Its parent is an old record that has just been written again.
    asks: bool = False  # It is a person's request, or one follows from it.

    @cached_property
    def message(self) -> JsonObject | None:
        kind, attachment = self.value.get("type"), object_or_empty(self.value.get("attachment"))
        if attachment.get("type") == "queued_command" and attachment.get("prompt"):
            typed = attachment.get("commandMode") in (None, "prompt")
            return {"role": "user", "content": attachment["prompt"]} if typed else None
        given = self.value.get("message")
        if not isinstance(given, dict):
            return None
        if kind not in ("user", "assistant") and not ("uuid" in self.value and has_words(given)):
            return None
        role = "assistant" if kind == "assistant" else "user"
        return {"role": role} | {name: given[name] for name in _SENT if name in given}

    @cached_property
    def kind(self) -> Kind | None:
        if self.message is None:
            return None
        if "message" not in self.value:
            return Kind.QUEUED
        if self.value.get("isCompactSummary"):
            return Kind.SUMMARY
        if self.value["type"] == "assistant":
            return Kind.REPLY
        if self.value["type"] == "tool_result" or answers_in(self.message | {"role": "user"}):
            return Kind.RESULT
        return Kind.PROMPT if is_prompt(self.value) else Kind.INJECTED

    @property
    def source(self) -> JsonObject:
        """The record without what its message has."""
        if self.kind is Kind.QUEUED:
            return self.value | {"attachment": without(self.value["attachment"], "prompt")}
        return self.value | {"message": without(self.value["message"], *_SENT)}

    @property
    def reply_id(self) -> str | None:
        return text_or_none(self.value["message"].get("id")) if self.kind is Kind.REPLY else None


def has_words(message: object) -> bool:
    return any(object_or_empty(message).get(name) for name in ("content", "parts"))


def parent_of(record: JsonObject) -> str | None:
    parent = record.get("parentUuid") or record.get("logicalParentUuid")
    return None if parent is None else str(parent)


def linked(rows: list[Row], report: Report) -> tuple[list[Row], list[JsonObject]]:
    """The rows that form the tree, parents first, and the records that stand outside it."""
    tree: list[Row] = []
    others: list[JsonObject] = []
    written: dict[str | None, list[Row]] = {}
    named: dict[str | None, Row] = {}
    copied: set[str | None] = set()
    for row in _with_absorbed_prompts(rows):
        uuid, parent = text_or_none(row.value.get("uuid")), parent_of(row.value)
        earlier = written.setdefault(uuid, []) if uuid else []
        if uuid is None and row.message is None:
            others.append(row.value)
        elif same := next((each for each in earlier if each.message == row.message), None):
            named[uuid] = same
            copied.add(uuid)
            others += [row.value] if row.value != same.value else []
        else:
            row.key = uuid if uuid and not earlier else f"{uuid}\n{len(tree)}"
            row.parent = named[parent].key if parent in named else parent
            row.after_copy = parent in copied
            if uuid:
                named[uuid] = row
                (copied.add if row.after_copy and not row.message else copied.discard)(uuid)
            earlier.append(row)
            tree.append(row)
    tree = list(in_link_order(tree, lambda row: (row.key, row.parent)))
    _mark_requests(tree)
    _warn_of_unplaced_words(rows, tree, report)
    return tree, others


def _mark_requests(tree: list[Row]) -> None:
    """A person asks with a prompt, or with a slash command that the model answers."""
    asked: set[str | None] = set()
    answered: set[str | None] = set()
    for row in reversed(tree):
        is_command = row.kind is Kind.INJECTED and "<command-name>" in text_of(row.message or {})
        row.asks = (
            row.kind is Kind.PROMPT or row.key in asked or (is_command and row.key in answered)
        )
        if row.asks:
            asked.add(row.parent)
        if row.kind is Kind.REPLY or row.key in answered:
            answered.add(row.parent)


def _with_absorbed_prompts(rows: list[Row]) -> Iterator[Row]:
    """An absorbed prompt comes after the results of the calls that it interrupted."""
    absorbed, reply_id = _absorbed_prompts(rows), None
    waiting: list[Row] = []
    open_calls: set[str] = set()
    for row in rows:
        if row.message and not row.value.get("isSidechain"):
            if row.kind in (Kind.PROMPT, Kind.REPLY) and not (
                reply_id and row.reply_id == reply_id
            ):
                yield from waiting
                waiting, open_calls, reply_id = [], set(), row.reply_id
            open_calls.update(call.id for call in calls_in(row.message))
            open_calls.difference_update(answers_in(row.message))
        yield row
        waiting += [absorbed[row]] if row in absorbed else []
        if not open_calls:
            yield from waiting
            waiting = []
    yield from waiting


def _absorbed_prompts(rows: list[Row]) -> dict[Row, Row]:
    """Where only queue operations tell of a prompt, the record that other versions would write."""
    attached = Counter(text_of(row.message or {}) for row in rows if row.kind is Kind.QUEUED)
    queue: list[Any] = []
    absorbed = {}
    for row in (row for row in rows if row.value["type"] == "queue-operation"):
        content = row.value.get("content")
        if row.value.get("operation") == "enqueue":
            queue.append(content)
            continue
        content = content or next(iter(queue), None)
        if content in queue:
            queue.remove(content)
        if row.value.get("reason") == "absorbed_mid_turn" and (text := _typed(content)):
            attached[text] -= 1
            if attached[text] < 0:
                attachment = {"type": "queued_command", "prompt": content}
                value = without(row.value, "content") | {"attachment": attachment}
                absorbed[row] = Row(value, row.place)
    return absorbed


def without_repeated_prompt(record: JsonObject, placed: str) -> JsonObject:
    """A copy in the metadata of what a message has would outlive that message's redaction."""
    if record["type"] == "last-prompt":
        return without(record, "lastPrompt")
    if record["type"] == "queue-operation":
        words = list(_words_in(record | {"operation": "enqueue"}))
        if words and all(each in placed for each in words):
            return without(record, "content")
    return record


def _typed(content: object) -> str:
    text = text_of({"role": "user", "content": content}) if content else ""
    return "" if text.startswith("<task-notification") else text


def _warn_of_unplaced_words(rows: list[Row], tree: list[Row], report: Report) -> None:
    """These are prompts that were queued and never sent, and messages in unknown records."""
    unsure = [(row, words) for row in rows if row.kind is None and (words := _words_in(row.value))]
    if unsure:
        placed = "\n".join(text_of(row.message) for row in tree if row.message)
        if lost := [row for row, words in unsure if not all(each in placed for each in words)]:
            report.warn(
                lost[0].place,
                "Its text is in no message, so it is kept only in the metadata. "
                f"Such records in this session: {len(lost)}.",
            )


def _words_in(record: JsonObject) -> Iterable[str]:
    if record["type"] == "queue-operation" and record.get("operation") == "enqueue":
        text = _typed(record.get("content")).strip()
        if text.startswith(("/", "!")):  # A command is recorded in pieces.
            return text[1:].split(maxsplit=1)
        return [text] if text else []
    return [text_of(record["message"])] if has_words(record.get("message")) else []
