"""An OpenAI Agents agent as a runner's agent."""

from collections.abc import Mapping
from contextlib import aclosing
from typing import Any, cast

import anyio
from agents import Agent, RunHooks, Runner, RunResultStreaming, RunState

import turnlog
from turnlog.adapters.frameworks._turns import emit_reasoning
from turnlog.adapters.frameworks.openai_agents._turns import (
    PAUSED,
    TEXT_DELTAS,
    read_paused,
    resumed,
    save_paused,
)
from turnlog.adapters.runner.settling import settled
from turnlog.adapters.runner.turn import Agent as TurnAgent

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
        steps = _Steps(turn, options.get("hooks") or RunHooks())
        result = Runner.run_streamed(agent, start, **options | {"hooks": steps.hooks})
        await steps.store_all(result)
        if result.interruptions:
            await save_paused(turn.log, turn.session_id, turn.turn_id, result, None)
            await turn.pause()

    return run


async def _start(agent: Agent[Any], turn: turnlog.AgentTurn, context: Any) -> Any:
    """A saved run goes on only with the answer that it waited for, and so only once."""
    if turn.pauses and (paused := await read_paused(turn.log, turn.session_id, turn.turn_id)):
        await settled(lambda key: turn.log.put_state(turn.session_id, {}, remove=[PAUSED], key=key))
        if turn.is_answered:
            state: RunState[Any] = await resumed(
                agent, paused["contents"]["run"], turn.approvals, context
            )
            return state
    return list(await turn.context(dialect="openai_responses"))


class _Steps:
    """Stores a run's events in order, and holds its tools back until their calls are stored."""

    def __init__(self, turn: turnlog.AgentTurn, hooks: Any) -> None:
        self._turn, self._theirs = turn, hooks
        self._made = self._stored = 0  # Replies.
        self._progress = anyio.Condition()
        own = {name: self._hook(name) for name in dir(RunHooks()) if name.startswith("on_")}
        self.hooks = type("Hooks", (type(RunHooks()),), own)()

    async def store_all(self, result: RunResultStreaming) -> None:
        async with aclosing(cast("Any", result.stream_events())) as events:
            try:
                async for event in events:
                    if event.type == "raw_response_event":
                        await self._take(event.data)
                    elif event.type == "run_item_stream_event" and event.item.type in _OUTPUTS:
                        await self._turn.append([event.item.to_input_item()])
            except BaseException:  # Closing the events would otherwise wait for the run to finish.
                result.cancel()
                raise

    async def _take(self, event: Any) -> None:
        if event.type in TEXT_DELTAS:
            await self._turn.emit(event.delta)
        elif event.type in _REASONING_DELTAS:
            await emit_reasoning(self._turn, event.delta)
        elif event.type in ("response.completed", "response.incomplete"):
            items = [
                item.model_dump(mode="json", exclude_unset=True) for item in event.response.output
            ]
            await self._turn.append(items, usage=_counts(event.response.usage))
            async with self._progress:
                self._stored += 1
                self._progress.notify_all()

    def _hook(self, name: str) -> Any:
        async def hook(_: object, *arguments: Any, **named: Any) -> None:
            self._made += name == "on_llm_end"
            async with self._progress:
                while name == "on_tool_start" and self._stored < self._made:
                    await self._progress.wait()
            await getattr(self._theirs, name)(*arguments, **named)

        return hook


def _counts(usage: Any) -> Mapping[str, int]:
    counts = {
        name: getattr(usage, name, 0) for name in ("input_tokens", "output_tokens", "total_tokens")
    }
    for details, name in (("input", "cached_tokens"), ("output", "reasoning_tokens")):
        counts[name] = getattr(getattr(usage, f"{details}_tokens_details", None), name, 0)
    return {"requests": 1} | {name: count for name, count in counts.items() if count}
