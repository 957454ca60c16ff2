"""Readers that find sessions and describe them, and that sum up over many."""

from datetime import UTC, date, datetime

from turnlog.adapters.api.directories import Directory, check_directory
from turnlog.adapters.api.readers.base import (
    ReaderBase,
    check_page_size,
    check_session,
    check_time,
)
from turnlog.domain.errors import InvalidInput
from turnlog.domain.values.ids import check_flag, check_id, check_optional_id
from turnlog.projections import recovery
from turnlog.projections.families import catalog
from turnlog.projections.families.catalog import CatalogPage
from turnlog.projections.families.versions import Alternative, read_alternatives
from turnlog.projections.recovery import RecoveryRow
from turnlog.projections.sessions import creations, relatives
from turnlog.projections.sessions.relatives import SessionInfo
from turnlog.projections.storage.schema import DAY
from turnlog.projections.turns.usage import DailyUsage, read_usage

_EPOCH = datetime.fromtimestamp(0, UTC).date()


class ListingReaders(ReaderBase):
    async def session(
        self, id: str, *, owner: str | None = None, origin: str | None = None
    ) -> SessionInfo:
        """One session. It is `NotFound` if `owner` or `origin` is given and is not its own."""
        named = check_optional_id(owner, "owner"), check_optional_id(origin, "origin")
        return await self._about(id, relatives=True)._read_at_once(
            relatives.read_session, check_session(id), *named
        )

    async def sessions(
        self,
        *,
        prefix: str | None = None,
        after: str | None = None,
        limit: int = 1000,
        owner: str | None = None,
        deleted: bool = False,
    ) -> list[SessionInfo]:
        """Every session that can be read, by id. Page by passing the last id as `after`.

        With `deleted`, it lists instead those that are deleted and not yet purged.
        """
        bounds = check_optional_id(prefix, "prefix") or "", check_optional_id(after, "after") or ""
        which = check_optional_id(owner, "owner"), check_flag(deleted, "deleted")
        return await self._read(relatives.read_sessions, *bounds, check_page_size(limit), *which)

    async def family(self, id: str) -> list[SessionInfo]:
        """The versions of a conversation, by index. A draft is among them only if it is `id`."""
        return await self._about(id, relatives=True)._read(relatives.read_family, check_session(id))

    async def alternatives(self, id: str, turn_id: str) -> list[Alternative]:
        """The family's answers at the point of a turn, oldest first. That turn is among them."""
        return await self._about(id, relatives=True)._read(
            read_alternatives, check_session(id), check_id(turn_id, "turn_id")
        )

    async def children(self, id: str) -> list[SessionInfo]:
        """The sessions that this one delegated to, in inherited turns too."""
        return await self._about(id, relatives=True)._read(
            relatives.read_children, check_session(id)
        )

    async def copies(self, id: str) -> list[SessionInfo]:
        """The branches, retries and recovery branches made directly from this session."""
        return await self._read(relatives.read_copies, check_session(id))

    async def catalog(
        self,
        *,
        limit: int = 50,
        cursor: str | None = None,
        owner: str | None = None,
        workspace: Directory | None = None,
        archived: bool | None = False,
        title: str | None = None,
        tag: str | None = None,
        held: bool | None = None,
    ) -> CatalogPage:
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
            check_optional_id(tag, "tag"),
            None if held is None else check_flag(held, "held"),
        )
        read = self._read if title or workspace else self._read_at_once
        return await read(catalog.read_catalog, check_page_size(limit), cursor, filters)

    async def usage(
        self, *, owner: str | None = None, since: date | None = None, until: date | None = None
    ) -> list[DailyUsage]:
        """Usage by UTC day and owner, from the day of `since` through the day of `until`."""
        days = _check_day(since or date.min, "since"), _check_day(until or date.max, "until")
        return await self._read_at_once(read_usage, check_optional_id(owner, "owner"), *days)

    async def recovery(self) -> list[RecoveryRow]:
        """Everything that needs settling, each with its next action."""
        return await self._read(recovery.read_recovery)

    async def creation(self, id: str) -> creations.Creation:
        """A creation operation, by its own id or its session's."""
        found = await self._read(creations.read_creation, check_session(id))
        progress = self._progress.get(found.id) if found.phase == "starting" else None
        return found.model_copy(update={"progress": progress[0]}) if progress else found

    async def workspaces(self) -> list[str]:
        """The directories of the workspaces that are neither merged nor removed."""
        self._require_whole_log()
        return await self._read(creations.read_workspaces)


def _check_day(day: object, field: str) -> int:
    if isinstance(day, datetime):
        return check_time(day, field) // DAY
    if not isinstance(day, date):
        raise InvalidInput(f"{field} must be a date, or a datetime with a zone.")
    return (day - _EPOCH).days
