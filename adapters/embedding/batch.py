"""Collects commands, to commit them as a whole."""

import functools
from collections.abc import Callable, Coroutine
from datetime import datetime
from typing import Any, Concatenate, Self

from turnlog.adapters.embedding.handle import about
from turnlog.adapters.embedding.methods.copies import CopyMethods
from turnlog.adapters.embedding.methods.sessions import SessionMethods
from turnlog.adapters.embedding.methods.thoughts import ThoughtMethods
from turnlog.adapters.embedding.methods.transcripts import TranscriptMethods
from turnlog.adapters.embedding.methods.turns import TurnMethods
from turnlog.adapters.embedding.reader import check_time
from turnlog.adapters.embedding.waiters import P, drive
from turnlog.adapters.sql.proposals import Step
from turnlog.domain.commands.sessions import ExpectVersion
from turnlog.domain.decision import Command
from turnlog.domain.ids import check_count
from turnlog.domain.limits import Limits


class _Collector(SessionMethods, TurnMethods, TranscriptMethods, CopyMethods, ThoughtMethods):
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.steps: list[Step] = []
        self.source_time: int | None = None

    async def _run(self, command: Command[Any], *, firm: bool = False) -> Any:
        self.steps.append(Step(command, self.source_time))


def _deferred(
    method: Callable[Concatenate[Any, P], Coroutine[Any, Any, Any]],
) -> Callable[Concatenate["Batch", P], None]:
    @functools.wraps(method)
    def add(self: "Batch", /, *args: P.args, **kwargs: P.kwargs) -> None:
        drive(method(self._collector, *args, **kwargs))

    return add


class Batch:
    """Commands for `log.commit`. Each method checks its arguments now, as the log's own would."""

    def __init__(self, limits: Limits) -> None:
        self._collector = _Collector(limits)

    def __len__(self) -> int:
        return len(self._collector.steps)

    def at(self, time: datetime | None) -> Self:
        """Give the commands that follow the source's own time, beside the time of their commit."""
        self._collector.source_time = None if time is None else check_time(time, "time")
        return self

    def expect(self, session_id: str, *, version: int) -> None:
        """Refuse the batch with `Conflict` unless the session is at `version` (0 if unused)."""
        expected = ExpectVersion(version=check_count(version, "version"), **about(session_id, None))
        self._collector.steps.append(Step(expected))

    create_session = _deferred(SessionMethods.create_session)
    spawn_child = _deferred(SessionMethods.spawn_child)
    update_session = _deferred(SessionMethods.update_session)
    archive = _deferred(SessionMethods.archive)
    restore = _deferred(SessionMethods.restore)
    delete = _deferred(SessionMethods.delete)
    admit_turn = _deferred(TurnMethods.admit_turn)
    finish_turn = _deferred(TurnMethods.finish_turn)
    append = _deferred(TranscriptMethods.append)
    record = _deferred(TranscriptMethods.record)
    rewind = _deferred(TranscriptMethods.rewind)
    compact = _deferred(TranscriptMethods.compact)
    branch = _deferred(CopyMethods.branch)
    retry = _deferred(CopyMethods.retry)
    copy_for_retry = _deferred(CopyMethods.copy_for_retry)
    think = _deferred(ThoughtMethods.think)
