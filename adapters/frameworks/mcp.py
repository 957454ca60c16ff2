"""The think tool as a server of the Model Context Protocol."""

from importlib.metadata import version
from typing import Any

import turnlog
from turnlog.adapters.extras import needs_extra

with needs_extra("mcp"):
    from mcp import MCPError, types
    from mcp.server import Server, ServerRequestContext

__all__ = ["think_server"]


def think_server(
    log: turnlog.Log, session_id: str, *, agent: str, root_id: str | None = None
) -> Server[Any]:
    """A server with one tool, `think`. Nothing that a client sends can change the scratchpad."""
    think = turnlog.ThinkTool()
    with log.scope(session_id, agent=agent, root_id=root_id):
        pass  # A malformed id is the host's mistake, so it is refused now and not at each call.

    async def list_tools(_: ServerRequestContext[Any], __: object) -> types.ListToolsResult:
        hints = types.ToolAnnotations(destructive_hint=False, open_world_hint=False)
        tool = types.Tool(
            name=think.name,
            description=think.description,
            input_schema=think.parameters,
            annotations=hints,
        )
        return types.ListToolsResult(tools=[tool])

    async def call_tool(
        _: ServerRequestContext[Any], call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        if call.name != think.name:
            raise MCPError(types.INVALID_PARAMS, f"There is no tool {call.name!r}. Call `think`.")
        if not call.arguments or call.arguments.keys() != {"thought"}:
            return _result("Call the tool with one string, `thought`.", is_error=True)
        try:
            with log.scope(session_id, agent=agent, root_id=root_id):
                return _result(await think(call.arguments["thought"]), is_error=False)
        except turnlog.ToolError as error:
            return _result(str(error), is_error=True)

    return Server(
        "turnlog", version=version("turnlog"), on_list_tools=list_tools, on_call_tool=call_tool
    )


def _result(text: str, *, is_error: bool) -> types.CallToolResult:
    # Another host may have stored a lone surrogate, which the SDK cannot write.
    sendable = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return types.CallToolResult(content=[types.TextContent(text=sendable)], is_error=is_error)
