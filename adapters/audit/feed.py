"""The raw log, as a caller sees it."""

from datetime import datetime
from typing import Any

from turnlog.adapters.audit.replay import last_position
from turnlog.adapters.sql import records
from turnlog.adapters.sql.mapper import event_of
from turnlog.adapters.sql.records import Record
from turnlog.domain import jsontext
from turnlog.domain.frozen import Frozen, Verbatim
from turnlog.domain.messages import ERASED
from turnlog.projections.storage.projection import to_datetime
from turnlog.projections.storage.rows import damaged
from turnlog.projections.storage.view import View


class LoggedEvent(Frozen):
    """One event. `stream` is its aggregate, as in "session:s1", and `version` its place there.

    `time` is that of its commit, and `source_time` the one that an import brought. `data` is
    structure only. `body` is its text, if bodies were asked for and it has one.
    """

    position: int
    name: str
    stream: str
    version: int
    time: datetime
    source_time: datetime | None
    host: str
    on_behalf_of: str | None
    data: dict[str, Any]
    body: Verbatim[Any]
    hash: str


def read_position(view: View) -> int:
    return last_position(view.log) if view.until is None else view.until


def read_events(view: View, after: int, limit: int, bodies: bool) -> list[LoggedEvent]:
    until = min(read_position(view), after + limit)
    found = [record for page in records.pages(view.log, after, until) for record in page]
    positions = [record.position for record in found if bodies and record.digest]
    texts = dict(zip(positions, view.texts(positions), strict=True))
    return [_logged(record, texts.get(record.position, "null")) for record in found]


def _logged(record: Record, body: str | None) -> LoggedEvent:
    event = event_of(record)
    try:
        value = ERASED if body is None else jsontext.decode(body)
    except ValueError:
        raise damaged(f"the body at position {record.position} is unreadable") from None
    return LoggedEvent(
        position=record.position,
        name=type(event).__name__,
        stream=record.stream,
        version=record.version,
        time=to_datetime(record.time),
        source_time=None if record.source_time is None else to_datetime(record.source_time),
        host=record.host,
        on_behalf_of=record.on_behalf_of,
        data=event.model_dump(mode="json", exclude_defaults=True),
        body=value,
        hash=record.hash.hex(),
    )
