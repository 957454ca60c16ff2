"""What a host does on a timer: store deltas, enforce deadlines, drop old deltas, and recover."""

import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import trio

from turnlog.adapters.actors.alarm import Alarm
from turnlog.adapters.actors.calls import PendingCommand
from turnlog.adapters.actors.decided import Decided
from turnlog.adapters.actors.delta_commit import commit_deltas
from turnlog.adapters.actors.host import Host
from turnlog.adapters.streaming.delta_buffers import DeltaBuffers
from turnlog.domain.aggregates import session_events as events
from turnlog.domain.commands.recovering import Recover
from turnlog.domain.commands.running import DropDeltas, EnforceDeadline
from turnlog.domain.deciding.decision import WHOLE_LOG, Command
from turnlog.domain.dialects import Role
from turnlog.domain.errors import OutcomeUnknown, TurnlogError, Unavailable
from turnlog.projections.turns import deltas

logger = logging.getLogger("turnlog")

DELTAS_KEPT_SECONDS = 60.0
_STORE_AFTER_SECONDS = 0.04
_LONGEST_GATHERING, _GATHERING_A_TURN = 0.12, 0.0004  # Many turns are stored less often.
_SHORTEST_PAUSE = 0.01
_MANY_TURNS = 16
_SWEEP_SECONDS = 30.0
_RETRY_SECONDS = 1.0
_PASSING = (Unavailable, OutcomeUnknown)


class Timers:
    def __init__(self, host: Host, recover_every: float | None) -> None:
        self._host, self._emitted = host, Alarm()
        token = trio.lowlevel.current_trio_token()
        self.buffers = DeltaBuffers(lambda: token.run_sync_soon(self._emitted.ring))
        self._deadlines = host.deadlines
        self.on_deadline: Callable[[str, str], None] | None = None
        host.serve(self._end_late)
        host.observers.append(self._observe)
        host.serve(self._store_deltas)
        host.serve(lambda: _every(_SWEEP_SECONDS, self.drop_old_deltas))
        host.serve(lambda: _every(_SWEEP_SECONDS, lambda: host.off_loop(host.tails.sweep)))
        if recover_every is not None:
            host.serve(lambda: _every(recover_every, self.recover))

    async def send(self, *commands: Command[Any]) -> list[PendingCommand]:
        """Send commands of the host's own, and wait for all their answers."""
        sent, left, done = [], len(commands), trio.Event()

        def answered(calls: list[Any]) -> None:
            nonlocal left
            left -= len(calls)
            if not left:
                done.set()

        for command in commands:
            is_emit = hasattr(command, "deltas")
            before = [] if is_emit else self.buffers.unstored([command.subject])
            sent.append(pending := PendingCommand(command, deltas=before))
            pending.wake = answered
            self._host.post(pending)
        if left:
            await done.wait()
        return sent

    async def recover(self) -> None:
        [pending] = await self.send(Recover(subject=WHOLE_LOG))
        if (result := pending.outcome()).created:
            counts = len(result.interrupted), len(result.abandoned)
            logger.warning("Recovery interrupted %d turns and abandoned %d drafts", *counts)

    async def drop_old_deltas(self) -> None:
        self.buffers.drop_idle()
        ended = await self._host.off_loop(self._long_ended)
        await self.send(*(DropDeltas(subject=s, turn_ids=tuple(ids)) for s, ids in ended.items()))

    def stop(self) -> None:
        for scope in self._deadlines.values():
            scope.cancel()

    def _long_ended(self) -> dict[str, list[str]]:
        database, ended = self._host.database, defaultdict(list)
        with database.reading(snapshot=False) as connection:
            time = database.now(connection) - int(DELTAS_KEPT_SECONDS * 1e6)
            for session_id, turn_id in connection.fetch(deltas.ENDED_BEFORE, time=time):
                ended[session_id].append(turn_id)
        return ended

    async def _store_deltas(self) -> None:
        took, gathering = 0.0, _STORE_AFTER_SECONDS
        while True:
            await self._emitted.wait()
            await trio.sleep(max(gathering - took, _SHORTEST_PAUSE))
            began = trio.current_time()
            quiet, commanded = self.buffers.next_round()
            gathering = min(
                max(len(quiet) * _GATHERING_A_TURN, _STORE_AFTER_SECONDS), _LONGEST_GATHERING
            )
            # An actor that has a command in hand would lose a race to deltas that passed it by.
            stored = await commit_deltas(self._host, quiet) if len(quiet) >= _MANY_TURNS else []
            for emit in stored:
                self.buffers.settle(emit, None)
            done = {emit.writer for emit in stored}
            sent = await self.send(*commanded, *(emit for emit in quiet if emit.writer not in done))
            took = trio.current_time() - began
            for pending in sent:
                if isinstance(pending.error, _PASSING):
                    self._emitted.ring()
                elif isinstance(pending.error, TurnlogError):
                    self.buffers.settle(pending.command, pending.error)  # type: ignore[arg-type]
            if any(isinstance(pending.error, _PASSING) for pending in sent):
                await trio.sleep(_RETRY_SECONDS)

    async def _end_late(self) -> None:
        """Go on trying to end the turns whose blocks could not."""
        while True:
            await self._host.has_unended.wait()
            while self._host.unended:
                await trio.sleep(_RETRY_SECONDS / 4)
                await self.send(*self._host.unended.values())

    def _observe(self, decided: Decided) -> None:
        for emit, refusal in decided.emits:
            self.buffers.settle(emit, refusal)
        for event in decided.events:
            if type(event) is events.MessageAppended and event.role is Role.ASSISTANT:
                if buffer := self.buffers.find(event.subject, event.turn_id or ""):
                    buffer.said = 0
            if isinstance(event, events.TurnEnded | events.TurnPaused | events.TurnResumed):
                self.buffers.drop(event.subject, event.turn_id)
                if self._deadlines and (scope := self._deadlines.pop(event.subject, None)):
                    scope.cancel()
            if isinstance(event, events.TurnAdmitted | events.TurnResumed) and event.deadline:
                self._watch(event)
        for event in decided.won:
            if isinstance(event, events.TurnAdmitted | events.TurnResumed) and event.deadline:
                is_own = event.host == self._host.database.host_id
                if is_own and event.subject not in self._deadlines:
                    self._watch(event)

    def _watch(self, started: events.TurnAdmitted | events.TurnResumed) -> None:
        session_id, pauses = started.subject, getattr(started, "pause", 0)
        enforce = EnforceDeadline(subject=session_id, turn_id=started.turn_id, pauses=pauses)
        if earlier := self._deadlines.get(session_id):
            earlier.cancel()
        scope = self._deadlines[session_id] = trio.CancelScope()

        async def wait_and_enforce() -> None:
            with scope:
                await trio.sleep(started.deadline or 0)
                if self.on_deadline:  # Its block need not wait for a database that is stalled.
                    self.on_deadline(session_id, started.turn_id)
                while True:
                    [sent] = await self.send(enforce)
                    if not isinstance(sent.error, _PASSING):
                        break
                    await trio.sleep(_RETRY_SECONDS)
            if self._deadlines.get(session_id) is scope:
                del self._deadlines[session_id]

        self._host.spawn(wait_and_enforce)


async def _every(seconds: float, task: Callable[[], Awaitable[None]]) -> None:
    while True:
        await trio.sleep(seconds)
        with suppress(TurnlogError):  # The next round tries again.
            await task()
