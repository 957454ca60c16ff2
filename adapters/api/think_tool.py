"""The think tool. It holds no state: the host's scope says whose scratchpad a call goes to."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeAlias

from turnlog.adapters.api.waiters import Waiter, async_waiter, blocking_waiter, drive
from turnlog.domain.commands.thinking import Thought, scratchpad_text
from turnlog.domain.errors import ToolError, TurnlogError

GetWaiter: TypeAlias = Callable[[], Waiter]
_Think: TypeAlias = Callable[[str, str, GetWaiter], Awaitable[Thought]]


class _Scope(NamedTuple):
    think: _Think
    toolsets: "dict[ThinkTool, str]"


_scope: ContextVar[_Scope | None] = ContextVar("turnlog_scope", default=None)


class ThinkTool:
    """A tool for a model to note a thought, and see all its thoughts so far.

    Inside `log.scope` the thought is stored, and any failure is a `ToolError`. Outside one the
    tool returns that one thought and stores nothing. A framework's wrapper around the tool
    names it in a `think_tool` attribute, so that a scope recognises it.
    """

    name = "think"
    description = (
        "Note a thought in your scratchpad, and see all of your thoughts so far. "
        "Use it to plan or to check your reasoning. It changes nothing else."
    )

    @property
    def parameters(self) -> dict[str, Any]:
        """The JSON schema of the tool's arguments."""
        return {
            "type": "object",
            "properties": {"thought": {"type": "string", "description": "The thought to note."}},
            "required": ["thought"],
            "additionalProperties": False,
        }

    async def __call__(self, thought: str) -> str:
        return await self._think(thought, async_waiter)

    def call_blocking(self, thought: str) -> str:
        """Call the tool from code that cannot await, and is not on an event loop's thread."""
        return drive(self._think(thought, blocking_waiter))

    async def _think(self, thought: object, waiter: GetWaiter) -> str:
        if not isinstance(thought, str):
            raise ToolError("thought must be a string. Call the tool again with one.")
        scope = _scope.get()
        if scope is None:
            return scratchpad_text([thought])
        toolset = scope.toolsets.get(self) if scope.toolsets else "cfg:0"
        if toolset is None:
            raise ToolError("This think tool is not among the scope's tools. List it there.")
        try:
            return (await scope.think(thought, toolset, waiter)).text
        except TurnlogError as error:
            raise ToolError(f"The scratchpad could not be updated. {error}") from error


@contextmanager
def bound(think: _Think, tools: Sequence[object], extra_tools: Sequence[object]) -> Iterator[None]:
    toolsets: dict[ThinkTool, str] = {}
    for prefix, listed in (("cfg", tools), ("extra", extra_tools)):
        inner = (getattr(tool, "think_tool", tool) for tool in listed)
        found = dict.fromkeys(t for t in inner if isinstance(t, ThinkTool) and t not in toolsets)
        toolsets |= {tool: f"{prefix}:{number}" for number, tool in enumerate(found)}
    token = _scope.set(_Scope(think, toolsets))
    try:
        yield
    finally:
        _scope.reset(token)
