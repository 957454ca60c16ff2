"""Workspaces, and the runner that drives a host's start function."""

import inspect
import os
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeAlias

from turnlog.adapters.api.directories import Directory, check_directory
from turnlog.adapters.api.handle import LogHandle, command, subject_and_key
from turnlog.adapters.api.methods.sessions import check_title
from turnlog.domain.commands import creating
from turnlog.domain.commands.creating import Reserved
from turnlog.domain.commands.workspaces import MergeWorkspace, RegisterWorkspace, RemoveWorkspace
from turnlog.domain.deciding.decision import Command, Result
from turnlog.domain.errors import InvalidInput, TurnlogError
from turnlog.domain.values import jsontext
from turnlog.domain.values.ids import check_id, check_optional_id
from turnlog.domain.values.jsontext import JsonMapping
from turnlog.domain.values.states import CreationProgress
from turnlog.projections.sessions.creations import Creation

Start: TypeAlias = Callable[[Creation], object]
_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 5.0


class CreationMethods(LogHandle):
    @command
    def register_workspace(
        self, directory: Directory, *, key: str | None = None
    ) -> Command[Result]:
        """Register a directory as a workspace, or bring back one that was removed."""
        return RegisterWorkspace(subject=check_directory(directory), key=_key(key))

    @command
    def merge_workspace(
        self, directory: Directory, *, into: Directory, key: str | None = None
    ) -> Command[Result]:
        """Hand a workspace's sessions, and its directory, to another workspace."""
        subject, survivor = check_directory(directory), check_directory(into, "into")
        return MergeWorkspace(subject=subject, into=survivor, key=_key(key))

    @command
    def remove_workspace(self, directory: Directory, *, key: str | None = None) -> Command[Result]:
        """Remove a workspace. Its sessions stay, and creations in it fail."""
        return RemoveWorkspace(subject=check_directory(directory), key=_key(key))

    @command
    def reserve_creation(
        self,
        operation_id: str,
        directory: Directory,
        *,
        settings: JsonMapping | None = None,
        title: str | None = None,
        owner: str | None = None,
        key: str | None = None,
    ) -> Command[Reserved]:
        """Begin a "new conversation": derive its ids and freeze its settings.

        A directory that was never registered becomes a workspace. Raises `Conflict` if a repeat
        names another directory or other settings.
        """
        frozen = (
            None if settings is None else jsontext.check_object(settings, "settings", self._limits)
        )
        return creating.ReserveCreation(
            directory=check_directory(directory),
            settings=frozen,
            title=check_title(title, self._limits),
            owner=check_optional_id(owner, "owner"),
            **subject_and_key(operation_id, key, "operation_id"),
        )

    async def run_creation(self, operation_id: str, start: Start) -> Creation:
        """Create the session, wait for the directory, await `start(creation)`, and publish.

        Returns the operation as it then stands, so at once if it has ended or someone else is
        running it. If this call is cancelled or its host dies, another call resumes it and
        calls `start` again.
        """
        return await self._drive(operation_id, start, retry=False)

    async def retry_creation(self, operation_id: str, start: Start) -> Creation:
        """As `run_creation`, but restart a failed operation, with the same ids and settings."""
        return await self._drive(operation_id, start, retry=True)

    @command
    def dismiss_creation(self, operation_id: str, *, key: str | None = None) -> Command[Result]:
        """Take a failed operation out of the recovery table."""
        return creating.DismissCreation(**subject_and_key(operation_id, key, "operation_id"))

    async def _drive(self, operation_id: str, start: Start, *, retry: bool) -> Creation:
        check_id(operation_id, "operation_id")
        if not callable(start):
            raise InvalidInput("start must be a function that takes the creation.")
        running, claim = self.read._progress, [CreationProgress.STARTING]
        if running.setdefault(operation_id, claim) is claim:
            try:
                taken = await self._send(creating.StartCreation(subject=operation_id, retry=retry))
                if taken.created and await self._await_directory(operation_id, claim):
                    error = await _failure_of(start, await self.read.creation(operation_id))
                    await self._send(
                        creating.EndCreation(subject=operation_id, error=error), shielded=True
                    )
            except BaseException:
                with suppress(TurnlogError):
                    await self._send(creating.ReleaseCreation(subject=operation_id), shielded=True)
                raise
            finally:
                del running[operation_id]
        return await self.read.creation(operation_id)

    async def _await_directory(self, operation_id: str, progress: list[CreationProgress]) -> bool:
        """Whether the workspace's directory is there, and the operation is still ours to run."""
        pause = _FIRST_PAUSE
        while True:
            workspace = (await self.read.creation(operation_id)).workspace
            if await self._waiter().in_thread(partial(os.path.isdir, workspace)):
                progress[0] = CreationProgress.STARTING
                return True
            progress[0] = CreationProgress.WAITING_WORKSPACE
            await self._waiter().sleep(pause)
            pause = min(pause * 2, _LONGEST_PAUSE)
            if not (await self._send(creating.CheckCreation(subject=operation_id))).go_on:
                return False


async def _failure_of(start: Start, creation: Creation) -> str | None:
    try:
        if inspect.isawaitable(pending := start(creation)):
            await pending
    except Exception as error:
        details = {"type": type(error).__name__, "message": str(error)[:10_000]}
        return jsontext.encode(details | {"traceback": traceback.format_exc()[-20_000:]})
    return None


def _key(key: str | None) -> str | None:
    return check_optional_id(key, "key")
