"""Commits many callers' commands in one transaction, and caches the aggregates that result."""

import logging
from collections.abc import Sequence
from itertools import count, islice

from sqlalchemy import select

from turnlog.adapters.sql import keys
from turnlog.adapters.sql.application import Conversations
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.database import CommitInDoubt, Database
from turnlog.adapters.sql.proposals import Proposal, Settler, Work
from turnlog.adapters.sql.recorder import Transaction
from turnlog.adapters.sql.tables import events
from turnlog.adapters.sql.unit_of_work import UnitOfWork
from turnlog.domain.aggregates.aggregate import Aggregate
from turnlog.domain.errors import InternalError, OutcomeUnknown, TurnlogError, Unavailable
from turnlog.projections.sessions import sessions
from turnlog.projections.storage.rows import Known
from turnlog.projections.storage.schema import Query, given

logger = logging.getLogger("turnlog")

CACHED_AGGREGATES = 10_000
_CACHED_ROWS = 2000
_WRITTEN_SINCE = Query(
    select(events.c.stream).where(events.c.position > given("position")).distinct()
)


class Store:
    """The database is the authority: under its lock, the cache first drops what others changed."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.application = Conversations(database)
        self.cache: dict[str, Aggregate] = {}  # Oldest first. Only `commit` changes it.
        self._cached_at: tuple[Connection, int] | None = None
        self._forgetting = False  # Not `_cached_at`, which a commit sets after it has let go.
        self._session_rows: Known = {}  # As of the last commit; any other host's spoils them.
        self._numbers = count(1)
        self._in_doubt: dict[tuple[str, str], str] = {}  # Callers' keys, to their attempts' keys.

    def commit(self, proposals: Sequence[Proposal]) -> None:
        """Give each proposal a result or an error. This raises nothing."""
        try:
            self._commit(proposals)
        except CommitInDoubt as doubt:
            for proposal in proposals:
                proposal.error = self._unknown(proposal, doubt)
        except Unavailable as error:
            logger.warning("A commit of %d commands failed: %s", len(proposals), error)
            for proposal in proposals:
                proposal.error = Unavailable(*error.args)
        except Exception as error:
            if len(proposals) == 1:
                proposals[0].error = _as_public(error, proposals[0].command)
            else:  # One of them spoilt the transaction. Let it fail alone.
                for proposal in proposals:
                    self.commit([proposal])

    def forget(self) -> None:
        """Have the next commit start from an empty cache. Call it under the log-wide lock."""
        self._forgetting = True

    def _commit(self, proposals: Sequence[Proposal]) -> None:
        with self.application.recorder.transaction() as transaction:
            self._catch_up(transaction)
            work = UnitOfWork(self.database, self.application, transaction, self.cache)
            settler = Settler(work, self._numbers, self._in_doubt)
            for proposal in proposals:
                settler.settle(proposal)
            work.project()
            session_rows = transaction.rows.known(sessions)
        if len(session_rows) <= _CACHED_ROWS:
            self._session_rows = session_rows
        for stream, aggregate in work.aggregates.items():
            self.cache.pop(stream, None)
            self.cache[stream] = aggregate
        if len(self.cache) > CACHED_AGGREGATES:
            for stream in list(islice(self.cache, len(self.cache) - CACHED_AGGREGATES * 9 // 10)):
                del self.cache[stream]
        self._cached_at = transaction.connection, transaction.position
        if self._in_doubt:
            for proposal in proposals:
                self._in_doubt.pop((proposal.command.subject, proposal.command.key or ""), None)

    def _catch_up(self, transaction: Transaction) -> None:
        if self._forgetting:
            self._cached_at, self._forgetting = None, False
        connection, position = self._cached_at or (None, 0)
        behind = transaction.position - position
        if connection is not transaction.connection or not 0 <= behind < CACHED_AGGREGATES:
            self.cache.clear()
        elif behind:
            for stream in transaction.rows.scalars(_WRITTEN_SINCE, position=position):
                self.cache.pop(stream, None)
        else:
            transaction.rows.assume(sessions, self._session_rows)
        self._session_rows = {}  # They are changed in place, so only a commit hands them back.
        self._cached_at = transaction.connection, transaction.position

    def _unknown(self, proposal: Proposal, doubt: CommitInDoubt) -> TurnlogError:
        command = proposal.command
        if proposal.attempt is None:
            return Unavailable(f"The commit failed: {doubt}. Nothing was changed. Try again.")
        number, position = proposal.attempt
        can_win = proposal.result.created  # A repeat can write too, by ending an orphaned turn.
        host = self.database.host_id
        attempt = keys.attempt_key(command.subject, host, number, position if can_win else 0)
        if command.key is not None and can_win:
            self._in_doubt[command.subject, command.key] = attempt
        key = command.key or attempt
        return OutcomeUnknown(
            f"The commit got no answer: {doubt}. Repeat the command with key={key!r} to settle it.",
            key,
        )


def _as_public(error: Exception, command: Work) -> TurnlogError:
    if isinstance(error, TurnlogError):
        return error
    name, cause = type(command).__name__, type(error).__name__
    logger.error("%s failed with %s", name, cause)
    public = InternalError(f"{name} failed with {cause}, and had no effect. Please report this.")
    public.__cause__ = error
    return public
