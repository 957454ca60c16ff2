"""The one committer of a host: the changes of many actors go into one commit."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple, Protocol

import trio

from turnlog.adapters import telemetry
from turnlog.adapters.actors.calls import PendingCommand
from turnlog.adapters.actors.decided import Decided
from turnlog.adapters.actors.host_state import HostState
from turnlog.adapters.actors.unit_of_work import decide_under_lock
from turnlog.adapters.sql.change import Assumption, Change, CommitInfo, Stale
from turnlog.adapters.sql.database import CommitInDoubt, TooMuch
from turnlog.domain.errors import TurnlogError, Unavailable

logger = logging.getLogger("turnlog")

_COMMANDS_A_COMMIT, _BYTES_A_COMMIT = 512, 4 * 2**20
_QUIET_SECONDS = 1.0


class Proposer(Protocol):
    def settled(self, count: int) -> None: ...
    def decide_again(self, broken: list[Assumption]) -> None: ...


class Proposal(NamedTuple):
    """An actor's commands and their change. Without one, they are to be decided under the lock."""

    actor: Proposer
    commands: list[PendingCommand]
    decided: Decided | None
    change: Change | None


Verdict = CommitInfo | Stale | Decided | BaseException
"""What became of a proposal. One that was decided under the lock gives what it decided."""


class Committer:
    """Commits at once, never on a timer: the next group forms while a commit is on its way.

    It has a thread of its own, so the caller's loop never waits for the disk. `on_verdicts` is
    called on the loop.
    """

    def __init__(
        self, state: HostState, on_verdicts: Callable[[list[Proposal], list[Verdict]], None]
    ) -> None:
        self._state, self._on_verdicts = state, on_verdicts
        self._token = trio.lowlevel.current_trio_token()
        self.submitted: deque[Proposal] = deque()
        self._groups: SimpleQueue[list[Proposal] | None] = SimpleQueue()
        self._committing, self._began = False, 0.0
        threading.Thread(target=self._commit_groups, name="turnlog-commit", daemon=True).start()

    def dispatch(self, *, here: bool) -> None:
        """Start the next commit, unless one is on its way.

        A change may be committed `here`, on the loop, which saves two crossings between threads.
        """
        if self.submitted and not self._committing:
            self._committing, group = True, self._next_group()
            if here and group[0].change:
                self._answer(group, self._commit_and_report(group))
            else:
                self._groups.put(group)

    def stop(self) -> None:
        self._groups.put(None)

    def _next_group(self) -> list[Proposal]:
        """First come, first served, up to a size. Changes that share a subject go in turn."""
        group, later = [self.submitted.popleft()], []
        if (first := group[0].change) is None or not self.submitted:
            return group
        commands, size, subjects = len(group[0].commands), first.size, set(first.subjects)
        while self.submitted and commands < _COMMANDS_A_COMMIT:
            change = (proposal := self.submitted[0]).change
            if change is None or size + change.size > _BYTES_A_COMMIT:
                break
            self.submitted.popleft()
            if subjects.isdisjoint(change.subjects):
                group.append(proposal)
                commands, size = commands + len(proposal.commands), size + change.size
            else:
                later.append(proposal)
            subjects |= change.subjects
        self.submitted.extendleft(reversed(later))
        return group

    def _commit_groups(self) -> None:
        with suppress(trio.RunFinishedError):
            while (group := self._wait_for_group()) is not None:
                self._token.run_sync_soon(self._answer, group, self._commit_and_report(group))
                del group

    def _commit_and_report(self, group: list[Proposal]) -> list[Verdict]:
        self._began = time.perf_counter()
        verdicts = self._commit(group)
        try:
            self._report(group, verdicts, time.perf_counter() - self._began)
        except Exception:  # Whatever a handler or an exporter does, commits go on.
            return verdicts
        return verdicts

    def _commit(self, group: list[Proposal]) -> list[Verdict]:
        """This raises nothing. If one change may have spoilt the commit, each is tried alone."""
        try:
            changes = [each.change for each in group if each.change is not None]
            if not changes:
                return [decide_under_lock(self._state, group[0].commands[0])]
            database = self._state.database
            return list(
                database.keys.commit(database, changes)
                if database.keys
                else database.commit(changes)
            )
        except BaseException as error:
            if len(group) == 1 or not may_be_one_commands_fault(error):
                return [error] * len(group)
        return [verdict for proposal in group for verdict in self._commit([proposal])]

    def _wait_for_group(self) -> list[Proposal] | None:
        while True:
            try:
                return self._groups.get(timeout=_QUIET_SECONDS)
            except Empty:
                if time.perf_counter() - self._began < _QUIET_SECONDS:
                    continue
                with suppress(TurnlogError, MemoryError):  # The next quiet spell tries again.
                    self._state.database.keep_lock()

    def _report(self, group: list[Proposal], verdicts: list[Verdict], seconds: float) -> None:
        commands = stale = 0
        for proposal, verdict in zip(group, verdicts, strict=True):
            commands, stale = commands + len(proposal.commands), stale + (type(verdict) is Stale)
        telemetry.committed(seconds, commands, stale)
        if isinstance(verdicts[0], Unavailable):
            logger.warning("A commit of %d commands failed: %s", commands, verdicts[0])
        else:
            logger.debug("Committed a group of %d commands", commands)

    def _answer(self, group: list[Proposal], verdicts: list[Verdict]) -> None:
        self._committing = False
        self._on_verdicts(group, verdicts)


def may_be_one_commands_fault(error: BaseException) -> bool:
    """Otherwise it is the database that is away, and trying again at once would not help."""
    return isinstance(error, TooMuch) or not isinstance(error, Unavailable | CommitInDoubt)
