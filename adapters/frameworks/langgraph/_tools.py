"""Gives each call of a `ToolNode` a task of its own.

LangGraph runs an interrupted node again from its start, and hands out the answers by position. So
calls that share a node would run twice, and could get each other's approval.
"""

import asyncio
import copy
from functools import partial
from typing import Any, NamedTuple

from langchain_core.runnables import RunnableLambda
from langgraph.config import get_stream_writer
from langgraph.errors import GraphInterrupt
from langgraph.func import task
from langgraph.prebuilt import ToolNode
from langgraph.pregel import Pregel
from langgraph.types import Command


class Finished(NamedTuple):
    """The update of a call that ran beside an interrupted one."""

    update: Any


def with_calls_apart(graph: Pregel[Any, Any, Any, Any]) -> Pregel[Any, Any, Any, Any]:
    nodes = dict(graph.nodes)
    for name, node in nodes.items():
        if isinstance(node.bound, ToolNode):
            nodes[name] = node.copy({"bound": RunnableLambda(partial(_run_apart, node.bound))})
        elif isinstance(node.bound, Pregel):
            inner = with_calls_apart(node.bound)
            nodes[name] = node.copy({"bound": inner, "subgraphs": [inner]})
    return graph.copy({"nodes": nodes})


def messages_in(state: Any) -> Any:
    return (
        state.get("messages") if isinstance(state, dict) else getattr(state, "messages", ())
    ) or ()


async def _run_apart(tools: ToolNode, state: Any) -> Any:
    *earlier, last = messages_in(state) or [None]
    if len(calls := getattr(last, "tool_calls", ())) < 2:
        return await tools.ainvoke(state)

    @task
    async def run(number: int) -> Any:
        own = copy.copy(state)
        only = last.model_copy(update={"tool_calls": [calls[number]]})
        (own if isinstance(own, dict) else vars(own))["messages"] = [*earlier, only]
        return await tools.ainvoke(own)

    outputs = await asyncio.gather(*map(run, range(len(calls))), return_exceptions=True)
    commands: list[Command[Any]] = []
    interrupts: list[Any] = []
    for output in outputs:
        if isinstance(output, GraphInterrupt):
            interrupts += output.args[0]
        elif isinstance(output, BaseException):
            raise output
        else:
            updates = output if isinstance(output, list) else [output]
            commands += [u if isinstance(u, Command) else Command(update=u) for u in updates]
    if interrupts:
        for command in commands:
            get_stream_writer()(Finished(command.update))
        raise GraphInterrupt(interrupts)
    return commands
