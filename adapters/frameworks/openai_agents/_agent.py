"""An OpenAI Agents agent as a runner's agent."""

from typing import Any

import anyio
from agents import Agent, Runner, RunState

import turnlog
from turnlog.adapters.frameworks._turns import Spending, emit_reasoning
from turnlog.adapters.frameworks.openai_agents import _saved
from turnlog.adapters.frameworks.openai_agents._streams import (
    context_of,
    counts,
    follow,
    hooks_with,
)
from turnlog.adapters.runner.turn import Agent as TurnAgent
from turnlog.domain.context.closing import open_calls_in

_REASONING_DELTAS = ("response.reasoning_summary_text.delta", "response.reasoning_text.delta")
_OUTPUTS = ("tool_call_output_item", "handoff_output_item", "mcp_approval_response_item")


def as_agent(agent: Agent[Any], **options: Any) -> TurnAgent:
    """The agent, for `log.runner`. It is sent the log's context, and needs no session.

    `options` go to `Runner.run_streamed`. A tool that needs approval pauses the turn.
    """
    if not isinstance(agent, Agent) or "session" in options:
        raise turnlog.InvalidInput("as_agent takes an OpenAI Agents `Agent`, and no session.")

    async def run(turn: turnlog.AgentTurn) -> None:
        start = await _start(agent, turn, options.get("context"))
        context, steps = context_of(start, options.get("context")), _Steps(turn)
        spending = Spending(turn.log, turn.session_id, turn, counts(context.usage))

        async def replied() -> None:
            steps.made += 1
            await spending.commit(counts(context.usage))

        hooks = hooks_with(options.get("hooks"), on_llm_end=replied, on_tool_start=steps.stored)
        given: dict[str, Any] = options | {"hooks": hooks, "context": context}
        try:
            result = Runner.run_streamed(agent, start, **given)
            await follow(result, turn, steps.take)
            await spending.commit(counts(context.usage))
        finally:
            spending.leave_rest(counts(context.usage))
        if result.interruptions:
            await _saved.save(turn.log, turn.session_id, turn.turn_id, result)
            await turn.pause()

    return run


async def _start(agent: Agent[Any], turn: turnlog.AgentTurn, context: Any) -> Any:
    """A saved run goes on only with the answer that it waited for, and so only once."""
    if turn.pauses and (saved := await _saved.read(turn.log, turn.session_id, turn.turn_id)):
        await _saved.remove(turn.log, turn.session_id)
        if turn.is_answered:
            state = await _saved.load(agent, saved, context)
            _saved.decide(state, await _decisions(turn, state))
            return state
    return list(await turn.context(dialect="openai_responses"))


async def _decisions(turn: turnlog.AgentTurn, state: RunState[Any]) -> dict[str, bool]:
    """An agent that runs as a tool makes calls that the log lacks. They share its decision."""
    pending = {str(call.call_id) for call in state.get_interruptions()}
    entries = await turn.log.read.entries(turn.session_id, turn_id=turn.turn_id)
    waiting = open_calls_in([entry.message for entry in entries]).keys()
    decided = {call_id: yes for call_id, yes in turn.approvals.items() if call_id in pending}
    outer = [turn.approvals.get(call_id) for call_id in waiting - pending]
    if outer and None not in outer:
        decided |= dict.fromkeys(pending - waiting, all(outer))
    return decided


class _Steps:
    """Stores a run's events in order, and holds its tools back until their calls are stored."""

    def __init__(self, turn: turnlog.AgentTurn) -> None:
        self._turn = turn
        self.made = self._stored = 0  # Replies.
        self._progress = anyio.Condition()

    async def take(self, event: Any) -> None:
        if event.type == "run_item_stream_event" and event.item.type in _OUTPUTS:
            await self._turn.append([event.item.to_input_item()])
        elif event.type != "raw_response_event":
            return
        elif event.data.type in _REASONING_DELTAS:
            await emit_reasoning(self._turn, event.data.delta)
        elif event.data.type in ("response.completed", "response.incomplete"):
            output = event.data.response.output
            await self._turn.append(
                [each.model_dump(mode="json", exclude_unset=True) for each in output]
            )
            async with self._progress:
                self._stored += 1
                self._progress.notify_all()

    async def stored(self) -> None:
        async with self._progress:
            while self._stored < self.made:
                await self._progress.wait()
