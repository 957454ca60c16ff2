"""Checks the record itself: positions, hash chains, bodies and erasures."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from sqlalchemy import select

from turnlog.adapters.audit.fault import Fault, repairable
from turnlog.adapters.audit.scanning import BEFORE_ALL, is_well_typed
from turnlog.adapters.audit.seals import Seal, Sealer
from turnlog.adapters.sql import records
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.mapper import event_of, topics_of
from turnlog.adapters.sql.records import PAGE, Record
from turnlog.adapters.sql.sqlite.connection import translated
from turnlog.adapters.sql.tables import events, head
from turnlog.domain.aggregates.session_events import BodiesBlanked
from turnlog.domain.errors import Damaged
from turnlog.projections.storage import bodies
from turnlog.projections.storage.bodies import StoredBody
from turnlog.projections.storage.schema import Query, given

_earlier = events.alias("earlier")
_hash_before = select(_earlier.c.hash).where(
    _earlier.c.stream == events.c.stream, _earlier.c.version == events.c.version - 1
)
_WITH_HASH_BEFORE = Query(
    select(events, _hash_before.scalar_subquery())
    .where(events.c.position > given("after"))
    .order_by(events.c.position)
    .limit(given("step"))
)
_ERASURES = frozenset(topics_of(BodiesBlanked))
_HEAD = Query(select(*head.c["position", "time", "format", "unscrubbed"]))


class SoundEvent(NamedTuple):
    record: Record
    body: StoredBody | None


class ChainCheck:
    """One pass over a log. It raises `Fault` at the first thing that is wrong.

    Each event that passes is added to `sealer`.
    """

    def __init__(
        self, connection: Connection, sealer: Sealer, expected: Seal | None = None
    ) -> None:
        self._connection, self._sealer, self._expected = connection, sealer, expected
        self._time = 0
        self._erased_at = lru_cache(maxsize=64)(self._read_erasure)

    def events(self) -> Iterator[SoundEvent]:
        stored_bodies = bodies.scan(self._connection, self._connection.dialect.name)
        next_body = next(stored_bodies, None)
        self._check_seal()
        for record, hash_before in self._records():
            self._check_record(record, hash_before)
            body = None
            if next_body and next_body.position <= record.position:
                body, next_body = next_body, next(stored_bodies, None)
            self._check_body(record, body)
            if record.topic in _ERASURES:
                self._check_erasure(record.position)
            self._sealer.add(record)
            self._time = record.time
            self._check_seal()
            yield SoundEvent(record, body)
        self._check_end(bodies_left=next_body is not None)

    def pages(self) -> Iterator[list[Record]]:
        """The same pass for a replay, which needs no bodies."""
        sound = (event.record for event in self.events())
        while page := list(islice(sound, PAGE)):
            yield page

    def _records(self) -> Iterator[tuple[Record, bytes | None]]:
        """An unreadable event spoils its whole page, which is then read one event at a time."""
        after, step = BEFORE_ALL, PAGE
        while True:
            try:
                with translated("the log"):
                    page = self._connection.fetch(_WITH_HASH_BEFORE, after=after, step=step)
            except Damaged:
                if step == 1:
                    raise Fault("the event is unreadable", self._sealer.position + 1) from None
                step = 1
                continue
            if not page:
                return
            for values in page:
                yield Record._make(values[:-1]), values[-1]
            after = page[-1][0]

    def _check_record(self, record: Record, hash_before: bytes | None) -> None:
        position = self._sealer.position + 1
        if record.position > position:
            raise Fault("the event is missing", position)
        if record.position < position:
            raise Fault("an event was added", record.position)
        if not _matches_hash(record, hash_before):
            raise Fault("the event does not match its hash", position)
        if (hash_before is None) != (record.version == 1):
            raise Fault("the event before it in its stream is missing", position)
        if record.time < self._time:
            raise Fault("the event is older than the one before", position)

    def _check_body(self, record: Record, body: StoredBody | None) -> None:
        if body is None:
            if record.digest is not None:
                raise Fault("the body is missing", record.position)
        elif record.digest is None or body.position != record.position:
            raise Fault("a body was added", body.position)
        elif body.text is None and body.sealed and body.erased_by is None:
            pass  # This is a backup, and the log has since erased it.
        elif body.text is None:
            if body.salt is not None or body.position not in self._erased_at(body.erased_by):
                raise Fault("the body is blank, and no event erased it", body.position)
        elif (
            body.erased_by is not None
            or body.mistyped
            or not isinstance(body.salt, bytes)
            or records.body_digest(body.salt, body.text) != record.digest
        ):
            raise Fault("the body was changed", body.position)

    def _check_erasure(self, erasure: int) -> None:
        for position, erased_by in bodies.erased_by(
            self._connection, self._erased_at(erasure)
        ).items():
            if erased_by != erasure:
                raise Fault(f"the body is back, though position {erasure} erased it", position)

    def _read_erasure(self, position: object) -> frozenset[int]:
        """The positions whose bodies the event at `position` erased."""
        if not isinstance(position, int) or position < 1:
            return frozenset()
        record = records.at(self._connection, position)
        event = record and event_of(record)
        return frozenset(event.erases if event else ())

    def _check_seal(self) -> None:
        expected = self._expected
        if (
            expected
            and expected.position == self._sealer.position
            and expected != self._sealer.seal
        ):
            raise Fault("the log up to here is not the one that was sealed", expected.position)

    def _check_end(self, *, bodies_left: bool) -> None:
        last, found = self._sealer.position, self._connection.fetch(_HEAD)
        if len(found) != 1 or set(map(type, found[0])) != {int}:
            raise Fault(f"the row of {head.name} is unreadable")
        end, time, *_ = found[0]
        if last < end or bodies_left:
            raise Fault("the event is missing", last + 1)
        if last > end:
            raise Fault("the event lies past the log's recorded end", end + 1)
        if self._expected and last < self._expected.position:
            reach = self._expected.position
            raise Fault(f"the log ends before it, but the seal reaches {reach}", last + 1)
        if time != self._time:
            raise repairable(f"the time in {head.name} is not that of the last event")


def _matches_hash(record: Record, hash_before: bytes | None) -> bool:
    """Empty text hashes as null does, and is never stored."""
    *fields, digest, stored = record
    if "" in fields or digest == b"":
        return False
    if not is_well_typed(events, record) or not isinstance(hash_before, bytes | None):
        return False
    return stored == records.chain_hash(hash_before or b"", tuple(fields), record.digest)
