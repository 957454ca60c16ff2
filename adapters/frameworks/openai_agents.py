"""A session and a think tool for the OpenAI Agents SDK."""

from contextlib import suppress
from typing import Annotated, Any, cast

from pydantic import Field

import turnlog
from turnlog.adapters.frameworks._commits import Change, settled
from turnlog.adapters.frameworks._extras import needs_extra
from turnlog.domain.jsontext import JsonObject

with needs_extra("openai-agents"):
    from agents import FunctionTool, RunContextWrapper, TResponseInputItem, function_tool
    from agents.memory import (
        SessionABC,
        SessionSettings,
        await_session_mutation,
        coerce_session_settings,
        resolve_session_limit,
    )

__all__ = ["TurnlogSession", "think_tool"]


class TurnlogSession(SessionABC):
    """The SDK's history as a session's transcript, which the first item creates if need be.

    Items join the turn under way; without one, each user message opens a turn. With `turn_id`
    they are refused once that turn has ended, which fences off a run that was given up on.
    As in the SDK's own sessions, a write that is cancelled completes before it raises.
    """

    def __init__(
        self,
        session_id: str,
        log: turnlog.Log,
        *,
        turn_id: str | None = None,
        session_settings: SessionSettings | dict[str, Any] | None = None,
    ) -> None:
        if not isinstance(log, turnlog.Log):
            raise turnlog.InvalidInput("log must come from `async with turnlog.open(...)`.")
        self.session_id = session_id
        self.session_settings = coerce_session_settings(session_settings or {})
        self._log, self._turn_id = log, turn_id

    async def get_items(self, limit: int | None = None) -> list[TResponseInputItem]:
        """The items exactly as they were added, oldest first; with `limit`, the last ones."""
        limit = resolve_session_limit(limit, self.session_settings)
        if limit is not None and limit < 0:  # As in the SDK's `SQLiteSession`.
            limit = None
        try:
            items = await self._log.read.transcript(self.session_id, limit=limit)
        except turnlog.NotFound:
            return []
        return cast("list[TResponseInputItem]", items)

    async def add_items(self, items: list[TResponseInputItem]) -> None:
        """Add items, all or none."""
        if items:
            await await_session_mutation(self._add(items))

    async def pop_item(self) -> TResponseInputItem | None:
        """Rewind the last item and return it. The log keeps it."""
        return await await_session_mutation(self._pop())

    async def clear_session(self) -> None:
        """Rewind every item. The log keeps them. Raises `Busy` while a turn is under way."""
        await await_session_mutation(self._clear())

    async def _add(self, items: list[TResponseInputItem]) -> None:
        try:
            await self._append(items)
        except turnlog.NotFound:
            if self._turn_id is not None:
                raise
            with suppress(turnlog.Conflict):  # Someone has just created it in another way.
                await settled(lambda key: self._log.create_session(self.session_id, key=key))
            await self._append(items)

    async def _pop(self) -> TResponseInputItem | None:
        while True:
            try:
                session = await self._log.read.session(self.session_id)
            except turnlog.NotFound:
                return None
            self._require_own_turn(session)
            if not (last := await self.get_items(1)):
                return None
            change = Change(self._log, session.id, session)
            change.rewind(1)
            if await change.commit():
                return last[0]

    async def _clear(self) -> None:
        with suppress(turnlog.NotFound):
            if self._turn_id is not None:
                self._require_own_turn(await self._log.read.session(self.session_id))
            await settled(lambda key: self._log.rewind(self.session_id, None, key=key))

    async def _append(self, items: list[TResponseInputItem]) -> None:
        messages = cast("list[JsonObject]", items)
        await settled(
            lambda key: self._log.append(
                self.session_id, messages, turn_id=self._turn_id, key=key, group=True
            )
        )

    def _require_own_turn(self, session: turnlog.SessionInfo) -> None:
        if self._turn_id not in (None, session.active_turn_id):
            raise turnlog.Conflict(
                f"Turn {self._turn_id!r} is not under way, so it cannot rewind the session. "
                "Stop working on it, or use a TurnlogSession without turn_id."
            )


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
