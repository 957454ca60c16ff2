"""Admitting, streaming, pausing, stopping and finishing turns."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import Any

from turnlog.adapters import telemetry
from turnlog.adapters.actors.calls import PendingCommand
from turnlog.adapters.api.handle import (
    BUILDERS,
    LogHandle,
    check_optional_object,
    command,
    subject_and_key,
)
from turnlog.adapters.api.turn_block import BlockingTurn, OpenTurn, TurnBlock
from turnlog.adapters.api.waiters import blocking_waiter
from turnlog.adapters.sql.database import closed
from turnlog.domain.commands.pausing import PauseTurn, ResumeTurn
from turnlog.domain.commands.running import AddUsage, CancelTurn
from turnlog.domain.commands.turn_rules import STOPPED, not_under_way
from turnlog.domain.commands.turns import (
    AdmitTurn,
    Dequeued,
    FinishTurn,
    RetractTurn,
    StartQueuedTurn,
    TurnResult,
)
from turnlog.domain.deciding.decision import Command, Result
from turnlog.domain.errors import Conflict, InvalidInput
from turnlog.domain.values.ids import (
    check_flag,
    check_id,
    check_optional_count,
    check_optional_id,
    check_optional_seconds,
)
from turnlog.domain.values.jsontext import JsonMapping, check_object, check_text
from turnlog.domain.values.messages import check_message
from turnlog.domain.values.states import TurnStatus

_ENDINGS = [status.value for status in TurnStatus if status.ended]


class TurnMethods(LogHandle):
    @command
    def admit_turn(
        self,
        session_id: str,
        turn_id: str,
        message: JsonMapping,
        *,
        message_id: str | None = None,
        queue: bool = False,
        deadline: float | None = None,
        notes: JsonMapping | None = None,
        key: str | None = None,
    ) -> Command[TurnResult]:
        """Start a turn with its input. Of any number of identical calls, one is `created`.

        That caller runs the model, if the status is `running`. A turn that runs for more than
        `deadline` seconds at a stretch is interrupted. Raises `Busy` while another turn is under
        way or queued, unless `queue` lets this one wait; `Conflict` if the turn or the message id
        was used with other input; and `Archived` or `NotReady`.
        """
        return AdmitTurn(
            turn_id=check_id(turn_id, "turn_id"),
            message=check_message(message, "message", self._limits),
            message_id=check_optional_id(message_id, "message_id"),
            queue=check_flag(queue, "queue"),
            deadline=check_optional_seconds(deadline, "deadline"),
            notes=check_optional_object(notes, "notes", self._limits),
            limits=self._limits,
            **subject_and_key(session_id, key),
        )

    @command
    def finish_turn(
        self,
        session_id: str,
        turn_id: str,
        *,
        status: TurnStatus | str = TurnStatus.COMPLETED,
        usage: JsonMapping | None = None,
        reason: str | None = None,
        key: str | None = None,
    ) -> Command[TurnResult]:
        """End a turn, from any host, and start the next queued one in the same commit.

        If the result is `created` and has a `next_turn`, the caller runs that. Raises
        `Conflict` if the turn has ended in another way.
        """
        if status not in _ENDINGS:
            raise InvalidInput(f"status must be one of {', '.join(_ENDINGS)}.")
        if reason is not None and status == TurnStatus.COMPLETED:
            raise InvalidInput("reason says why a turn did not complete. Give another status.")
        return FinishTurn(
            turn_id=check_id(turn_id, "turn_id"),
            status=TurnStatus(status),
            usage=check_optional_object(usage, "usage", self._limits),
            reason=None if reason is None else check_text(reason, "reason", self._limits),
            **subject_and_key(session_id, key),
        )

    @command
    def cancel_turn(
        self, id: str, turn_id: str, *, reason: str | None = None, key: str | None = None
    ) -> Command[TurnResult]:
        """Stop a queued, running or waiting turn, and the children that it spawned, from any host.

        The block that runs it is cancelled, and what it had emitted is kept. A turn that has
        ended stays as it is. No queued turn starts.
        """
        return CancelTurn(
            turn_id=check_id(turn_id, "turn_id"),
            reason=check_text(STOPPED if reason is None else reason, "reason", self._limits),
            **subject_and_key(id, key, "id"),
        )

    @command
    def add_usage(
        self, id: str, turn_id: str, usage: JsonMapping, *, key: str | None = None
    ) -> Command[Result]:
        """Add to a turn's usage, whatever its state. Without a `key`, every call counts."""
        return AddUsage(
            turn_id=check_id(turn_id, "turn_id"),
            usage=check_object(usage, "usage", self._limits),
            **subject_and_key(id, key, "id"),
        )

    @command
    def pause_turn(
        self, session_id: str, turn_id: str, *, key: str | None = None
    ) -> Command[TurnResult]:
        """Let a turn wait, for an approval say. No host holds it, so it outlives restarts."""
        return PauseTurn(turn_id=check_id(turn_id, "turn_id"), **subject_and_key(session_id, key))

    async def resume_turn(
        self,
        session_id: str,
        turn_id: str,
        *,
        pause: int | None = None,
        deadline: float | None = None,
        key: str | None = None,
    ) -> TurnResult:
        """Take up a waiting turn on this host. The one caller that is told `created` runs it.

        Name the `pause` that is answered, by the turn's `pauses` then, so that a late repeat
        cannot answer a later one. Without a `deadline`, the turn's earlier one counts anew.
        """
        resume = ResumeTurn(
            turn_id=check_id(turn_id, "turn_id"),
            pause=check_optional_count(pause, "pause"),
            deadline=check_optional_seconds(deadline, "deadline"),
            **subject_and_key(session_id, key),
        )
        with telemetry.span("resume_turn", session_id, turn_id):
            result = await self._send(resume)
        if result.created:
            self._runs.resumed(session_id, turn_id, result.pauses, self._waiter())
        return result

    @command
    def retract_turn(
        self, session_id: str, turn_id: str, *, key: str | None = None
    ) -> Command[TurnResult]:
        """Cancel a queued turn. Raises `Conflict` if it has started."""
        return RetractTurn(turn_id=check_id(turn_id, "turn_id"), **subject_and_key(session_id, key))

    @command
    def start_queued_turn(
        self, session_id: str, *, deadline: float | None = None, key: str | None = None
    ) -> Command[Dequeued]:
        """Start the first turn of a stalled queue, for the caller to run, if there is one."""
        seconds = check_optional_seconds(deadline, "deadline")
        return StartQueuedTurn(deadline=seconds, **subject_and_key(session_id, key))

    async def emit(self, session_id: str, turn_id: str, delta: str | JsonMapping) -> None:
        """Give a running turn's followers some text, or a JSON object. It waits for no commit.

        Deltas are stored within about 50 ms, and before the turn's next message or its end. Text
        that no assistant message follows becomes one when the turn ends. Raises `Conflict` once
        the turn is known not to be running.
        """
        session_id, turn_id = check_id(session_id, "session_id"), check_id(turn_id, "turn_id")
        buffers = self._engine.timers.buffers
        buffer = buffers.find(session_id, turn_id)
        if buffer is None or self._owner not in buffer.owners:
            turn = await self.read.turn(session_id, turn_id)
            if turn.status is not TurnStatus.RUNNING:
                raise not_under_way(turn.id, turn.status)
        try:
            await self._emit(session_id, turn_id, delta)
        except Conflict:  # It may be waiting, and this host is not told when another resumes it.
            buffers.drop(session_id, turn_id)
            raise

    def turn(
        self,
        session_id: str,
        turn_id: str,
        message: JsonMapping,
        *,
        message_id: str | None = None,
        queue: bool = False,
        deadline: float | None = None,
        notes: JsonMapping | None = None,
        key: str | None = None,
    ) -> AbstractAsyncContextManager[OpenTurn]:
        """Admit a turn, and if that started it, end it however the block is left.

        It is `completed`, `failed` on an exception, or `cancelled`. Only the first starts a
        queued turn, since after the others nobody is there to run it. If anyone queues turns,
        check `next_turn` after the block, and run that turn inside `finishing`.

        `cancel_turn` and the deadline cancel the block, which is then left without an exception.
        A turn that was paused meanwhile belongs to whoever resumed it.
        """
        options = {"message_id": message_id, "queue": queue, "deadline": deadline, "notes": notes}
        build = BUILDERS[TurnMethods.admit_turn]
        admit = partial(build, self, session_id, turn_id, message, key=key, **options)
        return self._block(session_id, turn_id, admit)

    def finishing(self, session_id: str, turn_id: str) -> AbstractAsyncContextManager[OpenTurn]:
        """Run and end, as `turn` does, a turn that this caller has already started.

        That is one from `retry`, `resume_turn` or `start_queued_turn`, or a `next_turn`.
        """
        return self._block(check_id(session_id, "session_id"), check_id(turn_id, "turn_id"), None)

    def _block(self, session_id: str, turn_id: str, admit: Callable[[], Any] | None) -> TurnBlock:
        kind = BlockingTurn if self._waiter is blocking_waiter else OpenTurn
        if admit is None:  # Nothing has shown yet that this handle may write to the turn.
            emit = partial(self._emit if self._owner is None else self.emit, session_id, turn_id)
            turn = kind(turn_id, True, TurnStatus.RUNNING, started=True, _emit=emit)
        else:
            turn = kind(
                turn_id, False, TurnStatus.QUEUED, _emit=partial(self._emit, session_id, turn_id)
            )
        pauses = 0 if admit else self._runs.pauses_before(session_id, turn_id)
        return TurnBlock(self, session_id, turn, admit, pauses)

    async def _emit(self, session_id: str, turn_id: str, delta: str | JsonMapping) -> None:
        check = check_text if isinstance(delta, str) else check_object
        json = check(delta, "delta", self._limits)
        await self._waiter().checkpoint()
        self._runs.leave_if_stopped(session_id, self._waiter)
        if not self._engine.is_open:
            raise closed()
        buffer = self._engine.timers.buffers.add(
            session_id, turn_id, json, self._owner, self._limits
        )
        if buffer.is_full:
            await self._waiter().wait(self._engine, PendingCommand(buffer.as_command()))
