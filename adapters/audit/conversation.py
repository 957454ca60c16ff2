"""Finding the streams of one conversation, so that they can be replayed without the rest."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, select

from turnlog.adapters.audit.replay import Replica
from turnlog.adapters.sql.mapper import event_of
from turnlog.adapters.sql.records import PAGE, Record
from turnlog.adapters.sql.replay import reporting_damage
from turnlog.adapters.sql.sqlite.connection import translated
from turnlog.adapters.sql.tables import events, head
from turnlog.domain.aggregates.aggregate import Event
from turnlog.domain.aggregates.root import ThoughtAppended
from turnlog.domain.aggregates.session_events import (
    NotesMerged,
    SessionBound,
    SessionCopied,
    SessionCreated,
)
from turnlog.domain.values import jsontext
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage.rows import Rows, damaged
from turnlog.projections.storage.schema import Among, Query, given
from turnlog.projections.transcripts import annotations

_c = events.c
_in_stream = _c.stream == bindparam("stream")
_POSITIONS = Query(
    select(_c.version, _c.position)
    .where(_in_stream, _c.position + 0 <= given("until"))  # No planner may walk by position.
    .order_by(_c.version)
)
_FIRST_TWO = Query(select(events).where(_in_stream, _c.version <= 2).order_by(_c.version))
_AT = Query(select(events).where(Among(_c.position, "positions")).order_by(_c.position))
_HASH = Query(select(_c.hash).where(_in_stream, _c.version == given("version")))
# These columns are in every stored format.
_FORMAT = Query(select(head.c.format))
_VERSION = Query(select(sessions.c.version).where(sessions.c.id == bindparam("id")))
_FAMILY = Query(
    select(*sessions.c["id", "root_id", "parent_id"]).where(sessions.c.family_id == bindparam("id"))
)


class Origin(NamedTuple):
    """Where a session came from, as the event at `position` says. It never changes."""

    position: int
    root_id: str
    family_id: str
    parent_id: str | None = None
    source_id: str | None = None
    workspace: str | None = None


class Member(NamedTuple):
    id: str
    root_id: str
    parent_id: str | None


def origin_of(log: Rows, session_id: str) -> Origin | None:
    """A session that thought before it was stored begins with its second event."""
    origin = None
    for record in map(Record._make, log.fetch(_FIRST_TWO, stream=f"session:{session_id}")):
        match event := event_of(record):
            case SessionBound():
                origin = Origin(record.position, event.root_id, event.family_id)
            case SessionCopied():
                return Origin(record.position, session_id, event.family_id, None, event.source_id)
            case SessionCreated():
                ancestry = event.root_id, event.family_id, event.parent_id
                return Origin(record.position, *ancestry, None, event.workspace)
    if origin is None and log.fetch(_VERSION, id=session_id):
        raise damaged(f"the first event of session {session_id!r} is missing")
    return origin


def lineage_of(log: Rows, session_ids: Iterable[str]) -> dict[str, Origin]:
    """Those of these sessions that exist, and every parent and source that they rest on."""
    found: dict[str, Origin] = {}
    waiting = list(session_ids)
    while waiting:
        session_id = waiting.pop()
        if session_id not in found and (origin := origin_of(log, session_id)):
            found[session_id] = origin
            waiting += filter(None, (origin.root_id, origin.parent_id, origin.source_id))
    return found


def members_of(log: Rows, family_id: str) -> list[Member]:
    """Every version of a conversation and all their children, deleted ones included."""
    return list(map(Member._make, log.fetch(_FAMILY, id=family_id)))


def positions_of(log: Rows, stream: str, until: int | None = None) -> list[int]:
    """The positions of a stream's events, or of those up to `until`. A gap is damage."""
    found = log.fetch(_POSITIONS, stream=stream, until=2**62 if until is None else until)
    kind, _, name = stream.partition(":")
    due = (log.scalar(_VERSION, id=name) or 0) if kind == "session" and until is None else 0
    if len(found) < max(due, found[-1][0] if found else 0):
        raise damaged(f"an event of {stream!r} is missing")
    return [position for _, position in found]


def notes_on(log: Rows, messages: Collection[int]) -> list[int]:
    """The positions of the notes on these bodies. Any session that shares one may have them."""
    if log.scalar(_FORMAT) == 1:  # It has no notes, and no table for them.
        return []
    found = annotations.annotations_of(log, messages)
    return [position for _, position, kind in found if kind == annotations.NOTES]


def hash_of(log: Rows, stream: str, version: int) -> bytes | None:
    found: bytes | None = log.scalar(_HASH, stream=stream, version=version)
    return found


def pages_at(log: Rows, positions: Sequence[int]) -> Iterator[list[Record]]:
    """The records at some positions, which must be in rising order."""
    for start in range(0, len(positions), PAGE):
        wanted = positions[start : start + PAGE]
        page = list(map(Record._make, log.fetch(_AT, positions=jsontext.encode(wanted))))
        if missing := set(wanted).difference(record.position for record in page):
            raise damaged(f"the event at position {min(missing)} is missing")
        yield page


def records_at(log: Rows, positions: Sequence[int]) -> Iterator[Record]:
    return (record for page in pages_at(log, positions) for record in page)


def is_a(record: Record, *kinds: type[Event]) -> bool:
    """Tells an event's kind without reading its state."""
    name = record.topic.partition("/")[0]
    return any(kind.__name__ == name for kind in kinds)


def replay_alone(replica: Replica, page: Sequence[Record]) -> None:
    """Replay sessions without their families and without the copies that share their messages.

    Of a root's stream that leaves the thoughts. A note may come from a session that is not in the
    replica, so it goes to the projection of notes alone.
    """
    others = [record for record in page if not is_a(record, NotesMerged)]
    if wanted := [
        r for r in others if is_a(r, ThoughtAppended) or not r.stream.startswith("root:")
    ]:
        replica.add(wanted)
    rows = Rows(replica.connection)
    with translated(replica.name), reporting_damage("a note does not replay"):
        for record in page:
            if is_a(record, NotesMerged):
                for kinds, handler in annotations.projection.handlers:
                    if NotesMerged in kinds:
                        handler(rows, event_of(record), record.moment)
        rows.flush()
