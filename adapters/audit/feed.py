"""The raw log, as a caller sees it: eventsourcing's notifications, with their text and session."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from heapq import merge
from itertools import chain, islice
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select

from turnlog.adapters.sql import records
from turnlog.adapters.sql.mapper import event_of
from turnlog.adapters.sql.records import PAGE, Record, last_position
from turnlog.adapters.sql.tables import events
from turnlog.domain.aggregates.aggregate import Event
from turnlog.domain.aggregates.creation import CreationReserved
from turnlog.domain.aggregates.root import ThoughtAppended
from turnlog.domain.aggregates.session import no_such_session
from turnlog.domain.values import jsontext
from turnlog.domain.values.frozen import Frozen, Verbatim
from turnlog.domain.values.messages import ERASED
from turnlog.projections.sessions.creations import OF_SESSION
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage.projection import to_datetime
from turnlog.projections.storage.rows import Rows, damaged
from turnlog.projections.storage.schema import Among, Query, given
from turnlog.projections.storage.view import View

# These read only columns that every format has.
_OWNERS = Query(select(*sessions.c["id", "owner", "root_id"]).where(Among(sessions.c.id, "ids")))
_of_stream = events.c.stream == bindparam("stream")
_OF_STREAM = Query(
    select(events)
    .where(_of_stream, events.c.version > given("version"))
    .order_by(events.c.version)
    .limit(given("limit"))
)
_LAST_VERSION_BEFORE = Query(
    select(events.c.version)
    .where(_of_stream, events.c.position + 0 <= given("position"))
    .order_by(events.c.version.desc())
    .limit(1)
)


class LoggedEvent(Frozen):
    """One event. `stream` is its aggregate, as in "session:s1", and `version` its place there.

    `time` is that of its commit, and `source_time` the one that an import brought. `data` is
    structure only. `body` is its text, if bodies were asked for and it has one. Only a
    workspace's events have no `session_id`.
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
    session_id: str | None = None
    owner: str | None = None


class Selection(NamedTuple):
    with_bodies: bool = False
    session_id: str | None = None
    owner: str | None = None


class Page(NamedTuple):
    events: list[LoggedEvent]
    reached: int  # Every selected event up to this position has been given.


def read_position(view: View) -> int:
    return last_position(view.log) if view.until is None else view.until


def read_events(view: View, after: int, limit: int, selection: Selection) -> Page:
    until, found = read_position(view), list[Record]()
    owners = {owner for owner in (view.owner, selection.owner) if owner is not None}
    if selection.session_id is not None:
        candidates = _of_session(view, selection.session_id, after, until)
    else:
        candidates = _all_records(view.log, after, until if owners else min(until, after + limit))
    while len(found) < limit and (page := list(islice(candidates, PAGE))):
        if owners or selection.session_id:
            named = zip(page, subjects_of(view.log, page), strict=True)
            page = [
                record
                for record, (session_id, owner) in named
                if owners <= {owner} and selection.session_id in (None, session_id)
            ]
        found += page
    reached = found[limit - 1].position if len(found) >= limit else max(until, after)
    return Page(logged(view, found[:limit], with_bodies=selection.with_bodies), reached)


def logged(view: View, found: Sequence[Record], *, with_bodies: bool) -> list[LoggedEvent]:
    positions = [record.position for record in found if with_bodies and record.digest]
    texts = dict(zip(positions, view.texts(positions), strict=True))
    parsed = list(map(event_of, found))
    return [
        _logged(record, event, texts.get(record.position, "null"), *subject)
        for record, event, subject in zip(
            found, parsed, _subjects(view.log, found, parsed), strict=True
        )
    ]


def records_of(
    log: Rows, stream: str, version: int = 0, step: int = PAGE
) -> Iterator[list[Record]]:
    """A stream's events after a version, a page at a time."""
    while page := log.fetch(_OF_STREAM, stream=stream, version=version, limit=step):
        yield list(map(Record._make, page))
        if len(page) < step:
            return
        version = page[-1][2]


def _all_records(log: Rows, after: int, until: int) -> Iterator[Record]:
    return (record for page in records.pages(log, after, until) for record in page)


def _of_session(view: View, session_id: str, after: int, until: int) -> Iterator[Record]:
    """The events of the streams that can concern a session, in order of position."""
    streams = [f"session:{session_id}", f"copy:{session_id}"]
    rows = view.log.fetch(_OWNERS, ids=jsontext.encode([session_id]))
    creations = [f"creation:{name}" for name in view.log.scalars(OF_SESSION, id=session_id)]
    if view.owner is not None:  # Another's session must look like one that does not exist.
        owners = [owner for _, owner, _ in rows] or [
            _reservation(view.log, stream).owner for stream in creations
        ]
        if view.owner not in owners:
            raise no_such_session(session_id)
    streams += [*creations, *(f"root:{root_id}" for *_, root_id in rows)]

    def later(stream: str) -> Iterator[Record]:
        version = after and view.log.scalar(_LAST_VERSION_BEFORE, stream=stream, position=after)
        return chain.from_iterable(records_of(view.log, stream, version or 0))

    return (record for record in merge(*map(later, streams)) if record.position <= until)


def subjects_of(log: Rows, found: Sequence[Record]) -> list[tuple[str | None, str | None]]:
    """Each event's session, and that session's owner."""
    return _subjects(log, found, list(map(event_of, found)))


def _subjects(
    log: Rows, found: Sequence[Record], parsed: Sequence[Event]
) -> list[tuple[str | None, str | None]]:
    named = [_named_in(log, record, event) for record, event in zip(found, parsed, strict=True)]
    known: dict[str | None, tuple[str | None, str]] = {}
    wanted = {session_id for session_id, _ in named if session_id}
    while wanted:  # Format 1 keeps a bound session's owner with its root alone.
        rows = log.fetch(_OWNERS, ids=jsontext.encode(list(wanted)))
        known |= {session_id: (owner, root_id) for session_id, owner, root_id in rows}
        wanted = {root_id for _, owner, root_id in rows if owner is None and root_id not in known}

    def owner_of(session_id: str | None) -> str | None:
        owner, root_id = known.get(session_id, (None, ""))
        return owner or known.get(root_id, (None, ""))[0]

    return [(session_id, owner or owner_of(session_id)) for session_id, owner in named]


def _named_in(log: Rows, record: Record, event: Event) -> tuple[str | None, str | None]:
    kind = record.stream.partition(":")[0]
    if kind == "creation":
        first = event if isinstance(event, CreationReserved) else _reservation(log, record.stream)
        return first.session_id, first.owner
    if isinstance(event, ThoughtAppended):
        return event.session_id, None
    return None if kind == "workspace" else event.subject, None


def _reservation(log: Rows, stream: str) -> CreationReserved:
    first = event_of(next(records_of(log, stream, step=1))[0])
    assert isinstance(first, CreationReserved)
    return first


def _logged(
    record: Record, event: Event, body: str | None, session_id: str | None, owner: str | None
) -> LoggedEvent:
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
        session_id=session_id,
        owner=owner,
    )
