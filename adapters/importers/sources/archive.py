"""The conversations in an owner's archive, as turnlog exports them."""

from collections.abc import Iterable, Iterator

from turnlog.adapters.importers.conversation import (
    Conversation,
    Origin,
    Step,
    Summary,
    list_or_empty,
    object_or_empty,
    text_or_none,
    usable_id,
)
from turnlog.adapters.importers.reading.json_stream import Record
from turnlog.adapters.importers.reading.times import time_of
from turnlog.adapters.importers.report import Place, Report, Unreadable
from turnlog.domain.values.jsontext import JsonObject

RECORDS = b'{"type":"owner",'  # How the archive's file of raw records starts.
ONLY_IN_RECORDS = (
    "It is an owner's raw records, which cannot be imported. Only they have tags, state, thoughts, "
    "recorded requests, how turns ended, and what was unsent, rewound or deleted."
)
_ID = "exported_id"  # Of a message's notes: its entry's id in the log that it came from.

ORIGIN = Origin("turnlog", lambda item: item.notes.get(_ID))


def recognises(value: object) -> bool:
    return isinstance(value, dict) and value.get("format") == "turnlog"


def read(records: Iterable[Record], report: Report) -> Iterator[Conversation]:
    for record in records:
        with report.skipping(record.place):
            value = object_or_empty(record.read())
            if value.get("draft") or value.get("queued"):
                report.warn(record.place, "Its unsent input is not imported.")
            yield _conversation(value, record.place, set())


def _conversation(value: JsonObject, place: Place, seen: set[str]) -> Conversation:
    """Versions repeat the messages and children that they share. `seen` has the children's ids."""

    def children_of(holder: JsonObject) -> Iterator[Conversation]:
        for child in map(object_or_empty, list_or_empty(holder.get("children"))):
            if (child_id := str(child.get("id"))) not in seen:
                seen.add(child_id)
                yield _conversation(child, place, seen)

    if not isinstance(versions := value.get("versions"), list):
        raise Unreadable('It is not an exported conversation: it has no "versions" list.')
    conversation = Conversation(
        ORIGIN,
        usable_id(value.get("id")),
        place,
        title=text_or_none(value.get("title")),
        metadata=object_or_empty(value.get("metadata")),
        time=time_of(value.get("created_at")),
        agent=usable_id(value["agent"]) if value.get("agent") else None,
        archived=value.get("archived") is True,
    )
    steps: dict[tuple[Step | None, str], Step] = {}
    ends = []
    for version in map(object_or_empty, versions):
        if not isinstance(entries := version.get("messages"), list):
            raise Unreadable('One of its versions has no "messages" list.')
        end, turn = None, None
        for number, entry in enumerate(map(object_or_empty, entries), 1):
            if not isinstance(message := entry.get("message"), dict):
                raise Unreadable(f"Message {number} is not a JSON object.")
            opens, turn = entry.get("turn") not in (None, turn), entry.get("turn")
            notes = object_or_empty(entry.get("notes")) | {_ID: entry.get("id")}
            step = Step(message, end, time_of(entry.get("time")), opens, notes=notes)
            end = steps.setdefault((end, str(entry.get("id"))), step)
            end.usage = end.usage or entry.get("usage")
            end.children += children_of(entry)
            if summary := object_or_empty(entry.get("summary")):
                end.summaries = [Summary(summary, end.time)]
        (end or conversation).children += children_of(version)
        ends.append(end)
        if version.get("selected"):
            conversation.current = end
    conversation.steps = list(steps.values())
    parents = {parent for parent, _ in steps}
    conversation.ends = [end for end in ends if end in parents]
    return conversation
