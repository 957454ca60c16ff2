"""A session, live turns, recorded requests and a think tool for the OpenAI Agents SDK."""

from typing import Annotated, Any

from pydantic import Field

import turnlog
from turnlog.adapters.extras import needs_extra

with needs_extra("openai-agents"):
    from agents import FunctionTool, RunContextWrapper, function_tool

    from turnlog.adapters.frameworks.openai_agents._agent import as_agent
    from turnlog.adapters.frameworks.openai_agents._requests import RecordRequests
    from turnlog.adapters.frameworks.openai_agents._session import TurnlogSession
    from turnlog.adapters.frameworks.openai_agents._turns import pending_approvals, run_turn

__all__ = [
    "RecordRequests",
    "TurnlogSession",
    "as_agent",
    "pending_approvals",
    "run_turn",
    "think_tool",
]


def think_tool() -> FunctionTool:
    """A think tool for `Agent(tools=...)`. `log.scope` says whose scratchpad a run writes to."""
    inner = turnlog.ThinkTool()
    description = inner.parameters["properties"]["thought"]["description"]

    async def think(thought: Annotated[str, Field(description=description)]) -> str:
        return await inner(thought)

    tool = function_tool(
        think,
        name_override=inner.name,
        description_override=inner.description,
        failure_error_function=_explain,
    )
    vars(tool)["think_tool"] = inner
    return tool


def _explain(_: RunContextWrapper[Any], error: Exception) -> str:
    if isinstance(error, turnlog.ToolError):
        return f"Error: {error}"
    return "Error: the thought was not stored. Call the tool with one string, `thought`."
