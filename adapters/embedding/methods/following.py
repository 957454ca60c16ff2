"""Projections that follow the log: the search index, and the host's own."""

from functools import partial

import trio

from turnlog.adapters.embedding.handle import LogHandle
from turnlog.adapters.followers import indexing
from turnlog.adapters.sql import erasure
from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.replay import Progress


def scrub(database: Database) -> None:
    erasure.scrub(database, indexing.forget_erased)


class FollowingMethods(LogHandle):
    async def enable_search_index(self, *, progress: Progress | None = None) -> None:
        """Give the log a search index, and return once it has caught up. Writers go on meanwhile.

        It stays on, for every host. Searches give the same hits with it as without.
        """
        self._require_whole_log()
        await self._waiter().in_thread(
            partial(indexing.enable, self._engine.host.database, progress)
        )

    async def run_projection(self) -> None: ...

    def _start_indexer(self) -> None:
        indexer = indexing.Indexer(self._engine.host.database)
        self.read._wake_indexer = indexer.wake
        self._engine.host.observers.append(lambda work: indexer.count(len(work.events)))
        self._engine.before_close[indexer] = partial(
            trio.to_thread.run_sync, indexer.close, limiter=trio.CapacityLimiter(1)
        )
