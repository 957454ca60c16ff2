"""Creating, describing, archiving and deleting sessions."""

from enum import Enum
from functools import partial

import trio

from turnlog.adapters.actors.ticket import Job
from turnlog.adapters.embedding.handle import Handle, about
from turnlog.adapters.sql import erasure
from turnlog.domain.commands.deleting import Delete, Deletion, Erasure, Purge
from turnlog.domain.commands.sessions import (
    CreateSession,
    SetArchived,
    SpawnChild,
    UpdateSession,
    details,
)
from turnlog.domain.decision import Result
from turnlog.domain.ids import check_flag, check_id, check_optional_id
from turnlog.domain.jsontext import JsonMapping, check_object, check_text
from turnlog.domain.limits import Limits


class _Keep(Enum):
    KEEP = "keep"


class SessionMethods(Handle):
    async def create_session(
        self,
        id: str,
        *,
        title: str | None = None,
        owner: str | None = None,
        origin: str = "run",
        metadata: JsonMapping | None = None,
        key: str | None = None,
    ) -> Result:
        """Create a top-level session.

        Raises `Conflict` if the id was created with other arguments, and `Deleted` if it was
        deleted.
        """
        return await self._run(
            CreateSession(
                details=self._details(title, metadata),
                owner=check_optional_id(owner, "owner"),
                origin=check_id(origin, "origin"),
                **about(id, key, "id"),
            )
        )

    async def spawn_child(
        self,
        parent_id: str,
        id: str,
        *,
        agent: str | None = None,
        title: str | None = None,
        metadata: JsonMapping | None = None,
        key: str | None = None,
    ) -> Result:
        """Create a session that `parent_id` delegates to, under the same root and owner.

        Raises `OwnershipError` if the id already has thoughts under another root.
        """
        return await self._run(
            SpawnChild(
                child_id=check_id(id, "id"),
                agent=check_optional_id(agent, "agent"),
                details=self._details(title, metadata),
                **about(parent_id, key, "parent_id"),
            )
        )

    async def update_session(
        self,
        id: str,
        *,
        title: str | _Keep | None = _Keep.KEEP,
        metadata: JsonMapping | None = None,
        key: str | None = None,
    ) -> Result:
        """Replace a session's title, its metadata, or both. What is not given stays."""
        return await self._run(
            UpdateSession(
                title=None if title is _Keep.KEEP else check_title(title, self._limits),
                metadata=None if metadata is None else self._metadata(metadata),
                **about(id, key, "id"),
            )
        )

    async def archive(self, id: str, *, key: str | None = None) -> Result:
        """Archive a session's whole family. It keeps everything, and admits no new turn."""
        return await self._run(SetArchived(archived=True, **about(id, key, "id")))

    async def restore(self, id: str, *, key: str | None = None) -> Result:
        """Bring an archived family back."""
        return await self._run(SetArchived(archived=False, **about(id, key, "id")))

    async def delete(self, id: str, *, force: bool = False, key: str | None = None) -> Deletion:
        """Delete a top-level session with its family and children, or a child with its subtree.

        Branches survive, and audits still see the past. Raises `Busy` while a turn is under
        way, unless `force` cancels it.
        """
        return await self._run(Delete(force=check_flag(force, "force"), **about(id, key, "id")))

    async def purge(self, id: str, *, force: bool = False, key: str | None = None) -> Erasure:
        """Delete a session, then erase its text for good.

        Messages that a surviving branch has included stay, and the result says so. The erasure
        is one commit. Clearing the files follows; if that is cut short, a repeat or the next
        host to open finishes it.
        """
        purge = Purge(force=check_flag(force, "force"), **about(id, key, "id"))
        result = await self._run(purge)
        scrub = partial(trio.to_thread.run_sync, erasure.scrub, self._engine.host.store.database)
        await self._waiter().wait(self._engine, Job(scrub))
        return result

    def _details(self, title: str | None, metadata: JsonMapping | None) -> str:
        given = self._metadata({} if metadata is None else metadata)
        return details(check_title(title, self._limits), given)

    def _metadata(self, metadata: JsonMapping) -> str:
        return check_object(metadata, "metadata", self._limits)


def check_title(title: str | None, limits: Limits) -> str:
    return "null" if title is None else check_text(title, "title", limits)
