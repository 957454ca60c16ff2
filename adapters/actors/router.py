"""Finds each command's root, and hands it to that root's one actor in the order it was sent."""

from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import islice

from turnlog.adapters.actors.calls import PendingCommand
from turnlog.adapters.actors.loader import Loader
from turnlog.adapters.actors.root_actor import RootActor, Surroundings
from turnlog.domain.deciding.decision import WHOLE_LOG, Scope

_LOOK_AHEAD = 256


class Router:
    """A session that is not cached might belong to any root, so later commands wait for its load.

    An id that is not stored yet stays with the actor of the first command that names it, until
    no command that names it is waiting.
    """

    def __init__(
        self, host: Surroundings, loader: Loader, fail: Callable[[PendingCommand, Exception], None]
    ) -> None:
        self.actors: dict[str, RootActor] = {}
        self._host, self._cache, self._loader, self._fail = host, host.state.cache, loader, fail
        self._pins: dict[str, tuple[str, int]] = {}  # An id's root, and how many commands say so.
        self._unrouted: deque[PendingCommand] = deque()

    def route(self, pending: PendingCommand) -> None:
        if self._unrouted or not self._deliver(pending):
            self._unrouted.append(pending)
            if len(self._unrouted) == 1:
                self._host.spawn(self._resolve)

    def unpin(self, pending: PendingCommand) -> None:
        for session_id in pending.pins:
            root_id, count = self._pins.pop(session_id)
            if count > 1:
                self._pins[session_id] = root_id, count - 1

    async def _resolve(self) -> None:
        errors: dict[str, Exception] = {}
        while self._unrouted:
            if not self._deliver(pending := self._unrouted[0]):
                if (error := errors.get(_first_stream(pending))) is None:
                    waiting = islice(self._unrouted, _LOOK_AHEAD)
                    unknown = [_first_stream(each) for each in waiting if not self._root_of(each)]
                    errors = await self._loader.try_loading(unknown)
                    continue
                self._fail(pending, error)
            self._unrouted.popleft()

    def _deliver(self, pending: PendingCommand) -> bool:
        if (root_id := self._root_of(pending)) is None:
            return False
        for command in pending.commands:
            for id in (command.subject, *command.creates) if command.scope is Scope.SESSION else ():
                entry = self._cache.get(f"session:{id}")
                if id in self._pins or not (entry and entry.row):
                    pinned_to, count = self._pins.get(id, (root_id, 0))
                    self._pins[id] = pinned_to, count + 1
                    pending.pins.append(id)
        if root_id not in self.actors:
            self.actors[root_id] = RootActor(self._host, partial(self.actors.pop, root_id))
            self._host.schedule(self.actors[root_id])
        self.actors[root_id].mailbox.append(pending)
        return True

    def _root_of(self, pending: PendingCommand) -> str | None:
        if not (commands := pending.commands):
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


def _first_stream(pending: PendingCommand) -> str:
    return f"session:{pending.commands[0].starts_from}"
