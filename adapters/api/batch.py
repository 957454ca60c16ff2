"""Collects commands, to commit them as a whole."""

import functools
from collections.abc import Callable, Coroutine
from datetime import datetime
from typing import Any, Concatenate, Self

from turnlog.adapters.api.handle import BUILDERS, subject_and_key
from turnlog.adapters.api.methods.copies import CopyMethods
from turnlog.adapters.api.methods.sessions import SessionMethods
from turnlog.adapters.api.methods.thoughts import ThoughtMethods
from turnlog.adapters.api.methods.transcripts import TranscriptMethods
from turnlog.adapters.api.methods.turns import TurnMethods
from turnlog.adapters.api.readers.base import check_time
from turnlog.adapters.api.waiters import P
from turnlog.domain.commands.sessions import ExpectVersion
from turnlog.domain.deciding.batches import Dated
from turnlog.domain.deciding.decision import Command
from turnlog.domain.values.ids import check_count
from turnlog.domain.values.limits import Limits, exceeded


def _collected(
    method: Callable[Concatenate[Any, P], Coroutine[Any, Any, Any]],
) -> Callable[Concatenate["Batch", P], None]:
    """A method of the log that builds its command, and adds it to the batch in place of sending."""
    build = BUILDERS[method]

    @functools.wraps(build)
    def add(self: "Batch", /, *args: P.args, **kwargs: P.kwargs) -> None:
        self._add(build(self, *args, **kwargs))

    return add


class Batch:
    """Commands for `log.commit`. Each method checks its arguments now, as the log's own would."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._commands: list[Dated] = []
        self._source_time: int | None = None
        self._messages = 0

    def __len__(self) -> int:
        return len(self._commands)

    def at(self, time: datetime | None) -> Self:
        """Give the commands that follow the source's own time, beside the time of their commit."""
        self._source_time = None if time is None else check_time(time, "time")
        return self

    def expect(self, session_id: str, *, version: int) -> None:
        """Refuse the batch with `Conflict` unless the session is at `version` (0 if unused)."""
        version = check_count(version, "version")
        self._add(ExpectVersion(version=version, **subject_and_key(session_id, None)))

    def _add(self, command: Command[Any]) -> None:
        messages = self._messages + command.size[0]
        if messages > self._limits.command_messages:
            raise exceeded(self._limits, "command_messages", "The batch")
        self._messages = messages
        self._commands.append(Dated(command, self._source_time))

    create_session = _collected(SessionMethods.create_session)
    spawn_child = _collected(SessionMethods.spawn_child)
    update_session = _collected(SessionMethods.update_session)
    select_version = _collected(SessionMethods.select_version)
    put_state = _collected(SessionMethods.put_state)
    archive = _collected(SessionMethods.archive)
    restore = _collected(SessionMethods.restore)
    delete = _collected(SessionMethods.delete)
    admit_turn = _collected(TurnMethods.admit_turn)
    finish_turn = _collected(TurnMethods.finish_turn)
    pause_turn = _collected(TurnMethods.pause_turn)
    add_usage = _collected(TurnMethods.add_usage)
    append = _collected(TranscriptMethods.append)
    record = _collected(TranscriptMethods.record)
    annotate = _collected(TranscriptMethods.annotate)
    rewind = _collected(TranscriptMethods.rewind)
    compact = _collected(TranscriptMethods.compact)
    branch = _collected(CopyMethods.branch)
    retry = _collected(CopyMethods.retry)
    copy_for_retry = _collected(CopyMethods.copy_for_retry)
    think = _collected(ThoughtMethods.think)
