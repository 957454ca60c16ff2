"""A Pydantic AI agent as a runner's agent."""

from collections.abc import AsyncIterable, Sequence
from dataclasses import replace
from typing import Any

from pydantic_ai import DeferredToolRequests, DeferredToolResults
from pydantic_ai import messages as m
from pydantic_ai.agent import AbstractAgent

import turnlog
from turnlog.adapters.frameworks._turns import emit_reasoning
from turnlog.adapters.frameworks.pydantic_ai._context import history_for
from turnlog.adapters.runner.turn import Agent as TurnAgent
from turnlog.domain.context.closing import open_calls_in

_COUNTS = (
    "input_tokens",
    "cache_read_tokens",
    "cache_write_tokens",
    "output_tokens",
    "total_tokens",
)


def as_agent(agent: AbstractAgent[Any, Any], **options: Any) -> TurnAgent:
    """The agent, for `log.runner`. It is sent the log's context, and needs no store.

    `options` go to `agent.iter`. A run that ends in `DeferredToolRequests` pauses the turn.
    """
    if not isinstance(agent, AbstractAgent):
        raise turnlog.InvalidInput("as_agent takes a Pydantic AI `Agent`.")

    async def run(turn: turnlog.AgentTurn) -> None:
        context = await turn.context(dialect="pydantic_ai")
        waiting = open_calls_in(context)
        unanswered = waiting.keys() - turn.approvals.keys()
        if waiting and unanswered == waiting.keys():
            await turn.pause()
            return
        history = await history_for(agent, context, options)
        if isinstance(history[-1], m.ModelResponse) and not waiting:
            history.pop()  # It is what a lost attempt had shown, and would pass for the output.
        # It takes only a whole answer, so the rest are denied. The run is left before that counts.
        decisions: Any = {call_id: call_id not in unanswered for call_id in waiting}
        approved = DeferredToolResults(approvals=decisions) if waiting else None
        steps = _Steps(turn, unanswered)
        async with agent.iter(
            message_history=history, deferred_tool_results=approved, **options
        ) as going:
            is_stored = True  # The first step starts from what the log has.
            async for node in going:
                if agent.is_model_request_node(node):
                    await steps.store([] if is_stored else [node.request])
                    if unanswered and not is_stored:
                        await turn.pause()
                        return
                    is_stored = False
                    async with node.stream(going.ctx) as events:
                        await _emit(turn, events)
                elif agent.is_call_tools_node(node):
                    await steps.store([] if is_stored else [node.model_response])
                    is_stored = False
        assert going.result is not None
        if isinstance(last := going.result.all_messages()[-1], m.ModelRequest):
            await steps.store([last])
        if isinstance(asked := going.result.output, DeferredToolRequests):
            await turn.pause(client_calls=[call.tool_call_id for call in asked.calls])

    return run


class _Steps:
    def __init__(self, turn: turnlog.AgentTurn, unanswered: set[str]) -> None:
        self._turn, self._unanswered = turn, unanswered

    async def store(self, messages: Sequence[m.ModelMessage]) -> None:
        """A reply goes with its usage. A result goes only if the log still waits for it."""
        for message in messages:
            usage = None
            if isinstance(message, m.ModelResponse):
                counts = {name: getattr(message.usage, name) for name in _COUNTS}
                usage = {"requests": 1} | {name: count for name, count in counts.items() if count}
            else:
                waiting = open_calls_in(await self._turn.context()).keys() - self._unanswered
                parts = [part for part in message.parts if _is_news(part, waiting)]
                message = replace(message, parts=parts, instructions=None)
            if message.parts or usage:
                dumped = m.ModelMessagesTypeAdapter.dump_python([message], mode="json")
                await self._turn.append(dumped, usage=usage)


def _is_news(part: Any, waiting: Any) -> bool:
    return not getattr(part, "tool_name", None) or part.tool_call_id in waiting


async def _emit(turn: turnlog.AgentTurn, events: AsyncIterable[Any]) -> None:
    async for event in events:
        match getattr(event, "delta", None) or (type(event) is m.PartStartEvent and event.part):
            case m.TextPart(content=text) | m.TextPartDelta(content_delta=text) if text:
                await turn.emit(text)
            case m.ThinkingPart(content=thought) | m.ThinkingPartDelta(content_delta=thought):
                await emit_reasoning(turn, thought)
