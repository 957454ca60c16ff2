"""A Google ADK agent as a runner's agent."""

import json
from collections.abc import Iterable
from contextlib import aclosing, suppress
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
from turnlog.domain.values.jsontext import JsonObject

_KEPT = "adk/state"  # Of a session's state.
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
        approved = [call_id for call_id in waiting if call_id in turn.approvals]
        if waiting and not approved:
            await turn.pause()
            return
        contents = [types.Content.model_validate_json(json.dumps(each)) for each in context]
        if context.system:
            contents.insert(0, types.Content(role="user", parts=[types.Part(text=context.system)]))
        if approved:
            contents += _confirmed(contents, approved)
        new = contents.pop() if contents[-1].role != "model" else _GO_ON
        kept, service = await _kept(turn), InMemorySessionService()
        speaker = kept["author"] if agent.find_agent(kept["author"]) else agent.name
        app, user = options.get("app_name", agent.name), turn.log._owner or "user"
        session = await service.create_session(
            app_name=app, user_id=user, session_id=turn.session_id, state=kept["state"]
        )
        for content in contents:
            is_input = content.role != "model" and not any(
                p.function_response for p in content.parts or ()
            )
            event = Event(
                author="user" if is_input else speaker, content=content, invocation_id="earlier"
            )
            await service.append_event(session, event)
        runner = Runner(agent=agent, session_service=service, **{"app_name": app} | options)
        steps = _Steps(turn, kept)
        ids: dict[str, Any] = {"user_id": user, "session_id": session.id}
        async with aclosing(runner.run_async(**ids, new_message=new, run_config=config)) as events:
            async for event in events:
                await steps.take(event)
                if len(approved) < len(waiting) and event.get_function_responses():
                    steps.asks = True  # The model must wait for the other answers.
                    break
        waiting = open_calls_in(await turn.context())
        if steps.asks or steps.long_running & waiting.keys():
            await turn.pause(client_calls=sorted(steps.long_running & waiting.keys()))

    return run


class _Steps:
    """ADK waits while its event is taken, so a call is stored before its tool runs."""

    def __init__(self, turn: turnlog.AgentTurn, kept: JsonObject) -> None:
        self._turn, self._kept = turn, kept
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
        changed = {k: v for k, v in event.actions.state_delta.items() if not k.startswith("temp:")}
        state = self._kept["state"] | to_jsonable_python(
            changed, by_alias=True, inf_nan_mode="null"
        )
        if changed or event.author != self._kept["author"]:
            self._kept = {"state": state, "author": event.author}
            await _keep(turn, self._kept)
        content = types.Content(role=event.content.role if event.content else None, parts=kept)
        said = [content.model_dump(mode="json", exclude_none=True)] if kept else []
        if (usage := _counts(event)) or said:
            await turn.append(said, usage=usage)


async def _kept(turn: turnlog.AgentTurn) -> JsonObject:
    """ADK's `state`, and the `author` who spoke last. A copy has those of the moment it shares."""
    read = turn.log.read
    if rows := await read.state(turn.session_id, names=[_KEPT]):
        return dict(rows[0].value)
    kept: JsonObject = {"state": {}, "author": ""}
    if source_id := (await read.session(turn.session_id)).source_id:
        first = (await read.entries(turn.session_id, turn_id=turn.turn_id))[0]
        for shared in await read.entries(turn.session_id, before=first.index, limit=1):
            then = read.at(shared.id)
            while source_id and not rows:
                with suppress(turnlog.NotFound, turnlog.Deleted):  # It may be a later copy.
                    rows = await then.state(source_id, names=[_KEPT])
                source_id = await _source_of(turn, source_id)
        kept = dict(rows[0].value or kept) if rows else kept
        await _keep(turn, kept)
    return kept


async def _source_of(turn: turnlog.AgentTurn, session_id: str) -> str | None:
    with suppress(turnlog.NotFound, turnlog.Deleted):
        return (await turn.log.read.session(session_id)).source_id
    return None


async def _keep(turn: turnlog.AgentTurn, kept: JsonObject) -> None:
    await settled(lambda key: turn.log.put_state(turn.session_id, {_KEPT: kept}, key=key))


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
