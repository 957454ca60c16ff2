"""Records what the OpenAI Agents SDK sends to a model."""

from typing import Any, cast

from agents import (
    Agent,
    FunctionTool,
    RunConfig,
    RunContextWrapper,
    RunHooks,
    Tool,
    TResponseInputItem,
)
from agents.memory import Session
from agents.run_internal.turn_preparation import get_handoffs, get_output_schema
from pydantic_core import to_jsonable_python

import turnlog
from turnlog.adapters.frameworks.openai_agents._session import unwrap
from turnlog.domain.values.jsontext import JsonObject


class RecordRequests(RunHooks[Any]):
    """Hooks that record each request in the session, before it is sent.

    The SDK shows hooks the agent but not the `RunConfig`, so pass that too if it sets the model
    or its settings. If a request cannot be recorded, the run raises and the model is not called.
    """

    def __init__(self, session: Session, *, run_config: RunConfig | None = None) -> None:
        self._session, cipher = unwrap(session)
        if cipher:
            raise turnlog.InvalidInput(
                "Requests are recorded as plain text, so an EncryptedSession's cannot be."
            )
        self._config = run_config or RunConfig()

    async def on_llm_start(
        self,
        context: RunContextWrapper[Any],
        agent: Agent[Any],
        system_prompt: str | None,
        input_items: list[TResponseInputItem],
    ) -> None:
        model_settings = agent.model_settings.resolve(self._config.model_settings)
        output = get_output_schema(agent)
        settings = {
            "agent": agent.name,
            "model": _name_of(self._config.model or agent.model),
            "instructions": system_prompt,
            "prompt": to_jsonable_python(await agent.get_prompt(context)),
            "tools": [_described(tool) for tool in await agent.get_all_tools(context)],
            "handoffs": [
                {"name": h.tool_name, "description": h.tool_description}
                | {"parameters": h.input_json_schema}
                for h in await get_handoffs(agent, context)
            ],
            "output_schema": output.json_schema()
            if output and not output.is_plain_text()
            else None,
            # Unlike the whole settings, these hold no headers, where there may be a credential.
            "model_settings": _given(model_settings.to_traceable_dict()),
        }
        session, messages = self._session, cast("list[JsonObject]", input_items)
        await session._write(
            lambda key: session._log.record_request(
                session.session_id,
                messages,
                turn_id=session._own_turn_id(),
                settings=_given(settings),
                key=key,
            )
        )


def _name_of(model: object) -> str | None:
    if model is None or isinstance(model, str):
        return model
    return str(getattr(model, "model", type(model).__name__))


def _described(tool: Tool) -> JsonObject:
    if not isinstance(tool, FunctionTool):  # A hosted tool's configuration may hold a credential.
        return {"name": tool.name}
    return {
        "name": tool.name,
        "description": tool.description,
        "parameters": tool.params_json_schema,
    }


def _given(fields: JsonObject) -> JsonObject:
    return {name: value for name, value in fields.items() if value not in (None, [], {})}
