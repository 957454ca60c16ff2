"""Real graphs give the same states and history as on `InMemorySaver`."""

import asyncio
import operator
import re
from itertools import count
from typing import Annotated, TypedDict

import pytest
from langchain.agents import create_agent
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, RemoveMessage
from langgraph.channels.delta import DeltaChannel
from langgraph.channels.transcript import TranscriptChannel
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph, add_messages
from langgraph.graph.message import REMOVE_ALL_MESSAGES, _messages_delta_reducer
from langgraph.types import Command, Overwrite, Send, interrupt
from langsmith import tracing_context

import turnlog
from turnlog.adapters.frameworks.langgraph import TurnlogSaver

THREAD = {"configurable": {"thread_id": "chat"}}
CHANNELS = {
    "add_messages": add_messages,
    "transcript": TranscriptChannel(list),
    "delta": DeltaChannel(_messages_delta_reducer, snapshot_frequency=5),
}
_RANDOM_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{32}")


@pytest.fixture(autouse=True)
def untraced():
    with tracing_context(enabled=False):
        yield


def state_of(channel="add_messages"):
    class State(TypedDict):
        messages: Annotated[list[AnyMessage], CHANNELS[channel]]
        seen: Annotated[list, operator.add]

    return State


def answer(state):
    return {"messages": [AIMessage(f"re: {state['messages'][-1].content}")]}


def chat(saver, state=None, node=answer):
    graph = StateGraph(state or state_of()).add_node("answer", node).add_edge(START, "answer")
    return graph.compile(checkpointer=saver)


def say(graph, text, config=THREAD):
    return graph.invoke({"messages": [{"role": "user", "content": text}]}, config)


def history(graph, config=THREAD):
    """Every snapshot, with each random id replaced by the order in which it first appears."""
    snapshots = [
        (
            sorted(s.values.items()),
            s.next,
            s.config["configurable"]["checkpoint_id"],
            s.parent_config and s.parent_config["configurable"]["checkpoint_id"],
            sorted(s.metadata.items()),
            [(task.name, task.result, task.interrupts, task.error) for task in s.tasks],
        )
        for s in graph.get_state_history(config)
    ]
    ids = {}
    return [
        _RANDOM_ID.sub(lambda found: str(ids.setdefault(found[0], len(ids))), repr(snapshot))
        for snapshot in snapshots
    ]


class ScriptedModel(GenericFakeChatModel):
    def bind_tools(self, tools, **_):
        return self


def weather_agent(saver, state=None):
    def weather(city: str) -> str:
        """The weather in a city."""
        return f"Sleet in {city}"

    calls = [{"name": "weather", "args": {"city": c}, "id": f"call-{c}"} for c in ("Oslo", "Bern")]
    model = ScriptedModel(messages=iter([AIMessage("", tool_calls=calls), "Take a coat."]))
    return create_agent(model, [weather], checkpointer=saver)


def tool_call(start, state):
    agent = weather_agent(start())
    say(agent, "What should I wear?")
    yield agent


def interrupt_and_restart(start, state):
    def ask(state):
        return {"messages": [AIMessage(f"{interrupt({'ok?': 1})}, {interrupt('sure?')}")]}

    say(graph := chat(start(), state, ask), "pay")
    yield graph
    for reply in ("yes", "quite"):
        (graph := chat(start(), state, ask)).invoke(Command(resume=reply), THREAD)
        yield graph


def parallel_branches(start, state):
    def branch(task):
        return {"messages": [AIMessage(task["name"])], "seen": [len(task["messages"])]}

    graph = StateGraph(state).add_node(branch)
    graph.add_conditional_edges(START, lambda s: [Send("branch", s | {"name": n}) for n in "abc"])
    graph = graph.compile(checkpointer=start())
    say(graph, "one")
    say(graph, "two")
    yield graph


def subgraph(start, state):
    def check(state):
        return {"messages": [AIMessage(interrupt("go on?"))]}

    def build():
        inner = StateGraph(state).add_sequence([answer, check]).add_edge(START, "answer")
        return chat(start(), state, inner.compile())

    say(graph := build(), "one")
    yield graph
    inner = graph.get_state(THREAD, subgraphs=True).tasks[0].state
    assert [m.content for m in inner.values["messages"]] == ["one", "re: one"]
    (graph := build()).invoke(Command(resume="yes"), THREAD)
    yield graph


def fork(start, state):
    graph = chat(start(), state)
    for text in ("one", "two"):
        say(graph, text)
    past = [snapshot.config for snapshot in graph.get_state_history(THREAD)]
    say(graph, "other", past[3])
    graph.invoke(None, past[1])
    say(graph, "back", past[0])
    yield chat(start(), state)


def removal(start, state):
    graph = chat(start(), state)
    first, *_ = say(graph, "one")["messages"]
    graph.update_state(THREAD, {"messages": [RemoveMessage(id=first.id)]})
    say(graph, "two")
    if "Delta" not in repr(state.__annotations__):
        graph.update_state(THREAD, {"messages": [RemoveMessage(id=REMOVE_ALL_MESSAGES)]})
    graph.update_state(THREAD, {"messages": Overwrite([HumanMessage("summary", id="s")])})
    say(graph, "three")
    yield chat(start(), state)


def replacement(start, state):
    graph = chat(start(), state)
    first, last = say(graph, "one")["messages"]
    graph.update_state(THREAD, {"messages": [AIMessage("better", id=last.id)]})
    graph.update_state(THREAD, {"messages": [HumanMessage("uno", id=first.id)]})
    say(graph, "two")
    yield chat(start(), state)


def deletion_and_reuse(start, state):
    graph = chat(start(), state)
    for text in ("one", "two"):
        say(graph, text)
        graph.checkpointer.delete_thread("chat")
        assert history(graph) == []
    say(graph, "three")
    yield graph


def failure_and_retry(start, state):
    attempts = count()

    def flaky(state):
        if not next(attempts):
            raise ValueError("no model")
        return answer(state)

    graph = chat(start(), state, flaky)
    with pytest.raises(ValueError, match="no model"):
        say(graph, "one")
    yield graph
    graph.invoke(None, THREAD)
    yield graph


def saving_on_exit(start, state):
    graph = chat(start(), state)
    for text in ("one", "two"):
        graph.invoke({"messages": [("user", text)]}, THREAD, durability="exit")
    yield graph


STORIES = [
    interrupt_and_restart,
    parallel_branches,
    subgraph,
    fork,
    removal,
    replacement,
    deletion_and_reuse,
    failure_and_retry,
    saving_on_exit,
]


def compare(story, state, target):
    memory, logs = InMemorySaver(), []

    def restart():
        if logs:
            logs.pop().close()
        logs.append(turnlog.open_blocking(target))
        return TurnlogSaver(logs[0])

    expected = [history(graph) for graph in story(lambda: memory, state)]
    try:
        assert [history(graph) for graph in story(restart, state)] == expected
        assert logs[0].read.verify().ok
    finally:
        logs[0].close()
    assert all(expected)


@pytest.mark.parametrize("story", [tool_call, *STORIES])
def test_a_graph_has_the_same_history_as_in_memory(story, target):
    compare(story, state_of(), target)


@pytest.mark.parametrize("channel", ["transcript", "delta"])
@pytest.mark.parametrize("story", STORIES)
def test_channels_that_store_changes_have_the_same_history_too(story, channel, tmp_path):
    compare(story, state_of(channel), tmp_path / "log.db")


@pytest.mark.parametrize("channel", CHANNELS)
def test_either_kind_of_log_serves_both_invoke_and_ainvoke(channel, tmp_path):
    async def talk(saver):
        graph = chat(saver, state_of(channel))
        await graph.ainvoke({"messages": "one"}, THREAD)
        say(graph, "two")
        await graph.ainvoke({"messages": "three"}, THREAD)
        assert len([snapshot async for snapshot in graph.aget_state_history(THREAD)]) == 9
        return history(graph)

    async def main():
        expected = await talk(InMemorySaver())
        async with turnlog.open(tmp_path / "async.db") as log:
            assert await talk(TurnlogSaver(log)) == expected
        with turnlog.open_blocking(tmp_path / "blocking.db") as log:
            assert await talk(TurnlogSaver(log)) == expected

    asyncio.run(main())


@pytest.mark.parametrize("channel", CHANNELS)
@pytest.mark.parametrize("story", [fork, subgraph, parallel_branches])
def test_threads_copied_in_keep_their_history_and_go_on(story, channel, tmp_path):
    memory, state = InMemorySaver(), state_of(channel)
    graph = next(story(lambda: memory, state))
    with turnlog.open_blocking(tmp_path / "log.db") as log:
        saver = TurnlogSaver(log)
        assert saver.copy_from(memory) == 1
        position = log.read.position()
        assert asyncio.run(saver.acopy_from(memory, ["chat", "unknown"])) == 1
        assert log.read.position() == position
        copy = graph.builder.compile(checkpointer=saver)
        assert history(copy) == history(graph)
        for each in (graph, copy):
            each.invoke(Command(resume="yes") if story is subgraph else {"messages": "on"}, THREAD)
        assert history(copy) == history(graph)
