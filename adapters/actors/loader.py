"""Loads streams into the cache. All that is asked for meanwhile goes into the next request."""

from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import Any

import trio

from turnlog.adapters.actors import cache
from turnlog.adapters.actors.alarm import Alarm
from turnlog.adapters.actors.host_state import HostState

_STREAMS_A_REQUEST = 256


class _Request:
    def __init__(self) -> None:
        self.streams: set[str] = set()
        self.errors: dict[str, Exception] = {}
        self.done = trio.Event()


class Loader:
    def __init__(self, state: HostState, off_loop: Callable[[Any], Awaitable[Any]]) -> None:
        self._state, self._off_loop = state, off_loop
        self._requests: list[_Request] = []
        self._due = Alarm()

    async def load(self, streams: Collection[str]) -> None:
        """Raises if one of them cannot be read."""
        if errors := await self.try_loading(streams):
            raise next(iter(errors.values()))

    async def try_loading(self, streams: Collection[str]) -> dict[str, Exception]:
        if not self._requests or len(self._requests[-1].streams) >= _STREAMS_A_REQUEST:
            self._requests.append(_Request())
            self._due.ring()
        request = self._requests[-1]
        request.streams.update(streams)
        await request.done.wait()
        return {stream: request.errors[stream] for stream in streams if stream in request.errors}

    async def run(self) -> None:
        while True:
            await self._due.wait()
            while self._requests:
                await self._serve(self._requests.pop(0))

    async def _serve(self, request: _Request) -> None:
        try:
            found = await self._off_loop(partial(self._read, request.streams))
        except Exception as error:
            found = dict.fromkeys(request.streams, error)
        known = self._state.cache
        for stream, entry in found.items():
            if isinstance(entry, Exception):
                request.errors[stream] = entry
                known.drop([stream])
            elif stream in request.streams or not _is_as_new(known.get(stream), entry):
                known.put({stream: entry})
        request.done.set()

    def _read(self, streams: Collection[str]) -> dict[str, cache.CachedStream | Exception]:
        with self._state.database.reading(snapshot=False) as connection:
            return cache.load(connection, streams)


def _is_as_new(known: cache.CachedStream | None, loaded: cache.CachedStream) -> bool:
    """A root that came along with a session must not displace one that knows its thoughts."""
    return (
        known is not None
        and known.epoch == loaded.epoch
        and (known.aggregate.version >= loaded.aggregate.version)
    )
