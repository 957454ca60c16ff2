"""A conversation store, live turns, recorded requests and a think tool for Pydantic AI."""

from typing import Annotated, Any

from pydantic import Field

import turnlog
from turnlog.adapters.extras import needs_extra

with needs_extra("pydantic-ai"):
    from pydantic_ai import Tool
    from pydantic_ai.exceptions import ToolFailed

    from turnlog.adapters.frameworks.pydantic_ai._agent import as_agent
    from turnlog.adapters.frameworks.pydantic_ai._requests import RecordRequests
    from turnlog.adapters.frameworks.pydantic_ai._store import TurnlogConversationStore
    from turnlog.adapters.frameworks.pydantic_ai._turns import run_turn

__all__ = ["RecordRequests", "TurnlogConversationStore", "as_agent", "run_turn", "think_tool"]


def think_tool() -> Tool[Any]:
    """A think tool for `Agent(tools=...)`. `log.scope` says whose scratchpad a run writes to."""
    inner = turnlog.ThinkTool()
    description = inner.parameters["properties"]["thought"]["description"]

    async def think(thought: Annotated[str, Field(description=description)]) -> str:
        try:
            return await inner(thought)
        except turnlog.ToolError as error:
            raise ToolFailed(str(error)) from error

    tool = Tool[Any](think, name=inner.name, description=inner.description)
    vars(tool)["think_tool"] = inner
    return tool
