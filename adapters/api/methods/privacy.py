"""Erasing text, and holding it against erasure."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any, TypeVar

import trio

from turnlog.adapters import telemetry
from turnlog.adapters.actors.calls import HostTask
from turnlog.adapters.api.handle import LogHandle, command, subject_and_key
from turnlog.adapters.api.methods.following import scrub
from turnlog.adapters.api.readers.base import check_time
from turnlog.domain.commands.creating import RetireCreation
from turnlog.domain.commands.deleting import Erased, Erasure, Purge, SetHeld, Swept
from turnlog.domain.commands.redacting import Redact, Redaction
from turnlog.domain.commands.scrubbing import RedactText, TextRedaction
from turnlog.domain.deciding.decision import WHOLE_LOG, Command, Result
from turnlog.domain.dialects import REDACTED
from turnlog.domain.errors import Held, InvalidInput
from turnlog.domain.values.ids import check_count, check_flag, check_owner, derive_id
from turnlog.domain.values.jsontext import JsonMapping
from turnlog.domain.values.messages import check_message
from turnlog.projections.families import erasable
from turnlog.projections.storage.view import View

E = TypeVar("E", bound=Erased)


class Purged(Erased):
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

    async def redact_text(
        self,
        id: str,
        text: str,
        *,
        replacement: str = REDACTED,
        dry_run: bool = False,
        key: str | None = None,
    ) -> TextRedaction:
        """Replace a string in all that a session's family stores or inherits, past values too.

        Keys, roles, types and ids stay as they are. A dry run only counts, and spends no key.
        Raises `Held` if a family that includes any of those texts is on hold.
        """
        if not (isinstance(text, str) and text.strip() and isinstance(replacement, str)):
            raise InvalidInput("text and replacement must be strings, and text must not be blank.")
        if text in replacement:
            raise InvalidInput("The replacement holds the text. Give another replacement.")
        named = subject_and_key(id, None if check_flag(dry_run, "dry_run") else key, "id")
        redact = RedactText(text=text, replacement=replacement, dry_run=dry_run, **named)
        return await (self._send(redact) if dry_run else self._erase("redact_text", redact))

    async def purge_owner(self, owner: str, *, key: str | None = None) -> Purged:
        """Erase all of an owner's text, a family to a commit. Turns under way are cancelled.

        If it is cut short, a repeat finishes it. Once it has returned, its `key` is spent.
        """
        owner = check_owner(owner, self._owner)
        done = Swept(what=owner, **subject_and_key(derive_id("owner", owner), key))
        with telemetry.span("purge_owner"):
            return await self._sweep(done, owner, partial(erasable.families_of, owner=owner))

    async def expire(
        self, *, before: datetime, dry_run: bool = False, key: str | None = None
    ) -> Purged:
        """Purge the families, deleted ones too, whose last activity lies before a time.

        A running turn protects its family. A dry run says what would go, and spends no key.
        """
        self._require_whole_log()
        time, is_dry = check_time(before, "before"), check_flag(dry_run, "dry_run")
        done = Swept(what=str(time), **subject_and_key(WHOLE_LOG, None if is_dry else key))
        with telemetry.span("expire"):
            find = partial(erasable.idle_families, before=time)
            return await self._sweep(done, None, find, idle_before=time, dry_run=is_dry)

    @command
    def hold(self, id: str, *, key: str | None = None) -> Command[Result]:
        """Stop every erasure of text that a session's family includes, until it is released."""
        return SetHeld(held=True, **subject_and_key(id, key, "id"))

    @command
    def release(self, id: str, *, key: str | None = None) -> Command[Result]:
        """Lift the hold on a session's family."""
        return SetHeld(held=False, **subject_and_key(id, key, "id"))

    async def _sweep(
        self,
        done: Swept,
        owner: str | None,
        find: Callable[[View, Any], tuple[list[str], Any]],
        **how: Any,
    ) -> Purged:
        """`find` gives a page of families, and the cursor of the next page if there may be one."""
        sessions, held, is_dry = set[str](), set[str](), how.get("dry_run")
        if await self.read._read(erasable.is_spent, done.subject, done.key or ""):
            await self._send(done)
            return Purged(created=False, sessions=(), held=())
        for operation_id in await self.read._read(erasable.unstarted_creations, owner):
            for retired in (await self._send(RetireCreation(subject=operation_id, **how))).sessions:
                sessions.add(retired)
                if not is_dry:
                    await self._send(Purge(subject=retired))
        families, cursor = await self.read._read(find, None)
        while True:
            for family_id in families:
                try:
                    purge = Purge(subject=family_id, force=True, **how)
                    sessions.update((await self._send(purge)).sessions)
                except Held:
                    held.add(family_id)
            if cursor is None:
                break
            families, cursor = await self.read._read(find, cursor)
        found = {"sessions": tuple(sorted(sessions)), "held": tuple(sorted(held))}
        if is_dry:
            return Purged(created=False, **found)
        purged = await self._scrubbed(Purged(created=bool(sessions), **found))
        if done.key:
            await self._send(done)
        return purged

    async def _erase(self, name: str, erasing: Command[E]) -> E:
        with telemetry.span(name, erasing.subject):
            return await self._scrubbed(await self._send(erasing))

    async def _scrubbed(self, result: E) -> E:
        database, limiter = self._engine.host.database, trio.CapacityLimiter(1)
        work = partial(trio.to_thread.run_sync, scrub, database, limiter=limiter)
        removed, left = await self._waiter().wait(self._engine, HostTask(work))
        return result.model_copy(update={"backups_removed": removed, "backups_left": left})
