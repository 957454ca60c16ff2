"""eventsourcing's application recorder, on our tables. The feed reads its notification log."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any
from uuid import UUID

from eventsourcing.persistence import (
    ApplicationRecorder,
    Notification,
    StoredEvent,
    Subscription,
)
from sqlalchemy import bindparam, select

from turnlog.adapters.sql import records
from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.records import Record
from turnlog.adapters.sql.tables import events
from turnlog.domain.errors import InvalidInput
from turnlog.projections.storage.rows import Rows, Sql
from turnlog.projections.storage.schema import Query, given

_c = events.c
_in_stream = select(*_c["version", "topic", "state"]).where(
    _c.stream == bindparam("stream"), _c.version > given("gt"), _c.version <= given("lte")
)
_FORWARDS = Query(_in_stream.order_by(_c.version).limit(given("limit")))
_BACKWARDS = Query(_in_stream.order_by(_c.version.desc()).limit(given("limit")))
_ALL = 2**62


@dataclass(frozen=True)
class Recorded(Notification):
    """A notification with the whole stored event: its time, its host and its hash too."""

    record: Record


def notifications(log: Sql | Rows, after: int, until: int) -> Iterator[Recorded]:
    """The notification log between two positions. A gap in it is damage."""
    for page in records.pages(log, after, until):
        for r in page:
            yield Recorded(r.stream, r.version, r.topic, r.state.encode(), r.position, r)


class Recorder(ApplicationRecorder):
    """The reading half: commands write through changes, which have rows as well as events."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def insert_events(self, stored_events: Sequence[StoredEvent], **_: Any) -> Sequence[int]:
        raise InvalidInput("Events are written by a log's commands. This recorder only reads.")

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        bounds = {"gt": -1 if gt is None else gt, "lte": _ALL if lte is None else lte}
        with self._database.reading(snapshot=False) as connection:
            found = connection.fetch(
                _BACKWARDS if desc else _FORWARDS,
                stream=str(originator_id),
                limit=_ALL if limit is None else limit,
                **bounds,
            )
        return [StoredEvent(originator_id, v, topic, state.encode()) for v, topic, state in found]

    def select_notifications(
        self,
        start: int | None,
        limit: int,
        stop: int | None = None,
        topics: Sequence[str] = (),
        *,
        inclusive_of_start: bool = True,
    ) -> Sequence[Recorded]:
        with self._database.reading(snapshot=False) as connection:
            last = min(records.last_position(connection), _ALL if stop is None else stop)
            after = max((start or 0) - inclusive_of_start, 0)
            found = notifications(connection, after, last if topics else min(last, after + limit))
            return list(
                islice((each for each in found if not topics or each.topic in topics), limit)
            )

    def max_notification_id(self) -> int | None:
        with self._database.reading(snapshot=False) as connection:
            last: int | None = connection.fetch(records.LAST_POSITION)[0][0]
        return last

    def subscribe(self, gt: int | None = None, topics: Sequence[str] = ()) -> "_Polling":
        return _Polling(self, gt, topics)


class _Polling(Subscription[ApplicationRecorder]):
    def __next__(self) -> Notification:
        while not self._has_been_stopped:
            found = self._recorder.select_notifications(
                self._last_notification_id, 1, topics=self._topics, inclusive_of_start=False
            )
            if found:
                self._last_notification_id = found[0].id
                return found[0]
            time.sleep(0.05)
        raise StopIteration
