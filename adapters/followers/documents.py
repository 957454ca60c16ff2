"""What is searched: the body of each event that brought a message, a title or a thought."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import select

from turnlog.adapters.sql.mapper import event_of, topics_of
from turnlog.adapters.sql.records import Record
from turnlog.adapters.sql.tables import events
from turnlog.domain.aggregates.root import ThoughtAppended
from turnlog.domain.aggregates.session_events import (
    LeadReplaced,
    MessagePlaced,
    MessageRedacted,
    SessionCreated,
    SessionUpdated,
)
from turnlog.domain.dialects import PartKind, display_of, searchable_text
from turnlog.domain.values import jsontext
from turnlog.domain.values.jsontext import JsonObject
from turnlog.projections.storage.rows import Rows, damaged
from turnlog.projections.storage.schema import Among, Query, given
from turnlog.projections.storage.view import View

_MESSAGES = {*topics_of(MessagePlaced), *topics_of(LeadReplaced)}
_TITLES = {*topics_of(SessionCreated), *topics_of(SessionUpdated)}
_TOPICS = {*_MESSAGES, *_TITLES, *topics_of(ThoughtAppended)}
_REDACTIONS = topics_of(MessageRedacted)
_AT = Query(select(events).where(Among(events.c.position, "positions")))
_IN_STREAMS = Query(select(events.c.position).where(Among(events.c.stream, "streams")))
_OF_TOPICS = Query(
    select(events)
    .where(events.c.position > given("after"), events.c.position <= given("until"))
    .where(Among(events.c.topic, "topics"))
)
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_SPOKEN = (PartKind.WORDS, PartKind.INSTRUCTIONS, PartKind.REASONING)


def records_at(log: Rows, positions: Iterable[int]) -> list[Record]:
    """The events at these positions, newest first."""
    found = log.fetch(_AT, positions=jsontext.encode(list(positions)))
    return sorted(map(Record._make, found), reverse=True)


def positions_in(log: Rows, streams: Iterable[str]) -> list[int]:
    return log.scalars(_IN_STREAMS, streams=jsontext.encode(list(streams)))


def redacted_between(log: Rows, after: int, until: int) -> set[int]:
    """The messages that were given a replacement between two positions."""
    found = log.fetch(_OF_TOPICS, after=after, until=until, topics=jsontext.encode(_REDACTIONS))
    return redacted_by(map(Record._make, found))


def redacted_by(records: Iterable[Record]) -> set[int]:
    parsed = (event_of(record) for record in records if record.topic in _REDACTIONS)
    return {at for event in parsed if isinstance(event, MessageRedacted) for at in event.messages}


def texts_of(view: View, records: Sequence[Record]) -> Iterator[tuple[Record, str]]:
    """Those of the events that have text to search, each with that text as it reads now."""
    searched = [record for record in records if record.digest and record.topic in _TOPICS]
    bodies = view.texts([record.position for record in searched])
    for record, body in zip(searched, bodies, strict=True):
        if body is not None and (text := _text(record, body)):
            yield record, text


def _text(record: Record, body: str) -> Any:
    try:
        value = jsontext.decode(body)
    except ValueError:
        raise damaged(f"the body at position {record.position} is unreadable") from None
    if record.topic in _MESSAGES:
        return _message_text(value)
    return value["title"] if record.topic in _TITLES else value


def _message_text(message: JsonObject) -> str:
    """Arguments and results are often JSON, whose escapes would hide the words behind them."""
    text = searchable_text(message)
    for part in display_of(message).parts if "\\" in text else ():
        if part.kind not in _SPOKEN and "\\" in part.text:
            with suppress(ValueError, RecursionError):
                jsontext.decode(part.text)
                plain = _JSON_STRING.sub(lambda found: f'"{jsontext.decode(found[0])}"', part.text)
                text = text.replace(part.text, plain)
    return text
