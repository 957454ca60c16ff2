"""Thinking, directly or through the think tool."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager

from turnlog.adapters.api import think_tool
from turnlog.adapters.api.handle import LogHandle, command, subject_and_key
from turnlog.domain.commands.thinking import Think, Thought
from turnlog.domain.deciding.decision import Command
from turnlog.domain.errors import InvalidInput
from turnlog.domain.values.ids import check_id, check_optional_id
from turnlog.domain.values.jsontext import check_text


class ThoughtMethods(LogHandle):
    @command
    def think(
        self,
        session_id: str,
        thought: str,
        *,
        agent: str,
        toolset: str = "cfg:0",
        root_id: str | None = None,
        key: str | None = None,
    ) -> Command[Thought]:
        """Append to a scratchpad and return all of it. Without a `key`, every call counts.

        A session that was never stored may think by naming the `root_id` that owns it. Raises
        `OwnershipError` if that is no stored top-level session, or not the one it is bound to.
        """
        return Think(
            thought=check_text(thought, "thought", self._limits),
            agent=check_id(agent, "agent"),
            toolset=check_id(toolset, "toolset"),
            root_id=check_optional_id(root_id, "root_id"),
            **subject_and_key(session_id, key),
        )

    def scope(
        self,
        session_id: str,
        *,
        agent: str,
        root_id: str | None = None,
        tools: Sequence[object] = (),
        extra_tools: Sequence[object] = (),
    ) -> AbstractContextManager[None]:
        """Bind think tools to a session and agent, in this block and whatever it calls or starts.

        List the agent's configured and extra tools if it has several think tools: each then
        gets its own scratchpad.
        """
        session_id, agent = check_id(session_id, "session_id"), check_id(agent, "agent")
        root_id = check_optional_id(root_id, "root_id")
        for field, listed in (("tools", tools), ("extra_tools", extra_tools)):
            if not isinstance(listed, Iterable):
                raise InvalidInput(f"{field} must be a list of tools.")

        async def think(thought: str, toolset: str, waiter: think_tool.GetWaiter) -> Thought:
            log = self._using(waiter)
            return await log.think(
                session_id, thought, agent=agent, toolset=toolset, root_id=root_id
            )

        return think_tool.bound(think, tools, extra_tools)
