"""Starts a host in the caller's trio run or in a thread of its own, and stops it again."""

import logging
import os
import threading
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

import trio

from turnlog.adapters.actors.host import Host, refuse, start
from turnlog.adapters.actors.ticket import Job, Ticket
from turnlog.adapters.sql import erasure
from turnlog.adapters.sql.database import forked
from turnlog.adapters.sql.opening import Target, open_for_writing
from turnlog.adapters.sql.proposals import Proposal
from turnlog.adapters.sql.store import Store
from turnlog.domain.commands.recovering import Leave, Recover
from turnlog.domain.errors import TurnlogError, Unavailable

logger = logging.getLogger("turnlog")

WHOLE_LOG = "*"  # The subject of a command that is about no one session.


class Engine:
    """Post `opening()` first and `closing()` last.

    It is a system task, outside the caller's nurseries and cancel scopes, so that a commit is
    never cut short and the caller's exceptions are never wrapped in a group.
    """

    token: trio.lowlevel.TrioToken
    host: Host

    def __init__(self) -> None:
        self.before_close: dict[object, Callable[[], Awaitable[None]]] = {}
        self._nursery: trio.Nursery | None = None
        self._early: list[Ticket] = []
        self.is_open = self._ended = False
        self._finished = trio.Event()
        self._process = os.getpid()

    def start_here(self) -> None:
        self.token = trio.lowlevel.current_trio_token()
        trio.lowlevel.spawn_system_task(self._serve, name="turnlog")

    def start_in_thread(self) -> None:
        started = threading.Event()

        async def main() -> None:
            self.token = trio.lowlevel.current_trio_token()
            started.set()
            await self._serve()

        threading.Thread(target=trio.run, args=(main,), name="turnlog", daemon=True).start()
        started.wait()

    def runs_on_this_thread(self) -> bool:
        return trio.lowlevel.in_trio_run() and trio.lowlevel.current_trio_token() is self.token

    def was_inherited(self) -> bool:
        """Whether this is a forked child's copy, which has no thread behind it."""
        return os.getpid() != self._process

    def post(self, ticket: Ticket) -> None:
        """From the engine's own trio run."""
        if self.is_open:
            self.host.post(ticket)
        elif self._ended:
            refuse(ticket)
        elif self._nursery is None:
            self._early.append(ticket)
        elif isinstance(ticket, Job) and ticket.take():
            start(self._nursery, ticket.run)

    def post_from_afar(self, tickets: Iterable[Ticket]) -> None:
        """From any thread."""
        if self.was_inherited():
            for ticket in filter(Ticket.take, tickets):
                ticket.finish(error=forked())
            return
        try:
            self.token.run_sync_soon(self._post_all, tickets)
        except trio.RunFinishedError:
            for ticket in tickets:
                refuse(ticket)

    def opening(self, target: Target, timeout: float, *, recover: bool) -> Job:
        async def start_host() -> None:
            assert self._nursery is not None
            store = await trio.to_thread.run_sync(_open_store, target, timeout, recover)
            self.host, self.is_open = Host(store, self._nursery), True

        return Job(start_host)

    def closing(self) -> Job:
        return Job(self._close)

    async def _close(self) -> None:
        failures = []
        while self.before_close:
            try:
                await self.before_close.popitem()[1]()
            except TurnlogError as error:
                failures.append(error)
        was_open, self.is_open, self._ended = self.is_open, False, True
        try:
            if was_open:
                await self.host.drain()
                await trio.to_thread.run_sync(_close_store, self.host.store)
        finally:
            self._finished.set()
        if failures:
            raise failures[0]

    async def _serve(self) -> None:
        async with trio.open_nursery() as self._nursery:
            self._post_all(self._early)
            await self._finished.wait()

    def _post_all(self, tickets: Iterable[Ticket]) -> None:
        for ticket in tickets:
            self.post(ticket)


def _open_store(target: Target, timeout: float, recover: bool) -> Store:
    store = Store(open_for_writing(target, timeout))
    try:
        with suppress(Unavailable):  # It stays due, for the next purge or the next host.
            erasure.scrub(store.database)
        if recover:
            proposal = Proposal(Recover(subject=WHOLE_LOG))
            store.commit([proposal])
            if proposal.error is not None:
                raise proposal.error
            if proposal.result.created:
                counts = len(proposal.result.interrupted), len(proposal.result.abandoned)
                logger.warning("Recovery interrupted %d turns and abandoned %d drafts", *counts)
    except BaseException:
        store.database.close()
        raise
    logger.info("Opened %s as host %s", store.database.name, store.database.host_id)
    return store


def _close_store(store: Store) -> None:
    proposal = Proposal(Leave(subject=WHOLE_LOG))
    store.commit([proposal])
    if proposal.error is not None:
        logger.warning("Running turns are left to recovery: %s", proposal.error)
    store.database.close()
    logger.info("Closed %s", store.database.name)
