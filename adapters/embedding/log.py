"""The log, as async code holds it."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Self

from turnlog.adapters.actors.engine import WHOLE_LOG, Engine
from turnlog.adapters.actors.host import Stats
from turnlog.adapters.actors.ticket import Order
from turnlog.adapters.audit.replay import Progress, rebuild
from turnlog.adapters.embedding.batch import Batch
from turnlog.adapters.embedding.handle import about
from turnlog.adapters.embedding.methods.copies import CopyMethods
from turnlog.adapters.embedding.methods.creations import CreationMethods
from turnlog.adapters.embedding.methods.inputs import InputMethods
from turnlog.adapters.embedding.methods.sessions import SessionMethods
from turnlog.adapters.embedding.methods.thoughts import ThoughtMethods
from turnlog.adapters.embedding.methods.transcripts import TranscriptMethods
from turnlog.adapters.embedding.methods.turns import TurnMethods
from turnlog.adapters.embedding.reader import Reader
from turnlog.adapters.embedding.views import Views
from turnlog.adapters.embedding.waiters import TRIO, Waiter, async_waiter
from turnlog.adapters.sql.keys import is_attempt
from turnlog.adapters.sql.opening import TIMEOUT, Target
from turnlog.adapters.sql.proposals import Steps
from turnlog.domain.commands.recovering import DismissCall, Recover, Recovered
from turnlog.domain.decision import Result
from turnlog.domain.errors import InvalidInput, TurnlogError
from turnlog.domain.ids import check_flag, check_id, check_optional_id
from turnlog.domain.limits import Limits


class Log(
    SessionMethods,
    TurnMethods,
    TranscriptMethods,
    ThoughtMethods,
    CopyMethods,
    InputMethods,
    CreationMethods,
):
    """An open log. Commands are its methods, and `read` has the readers.

    A command that returns is on disk, and one that raises changed nothing, with one exception:
    after `OutcomeUnknown`, repeat it with that error's `key`. Repeating a command with the same
    ids, or the same `key`, gives the first answer again with `created` false. A command that is
    cancelled before its actor takes it has no effect, and otherwise completes.
    """

    def __init__(self, engine: Engine, limits: Limits, waiter: Callable[[], Waiter]) -> None:
        self._engine, self._limits, self._waiter = engine, limits, waiter
        self.read = Reader(Views(engine.host.store.database), waiter)

    def on_behalf_of(self, principal: str) -> Self:
        """The same log, recording with each event whom it was written for."""
        other = self._using(self._waiter)
        other._on_behalf_of = check_id(principal, "principal")
        return other

    def batch(self) -> Batch:
        """An empty batch, to fill and then pass to `commit`."""
        return Batch(self._limits)

    async def commit(self, batch: Batch, *, key: str | None = None) -> Result:
        """Commit a batch's commands in order, as a whole. If one is refused, none takes effect."""
        if not isinstance(batch, Batch):
            raise InvalidInput("batch must come from `log.batch()`.")
        steps = tuple(batch._collector.steps)
        subject = steps[0].command.subject if steps else WHOLE_LOG
        if (key := check_optional_id(key, "key")) and not is_attempt(key):
            if any(step.command.key for step in steps):  # An event has room for one key.
                raise InvalidInput("Give a key to the batch or to its commands, not to both.")
        order = Order(Steps(subject, key, steps), self._on_behalf_of)
        result: Result = await self._waiter().wait(self._engine, order)
        return result

    async def recover(self, *, key: str | None = None) -> Recovered:
        """Interrupt the turns, and abandon the drafts, of hosts that are gone. Nothing is rerun."""
        return await self._run(Recover(**about(WHOLE_LOG, key)))

    async def dismiss_call(
        self, session_id: str, call_id: str, *, key: str | None = None
    ) -> Result:
        """Take an unanswered tool call out of the recovery table. Appending its result does too."""
        call_id = check_id(call_id, "call_id")
        return await self._run(DismissCall(call_id=call_id, **about(session_id, key)))

    async def rebuild(self, *, progress: Progress | None = None) -> int:
        """Make every projection afresh from the events, in one commit, and return their number.

        Writers wait meanwhile. Unsent input is kept.
        """
        return await self._waiter().in_thread(partial(rebuild, self._engine.host.store, progress))

    def stats(self) -> Stats:
        """This host's live actors, waiting commands and batch sizes."""
        return self._engine.host.stats()

    async def _close(self, leaving_with: BaseException | None = None) -> None:
        try:
            if self._engine.is_open and not self._engine.was_inherited():
                await self._waiter().wait(self._engine, self._engine.closing())
        except TurnlogError as error:
            if leaving_with is None:
                raise
            leaving_with.add_note(f"Closing the log failed too: {error}")
        finally:
            self.read._views.close()


async def start(
    target: Target,
    waiter: Callable[[], Waiter],
    limits: Limits | None,
    timeout: float,
    recover: bool,
) -> Log:
    if not isinstance(limits, Limits | None):
        raise InvalidInput("limits must be a `turnlog.Limits`.")
    engine = Engine()
    opening = engine.opening(target, timeout, recover=check_flag(recover, "recover"))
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
    target: Target, *, recover: bool = True, limits: Limits | None = None, timeout: float = TIMEOUT
) -> AsyncIterator[Log]:
    """Open a log under trio or asyncio, creating or upgrading it if need be.

    `target` is a path, a SQLite or PostgreSQL URL, or ":memory:". `recover` first ends the work
    of hosts that are gone. `timeout` is how many seconds a command waits for another host's lock.
    Leaving the block answers the commands already sent, saves pending input, and cancels this
    host's running turns.
    """
    log = await start(target, async_waiter, limits, timeout, recover)
    try:
        yield log
    except BaseException as error:
        await log._close(error)
        raise
    await log._close()
