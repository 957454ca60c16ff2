"""Answers a decision's look-ups, and notes for each what its commit must check."""

from collections.abc import Sequence
from itertools import groupby
from typing import cast

from sqlalchemy import bindparam, func, select

from turnlog.adapters.actors.erasure_lookups import ErasureLookups, known_copy
from turnlog.adapters.actors.new_events import NewEvents
from turnlog.adapters.actors.read_set import ReadSet
from turnlog.adapters.sql import records
from turnlog.adapters.sql.change import Check
from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.mapper import event_of, topics_of
from turnlog.adapters.sql.records import Record
from turnlog.adapters.sql.tables import events
from turnlog.domain.aggregates import session_events
from turnlog.domain.aggregates.aggregate import Event
from turnlog.domain.commands.running import streamed_with
from turnlog.domain.deciding import index as facts
from turnlog.domain.deciding.keys import Attempt, FirstCall
from turnlog.domain.deciding.receipts import Receipt
from turnlog.domain.values import jsontext
from turnlog.domain.values.messages import ERASED_MESSAGE
from turnlog.domain.values.states import RecoveryKind
from turnlog.domain.values.unsent import Unsent
from turnlog.projections import inputs, recovery
from turnlog.projections.families.table import families
from turnlog.projections.receipts import from_row, receipts
from turnlog.projections.sessions import creations, lineage, scratchpads
from turnlog.projections.sessions import table as sessions
from turnlog.projections.sessions.state import state
from turnlog.projections.storage import bodies
from turnlog.projections.storage.rows import Row, damaged, shape_of
from turnlog.projections.storage.schema import PROVISIONAL, Among, Query, given
from turnlog.projections.storage.view import View
from turnlog.projections.transcripts import segments, summaries
from turnlog.projections.transcripts.requests import request_texts
from turnlog.projections.turns import deltas
from turnlog.projections.turns import table as turns

_c = events.c
_BY_KEY = Query(select(events).where(_c.key == bindparam("key")))
_ATTEMPTED = Query(
    select(events)
    .where(_c.position >= given("position"), _c.host == bindparam("host"))
    .where(_c.command >= given("number"), _c.command < given("end"))
    .order_by(_c.position)
    .limit(1)
)
_LAST_USED = Query(
    select(func.max(func.coalesce(_c.source_time, _c.time))).where(
        _c.stream == bindparam("stream"), Among(_c.topic, "topics")
    )
)
_HASH = Query(
    select(_c.hash).where(_c.stream == bindparam("stream"), _c.version == given("version"))
)


class Lookups(ErasureLookups, facts.Index):
    """The last four attributes hold what earlier commands of the same change have done."""

    def __init__(self, database: Database, rows: ReadSet, new: NewEvents) -> None:
        self._database, self._rows, self._new = database, rows, new
        self.keys: dict[str, FirstCall] = {}
        self.fed: dict[tuple[str, str], str] = {}
        self.pads: dict[tuple[str, str, str], list[str]] = {}
        self.streams: dict[tuple[str, str], facts.Streamed] = {}

    def is_alive(self, host: str) -> bool:
        alive = self._rows.guessing or self._database.is_alive(self._rows.sql.connection, host)
        self._rows.assume(Check.ALIVE, host, number=int(alive))
        return alive

    def is_overdue(self, session_id: str) -> bool:
        for row in self._rows.group(recovery.unfinished, session_id):
            if (due := row["due"]) is not None and due < PROVISIONAL:
                if not self._rows.guessing and due <= self._now():
                    return True
                self._rows.assume(Check.BEFORE, number=due)
        return False

    def orphans(self) -> list[str]:
        connection, held = self._rows.sql.connection, self._held()
        alive = {
            host: self._database.is_alive(connection, host) for host in {r["host"] for r in held}
        }
        now = self._now() if any(row["due"] for row in held) else 0
        found = [row for row in held if recovery.is_orphan(row, alive.__getitem__, lambda: now)]
        self._rows.guessing = False
        self._rows.assume(Check.ORPHANS, self._database.host_id, number=len(found))
        return [row["session_id"] for row in found]

    def running_on(self, host: str) -> list[str]:
        return [row["session_id"] for row in self._held() if row["host"] == host]

    def spent(self, subject: str, key: str) -> FirstCall | None:
        stored = records.stored_key(subject, key)
        if stored in self.keys:
            return self.keys[stored]
        found = [] if self._rows.guessing else self._rows.fetch(_BY_KEY, key=stored)
        if found:
            return self._commands_from(Record._make(found[0]), found[0][8] + 1)[0]
        self._rows.assume(Check.NEW_KEY, stored)
        self._rows.subjects.add(subject)
        return None

    def receipt(self, subject: str, key: str) -> Receipt | None:
        row = self._rows.known[receipts].get((subject, key))
        if row is None and not self._rows.guessing:
            row = self._rows.find(receipts, subject, key)
        if row is None:
            self._rows.assume(Check.NO_RECEIPT, subject, key)
        return from_row(row) if row else None

    def receipts(self, subject: str) -> dict[str, Receipt]:
        self._rows.subjects.add(subject)
        found = self._rows.group(receipts, subject)
        return {row["key"]: from_row(row) for row in found}

    def last_used(self, stream: str, *kinds: type[Event]) -> int:
        self._rows.stream(stream)
        self._new.make_findable()
        topics = jsontext.encode([topic for kind in kinds for topic in topics_of(kind)])
        time = self._rows.scalar(_LAST_USED, stream=stream, topics=topics)
        return -PROVISIONAL if time is None else int(time)

    def has_passed(self, time: int) -> bool:
        return time <= self._now()

    def typed_at(self, session_id: str) -> int:
        row = self._rows.find(inputs.typed_times, session_id)
        return int(row["saved_at"]) if row else -PROVISIONAL

    def reserver_of(self, session_id: str) -> str | None:
        self._rows.subjects.add(session_id)
        found = (
            None if self._rows.guessing else self._rows.scalar(creations.OF_SESSION, id=session_id)
        )
        if found is None:
            self._rows.assume(Check.NO_CREATION, session_id)
        return cast("str | None", found)

    def attempted(self, attempt: Attempt) -> list[FirstCall]:
        last, end = records.last_position(self._rows), attempt.number + attempt.size
        if found := self._rows.fetch(_ATTEMPTED, end=end, **attempt._asdict()):
            return self._commands_from(Record._make(found[0]), end)
        for number in range(attempt.number, end):  # It may yet arrive, if it is on its way.
            self._rows.assume(Check.NO_ATTEMPT, attempt.host, str(number), last)
        return []

    def text(self, position: int) -> str | None:
        return self._body(position).json

    def original(self, position: int) -> str | None:
        body = self._body(position)
        return None if body.redacted else body.json

    def version_hash(self, stream: str, version: int) -> str | None:
        if version > self._rows.stream(stream).aggregate.version:
            self._new.make_findable()
        found: bytes | None = self._rows.scalar(_HASH, stream=stream, version=version)
        return (found and found.hex()) or None

    def session(self, session_id: str) -> facts.KnownSession:
        return facts.KnownSession._make(
            map(self._session(session_id).get, facts.KnownSession._fields)
        )

    def family(self, family_id: str) -> facts.KnownFamily:
        row = self._rows.get(families, family_id)
        return facts.KnownFamily._make(map(row.get, facts.KnownFamily._fields))

    def members(self, family_id: str) -> list[str]:
        return self._counted(Check.MEMBERS, sessions.FAMILY, family_id)

    def children(self, session_id: str) -> list[str]:
        return self._counted(Check.CHILDREN, sessions.CHILDREN, session_id)

    def copy(self, target_id: str) -> facts.KnownCopy | None:
        row = self._rows.find(lineage.copies, target_id)
        return (row and known_copy(row)) or None

    def messages(self, session_id: str, start: int = 0, end: int | None = None) -> list[facts.Text]:
        if start == end:
            return []
        if (start, end) == (0, None):
            self._assume_no_redaction()
        return self.texts(segments.bodies_of(self._rows, self._session(session_id), start, end))

    def entry(self, session_id: str, entry_id: int) -> facts.KnownEntry | None:
        session = self._session(session_id)
        event = self.event_at(entry_id)
        is_own = event is not None and event.originator_id == f"session:{session_id}"
        if isinstance(event, session_events.TranscriptCompacted):
            began = is_own or entry_id in self.inheritance(session_id).others
            return facts.KnownEntry(entry_id, None) if began else None
        if isinstance(event, session_events.MessagePlaced):
            found = facts.KnownEntry(event.shared or entry_id, event.index)
        elif isinstance(event, session_events.TurnQueued):
            return facts.KnownEntry(entry_id, None) if is_own else None
        elif isinstance(event, session_events.LeadReplaced):
            found = facts.KnownEntry(entry_id, 0)
        else:
            return None
        began_with, index = segments.as_it_began(self._rows, session), found.place or 0
        if not is_own and index < began_with["length"]:
            is_own = segments.entries(self._rows, began_with, index, index + 1)[0].id == entry_id
        return found if is_own else None

    def has_input_from(self, session_id: str, start: int) -> bool:
        return segments.has_input_from(self._rows, self._session(session_id), start)

    def lowest_cut_since(self, session_id: str, revision: int) -> int | None:
        self._session(session_id)
        return cast(
            "int | None",
            self._rows.scalar(segments.LOWEST_CUT, id=session_id, revision=revision),
        )

    def leading_since(self, session_id: str, body: int) -> int:
        event = self.event_at(body)
        if isinstance(event, session_events.LeadReplaced) and event.subject == session_id:
            return event.revision
        return 0

    def lowest_cut_of(self, session_id: str, turn_id: str) -> int:
        return turns.lowest_cut_of(self._rows, self._session(session_id), turn_id)

    def summary(self, session_id: str, turn_id: str) -> facts.KnownSummary | None:
        self._session(session_id)
        found = self._rows.fetch(segments.INTACT_SUMMARY, id=session_id, turn_id=turn_id)
        return facts.KnownSummary._make(found[0]) if found else None

    def summaries(self, session_id: str) -> list[facts.KnownSummary]:
        self._session(session_id)
        found = self._rows.fetch(summaries.OF_SESSION, id=session_id)
        return sorted(map(facts.KnownSummary._make, found))

    def turn(self, session_id: str, turn_id: str) -> facts.KnownTurn | None:
        row = self._rows.find(turns.turns, session_id, turn_id)
        return turns.known(row) if row else None

    def is_new_turn(self, session_id: str, turn_id: str) -> bool:
        if not self._rows.guessing or self._rows.known[turns.turns].get((session_id, turn_id)):
            return False
        before = self._rows.stream(f"session:{session_id}").aggregate
        if before.version == 0:  # This very change made it, perhaps as a copy.
            return False
        copied = getattr(before, "copied", False)
        self._rows.assume(
            Check.NEW_TURN_IN_LINEAGE if copied else Check.NEW_TURN, session_id, turn_id
        )
        return True

    def span(self, session_id: str, turn_id: str) -> facts.Span | None:
        return turns.span_of(self._rows, self._session(session_id), turn_id)

    def turn_before(self, session_id: str, length: int) -> facts.KnownTurn | None:
        return turns.turn_before(self._rows, self._session(session_id), length) if length else None

    def turn_fed_by(self, session_id: str, message_id: str) -> str | None:
        session = self._session(session_id)
        if turn_id := self.fed.get((session_id, message_id)):
            return turn_id
        is_new_copy = session["created"] >= PROVISIONAL and self._rows.known[lineage.copies].get(
            (session_id,)
        )
        if is_new_copy or not self._rows.guessing:
            return turns.turn_fed_by(self._rows, session, message_id)
        self._rows.assume(Check.NEW_MESSAGE_ID, session_id, message_id)
        return None

    def open_calls(self, session_id: str, start: int = 0) -> set[str]:
        return {c.call_id for c in recovery.open_calls(self._rows, session_id) if c.place >= start}

    def streamed(self, session_id: str, turn_id: str) -> facts.Streamed:
        found = self.streams.get((session_id, turn_id))
        if found is None:
            cached, found = self._rows.stream(f"session:{session_id}").streamed, facts.Streamed()
            if not self._rows.guessing:
                asked = {"id": session_id, "turn_id": turn_id, "after": 0}
                for values in self._rows.sql.fetch(deltas.OF_TURN, **asked):
                    found = streamed_with(found, values[2], deltas.delta_of(values))
            elif cached and cached[0] == turn_id:
                found = cached[1]
            self._rows.assume(Check.LAST_DELTA, session_id, turn_id, found.stored)
            self.streams[session_id, turn_id] = found
        return found

    def deltas(self, session_id: str) -> dict[tuple[str, str, int], facts.Delta]:
        found = self._rows.group(deltas.deltas, session_id)
        stored = sum(row["commit"] < PROVISIONAL for row in found)
        self._rows.assume(Check.DELTAS, session_id, number=stored)
        return {
            (session_id, r["turn_id"], r["number"]): deltas.delta_of(tuple(r.values()))
            for r in found
        }

    def thoughts(self, session_id: str, agent: str, toolset: str) -> list[str]:
        pad = session_id, agent, toolset
        if pad not in self.pads:
            cached = self._rows.stream(f"root:{self._session(session_id)['root_id']}").pads
            if pad in cached.thoughts or cached.complete:
                self.pads[pad] = cached.thoughts.get(pad, [])
            else:
                self.pads[pad] = scratchpads.thoughts_of(View(self._rows, self._rows, bool), *pad)
        return self.pads[pad]

    def state_version(self, session_id: str, name: str) -> int | None:
        row = self._rows.find(state, session_id, name)
        return int(row["version"]) if row else None

    def request_texts(self, session_id: str, last: int | None = None) -> dict[int, facts.Text]:
        rows = self._rows.group(request_texts, session_id)
        found = dict(sorted((row["version"], row["body"]) for row in rows)[-(last or 0) :])
        return dict(zip(found, self.texts(list(found.values())), strict=True))

    def creation_of(self, session_id: str) -> str:
        return str(self._rows.scalar(creations.OF_SESSION, id=session_id))

    def reservation(self, operation_id: str) -> int:
        return int(self._rows.get(creations.creations, operation_id)["settings"])

    def unsent(self, session_id: str) -> Unsent:
        return inputs.unsent_of(self._rows, session_id)

    def submission(self, session_id: str, submission_id: str) -> facts.KnownSubmission | None:
        row = self._rows.known[inputs.submissions].get((session_id, submission_id))
        if row is None and self._rows.guessing:
            self._rows.assume(Check.NEW_SUBMISSION, session_id, submission_id)
        else:
            row = self._rows.find(inputs.submissions, session_id, submission_id)
        return inputs.known_submission(row) if row else None

    def _session(self, session_id: str) -> Row:
        return self._rows.get(sessions.sessions, session_id)

    def _now(self) -> int:
        return self._database.now(self._rows.sql.connection)

    def _held(self) -> list[Row]:
        found = map(shape_of(recovery.unfinished).row, self._rows.sql.fetch(recovery.HELD))
        return [row for row in found if row["kind"] != RecoveryKind.UNKNOWN_SUBMISSION]

    def _body(self, position: int) -> bodies.Body:
        [body] = self._bodies([position])
        if body.redacted:  # The assumption starts from now, so the read has to come after it.
            self._assume_no_redaction()
            [body] = self._bodies([position])
        elif position < PROVISIONAL and body.json is not None:
            self._rows.assume(Check.BODY, str(position))
        return body

    def _bodies(self, positions: Sequence[int]) -> list[bodies.Body]:
        new = self._new.texts
        stored = iter(bodies.get(self._rows, [at for at in positions if at not in new]))
        return [bodies.Body(new[at][1]) if at in new else next(stored) for at in positions]

    def texts(self, positions: Sequence[int]) -> list[facts.Text]:
        return [
            facts.Text(at, body.json or ERASED_MESSAGE, body.redacted)
            for at, body in zip(positions, self._bodies(positions), strict=True)
        ]

    def _commands_from(self, first: Record, end: int) -> list[FirstCall]:
        """The commands of one host from an event on, up to a number, with their original text."""
        last = records.end_of_commands(self._rows, first.position, first.host, first.command, end)
        found = [r for page in records.pages(self._rows, first.position - 1, last) for r in page]
        parsed = list(map(event_of, found))
        held = [
            r.position if r.digest else getattr(e, "shared", None)
            for r, e in zip(found, parsed, strict=True)
        ]
        texts = iter(self._bodies([at for at in held if at]))
        whole = []
        for record, event, at in zip(found, parsed, held, strict=True):
            body = next(texts) if at else None
            text = None if body is None or body.redacted else body.json
            whole.append((record.command, event.model_copy(update={"body": text})))
        if not whole:
            raise damaged(f"the event at position {first.position} is missing")
        by_command = groupby(whole, key=lambda pair: pair[0])
        return [FirstCall(first.host, n, [event for _, event in pairs]) for n, pairs in by_command]
