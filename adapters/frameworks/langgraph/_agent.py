"""A LangGraph graph as a runner's agent."""

import json
from collections.abc import Sequence
from contextlib import aclosing, suppress
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, convert_to_messages, messages_from_dict
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.pregel import Pregel
from langgraph.types import Command, Interrupt
from pydantic_core import to_jsonable_python

import turnlog
from turnlog.adapters.frameworks._turns import emit_reasoning
from turnlog.adapters.frameworks.langgraph import _paused
from turnlog.adapters.runner.settling import settled
from turnlog.adapters.runner.turn import Agent as TurnAgent
from turnlog.domain.context.closing import open_calls_in
from turnlog.domain.dialects import PartKind, answers_in, display_of
from turnlog.domain.dialects.fields import as_object, objects
from turnlog.domain.values.jsontext import JsonObject

_PAUSED = "langgraph/paused_run"  # Of a session's state.
_COUNTS = ("input_tokens", "output_tokens", "total_tokens")


def as_agent(graph: Pregel[Any, Any, Any, Any], *, config: Any = None, **options: Any) -> TurnAgent:
    """The graph, for `log.runner`. Each turn starts it with the log's context as its `messages`.

    Compile it with no checkpointer. `config` and `options` go to `astream`. An interrupt pauses
    the turn: for approval of the open tool calls, or else as a client's call to `interrupt`.
    """
    if not isinstance(graph, Pregel) or graph.checkpointer:
        raise turnlog.InvalidInput("as_agent takes a graph that was compiled with no checkpointer.")

    async def run(turn: turnlog.AgentTurn) -> None:
        saver, given = InMemorySaver(), config or {}
        thread: Any = given | {
            "configurable": {"thread_id": turn.session_id} | given.get("configurable", {})
        }
        if (start := await _start(turn, saver, thread["configurable"]["thread_id"])) is None:
            await turn.pause()
            return
        running, steps = graph.copy({"checkpointer": saver}), _Steps(turn)
        stream: Any = running.astream(start, thread, stream_mode=["messages", "values"], **options)
        async with aclosing(stream) as events:
            async for mode, event in events:
                await (steps.emit(event[0]) if mode == "messages" else steps.store(event))
        if interrupts := (await running.aget_state(thread)).interrupts:
            await _pause(turn, saver, interrupts)

    return run


class _Steps:
    """The graph waits while its state is taken, so a call is stored before the next node runs."""

    def __init__(self, turn: turnlog.AgentTurn) -> None:
        self._turn = turn
        self._known: set[object] | None = None

    async def emit(self, chunk: BaseMessage) -> None:
        if chunk.type == "AIMessageChunk":
            for block in chunk.content_blocks:
                if block["type"] == "text":
                    await self._turn.emit(block["text"])
                elif block["type"] == "reasoning":
                    await emit_reasoning(self._turn, block.get("reasoning"))

    async def store(self, state: Any) -> None:
        held = state.get("messages", []) if isinstance(state, dict) else state.messages
        messages = convert_to_messages(held)
        names = [each.id or number for number, each in enumerate(messages)]
        known, self._known = self._known, {*names, *(self._known or ())}
        for name, message in zip(names, messages, strict=True):
            # The first state is what the log has. A summary that the graph makes is its own.
            if known is not None and name not in known and message.type in ("ai", "tool"):
                dumped = to_jsonable_python(message.model_dump(), serialize_unknown=True)
                await self._turn.append([dumped], usage=_counts(message))


async def _start(turn: turnlog.AgentTurn, saver: InMemorySaver, thread_id: str) -> Any:
    """A saved run goes on only with the answer that it waited for. None if that is incomplete."""
    log, context = turn.log, await turn.context(dialect="langchain")
    saved = await log.read.state(turn.session_id, names=[_PAUSED]) if turn.pauses else []
    start: Any = {"messages": list(map(_message, context))}
    if saved and turn.is_answered:
        answers = {
            id: _answer(turn, context, asked) for id, asked in saved[0].value["asked"].items()
        }
        if any(answer is NotImplemented for answer in answers.values()):
            return None
        _paused.load(saver, saved[0].value["checkpoints"], thread_id)
        start = Command(resume=answers)
    if saved:
        await settled(lambda key: log.put_state(turn.session_id, {}, remove=[_PAUSED], key=key))
    return start


async def _pause(
    turn: turnlog.AgentTurn, saver: InMemorySaver, interrupts: Sequence[Interrupt]
) -> None:
    """Each interrupt is saved with the calls whose answers resume it."""
    context = await turn.context(dialect="langchain")
    calls = [call for _, call in open_calls_in(context).values()]
    asked: dict[str, JsonObject] = {}
    for interrupt in interrupts:
        value = to_jsonable_python(interrupt.value, serialize_unknown=True)
        if calls and (actions := objects(as_object(value).get("action_requests"))):
            unmatched, reviewed = list(calls), []
            for action in actions:
                named = [call for call in unmatched if call.name == action.get("name")]
                call = next(
                    (c for c in named if c.block.get("args") == action.get("args")), named[0]
                )
                unmatched.remove(call)
                reviewed.append(call.id)
            asked[interrupt.id] = {"reviewed": reviewed}
        elif calls:
            own = [call.id for call in calls if json.dumps(call.id) in json.dumps(value)]
            asked[interrupt.id] = {"approved": own or [call.id for call in calls]}
        else:
            asked[interrupt.id] = {
                "result": f"interrupt-{turn.pauses}-{interrupt.id[:16]}",
                "value": value,
            }
    questions = [
        {"id": each["result"], "name": "interrupt", "args": {"value": each.pop("value")}}
        for each in asked.values()
        if "result" in each
    ]
    if questions:
        await turn.append([AIMessage("", tool_calls=questions).model_dump()])
    paused = {_PAUSED: {"asked": asked, "checkpoints": _paused.dump(saver)}}
    await settled(lambda key: turn.log.put_state(turn.session_id, paused, key=key))
    await turn.pause(client_calls=[question["id"] for question in questions])


def _answer(turn: turnlog.AgentTurn, context: list[JsonObject], asked: JsonObject) -> Any:
    """What resumes one interrupt, or `NotImplemented` if it has had no answer."""
    if "result" in asked:
        for message in context:
            if asked["result"] in answers_in(message):
                [text] = [p.text for p in display_of(message).parts if p.kind is PartKind.RESULT]
                with suppress(ValueError):
                    return json.loads(text)
                return text
        return NotImplemented
    decisions = [turn.approvals.get(id) for id in asked.get("reviewed") or asked["approved"]]
    if None in decisions:
        return NotImplemented
    if "reviewed" in asked:
        return {"decisions": [{"type": "approve" if yes else "reject"} for yes in decisions]}
    return all(decisions)


def _message(stored: JsonObject) -> BaseMessage:
    [message] = messages_from_dict([stored]) if "data" in stored else convert_to_messages([stored])
    return message


def _counts(message: BaseMessage) -> dict[str, int] | None:
    usage = getattr(message, "usage_metadata", None)
    return {"requests": 1} | {name: usage[name] for name in _COUNTS} if usage else None
