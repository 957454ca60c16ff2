"""The context manager that runs a turn: it admits it, can be stopped, and always ends it."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from types import TracebackType

from turnlog.adapters import telemetry
from turnlog.adapters.actors.calls import PendingCommand
from turnlog.adapters.api.handle import LogHandle, check_optional_object
from turnlog.adapters.api.runs import RunningBlock
from turnlog.adapters.api.waiters import drive
from turnlog.domain.commands.turn_rules import FAILED, LEFT
from turnlog.domain.commands.turns import AdmitTurn, EndRun, NextTurn
from turnlog.domain.errors import Conflict, Deleted, TurnlogError
from turnlog.domain.values import jsontext
from turnlog.domain.values.jsontext import JsonMapping
from turnlog.domain.values.states import TurnStatus

Emitter = Callable[[str | JsonMapping], Awaitable[None]]


@dataclass
class OpenTurn:
    """A turn inside `log.turn` or `log.finishing`. Run the model only if `started`.

    Set `usage` to have it recorded at the end, however the turn ends. Afterwards, `status` says
    how that was, and `next_turn` is the queued turn that the end started, for the caller to run.
    On a repeat, `dropped` says that a rewind or a rewrite has taken the turn out of the transcript.
    """

    turn_id: str
    created: bool
    status: TurnStatus
    started: bool = False
    usage: JsonMapping | None = None
    next_turn: NextTurn | None = None
    dropped: bool = False
    _emit: Emitter | None = field(default=None, repr=False, compare=False)

    async def emit(self, delta: str | JsonMapping) -> None:
        """As `log.emit`, for this turn. Text that no reply follows becomes the reply."""
        if self._emit is None or not self.started:
            raise Conflict(f"Turn {self.turn_id!r} is not this block's to run. Check `started`.")
        await self._emit(delta)


class BlockingTurn(OpenTurn):
    """`OpenTurn` without `await`."""

    def emit(self, delta: str | JsonMapping) -> None:  # type: ignore[override]
        drive(super().emit(delta))


class TurnBlock:
    """With `admit`, entering admits the turn. Without, the caller has started it already."""

    def __init__(
        self,
        log: LogHandle,
        session_id: str,
        turn: OpenTurn,
        admit: Callable[[], AdmitTurn] | None,
        pauses: int = 0,
    ) -> None:
        self._log, self._session_id, self.turn, self._admit = log, session_id, turn, admit
        self._pauses = pauses  # How often it was paused before this run.
        self._span: AbstractContextManager[None] = nullcontext()
        self._admission: PendingCommand | None = None
        self._block: RunningBlock | None = None
        self._ending: PendingCommand | None = None

    async def __aenter__(self) -> OpenTurn:
        log, turn = self._log, self.turn
        self._span = telemetry.span("turn", self._session_id, turn.turn_id)
        self._span.__enter__()
        try:
            if self._admit is not None:
                await self._run_admission(self._admit())
            if turn.started:
                self._block = RunningBlock(
                    self._session_id, turn.turn_id, self._pauses, log._waiter()
                )
                log._runs.add(self._block)
        except BaseException as error:
            await self.__aexit__(type(error), error, None)
            raise
        return turn

    async def __aexit__(
        self, _: object, error: BaseException | None, __: TracebackType | None
    ) -> bool:
        left = error
        try:
            if self._block is not None:
                self._log._runs.remove(self._block)
                left = self._block.interrupter.leave(error)
            try:
                stopped = await self._end(error)
            except TurnlogError as failure:
                if left is None:
                    raise
                left.add_note(f"Ending turn {self.turn.turn_id!r} failed too: {failure}")
            else:  # A refused write may be the first that a block hears of its stop.
                stopped = stopped and self._block is not None and not self._block.ended_itself
                left = None if stopped and isinstance(left, Conflict | Deleted) else left
        finally:
            self._span.__exit__(type(left) if left else None, left, None)
        if left is not None and left is not error:
            raise left
        return error is not None and left is None

    def abandon(self) -> None:
        """End the turn without waiting, unless that is in hand. Any thread may call this."""
        if self._block is not None:
            self._log._runs.remove(self._block)
        if self._has_started() and not (self._ending and self._ending.posted):
            ending = self._end_command(TurnStatus.CANCELLED, None, KeyboardInterrupt())
            self._log._engine.post_threadsafe([self._ending or ending])

    async def _run_admission(self, admit: AdmitTurn) -> None:
        admission = self._admission = self._log._pending(admit)
        with telemetry.span("admit_turn", admit.subject, admit.turn_id):
            result = await self._log._waiter().wait(self._log._engine, admission)
        turn = self.turn
        turn.created, turn.status, turn.dropped = result.created, result.status, result.dropped
        turn.started = self._has_started()

    def _has_started(self) -> bool:
        """A caller can be cancelled, or interrupted, although its admission went through."""
        admission = self._admission
        if admission is None or admission.error is not None or admission.result is None:
            return self._admit is None
        return bool(admission.result.created and admission.result.status is TurnStatus.RUNNING)

    async def _end(self, error: BaseException | None) -> bool:
        """Whether the turn turns out to have been stopped."""
        if not self._has_started():
            return False
        if error is None:
            status = TurnStatus.COMPLETED
        else:
            status = TurnStatus.FAILED if isinstance(error, Exception) else TurnStatus.CANCELLED
        try:
            usage = check_optional_object(self.turn.usage, "usage", self._log._limits)
        except TurnlogError:  # The turn must end all the same, and as it went.
            await self._send_end(self._end_command(status, None, error))
            raise
        return await self._send_end(self._end_command(status, usage, error))

    def _end_command(
        self, status: TurnStatus, usage: str | None, error: BaseException | None
    ) -> PendingCommand:
        end = EndRun(
            subject=self._session_id,
            turn_id=self.turn.turn_id,
            pauses=self._block.pauses if self._block else self._pauses,
            status=status,
            usage=usage,
            reason=None if error is None else _reason_for(error),
        )
        return self._log._pending(end, shielded=True)

    async def _send_end(self, ending: PendingCommand) -> bool:
        log, turn, self._ending = self._log, self.turn, ending
        try:
            with telemetry.span("finish_turn", self._session_id, turn.turn_id):
                await log._waiter().wait(log._engine, ending)
        except BaseException as error:  # asyncio can cancel a caller whose ending went through.
            if ending.result is not None and ending.error is None:
                turn.status = ending.result.status
                if handed := ending.result.next_turn:  # Nobody is left to run it.
                    unattended = OpenTurn(handed.id, True, TurnStatus.RUNNING)
                    await TurnBlock(log, self._session_id, unattended, None)._end(error)
            raise
        turn.status, turn.next_turn = ending.result.status, ending.result.next_turn
        return bool(ending.result.stopped)


class BlockingTurnBlock:
    """`TurnBlock` without `await`.

    Ctrl-C can strike between any two instructions, even before the first of `__exit__`. So if it
    is dropped with its turn still running, it ends the turn then.
    """

    def __init__(self, block: TurnBlock) -> None:
        self._block = block

    def __enter__(self) -> BlockingTurn:
        turn = drive(self._block.__aenter__())
        assert isinstance(turn, BlockingTurn)
        return turn

    def __exit__(self, _: object, error: BaseException | None, __: TracebackType | None) -> bool:
        return drive(self._block.__aexit__(None, error, None))

    def __del__(self) -> None:
        self._block.abandon()


def _reason_for(error: BaseException) -> str:
    """An error's message may quote a user, so only its type is kept."""
    if isinstance(error, Exception):
        return jsontext.encode(f"{FAILED}\n{type(error).__name__}")
    return jsontext.encode(LEFT)
