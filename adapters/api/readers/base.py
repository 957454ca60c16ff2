"""What every group of readers shares: the moment and the owner that they see, and the way there."""

import copy
import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Concatenate, Self

from turnlog.adapters.actors.tails import ONE_TAIL_BYTES
from turnlog.adapters.api.read_threads import Read
from turnlog.adapters.api.views import Views
from turnlog.adapters.api.waiters import BLOCKING, P, T, Waiter
from turnlog.adapters.audit.past import Subject
from turnlog.adapters.audit.replay import position_at
from turnlog.adapters.sql.database import Database, forked
from turnlog.adapters.sql.replay import reporting_damage
from turnlog.domain.deciding.decision import for_whole_log
from turnlog.domain.errors import InvalidInput
from turnlog.domain.values.ids import check_count, check_id, check_optional_count
from turnlog.domain.values.states import CreationProgress
from turnlog.projections.storage.projection import to_microseconds
from turnlog.projections.storage.view import View
from turnlog.projections.transcripts.tail import NotInTail, Recorder

_BYTES_ON_THE_LOOP = 2**18


class ReaderBase:
    def __init__(self, views: Views, waiter: Callable[[], Waiter]) -> None:
        self._views, self._waiter = views, waiter
        self._moment: tuple[int | None, int | None] | None = None  # A position, or a time.
        self._subject: Subject | None = None
        self._owner: str | None = None
        self._progress: dict[str, list[CreationProgress]] = {}  # Of creations this host is running.

    def at(self, position_or_time: int | datetime) -> Self:
        """The same readers, as of a position or of a time with a zone. They replay events."""
        past = copy.copy(self)
        if isinstance(position_or_time, datetime):
            past._moment = None, check_time(position_or_time, "time")
        else:
            past._moment = check_count(position_or_time, "position"), None
        past._progress = {}
        return past

    def _about(self, session_id: str, *, relatives: bool = False) -> Self:
        """These readers for one session, so that a past moment replays only what that needs."""
        if self._moment is None:
            return self
        narrowed = copy.copy(self)
        narrowed._subject = Subject(session_id, relatives)
        return narrowed

    async def _read(
        self, reader: Callable[Concatenate[View, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._in_view(partial(_guarded, reader, self._owner, args, kwargs))

    async def _read_tail(
        self,
        session_id: str,
        recall: Callable[..., T],
        read: Callable[..., T],
        *args: object,
        on_loop: bool = True,
    ) -> T:
        """`recall` from the session's tail in memory, or else `read`, and keep what that finds.

        Unless `on_loop` is false, a short tail is recalled without leaving the caller's thread.
        """
        tails = self._views.tails
        if tails is None or self._moment is not None:
            return await self._about(session_id)._read_at_once(read, session_id, *args)
        if os.getpid() != self._views.process:
            raise forked()
        generation = tails.generation
        tail = generation.get(session_id)
        if tail is not None and self._owner not in (None, tail.session["owner"]):
            tail = None
        if tail is not None and on_loop and tail.size < _BYTES_ON_THE_LOOP:
            if tails.is_current_at_once(generation, tail):
                try:
                    found = recall(tail, *args)
                except NotInTail:
                    pass
                else:
                    await self._waiter().checkpoint()
                    return found

        def work() -> T:
            is_current = tail is not None and tails.is_current(generation, tail)
            if tail is not None and is_current:
                with suppress(NotInTail):
                    return recall(tail, *args)
            recorder = Recorder(ONE_TAIL_BYTES, tail if is_current else None)
            keeper = generation if is_current else tails.generation
            asked = partial(
                _guarded, read, self._owner, (session_id, *args), {"recorder": recorder}
            )
            found = self._views.at_once(asked)
            keeper.put(session_id, recorder.tail)
            return found

        return await self._on_read_thread(work)

    async def _read_at_once(
        self, reader: Callable[Concatenate[View, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """For a reader that usually needs only one request."""
        read = partial(_guarded, reader, self._owner, args, kwargs)
        if self._moment is None and self._views.database.older_format is None:
            return await self._on_read_thread(partial(self._views.at_once, read))
        return await self._in_view(read)

    async def _in_view(self, read: Callable[[View], T]) -> T:
        views, moment = self._views, self._moment

        def work() -> T:
            with views.present() if moment is None else views.past(*moment, self._subject) as view:
                return read(view)

        is_brief = moment is None and views.database.older_format is None
        return await (self._on_read_thread(work) if is_brief else self._on_own_thread(work))

    async def _read_events(
        self, reader: Callable[Concatenate[View, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """For a reader of the events alone, which needs no replay at any moment."""
        read = partial(_guarded, reader, self._owner, args, kwargs)
        return await self._on_read_thread(partial(self._in_events, read))

    def _in_events(self, read: Callable[[View], T]) -> T:
        with self._views.stored() as view:
            return read(view._replace(until=self._moment and position_at(view.log, *self._moment)))

    async def _on_whole_log(
        self, work: Callable[Concatenate[Database, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        self._require_whole_log()
        self._require_present()
        return await self._on_own_thread(partial(work, self._views.database, *args, **kwargs))

    async def _on_read_thread(self, work: Callable[[], T]) -> T:
        waiter = self._waiter()
        result: T = (
            work() if waiter is BLOCKING else await waiter.wait(self._views.threads, Read(work))
        )
        return result

    async def _on_own_thread(self, work: Callable[[], T]) -> T:
        def in_turn() -> T:
            with self._views.long_reads:
                return work()

        return await self._waiter().in_thread(in_turn)

    def _require_whole_log(self) -> None:
        if self._owner is not None:
            raise for_whole_log()

    def _require_present(self) -> None:
        if self._moment is not None:
            raise InvalidInput("This reads the log as it is now. Call it without `at`.")


def _guarded(
    reader: Callable[..., T],
    owner: str | None,
    args: tuple[object, ...],
    kwargs: dict[str, object],
    view: View,
) -> T:
    with reporting_damage("a row is not as turnlog wrote it"):
        return reader(view if owner is None else view._replace(owner=owner), *args, **kwargs)


def check_time(time: object, field: str) -> int:
    if not isinstance(time, datetime) or time.utcoffset() is None:
        raise InvalidInput(f"{field} must be a datetime with a zone, such as datetime.now(UTC).")
    if not 1 < time.year < 9999:
        raise InvalidInput(f"{field} must lie between the years 2 and 9998.")
    return to_microseconds(time)


def check_session(session_id: str) -> str:
    return check_id(session_id, "id")


def check_limit(limit: int | None) -> int | None:
    return check_optional_count(limit, "limit")


def check_page_size(limit: int) -> int:
    if check_count(limit, "limit") == 0:
        raise InvalidInput("limit must be 1 or more.")
    return limit
