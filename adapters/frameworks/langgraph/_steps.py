"""Stores what a graph says and spends, and holds each tool back until its call is stored."""

import asyncio
import threading
from collections.abc import Iterable
from contextlib import aclosing, closing
from typing import Any
from uuid import UUID

import anyio
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import BaseMessage, convert_to_messages
from langchain_core.outputs import LLMResult
from langgraph.config import get_stream_writer
from langgraph.errors import GraphInterrupt
from langgraph.types import StreamMode
from pydantic_core import to_jsonable_python

import turnlog
from turnlog.adapters.frameworks._turns import emit_reasoning
from turnlog.adapters.frameworks.langgraph._tools import Finished, messages_in
from turnlog.domain.context.closing import open_calls_in

MODES: list[StreamMode] = ["messages", "values", "custom"]
_COUNTS = ("input_tokens", "output_tokens", "total_tokens")


class _Tools(BaseCallbackHandler):
    """Its callbacks run in a worker thread, unless a node blocks the event loop to call a tool."""

    raise_error = ignore_llm = ignore_chat_model = ignore_chain = True

    def __init__(self) -> None:
        self._loop_thread = threading.current_thread()
        self._barriers: list[_Barrier] = []
        self._calls: dict[UUID, str | None] = {}
        self._is_closed = False
        self.askers: dict[str, str | None] = {}

    def on_tool_start(self, *_: Any, run_id: UUID, **named: Any) -> None:
        self._calls[run_id] = named.get("tool_call_id")
        self._barriers.append(barrier := _Barrier())
        if not self._is_closed and threading.current_thread() is not self._loop_thread:
            if _send(barrier):
                barrier.wait()
        if self._is_closed:
            raise turnlog.Conflict("The turn has ended, so the tool was not run.")

    def on_tool_error(self, error: BaseException, *, run_id: UUID, **_: Any) -> None:
        if isinstance(error, GraphInterrupt):
            self.askers |= {each.id: self._calls.get(run_id) for each in error.args[0]}

    def close(self) -> None:
        self._is_closed = True
        for barrier in self._barriers:
            barrier.set()


class _Models(BaseCallbackHandler):
    run_inline = True

    def on_llm_end(self, response: LLMResult, **_: Any) -> None:
        _send(response)


class _Barrier(threading.Event):
    """It is set when the stream has been taken up to it."""


def _send(event: object) -> bool:
    """Put an event in the graph's stream. False in a thread that a node started for itself."""
    try:
        get_stream_writer()(event)
    except RuntimeError:
        return False
    return True


class Steps:
    """A subgraph's messages are stored if it began with the conversation's. Others are its own.

    `stored` has the messages' ids, and `askers` the tool call that raised each interrupt.
    """

    def __init__(
        self, turn: turnlog.AgentTurn, stored: Iterable[str], waiting: Iterable[str]
    ) -> None:
        self._turn, self._tools = turn, _Tools()
        self.callbacks, self.askers = [self._tools, _Models()], self._tools.askers
        self.stored, self._counted = set(stored), set[str | None]()
        self._shares: dict[tuple[str, ...], bool] = {(): True}
        self._open: set[str | None] = set(waiting)

    async def take_all(self, stream: Any) -> None:
        """In a task that is cancelled only once, or LangGraph could not stop the graph's nodes."""

        async def consume() -> None:
            async with aclosing(stream):
                with closing(self._tools):
                    async for event in stream:
                        await self._take(*event)

        consuming = asyncio.create_task(consume())
        try:
            await asyncio.shield(consuming)
        finally:
            consuming.cancel()
            with anyio.CancelScope(shield=True):
                await asyncio.gather(consuming, return_exceptions=True)

    async def _take(self, namespace: tuple[str, ...], mode: str, event: Any) -> None:
        if mode == "values":
            await self.store(namespace, event)
        elif mode == "messages":
            if self._shares.get(namespace) and not self._open:  # A tool's model is not the reply.
                await self._emit(event[0])
        elif isinstance(event, _Barrier):
            event.set()
        elif isinstance(event, Finished):
            await self.store(namespace, event.update)
        elif isinstance(event, LLMResult):
            for generations in event.generations:
                if usage := self._uncounted(getattr(generations[0], "message", None)):
                    await self._turn.append([], usage=usage)

    async def store(self, namespace: tuple[str, ...], state: Any) -> None:
        messages = convert_to_messages(messages_in(state))
        names = [each.id or f"{namespace}{number}" for number, each in enumerate(messages)]
        if not self._shares.setdefault(namespace, not self.stored.isdisjoint(names)):
            return
        for name, message in zip(names, messages, strict=True):
            # A summary that the graph makes is its own, and a call has only one result.
            is_result = (
                message.type == "tool" and getattr(message, "tool_call_id", "") in self._open
            )
            if is_result or (message.type == "ai" and name not in self.stored):
                dumped = to_jsonable_python(message.model_dump(), serialize_unknown=True)
                await self._turn.append([dumped], usage=self._uncounted(message))
                self._open.update(open_calls_in([dumped]))
                self._open.update(call["id"] for call in dumped.get("invalid_tool_calls", ()))
                self._open.discard(getattr(message, "tool_call_id", None))
            self.stored.add(name)

    async def _emit(self, chunk: BaseMessage) -> None:
        if chunk.type == "AIMessageChunk":
            for block in chunk.content_blocks:
                if block["type"] == "text":
                    await self._turn.emit(block["text"])
                elif block["type"] == "reasoning":
                    await emit_reasoning(self._turn, block.get("reasoning"))

    def _uncounted(self, message: Any) -> dict[str, int] | None:
        if not (usage := getattr(message, "usage_metadata", None)) or message.id in self._counted:
            return None
        self._counted |= {message.id} - {None}
        return {"requests": 1} | {name: usage[name] for name in _COUNTS}
