"""Creating, describing, archiving and deleting sessions, and setting their state."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any

from turnlog.adapters.api.handle import (
    LogHandle,
    check_optional_object,
    command,
    subject_and_key,
)
from turnlog.domain.commands.deleting import Delete, Deletion
from turnlog.domain.commands.sessions import (
    CreateSession,
    SelectVersion,
    SetArchived,
    SpawnChild,
    UpdateSession,
    details,
)
from turnlog.domain.commands.state import PutState, StatePut
from turnlog.domain.deciding.decision import Command, Result
from turnlog.domain.errors import InvalidInput
from turnlog.domain.values.ids import (
    check_flag,
    check_id,
    check_ids,
    check_optional_count,
    check_optional_id,
)
from turnlog.domain.values.jsontext import JsonMapping, check_object, check_text, check_value
from turnlog.domain.values.limits import Limits, exceeded


class _Keep(Enum):
    KEEP = "keep"


class SessionMethods(LogHandle):
    @command
    def create_session(
        self,
        id: str,
        *,
        title: str | None = None,
        owner: str | None = None,
        origin: str = "run",
        metadata: JsonMapping | None = None,
        key: str | None = None,
    ) -> Command[Result]:
        """Create a top-level session.

        Raises `Conflict` if the id was created with other arguments, and `Deleted` if it was
        deleted.
        """
        return CreateSession(
            details=_details(title, metadata, self._limits),
            owner=check_optional_id(owner, "owner"),
            origin=check_id(origin, "origin"),
            **subject_and_key(id, key, "id"),
        )

    @command
    def spawn_child(
        self,
        parent_id: str,
        id: str,
        *,
        agent: str | None = None,
        title: str | None = None,
        metadata: JsonMapping | None = None,
        key: str | None = None,
    ) -> Command[Result]:
        """Create a session that `parent_id` delegates to, under the same root and owner.

        Raises `OwnershipError` if the id already has thoughts under another root.
        """
        return SpawnChild(
            child_id=check_id(id, "id"),
            agent=check_optional_id(agent, "agent"),
            details=_details(title, metadata, self._limits),
            **subject_and_key(parent_id, key, "parent_id"),
        )

    @command
    def update_session(
        self,
        id: str,
        *,
        title: str | _Keep | None = _Keep.KEEP,
        metadata: JsonMapping | None = None,
        tags: Sequence[str] | None = None,
        key: str | None = None,
    ) -> Command[Result]:
        """Replace a session's metadata, or its family's title or tags. What is not given stays."""
        return UpdateSession(
            title=None if title is _Keep.KEEP else check_title(title, self._limits),
            metadata=check_optional_object(metadata, "metadata", self._limits),
            tags=None if tags is None else check_ids(tags, "tags"),
            **subject_and_key(id, key, "id"),
        )

    @command
    def archive(self, id: str, *, key: str | None = None) -> Command[Result]:
        """Archive a session's whole family. It keeps everything, and admits no new turn."""
        return SetArchived(archived=True, **subject_and_key(id, key, "id"))

    @command
    def restore(self, id: str, *, key: str | None = None) -> Command[Result]:
        """Bring an archived family back."""
        return SetArchived(archived=False, **subject_and_key(id, key, "id"))

    @command
    def delete(self, id: str, *, force: bool = False, key: str | None = None) -> Command[Deletion]:
        """Delete a top-level session with its family and children, or a child with its subtree.

        Branches survive, and audits still see the past. Raises `Busy` while a turn is under
        way, unless `force` cancels it.
        """
        return Delete(force=check_flag(force, "force"), **subject_and_key(id, key, "id"))

    @command
    def select_version(self, id: str, *, key: str | None = None) -> Command[Result]:
        """Have the catalog show this version of its family, until another is active."""
        return SelectVersion(**subject_and_key(id, key, "id"))

    @command
    def put_state(
        self,
        id: str,
        values: Mapping[str, Any],
        *,
        remove: Sequence[str] = (),
        expect: Mapping[str, int | None] | None = None,
        key: str | None = None,
    ) -> Command[StatePut]:
        """Set and remove named JSON values, all or none. The transcript's revision stays.

        Raises `Conflict` unless each name in `expect` is at that version, or for None is absent.
        """
        if not (isinstance(values, Mapping) and isinstance(expect, Mapping | None)):
            raise InvalidInput("values and expect must each map names to values.")
        put = PutState(
            values={
                check_id(name, "Each name"): check_value(value, f"values[{name!r}]", self._limits)
                for name, value in values.items()
            },
            remove=check_ids(remove, "remove"),
            expect={
                check_id(name, "Each name"): check_optional_count(version, f"expect[{name!r}]")
                for name, version in (expect or {}).items()
            },
            **subject_and_key(id, key, "id"),
        )
        if both := put.values.keys() & put.remove:
            raise InvalidInput(f"{min(both)!r} is both in values and in remove. Choose one.")
        for limit, amount in zip(("command_messages", "command_bytes"), put.size, strict=True):
            if amount > getattr(self._limits, limit):
                raise exceeded(self._limits, limit, "values")
        return put


def _details(title: str | None, metadata: JsonMapping | None, limits: Limits) -> str:
    given = check_object({} if metadata is None else metadata, "metadata", limits)
    return details(check_title(title, limits), given)


def check_title(title: str | None, limits: Limits) -> str:
    return "null" if title is None else check_text(title, "title", limits)
