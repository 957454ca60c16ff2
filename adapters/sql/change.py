"""A change: what a decision assumed, its events and its rows, for either database."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from sqlalchemy import Table

from turnlog.projections.storage.rows import Row, Values, Writes, shape_of
from turnlog.projections.storage.schema import PROVISIONAL


class Check(StrEnum):
    """What a decision can assume. Each value is the SQL that is true if it no longer holds."""

    STREAM = (  # Its last event has this version and time. The time tells a restored fork apart.
        "coalesce((SELECT version || ':' || time FROM turnlog_events WHERE stream = :name "
        "ORDER BY version DESC LIMIT 1), '0:0') <> :detail"
    )
    EPOCH = "(SELECT epoch FROM turnlog_head WHERE id = 1) <> :number"

    ERASURES = "(SELECT erasures FROM turnlog_head WHERE id = 1) <> :number"

    # Absences
    NEW_KEY = "EXISTS (SELECT 1 FROM turnlog_events WHERE key = :name)"
    NO_RECEIPT = "EXISTS (SELECT 1 FROM turnlog_receipts WHERE subject = :name AND key = :detail)"
    NO_CREATION = "EXISTS (SELECT 1 FROM turnlog_creations WHERE session_id = :name)"
    NO_ATTEMPT = (
        "EXISTS (SELECT 1 FROM turnlog_events WHERE position > :number AND host = :name "
        "AND command = CAST(:detail AS bigint))"
    )
    NEW_TURN = "EXISTS (SELECT 1 FROM turnlog_turns WHERE session_id = :name AND id = :detail)"
    NEW_TURN_IN_LINEAGE = (
        "EXISTS (WITH RECURSIVE line(id) AS (SELECT CAST(:name AS text) COLLATE {C} UNION ALL "
        "SELECT (SELECT source_id FROM turnlog_copies c WHERE c.id = line.id) FROM line "
        "WHERE line.id IS NOT NULL) SELECT 1 FROM line WHERE (SELECT 1 FROM turnlog_turns t "
        "WHERE t.session_id = line.id AND t.id = :detail) = 1)"
    )
    NEW_MESSAGE_ID = (
        "EXISTS (WITH RECURSIVE line(id) AS (SELECT CAST(:name AS text) COLLATE {C} UNION ALL "
        "SELECT (SELECT source_id FROM turnlog_copies c WHERE c.id = line.id) FROM line "
        "WHERE line.id IS NOT NULL) SELECT 1 FROM line WHERE (SELECT 1 FROM turnlog_turns t "
        "WHERE t.session_id = line.id AND t.message_id = :detail LIMIT 1) = 1)"
    )
    NEW_SUBMISSION = (
        "EXISTS (SELECT 1 FROM turnlog_submissions WHERE session_id = :name AND id = :detail)"
    )

    # Answers of the index that no one stream stands behind
    MEMBERS = "(SELECT count(*) FROM turnlog_sessions WHERE family_id = :name) <> :number"
    CHILDREN = "(SELECT count(*) FROM turnlog_sessions WHERE parent_id = :name) <> :number"
    COPIES = "(SELECT count(*) FROM turnlog_copies WHERE source_id = :name) <> :number"
    PURGED = "(SELECT purged FROM turnlog_sessions WHERE id = :name) <> :number"
    FAMILY = (
        "(SELECT activity || ':' || details || ':' || current_id FROM turnlog_families "
        "WHERE id = :name) <> :detail"
    )
    HOLDS = "(SELECT coalesce(max(position), 0) FROM turnlog_holds) <> :number"
    BODY = (
        "(SELECT coalesce(erased_by, 0) FROM turnlog_bodies "
        "WHERE position = CAST(:name AS bigint)) <> :number"
    )
    NO_REDACTION = (
        "EXISTS (SELECT 1 FROM turnlog_events WHERE position > :number "
        "AND topic LIKE 'MessageRedacted/%')"
    )

    # What is written without events
    INPUT = "coalesce((SELECT version FROM turnlog_unsent WHERE session_id = :name), 0) <> :number"
    LAST_DELTA = (
        "coalesce((SELECT number FROM turnlog_deltas WHERE session_id = :name "
        "AND turn_id = :detail ORDER BY number DESC LIMIT 1), 0) <> :number"
    )
    DELTAS = "(SELECT count(*) FROM turnlog_deltas WHERE session_id = :name) <> :number"

    # Hosts and time
    ALIVE = "turnlog_alive(:name) <> (:number = 1)"
    BEFORE = "turnlog_now() >= :number"
    ORPHANS = (  # The name is this host's: on its own connection, its lock looks free.
        "(SELECT count(*) FROM turnlog_unfinished WHERE host IS NOT NULL "
        "AND kind <> 'unknown_submission' "
        "AND (due <= turnlog_now() OR host <> :name AND NOT turnlog_alive(host))) <> :number"
    )


class Assumption(NamedTuple):
    check: Check
    name: str = ""
    detail: str = ""
    number: int = 0


class NewEvent(NamedTuple):
    """An event as it is stored, less the position, the time and the hash that its commit gives."""

    stream: str
    version: int
    topic: str
    state: str
    source_time: int | None
    command: int
    on_behalf_of: str | None
    key: str | None
    digest: bytes | None


@dataclass(slots=True)
class Change:
    """It commits whole if every assumption holds, and otherwise not at all.

    The changes of one commit are checked first and written afterwards, so no two of them may
    share any of their `subjects`: the ids of all that they read or write.
    """

    assumptions: list[Assumption] = field(default_factory=list)
    events: list[NewEvent] = field(default_factory=list)
    writes: Writes = field(default_factory=Writes)
    subjects: set[str] = field(default_factory=set)
    size: int = 0  # About how many bytes it takes.


class CommitInfo(NamedTuple):
    """What a commit gave a change, in the order of `schema.Assigned`, and the log's epoch then."""

    position: int  # Its first event's.
    time: int
    day: int
    commit: int
    epoch: int

    def settled(self, table: Table, row: Row) -> Row:
        """A copy of a row, or of some of its columns, with each provisional number replaced."""
        row, assigned = row.copy(), shape_of(table).assigned
        for name in assigned.keys() & row:
            if (value := row[name]) and value >= PROVISIONAL:
                row[name] = value - PROVISIONAL + self[assigned[name]]
        return row

    def settled_values(self, table: Table, rows: Iterable[Values]) -> list[Values]:
        """The same for whole rows as tuples, or for keys, which are a row's first values."""
        settled, assigned = [], shape_of(table).assigned_at
        for row in map(list, rows):
            for index, kind in assigned:
                if index < len(row) and (value := row[index]) and value >= PROVISIONAL:
                    row[index] = value - PROVISIONAL + self[kind]
            settled.append(tuple(row))
        return settled


class Stale(NamedTuple):
    """The change was not committed, since these of its assumptions no longer hold."""

    broken: list[Assumption]


Outcome: TypeAlias = CommitInfo | Stale
