"""A Google ADK agent as a runner's agent."""

import json
from collections.abc import Iterable
from contextlib import aclosing
from typing import Any

from google.adk.agents import BaseAgent
from google.adk.agents.run_config import RunConfig
from google.adk.events import Event
from google.adk.runners import Runner
from google.adk.sessions import InMemorySessionService
from google.genai import types
from pydantic_core import to_jsonable_python

import turnlog
from turnlog.adapters.frameworks._turns import emit_reasoning
from turnlog.adapters.runner.settling import settled
from turnlog.adapters.runner.turn import Agent as TurnAgent
from turnlog.domain.context.closing import open_calls_in

_STATE = "adk/state"  # Of a session's state.
_CONFIRM = "adk_request_confirmation"
_GO_ON = types.Content(role="user", parts=[types.Part(text="Continue.")])


def as_agent(agent: BaseAgent, *, run_config: RunConfig | None = None, **options: Any) -> TurnAgent:
    """The agent, for `log.runner`. It is sent the log's context, and needs no session service.

    `options` go to ADK's `Runner`. A tool that asks for confirmation pauses the turn for
    approval, and a long-running one that returns nothing pauses it for a client's result.
    """
    if not isinstance(agent, BaseAgent):
        raise turnlog.InvalidInput("as_agent takes an ADK agent.")
    config = run_config or RunConfig.model_validate({"streaming_mode": "sse"})

    async def run(turn: turnlog.AgentTurn) -> None:
        context = await turn.context(dialect="gemini")
        waiting = open_calls_in(context)
        if waiting.keys() - turn.approvals.keys():  # The run can go on only with every answer.
            await turn.pause()
            return
        contents = [types.Content.model_validate_json(json.dumps(each)) for each in context]
        if waiting:
            contents += _confirmed(contents, waiting)
        new = contents.pop() if contents[-1].role != "model" else _GO_ON
        saved = await turn.log.read.state(turn.session_id, names=[_STATE])
        state, service = saved[0].value if saved else {}, InMemorySessionService()
        app, user = options.get("app_name", agent.name), turn.log._owner or "user"
        session = await service.create_session(
            app_name=app, user_id=user, session_id=turn.session_id, state=state
        )
        for content in contents:
            is_input = content.role != "model" and not any(
                p.function_response for p in content.parts or ()
            )
            event = Event(
                author="user" if is_input else agent.name, content=content, invocation_id="earlier"
            )
            await service.append_event(session, event)
        runner = Runner(agent=agent, session_service=service, **{"app_name": app} | options)
        steps = _Steps(turn, state)
        ids: dict[str, Any] = {"user_id": user, "session_id": session.id}
        async with aclosing(runner.run_async(**ids, new_message=new, run_config=config)) as events:
            async for event in events:
                await steps.take(event)
        waiting = open_calls_in(await turn.context())
        if steps.asks or steps.long_running & waiting.keys():
            await turn.pause(client_calls=sorted(steps.long_running & waiting.keys()))

    return run


class _Steps:
    """ADK waits while its event is taken, so a call is stored before its tool runs."""

    def __init__(self, turn: turnlog.AgentTurn, state: dict[str, Any]) -> None:
        self._turn, self._state = turn, state
        self.asks, self.long_running = False, set[str]()

    async def take(self, event: Event) -> None:
        turn, parts = self._turn, (event.content and event.content.parts) or []
        if event.error_code and not parts:
            raise turnlog.Unavailable(f"The model gave no reply: {event.error_code}.")
        if event.partial:
            for part in parts:
                await (
                    emit_reasoning(turn, part.text) if part.thought else turn.emit(part.text or "")
                )
            return
        self.asks |= bool(event.actions.requested_tool_confirmations)
        self.long_running |= event.long_running_tool_ids or set()
        unconfirmed = event.actions.requested_tool_confirmations
        kept = [
            part
            for part in parts
            if not (part.function_call and part.function_call.name == _CONFIRM)
            and not (part.function_response and part.function_response.id in unconfirmed)
        ]
        if changed := {
            k: v for k, v in event.actions.state_delta.items() if not k.startswith("temp:")
        }:
            self._state |= to_jsonable_python(changed, by_alias=True)
            await settled(
                lambda key: turn.log.put_state(turn.session_id, {_STATE: self._state}, key=key)
            )
        if event.content and kept:
            content = types.Content(role=event.content.role, parts=kept)
            await turn.append(
                [content.model_dump(mode="json", exclude_none=True)], usage=_counts(event)
            )


def _confirmed(contents: list[types.Content], call_ids: Iterable[str]) -> list[types.Content]:
    """ADK's own request to confirm each of these calls, and the answer that does."""
    calls = {
        p.function_call.id: p.function_call
        for c in contents
        for p in c.parts or ()
        if p.function_call
    }
    asks, answers = [], []
    for call_id in call_ids:
        original = calls[call_id].model_dump(exclude_none=True, by_alias=True)
        asked = {"originalFunctionCall": original, "toolConfirmation": {"confirmed": False}}
        named: dict[str, Any] = {"id": f"confirm-{call_id}", "name": _CONFIRM}
        asks.append(types.Part(function_call=types.FunctionCall(args=asked, **named)))
        answer = types.FunctionResponse(response={"confirmed": True}, **named)
        answers.append(types.Part(function_response=answer))
    return [types.Content(role="model", parts=asks), types.Content(role="user", parts=answers)]


def _counts(event: Event) -> dict[str, int] | None:
    if (usage := event.usage_metadata) is None:
        return None
    counts = {
        "requests": 1,
        "input_tokens": usage.prompt_token_count,
        "cached_tokens": usage.cached_content_token_count,
        "output_tokens": usage.candidates_token_count,
        "reasoning_tokens": usage.thoughts_token_count,
        "total_tokens": usage.total_token_count,
    }
    return {name: count for name, count in counts.items() if count}
