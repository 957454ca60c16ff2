"""The proved events as a small log in a temporary file, which the usual readers can read."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from turnlog.adapters.audit.conversation import hash_of, is_a, origin_of, records_at
from turnlog.adapters.audit.replay import Replica
from turnlog.adapters.proofs import disclosure
from turnlog.adapters.proofs.disclosure import ABOUT_SHARED_TEXT, ERASURES, Scope
from turnlog.adapters.proofs.reading import ProvedEvent
from turnlog.adapters.proofs.signed_notes import Refusal
from turnlog.adapters.sql.mapper import event_of
from turnlog.adapters.sql.records import PAGE, Record
from turnlog.adapters.sql.replay import reporting_damage
from turnlog.adapters.sql.sqlite.connection import translated
from turnlog.adapters.sql.tables import PRIMARY, events
from turnlog.domain.aggregates.conversation_copy import CopyCommitted
from turnlog.domain.aggregates.session_events import SessionDeleted
from turnlog.domain.commands.thinking import Scratchpad
from turnlog.domain.errors import Damaged
from turnlog.domain.values.states import Presence
from turnlog.projections.sessions.scratchpads import read_scratchpads
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage import bodies
from turnlog.projections.storage.rows import Rows
from turnlog.projections.storage.view import View
from turnlog.projections.transcripts.requests import ModelRequest, read_requests
from turnlog.projections.turns.readers import Entry, read_entries

_BYTES_AT_A_TIME = 8 * 2**20
_ENTRIES_AT_A_TIME = 16  # Each can be as large as a message.


class Excerpt:
    """`sessions` are the proved session and then its children. `Proof` explains the other lists."""

    def __init__(self) -> None:
        self.sessions: list[str] = []
        self.deleted: list[str] = []
        self.unpinned: list[str] = []
        self._replica = Replica()
        self._positions: list[int] = []
        self._shown: set[int] = set()  # The bodies that are given, or are said to be erased.
        self._said_erased: dict[int, set[int]] = {}  # By the position of the erasure.
        self._last: dict[str, tuple[int, bytes]] = {}  # Each stream's version and hash so far.
        self._copies: dict[str, CopyCommitted] = {}

    def load(self, session_id: str, proved: Iterable[ProvedEvent]) -> None:
        """Replay the events, and refuse them unless they are just what the session's proof has."""
        with self._view() as view:
            self._replica.connection.create(PRIMARY)
            self._store(view.log, proved)
            if origin_of(view.log, session_id) is None:
                raise Refusal(f"it has no event that creates the session {session_id!r:.300}")
            scope = disclosure.scope_of(view.log, session_id)
            self._require_complete(view, scope)
        self.sessions = scope.sessions
        self.deleted = [id for id in scope.sessions if id in self.deleted]

    def entries(self, session_id: str) -> Iterator[Entry]:
        with self._view() as view:
            for start in range(
                0, view.rows.get(sessions, session_id)["length"], _ENTRIES_AT_A_TIME
            ):
                yield from read_entries(view, session_id, None, _ENTRIES_AT_A_TIME, after=start - 1)

    def requests(self, session_id: str) -> list[ModelRequest]:
        with self._view() as view:
            is_stored = view.rows.get(sessions, session_id)["presence"] != Presence.BOUND
            return read_requests(view, session_id, None) if is_stored else []

    def scratchpads(self, session_id: str) -> list[Scratchpad]:
        with self._view() as view:
            return read_scratchpads(view, session_id)

    def close(self) -> None:
        self._replica.close()

    @contextmanager
    def _view(self) -> Iterator[View]:
        rows = Rows(self._replica.connection)
        try:
            with translated(Replica.name), reporting_damage("a row"):
                yield View(rows, rows, lambda _: False)
        except Damaged:
            raise Refusal("its events do not replay, so one that they need was dropped") from None

    def _store(self, rows: Rows, proved: Iterable[ProvedEvent]) -> None:
        page: list[Record] = []
        size = 0
        for line, body in proved:
            record = line.record
            self._follow_chain(record, line.previous)
            self._take_note_of(record)
            self._positions.append(record.position)
            rows.append(events, *record)
            if body is not None or line.erased_by is not None:
                bodies.put(rows, record.position, line.salt, body, line.erased_by)
                self._shown.add(record.position)
            if line.erased_by is not None:
                self._said_erased.setdefault(line.erased_by, set()).add(record.position)
            page.append(record)
            size += len(body or "") + len(record.state)
            if len(page) == PAGE or size > _BYTES_AT_A_TIME:
                self._replay(rows, page)
                page, size = [], 0
        self._replay(rows, page)
        if unerased := [min(positions) for positions in self._said_erased.values() if positions]:
            raise Refusal(f"the text at position {min(unerased)} is blank, and no event erased it")

    def _replay(self, rows: Rows, page: list[Record]) -> None:
        rows.flush()
        disclosure.replay_part(self._replica, page)

    def _follow_chain(self, record: Record, previous: bytes | None) -> None:
        """Only an event about shared text may come without those before it in its stream."""
        if self._last.get(record.stream, (0, None)) == (record.version - 1, previous):
            self._last[record.stream] = record.version, record.hash
        elif not is_a(record, *ABOUT_SHARED_TEXT):
            raise Refusal(
                f"position {record.position} does not follow the event before it in "
                f"{record.stream!r}, so it is foreign or that one was dropped"
            )

    def _take_note_of(self, record: Record) -> None:
        if not is_a(record, CopyCommitted, SessionDeleted, *ERASURES):
            return
        event = event_of(record)
        if isinstance(event, ERASURES):
            self._said_erased.get(record.position, set()).difference_update(event.erases)
        elif isinstance(event, CopyCommitted):
            self._copies[event.subject] = event
        else:
            self.deleted.append(event.subject)

    def _check_pin(self, log: Rows, copy_id: str) -> None:
        """A copy names its source's last event, so none of the source's can go unnoticed."""
        copy = self._copies.get(copy_id)
        if copy is None:
            raise Refusal(f"the event that records the copy {copy_id!r} was dropped")
        if copy.source_version is None:
            self.unpinned.append(copy_id)
            return
        last = hash_of(log, f"session:{copy.source_id}", copy.source_version)
        if last is None or last.hex() != copy.source_hash:
            raise Refusal(f"the last event of {copy.source_id!r} before its copy was dropped")

    def _require_complete(self, view: View, scope: Scope) -> None:
        for session_id, origin in scope.lineage.items():
            if origin.source_id:
                self._check_pin(view.log, session_id)
        due = disclosure.disclosure_of(view.log, view.rows, scope)
        for foreign in records_at(view.log, sorted(set(self._positions) - set(due.positions))):
            raise Refusal(
                f"the event at position {foreign.position} is foreign: {foreign.stream!r} has no "
                "part in this conversation there"
            )
        if missing := due.bodies - self._shown:
            raise Refusal(f"the text at position {min(missing)} was dropped")
