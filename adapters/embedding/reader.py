"""The readers. They go straight to the database, and never wait for an actor."""

import copy
from collections.abc import AsyncIterator, Callable
from datetime import datetime
from functools import partial
from os import PathLike
from typing import BinaryIO, Concatenate, Self

from turnlog.adapters.audit import feed
from turnlog.adapters.audit.backup import backup
from turnlog.adapters.audit.export import export
from turnlog.adapters.audit.feed import LoggedEvent
from turnlog.adapters.audit.replay import Progress, as_damage, check_progress
from turnlog.adapters.audit.seals import Seal, read_seal
from turnlog.adapters.audit.verification import Verification, verify
from turnlog.adapters.embedding.directories import Directory, check_directory
from turnlog.adapters.embedding.views import Views
from turnlog.adapters.embedding.waiters import P, T, Waiter
from turnlog.adapters.sql.database import Database
from turnlog.domain.baselines import Baseline
from turnlog.domain.commands.thinking import Scratchpad
from turnlog.domain.errors import InvalidInput
from turnlog.domain.ids import (
    check_count,
    check_flag,
    check_id,
    check_optional_count,
    check_optional_id,
)
from turnlog.domain.jsontext import JsonObject
from turnlog.domain.states import CreationProgress
from turnlog.projections import (
    catalog,
    context,
    creations,
    inputs,
    recovery,
    relatives,
    scratchpads,
    transcripts,
    turn_readers,
)
from turnlog.projections.storage.projection import to_microseconds
from turnlog.projections.storage.view import View

_FIRST_PAUSE, _LONGEST_PAUSE = 0.01, 0.1


class Reader:
    """Each call sees one consistent moment, which includes every command that has returned.

    A session that does not exist is `NotFound`, and one that was deleted is `Deleted`.
    """

    def __init__(self, views: Views, waiter: Callable[[], Waiter]) -> None:
        self._views, self._waiter = views, waiter
        self._view = views.present
        self._progress: dict[str, list[CreationProgress]] = {}  # Of creations this host is running.

    def at(self, position_or_time: int | datetime) -> Self:
        """The same readers, as of a position or of a time with a zone. It replays the log."""
        past = copy.copy(self)
        if isinstance(position_or_time, datetime):
            past._view = partial(self._views.past, None, check_time(position_or_time, "time"))
        else:
            past._view = partial(self._views.past, check_count(position_or_time, "position"), None)
        past._progress = {}
        return past

    async def transcript(self, id: str, *, limit: int | None = None) -> list[JsonObject]:
        """The messages exactly as they were stored, oldest first; with `limit`, the last ones."""
        return await self._read(transcripts.read_transcript, _id(id), _limit(limit))

    async def context(self, id: str, *, limit: int | None = None) -> list[JsonObject]:
        """What to send the model: leading system messages, the latest summary, then the rest.

        There are at most `limit` messages, and no tool call is parted from its results. A call
        that is unanswered gets a result saying so, unless its turn is still under way.
        """
        return await self._read(context.read_context, _id(id), _limit(limit))

    async def entries(
        self, id: str, *, turn_id: str | None = None, limit: int | None = None
    ) -> list[transcripts.Entry]:
        """The transcript, or one turn of it, with each message's index, role, turn and time."""
        turn_id = check_optional_id(turn_id, "turn_id")
        return await self._read(turn_readers.read_entries, _id(id), turn_id, _limit(limit))

    async def baseline(self, id: str) -> Baseline:
        """What `save_transcript` needs to know of a writer. Read it before the transcript."""
        return await self._read(transcripts.read_baseline, _id(id))

    async def turns(self, id: str) -> list[turn_readers.Turn]:
        """The turns of the transcript, inherited ones included, then those that are queued."""
        return await self._read(turn_readers.read_turns, _id(id))

    async def scratchpad(self, id: str, *, agent: str, toolset: str = "cfg:0") -> Scratchpad:
        """One scratchpad's thoughts."""
        pad = check_id(agent, "agent"), check_id(toolset, "toolset")
        return await self._read(scratchpads.read_scratchpad, _id(id), *pad)

    async def scratchpads(self, id: str) -> list[Scratchpad]:
        """Every scratchpad of a session that has a thought."""
        return await self._read(scratchpads.read_scratchpads, _id(id))

    async def session(
        self, id: str, *, owner: str | None = None, origin: str | None = None
    ) -> relatives.SessionInfo:
        """One session. It is `NotFound` if `owner` or `origin` is given and is not its own."""
        named = check_optional_id(owner, "owner"), check_optional_id(origin, "origin")
        return await self._read(relatives.read_session, _id(id), *named)

    async def sessions(
        self, *, prefix: str | None = None, after: str | None = None, limit: int = 1000
    ) -> list[relatives.SessionInfo]:
        """Every session that can be read, by id. Page by passing the last id as `after`."""
        bounds = check_optional_id(prefix, "prefix") or "", check_optional_id(after, "after") or ""
        return await self._read(relatives.read_sessions, *bounds, _page_size(limit))

    async def family(self, id: str) -> list[relatives.SessionInfo]:
        """The versions of a conversation, by index. A draft is among them only if it is `id`."""
        return await self._read(relatives.read_family, _id(id))

    async def children(self, id: str) -> list[relatives.SessionInfo]:
        """The sessions that this one delegated to, in inherited turns too."""
        return await self._read(relatives.read_children, _id(id))

    async def copies(self, id: str) -> list[relatives.SessionInfo]:
        """The branches, retries and recovery branches made directly from this session."""
        return await self._read(relatives.read_copies, _id(id))

    async def catalog(
        self,
        *,
        limit: int = 50,
        cursor: str | None = None,
        owner: str | None = None,
        workspace: Directory | None = None,
        archived: bool | None = False,
        title: str | None = None,
    ) -> catalog.CatalogPage:
        """A page of conversations, one for each family, latest activity first.

        `archived=None` lists both kinds. `title` keeps those whose title contains it, in any case.
        """
        if not isinstance(title, str | None):
            raise InvalidInput("title must be a string.")
        filters = catalog.Filters(
            check_optional_id(owner, "owner"),
            None if workspace is None else check_directory(workspace, "workspace"),
            None if archived is None else check_flag(archived, "archived"),
            title,
        )
        return await self._read(catalog.read_catalog, _page_size(limit), cursor, filters)

    async def recovery(self) -> list[recovery.RecoveryRow]:
        """Everything that needs settling, each with its next action."""
        return await self._read(recovery.read_recovery)

    async def input(self, id: str) -> inputs.UnsentInput:
        """A session's unsent input, with its conflict copies and any unsettled submission."""
        return await self._read(inputs.read_input, _id(id))

    async def creation(self, id: str) -> creations.Creation:
        """A creation operation, by its own id or its session's."""
        found = await self._read(creations.read_creation, _id(id))
        progress = self._progress.get(found.id) if found.phase == "starting" else None
        return found.model_copy(update={"progress": progress[0]}) if progress else found

    async def workspaces(self) -> list[str]:
        """The directories of the workspaces that are neither merged nor removed."""
        return await self._read(creations.read_workspaces)

    async def position(self) -> int:
        """The position of the last event, or 0."""
        return await self._read(feed.read_position)

    async def events(
        self, *, after: int = 0, limit: int = 1000, bodies: bool = False
    ) -> list[LoggedEvent]:
        """The events after a position, in order. With `bodies`, each has its text."""
        span = check_count(after, "after"), _page_size(limit)
        return await self._read(feed.read_events, *span, check_flag(bodies, "bodies"))

    async def follow(self, *, after: int = 0, bodies: bool = False) -> AsyncIterator[LoggedEvent]:
        """Yield every event after a position, once and in order, then wait for more.

        It holds nothing between pages, so a slow follower slows no writer.
        """
        pause = _FIRST_PAUSE
        while True:
            found = await self.events(after=after, limit=200, bodies=bodies)
            for event in found:
                yield event
            if found:
                after, pause = found[-1].position, _FIRST_PAUSE
            else:
                await self._waiter().sleep(pause)
                pause = min(pause * 2, _LONGEST_PAUSE)

    async def seal(self, *, progress: Progress | None = None) -> str:
        """A short string that commits to the whole log so far. Keep it somewhere else."""
        return await self._in_view(partial(read_seal, progress=check_progress(progress)))

    async def verify(
        self, *, seal: str | None = None, progress: Progress | None = None
    ) -> Verification:
        """Check every position, hash, body and projection row, and the log against a `seal`."""
        expected = None if seal is None else Seal.parse(seal)
        return await self._on_whole_log(verify, expected, check_progress(progress))

    async def export(
        self, file: BinaryIO, *, inputs: bool = False, progress: Progress | None = None
    ) -> str:
        """Write the log as JSON Lines, with unsent input if `inputs`, and return its seal."""
        options = check_flag(inputs, "inputs"), check_progress(progress)
        return await self._on_whole_log(export, file, *options)

    async def backup(self, path: str | PathLike[str], *, progress: Progress | None = None) -> None:
        """Write a consistent copy of everything, as a new SQLite log, while hosts go on writing."""
        await self._on_whole_log(backup, path, check_progress(progress))

    async def _read(
        self, reader: Callable[Concatenate[View, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def read(view: View) -> T:
            with as_damage("a row is not as turnlog wrote it"):
                return reader(view, *args, **kwargs)

        return await self._in_view(read)

    async def _in_view(self, read: Callable[[View], T]) -> T:
        def work() -> T:
            with self._view() as view:
                return read(view)

        return await self._waiter().in_thread(work)

    async def _on_whole_log(
        self, work: Callable[Concatenate[Database, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        if self._view != self._views.present:
            raise InvalidInput("This covers the whole log. Call it without `at`.")
        return await self._waiter().in_thread(partial(work, self._views.database, *args, **kwargs))


def check_time(time: object, field: str) -> int:
    if not isinstance(time, datetime) or time.utcoffset() is None:
        raise InvalidInput(f"{field} must be a datetime with a zone, such as datetime.now(UTC).")
    if not 1 < time.year < 9999:
        raise InvalidInput(f"{field} must lie between the years 2 and 9998.")
    return to_microseconds(time)


def _id(session_id: str) -> str:
    return check_id(session_id, "id")


def _limit(limit: int | None) -> int | None:
    return check_optional_count(limit, "limit")


def _page_size(limit: int) -> int:
    if check_count(limit, "limit") == 0:
        raise InvalidInput("limit must be 1 or more.")
    return limit
