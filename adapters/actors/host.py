"""One open log in one process: its actors, its committer, and what it does with each verdict."""

import logging
from collections import deque
from collections.abc import Awaitable, Callable, Collection
from typing import TypeVar

import trio

from turnlog.adapters.actors.alarm import Alarm
from turnlog.adapters.actors.calls import Call, HostTask, PendingCommand, wake_callers
from turnlog.adapters.actors.committer import (
    Committer,
    Proposal,
    Verdict,
    may_be_one_commands_fault,
)
from turnlog.adapters.actors.decided import Decided
from turnlog.adapters.actors.failures import as_public
from turnlog.adapters.actors.host_state import HostState
from turnlog.adapters.actors.loader import Loader
from turnlog.adapters.actors.root_actor import RootActor
from turnlog.adapters.actors.router import Router
from turnlog.adapters.actors.tails import Tails
from turnlog.adapters.sql.change import CommitInfo, Stale
from turnlog.adapters.sql.database import CommitInDoubt, Database, closed
from turnlog.domain.commands.running import Emit
from turnlog.domain.commands.turns import EndRun
from turnlog.domain.errors import InternalError, OutcomeUnknown, TurnlogError, Unavailable
from turnlog.domain.values.frozen import Frozen

logger = logging.getLogger("turnlog")
T = TypeVar("T")

_DECIDING_THREADS = 6


class Stats(Frozen):
    """What a host is doing now, and how its commands have been grouped into commits so far."""

    actors: int
    waiting: int
    commands: int
    commits: int
    last_batch: int
    largest_batch: int


class Host:
    """Lives in one trio run. Only `stats` may be called from another thread.

    Each of its `observers` is shown every decision that has committed, before its callers are.
    """

    def __init__(
        self, database: Database, tails: Tails, nursery: trio.Nursery, *, own_loop: bool
    ) -> None:
        self.database, self.tails, self.state = database, tails, HostState(database)
        self.observers: list[Callable[[Decided], None]] = []
        self.deadlines: dict[str, trio.CancelScope] = {}  # By session.
        self.unended: dict[str, EndRun] = {}  # The ends that blocks could not commit, by session.
        self.has_unended = Alarm()
        self._nursery, self._waiting = nursery, set[PendingCommand]()
        self._threads = trio.CapacityLimiter(_DECIDING_THREADS)
        self._own_loop, self._loader = own_loop, Loader(self)
        self._router = Router(self, self._loader, self._fail_unrouted)
        self.committer = Committer(self.state, self._settle)
        self._ready: deque[RootActor] = deque()
        self._due, self._is_due = Alarm(), False
        self._services: list[trio.CancelScope] = []
        self._drained: trio.Event | None = None
        self._failure: str | None = None
        self._commands = self._commits = self._last = self._largest = 0
        self.serve(self._take_steps)

    def step(self, calls: Collection[Call] = ()) -> None:
        """Take in calls, let each actor that has work decide, and commit what they have decided.

        The commit holds up the loop only if that is the host's own, and nothing else needs it.
        """
        self._is_due = True
        try:
            for call in calls:
                self.post(call)
            while self._ready:
                self._ready.popleft().act()
            self._is_due, submitted = False, self.committer.submitted
            is_alone = len(submitted) == 1 and len(submitted[0].commands) == len(self._waiting)
            self.committer.dispatch(here=is_alone and self._own_loop and not self.deadlines)
        except Exception as error:
            self._break_down(error)
            for call in calls:  # Those that it had not come to are refused.
                self.post(call)

    def schedule(self, actor: RootActor | None = None) -> None:
        """Ask for a step. It comes after the tasks that are ready now, so they share a commit."""
        if actor is not None:
            self._ready.append(actor)
        if not self._is_due:
            self._is_due = True
            self._due.ring()

    def submit(self, proposal: Proposal) -> None:
        self.committer.submitted.append(proposal)
        if not self._is_due:
            self.schedule()

    def post(self, call: Call) -> None:
        if isinstance(call, PendingCommand):
            if call.posted:  # A caller that was interrupted cannot know whether it had posted it.
                return None
            call.posted = True
            if self._failure is not None:
                return refuse(call, InternalError(self._failure))
            end = self.unended.get(call.command.subject)
            if end and not isinstance(call.command, EndRun | Emit):
                self.post(first := PendingCommand(end, deltas=call.deltas))
                first.wake = lambda _: None
            self._waiting.add(call)
            self._router.route(call)
        elif isinstance(call, HostTask) and call.take():
            self.spawn(call.run)
        return None

    def spawn(self, task: Callable[[], Awaitable[None]]) -> None:
        async def guarded() -> None:
            try:
                await task()
            except Exception as error:
                self._break_down(error)

        start(self._nursery, guarded)

    def serve(self, task: Callable[[], Awaitable[None]]) -> None:
        """Run a task until the host stops."""
        self._services.append(scope := trio.CancelScope())

        async def until_stopped() -> None:
            with scope:
                await task()

        self.spawn(until_stopped)

    def load(self, streams: Collection[str]) -> Awaitable[None]:
        return self._loader.load(streams)

    async def off_loop(self, function: Callable[[], T], *, limited: bool = True) -> T:
        """On threads of the host's own, so it neither starves its caller's nor waits for them."""
        limiter = self._threads if limited else trio.CapacityLimiter(1)
        return await trio.to_thread.run_sync(function, limiter=limiter)

    def answer(self, commands: list[PendingCommand], *, withdrawn: bool = False) -> None:
        answered = [*filter(self._waiting.__contains__, commands)]
        self._waiting.difference_update(answered)
        for pending in answered:
            if pending.pins:
                self._router.unpin(pending)
            if type(pending.command) is EndRun:
                self._note_end(pending.command, pending.error)
        if not withdrawn:
            wake_callers(answered)
        if self._drained is not None and not self._waiting:
            self._drained.set()

    async def drain(self) -> None:
        """Wait until every command that was posted is answered."""
        while self._waiting:
            self._drained = trio.Event()
            await self._drained.wait()

    def stop(self) -> None:
        for scope in self._services:
            scope.cancel()

    def start_counting(self) -> None:
        """What the host did to open is none of its callers' doing."""
        self._commands = self._commits = self._last = self._largest = 0

    def stats(self, unposted: int) -> Stats:
        return Stats(
            actors=len(self._router.actors),
            waiting=len(self._waiting) + unposted,
            commands=self._commands,
            commits=self._commits,
            last_batch=self._last,
            largest_batch=self._largest,
        )

    def _note_end(self, end: EndRun, error: BaseException | None) -> None:
        """An end that the database did not take is sent again, ahead of its session's commands."""
        if not isinstance(error, Unavailable | OutcomeUnknown):
            if self.unended.get(end.subject) is end:
                del self.unended[end.subject]
        elif not end.late:
            self.unended[end.subject] = end.model_copy(update={"late": True})
            self.has_unended.ring()

    async def _take_steps(self) -> None:
        try:
            while True:
                await self._due.wait()
                self.step()
        finally:
            self.committer.stop()

    def _fail_unrouted(self, pending: PendingCommand, error: Exception) -> None:
        taken = pending.take()
        pending.error = as_public(error, pending)
        self.answer([pending], withdrawn=not taken)

    def _settle(self, group: list[Proposal], verdicts: list[Verdict]) -> None:
        try:
            answered = []
            for proposal, verdict in zip(group, verdicts, strict=True):
                answered += self._apply_verdict(proposal, verdict)
            size = len(answered)
            self._commands, self._commits = self._commands + size, self._commits + 1
            self._last, self._largest = size, max(size, self._largest)
            self.answer(answered)
            if self.committer.submitted:
                self.schedule()
        except Exception as error:
            self._break_down(error)

    def _apply_verdict(self, proposal: Proposal, verdict: Verdict) -> list[PendingCommand]:
        """Act on what became of one proposal, and return the commands that are answered."""
        actor, commands, decided, _ = proposal
        if isinstance(verdict, Stale):
            actor.decide_again(verdict.broken)
            return []
        if isinstance(verdict, CommitInfo) and decided is not None:
            streams = decided.cached_after(verdict)
            self.tails.advance(decided.events, self.state.cache, streams)
            self.state.cache.put(streams)
            self.state.position = verdict.position - 1
            self._committed(commands, decided)
        elif isinstance(verdict, Decided):
            self.tails.advance(verdict.events, self.state.cache, {})
            self.state.cache.drop(verdict.streams)
            self._committed(commands, verdict)
        elif isinstance(verdict, BaseException):
            if len(commands) > 1 and may_be_one_commands_fault(verdict):
                for pending in commands:
                    pending.alone = True
                actor.decide_again([])
                return []
            for pending in commands:
                pending.error = self._error_for(pending, verdict)
        actor.settled(len(commands))
        return commands

    def _committed(self, commands: list[PendingCommand], decided: Decided) -> None:
        for pending in commands if self.state.in_doubt else ():
            self.state.in_doubt.pop((pending.command.subject, pending.command.key or ""), None)
        for observe in self.observers:
            observe(decided)

    def _error_for(self, pending: PendingCommand, error: BaseException) -> TurnlogError:
        if not isinstance(error, CommitInDoubt):
            return as_public(error, pending)
        command, attempt = pending.command, pending.attempt
        if attempt is None:
            return Unavailable(f"The commit failed: {error}. Nothing was changed. Try again.")
        if command.key is not None and pending.result.created:
            self.state.in_doubt.setdefault((command.subject, command.key), []).append(attempt)
        key = command.key or attempt.key(command.subject)
        return OutcomeUnknown(
            f"The commit got no answer: {error}. Repeat the command with key={key!r} to settle it.",
            key,
        )

    def _break_down(self, error: Exception) -> None:
        """Nobody may be left waiting for machinery that has died."""
        logger.error("The host stopped with %s", type(error).__name__)
        self._failure = f"The host stopped with {type(error).__name__}. Open the log again."
        waiting = list(self._waiting)
        # A command that an actor has taken looks as claimed as one that was withdrawn.
        live = [pending for pending in waiting if pending.take() or not pending.withdrawn]
        for pending in live:
            doubt = CommitInDoubt(self._failure)
            pending.error = (
                self._error_for(pending, doubt) if pending.attempt else InternalError(self._failure)
            )
        self.answer(live)
        self.answer(waiting, withdrawn=True)


def start(nursery: trio.Nursery, task: Callable[[], Awaitable[None]]) -> None:
    """Start a task that Ctrl-C passes by. Were it to die, its callers would wait for ever."""
    nursery.start_soon(_uninterrupted, task, name=task)


@trio.lowlevel.enable_ki_protection
async def _uninterrupted(task: Callable[[], Awaitable[None]]) -> None:
    await task()


def refuse(call: Call, error: TurnlogError | None = None) -> None:
    if call.take():
        call.finish(error=error or closed())
