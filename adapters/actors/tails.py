"""The tails of transcripts that a host keeps in memory, and the check that one is still true.

None is trusted. Before each use, one statement shows that the session has no newer event, and that
nothing in the log was erased or rebuilt since the tail was read.
"""

import sqlite3
import threading
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from operator import attrgetter
from pathlib import Path

from cachetools import LRUCache
from sqlalchemy import bindparam, select

from turnlog.adapters.actors.cache import Cache, CachedStream
from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.sqlite.connection import SqliteConnection, translated
from turnlog.adapters.sql.sqlite.database import SqliteFile
from turnlog.adapters.sql.tables import head
from turnlog.domain.aggregates.aggregate import Event
from turnlog.domain.errors import Damaged
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage.rows import Values
from turnlog.projections.storage.schema import Query
from turnlog.projections.transcripts.tail import Tail

ALL_TAILS_BYTES, ONE_TAIL_BYTES = 32 * 2**20, 2 * 2**20

_STANDING = Query(
    select(*head.c["epoch", "erasures"], *sessions.c["version", "updated_at"]).join_from(
        head, sessions, sessions.c.id == bindparam("id"), isouter=True
    )
)


class Generation:
    """The tails that were read since the head's epoch and erasures were last seen to change."""

    def __init__(self, counters: Values | None) -> None:
        self.counters, self._lock = counters, threading.Lock()
        self._tails = LRUCache[str, Tail](ALL_TAILS_BYTES, attrgetter("size"))

    def get(self, session_id: str) -> Tail | None:
        with self._lock:
            try:
                return self._tails[session_id]
            except KeyError:
                return None

    def put(self, session_id: str, tail: Tail | None) -> None:
        with self._lock:
            if tail is None or tail.size > ONE_TAIL_BYTES:
                self._tails.pop(session_id, None)
            else:
                self._tails[session_id] = tail


class Tails:
    """Any thread may use it. A reader takes the `generation` first, and keeps to that one.

    So what it read before an erasure is let go with the rest, however late it is put.
    """

    def __init__(self, database: Database) -> None:
        self.generation = Generation(None)
        self._database, self._turn = database, threading.Lock()
        self._impatient: SqliteConnection | None = None
        with suppress(Damaged):  # The log must open, so that it can be rebuilt.
            self.sweep()
        if isinstance(database, SqliteFile):
            uri = f"{Path(database.name).resolve().as_uri()}?mode=ro"
            with translated(database.name):
                self._impatient = SqliteConnection(uri, timeout=0)

    def is_current(self, generation: Generation, tail: Tail) -> bool:
        return self._agrees(generation, tail, self._ask(tail.session["id"]))

    def is_current_at_once(self, generation: Generation, tail: Tail) -> bool:
        """Fit for an event loop: where it would have to wait to know, it says no."""
        if not self._turn.acquire(blocking=False):
            return False
        try:
            connection = self._impatient
            found = connection.fetch(_STANDING, id=tail.session["id"]) if connection else []
        except sqlite3.Error:  # A reader that may wait will succeed, or report it.
            return False
        finally:
            self._turn.release()
        return self._agrees(generation, tail, found)

    def sweep(self) -> None:
        """Let go of all tails if another host has erased anything."""
        self._renew(self.generation, self._ask(""))

    def advance(
        self, events: Sequence[Event], before: Cache, after: Mapping[str, CachedStream]
    ) -> None:
        """Take in a commit of this host's, given its streams as they were and as they are."""
        generation, by_stream = self.generation, defaultdict(list)
        for event in events:
            if event.erases:
                self.generation = Generation(None)
                return
            by_stream[event.originator_id].append(event)
        for stream, added in by_stream.items():
            kind, _, session_id = stream.partition(":")
            if kind == "session" and (tail := generation.get(session_id)):
                old, new = before.get(stream), after.get(stream)
                version, time = tail.session["version"], tail.session["updated_at"]
                follows = added[0].originator_version == version + 1
                if follows and old and old.time == time and new and new.row:
                    generation.put(session_id, tail.after(new.row, added))
                else:
                    generation.put(session_id, None)

    def close(self) -> None:
        with self._turn:
            connection, self._impatient, self.generation = self._impatient, None, Generation(None)
            if connection is not None:
                connection.close()

    def _ask(self, session_id: str) -> list[Values]:
        with self._database.reading(snapshot=False) as connection:
            return connection.fetch_all([(_STANDING, {"id": session_id})])[0]

    def _agrees(self, generation: Generation, tail: Tail, found: list[Values]) -> bool:
        keys = self._database.keys  # A copy's head does not count the original's erasures.
        if not found or self._renew(generation, found) or (keys and keys.copy):
            return False
        return found[0][2:] == (tail.session["version"], tail.session["updated_at"])

    def _renew(self, generation: Generation, found: list[Values]) -> bool:
        counters = found[0][:2] if found else None
        if counters != generation.counters and generation is self.generation:
            self.generation = Generation(counters)
        return counters != generation.counters
