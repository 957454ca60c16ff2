"""Erasing text, and holding it against erasure."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

import trio

from turnlog.adapters import telemetry
from turnlog.adapters.actors.calls import HostTask
from turnlog.adapters.api.handle import LogHandle, command, subject_and_key
from turnlog.adapters.api.methods.following import scrub
from turnlog.adapters.api.readers.base import check_time
from turnlog.domain.commands.creating import RetireCreation
from turnlog.domain.commands.deleting import Erasure, Purge, SetHeld
from turnlog.domain.commands.redacting import Redact, Redaction
from turnlog.domain.deciding.decision import Command, R, Result
from turnlog.domain.errors import Held
from turnlog.domain.values.ids import check_count, check_flag, check_owner
from turnlog.domain.values.jsontext import JsonMapping
from turnlog.domain.values.messages import check_message
from turnlog.projections.families import erasable
from turnlog.projections.storage.view import View


class Purged(Result):
    """The `sessions` that were purged, and the families that were skipped since they are `held`."""

    sessions: tuple[str, ...]
    held: tuple[str, ...]


class PrivacyMethods(LogHandle):
    async def purge(self, id: str, *, force: bool = False, key: str | None = None) -> Erasure:
        """Delete a session, then erase its text for good.

        Messages that a surviving branch has included stay, and the result says so. The erasure
        is one commit. Clearing the files follows; if that is cut short, a repeat or the next
        host to open finishes it. Raises `Held` while the family is on hold.
        """
        purge = Purge(force=check_flag(force, "force"), **subject_and_key(id, key, "id"))
        return await self._erase("purge", purge)

    async def redact(
        self,
        id: str,
        entry_id: int,
        *,
        replacement: JsonMapping | None = None,
        key: str | None = None,
    ) -> Redaction:
        """Erase one message or summary in place, in every session and at every past moment.

        It then reads as `replacement`, or as a marker that makes and answers the same tool calls.
        Its notes go too. Raises `Held` if a family that includes it is on hold.
        """
        given = (
            None if replacement is None else check_message(replacement, "replacement", self._limits)
        )
        named = subject_and_key(id, key, "id")
        redact = Redact(entry_id=check_count(entry_id, "entry_id"), replacement=given, **named)
        return await self._erase("redact", redact)

    async def purge_owner(self, owner: str, *, key: str | None = None) -> Purged:
        """Erase all of an owner's text, a family to a commit. Turns under way are cancelled.

        If it is cut short, a repeat finishes it, with or without the `key`.
        """
        owner = check_owner(owner, self._owner)
        subject_and_key(owner, key)
        with telemetry.span("purge_owner"):
            for operation_id in await self.read._read(erasable.unstarted_creations, owner):
                await self._send(RetireCreation(subject=operation_id))
            return await self._purge_all(partial(erasable.families_of, owner=owner), None)

    async def expire(
        self, *, before: datetime, dry_run: bool = False, key: str | None = None
    ) -> Purged:
        """Purge the families, deleted ones too, whose last activity lies before a time.

        A dry run says what would be purged, and changes nothing.
        """
        self._require_whole_log()
        subject_and_key("*", key)
        time = check_time(before, "before")
        if check_flag(dry_run, "dry_run"):
            sessions, held = await self.read._read(erasable.preview_expiry, time)
            return Purged(created=False, sessions=tuple(sessions), held=tuple(held))
        with telemetry.span("expire"):
            return await self._purge_all(partial(erasable.idle_families, before=time), time)

    @command
    def hold(self, id: str, *, key: str | None = None) -> Command[Result]:
        """Stop every erasure of text that a session's family includes, until it is released."""
        return SetHeld(held=True, **subject_and_key(id, key, "id"))

    @command
    def release(self, id: str, *, key: str | None = None) -> Command[Result]:
        """Lift the hold on a session's family."""
        return SetHeld(held=False, **subject_and_key(id, key, "id"))

    async def _purge_all(
        self, find: Callable[[View, Any], tuple[list[str], Any]], idle_before: int | None
    ) -> Purged:
        """`find` gives a page of families, and the cursor of the next page if there may be one."""
        sessions: dict[str, None] = {}
        held: dict[str, None] = {}
        families, cursor = await self.read._read(find, None)
        while True:
            for family_id in families:
                purge = Purge(subject=family_id, force=True, idle_before=idle_before)
                try:
                    sessions |= dict.fromkeys((await self._send(purge)).sessions)
                except Held:
                    held[family_id] = None
            if cursor is None:
                break
            families, cursor = await self.read._read(find, cursor)
        await self._scrub()
        return Purged(
            created=bool(sessions), sessions=tuple(sorted(sessions)), held=tuple(sorted(held))
        )

    async def _erase(self, name: str, erasing: Command[R]) -> R:
        with telemetry.span(name, erasing.subject):
            result = await self._send(erasing)
            await self._scrub()
        return result

    async def _scrub(self) -> None:
        work = partial(
            trio.to_thread.run_sync,
            scrub,
            self._engine.host.database,
            limiter=trio.CapacityLimiter(1),
        )
        await self._waiter().wait(self._engine, HostTask(work))
