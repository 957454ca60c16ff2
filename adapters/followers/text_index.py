"""The search index as each database stores it: the terms of each document, and a position.

Its tables are made when it is switched on. They belong to no format, and may be dropped.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import text

from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.tables import SEARCH_TABLES
from turnlog.domain.values import jsontext
from turnlog.projections.storage.schema import Query

OWNER, SESSION = "o", "s"  # The kinds of label that a document has among its terms.

_TERMS, _PROGRESS = SEARCH_TABLES
_MERGED_PAGES = 500
_MOST_VECTOR_TERMS = 80_000  # A tsvector holds less than 1 MiB.
_ANY_WORD = "w"  # Stands for the words of a document that has more. Every search checks those.
_PAUSE_SECONDS = 0.002  # The write lock has no queue, so whoever waits needs a gap.


class IndexUpdate(NamedTuple):
    """What the events between two positions do to the index."""

    after: int
    until: int
    removed: list[int]
    added: list[tuple[int, str]]  # A position, and its terms with spaces between them.


class TextIndex(ABC):
    """The index as one connection reads it. Writes take the database, and commit by themselves."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def position(self) -> int | None:
        """How far the index has followed the log, or None if it is not switched on."""
        found = self._exists() and self._connection.run(f"SELECT position FROM {_PROGRESS}")
        return int(found[0][0]) if found else None

    def matches(
        self, terms: Sequence[str], labels: Sequence[str], before: int, step: int
    ) -> Iterator[int]:
        """The documents with all of the terms and, if there are labels, any of those."""
        wanted = self._expression(terms, labels)
        while True:
            found = self._newest(wanted, before, step)
            yield from found
            if len(found) < step:
                return
            before, step = found[-1], step * 4

    @staticmethod
    @abstractmethod
    def create(database: Database) -> None: ...

    @staticmethod
    @abstractmethod
    def apply(database: Database, update: IndexUpdate) -> None:
        """All of it, or nothing if another host has moved the index on meanwhile."""

    @staticmethod
    @abstractmethod
    def drop_removed_terms(database: Database) -> None:
        """Leave no trace of removed documents in what a copy of the database would hold."""

    @abstractmethod
    def _exists(self) -> bool: ...
    @abstractmethod
    def _expression(self, terms: Sequence[str], labels: Sequence[str]) -> str: ...
    @abstractmethod
    def _newest(self, wanted: str, before: int, limit: int) -> list[int]: ...


class _Fts5(TextIndex):
    """`unmerged` is the position of a removal whose terms may still lie in a segment, or 0."""

    @staticmethod
    def create(database: Database) -> None:
        with database.writing() as connection:
            if not _Fts5(connection)._exists():
                options = "tokenize = 'ascii', detail = none, columnsize = 0"
                connection.run(f"CREATE VIRTUAL TABLE {_TERMS} USING fts5(terms, {options})")
                connection.run(f"CREATE TABLE {_PROGRESS} (position INTEGER, unmerged INTEGER)")
                connection.run(f"INSERT INTO {_PROGRESS} VALUES (0, 0)")

    @staticmethod
    def apply(database: Database, update: IndexUpdate) -> None:
        removed, added = jsontext.encode(update.removed), jsontext.encode(update.added)
        with database.writing() as connection:
            if _Fts5(connection).position() != update.after:
                return
            connection.run(f"UPDATE {_PROGRESS} SET position = ?", [update.until])
            if update.removed:
                listed = "SELECT value FROM json_each(?)"
                connection.run(f"DELETE FROM {_TERMS} WHERE rowid IN ({listed})", [removed])
                connection.run(f"UPDATE {_PROGRESS} SET unmerged = position")
            pairs = "SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]')"
            connection.run(
                f"INSERT INTO {_TERMS} (rowid, terms) {pairs} FROM json_each(?)", [added]
            )

    @staticmethod
    def drop_removed_terms(database: Database) -> None:
        """Merge all segments into one, a few pages at a time, so that commits get in between."""
        with database.reading() as connection:
            [(due,)] = connection.run(f"SELECT unmerged FROM {_PROGRESS}")
        if not due:
            return
        with database.writing() as connection:  # FTS5 would leave a lone segment as it is.
            connection.run(f"REPLACE INTO {_TERMS} (rowid, terms) VALUES (0, 'none')")
        pages = -_MERGED_PAGES  # A negative number starts a full merge, and others continue it.
        while True:
            with database.writing() as connection:
                [(changes,)] = connection.run("SELECT total_changes()")
                connection.run(
                    f"INSERT INTO {_TERMS} ({_TERMS}, rank) VALUES ('merge', ?)", [pages]
                )
                if connection.run("SELECT total_changes()")[0][0] - changes < 2:
                    connection.run(f"UPDATE {_PROGRESS} SET unmerged = 0 WHERE unmerged = ?", [due])
                    return
            pages = _MERGED_PAGES
            time.sleep(_PAUSE_SECONDS)

    def _exists(self) -> bool:
        return bool(self._connection.run("SELECT 1 FROM sqlite_master WHERE name = ?", [_PROGRESS]))

    def _expression(self, terms: Sequence[str], labels: Sequence[str]) -> str:
        return " AND ".join([*terms, *([f"({' OR '.join(labels)})"] if labels else [])])

    def _newest(self, wanted: str, before: int, limit: int) -> list[int]:
        found = self._connection.run(
            f"SELECT rowid FROM {_TERMS}(?) WHERE rowid < ? ORDER BY rowid DESC LIMIT ?",
            [wanted, before, limit],
        )
        return [position for (position,) in found]


class _Gin(TextIndex):
    # A GIN index serves only bitmap scans, which our connections otherwise rule out. The `+ 0`
    # keeps the planner from walking the primary key instead.
    _ALLOW, _FORBID = (Query(text(f"SET LOCAL enable_bitmapscan = {on}")) for on in ("on", "off"))
    _NEWEST = Query(
        text(
            f"SELECT position FROM {_TERMS} WHERE terms @@ CAST(:wanted AS tsquery) "
            "AND position + 0 < :before ORDER BY position + 0 DESC LIMIT :limit"
        )
    )
    # It is one statement, so a host that stops halfway holds no lock.
    _APPLY = f"""
        WITH moved AS (UPDATE {_PROGRESS} SET position = $2 WHERE position = $1 RETURNING 1),
        removed AS (
            DELETE FROM {_TERMS} WHERE EXISTS (SELECT FROM moved)
            AND position = ANY(ARRAY(SELECT json_array_elements_text($3::json)::bigint))
        )
        INSERT INTO {_TERMS}
        SELECT (value ->> 0)::bigint, (value ->> 1)::tsvector
        FROM moved, json_array_elements($4::json)
        ON CONFLICT (position) DO UPDATE SET terms = excluded.terms
    """

    @staticmethod
    def create(database: Database) -> None:
        with database.writing() as connection:  # Hosts that race to create the tables take turns.
            if not _Gin(connection)._exists():
                connection.run_all(
                    [
                        f"CREATE TABLE {_TERMS} (position bigint PRIMARY KEY, "
                        "terms tsvector NOT NULL)",
                        f"ALTER TABLE {_TERMS} ALTER terms SET STATISTICS 0",
                        # Pending terms halve the cost of indexing, but every search reads them all.
                        f"CREATE INDEX {_TERMS}_gin ON {_TERMS} USING gin (terms) "
                        "WITH (gin_pending_list_limit = 1024)",
                        f"CREATE TABLE {_PROGRESS} (position bigint PRIMARY KEY)",
                        f"INSERT INTO {_PROGRESS} VALUES (0)",
                    ]
                )

    @staticmethod
    def apply(database: Database, update: IndexUpdate) -> None:
        removed = sorted(set(update.removed) - {position for position, _ in update.added})
        added = [(position, _fit_for_a_vector(terms)) for position, terms in update.added]
        lists = jsontext.encode(removed), jsontext.encode(added)
        # Not `writing`: that holds the log-wide lock, for which every commit would wait.
        with database.reading(snapshot=False) as connection:
            connection.run(_Gin._APPLY, [update.after, update.until, *lists])

    @staticmethod
    def drop_removed_terms(database: Database) -> None:
        """No dump has a deleted row. Its pages are left to the server's vacuum, as a body's are."""

    def _exists(self) -> bool:
        name = f"quote_ident(current_schema()) || '.{_PROGRESS}'"
        return bool(self._connection.run(f"SELECT to_regclass({name}) IS NOT NULL")[0][0])

    def _expression(self, terms: Sequence[str], labels: Sequence[str]) -> str:
        words = f"({' & '.join(terms)} | {_ANY_WORD})"
        return f"{words} & ({' | '.join(labels)})" if labels else words

    def _newest(self, wanted: str, before: int, limit: int) -> list[int]:
        asked = {"wanted": wanted, "before": before, "limit": limit}
        _, found, _ = self._connection.fetch_all(
            [(self._ALLOW, {}), (self._NEWEST, asked), (self._FORBID, {})]
        )
        return [position for (position,) in found]


def _fit_for_a_vector(terms: str) -> str:
    if terms.count(" ") < _MOST_VECTOR_TERMS:
        return terms
    labels = [term for term in terms.split() if term.startswith((OWNER, SESSION))]
    return " ".join([*labels, _ANY_WORD])


def index_on(connection: Connection) -> TextIndex:
    return (_Fts5 if connection.dialect.name == "sqlite" else _Gin)(connection)
