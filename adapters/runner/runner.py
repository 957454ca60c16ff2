"""Sending turns to an agent, and seeing each of them to its end."""

import asyncio
import logging
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

import anyio
from anyio.abc import TaskGroup

from turnlog.adapters.api.handle import BUILDERS, subject_and_key
from turnlog.adapters.api.turn_block import TurnBlock
from turnlog.adapters.runner.inbox import Start, run_of
from turnlog.adapters.runner.settling import settled
from turnlog.adapters.runner.summaries import Summarize, summarize_if_due
from turnlog.adapters.runner.sweeper import Sweeper
from turnlog.adapters.runner.turn import Agent, AgentTurn
from turnlog.adapters.sql.database import closed
from turnlog.adapters.streaming.signal import Wait
from turnlog.domain.aggregates.session_events import TurnResumed
from turnlog.domain.commands import assigning
from turnlog.domain.commands.copying import Retried
from turnlog.domain.commands.turns import TurnResult
from turnlog.domain.deciding.batches import CommandBatch, Dated
from turnlog.domain.deciding.decision import Command, R
from turnlog.domain.errors import InvalidInput, TurnlogError, Unavailable
from turnlog.domain.values.assignment import Assignment
from turnlog.domain.values.ids import check_count, check_flag, check_id
from turnlog.domain.values.jsontext import JsonMapping, check_object
from turnlog.domain.values.states import TurnStatus
from turnlog.projections.turns import assignments

if TYPE_CHECKING:
    from turnlog.adapters.api.log import Log

logger = logging.getLogger("turnlog")

SWEEP_SECONDS = 2.0
_LOOK_SECONDS = 0.05  # The shortest time between two looks for queued turns.


class Options(NamedTuple):
    assigned: Assignment
    budget: int | None
    summarize: Summarize | None
    drain: float


class Runner:
    """Calls an agent once for each turn, in a task of its own. `log.runner` opens one."""

    def __init__(self, log: "Log", agent: Agent, options: Options, tasks: TaskGroup) -> None:
        self._log, self._agent, self._options, self._tasks = log, agent, options, tasks
        self._name, self._host = options.assigned.runner, log._engine.host.database.host_id
        self._inbox = log._inbox(self._name)
        self._runs: dict[tuple[str, str, int, int], anyio.CancelScope] = {}
        self._closing, self._is_closed = anyio.Event(), False
        self._starting = 0  # How many commands that may start a run are on their way.

    async def send(
        self,
        session_id: str,
        turn_id: str,
        message: JsonMapping,
        *,
        owner: str | None = None,
        when_busy: assigning.WhenBusy = "queue",
        message_id: str | None = None,
    ) -> TurnResult:
        """Admit a turn, in a new session if need be, and return once that is durable.

        While another turn runs, it is queued, or that one is stopped, or it is refused as `Busy`.
        A turn that waits for an answer is ended. Sending the same turn again is a repeat.
        """
        if when_busy not in get_args(assigning.WhenBusy):
            raise InvalidInput('when_busy must be "queue", "stop" or "refuse".')
        log = self._handle(owner)
        admit = BUILDERS[type(log).admit_turn](
            log, session_id, turn_id, message, message_id=message_id
        )
        own: dict[str, Any] = {"assigned": self._options.assigned, "queue": when_busy != "refuse"}
        send = assigning.SendTurn(
            **dict(admit) | own, when_busy=when_busy, is_closing=self._closing.is_set()
        )
        commands = Dated(assigning.EnsureSession(subject=send.subject)), Dated(send)

        def attempt(key: str | None) -> Awaitable[Any]:
            return log._waiter().wait(log._engine, log._pending(CommandBatch(commands, key)))

        sent: TurnResult = (await self._counted(attempt)).results[1]
        return sent

    async def retry(
        self,
        session_id: str,
        turn_id: str,
        target_id: str,
        *,
        message: JsonMapping | None = None,
        owner: str | None = None,
    ) -> Retried:
        """Regenerate a turn, or with `message` edit it, in a new version that is then selected."""
        log = self._handle(owner)
        retry = BUILDERS[type(log).retry](log, session_id, turn_id, target_id, message=message)
        assigned: Command[Retried] = retry.model_copy(update={"assigned": self._options.assigned})
        return await self._start(log, assigned)

    async def answer(
        self,
        session_id: str,
        turn_id: str,
        *,
        pause: int,
        approvals: Mapping[str, bool] | None = None,
        results: JsonMapping | None = None,
        owner: str | None = None,
    ) -> TurnResult:
        """Answer one pause, by call id, with decisions and with the outputs of a client's tools.

        The agent is called again, once. The same answer is a repeat, and another is a `Conflict`.
        """
        log = self._handle(owner)
        if not isinstance(approvals, Mapping | None):
            raise InvalidInput("approvals must map call ids to True or False.")
        answer = assigning.AnswerPause(
            runner=self._name,
            turn_id=check_id(turn_id, "turn_id"),
            pause=check_count(pause, "pause"),
            approvals={
                check_id(call_id, "Each call id"): check_flag(decision, "Each approval")
                for call_id, decision in (approvals or {}).items()
            },
            outputs=check_object(results or {}, "results", log._limits),
            **subject_and_key(session_id, None),
        )
        return await self._start(
            log.on_behalf_of(log._on_behalf_of or owner) if owner else log, answer
        )

    def _handle(self, owner: str | None) -> "Log":
        if self._is_closed:
            raise closed()
        return self._log if owner is None else self._log.for_owner(owner)

    async def _start(self, log: "Log", command: Command[R]) -> R:
        if self._closing.is_set():
            raise Unavailable("This runner is closing. Nothing was changed. Try another.")
        result: R = await self._counted(
            lambda key: log._send(command.model_copy(update={"key": key}))
        )
        return result

    async def _counted(self, attempt: Callable[[str | None], Awaitable[Any]]) -> Any:
        self._starting += 1
        try:
            return await settled(attempt)
        finally:
            self._starting -= 1

    async def _try(self, command: Command[Any]) -> None:
        """If it fails, a later look or sweep finds the same work."""
        with suppress(TurnlogError):
            await self._start(self._log, command)

    async def _take_starts(self) -> None:
        inbox = self._inbox
        while True:
            rings = inbox.arrived.rings
            while inbox.starts:
                start = inbox.starts.popleft()
                scope = self._runs[run_of(start)] = anyio.CancelScope(shield=True)
                self._tasks.start_soon(self._run, start, scope)
            await self._log._waiter().wait(inbox.arrived, Wait(rings))

    async def _start_queued(self) -> None:
        watcher = self._log.read._views.watcher
        with watcher.following():
            while True:
                rings = watcher.moved.rings
                with suppress(TurnlogError):
                    free = await self._log.read._read(assignments.startable, self._name)
                    await self._try_all(
                        [assigning.StartSent(subject=s, runner=self._name) for s in free]
                    )
                await anyio.sleep(_LOOK_SECONDS)
                with anyio.move_on_after(SWEEP_SECONDS if self._runs else 5 * SWEEP_SECONDS):
                    await self._log._waiter().wait(watcher.moved, Wait(rings))

    async def _sweep(self) -> None:
        sweeper = Sweeper(self._log, self._name, self._host)
        while True:
            with suppress(TurnlogError):
                commands, outdated = await sweeper.due({r[:2] for r in self._inbox.taken.copy()})
                for run, scope in self._runs.items():
                    if run[:2] in outdated:
                        scope.cancel()
                await self._try_all(commands)
            await anyio.sleep(min(SWEEP_SECONDS, self._options.assigned.idle / 4))

    async def _try_all(self, commands: list[Command[Any]]) -> None:
        async with anyio.create_task_group() as tasks:
            for command in commands:
                tasks.start_soon(self._try, command)

    async def _run(self, start: Start, scope: anyio.CancelScope) -> None:
        """An agent that awaits something cancelled must not cancel the runner's other tasks."""
        run, options, work = run_of(start), self._options, "Turn"
        with scope:
            try:
                turn = await self._call_agent(start)
                await self._try(assigning.StartSent(subject=start.subject, runner=self._name))
                if options.summarize and options.budget and turn.status is TurnStatus.COMPLETED:
                    work = "The summary after turn"
                    asked = options.summarize, options.budget, options.assigned.idle
                    await summarize_if_due(turn.log, turn.session_id, *asked)
            except (Exception, asyncio.CancelledError) as error:
                if not scope.cancel_called:
                    _log_failure(work, run, error)
            finally:
                del self._runs[run]
                self._inbox.taken.discard(run)

    async def _call_agent(self, start: Start) -> AgentTurn:
        session_id, turn_id, pauses, attempt = run_of(start)
        is_answer = start.body is not None and isinstance(start, TurnResumed)
        approvals, budget = (
            getattr(start, "approvals", None) if is_answer else None,
            self._options.budget,
        )
        facts: dict[str, Any] = {
            "approvals": approvals,
            "pauses": pauses,
            "attempt": attempt,
            "budget": budget,
        }
        turn = AgentTurn(self._log, session_id, turn_id, {}, **facts)
        async with TurnBlock(self._log, session_id, turn, None, pauses):
            owner, turn.input = await self._log.read._read(
                assignments.owner_and_input, session_id, turn_id
            )
            turn.log = self._log if owner is None else self._log.for_owner(owner)
            await self._agent(turn)
            await turn._close_declined()
        return turn

    async def _drain(self) -> None:
        """A server may announce its end long before it closes the runner."""
        await self._closing.wait()
        await anyio.sleep(self._options.drain)
        await self._give_up()

    async def _close(self, patience: float) -> None:
        self._closing.set()
        with anyio.move_on_after(patience):
            while self._runs or self._starting or self._inbox.starts:  # noqa: ASYNC110
                await anyio.sleep(0.01)
        self._is_closed = True
        await self._give_up()

    async def _give_up(self) -> None:
        async def give_up(run: tuple[str, str, int, int], scope: anyio.CancelScope) -> None:
            with suppress(TurnlogError):
                await self._log._send(
                    assigning.GiveUp(subject=run[0], turn_id=run[1], pauses=run[2])
                )
            scope.cancel()

        while left := {run: scope for run, scope in self._runs.items() if not scope.cancel_called}:
            async with anyio.create_task_group() as tasks:
                for each in left.items():
                    tasks.start_soon(give_up, *each)


def _log_failure(work: str, run: tuple[str, str, int, int], error: BaseException) -> None:
    """An exception's message may quote a user, so only its type and its traceback are logged."""
    where = "".join(traceback.format_tb(error.__traceback__))
    logger.error(
        "%s %r of %r failed with %s\n%s", work, run[1], run[0], type(error).__name__, where
    )


@asynccontextmanager
async def running(log: "Log", agent: Agent, options: Options) -> AsyncIterator[Runner]:
    """The caller's exception leaves it as it is, and not in the task group's wrapping."""
    failure: BaseException | None = None
    async with anyio.create_task_group() as tasks:
        runner, patience = Runner(log, agent, options, tasks), 0.0
        for service in (runner._take_starts, runner._start_queued, runner._sweep, runner._drain):
            tasks.start_soon(service)
        try:
            yield runner
            patience = options.drain
        except Exception as error:
            failure, patience = error, options.drain
        except (KeyboardInterrupt, SystemExit) as error:
            failure = error
        finally:
            with anyio.CancelScope(shield=True):
                await runner._close(patience)
            tasks.cancel_scope.cancel()
    if failure is not None:
        raise failure
