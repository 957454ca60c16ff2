"""Commits many callers' commands in one transaction, and caches the aggregates that result."""

import logging
from collections.abc import Sequence
from itertools import count, islice
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import select

from turnlog.adapters.sql import keys
from turnlog.adapters.sql.application import Conversations
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.database import CommitInDoubt, Database
from turnlog.adapters.sql.recorder import Envelope, Transaction
from turnlog.adapters.sql.tables import events
from turnlog.adapters.sql.unit_of_work import UnitOfWork
from turnlog.domain.aggregates.aggregate import Aggregate
from turnlog.domain.commands.sessions import ExpectVersion
from turnlog.domain.decision import Command, Decision, Result
from turnlog.domain.errors import InternalError, OutcomeUnknown, TurnlogError, Unavailable
from turnlog.projections.rows import Known
from turnlog.projections.schema import Query, given
from turnlog.projections.sessions import sessions

logger = logging.getLogger("turnlog")

CACHED_AGGREGATES = 10_000
_CACHED_ROWS = 2000
_WRITTEN_SINCE = Query(
    select(events.c.stream).where(events.c.position > given("position")).distinct()
)


class Step(NamedTuple):
    command: Command[Any]
    source_time: int | None = None


class Steps(NamedTuple):
    """Commands that commit together or not at all. Each sees what those before it did."""

    subject: str
    key: str | None
    steps: Sequence[Step]


Work: TypeAlias = Command[Any] | Steps


class Proposal:
    """A command on its way to being committed, with its actor's decision if it made one."""

    __slots__ = ("attempt", "command", "decision", "error", "on_behalf_of", "result")

    def __init__(self, command: Work, on_behalf_of: str | None = None) -> None:
        self.command, self.on_behalf_of = command, on_behalf_of
        self.decision: Decision | None = None
        self.result: Any = None
        self.error: TurnlogError | None = None
        self.attempt: tuple[int, int] | None = None  # Its number and position, if it wrote.


class Store:
    """The database is the authority: under its lock, the cache first drops what others changed."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.application = Conversations(database)
        self.cache: dict[str, Aggregate] = {}  # Oldest first. Only `commit` changes it.
        self._cached_at: tuple[Connection, int] | None = None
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
        self._cached_at = None

    def _commit(self, proposals: Sequence[Proposal]) -> None:
        with self.application.recorder.transaction() as transaction:
            self._catch_up(transaction)
            work = UnitOfWork(self.database, self.application, transaction, self.cache)
            for proposal in proposals:
                self._apply(work, proposal)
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
        for proposal in proposals if self._in_doubt else ():
            self._in_doubt.pop((proposal.command.subject, proposal.command.key or ""), None)

    def _catch_up(self, transaction: Transaction) -> None:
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

    def _apply(self, work: UnitOfWork, proposal: Proposal) -> None:
        command, decision = proposal.command, proposal.decision
        proposal.decision = proposal.error = proposal.attempt = None
        if decision is not None and work.still_holds(decision):
            self._record(work, proposal, decision, None, None)
            return
        won = self._has_won(work, command)
        try:
            if isinstance(command, Steps):
                proposal.result = Result(created=won or self._decide_each(work, proposal, command))
            else:
                proposal.result = self._decide(work, proposal, Step(command))
        except TurnlogError as refusal:
            if proposal.attempt is not None:  # Part of a batch is written, and must be undone.
                raise
            proposal.error = refusal
            return
        if won:
            proposal.result = proposal.result.model_copy(update={"created": True})

    def _decide(self, work: UnitOfWork, proposal: Proposal, step: Step) -> Result:
        command, decision = step.command, Decision(work)
        result: Result = decision.run(command)
        unused = command.key is not None and not decision.earlier
        key = keys.stored_key(command.subject, command.key or "") if unused else None
        self._record(work, proposal, decision, step.source_time, key)
        return result

    def _decide_each(self, work: UnitOfWork, proposal: Proposal, batch: Steps) -> bool:
        """A batch's key gives one to each step. Its conditions were met if it landed before."""
        steps = batch.steps
        if batch.key is not None:
            steps = [
                Step(c.model_copy(update={"key": c.key or f"{batch.key}/{n}"}), time)
                for n, (c, time) in enumerate(steps)
            ]
            if any(work.index.events_of(c.subject, c.key or "") for c, _ in steps):
                steps = [step for step in steps if type(step.command) is not ExpectVersion]
        return sum(self._decide(work, proposal, step).created for step in steps) > 0

    def _record(
        self,
        work: UnitOfWork,
        proposal: Proposal,
        decision: Decision,
        source_time: int | None,
        key: str | None,
    ) -> None:
        if decision.events or decision.kept or decision.dropped:
            number = next(self._numbers)
            if proposal.attempt is None or (decision.events and not proposal.attempt[1]):
                proposal.attempt = number, work.transaction.position + 1 if decision.events else 0
            work.record(decision, Envelope(number, proposal.on_behalf_of, source_time, key))

    def _has_won(self, work: UnitOfWork, command: Work) -> bool:
        """Whether this repeats an attempt whose outcome was unknown, and that did commit."""
        if command.key is None:
            return False
        attempt = self._in_doubt.get((command.subject, command.key), command.key)
        return keys.landed(work.transaction.rows, command.subject, attempt) is not None

    def _unknown(self, proposal: Proposal, doubt: CommitInDoubt) -> TurnlogError:
        command = proposal.command
        if proposal.attempt is None:
            return Unavailable(f"The commit failed: {doubt}. Nothing was changed. Try again.")
        key = attempt = keys.attempt_key(command.subject, self.database.host_id, *proposal.attempt)
        if command.key is not None:
            key, self._in_doubt[command.subject, command.key] = command.key, attempt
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
