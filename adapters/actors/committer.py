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
from turnlog.adapters.actors.alarm import Alarm
from turnlog.adapters.actors.calls import PendingCommand
from turnlog.adapters.actors.decided import Decided
from turnlog.adapters.actors.host_state import HostState
from turnlog.adapters.actors.unit_of_work import decide_under_lock
from turnlog.adapters.sql.change import Assumption, Change, Numbers, Stale
from turnlog.adapters.sql.database import CommitInDoubt, TooMuch
from turnlog.domain.errors import TurnlogError, Unavailable

logger = logging.getLogger("turnlog")

_COMMANDS_A_COMMIT, _BYTES_A_COMMIT = 512, 4 * 2**20
_QUIET_SECONDS = 1.0


class Submitter(Protocol):
    def settled(self, count: int) -> None: ...
    def decide_again(self, broken: list[Assumption]) -> None: ...


class Submission(NamedTuple):
    """An actor's commands and their change. Without one, they are to be decided under the lock."""

    actor: Submitter
    commands: list[PendingCommand]
    decided: Decided | None
    change: Change | None


Verdict = Numbers | Stale | Decided | BaseException
"""What became of a submission. One that was decided under the lock gives what it decided."""


class Committer:
    """Commits at once, never on a timer: the next group forms while a commit is on its way.

    It has a thread of its own, so the caller's loop never waits for the disk. If the loop
    `may_block` and a command is alone on it, it commits right there, which saves two crossings
    between threads. `on_verdicts` and `on_quiet` are called on the loop.
    """

    def __init__(
        self,
        state: HostState,
        on_verdicts: Callable[[list[Submission], list[Verdict]], None],
        on_quiet: Callable[[], None],
        is_everything: Callable[[int], bool],
        may_block: Callable[[], bool],
    ) -> None:
        self._state, self._on_verdicts, self._on_quiet = state, on_verdicts, on_quiet
        self._is_everything, self._may_block = is_everything, may_block
        self._token = trio.lowlevel.current_trio_token()
        self._submitted: deque[Submission] = deque()
        self._groups: SimpleQueue[list[Submission] | None] = SimpleQueue()
        self._due = Alarm()
        self._committing, self._began = False, 0.0

    def submit(self, submission: Submission) -> None:
        is_alone = self._is_everything(len(submission.commands))
        if is_alone and self._may_block() and submission.change and not self._committing:
            self._answer([submission], self._commit_and_report([submission]))
            return
        self._submitted.append(submission)
        if is_alone:  # There is nothing to gather it with.
            self._dispatch()
        elif not self._committing:
            self._due.ring()

    async def run(self) -> None:
        """Runs until cancelled. As a task, it wakes after all the actors that woke together."""
        threading.Thread(target=self._commit_groups, name="turnlog-commit", daemon=True).start()
        try:
            while True:
                await self._due.wait()
                self._dispatch()
        finally:
            self._groups.put(None)

    def _dispatch(self) -> None:
        if self._submitted and not self._committing:
            self._committing = True
            self._groups.put(self._next_group())

    def _next_group(self) -> list[Submission]:
        """First come, first served, up to a size. Changes that share a subject go in turn."""
        group, later = [self._submitted.popleft()], []
        if (first := group[0].change) is None:
            return group
        commands, size, subjects = len(group[0].commands), first.size, set(first.subjects)
        while self._submitted and commands < _COMMANDS_A_COMMIT:
            change = (submission := self._submitted[0]).change
            if change is None or size + change.size > _BYTES_A_COMMIT:
                break
            self._submitted.popleft()
            if subjects.isdisjoint(change.subjects):
                group.append(submission)
                commands, size = commands + len(submission.commands), size + change.size
            else:
                later.append(submission)
            subjects |= change.subjects
        self._submitted.extendleft(reversed(later))
        return group

    def _commit_groups(self) -> None:
        with suppress(trio.RunFinishedError):
            while (group := self._wait_for_group()) is not None:
                self._token.run_sync_soon(self._answer, group, self._commit_and_report(group))
                del group

    def _commit_and_report(self, group: list[Submission]) -> list[Verdict]:
        self._began = time.perf_counter()
        verdicts = self._commit(group)
        with suppress(Exception):  # Whatever a handler or an exporter does, commits go on.
            self._report(group, verdicts, time.perf_counter() - self._began)
        return verdicts

    def _commit(self, group: list[Submission]) -> list[Verdict]:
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
        return [verdict for submission in group for verdict in self._commit([submission])]

    def _wait_for_group(self) -> list[Submission] | None:
        while True:
            try:
                return self._groups.get(timeout=_QUIET_SECONDS)
            except Empty:
                if time.perf_counter() - self._began < _QUIET_SECONDS:
                    continue
                self._token.run_sync_soon(self._on_quiet)
                with suppress(TurnlogError, MemoryError):  # The next quiet spell tries again.
                    self._state.database.keep_lock()

    def _report(self, group: list[Submission], verdicts: list[Verdict], seconds: float) -> None:
        commands = sum([len(each.commands) for each in group])
        telemetry.committed(seconds, commands, sum([type(each) is Stale for each in verdicts]))
        if isinstance(verdicts[0], Unavailable):
            logger.warning("A commit of %d commands failed: %s", commands, verdicts[0])
        else:
            logger.debug("Committed a group of %d commands", commands)

    def _answer(self, group: list[Submission], verdicts: list[Verdict]) -> None:
        self._committing = False
        self._on_verdicts(group, verdicts)
        if self._submitted:
            self._due.ring()


def may_be_one_commands_fault(error: BaseException) -> bool:
    """Otherwise it is the database that is away, and trying again at once would not help."""
    return isinstance(error, TooMuch) or not isinstance(error, Unavailable | CommitInDoubt)
