"""The actor that takes one root's commands in order, reads what they need and decides them."""

import random
from collections import deque
from collections.abc import Awaitable, Callable, Collection
from typing import Protocol, TypeVar

import trio

from turnlog.adapters.actors.calls import PendingCommand
from turnlog.adapters.actors.committer import Proposal, may_be_one_commands_fault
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

    def schedule(self, actor: "RootActor") -> None:
        """Have the actor `act` in the host's next step."""

    def load(self, streams: Collection[str]) -> Awaitable[object]:
        """Bring streams into the cache, in one request together with other actors' streams."""

    def spawn(self, task: Callable[[], Awaitable[None]]) -> None: ...
    def off_loop(self, function: Callable[[], T], *, limited: bool = True) -> Awaitable[T]: ...
    def submit(self, proposal: Proposal) -> None: ...
    def answer(self, commands: list[PendingCommand], *, withdrawn: bool = False) -> None: ...


class RootActor:
    """It has one change on its way at a time, and decides the next from what that one left.

    It lives while it has commands, and then calls `retire`. It takes a task of its own only when
    it has to wait for the database.
    """

    def __init__(self, host: Surroundings, retire: Callable[[], object]) -> None:
        self._host, self._retire = host, retire
        self.mailbox: deque[PendingCommand] = deque()
        self._taken: list[PendingCommand] = []  # These can no longer be withdrawn.
        self._races_lost, self._first_loss, self._loads = 0, 0.0, 0
        self._guessing = True

    def act(self) -> None:
        """Decide from the cache if that is enough, and otherwise go and read."""
        if not (self._taken or self._take_mail()):
            self._retire()
            return
        taken, messages = list[PendingCommand](), 0
        for pending in self._taken:
            if self._needs_lock(pending) or (taken and pending.alone):
                break
            taken.append(pending)
            messages += pending.messages
            if pending.alone:
                break
        try:
            if not taken:
                raise NeedsOwnWrites
            if messages > _MESSAGES_ON_THE_LOOP or self._loads > _LOADS_ON_THE_LOOP:
                raise NeedsReads
            self._submit(decide(self._host.state, taken, None, guessing=self._guessing))
        except NotCached as missing:
            self._loads += 1
            self._in_task(self._load, [missing.stream])
        except NeedsReads:
            self._in_task(self._decide_with_reads, taken)
        except Exception as error:
            self._fail(error)

    def settled(self, count: int) -> None:
        """The first `count` commands that it has taken were answered."""
        del self._taken[:count]
        self._races_lost, self._loads, self._guessing = 0, 0, True
        if self.mailbox or self._taken:
            self._host.schedule(self)
        else:
            self._retire()

    def decide_again(self, broken: list[Assumption]) -> None:
        """Its change did not commit. These assumptions, if any, had ceased to hold."""
        if broken and not self._races_lost:
            self._first_loss = trio.current_time()
        self._races_lost, self._loads = self._races_lost + bool(broken), 0
        self._in_task(self._catch_up, broken)

    def _take_mail(self) -> bool:
        size, withdrawn = 0, []
        while self.mailbox and len(self._taken) < _COMMANDS_A_CHANGE and size < _BYTES_A_CHANGE:
            pending = self.mailbox.popleft()
            if pending.take():
                self._taken.append(pending)
                size += pending.size
            else:
                withdrawn.append(pending)
        if withdrawn:
            self._host.answer(withdrawn, withdrawn=True)
        return bool(self._taken)

    def _needs_lock(self, pending: PendingCommand) -> bool:
        if isinstance(pending.command, CommandBatch):
            log_wide = pending.size > _LARGEST_REQUEST
        else:
            log_wide = pending.command.log_wide
        if self._races_lost > _RACES_BEFORE_BACKOFF and not log_wide:
            waited = trio.current_time() - self._first_loss
            return self._races_lost >= RACES_BEFORE_LOCKING or waited > _PATIENCE
        return log_wide

    def _submit(self, work: UnitOfWork) -> None:
        change = work.change()
        self._host.submit(Proposal(self, work.pending, work.decided(), change))

    def _fail(self, error: Exception) -> None:
        """If the database is away, all that wait fail too, or each would wait for it in turn."""
        failed, withdrawn = self._taken[:1], list[PendingCommand]()
        if isinstance(error, NeedsOwnWrites):  # It is decided under the lock instead.
            self._host.submit(Proposal(self, failed, None, None))
            return
        if not may_be_one_commands_fault(error):
            while self.mailbox:
                pending = self.mailbox.popleft()
                (self._taken if pending.take() else withdrawn).append(pending)
            failed = self._taken[:]
        for pending in failed:
            pending.error = as_public(error, pending)
        self.settled(len(failed))
        self._host.answer(withdrawn, withdrawn=True)
        self._host.answer(failed)

    def _in_task(self, work: Callable[[T], Awaitable[None]], argument: T) -> None:
        async def task() -> None:
            try:
                await work(argument)
            except Exception as error:
                self._fail(error)

        self._host.spawn(task)

    async def _load(self, streams: list[str]) -> None:
        if streams:
            await self._host.load(streams)
        self._host.schedule(self)

    async def _catch_up(self, broken: list[Assumption]) -> None:
        """Reload the streams that have moved on. After any other wrong guess, stop guessing."""
        if self._races_lost > _RACES_BEFORE_BACKOFF and LONGEST_BACKOFF:
            await trio.sleep(random.uniform(0, min(2**self._races_lost / 8000, LONGEST_BACKOFF)))
        checks = {assumed.check for assumed in broken}
        if Check.EPOCH in checks:
            self._host.state.cache.clear()
        if checks - {Check.STREAM, Check.EPOCH}:
            self._guessing = False
        await self._load([assumed.name for assumed in broken if assumed.check is Check.STREAM])

    async def _decide_with_reads(self, taken: list[PendingCommand]) -> None:
        def on_thread() -> UnitOfWork:
            with self._host.state.database.reading(snapshot=False) as connection:
                return decide(self._host.state, taken, connection, guessing=self._guessing)

        self._submit(await self._host.off_loop(on_thread))
