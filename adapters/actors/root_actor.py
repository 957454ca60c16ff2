"""The actor that takes one root's commands in order, reads what they need and decides them."""

import random
from collections import deque
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import Protocol, TypeVar

import trio

from turnlog.adapters.actors.alarm import Alarm
from turnlog.adapters.actors.calls import PendingCommand
from turnlog.adapters.actors.committer import Committer, Submission, may_be_one_commands_fault
from turnlog.adapters.actors.failures import as_public
from turnlog.adapters.actors.host_state import HostState
from turnlog.adapters.actors.read_set import NeedsOwnWrites, NeedsReads, NotCached
from turnlog.adapters.actors.unit_of_work import UnitOfWork, decide
from turnlog.adapters.sql.change import Assumption, Check
from turnlog.domain.deciding.batches import CommandBatch

T = TypeVar("T")

RACES_BEFORE_LOCKING = 32
LONGEST_BACKOFF = 0.016  # Seconds. Hosts that race for one root pause at random, so that each wins.
_RACES_BEFORE_BACKOFF = 3
_PATIENCE = 3.0  # Seconds of lost races after which even a slow decision takes the lock.
_COMMANDS_A_CHANGE, _BYTES_A_CHANGE = 64, 2**20  # An actor's fair share of one commit.
_MESSAGES_ON_THE_LOOP = 128  # More would hold up the other actors, so they go to a thread.
_LOADS_ON_THE_LOOP = 2
_LARGEST_REQUEST = 128 * 2**20


class Surroundings(Protocol):
    """What an actor needs of its host."""

    state: HostState
    committer: Committer

    def load(self, streams: Collection[str]) -> Awaitable[object]:
        """Bring streams into the cache, in one request together with other actors' streams."""

    def off_loop(self, function: Callable[[], T]) -> Awaitable[T]: ...
    def answer(self, commands: list[PendingCommand], *, withdrawn: bool = False) -> None: ...


class RootActor:
    """It has one change on its way at a time, and decides the next from what that one left."""

    def __init__(self, host: Surroundings) -> None:
        self._host = host
        self._mailbox: deque[PendingCommand] = deque()
        self._taken: list[PendingCommand] = []  # These can no longer be withdrawn.
        self._broken: list[Assumption] = []
        self._races_lost, self._first_loss = 0, 0.0
        self._guessing = True
        self._busy = self._retired = False
        self._alarm = Alarm()

    @property
    def idle(self) -> bool:
        return not (self._mailbox or self._taken or self._busy)

    def send(self, pending: PendingCommand) -> None:
        self._mailbox.append(pending)
        if not self._busy and len(self._mailbox) == 1:
            self._alarm.ring()

    def retire(self) -> None:
        self._retired = True
        self._alarm.ring()

    def settled(self, count: int) -> None:
        """The first `count` commands that it has taken were answered."""
        del self._taken[:count]
        self._races_lost, self._guessing = 0, True
        self._go_on()

    def decide_again(self, broken: list[Assumption]) -> None:
        """Its change did not commit. These assumptions, if any, had ceased to hold."""
        self._broken = broken
        if broken and not self._races_lost:
            self._first_loss = trio.current_time()
        self._races_lost += bool(broken)
        self._go_on()

    async def run(self) -> None:
        while True:
            await self._alarm.wait()
            if self._retired:
                return
            if not self._busy and self._take_mail():
                self._busy = True
                await self._submit()

    def _go_on(self) -> None:
        self._busy = False
        if self._mailbox or self._taken:
            self._alarm.ring()

    def _take_mail(self) -> bool:
        if not self._taken:
            size, withdrawn = 0, []
            while (
                self._mailbox and len(self._taken) < _COMMANDS_A_CHANGE and size < _BYTES_A_CHANGE
            ):
                pending = self._mailbox.popleft()
                if pending.take():
                    self._taken.append(pending)
                    size += pending.size
                else:
                    withdrawn.append(pending)
            if withdrawn:
                self._host.answer(withdrawn, withdrawn=True)
        return bool(self._taken)

    async def _submit(self) -> None:
        """Apart from `run`, whose locals would keep the last commands alive while it waits."""
        submission = None
        try:
            if self._broken:
                await self._catch_up()
            if not self._needs_lock(self._taken[0]):
                work = await self._decide()
                change = work.change()
                submission = Submission(self, work.pending, work.decided(), change)
        except NeedsOwnWrites:
            pass
        except Exception as error:  # The database is away, or what it holds cannot be loaded.
            self._fail(error)
            return
        self._host.committer.submit(submission or Submission(self, self._taken[:1], None, None))

    def _fail(self, error: Exception) -> None:
        """If the database is away, all that wait fail too, or each would wait for it in turn."""
        failed, withdrawn = self._taken[:1], list[PendingCommand]()
        if not may_be_one_commands_fault(error):
            while self._mailbox:
                pending = self._mailbox.popleft()
                (self._taken if pending.take() else withdrawn).append(pending)
            failed = self._taken[:]
        for pending in failed:
            pending.error = as_public(error, pending)
        self.settled(len(failed))
        self._host.answer(withdrawn, withdrawn=True)
        self._host.answer(failed)

    def _needs_lock(self, pending: PendingCommand) -> bool:
        if isinstance(pending.command, CommandBatch):
            log_wide = pending.size > _LARGEST_REQUEST
        else:
            log_wide = pending.command.log_wide
        if self._races_lost > _RACES_BEFORE_BACKOFF and not log_wide:
            waited = trio.current_time() - self._first_loss
            return self._races_lost >= RACES_BEFORE_LOCKING or waited > _PATIENCE
        return log_wide

    async def _catch_up(self) -> None:
        """Reload the streams that have moved on. After any other wrong guess, stop guessing."""
        broken, self._broken = self._broken, []
        if self._races_lost > _RACES_BEFORE_BACKOFF and LONGEST_BACKOFF:
            await trio.sleep(random.uniform(0, min(2**self._races_lost / 8000, LONGEST_BACKOFF)))
        checks = {assumed.check for assumed in broken}
        if Check.EPOCH in checks:
            self._host.state.cache.clear()
        if checks - {Check.STREAM, Check.EPOCH}:
            self._guessing = False
        if moved := [assumed.name for assumed in broken if assumed.check is Check.STREAM]:
            await self._host.load(moved)

    async def _decide(self) -> UnitOfWork:
        """From the cache if that is enough, and otherwise on a thread that reads the database."""
        taken = self._sharing_a_change()
        for _ in range(_LOADS_ON_THE_LOOP + 1):
            if sum([pending.messages for pending in taken]) > _MESSAGES_ON_THE_LOOP:
                break
            try:
                return decide(self._host.state, taken, None, guessing=self._guessing)
            except NotCached as missing:
                await self._host.load([missing.stream])
            except NeedsReads:
                break
        return await self._host.off_loop(partial(self._decide_with_reads, taken))

    def _decide_with_reads(self, taken: list[PendingCommand]) -> UnitOfWork:
        with self._host.state.database.reading(snapshot=False) as connection:
            return decide(self._host.state, taken, connection, guessing=self._guessing)

    def _sharing_a_change(self) -> list[PendingCommand]:
        for count, pending in enumerate(self._taken):
            if pending.alone or (count and self._needs_lock(pending)):
                return self._taken[: max(count, 1)]
        return self._taken[:]
