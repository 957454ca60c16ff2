"""eventsourcing's recorders, on our tables. They know nothing of what events hold."""

import os
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from eventsourcing.persistence import (
    AggregateRecorder,
    ApplicationRecorder,
    IntegrityError,
    Notification,
    StoredEvent,
    Subscription,
)
from sqlalchemy import bindparam, select

from turnlog.adapters.sql import formats, records
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.tables import events, head, snapshots
from turnlog.projections.storage.rows import Rows
from turnlog.projections.storage.schema import Query, given
from turnlog.projections.storage.view import bodies

_c = events.c
_of_stream = _c.stream == bindparam("stream")
_in_stream = select(*_c["version", "topic", "state"]).where(
    _of_stream, _c.version > given("gt"), _c.version <= given("lte")
)
_FORWARDS = Query(_in_stream.order_by(_c.version).limit(given("limit")))
_BACKWARDS = Query(_in_stream.order_by(_c.version.desc()).limit(given("limit")))
_TIP = Query(select(*_c["version", "hash"]).where(_of_stream).order_by(_c.version.desc()).limit(1))
_ALL = 2**62
_TIPS_KEPT = 20_000
_SALT_BYTES = 16


def now() -> int:
    return time.time_ns() // 1000


def _salts() -> Iterator[bytes]:
    """Drawn many at a time, since each draw is a system call and gives up the GIL."""
    while True:
        drawn = os.urandom(_SALT_BYTES * 256)
        for start in range(0, len(drawn), _SALT_BYTES):
            yield drawn[start : start + _SALT_BYTES]


class Envelope(NamedTuple):
    """What is recorded about a command, beside its events. The key goes on the first."""

    command: int = 0
    on_behalf_of: str | None = None
    source_time: int | None = None
    key: str | None = None


@dataclass(slots=True)
class Transaction:
    connection: Connection
    rows: Rows
    position: int
    time: int


class Recorder(ApplicationRecorder):
    """Gives each event a gapless position, a time that never decreases, and its hash."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._local = threading.local()
        self._tips: dict[str, tuple[int, bytes]] = {}  # Each stream's last version and hash.
        self._tips_from: Connection | None = None
        self._salts = _salts()

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """Take the log-wide lock. This thread's calls go through the transaction until it ends."""
        with self._database.writing() as connection, self.using(Rows(connection)) as rows:
            last = rows.get(head, 1)
            formats.require_current(self._database.name, last["format"])
            if self._tips_from is not connection or len(self._tips) > _TIPS_KEPT:
                self._tips.clear()
            self._tips_from, began = None, last["position"]
            transaction = Transaction(connection, rows, began, max(last["time"], now()))
            yield transaction
            if transaction.position != began:
                rows.update(head, 1, position=transaction.position, time=transaction.time)
            rows.flush()
        self._tips_from = connection  # Reached only if it committed.

    @contextmanager
    def using(self, rows: Rows) -> Iterator[Rows]:
        self._local.rows = rows
        try:
            yield rows
        finally:
            self._local.rows = None

    @contextmanager
    def rows(self) -> Iterator[Rows]:
        if rows := getattr(self._local, "rows", None):
            yield rows
        else:
            with self._database.reading() as connection:
                yield Rows(connection)

    def insert_events(
        self,
        stored_events: Sequence[StoredEvent],
        *,
        transaction: Transaction | None = None,
        envelope: Envelope = Envelope(),  # noqa: B008
        texts: Sequence[str | None] | None = None,
        **_: Any,
    ) -> Sequence[int]:
        """`texts` has, for each event, its erasable body or None."""
        if transaction is None:
            with self.transaction() as own:
                return self.insert_events(
                    stored_events, transaction=own, envelope=envelope, texts=texts
                )
        rows, first, host = transaction.rows, transaction.position + 1, self._database.host_id
        command, on_behalf_of, source_time, key = envelope
        for position, event in enumerate(stored_events, first):
            stream, version = str(event.originator_id), event.originator_version
            digest = None
            if texts and (text := texts[position - first]) is not None:
                salt = next(self._salts)
                digest = records.body_digest(salt, text.encode())
                rows.append(bodies, position, salt, text, None)
            what = (position, stream, version, event.topic, event.state.decode())
            fields = (*what, transaction.time, source_time, host, command, on_behalf_of, key)
            link = records.chain_hash(self._hash_before(rows, stream, version), fields, digest)
            rows.append(events, *fields, digest, link)
            self._tips[stream] = version, link
            transaction.position, key = position, None
        return list(range(first, transaction.position + 1))

    def _hash_before(self, rows: Rows, stream: str, version: int) -> bytes:
        tip = self._tips.get(stream)
        if tip is None or tip[0] < version - 1:
            found = rows.sql.fetch(_TIP, stream=stream)  # Unsent rows are all in the tips.
            tip = (found[0][0], found[0][1]) if found else None
        if tip is not None and tip[0] >= version:
            raise IntegrityError(f"{stream} already has a version {version}")
        return tip[1] if tip else b""

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        """Within a transaction, this leaves out events that have not been flushed."""
        bounds = {"gt": -1 if gt is None else gt, "lte": _ALL if lte is None else lte}
        with self.rows() as rows:
            found = rows.sql.fetch(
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
    ) -> Sequence[Notification]:
        after = (start or 0) - inclusive_of_start
        found: list[Notification] = []
        with self.rows() as rows:
            while page := records.page(rows, after, _ALL if stop is None else stop, limit):
                found += [
                    Notification(r.stream, r.version, r.topic, r.state.encode(), r.position)
                    for r in page
                    if not topics or r.topic in topics
                ]
                after = page[-1].position
                if len(found) >= limit:
                    break
        return found[:limit]

    def max_notification_id(self) -> int | None:
        with self.rows() as rows:
            last: int | None = rows.scalar(records.LAST_POSITION)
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


class SnapshotRecorder(AggregateRecorder):
    """Keeps the latest snapshot of each stream, in the recorder's transaction."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder

    def insert_events(self, stored_events: Sequence[StoredEvent], **_: Any) -> None:
        with self._recorder.rows() as rows:
            for event in stored_events:
                rows.replace(
                    snapshots,
                    stream=event.originator_id,
                    version=event.originator_version,
                    topic=event.topic,
                    state=event.state.decode(),
                )

    def select_events(
        self, originator_id: UUID | str, *, lte: int | None = None, **_: Any
    ) -> Sequence[StoredEvent]:
        with self._recorder.rows() as rows:
            row = rows.find(snapshots, originator_id)
        if row is None or (lte is not None and row["version"] > lte):
            return []
        return [StoredEvent(originator_id, row["version"], row["topic"], row["state"].encode())]
