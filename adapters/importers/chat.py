"""Chat messages in OpenAI's style. They are stored exactly as they are."""

from collections.abc import Iterable, Iterator

from turnlog.adapters.importers.content_ids import ContentIds
from turnlog.adapters.importers.conversation import Conversation, Origin, text_or_none, without
from turnlog.adapters.importers.json_stream import Record
from turnlog.adapters.importers.loose_items import gathered
from turnlog.adapters.importers.report import Report, Unreadable
from turnlog.adapters.importers.times import time_of

ORIGIN = Origin("chat")


def recognises(value: object) -> bool:
    if isinstance(value, dict):
        if "role" in value:
            return True
        value = value.get("messages")
    return isinstance(value, list) and (not value or any(map(_has_role, value)))


def read(records: Iterable[Record], report: Report) -> Iterator[Conversation]:
    ids = ContentIds(ORIGIN.name)
    for record, alone in gathered(records, _is_message):
        with report.skipping(record.place):
            yield _conversation(record, ids, alone)


def _has_role(value: object) -> bool:
    return isinstance(value, dict) and "role" in value


def _is_message(value: object) -> bool:
    return isinstance(value, dict) and "messages" not in value and bool({"role", "type"} & {*value})


def _conversation(record: Record, ids: ContentIds, alone: bool) -> Conversation:
    value = record.read()
    whole = value if isinstance(value, dict) else {"messages": value}
    messages, heading = whole.get("messages"), without(whole, "messages")
    if not isinstance(messages, list):
        raise Unreadable('It is not a conversation: it has no "messages" list.')
    for number, message in enumerate(messages, 1):
        if not isinstance(message, dict):
            raise Unreadable(f"Message {number} is not a JSON object.")
    if not recognises(messages):
        raise Unreadable('It is not a conversation: no message has a "role".')
    session_id, earlier_ids = ids.name(heading, messages)
    conversation = Conversation(
        ORIGIN,
        session_id,
        record.place,
        title=text_or_none(heading.get("title")),
        metadata=heading,
        time=time_of(heading.get("created_at")),
        earlier_ids=earlier_ids,
        alone=alone,
    )
    for message in messages:
        conversation.add(message, time_of(message.get("created_at", message.get("timestamp"))))
    return conversation
