"""What every group of the log's methods shares: building a command, and sending it."""

import copy
import functools
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any, Concatenate, Self, TypeVar

from turnlog.adapters import telemetry
from turnlog.adapters.actors.calls import PendingCommand
from turnlog.adapters.actors.engine import Engine
from turnlog.adapters.api.reader import Reader
from turnlog.adapters.api.runs import Runs
from turnlog.adapters.api.waiters import P, Waiter
from turnlog.domain.commands.deleting import Delete, Purge
from turnlog.domain.commands.running import CancelTurn
from turnlog.domain.commands.scrubbing import RedactText
from turnlog.domain.commands.turns import FinishTurn
from turnlog.domain.deciding.batches import CommandBatch
from turnlog.domain.deciding.decision import Command, R, for_whole_log
from turnlog.domain.errors import InvalidInput
from turnlog.domain.values.ids import check_id, check_optional_id
from turnlog.domain.values.jsontext import JsonMapping, check_object
from turnlog.domain.values.limits import Limits

H = TypeVar("H", bound="LogHandle")

BUILDERS: dict[object, Callable[..., Command[Any]]] = {}
"""For each method that sends one command, the function that only builds it."""


class LogHandle:
    read: Reader

    _engine: Engine
    _runs: Runs
    _limits: Limits
    _waiter: Callable[[], Waiter]
    _on_behalf_of: str | None = None
    _owner: str | None = None

    def _pending(
        self, work: Command[Any] | CommandBatch, *, shielded: bool = False
    ) -> PendingCommand:
        pending, subjects = (
            PendingCommand(work, self._on_behalf_of, self._owner, shielded=shielded),
            set(),
        )
        for each in pending.commands:
            subjects.add(each.subject)
            if type(each) in (FinishTurn, Delete, Purge):
                self._runs.ending(each.subject, self._waiter)
        buffers = self._engine.timers.buffers
        if type(work) in (CancelTurn, RedactText):  # These reach its children's turns too.
            root_id = self._cached_root(work.subject)
            subjects |= {id for id in buffers.session_ids() if self._cached_root(id) == root_id}
        pending.deltas = buffers.unstored(subjects)
        return pending

    def _cached_root(self, session_id: str) -> str:
        entry = self._engine.host.state.cache.get(f"session:{session_id}")
        return getattr(entry and entry.aggregate, "root_id", "") or session_id

    def _send(self, work: Command[R], *, shielded: bool = False) -> Awaitable[R]:
        return self._waiter().wait(self._engine, self._pending(work, shielded=shielded))

    def _using(self, waiter: Callable[[], Waiter]) -> Self:
        """The same log, for a caller that waits in another way."""
        other = copy.copy(self)
        other.read = copy.copy(self.read)
        other._waiter = other.read._waiter = waiter
        return other

    def _require_whole_log(self) -> None:
        if self._owner is not None:
            raise for_whole_log()


def command(
    build: Callable[Concatenate[H, P], Command[R]],
) -> Callable[Concatenate[H, P], Coroutine[Any, Any, R]]:
    """Turn a method that checks its arguments and builds a command into one that sends it too."""
    name = build.__name__

    @functools.wraps(build)
    async def send(self: H, /, *args: P.args, **kwargs: P.kwargs) -> R:
        built = build(self, *args, **kwargs)
        if name == "append":
            self._runs.leave_if_stopped(built.subject, self._waiter)
        with telemetry.span(name, built.subject, built.__dict__.get("turn_id")):
            return await self._send(built)

    BUILDERS[send] = build
    return send


def subject_and_key(subject: str, key: str | None, field: str = "session_id") -> dict[str, Any]:
    """The checked subject and key of a command."""
    return {"subject": check_id(subject, field), "key": check_optional_id(key, "key")}


def check_optional_object(value: JsonMapping | None, field: str, limits: Limits) -> str | None:
    return None if value is None else check_object(value, field, limits)


def check_notes(
    notes: Sequence[JsonMapping | None] | None, messages: Sequence[object], limits: Limits
) -> list[str | None]:
    if notes is None:
        return []
    if not isinstance(notes, list | tuple) or len(notes) != len(messages):
        raise InvalidInput("notes must be a list with an object, or None, for each message.")
    return [
        check_optional_object(None if each == {} else each, f"notes[{n}]", limits)
        for n, each in enumerate(notes)
    ]
