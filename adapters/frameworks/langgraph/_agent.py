"""A LangGraph graph as a runner's agent."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any
from uuid import uuid4

from langchain_core.messages import AIMessage, BaseMessage, convert_to_messages, messages_from_dict
from langchain_core.runnables.config import merge_configs
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.pregel import Pregel
from langgraph.types import Command, Interrupt, StateSnapshot
from pydantic_core import to_jsonable_python

import turnlog
from turnlog.adapters.frameworks.langgraph import _paused
from turnlog.adapters.frameworks.langgraph._steps import MODES, Steps
from turnlog.adapters.frameworks.langgraph._tools import with_calls_apart
from turnlog.adapters.runner.settling import settled
from turnlog.adapters.runner.turn import Agent as TurnAgent
from turnlog.domain.context.closing import open_calls_in
from turnlog.domain.dialects import Call, PartKind, answers_in, display_of
from turnlog.domain.dialects.fields import as_object, objects
from turnlog.domain.values.jsontext import JsonObject

_PAUSED = "langgraph/paused_run"  # Of a session's state.
_QUESTION = "interrupt"


def as_agent(graph: Pregel[Any, Any, Any, Any], *, config: Any = None, **options: Any) -> TurnAgent:
    """The graph, for `log.runner`. Each turn starts it with the log's context as its `messages`.

    Compile it with no checkpointer. `config` and `options` go to `astream`. An interrupt pauses
    the turn: for approval of the open tool calls, or else as a client's call to `interrupt`.
    """
    if not isinstance(graph, Pregel) or graph.checkpointer:
        raise turnlog.InvalidInput("as_agent takes a graph that was compiled with no checkpointer.")
    graph = with_calls_apart(graph)

    async def run(turn: turnlog.AgentTurn) -> None:
        saver = InMemorySaver()
        thread = merge_configs({"configurable": {"thread_id": turn.session_id}}, config)
        context = await turn.context(dialect="langchain")
        earlier: JsonObject = {}
        decided: dict[str, bool] = {}
        if (saved := await _saved(turn)) is None:
            messages = list(map(_message, context))
            for message in messages:
                message.id = message.id or str(uuid4())
            start: Any = {"messages": messages}
            stored = [str(message.id) for message in messages]
        else:
            earlier, decided = saved["asked"], saved["decided"] | turn.approvals
            answers = {id: _answer(decided, context, each) for id, each in earlier.items()}
            ready = {id: each for id, each in answers.items() if each is not NotImplemented}
            if not ready:
                await _wait(turn, saved | {"decided": decided})
                return
            spent = {call_id for id in ready for call_id in _calls_of(earlier[id])}
            decided = {call_id: yes for call_id, yes in decided.items() if call_id not in spent}
            _paused.load(saver, saved, thread["configurable"]["thread_id"])
            start, stored = Command(resume=ready), saved["stored"]
        running = graph.copy({"checkpointer": saver})
        steps = Steps(turn, stored, open_calls_in(context))
        watched = merge_configs(thread, {"callbacks": steps.callbacks})
        stream: Any = running.astream(start, watched, stream_mode=MODES, subgraphs=True, **options)
        await steps.take_all(stream)
        state = await running.aget_state(thread, subgraphs=True)
        if interrupts := [
            i for task in state.tasks if task.result is None for i in task.interrupts
        ]:
            await _store_finished(steps, state)
            asked = await _ask(turn, interrupts, steps.askers, earlier)
            paused = {"asked": asked, "stored": dict.fromkeys(steps.stored), "decided": decided}
            await _wait(turn, paused | _paused.dump(saver))

    return run


async def _saved(turn: turnlog.AgentTurn) -> JsonObject | None:
    """A saved run goes on only with the answer that it waited for, and so only once."""
    rows = await turn.log.read.state(turn.session_id, names=[_PAUSED]) if turn.pauses else []
    if rows:
        await settled(
            lambda key: turn.log.put_state(turn.session_id, {}, remove=[_PAUSED], key=key)
        )
    return rows[0].value if rows and turn.is_answered else None


async def _wait(turn: turnlog.AgentTurn, paused: JsonObject) -> None:
    await settled(lambda key: turn.log.put_state(turn.session_id, {_PAUSED: paused}, key=key))
    waiting = open_calls_in(await turn.context())
    questions = [each["id"] for each in paused["asked"].values() if each["kind"] == "question"]
    await turn.pause(client_calls=[each for each in questions if each in waiting])


async def _store_finished(
    steps: Steps, state: StateSnapshot, namespace: tuple[str, ...] = ()
) -> None:
    """The results of the tools that ran beside an interrupted one."""
    await steps.store(namespace, state.values)
    for task in state.tasks:
        if isinstance(task.state, StateSnapshot):
            await _store_finished(steps, task.state, (*namespace, f"{task.name}:{task.id}"))


async def _ask(
    turn: turnlog.AgentTurn,
    interrupts: Sequence[Interrupt],
    askers: Mapping[str, str | None],
    earlier: JsonObject,
) -> JsonObject:
    """For each interrupt, the calls whose answers resume it. A question becomes a call."""
    waiting = open_calls_in(await turn.context(dialect="langchain"))
    calls = [call for _, call in waiting.values() if call.name != _QUESTION]
    asked: JsonObject = {}
    questions = []
    for interrupt in interrupts:
        value = to_jsonable_python(interrupt.value, serialize_unknown=True)
        if (before := earlier.get(interrupt.id, {})).get("id") in waiting:
            asked[interrupt.id] = before
        elif reviewed := _reviewed(calls, objects(as_object(value).get("action_requests"))):
            asked[interrupt.id] = {"kind": "review", "calls": [{"id": id} for id in reviewed]}
        elif calls:
            own = [c for c in calls if c.id == askers.get(interrupt.id)] or [
                c for c in calls if json.dumps(c.id) in json.dumps(value)
            ]
            asked[interrupt.id] = {
                "kind": "approval",
                "calls": [{"id": c.id} for c in own or calls],
            }
        else:
            call_id = f"interrupt-{turn.pauses}-{interrupt.id[:16]}"
            asked[interrupt.id] = {"kind": "question", "id": call_id}
            questions.append({"id": call_id, "name": _QUESTION, "args": {"value": value}})
    if questions:
        await turn.append([AIMessage("", tool_calls=questions).model_dump()])
    return asked


def _reviewed(calls: list[Call], actions: list[JsonObject]) -> list[str]:
    """The calls that `HumanInTheLoopMiddleware` asks about, in its order, if the log has all."""
    unmatched, reviewed = list(calls), []
    for action in actions:
        if not (named := [call for call in unmatched if call.name == action.get("name")]):
            return []
        call = next((c for c in named if c.block.get("args") == action.get("args")), named[0])
        unmatched.remove(call)
        reviewed.append(call.id)
    return reviewed


def _calls_of(asked: JsonObject) -> list[str]:
    return [call["id"] for call in asked.get("calls", ())]


def _answer(decided: Mapping[str, bool], context: list[JsonObject], asked: JsonObject) -> Any:
    """What resumes one interrupt, or `NotImplemented` if it has had no answer."""
    if asked["kind"] == "question":
        for message in context:
            if asked["id"] in answers_in(message):
                [text] = [p.text for p in display_of(message).parts if p.kind is PartKind.RESULT]
                with suppress(ValueError):
                    return json.loads(text)
                return text
        return NotImplemented
    decisions = [decided.get(id) for id in _calls_of(asked)]
    if None in decisions:
        return NotImplemented
    if asked["kind"] == "review":
        return {"decisions": [{"type": "approve" if yes else "reject"} for yes in decisions]}
    return all(decisions)


def _message(stored: JsonObject) -> BaseMessage:
    [message] = messages_from_dict([stored]) if "data" in stored else convert_to_messages([stored])
    return message
