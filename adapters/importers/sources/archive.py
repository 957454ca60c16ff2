"""The conversations in an owner's archive, as turnlog exports them."""

from collections.abc import Iterable, Iterator

from turnlog.adapters.importers.conversation import (
    Conversation,
    Origin,
    Step,
    object_or_empty,
    text_or_none,
    usable_id,
)
from turnlog.adapters.importers.reading.json_stream import Record
from turnlog.adapters.importers.reading.times import time_of
from turnlog.adapters.importers.report import Report, Unreadable

RECORDS = b'{"type":"owner",'  # How the archive's file of raw records starts.
_ID = "exported_id"  # Of a message's notes: its entry's id in the log that it came from.

ORIGIN = Origin("turnlog", lambda item: item.notes.get(_ID))


def recognises(value: object) -> bool:
    return isinstance(value, dict) and value.get("format") == "turnlog"


def read(records: Iterable[Record], report: Report) -> Iterator[Conversation]:
    for record in records:
        with report.skipping(record.place):
            yield _conversation(record)


def _conversation(record: Record) -> Conversation:
    value = object_or_empty(record.read())
    if not isinstance(versions := value.get("versions"), list):
        raise Unreadable('It is not an exported conversation: it has no "versions" list.')
    conversation = Conversation(
        ORIGIN,
        usable_id(value.get("id")),
        record.place,
        title=text_or_none(value.get("title")),
        metadata=object_or_empty(value.get("metadata")),
        time=time_of(value.get("created_at")),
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
        ends.append(end)
        if version.get("selected"):
            conversation.current = end
    conversation.steps = list(steps.values())
    parents = {parent for parent, _ in steps}
    conversation.ends = [end for end in ends if end in parents]
    return conversation
