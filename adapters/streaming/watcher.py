"""The one watcher of an open log. It learns of other hosts' commits, deltas and stops.

It polls, since `LISTEN` does not pass a pooler: one row while someone is following, and the
sessions of this host's running turns. However many follow a turn, it reads that turn once.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import NamedTuple

from sqlalchemy import select

from turnlog.adapters.sql.database import Database, closed
from turnlog.adapters.sql.replay import reporting_damage
from turnlog.adapters.sql.tables import head
from turnlog.adapters.streaming.signal import Signal, ring_all
from turnlog.adapters.streaming.turn_feed import TurnFeed
from turnlog.domain.errors import TurnlogError
from turnlog.domain.values import jsontext
from turnlog.domain.values.states import RecoveryKind
from turnlog.projections import recovery
from turnlog.projections.sessions.table import sessions
from turnlog.projections.storage.rows import Rows, shape_of
from turnlog.projections.storage.schema import Among, Query
from turnlog.projections.storage.view import View
from turnlog.projections.turns import deltas
from turnlog.projections.turns.table import turns

POLL_SECONDS = 0.05
_SHORTEST_PAUSE = 0.01
_STOP_SECONDS = 0.075  # So stops are looked for at every second poll.
_ORPHAN_SECONDS = 1.0
_IDLE_POLLS = 40  # After these, the thread ends, and the next one to wait starts another.

_HEAD = Query(select(*head.c["position", "commits", "epoch"]))
_OLDER_HEAD = Query(select(head.c.position, head.c.position.label("commits"), head.c.id))
_VERSIONS = Query(select(*sessions.c["id", "version"]).where(Among(sessions.c.id, "ids")))
_ACTIVE = Query(select(*sessions.c["id", "active_turn_id"]).where(Among(sessions.c.id, "ids")))


class _Head(NamedTuple):
    position: int = -1
    commits: int = -1
    epoch: int = -1


class Run:
    """A turn that this host is running."""

    __slots__ = ("seen", "session_id", "turn_id")

    def __init__(self, session_id: str, turn_id: str) -> None:
        self.session_id, self.turn_id, self.seen = session_id, turn_id, False

    def on_end(self, asked: bool) -> None:
        """Called from any thread. `asked` says that `cancel_turn` or the deadline ended it."""
        raise NotImplementedError


class Watcher:
    """`recover` asks for a session's orphaned turn to be ended. A read-only log has none."""

    def __init__(
        self,
        database: Database,
        present: Callable[[], AbstractContextManager[View]],
        recover: Callable[[str], None] | None = None,
    ) -> None:
        self.moved = Signal()  # Rings when there are new events, or the log cannot be read.
        self.runs: dict[Run, None] = {}
        self._database, self._present, self._recover = database, present, recover
        self._feeds: dict[tuple[str, str], TurnFeed] = {}
        self._followers = 0
        self._lock, self._poked = threading.Lock(), threading.Event()
        self._thread: threading.Thread | None = None
        self._head, self._orphans_due, self._closed = _Head(), 0.0, False
        self._stops_due = 0.0

    def watch(self, run: Run) -> None:
        self.runs[run] = None
        self._start()

    def unwatch(self, run: Run) -> None:
        self.runs.pop(run, None)

    @contextmanager
    def following(self) -> Iterator[None]:
        """While anyone is in this block, `moved` is kept up to date."""
        with self._lock:
            self._followers += 1
        try:
            self._start()
            yield
        finally:
            with self._lock:
                self._followers -= 1

    @contextmanager
    def feed(self, session_id: str, turn_id: str) -> Iterator[tuple[TurnFeed, int]]:
        """A turn's shared feed, and a number. The feed is current once `published` passes that."""
        key = session_id, turn_id
        with self._lock:
            if self._closed:
                raise closed()
            feed = self._feeds.get(key) or self._feeds.setdefault(key, TurnFeed(*key))
            feed.followers += 1
            feed.joined, joins = True, feed.joins
        try:
            self._start()
            self._poked.set()
            yield feed, joins
        finally:
            with self._lock:
                feed.followers -= 1
                if not feed.followers and self._feeds.get(key) is feed:
                    del self._feeds[key]

    def poke(self) -> None:
        """This host has committed, so anyone who is waiting need not wait for the next poll."""
        if self._feeds or self._followers:
            self._poked.set()

    def close(self) -> None:
        self._closed = True
        self._poked.set()
        self._fail(list(self._feeds.values()), closed())

    def _start(self) -> None:
        with self._lock:
            if self._thread is None and not self._closed:
                self._thread = threading.Thread(
                    target=self._poll, name="turnlog-watch", daemon=True
                )
                self._thread.start()

    def _poll(self) -> None:
        idle = 0
        while not self._closed:
            self._poked.wait(POLL_SECONDS - _SHORTEST_PAUSE)
            self._poked.clear()
            with self._lock:
                feeds = list(self._feeds.values())
                joined = [feed for feed in feeds if feed.joined]
                for feed in joined:
                    feed.joined, feed.joins = False, feed.joins + 1
                idle = 0 if feeds or self._followers or self.runs else idle + 1
                if idle > _IDLE_POLLS:
                    self._thread = None
                    return
            try:
                with reporting_damage("a row is not as turnlog wrote it"):
                    if feeds or self._followers:
                        self._look(feeds)
                    if time.monotonic() > self._stops_due:
                        self._look_for_stops()
                for feed in joined:
                    feed.publish()
            except Exception as error:
                self._fail(feeds, error)
            time.sleep(_SHORTEST_PAUSE)

    def _look_for_stops(self) -> None:
        """Usually one request. A turn that began since the last look is left for the next."""
        self._stops_due = time.monotonic() + _STOP_SECONDS
        watched = list(self.runs)
        runs = [run for run in watched if run.seen]
        for run in watched:
            run.seen = True
        if not runs:
            return
        with self._database.reading(snapshot=False) as connection:
            rows = Rows(connection)
            ids = jsontext.encode([run.session_id for run in runs])
            active: dict[str, str] = dict(rows.fetch(_ACTIVE, ids=ids))
            for run in runs:
                if active.get(run.session_id) != run.turn_id and run in self.runs:
                    ended = rows.find(turns, run.session_id, run.turn_id)
                    self.unwatch(run)
                    run.on_end(bool(ended and ended["stopped"]))

    def _look(self, feeds: list[TurnFeed]) -> None:
        with self._database.reading(snapshot=False) as connection:
            now = _Head._make(connection.fetch(self._head_query)[0])
        before, orphans_due = self._head, time.monotonic() > self._orphans_due
        is_new = any(feed.status is None for feed in feeds)
        if feeds and (is_new or now != before or (orphans_due and self._recover)):
            with self._present() as view:
                now = _Head._make(view.log.fetch(self._head_query)[0])
                self._catch_up(view, now, feeds)
                if orphans_due or is_new:
                    self._recover_orphans(view, feeds)
        self._head = now
        if now.position != before.position:
            self.moved.ring()

    def _catch_up(self, view: View, now: _Head, feeds: list[TurnFeed]) -> None:
        ids = jsontext.encode(list({feed.session_id for feed in feeds}))
        versions: dict[str, int] = dict(view.rows.fetch(_VERSIONS, ids=ids))
        current, outdated = {}, []
        for feed in feeds:
            is_same = feed.version == versions.get(feed.session_id)
            # Copies share an ended turn, so a command on any of them can redact it.
            may_be_redacted = feed.has_ended and now.position != self._head.position
            if is_same and feed.status is not None and not may_be_redacted:
                current[feed.session_id, feed.turn_id] = feed
            else:
                outdated.append(feed)
        if current and now.commits != self._head.commits and view.format is None:
            self._add_deltas(view, current)
        for feed in outdated:  # Last, since each of these takes several queries.
            try:
                feed.reload(view)
            except TurnlogError as error:
                self._fail([feed], error)

    def _add_deltas(self, view: View, feeds: dict[tuple[str, str], TurnFeed]) -> None:
        followed = jsontext.encode([session_id for session_id, _ in feeds])
        changed = set()
        for values in sorted(view.log.fetch(deltas.SINCE, commit=self._head.commits, ids=followed)):
            if feed := feeds.get(values[:2]):
                changed.add(feed)
                feed.add(shape_of(deltas.deltas).row(values))
        ring_all(feed.signal for feed in changed)

    def _recover_orphans(self, view: View, feeds: list[TurnFeed]) -> None:
        self._orphans_due = time.monotonic() + _ORPHAN_SECONDS
        followed = {feed.session_id for feed in feeds if not feed.has_ended}
        if self._recover is None or not followed:
            return
        for row in view.rows.whole(recovery.unfinished, recovery.HELD):
            if row["kind"] == RecoveryKind.ORPHANED_TURN and row["session_id"] in followed:
                if recovery.is_orphan(row, view.is_alive, view.now):
                    with suppress(TurnlogError):
                        self._recover(row["session_id"])

    def _fail(self, feeds: list[TurnFeed], error: Exception) -> None:
        with self._lock:
            for feed in feeds:
                if self._feeds.get((feed.session_id, feed.turn_id)) is feed:
                    del self._feeds[feed.session_id, feed.turn_id]
        for feed in feeds:
            feed.error = error
            feed.signal.ring()
        self.moved.ring()

    @property
    def _head_query(self) -> Query:
        return _OLDER_HEAD if self._database.older_format == 1 else _HEAD
