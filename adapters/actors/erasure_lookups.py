"""The look-ups by which a purge or a redaction finds what to erase, outside the lock.

What a copy inherited never changes, so it is read without loading the copy's stream.
"""

from collections.abc import Collection
from functools import cached_property

from sqlalchemy import bindparam, func, select

from turnlog.adapters.actors.new_events import NewEvents
from turnlog.adapters.actors.read_set import ReadSet
from turnlog.adapters.sql import records
from turnlog.adapters.sql.change import Check
from turnlog.adapters.sql.mapper import event_of, topics_of
from turnlog.adapters.sql.tables import events
from turnlog.domain.aggregates.aggregate import Event
from turnlog.domain.aggregates.session_events import MessageRedacted
from turnlog.domain.deciding import index as facts
from turnlog.domain.values import jsontext
from turnlog.domain.values.states import CopyKind
from turnlog.projections.families.table import constant, families, holds
from turnlog.projections.sessions import creations, lineage, scratchpads
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage import bodies
from turnlog.projections.storage.rows import Row, Rows, damaged
from turnlog.projections.storage.schema import Among, Query
from turnlog.projections.transcripts import segments, summaries
from turnlog.projections.transcripts.annotations import REPLACEMENT, annotations_of

_with_bodies = select(events.c.position).where(
    events.c.stream == bindparam("stream"), events.c.digest.is_not(None)
)
_BODIES = Query(_with_bodies.order_by(events.c.version))
_BODIES_OF_KIND = Query(
    _with_bodies.where(Among(events.c.topic, "topics")).order_by(events.c.version)
)
_LAST_HOLD = Query(select(func.coalesce(func.max(holds.c.position), 0)))
_HELD = Query(
    select(families.c.id, families.c.details, sessions.c.details)
    .join_from(families, sessions, sessions.c.family_id == families.c.id)
    .where(families.c.id.in_(select(holds.c.family_id).where(holds.c.held == constant(1))))
)


class ErasureLookups:
    _rows: ReadSet
    _new: NewEvents
    _read_from: int | None = None

    def copies_of(self, source_id: str) -> list[facts.KnownCopy]:
        found = self._rows.whole(lineage.copies, lineage.OF_SOURCE, id=source_id)
        self._rows.assume(Check.COPIES, source_id, number=len(found))
        self._rows.subjects.add(source_id)
        ids = [row["id"] for row in found]
        self._siblings |= dict.fromkeys(ids, ids)
        return list(map(known_copy, found))

    def is_purged(self, session_id: str) -> bool:
        purged = self._as_stored(session_id)["purged"]
        self._rows.assume(Check.PURGED, session_id, number=purged)
        self._rows.subjects.add(session_id)
        return bool(purged)

    def family_of(self, session_id: str) -> str:
        return str(self._as_stored(session_id)["family_id"])

    def held(self) -> dict[str, set[int]]:
        self._rows.assume(Check.HOLDS, number=self._rows.scalar(_LAST_HOLD))
        self._rows.subjects.add(holds.name)
        found: dict[str, set[int]] = {}
        for family_id, *details in self._rows.fetch(_HELD):
            found.setdefault(family_id, set()).update(details)
        return found

    def own_bodies(self, session_id: str, kind: type[Event] | None = None) -> list[int]:
        self._new.make_findable()
        rows, own = self._rows, f"session:{session_id}"
        if kind is not None:
            return rows.scalars(
                _BODIES_OF_KIND, stream=own, topics=jsontext.encode(topics_of(kind))
            )
        if own in rows.streams:  # Otherwise it is purged, and takes no more thoughts.
            rows.stream(f"root:{self._as_stored(session_id)['root_id']}")
        streams = [own, f"copy:{session_id}"]
        streams += [f"creation:{c}" for c in rows.scalars(creations.OF_SESSION, id=session_id)]
        owned = [body for *_, body in rows.fetch(scratchpads.OF_SESSION, id=session_id)]
        return owned + [at for stream in streams for at in rows.scalars(_BODIES, stream=stream)]

    def inheritance(self, copy_id: str) -> facts.Inheritance:
        began = self._beginning(copy_id)
        place = began["parent"], began["system_message"]
        if len(self._inherited.get(place, ())) < began["base"]:
            alike = map(self._beginning, self._siblings.get(copy_id, [copy_id]))
            length = max(each["base"] for each in alike if each["parent"] == began["parent"])
            start = began | {"segment": began["parent"], "length": length}
            self._inherited[place] = segments.bodies_of(self._unguarded, start)
        if (top := began["summary"]) and top not in self._stacks:
            self._stacks[top] = self._unguarded.scalars(summaries.STACK, top=top)
        messages = self._inherited.setdefault(place, [])
        return facts.Inheritance(messages, began["base"], self._stacks.get(top, ()))

    def brought_by(self, body: int) -> str:
        record = records.at(self._rows, body)
        if record is None:
            raise damaged(f"the event at position {body} is missing")
        return record.stream.partition(":")[2]

    def annotations(self, messages: Collection[int]) -> list[tuple[int, int]]:
        self._assume_no_redaction()
        return [(message, at) for message, at, _ in annotations_of(self._rows, messages)]

    def replacements(self, messages: Collection[int]) -> dict[int, list[int]]:
        self._assume_no_redaction()
        found = {}
        for _, at, kind in annotations_of(self._rows, messages) if messages else ():
            if kind == REPLACEMENT and at not in found:
                event = self.event_at(at)
                if not isinstance(event, MessageRedacted):
                    raise damaged(f"the redaction at position {at} is missing")
                found[at] = list(event.messages)
        return found

    def unerased(self, positions: Collection[int]) -> list[int]:
        self._assume_no_redaction()
        return [at for at, by in bodies.erased_by(self._rows, positions).items() if by is None]

    def source_time(self, position: int) -> int | None:
        record = records.at(self._rows, position)
        return record and record.source_time

    def event_at(self, position: int) -> Event | None:
        record = records.at(self._rows, position)
        return record and event_of(record)

    def _assume_no_redaction(self) -> None:
        """A redaction changes the texts of sessions whose streams it leaves as they are."""
        if self._read_from is None:
            self._read_from = records.last_position(self._rows)
        self._rows.assume(Check.NO_REDACTION, number=self._read_from)

    def _counted(self, check: Check, query: Query, name: str) -> list[str]:
        """The ids in a set that only grows, so that its size tells whether it has changed."""
        found = self._rows.scalars(query, id=name)
        self._rows.assume(check, name, number=len(found))
        self._rows.subjects.add(name)
        return found

    def _as_stored(self, session_id: str) -> Row:
        """A session's row. The rows of the copies of one source are read together."""
        if (session_id,) not in self._unguarded.known[sessions]:
            ids = self._siblings.get(session_id, [session_id])
            self._unguarded.preload(sessions, ids)
            firsts = [self._unguarded.get(sessions, each)["created"] for each in ids]
            self._unguarded.preload(segments.segments, firsts)
        return self._unguarded.get(sessions, session_id)

    def _beginning(self, session_id: str) -> Row:
        return self._unguarded.get(segments.segments, self._as_stored(session_id)["created"])

    @cached_property
    def _unguarded(self) -> Rows:
        return Rows(self._rows.sql)

    @cached_property
    def _siblings(self) -> dict[str, list[str]]:
        return {}

    @cached_property
    def _inherited(self) -> dict[tuple[int | None, int | None], list[int]]:
        return {}

    @cached_property
    def _stacks(self) -> dict[int, list[int]]:
        return {}


def known_copy(row: Row) -> facts.KnownCopy:
    return facts.KnownCopy(row["id"], CopyKind(row["kind"]), row["position"], row["source_id"])
