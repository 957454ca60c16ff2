"""The log, as async code holds it."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING, Self

from turnlog.adapters import telemetry
from turnlog.adapters.actors.calls import PendingCommand
from turnlog.adapters.actors.engine import Engine, Settings
from turnlog.adapters.actors.host import Stats
from turnlog.adapters.api.batch import Batch
from turnlog.adapters.api.handle import command, subject_and_key
from turnlog.adapters.api.methods.copies import CopyMethods
from turnlog.adapters.api.methods.creations import CreationMethods
from turnlog.adapters.api.methods.following import FollowingMethods, scrub
from turnlog.adapters.api.methods.inputs import InputMethods
from turnlog.adapters.api.methods.privacy import PrivacyMethods
from turnlog.adapters.api.methods.sessions import SessionMethods
from turnlog.adapters.api.methods.thoughts import ThoughtMethods
from turnlog.adapters.api.methods.transcripts import TranscriptMethods
from turnlog.adapters.api.methods.turns import TurnMethods
from turnlog.adapters.api.reader import Reader
from turnlog.adapters.api.runs import Runs
from turnlog.adapters.api.views import Views
from turnlog.adapters.api.waiters import TRIO, Waiter, async_waiter, blocking_waiter
from turnlog.adapters.audit.replay import rebuild
from turnlog.adapters.encryption.settings import Encryption
from turnlog.adapters.runner.inbox import Inbox
from turnlog.adapters.runner.runner import Options, Runner, running
from turnlog.adapters.runner.summaries import Summarize
from turnlog.adapters.runner.turn import Agent
from turnlog.adapters.sql.opening import LEASE, TIMEOUT
from turnlog.adapters.sql.replay import Progress
from turnlog.adapters.sql.targets import Target
from turnlog.domain.commands.recovering import DismissCall, Recover, Recovered, RecoverTurn
from turnlog.domain.deciding.batches import CommandBatch, Committed
from turnlog.domain.deciding.decision import WHOLE_LOG, Command, Result
from turnlog.domain.deciding.keys import Attempt
from turnlog.domain.errors import InvalidInput, TurnlogError
from turnlog.domain.values.assignment import Assignment
from turnlog.domain.values.ids import (
    check_count,
    check_flag,
    check_id,
    check_optional_count,
    check_optional_id,
    check_optional_seconds,
    check_owner,
)
from turnlog.domain.values.limits import Limits

if TYPE_CHECKING:
    from turnlog.adapters.api.blocking import BlockingLog


class Log(
    SessionMethods,
    TurnMethods,
    TranscriptMethods,
    ThoughtMethods,
    CopyMethods,
    InputMethods,
    CreationMethods,
    PrivacyMethods,
    FollowingMethods,
):
    """An open log. Commands are its methods, and `read` has the readers.

    A command that returns is on disk, and one that raises changed nothing, with one exception:
    after `OutcomeUnknown`, repeat it with that error's `key`. Repeating a command with the same
    ids, or the same `key`, gives the first answer again with `created` false. A command that is
    cancelled before its actor takes it has no effect, and otherwise completes.
    """

    def __init__(self, engine: Engine, limits: Limits, waiter: Callable[[], Waiter]) -> None:
        self._engine, self._limits, self._waiter = engine, limits, waiter
        views = Views(engine.host.database, self._recover_turn, engine.host.tails)
        self.read, self._runs = Reader(views, waiter), Runs(views.watcher)
        engine.host.observers.append(self._runs.observe)
        engine.timers.on_deadline = self._runs.stop
        self._inboxes: dict[str, Inbox] = {}
        self._start_indexer()

    @property
    def blocking(self) -> "BlockingLog":
        """The same open log, for code that does not await and runs on other threads."""
        from turnlog.adapters.api.blocking import BlockingLog  # It is derived from this.

        return BlockingLog(self._using(blocking_waiter))

    def for_owner(self, owner: str) -> Self:
        """The same log, as one owner may see and change it.

        What it creates is that owner's. Any other session is `NotFound`, lists show that owner's
        alone, and what concerns the whole log is refused.
        """
        other = self._using(self._waiter)
        other._owner = other.read._owner = check_owner(owner, self._owner)
        return other

    def on_behalf_of(self, principal: str) -> Self:
        """The same log, recording with each event whom it was written for."""
        other = self._using(self._waiter)
        other._on_behalf_of = check_id(principal, "principal")
        return other

    def runner(
        self,
        agent: Agent,
        *,
        name: str = "default",
        budget: int | None = None,
        summarize: Summarize | None = None,
        idle: float = 600,
        drain: float = 25,
        attempts: int = 1,
    ) -> AbstractAsyncContextManager[Runner]:
        """Run `agent` on each turn that is sent through a runner of this `name`, on any host.

        Contexts keep to `budget`, and `summarize` compacts a conversation that nears it. A turn
        that stores nothing for `idle` seconds is interrupted. Closing waits `drain` seconds for
        running turns. A lost host's turn is run again until it has had its `attempts`.
        """
        self._require_whole_log()
        if not callable(agent) or (summarize is not None and not (callable(summarize) and budget)):
            raise InvalidInput("agent must be an async function, and summarize one with a budget.")
        if check_count(attempts, "attempts") < 1 or check_optional_seconds(idle, "idle") is None:
            raise InvalidInput("attempts must be 1 or more, and idle a number of seconds.")
        assigned = Assignment(runner=check_id(name, "name"), attempts=attempts, idle=float(idle))
        patience = (drain and check_optional_seconds(drain, "drain")) or 0
        return running(
            self,
            agent,
            Options(assigned, check_optional_count(budget, "budget"), summarize, patience),
        )

    def _inbox(self, runner: str) -> Inbox:
        inbox = Inbox(runner, self._engine.host.database.host_id)
        if self._inboxes.setdefault(runner, inbox) is inbox:
            self._engine.host.observers.append(inbox.observe)
        return self._inboxes[runner]

    def batch(self) -> Batch:
        """An empty batch, to fill and then pass to `commit`."""
        return Batch(self._limits)

    async def commit(self, batch: Batch, *, key: str | None = None) -> Committed:
        """Commit a batch's commands in order, as a whole. If one is refused, none takes effect.

        The answer has each command's own, so a queued turn that one of them starts is the caller's.
        """
        if not isinstance(batch, Batch):
            raise InvalidInput("batch must come from `log.batch()`.")
        work = CommandBatch(tuple(batch._commands), check_optional_id(key, "key"))
        if key is not None and not Attempt.named_by(work.subject, key):
            if any(each.key for each, _ in work.commands):  # An event has room for one key.
                raise InvalidInput("Give a key to the batch or to its commands, not to both.")
        with telemetry.span("commit", work.subject):
            result: Committed = await self._waiter().wait(self._engine, self._pending(work))
        return result

    @command
    def recover(self, *, key: str | None = None) -> Command[Recovered]:
        """Interrupt the turns, and abandon the drafts, of hosts that are gone. Nothing is rerun."""
        return Recover(**subject_and_key(WHOLE_LOG, key))

    @command
    def dismiss_call(
        self, session_id: str, call_id: str, *, key: str | None = None
    ) -> Command[Result]:
        """Take an unanswered tool call out of the recovery table. Appending its result does too."""
        call_id = check_id(call_id, "call_id")
        return DismissCall(call_id=call_id, **subject_and_key(session_id, key))

    async def rebuild(self, *, progress: Progress | None = None) -> int:
        """Make every projection afresh from the events, in one commit, and return their number.

        Writers wait meanwhile. Unsent input is kept.
        """
        self._require_whole_log()
        return await self._waiter().in_thread(
            partial(rebuild, self._engine.host.database, progress)
        )

    def stats(self) -> Stats:
        """This host's live actors, waiting commands and batch sizes."""
        self._require_whole_log()
        return self._engine.stats()

    def _recover_turn(self, session_id: str) -> None:
        self._engine.post_threadsafe([PendingCommand(RecoverTurn(subject=session_id))])

    async def _close(self, leaving_with: BaseException | None = None) -> None:
        self._require_whole_log()
        try:
            if self._engine.is_open and not self._engine.was_inherited():
                await self._waiter().wait(
                    self._engine, self._engine.closing(self.read._views.close)
                )
        except TurnlogError as error:
            if leaving_with is None:
                raise
            leaving_with.add_note(f"Closing the log failed too: {error}")


async def start(
    target: Target, waiter: Callable[[], Waiter], limits: Limits | None, settings: Settings
) -> Log:
    if not isinstance(limits, Limits | None):
        raise InvalidInput("limits must be a `turnlog.Limits`.")
    check_flag(settings.recover, "recover")
    check_optional_seconds(settings.recover_every, "recover_every")
    engine = Engine()
    opening = engine.opening(target, settings, scrub)
    if waiter() is TRIO:
        engine.start_here()
    else:
        engine.start_in_thread()
    try:
        await waiter().wait(engine, opening)
    except BaseException:
        await waiter().wait(engine, engine.closing())
        raise
    return Log(engine, limits or Limits(), waiter)


@asynccontextmanager
async def open(
    target: Target,
    *,
    recover: bool = True,
    limits: Limits | None = None,
    timeout: float = TIMEOUT,
    lease: float = LEASE,
    recover_every: float | None = None,
    encryption: Encryption | None = None,
) -> AsyncIterator[Log]:
    """Open a log under trio or asyncio, creating or upgrading it if need be.

    `target` is a path, a SQLite or PostgreSQL URL, or ":memory:". `recover` first ends the work
    of hosts that are gone, and `recover_every` does so again every so many seconds. `timeout` is
    how many seconds a call waits for another host's lock, or for a silent server. Behind a
    pooler, a host counts as gone `lease` seconds after its last sign of life. With
    `encryption`, a new log is encrypted, and one that is needs it.

    Leaving the block answers the commands already sent, saves pending input, and cancels this
    host's running turns.
    """
    log = await start(
        target, async_waiter, limits, Settings(timeout, lease, recover, recover_every, encryption)
    )
    try:
        yield log
    except BaseException as error:
        await log._close(error)
        raise
    await log._close()
