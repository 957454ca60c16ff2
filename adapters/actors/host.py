"""One open log in one process: its actors, and the committer that writes for them all."""

import logging
import math
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

import trio

from turnlog.adapters.actors.root_actor import CachedState, RootActor
from turnlog.adapters.actors.ticket import Job, Order, Ticket
from turnlog.adapters.sql.database import closed
from turnlog.adapters.sql.store import Store
from turnlog.domain.aggregates.session import Session
from turnlog.domain.errors import TurnlogError
from turnlog.domain.frozen import Frozen

logger = logging.getLogger("turnlog")

_IDLE_SECONDS = 1.0
_IDLE_ACTORS = 1024
_LARGEST_GROUP = 512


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
        self._submitted: deque[tuple[RootActor, list[Order]]] = deque()
        self._wake, self._stopped = trio.Event(), trio.Event()
        self._thread = trio.CapacityLimiter(1)  # So that the caller's own threads never starve it.
        self._closing = False
        self._waiting = self._commands = self._commits = self._last = self._largest = 0
        nursery.start_soon(self._commit_until_closed)

    def post(self, ticket: Ticket) -> None:
        if self._closing:
            refuse(ticket)
        elif isinstance(ticket, Order):
            self._waiting += 1
            self._actor_for(ticket.proposal.command.subject).send(ticket)
        elif isinstance(ticket, Job) and ticket.take():
            self._nursery.start_soon(ticket.run)

    def spawn(self, task: Callable[[], Awaitable[None]]) -> None:
        self._nursery.start_soon(task)

    async def drain(self) -> None:
        """Take no more orders, and answer those already posted."""
        self._closing = True
        self._wake.set()
        await self._stopped.wait()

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
            self._nursery.start_soon(actor.run)
        return actor

    def _submit(self, actor: RootActor, orders: list[Order], withdrawn: int) -> None:
        self._waiting -= withdrawn
        self._submitted.append((actor, orders))
        self._wake.set()

    async def _commit_until_closed(self) -> None:
        """Commit whatever is waiting, at once. Groups form while a commit is on its way."""
        while self._waiting or not self._closing:
            if self._submitted:
                await self._commit_group()
            else:
                await self._rest()
        for actor in self._actors.values():
            actor.retire()
        self._actors.clear()
        self._stopped.set()

    async def _commit_group(self) -> None:
        actors: list[RootActor] = []
        orders: list[Order] = []
        while self._submitted and len(orders) < _LARGEST_GROUP:
            actor, more = self._submitted.popleft()
            actors.append(actor)
            orders += more
        if orders:
            proposals = [order.proposal for order in orders]
            await trio.to_thread.run_sync(self.store.commit, proposals, limiter=self._thread)
            self._count(len(orders))
        for order in orders:
            order.finish(order.proposal.result, order.proposal.error)
        for actor in actors:
            actor.answered()
        if len(self._actors) > _IDLE_ACTORS + self._waiting:
            self._retire_idle()

    async def _rest(self) -> None:
        heartbeat = self.store.database.heartbeat
        self._wake = trio.Event()
        with trio.move_on_after(heartbeat or (_IDLE_SECONDS if self._actors else math.inf)):
            await self._wake.wait()
            return
        self._retire_idle()
        if heartbeat:
            with suppress(TurnlogError):  # The next beat tries again.
                await trio.to_thread.run_sync(self.store.database.keep_lock, limiter=self._thread)

    def _retire_idle(self) -> None:
        for root_id in [root_id for root_id, actor in self._actors.items() if actor.idle]:
            self._actors.pop(root_id).retire()

    def _count(self, size: int) -> None:
        logger.debug("Committed a group of %d commands", size)
        self._waiting -= size
        self._commands += size
        self._commits += 1
        self._last, self._largest = size, max(size, self._largest)


def refuse(ticket: Ticket) -> None:
    if ticket.take():
        ticket.finish(error=closed())
