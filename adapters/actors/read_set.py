"""Where decisions read from, and the record of what they assumed in doing so."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Table

from turnlog.adapters.actors.cache import Cache, CachedStream, load
from turnlog.adapters.sql.change import Assumption, Check
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.sealed_rows import SEALED_ROWS
from turnlog.projections.families.table import families, tags
from turnlog.projections.inputs import submissions, unsent
from turnlog.projections.recovery import unfinished
from turnlog.projections.sessions.state import state
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage.rows import Request, Row, Rows, Values, Writes
from turnlog.projections.storage.schema import Query
from turnlog.projections.transcripts.requests import request_texts
from turnlog.projections.turns.table import turns

_OF_SESSION = frozenset((sessions, turns, unfinished, submissions, state, request_texts))
"""The tables whose rows are keyed by a session's id, and change only with its stream."""


class Redo(Exception):
    """The decision cannot go on here. It has had no effect, and is made again in another way."""


class NotCached(Redo):
    """It needs a stream that the actor has to load."""

    def __init__(self, stream: str) -> None:
        self.stream = stream


class NeedsReads(Redo):
    """It needs the database, so it has to leave the event loop."""


class NeedsOwnWrites(Redo):
    """It needs a position, or an index, of something that is not committed yet."""


class _Reads:
    """A connection as a decision may use it: not on the loop, and to write only if locked."""

    is_remote = False

    def __init__(self, connection: Connection | None, locked: bool) -> None:
        self._connection, self._locked = connection, locked
        self.streams: dict[bytes, str] = {}  # Under the lock, that of each new body's digest.
        self.erasures = 0

    @property
    def connection(self) -> Connection:
        if self._connection is None:
            raise NeedsReads
        return self._connection

    def fetch(self, query: Query, **parameters: Any) -> list[Values]:
        return self.connection.fetch(query, **parameters)

    def fetch_all(self, requests: Sequence[Request]) -> list[list[Values]]:
        return self.connection.fetch_all(requests)

    def write(self, writes: Writes) -> None:
        if not self._locked:
            raise NeedsOwnWrites
        if keys := self.connection.keys:
            [writes] = keys.sealed([writes], self.streams, self.erasures)
        self.connection.write(writes)

    def opened(self, sealed: Sequence[tuple[str, bytes]]) -> list[bytes | None]:
        return self.connection.opened(sealed)


class ReadSet(Rows):
    """Rows that come from the cache where they can, and that note what stands behind each read.

    A stream's version is always taken before any row that changes with it is read. So if the
    commit finds the version unchanged, the rows were current too, and no snapshot is needed.
    """

    sql: _Reads
    written_whole = SEALED_ROWS.keys()  # Only new rows are sealed.

    def __init__(
        self, cache: Cache | None, connection: Connection | None, *, guessing: bool
    ) -> None:
        """Without a `cache`, the connection holds the log-wide lock and can write."""
        super().__init__(_Reads(connection, locked=cache is None))
        self.guessing = guessing  # Whether a new id may be taken to be unused, without looking.
        self.streams: dict[str, CachedStream] = {}
        self.loaded: dict[str, CachedStream] = {}  # All that it has had to load itself.
        self.assumptions: dict[Assumption, None] = {}
        self.subjects: set[str] = set()
        self._cache, self._connection = cache, connection
        self._expected_absent: set[str] = set()
        self._epoch: int | None = None

    def assume(self, check: Check, name: str = "", detail: str = "", number: int = 0) -> None:
        self.assumptions[Assumption(check, name, detail, number)] = None

    def expect_absent(self, ids: Sequence[str]) -> None:
        if self.guessing:
            self._expected_absent.update(ids)

    def stream(self, stream: str) -> CachedStream:
        """A stream as this change first saw it."""
        entry = self.streams.get(stream)
        if entry is None:
            kind, _, name = stream.partition(":")
            entry = self.streams[stream] = self._find(stream, kind, name)
            self.subjects.add(name)
            self.assume(Check.STREAM, stream, f"{entry.aggregate.version}:{entry.time}")
            if entry.epoch is not None and entry.epoch != self._epoch:
                self._epoch = entry.epoch
                self.assume(Check.EPOCH, number=entry.epoch)
            self._take_rows(kind, name, entry)
        return entry

    def learn(self, table: Table, key: Values, stored: Row | None) -> None:
        if table is families and stored is not None:
            summary = f"{stored['activity']}:{stored['details']}:{stored['current_id']}"
            self.assume(Check.FAMILY, key[0], summary)
            self.subjects.add(key[0])
        elif table is unsent:
            self.assume(Check.INPUT, key[0], number=stored["version"] if stored else 0)
        super().learn(table, key, stored)

    def _before_reading(self, table: Table, first: Any) -> None:
        if table in _OF_SESSION:
            self.stream(f"session:{first}")
        elif table is tags:
            self.stream(f"root:{first}")

    def _find(self, stream: str, kind: str, name: str) -> CachedStream:
        entry = self.loaded.get(stream) or (self._cache and self._cache.get(stream))
        if entry:
            return entry
        if name in self._expected_absent and kind in ("session", "root", "copy"):
            return CachedStream.absent(stream)
        if self._connection is None:
            raise NotCached(stream)
        for each, found in load(self._connection, [stream]).items():
            if isinstance(found, Exception):
                raise found
            self.loaded.setdefault(each, found)
        return self.loaded[stream]

    def _take_rows(self, kind: str, name: str, entry: CachedStream) -> None:
        if kind == "root":
            self.learn_group(tags, name, map(dict, entry.group))
        elif kind == "session" and entry.aggregate.version == 0:
            for table in _OF_SESSION:
                self.learn_group(table, name, ())
        elif kind == "session":
            self.learn(sessions, (name,), entry.row and dict(entry.row))
            self.learn_group(unfinished, name, map(dict, entry.group))
            if entry.turn is not None:
                self.learn(turns, (name, entry.turn["id"]), dict(entry.turn))
