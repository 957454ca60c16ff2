"""Loads streams into the cache. All that is asked for meanwhile goes into the next request."""

from collections.abc import Collection
from functools import partial

import trio

from turnlog.adapters.actors import cache
from turnlog.adapters.actors.root_actor import Surroundings

_STREAMS_A_REQUEST = 256


class _Request:
    def __init__(self) -> None:
        self.streams: set[str] = set()
        self.errors: dict[str, Exception] = {}
        self.done = trio.Event()


class Loader:
    def __init__(self, host: Surroundings) -> None:
        self._host = host
        self._requests: list[_Request] = []
        self._is_serving = False

    async def load(self, streams: Collection[str]) -> None:
        """Raises if one of them cannot be read."""
        if errors := await self.try_loading(streams):
            raise next(iter(errors.values()))

    async def try_loading(self, streams: Collection[str]) -> dict[str, Exception]:
        if not self._requests or len(self._requests[-1].streams) >= _STREAMS_A_REQUEST:
            self._requests.append(_Request())
        if not self._is_serving:
            self._is_serving = True
            self._host.spawn(self._serve_all)
        request = self._requests[-1]
        request.streams.update(streams)
        await request.done.wait()
        return {stream: request.errors[stream] for stream in streams if stream in request.errors}

    async def _serve_all(self) -> None:
        while self._requests:
            await self._serve(self._requests.pop(0))
        self._is_serving = False

    async def _serve(self, request: _Request) -> None:
        try:
            found = await self._host.off_loop(partial(self._read, request.streams), limited=False)
        except Exception as error:
            found = dict.fromkeys(request.streams, error)
        known = self._host.state.cache
        for stream, entry in found.items():
            if isinstance(entry, Exception):
                request.errors[stream] = entry
                known.drop([stream])
            elif stream in request.streams or not _is_as_new(known.get(stream), entry):
                known.put({stream: entry})
        request.done.set()

    def _read(self, streams: Collection[str]) -> dict[str, cache.CachedStream | Exception]:
        with self._host.state.database.reading(snapshot=False) as connection:
            return cache.load(connection, streams)


def _is_as_new(known: cache.CachedStream | None, loaded: cache.CachedStream) -> bool:
    """A root that came along with a session must not displace one that knows its thoughts."""
    return (
        known is not None
        and known.epoch == loaded.epoch
        and (known.aggregate.version >= loaded.aggregate.version)
    )
