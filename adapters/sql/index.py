"""Answers a decision's look-ups from the projections, inside the committing transaction."""

from collections.abc import Collection

from sqlalchemy import bindparam, select

from turnlog.adapters.sql import keys, records
from turnlog.adapters.sql.mapper import event_of
from turnlog.adapters.sql.tables import events
from turnlog.domain import index as facts
from turnlog.domain import jsontext
from turnlog.domain.aggregates.aggregate import Event
from turnlog.domain.states import CopyKind, RecoveryKind, SubmissionStatus
from turnlog.projections import (
    creations,
    inputs,
    lineage,
    recovery,
    scratchpads,
    sessions,
    summaries,
    transcripts,
    turns,
)
from turnlog.projections.retention import retention_of
from turnlog.projections.storage.rows import Row
from turnlog.projections.storage.schema import Among, Query
from turnlog.projections.storage.view import View, bodies

_BODIES_OF_STREAM = Query(
    select(events.c.position).where(
        events.c.stream == bindparam("stream"), events.c.digest.is_not(None)
    )
)
_UNERASED = Query(
    select(bodies.c.position).where(
        Among(bodies.c.position, "positions"), bodies.c.erased_by.is_(None)
    )
)


class SqlIndex(facts.Index):
    def __init__(self, view: View) -> None:
        self._view, self._rows = view, view.rows

    def is_alive(self, host: str) -> bool:
        return self._view.is_alive(host)

    def events_of(self, subject: str, key: str) -> list[Event]:
        first = keys.first_event(self._rows, subject, key)
        if first is None:
            return []
        last = records.end_of_command(self._rows, first)
        found = [r for page in records.pages(self._rows, first.position - 1, last) for r in page]
        positions = [record.position for record in found if record.digest]
        texts = dict(zip(positions, self._view.texts(positions), strict=True))
        return [event_of(record, texts.get(record.position)) for record in found]

    def text(self, position: int) -> str | None:
        return self._view.texts([position])[0]

    def session(self, session_id: str) -> facts.KnownSession:
        row = self._session(session_id)
        wanted = ("owner", "origin", "agent", "created", "details", "stamp")
        return facts.KnownSession._make(row[name] for name in wanted)

    def family(self, family_id: str) -> list[str]:
        return self._rows.scalars(sessions.FAMILY, id=family_id)

    def children(self, session_id: str) -> list[str]:
        return self._rows.scalars(sessions.CHILDREN, id=session_id)

    def copy(self, target_id: str) -> facts.KnownCopy:
        return _known_copy(self._rows.get(lineage.copies, target_id))

    def copies_of(self, source_id: str) -> list[facts.KnownCopy]:
        found = self._rows.whole(lineage.copies, lineage.OF_SOURCE, id=source_id)
        return list(map(_known_copy, found))

    def messages(self, session_id: str) -> list[facts.Text]:
        return transcripts.texts_of(self._view, self._session(session_id))

    def has_input_from(self, session_id: str, start: int) -> bool:
        return transcripts.has_input_from(self._rows, self._session(session_id), start)

    def lowest_cut_since(self, session_id: str, revision: int) -> int | None:
        cut: int | None = self._rows.scalar(
            transcripts.LOWEST_CUT, id=session_id, revision=revision
        )
        return cut

    def lost_end(self, session_id: str, turn_id: str) -> int:
        return turns.lost_end(self._rows, self._session(session_id), turn_id)

    def summary(self, session_id: str, turn_id: str) -> facts.KnownSummary | None:
        found = self._rows.fetch(summaries.LATEST, id=session_id, turn_id=turn_id)
        return facts.KnownSummary._make(found[0]) if found else None

    def turn(self, session_id: str, turn_id: str) -> facts.KnownTurn | None:
        row = self._rows.find(turns.turns, session_id, turn_id)
        return turns.known(row) if row else None

    def span(self, session_id: str, turn_id: str) -> facts.Span | None:
        return turns.span_of(self._rows, self._session(session_id), turn_id)

    def turn_before(self, session_id: str, length: int) -> facts.KnownTurn | None:
        return turns.turn_before(self._rows, self._session(session_id), length)

    def turn_fed_by(self, session_id: str, message_id: str) -> str | None:
        return turns.turn_fed_by(self._rows, self._session(session_id), message_id)

    def open_calls(self, session_id: str, start: int = 0) -> set[str]:
        found = recovery.open_calls(self._rows, session_id)
        return {call["item_id"] for call in found if call["place"] >= start}

    def thoughts(self, session_id: str, agent: str, toolset: str) -> list[str]:
        return scratchpads.thoughts_of(self._view, session_id, agent, toolset)

    def creation_of(self, session_id: str) -> str:
        return str(self._rows.scalar(creations.OF_SESSION, id=session_id))

    def reservation(self, operation_id: str) -> int:
        return int(self._rows.get(creations.creations, operation_id)["settings"])

    def slot(self, session_id: str, name: str) -> facts.Slot | None:
        row = self._rows.find(inputs.slots, session_id, name)
        return facts.Slot(**row) if row else None

    def slots(self, session_id: str) -> list[facts.Slot]:
        return inputs.slots_of(self._rows, session_id)

    def submission(self, session_id: str, submission_id: str) -> facts.KnownSubmission | None:
        row = self._rows.find(inputs.submissions, session_id, submission_id)
        if row is None:
            return None
        lost = row["status"] == SubmissionStatus.PENDING and not self.is_alive(row["host"])
        status = SubmissionStatus.UNKNOWN if lost else SubmissionStatus(row["status"])
        return facts.KnownSubmission(row["revision"], status)

    def holds(self) -> list[facts.Hold]:
        found = self._rows.fetch(recovery.HELD)
        return [facts.Hold(RecoveryKind(kind), *rest) for kind, *rest in found]

    def erasable(self, purged: Collection[str]) -> facts.Erasable:
        free, retained, retained_by = retention_of(self._rows, set(purged), self._bodies_of)
        positions = sorted(self._rows.scalars(_UNERASED, positions=jsontext.encode(list(free))))
        return facts.Erasable(positions, len(retained), sorted(retained_by), gone=len(free))

    def _bodies_of(self, session_id: str) -> list[int]:
        streams = [f"session:{session_id}", f"copy:{session_id}"]
        streams += [
            f"creation:{c}" for c in self._rows.scalars(creations.OF_SESSION, id=session_id)
        ]
        owned = [body for *_, body in self._rows.fetch(scratchpads.OF_SESSION, id=session_id)]
        return owned + [p for s in streams for p in self._rows.scalars(_BODIES_OF_STREAM, stream=s)]

    def _session(self, session_id: str) -> Row:
        return self._rows.get(sessions.sessions, session_id)


def _known_copy(row: Row) -> facts.KnownCopy:
    return facts.KnownCopy(row["id"], CopyKind(row["kind"]), row["position"])
