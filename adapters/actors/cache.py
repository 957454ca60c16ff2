"""What a host remembers of each stream, and how it loads that in one request.

Nothing here is trusted: a decision assumes the version that it read, and its commit checks that.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, func, literal, select, union_all

from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.mapper import blank, fold, stored_as_event
from turnlog.adapters.sql.tables import events, head, snapshots
from turnlog.domain.aggregates.aggregate import Aggregate
from turnlog.domain.aggregates.registry import AGGREGATES
from turnlog.domain.deciding.index import Streamed
from turnlog.projections.families.table import constant, tags
from turnlog.projections.recovery import unfinished
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage.rows import Request, Row, Values, damaged, shape_of
from turnlog.projections.storage.schema import Query
from turnlog.projections.turns.table import turns

CACHED_STREAMS = 10_000
SNAPSHOT_INTERVAL = 32


class Pads(NamedTuple):
    """A root's thoughts by session, agent and toolset. If `complete`, any other pad is empty."""

    thoughts: Mapping[tuple[str, str, str], list[str]] = {}
    complete: bool = False


class CachedStream(NamedTuple):
    """An aggregate, and the rows that change only with its stream. It is never changed in place."""

    aggregate: Aggregate
    time: int = 0  # That of its last event.
    epoch: int | None = None
    snapshot: int = 0  # The version of its stored snapshot.
    row: Row | None = None  # A session's own row,
    turn: Row | None = None  # and that of its turn under way.
    group: tuple[Row, ...] = ()  # A session's unfinished work, or a root's tags.
    streamed: tuple[str, Streamed] | None = None  # A turn's id, and its deltas.
    pads: Pads = Pads()

    @classmethod
    def absent(cls, stream: str, epoch: int | None = None) -> "CachedStream":
        kind = AGGREGATES[stream.partition(":")[0]]
        return cls(blank(kind, stream), epoch=epoch, pads=Pads(complete=True))


class Cache:
    """The most recently written streams. Any thread may read it, and only the host's loop write."""

    def __init__(self) -> None:
        self._streams: dict[str, CachedStream] = {}
        self.get = self._streams.get

    def put(self, entries: Mapping[str, CachedStream]) -> None:
        for stream, entry in entries.items():
            self._streams.pop(stream, None)
            self._streams[stream] = entry
        if (surplus := len(self._streams) - CACHED_STREAMS) > 0:
            self.drop(list(islice(self._streams, surplus + CACHED_STREAMS // 10)))

    def drop(self, streams: Iterable[str]) -> None:
        for stream in streams:
            self._streams.pop(stream, None)

    def clear(self) -> None:
        self._streams.clear()


def _history(stream: ColumnElement[Any]) -> Query:
    """A stream's snapshot, then its events from the snapshot's own on, which has the time."""
    of_stream = snapshots.c.stream == stream
    taken = func.coalesce(select(snapshots.c.version).where(of_stream).scalar_subquery(), 0)
    later = (events.c.stream == stream) & (events.c.version >= taken)
    return Query(
        union_all(
            select(*snapshots.c["version", "topic", "state"], constant(-1)).where(of_stream),
            select(*events.c["version", "topic", "state", "time"]).where(later),
        )
    )


_named = sessions.c.id == bindparam("id")
_family_id = select(sessions.c.family_id).where(_named).scalar_subquery()
_active_id = select(sessions.c.active_turn_id).where(_named).scalar_subquery()
_EPOCH = Query(select(head.c.epoch))
_HISTORY = _history(bindparam("stream"))
_FOR_SESSION = (
    _HISTORY,
    shape_of(sessions).by_key,
    Query(select(turns).where(turns.c.session_id == bindparam("id"), turns.c.id == _active_id)),
    shape_of(unfinished).by_first_key,
    _history(literal("root:") + _family_id),
    Query(select(tags).where(tags.c.family_id == _family_id)),
)
_QUERIES = {"session": _FOR_SESSION, "root": (_HISTORY, shape_of(tags).by_first_key)}


def load(connection: Connection, streams: Collection[str]) -> dict[str, CachedStream | Exception]:
    """These streams, and with a session its family's root. A damaged one fails alone."""
    requests: list[Request] = [(_EPOCH, {})]
    for stream in streams:
        kind, _, name = stream.partition(":")
        requests += [(q, {"stream": stream, "id": name}) for q in _QUERIES.get(kind, [_HISTORY])]
    results = iter(connection.fetch_all(requests))
    epoch = next(results)
    if len(epoch) != 1:
        raise damaged(f"{head.name} has lost its row")
    loaded: dict[str, CachedStream | Exception] = {}
    for stream in streams:
        found = list(islice(results, len(_QUERIES.get(stream.partition(":")[0], [_HISTORY]))))
        try:
            loaded |= _entries(stream, epoch[0][0], found)
        except Exception as error:
            loaded[stream] = error
    return loaded


def _entries(
    stream: str, epoch: int, found: list[list[Values]]
) -> Iterator[tuple[str, CachedStream]]:
    entry = _folded(stream, epoch, found[0])
    if stream.startswith("root:"):
        yield stream, entry._replace(group=tuple(map(shape_of(tags).row, found[1])))
    elif stream.startswith("session:") and found[1]:
        row = shape_of(sessions).row(found[1][0])
        turn = shape_of(turns).row(found[2][0]) if found[2] else None
        group = tuple(map(shape_of(unfinished).row, found[3]))
        yield from _entries(f"root:{row['family_id']}", epoch, found[4:])
        yield stream, entry._replace(row=row, turn=turn, group=group)
    else:
        yield stream, entry


def _folded(stream: str, epoch: int, history: list[Values]) -> CachedStream:
    entry = CachedStream.absent(stream, epoch)
    if not history:
        return entry
    aggregate, snapshot, last = entry.aggregate, 0, 0
    for version, topic, state, time in sorted(history, key=lambda found: (found[0], found[3])):
        if time < 0 or version > snapshot:
            aggregate = fold(aggregate, stored_as_event(stream, version, topic, state))
        snapshot, last = version if time < 0 else snapshot, time
    if last < 0:
        raise damaged(f"event {snapshot} of {stream!r} is missing")
    return CachedStream(aggregate, last, epoch, snapshot)
