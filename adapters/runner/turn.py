"""The turn that an agent is given."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from itertools import count
from typing import TYPE_CHECKING, Any

from turnlog.adapters.api.turn_block import OpenTurn
from turnlog.adapters.runner.settling import settled
from turnlog.domain.commands.appending import TranscriptResult
from turnlog.domain.commands.assigning import AskForAnswer, CloseDeclined
from turnlog.domain.commands.turns import TurnResult
from turnlog.domain.context.closing import closings, open_calls_in
from turnlog.domain.dialects import Role, answers_in, role_of, text_of
from turnlog.domain.dialects.base import DENIED
from turnlog.domain.errors import Conflict
from turnlog.domain.translation import Context, check_dialect, translated
from turnlog.domain.values.ids import check_ids, derive_id
from turnlog.domain.values.jsontext import JsonMapping, JsonObject
from turnlog.domain.values.states import TurnStatus

if TYPE_CHECKING:
    from turnlog.adapters.api.log import Log

Agent = Callable[["AgentTurn"], Awaitable[object]]


class AgentTurn(OpenTurn):
    """A running turn, as its agent sees it. `log` is the handle of the session's owner.

    If this run `is_answered`, `approvals` has the decisions by call id, and a client's results are
    in the context. `attempt` counts from 1, and rises when a lost host's turn is run again.
    """

    def __init__(
        self,
        log: "Log",
        session_id: str,
        turn_id: str,
        input: JsonObject,
        *,
        budget: int | None = None,
        approvals: Mapping[str, bool] | None = None,
        pauses: int = 0,
        attempt: int = 1,
    ) -> None:
        super().__init__(turn_id, True, TurnStatus.RUNNING, started=True)
        self.log, self.session_id, self.input = log, session_id, input
        self.approvals, self.pauses, self.attempt = dict(approvals or {}), pauses, attempt
        self.is_answered = approvals is not None
        self._budget, self._children = budget, count(1)
        self._declined = {call_id for call_id, yes in self.approvals.items() if not yes}
        self._closed: set[str] = set()  # The declined calls that the log has given results.
        self._parent: AgentTurn | None = None

    async def emit(self, delta: str | JsonMapping) -> None:
        if self._declined:  # Followers see the refusal before what the agent says of it.
            await self._close_declined()
        await self.log._emit(self.session_id, self.turn_id, delta)
        if self._parent:
            await self._parent.emit(
                {"type": "child", "session_id": self.session_id, "delta": delta}
            )

    async def context(self, **options: Any) -> Context:
        """As `read.context`, within the runner's budget. Declined calls have results in it."""
        options = {"budget": self._budget} | options
        if not self._declined:
            return await self.log.read.context(self.session_id, **options)
        dialect = options.pop("dialect", None)
        found = await self.log.read.context(self.session_id, **options)
        found += closings(open_calls_in(found), dict.fromkeys(self._declined, DENIED))
        return found if dialect is None else translated(found, check_dialect(dialect))

    async def append(
        self,
        messages: Sequence[JsonMapping],
        *,
        notes: Sequence[JsonMapping | None] | None = None,
        usage: JsonMapping | None = None,
    ) -> TranscriptResult:
        """Store steps of the turn, and in the same commit the `usage` of the call that made them.

        Store a tool call before you run its tool, so that no later attempt runs it again.
        """
        if self._closed and notes is None:  # A call has one result.
            messages = [m for m in messages if not {*(answers_in(dict(m)) or [""])} <= self._closed]
        batch = self.log.batch()
        batch.append(self.session_id, messages, turn_id=self.turn_id, notes=notes)
        if usage:
            batch.add_usage(self.session_id, self.turn_id, usage)
        if self._declined:
            self._declined.difference_update(*(answers_in(dict(each)) for each in messages))
            if any(role_of(dict(each)) is Role.ASSISTANT for each in messages):
                await self._close_declined()
        appended: TranscriptResult = (
            await settled(lambda key: self.log.commit(batch, key=key))
        ).results[0]
        return appended

    async def pause(self, *, client_calls: Collection[str] = ()) -> TurnResult:
        """Wait for an answer to the open tool calls, and then return from the agent.

        A client runs the `client_calls`, and the rest await approval.
        """
        if self._parent:
            raise Conflict("A sub-agent cannot pause. Ask for the approval in its parent.")
        await self._close_declined()
        calls = check_ids(list(client_calls), "client_calls")
        ask = AskForAnswer(
            subject=self.session_id, turn_id=self.turn_id, pauses=self.pauses, client_calls=calls
        )
        return await settled(lambda _: self.log._send(ask))

    async def delegate(self, agent: Agent, message: JsonMapping, *, name: str | None = None) -> str:
        """Run a sub-agent on a message in a new child session, and return the text of its reply.

        What it emits reaches this turn's followers as `{"type": "child", ...}` deltas.
        """
        run = self.session_id, self.turn_id, self.pauses, self.attempt
        child_id = derive_id("child", *run, next(self._children))
        await settled(lambda _: self.log.spawn_child(self.session_id, child_id, agent=name))
        child = AgentTurn(self.log, child_id, self.turn_id, dict(message), budget=self._budget)
        child._parent = self
        async with self.log.turn(child_id, self.turn_id, message) as block:
            try:
                await agent(child)
            finally:
                block.usage = child.usage
        if block.status is not TurnStatus.COMPLETED:
            raise Conflict(f"The sub-agent's turn in {child_id!r} is {block.status}.")
        [last] = await self.log.read.transcript(child_id, limit=1)
        return text_of(last) if role_of(last) is Role.ASSISTANT else ""

    async def _close_declined(self) -> None:
        if call_ids := tuple(sorted(self._declined)):
            close = CloseDeclined(subject=self.session_id, turn_id=self.turn_id, call_ids=call_ids)
            await settled(lambda _: self.log._send(close))
            self._closed, self._declined = self._declined, set()
