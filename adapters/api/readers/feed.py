"""Readers of the events themselves."""

from collections.abc import AsyncIterator

from turnlog.adapters.api.readers.base import ReaderBase, check_page_size
from turnlog.adapters.audit import feed
from turnlog.adapters.audit.feed import LoggedEvent, Selection
from turnlog.adapters.streaming.signal import Wait
from turnlog.domain.values.ids import check_count, check_flag, check_optional_id

_PAGE = 200


class FeedReaders(ReaderBase):
    async def position(self) -> int:
        """The position of the last event, or 0."""
        self._require_whole_log()
        return await self._read_events(feed.read_position)

    async def events(
        self,
        *,
        after: int = 0,
        limit: int = 1000,
        bodies: bool = False,
        session_id: str | None = None,
        owner: str | None = None,
    ) -> list[LoggedEvent]:
        """The events after a position, in order, or those of one session or one owner.

        With `bodies`, each has its text.
        """
        span = check_count(after, "after"), check_page_size(limit)
        return (
            await self._read_events(feed.read_events, *span, _selection(bodies, session_id, owner))
        ).events

    async def follow(
        self,
        *,
        after: int = 0,
        bodies: bool = False,
        session_id: str | None = None,
        owner: str | None = None,
    ) -> AsyncIterator[LoggedEvent]:
        """Yield what `events` gives, each once and in order, and then wait for more.

        It holds nothing between pages, so a slow follower slows no writer.
        """
        after, selection = check_count(after, "after"), _selection(bodies, session_id, owner)
        watcher = self._views.watcher
        with watcher.following():
            while True:
                rings = watcher.moved.rings
                found, after = await self._read_events(feed.read_events, after, _PAGE, selection)
                for event in found:
                    yield event
                if len(found) < _PAGE:
                    await self._waiter().wait(watcher.moved, Wait(rings))


def _selection(bodies: bool, session_id: str | None, owner: str | None) -> Selection:
    narrowed = check_optional_id(session_id, "session_id"), check_optional_id(owner, "owner")
    return Selection(check_flag(bodies, "bodies"), *narrowed)
