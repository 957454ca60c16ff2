"""The one committer of a host: whatever its actors have submitted goes into one transaction."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple

import trio

from turnlog.adapters.actors.alarm import Alarm
from turnlog.adapters.actors.root_actor import RootActor
from turnlog.adapters.actors.ticket import Order, wake_callers
from turnlog.adapters.sql.store import Store
from turnlog.domain.errors import TurnlogError

logger = logging.getLogger("turnlog")

_LARGEST_GROUP = 512
_QUIET_SECONDS = 1.0


class _Group(NamedTuple):
    actors: list[RootActor]
    orders: list[Order]


class Committer:
    """Commits at once, never on a timer: the next group forms while a commit is on its way.

    It has a thread of its own, so the event loop never waits for the disk, and the caller's
    threads cannot starve it. `on_answered` and `on_quiet` are called on the loop.
    """

    def __init__(
        self, store: Store, on_answered: Callable[[int], None], on_quiet: Callable[[], None]
    ) -> None:
        self._store, self._on_answered, self._on_quiet = store, on_answered, on_quiet
        self._token = trio.lowlevel.current_trio_token()
        self._submitted: deque[tuple[RootActor, list[Order]]] = deque()
        self._groups: SimpleQueue[_Group | None] = SimpleQueue()
        self._due = Alarm()
        self._committing = False

    def submit(self, actor: RootActor, orders: list[Order], *, alone: bool) -> None:
        """If they are `alone` on the host, there is nothing to gather them with."""
        self._submitted.append((actor, orders))
        if alone:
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
        if self._committing or not self._submitted:
            return
        self._committing, group = True, _Group([], [])
        while self._submitted and len(group.orders) < _LARGEST_GROUP:
            actor, orders = self._submitted.popleft()
            group.actors.append(actor)
            group.orders.extend(orders)
        self._groups.put(group)

    def _commit_groups(self) -> None:
        with suppress(trio.RunFinishedError):
            while (group := self._next_group()) is not None:
                self._store.commit(group.orders)
                logger.debug("Committed a group of %d commands", len(group.orders))
                self._token.run_sync_soon(self._answer, group)

    def _next_group(self) -> _Group | None:
        while True:
            try:
                return self._groups.get(timeout=_QUIET_SECONDS)
            except Empty:
                self._token.run_sync_soon(self._on_quiet)
                with suppress(TurnlogError):  # The next quiet spell tries again.
                    self._store.database.keep_lock()

    def _answer(self, group: _Group) -> None:
        self._committing = False
        for actor in group.actors:
            actor.answered()
        self._on_answered(len(group.orders))
        wake_callers(group.orders)
        if self._submitted:
            self._due.ring()
