"""Admitting, pausing and finishing turns."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass

from turnlog.adapters.actors.ticket import Order
from turnlog.adapters.embedding.handle import Handle, about
from turnlog.domain.commands.turns import (
    AdmitTurn,
    Dequeued,
    FinishTurn,
    NextTurn,
    RetractTurn,
    SetWaiting,
    StartQueuedTurn,
    TurnResult,
)
from turnlog.domain.errors import InvalidInput, TurnlogError
from turnlog.domain.ids import check_flag, check_id, check_optional_id
from turnlog.domain.jsontext import JsonMapping, check_object
from turnlog.domain.messages import check_message
from turnlog.domain.states import TurnStatus

_ENDINGS = [status.value for status in TurnStatus if status.ended]


@dataclass
class OpenTurn:
    """A turn inside `log.turn` or `log.finishing`. Run the model only if `started`.

    Set `usage` to have it recorded at the end. Afterwards, `next_turn` is the queued turn that
    the end started, which is the caller's to run.
    """

    turn_id: str
    created: bool
    status: TurnStatus
    started: bool = False
    usage: JsonMapping | None = None
    next_turn: NextTurn | None = None


class TurnMethods(Handle):
    async def admit_turn(
        self,
        session_id: str,
        turn_id: str,
        message: JsonMapping,
        *,
        message_id: str | None = None,
        queue: bool = False,
        key: str | None = None,
    ) -> TurnResult:
        """Start a turn with its input. Of any number of identical calls, one is `created`.

        That caller runs the model, if the status is `running`. Raises `Busy` while another
        turn is under way or queued, unless `queue` lets this one wait; `Conflict` if the turn or
        the message id was used with other input; and `Archived` or `NotReady`.
        """
        return await self._run(self._admit(session_id, turn_id, message, message_id, queue, key))

    async def finish_turn(
        self,
        session_id: str,
        turn_id: str,
        *,
        status: TurnStatus | str = TurnStatus.COMPLETED,
        usage: JsonMapping | None = None,
        key: str | None = None,
    ) -> TurnResult:
        """End a turn, from any host, and start the next queued one in the same commit.

        If the result is `created` and has a `next_turn`, the caller runs that. Raises
        `Conflict` if the turn has ended in another way.
        """
        if status not in _ENDINGS:
            raise InvalidInput(f"status must be one of {', '.join(_ENDINGS)}.")
        return await self._run(self._finish(session_id, turn_id, TurnStatus(status), usage, key))

    async def pause_turn(
        self, session_id: str, turn_id: str, *, key: str | None = None
    ) -> TurnResult:
        """Let a turn wait, for an approval say. No host holds it, so it outlives restarts."""
        turn_id = check_id(turn_id, "turn_id")
        return await self._run(SetWaiting(turn_id=turn_id, waiting=True, **about(session_id, key)))

    async def resume_turn(
        self, session_id: str, turn_id: str, *, key: str | None = None
    ) -> TurnResult:
        """Take up a waiting turn on this host. The one caller that is told `created` runs it."""
        turn_id = check_id(turn_id, "turn_id")
        return await self._run(SetWaiting(turn_id=turn_id, waiting=False, **about(session_id, key)))

    async def retract_turn(
        self, session_id: str, turn_id: str, *, key: str | None = None
    ) -> TurnResult:
        """Cancel a queued turn. Raises `Conflict` if it has started."""
        turn_id = check_id(turn_id, "turn_id")
        return await self._run(RetractTurn(turn_id=turn_id, **about(session_id, key)))

    async def start_queued_turn(self, session_id: str, *, key: str | None = None) -> Dequeued:
        """Start the first turn of a stalled queue, for the caller to run, if there is one."""
        return await self._run(StartQueuedTurn(**about(session_id, key)))

    @asynccontextmanager
    async def turn(
        self,
        session_id: str,
        turn_id: str,
        message: JsonMapping,
        *,
        message_id: str | None = None,
        queue: bool = False,
        key: str | None = None,
    ) -> AsyncIterator[OpenTurn]:
        """Admit a turn, and if that started it, end it however the block is left.

        It is `completed`, `failed` on an exception, or `cancelled`. Only the first starts a
        queued turn, since after the others nobody is there to run it. A turn that the block
        itself paused or finished is left as it is. If anyone queues turns, check `next_turn`
        after the block, and run that turn inside `finishing`.
        """
        admit = self._admit(session_id, turn_id, message, message_id, queue, key)
        admission = Order(admit, self._on_behalf_of)
        turn = OpenTurn(turn_id, created=False, status=TurnStatus.QUEUED)
        async with self._ending(session_id, turn):
            try:
                await self._waiter().wait(self._engine, admission)
            finally:  # asyncio can cancel a caller whose admission went through.
                if admission.result is not None and admission.error is None:
                    turn.created, turn.status = admission.result.created, admission.result.status
                    turn.started = turn.created and turn.status is TurnStatus.RUNNING
            yield turn

    def finishing(self, session_id: str, turn_id: str) -> AbstractAsyncContextManager[OpenTurn]:
        """End, as `turn` does, a turn that this caller has already started.

        That is one from `retry`, `resume_turn` or `start_queued_turn`, or a `next_turn`.
        """
        turn = OpenTurn(check_id(turn_id, "turn_id"), True, TurnStatus.RUNNING, started=True)
        return self._ending(check_id(session_id, "session_id"), turn)

    @asynccontextmanager
    async def _ending(self, session_id: str, turn: OpenTurn) -> AsyncIterator[OpenTurn]:
        try:
            yield turn
        except BaseException as error:
            status = TurnStatus.FAILED if isinstance(error, Exception) else TurnStatus.CANCELLED
            try:
                await self._leave(session_id, turn, status)
            except TurnlogError as failure:  # The caller's own exception is the one to raise.
                error.add_note(f"Ending turn {turn.turn_id!r} failed too: {failure}")
            raise
        await self._leave(session_id, turn, TurnStatus.COMPLETED)

    async def _leave(self, session_id: str, turn: OpenTurn, status: TurnStatus) -> None:
        if not turn.started:
            return
        manner = {"if_running": True, "start_next": status is TurnStatus.COMPLETED}
        try:
            finish = self._finish(session_id, turn.turn_id, status, turn.usage, None)
        except TurnlogError:  # The usage is bad, and the turn must end all the same.
            turn.usage = None
            await self._leave(session_id, turn, TurnStatus.FAILED)
            raise
        ending = Order(finish.model_copy(update=manner), self._on_behalf_of, firm=True)
        try:
            await self._waiter().wait(self._engine, ending)
        except BaseException:  # asyncio can cancel a caller whose ending went through.
            if ending.result is not None and ending.error is None:
                turn.status = ending.result.status
                if handed := ending.result.next_turn:  # Nobody is left to run it.
                    async with self.finishing(session_id, handed.id):
                        raise
            raise
        turn.status, turn.next_turn = ending.result.status, ending.result.next_turn

    def _admit(
        self,
        session_id: str,
        turn_id: str,
        message: JsonMapping,
        message_id: str | None,
        queue: bool,
        key: str | None,
    ) -> AdmitTurn:
        return AdmitTurn(
            turn_id=check_id(turn_id, "turn_id"),
            message=check_message(message, "message", self._limits),
            message_id=check_optional_id(message_id, "message_id"),
            queue=check_flag(queue, "queue"),
            limits=self._limits,
            **about(session_id, key),
        )

    def _finish(
        self,
        session_id: str,
        turn_id: str,
        status: TurnStatus,
        usage: JsonMapping | None,
        key: str | None,
    ) -> FinishTurn:
        return FinishTurn(
            turn_id=check_id(turn_id, "turn_id"),
            status=status,
            usage=None if usage is None else check_object(usage, "usage", self._limits),
            **about(session_id, key),
        )
