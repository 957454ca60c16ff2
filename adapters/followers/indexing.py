"""Keeping the search index up with the log. Any host may, and each stretch is applied once."""

import logging
import threading
from collections.abc import Iterator, Sequence

from turnlog.adapters.audit.feed import subjects_of
from turnlog.adapters.followers import documents
from turnlog.adapters.followers.text_index import (
    OWNER,
    SESSION,
    IndexUpdate,
    TextIndex,
    index_on,
)
from turnlog.adapters.followers.words import label, terms_of
from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.mapper import event_of, topics_of
from turnlog.adapters.sql.records import PAGE, Record, last_position, pages
from turnlog.adapters.sql.replay import Progress, reporting_damage
from turnlog.domain.aggregates.session_events import BodiesBlanked
from turnlog.domain.errors import TurnlogError
from turnlog.projections.storage.rows import Rows
from turnlog.projections.storage.view import View

logger = logging.getLogger("turnlog")

_BLANKINGS = topics_of(BodiesBlanked)
_BYTES_AN_UPDATE = 2 * 2**20
_SECONDS_TO_CLOSE = 3  # A silent server must not keep a host from closing.


def enable(database: Database, progress: Progress | None) -> None:
    with database.reading(snapshot=False) as connection:
        index = index_on(connection)
    index.create(database)
    for reached, goal in _catching_up(database):
        if progress:
            progress(reached, goal)


def forget_erased(database: Database) -> None:
    """Take all that has been erased so far out of the index, if there is one."""
    if (index := _switched_on(database)) is not None:
        for _ in _catching_up(database):
            pass
        index.drop_removed_terms(database)


class Indexer:
    """Catches up on a thread of its own, after each page of events that its host commits.

    A search scans what the index has not reached, so nothing depends on how soon that is.
    """

    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, threading.Lock()
        self._thread: threading.Thread | None = None
        self._unindexed = 0
        self._due = self._closed = False

    def count(self, events: int) -> None:
        self._unindexed += events
        if self._unindexed >= PAGE:
            self.wake()

    def wake(self) -> None:
        with self._lock:
            self._unindexed, self._due = 0, True
            if self._thread is None and not self._closed:
                self._thread = threading.Thread(
                    target=self._work, name="turnlog-index", daemon=True
                )
                self._thread.start()

    def close(self) -> None:
        """Take one more step, so that short-lived hosts keep the index up too."""
        if self._unindexed:
            self.wake()
        with self._lock:
            self._closed, thread = True, self._thread
        if thread is not None:
            thread.join(_SECONDS_TO_CLOSE)

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._due:
                    self._thread = None
                    return
                self._due = False
            index = None
            try:
                index = _switched_on(self._database)
                for _ in _catching_up(self._database) if index else ():
                    if self._closed:
                        break
            except TurnlogError as error:
                if index and not self._closed:
                    logger.warning("The search index stays behind for now: %s", error)


def _switched_on(database: Database) -> TextIndex | None:
    with database.reading(snapshot=False) as connection:
        index = index_on(connection)
        return None if index.position() is None else index


def _catching_up(database: Database) -> Iterator[tuple[int, int]]:
    """Index up to where the log ends now. After each update, yield how far it got, and that end."""
    goal = None
    while True:
        with reporting_damage("a row is not as turnlog wrote it"), database.reading() as connection:
            index = index_on(connection)
            if (after := index.position()) is None:
                return
            goal = goal or last_position(connection)
            if after >= goal:
                return
            rows = Rows(connection)
            update = _update(View(rows, rows, bool), after, min(after + PAGE, goal))
        index.apply(database, update)
        yield update.until, goal


def _update(view: View, after: int, until: int) -> IndexUpdate:
    """A document that an event blanks is indexed afresh: as nothing, or as its replacement."""
    records = [record for page in pages(view.log, after, until) for record in page]
    added, size = {}, 0
    for position, terms in _documents(view, records):
        added[position], size = terms, size + len(terms)
        if size > _BYTES_AN_UPDATE:
            until = position
            break
    blankings = [r for r in records if r.topic in _BLANKINGS and r.position <= until]
    removed = documents.redacted_by(blankings)
    for record in blankings:
        blanked = event_of(record).erases
        # Where a replacement is blanked, so is the message that it stood for.
        removed |= {*blanked, *documents.redacted_by(documents.records_at(view.log, blanked))}
    if removed:
        added.update(_documents(view, documents.records_at(view.log, removed)))
    return IndexUpdate(after, until, sorted(removed), sorted(added.items()))


def _documents(view: View, records: Sequence[Record]) -> Iterator[tuple[int, str]]:
    found = list(documents.texts_of(view, records))
    subjects = subjects_of(view.log, [record for record, _ in found])
    for (record, text), (session_id, owner) in zip(found, subjects, strict=True):
        labels = label(SESSION, session_id or ""), label(OWNER, owner or "")
        yield record.position, " ".join([*labels, terms_of(text)])
