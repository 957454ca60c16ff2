"""Starts a host in the caller's trio run or in a thread of its own, and stops it again."""

import logging
import os
import threading
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

import trio

from turnlog.adapters import telemetry
from turnlog.adapters.actors.calls import Call, HostTask, PendingCommand
from turnlog.adapters.actors.host import Host, Stats, refuse, start
from turnlog.adapters.actors.tails import Tails
from turnlog.adapters.actors.timers import Timers
from turnlog.adapters.encryption.settings import Encryption
from turnlog.adapters.sql.database import Database, forked
from turnlog.adapters.sql.opening import open_for_writing
from turnlog.adapters.sql.targets import Target
from turnlog.domain.commands.recovering import Leave
from turnlog.domain.deciding.decision import WHOLE_LOG
from turnlog.domain.errors import TurnlogError, Unavailable

logger = logging.getLogger("turnlog")
T = TypeVar("T")


class Settings(NamedTuple):
    """The arguments of `open` that concern the host."""

    timeout: float
    lease: float
    recover: bool
    recover_every: float | None
    encryption: Encryption | None = None


class Engine:
    """Post `opening()` first and `closing()` last.

    It is a system task, outside the caller's nurseries and cancel scopes, so that a commit is
    never cut short and the caller's exceptions are never wrapped in a group.
    """

    token: trio.lowlevel.TrioToken
    host: Host
    timers: Timers

    def __init__(self) -> None:
        self.before_close: dict[object, Callable[[], Awaitable[None]]] = {}
        self._nursery: trio.Nursery | None = None
        self._early: list[Call] = []
        self._inbox, self._emptying = deque[Call](), threading.Lock()
        self.is_open = self._ended = self._own_loop = False
        self._finished = trio.Event()
        self._process = os.getpid()

    def start_here(self) -> None:
        self.token = trio.lowlevel.current_trio_token()
        trio.lowlevel.spawn_system_task(self._serve, name="turnlog")

    def start_in_thread(self) -> None:
        started, self._own_loop = threading.Event(), True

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

    def post(self, call: Call) -> None:
        """From the engine's own trio run."""
        if self.is_open:
            self.host.post(call)
        elif self._ended:
            refuse(call)
        elif self._nursery is None:
            self._early.append(call)
        elif isinstance(call, HostTask) and call.take():
            start(self._nursery, call.run)

    def post_threadsafe(self, calls: Sequence[Call]) -> None:
        """From any thread."""
        if self.was_inherited():
            for call in filter(Call.take, calls):
                call.finish(error=forked())
            return
        self._inbox.extend(calls)
        try:
            self.token.run_sync_soon(self._post_inbox)
        except trio.RunFinishedError:
            for call in self._emptied_inbox():
                refuse(call)

    def stats(self) -> Stats:
        """From any thread. Commands gather in the inbox while a lone commit holds up the loop."""
        return self.host.stats(sum(isinstance(call, PendingCommand) for call in self._inbox.copy()))

    def opening(
        self, target: Target, settings: Settings, scrub: Callable[[Database], object]
    ) -> HostTask:
        """`scrub` finishes any erasure that was cut short."""

        async def start_host() -> None:
            assert self._nursery is not None
            database, tails = await _in_thread(_open, target, settings)
            self.host = Host(database, tails, self._nursery, own_loop=self._own_loop)
            self.timers = Timers(self.host, settings.recover_every)
            try:
                with suppress(Unavailable):  # It stays due, for the next erasure or the next host.
                    await _in_thread(scrub, database)
                if settings.recover:
                    await self.timers.recover()
                    with suppress(TurnlogError):  # The timer tries again.
                        await self.timers.drop_old_deltas()
            except BaseException:
                await self._stop_host()
                raise
            self.host.start_counting()
            telemetry.backlogs.add(self._backlog)
            self.is_open = True
            logger.info("Opened %s as host %s", database.name, database.host_id)

        return HostTask(start_host)

    def closing(self, release: Callable[[], None] | None = None) -> HostTask:
        """`release` lets go of what readers hold. It runs last, and off the loop."""
        return HostTask(partial(self._close, release))

    async def _close(self, release: Callable[[], None] | None) -> None:
        failures = []
        while self.before_close:
            try:
                await self.before_close.popitem()[1]()
            except TurnlogError as error:
                failures.append(error)
        was_open, self.is_open, self._ended = self.is_open, False, True
        try:
            if was_open:
                await self._leave()
            if release is not None:
                await _in_thread(release)
        finally:
            self._finished.set()
        if failures:
            raise failures[0]

    async def _leave(self) -> None:
        try:
            await self.host.drain()
            await self.timers.send(*self.timers.buffers.everything())
            [leaving] = await self.timers.send(Leave(subject=WHOLE_LOG))
            if leaving.error is not None:
                logger.warning("Running turns are left to recovery: %s", leaving.error)
        finally:
            await self._stop_host()
        logger.info("Closed %s", self.host.database.name)

    async def _stop_host(self) -> None:
        self.timers.stop()
        await self.host.drain()
        self.host.stop()
        telemetry.backlogs.discard(self._backlog)
        await _in_thread(self.host.tails.close)
        await _in_thread(self.host.database.close)

    async def _serve(self) -> None:
        async with trio.open_nursery() as self._nursery:
            for call in self._early:
                self.post(call)
            await self._finished.wait()

    def _post_inbox(self) -> None:
        if self.is_open:
            self.host.step(self._emptied_inbox())
        else:
            for call in self._emptied_inbox():
                self.post(call)

    def _emptied_inbox(self) -> list[Call]:
        with self._emptying:  # As the loop ends, the callers' threads empty it too.
            return [self._inbox.popleft() for _ in range(len(self._inbox))]

    def _backlog(self) -> int:
        return self.stats().waiting


def _open(target: Target, settings: Settings) -> tuple[Database, Tails]:
    database = open_for_writing(target, settings.timeout, settings.lease, settings.encryption)
    try:
        return database, Tails(database)
    except BaseException:
        database.close()
        raise


async def _in_thread(function: Callable[..., T], *arguments: object) -> T:
    return await trio.to_thread.run_sync(function, *arguments, limiter=trio.CapacityLimiter(1))
