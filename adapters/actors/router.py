"""Finds each command's root, and hands it to that root's one actor in the order it was sent."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from turnlog.adapters.actors.alarm import Alarm
from turnlog.adapters.actors.cache import Cache
from turnlog.adapters.actors.calls import PendingCommand
from turnlog.adapters.actors.loader import Loader
from turnlog.adapters.actors.root_actor import RootActor
from turnlog.domain.aggregates.session import Session
from turnlog.domain.deciding.batches import CommandBatch
from turnlog.domain.deciding.decision import WHOLE_LOG, Command, Scope

_LOOK_AHEAD = 256


class Router:
    """A session that is not cached might belong to any root, so later commands wait for its load.

    An id that is not stored yet stays with the actor of the first command that names it, until
    no command that names it is waiting.
    """

    def __init__(
        self,
        cache: Cache,
        loader: Loader,
        start: Callable[[], RootActor],
        fail: Callable[[PendingCommand, Exception], None],
    ) -> None:
        self.actors: dict[str, RootActor] = {}
        self._cache, self._loader, self._start, self._fail = cache, loader, start, fail
        self._pins: dict[str, tuple[str, int]] = {}  # An id's root, and how many commands say so.
        self._unrouted: deque[PendingCommand] = deque()
        self._due = Alarm()

    def route(self, pending: PendingCommand) -> None:
        if self._unrouted or not self._deliver(pending):
            self._unrouted.append(pending)
            self._due.ring()

    def unpin(self, pending: PendingCommand) -> None:
        for session_id in pending.pins:
            root_id, count = self._pins.pop(session_id)
            if count > 1:
                self._pins[session_id] = root_id, count - 1

    def retire_idle(self) -> None:
        for root_id in [root_id for root_id, actor in self.actors.items() if actor.idle]:
            self.actors.pop(root_id).retire()

    async def run(self) -> None:
        while True:
            await self._due.wait()
            while self._unrouted:
                await self._resolve()

    async def _resolve(self) -> None:
        waiting = map(_commands_in, islice(self._unrouted, _LOOK_AHEAD))
        unknown = [each[0].starts_from for each in waiting if self._root_of(each) is None]
        errors = await self._loader.try_loading([f"session:{name}" for name in unknown])
        while self._unrouted:
            pending = self._unrouted[0]
            if not self._deliver(pending):
                error = errors.get(f"session:{_commands_in(pending)[0].starts_from}")
                if error is None:
                    return
                self._fail(pending, error)
            self._unrouted.popleft()

    def _deliver(self, pending: PendingCommand) -> bool:
        commands = _commands_in(pending)
        root_id = self._root_of(commands)
        if root_id is None:
            return False
        for command in commands:
            if command.scope is Scope.SESSION:
                for session_id in (command.subject, *command.creates):
                    if session_id in self._pins or not self._stored_root(session_id):
                        self._pin(pending, session_id, root_id)
        actor = self.actors.get(root_id) or self.actors.setdefault(root_id, self._start())
        actor.send(pending)
        return True

    def _root_of(self, commands: Sequence[Command[Any]]) -> str | None:
        if not commands:
            return WHOLE_LOG
        session_id = commands[0].starts_from
        if commands[0].scope is not Scope.SESSION:
            return session_id
        if pinned := self._pins.get(session_id):
            return pinned[0]
        if entry := self._cache.get(f"session:{session_id}"):
            return getattr(entry.aggregate, "root_id", "") or session_id
        is_new = any(
            session_id in each.creates and each.starts_from == session_id for each in commands[:2]
        )
        return session_id if is_new else None

    def _stored_root(self, session_id: str) -> str:
        entry = self._cache.get(f"session:{session_id}")
        return entry.aggregate.root_id if entry and type(entry.aggregate) is Session else ""

    def _pin(self, pending: PendingCommand, session_id: str, root_id: str) -> None:
        root_id, count = self._pins.get(session_id, (root_id, 0))
        self._pins[session_id] = root_id, count + 1
        if not pending.pins:
            pending.pins = []
        pending.pins.append(session_id)


def _commands_in(pending: PendingCommand) -> Sequence[Command[Any]]:
    if isinstance(pending.command, CommandBatch):
        return [command for command, _ in pending.command.commands]
    return (pending.command,)
