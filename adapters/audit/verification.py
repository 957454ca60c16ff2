"""Checks a log against itself, and against a seal, in one snapshot and in bounded memory."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cache
from itertools import zip_longest
from typing import Any

from sqlalchemy import LargeBinary, Table, bindparam, cast, func, select, tuple_

from turnlog.adapters.audit import seals
from turnlog.adapters.audit.replay import Progress, Replica, last_position, replay
from turnlog.adapters.sql import records
from turnlog.adapters.sql.application import blank, fold
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.mapper import Snapshot, event_of, stored_as_event
from turnlog.adapters.sql.records import Record
from turnlog.adapters.sql.tables import DERIVED, events, snapshots
from turnlog.domain.aggregates.registry import AGGREGATES
from turnlog.domain.aggregates.session_events import TextErased
from turnlog.domain.errors import Damaged
from turnlog.domain.frozen import Frozen
from turnlog.projections.rows import Rows, Sql, Values, shape_of
from turnlog.projections.schema import Among, Query, given
from turnlog.projections.view import View, bodies

_BYTES_A_FETCH = 16 * 2**20


class Verification(Frozen):
    """If it is not `ok`, `problem` names the first fault, and `position` its event if it has one.

    `events` is how many were found sound, and `seal` commits to a log that is `ok`.
    """

    ok: bool
    events: int
    seal: str | None = None
    problem: str | None = None
    position: int | None = None


class Fault(Exception):
    def __init__(self, problem: str, position: int | None = None) -> None:
        super().__init__(problem if position is None else f"position {position}: {problem}")
        self.position = position


def verify(view: View, seal: str | None, progress: Progress | None) -> Verification:
    expected = None if seal is None else seals.parse(seal)
    sealer = seals.Sealer()
    try:
        with closing(Replica()) as replica:
            for page in sound_pages(view.log, sealer, expected):
                _replay(replica, page)
                if progress:
                    progress(sealer.position, last_position(view.log))
            for table in DERIVED:
                _compare(table, view.log.sql, replica.connection)
        _check_snapshots(view.log)
    except (Fault, Damaged) as fault:
        position = fault.position if isinstance(fault, Fault) else None
        sound = sealer.position if position is None else min(sealer.position, max(position - 1, 0))
        return Verification(ok=False, events=sound, problem=str(fault), position=position)
    return Verification(ok=True, events=sealer.position, seal=sealer.seal)


_earlier = events.alias("earlier")
_hash_before = select(_earlier.c.hash).where(
    _earlier.c.stream == events.c.stream, _earlier.c.version == events.c.version - 1
)
_PAGE = Query(
    select(events, _hash_before.scalar_subquery())
    .where(events.c.position > given("after"))
    .order_by(events.c.position)
    .limit(given("limit"))
)
_in_range = (bodies.c.position >= given("first")) & (bodies.c.position <= given("last"))
_STRAY_BODY = Query(select(func.min(bodies.c.position)).where(bodies.c.position > given("last")))
_ERASED_BY = Query(
    select(*bodies.c["position", "erased_by"]).where(Among(bodies.c.position, "ids"))
)


@cache
def _body_queries(dialect: str) -> tuple[Query, Query]:
    """Sizes, then contents. Both are of bytes, since a damaged text may no longer be UTF-8."""
    on_sqlite = dialect == "sqlite"
    raw = cast(bodies.c.json, LargeBinary) if on_sqlite else func.convert_to(bodies.c.json, "UTF8")
    size = func.length(raw) if on_sqlite else func.octet_length(bodies.c.json)
    return (
        Query(select(bodies.c.position, size).where(_in_range).order_by(bodies.c.position)),
        Query(select(*bodies.c["position", "salt", "erased_by"], raw).where(_in_range)),
    )


def sound_pages(
    log: Rows, sealer: seals.Sealer, expected: tuple[str, int] | None = None
) -> Iterator[list[Record]]:
    """The log's records, each checked with its body before it is yielded. Raises `Fault`."""
    time = 0
    erasures: dict[int, frozenset[int]] = {}
    while found := _next_page(log, sealer.position):
        page = [Record._make(values[:-1]) for values in found]
        stored = _bodies(log, page[0].position, page[-1].position)
        pending = next(stored, None)
        for record, values in zip(page, found, strict=True):
            _check_seal(sealer, expected)
            _check_event(record, sealer.position + 1, values[-1], time)
            body = None
            if pending is not None and pending[0] == record.position:
                body, pending = pending, next(stored, None)
            _check_body(log, record, body, erasures)
            sealer.add([record])
            time = record.time
        yield page
    _check_seal(sealer, expected)
    _check_end(log, sealer.position, expected)


def _next_page(log: Rows, position: int) -> list[Values]:
    """Bytes that are not UTF-8 spoil their whole page, so then go one event at a time."""
    after = position or -(2**62)
    try:
        return log.fetch(_PAGE, after=after, limit=records.PAGE)
    except Exception:  # The driver's own; the second attempt raises it again if it is not that.
        try:
            return log.fetch(_PAGE, after=after, limit=1)
        except Exception as error:
            if "decode" not in str(error):
                raise
            raise Fault("the event is not readable text", position + 1) from None


def _bodies(log: Rows, first: int, last: int) -> Iterator[Values]:
    assert isinstance(log.sql, Connection)
    sizes, contents = _body_queries(log.sql.dialect.name)
    total = 0
    for position, size in log.fetch(sizes, first=first, last=last):
        total += size or 0
        if total > _BYTES_A_FETCH:
            yield from sorted(log.fetch(contents, first=first, last=position))
            first, total = position + 1, 0
    yield from sorted(log.fetch(contents, first=first, last=last))


def _check_event(record: Record, position: int, hash_before: bytes | None, time: int) -> None:
    if record.position != position:
        raise Fault("the event is missing", position)
    try:
        intact = record.hash == records.chain_hash(hash_before or b"", record[:-2], record.digest)
    except AttributeError:  # A column holds a value of another type.
        intact = False
    if not intact:
        raise Fault("the event does not match its hash", position)
    if (hash_before is None) != (record.version == 1):
        raise Fault("the event before it in its stream is missing", position)
    if record.time < time:
        raise Fault("the event is older than the one before", position)


def _check_body(
    log: Rows, record: Record, body: Values | None, erasures: dict[int, frozenset[int]]
) -> None:
    if record.topic.startswith(f"{TextErased.__name__}/"):
        _check_erased(log, record)
    if body is None or record.digest is None:
        if body is not None or record.digest is not None:
            raise Fault(
                "the body is missing" if record.digest else "a body was added", record.position
            )
        return
    _, salt, erased_by, text = body
    if erased_by is not None and (salt, text) == (None, None):
        if record.position not in _erased_by(log, erased_by, erasures):
            raise Fault("the body is blank, and no event erased it", record.position)
    elif text is None:
        raise Fault("the body is blank, and no event erased it", record.position)
    elif (
        erased_by is not None
        or not isinstance(salt, bytes)
        or records.body_digest(salt, text) != record.digest
    ):
        raise Fault("the body was changed", record.position)


def _erased_by(log: Rows, position: Any, known: dict[int, frozenset[int]]) -> frozenset[int]:
    if position not in known:
        if len(known) > records.PAGE:
            known.clear()
        record = records.at(log, position) if isinstance(position, int) else None
        event = record and event_of(record)
        known[position] = frozenset(event.positions if isinstance(event, TextErased) else ())
    return known[position]


def _check_erased(log: Rows, record: Record) -> None:
    listed = _erased_by(log, record.position, {})
    for position, erased_by in log.fetch(_ERASED_BY, ids=str(sorted(listed))):
        if erased_by != record.position:
            raise Fault(f"the body is back, though position {record.position} erased it", position)


def _check_seal(sealer: seals.Sealer, expected: tuple[str, int] | None) -> None:
    if expected is not None and sealer.position == expected[1] and sealer.seal != expected[0]:
        raise Fault("the log up to here is not the one that was sealed", sealer.position)


def _check_end(log: Rows, last: int, expected: tuple[str, int] | None) -> None:
    if last < last_position(log) or log.scalar(_STRAY_BODY, last=last) is not None:
        raise Fault("the event is missing", last + 1)
    if last > last_position(log):
        raise Fault("the event lies past the log's recorded end", last_position(log) + 1)
    if expected is not None and last < expected[1]:
        raise Fault(f"the log ends here, but the seal reaches position {expected[1]}", last + 1)


def _replay(replica: Replica, page: Sequence[Record]) -> None:
    try:
        replay(replica.connection, page)
    except Exception as error:  # Sound hashes over events that no command could have written.
        where = f"positions {page[0].position} to {page[-1].position}"
        raise Fault(f"the events at {where} do not replay ({type(error).__name__})") from error


@cache
def _walk_queries(table: Table) -> tuple[Query, Query]:
    keys = list(table.primary_key)
    first = select(table).order_by(*keys).limit(records.PAGE)
    after = tuple_(*(bindparam(key.name, type_=key.type) for key in keys))
    return Query(first), Query(first.where(tuple_(*keys) > after))


def walk(sql: Sql, table: Table) -> Iterator[Values]:
    """A table's rows in key order, a page at a time."""
    first, rest = _walk_queries(table)
    keys, page = shape_of(table).keys, sql.fetch(first)
    while page:
        yield from page
        page = sql.fetch(rest, **dict(zip(keys, page[-1], strict=False)))


def _compare(table: Table, stored: Sql, fresh: Sql) -> None:
    width = len(shape_of(table).keys)
    for found, due in zip_longest(walk(stored, table), walk(fresh, table)):
        if found == due:
            continue
        if found and due and found[:width] == due[:width]:
            columns = zip(shape_of(table).columns, found, due, strict=True)
            row, what = found, f"differs in {', '.join(n for n, a, b in columns if a != b)}"
        elif due and not Rows(stored).find(table, *due[:width]):
            row, what = due, "is missing"
        else:
            row, what = found, "comes from no event"
        raise Fault(f"row {list(row[:width])} of {table.name} {what}; a rebuild repairs that")


_STREAM = Query(
    select(events)
    .where(events.c.stream == bindparam("stream"), events.c.version > given("after"))
    .where(events.c.version <= given("until"))
    .order_by(events.c.version)
    .limit(records.PAGE)
)


def _check_snapshots(log: Rows) -> None:
    for stream, version, topic, state in walk(log.sql, snapshots):
        kind = AGGREGATES.get(stream.partition(":")[0])
        aggregate = blank(kind, stream) if kind else None
        while aggregate and (
            page := log.fetch(_STREAM, stream=stream, after=aggregate.version, until=version)
        ):
            for values in page:
                aggregate = fold(aggregate, event_of(Record._make(values)))
        if not aggregate or Snapshot.take(aggregate) != stored_as_event(
            stream, version, topic, state
        ):
            raise Fault(f"row {[stream]} of {snapshots.name} differs; a rebuild repairs that")
