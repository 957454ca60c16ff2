"""One open log in one process: it routes orders to actors, which it starts and retires."""

from collections.abc import Awaitable, Callable

import trio

from turnlog.adapters.actors.committer import Committer
from turnlog.adapters.actors.root_actor import CachedState, RootActor
from turnlog.adapters.actors.ticket import Job, Order, Ticket
from turnlog.adapters.sql.database import closed
from turnlog.adapters.sql.store import Store
from turnlog.domain.aggregates.session import Session
from turnlog.domain.frozen import Frozen

_IDLE_ACTORS = 1024


class Stats(Frozen):
    """What a host is doing now, and how its commands have been grouped into commits so far."""

    actors: int
    waiting: int
    commands: int
    commits: int
    last_batch: int
    largest_batch: int


class Host:
    """Lives in one trio run. Only `stats` may be called from another thread."""

    def __init__(self, store: Store, nursery: trio.Nursery) -> None:
        self.store = store
        self._nursery, self._state = nursery, CachedState(store)
        self._actors: dict[str, RootActor] = {}
        self._committer = Committer(store, self._answered, on_quiet=self._retire_idle)
        self._committing = trio.CancelScope()
        self._drained: trio.Event | None = None
        self._waiting = self._commands = self._commits = self._last = self._largest = 0
        self.spawn(self._commit)

    def post(self, ticket: Ticket) -> None:
        if self._drained is not None:
            refuse(ticket)
        elif isinstance(ticket, Order):
            self._waiting += 1
            self._actor_for(ticket.command.subject).send(ticket)
        elif isinstance(ticket, Job) and ticket.take():
            self.spawn(ticket.run)

    def spawn(self, task: Callable[[], Awaitable[None]]) -> None:
        start(self._nursery, task)

    async def drain(self) -> None:
        """Take no more orders, and answer those already posted."""
        self._drained = trio.Event()
        if self._waiting:
            await self._drained.wait()
        self._committing.cancel()
        self._retire_idle()

    def stats(self) -> Stats:
        return Stats(
            actors=len(self._actors),
            waiting=self._waiting,
            commands=self._commands,
            commits=self._commits,
            last_batch=self._last,
            largest_batch=self._largest,
        )

    def _actor_for(self, subject: str) -> RootActor:
        """A session that is not cached stands for its own root until it has been loaded."""
        session = self.store.cache.get(f"session:{subject}")
        root_id = (session.root_id if type(session) is Session else None) or subject
        actor = self._actors.get(root_id)
        if actor is None:
            actor = self._actors[root_id] = RootActor(self._state, self._submit)
            self.spawn(actor.run)
        return actor

    def _submit(self, actor: RootActor, orders: list[Order], withdrawn: int) -> None:
        if orders:
            self._committer.submit(actor, orders, alone=len(orders) == self._waiting)
        if withdrawn:
            self._no_longer_waiting(withdrawn)

    async def _commit(self) -> None:
        with self._committing:
            await self._committer.run()

    def _answered(self, size: int) -> None:
        self._commands += size
        self._commits += 1
        self._last, self._largest = size, max(size, self._largest)
        self._no_longer_waiting(size)
        if len(self._actors) > _IDLE_ACTORS + self._waiting:
            self._retire_idle()

    def _no_longer_waiting(self, count: int) -> None:
        self._waiting -= count
        if self._drained is not None and not self._waiting:
            self._drained.set()

    def _retire_idle(self) -> None:
        for root_id in [root_id for root_id, actor in self._actors.items() if actor.idle]:
            self._actors.pop(root_id).retire()


def start(nursery: trio.Nursery, task: Callable[[], Awaitable[None]]) -> None:
    """Start a task that Ctrl-C passes by. Were it to die, its callers would wait for ever."""
    nursery.start_soon(_uninterrupted, task, name=task)


@trio.lowlevel.enable_ki_protection
async def _uninterrupted(task: Callable[[], Awaitable[None]]) -> None:
    await task()


def refuse(ticket: Ticket) -> None:
    if ticket.take():
        ticket.finish(error=closed())
