"""What a LangGraph chat stores, and how long its turns take, beside `SqliteSaver`."""

import statistics
from contextlib import contextmanager
from functools import partial
from itertools import count

from langchain.agents import create_agent
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import RemoveMessage
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import START, MessagesState, StateGraph
from langsmith import tracing_context

import turnlog
from tests.benchmarks.measuring import CHARACTERS, message, milliseconds, scratch, short, table
from turnlog.adapters.frameworks.langgraph import TurnlogSaver

TURNS = 200
TIMED = 11
WINDOW = 20
THREAD = {"configurable": {"thread_id": "chat"}}


def _agent(saver):
    replies = (message(2 * n + 1)["content"] for n in count())
    return create_agent(GenericFakeChatModel(messages=replies), checkpointer=saver)


def _with_subgraph(saver):
    graph = StateGraph(MessagesState).add_node("agent", _agent(None)).add_edge(START, "agent")
    return graph.compile(checkpointer=saver)


def _with_window(saver):
    numbers = count(1, 2)

    def reply(state):
        dropped = [RemoveMessage(id=old.id) for old in state["messages"][:-WINDOW]]
        return {"messages": [*dropped, message(next(numbers))]}

    graph = StateGraph(MessagesState).add_node(reply).add_edge(START, "reply")
    return graph.compile(checkpointer=saver)


@contextmanager
def _ours(path):
    with turnlog.open_blocking(path) as log:
        yield TurnlogSaver(log)


def _peer(path):
    return SqliteSaver.from_conn_string(str(path))


def _turn(graph, number):
    return milliseconds(partial(graph.invoke, {"messages": [message(2 * number)]}, THREAD))


def _size(folder, name):
    return sum(path.stat().st_size for path in folder.glob(f"{name}*"))


def _bytes_after(build, turns):
    with scratch() as folder:
        with _ours(folder / "ours.db") as saver:
            graph = build(saver)
            for number in range(turns):
                _turn(graph, number)
        return _size(folder, "ours")


def langgraph_chat(results):
    """The savers take turns about. The last turn's time is the median of the last few."""
    with scratch() as folder, tracing_context(enabled=False):
        with _ours(folder / "ours.db") as ours, _peer(folder / "peer.db") as peer:
            graphs = {"ours": _agent(ours), "peer": _agent(peer)}
            turns = [{k: _turn(graph, n) for k, graph in graphs.items()} for n in range(TURNS)]
        stored = {name: _size(folder, name) / (2 * TURNS * CHARACTERS) for name in graphs}
    last = {name: statistics.median(turn[name] for turn in turns[-TIMED:]) for name in graphs}
    titles = {"ours": "TurnlogSaver", "peer": "SqliteSaver"}
    rows = [(title, short(stored[name]), short(last[name])) for name, title in titles.items()]
    header = ["Saver", "Bytes for each byte of message", f"Turn {TURNS}, ms"]
    table(f"A `create_agent` chat of {TURNS} turns", header, rows)
    results.at_most("LangGraph: bytes for each byte of message", stored["ours"], 12, unit="")
    results.at_most(f"LangGraph: turn {TURNS} against SqliteSaver", last["ours"] / last["peer"], 1)


def langgraph_growth(results):
    graphs = {"A subgraph in every turn": _with_subgraph, "A sliding window": _with_window}
    with tracing_context(enabled=False):
        sizes = {
            title: [_bytes_after(build, turns) for turns in (TURNS // 2, TURNS)]
            for title, build in graphs.items()
        }
    rows = [(title, *(short(size / 1e6) for size in both)) for title, both in sizes.items()]
    table("LangGraph's storage", ["Graph", f"{TURNS // 2} turns, MB", f"{TURNS} turns, MB"], rows)
    for title, (half, whole) in sizes.items():
        results.at_most(f"LangGraph, {title.lower()}: bytes at twice the turns", whole / half, 2.3)
