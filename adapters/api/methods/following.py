"""Projections that follow the log: the search index, and the host's own."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import trio
from sqlalchemy import Connection, Engine

from turnlog.adapters.api.handle import LogHandle
from turnlog.adapters.api.waiters import AsyncioWaiter, T
from turnlog.adapters.followers import indexing
from turnlog.adapters.followers.host_projection import (
    EVENTS_A_TRANSACTION,
    Handler,
    HostProjection,
    Reset,
)
from turnlog.adapters.sql import erasure
from turnlog.adapters.sql.database import Backups, Database
from turnlog.adapters.sql.replay import Progress
from turnlog.adapters.streaming.signal import Wait
from turnlog.domain.errors import Closed, InvalidInput
from turnlog.domain.values.ids import check_flag, check_id

if TYPE_CHECKING:  # Importing it needs greenlet.
    from sqlalchemy.ext.asyncio import AsyncEngine


def scrub(database: Database) -> Backups:
    return erasure.scrub(database, indexing.forget_erased)


class FollowingMethods(LogHandle):
    async def enable_search_index(self, *, progress: Progress | None = None) -> None:
        """Give the log a search index, and return once it has caught up. Writers go on meanwhile.

        It stays on, for every host. Searches give the same hits with it as without.
        """
        self._require_whole_log()
        if self._engine.host.database.keys:
            raise InvalidInput("An encrypted log has no search index, which would hold its words.")
        await self._waiter().in_thread(
            partial(indexing.enable, self._engine.host.database, progress)
        )

    async def run_projection(
        self,
        name: str,
        engine: "Engine | AsyncEngine",
        handler: Handler,
        *,
        follow: bool = True,
        reset: Reset | None = None,
    ) -> None:
        """Call `handler(event, connection)` for each event, with its text, once and in order.

        The position commits with the handler's writes in `engine`'s database, so crashes and other
        hosts that run the same `name` repeat nothing. It runs until it is cancelled or the log is
        closed, or without `follow` until it has caught up. What the handler raises is raised here.

        `reset(connection)` empties the projection's tables, in the commit that sets it back to 0.
        """
        self._require_whole_log()
        projection = HostProjection(check_id(name, "name"), handler, reset)
        end = None if check_flag(follow, "follow") else await self.read.position()
        await self._with_connection(engine, projection.start)
        reached = await self._with_connection(engine, projection.reached)
        if position := reached.notification_id:
            projection.require_same_log(
                reached, await self.read.events(after=position - 1, limit=1)
            )
        watcher = self.read._views.watcher
        with watcher.following():
            while end is None or position < end:
                rings = watcher.moved.rings
                try:
                    events = await self.read.events(
                        after=position, limit=EVENTS_A_TRANSACTION, bodies=True
                    )
                except Closed:
                    if follow:
                        return
                    raise
                if events:
                    await self._with_connection(engine, partial(projection.handle, events=events))
                else:
                    await self._waiter().wait(watcher.moved, Wait(rings))
                position = (await self._with_connection(engine, projection.reached)).notification_id

    async def _with_connection(
        self, engine: "Engine | AsyncEngine", work: Callable[[Connection], T]
    ) -> T:
        waiter = self._waiter()
        if isinstance(engine, Engine):
            return await waiter.in_thread(partial(_connected, engine, work))
        if not (hasattr(engine, "sync_engine") and isinstance(waiter, AsyncioWaiter)):
            raise InvalidInput(
                "engine must be a SQLAlchemy Engine, or under asyncio an AsyncEngine."
            )
        async with engine.connect() as connection:
            return await connection.run_sync(work)

    def _start_indexer(self) -> None:
        indexer = indexing.Indexer(self._engine.host.database)
        self.read._wake_indexer = indexer.wake
        self._engine.host.observers.append(lambda done: indexer.count(len(done.events)))
        self._engine.before_close[indexer] = partial(
            trio.to_thread.run_sync, indexer.close, limiter=trio.CapacityLimiter(1)
        )


def _connected(engine: Engine, work: Callable[[Connection], T]) -> T:
    with engine.connect() as connection:
        return work(connection)
