"""The log's context as the history of a Pydantic AI run."""

from collections.abc import Mapping
from typing import Any

from pydantic_ai import messages as m
from pydantic_ai.agent import AbstractAgent

from turnlog.domain.values.jsontext import JsonObject


async def history_for(
    agent: AbstractAgent[Any, Any], context: list[JsonObject], options: Mapping[str, Any]
) -> list[m.ModelMessage]:
    """It begins with the agent's system prompt, which a run adds only to an empty history."""
    history = m.ModelMessagesTypeAdapter.validate_python(context)
    given = {name: options[name] for name in ("deps", "model") if name in options}
    own = await agent.system_prompt_parts(message_history=history, **given)
    said = [p.content for each in history for p in each.parts if isinstance(p, m.SystemPromptPart)]
    missing = [part for part in own if part.content not in said]
    return [m.ModelRequest(missing), *history] if missing else history
