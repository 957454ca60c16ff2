"""What the saver stores, and how it shares a log with other writers."""

import asyncio
import operator
import subprocess
import sys
import time
from base64 import b64encode
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, TypedDict

import pytest
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, RemoveMessage, ToolMessage
from langgraph.checkpoint.base import empty_checkpoint
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.serde.encrypted import EncryptedSerializer
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import add_messages
from langgraph.types import Send
from pydantic import BaseModel, Field

import turnlog
from tests.adapters.frameworks.support import (
    as_people_read_it,
    holds,
    host,
    in_order,
    lose_next_answer,
    on_asyncio,
)
from tests.adapters.frameworks.test_langgraph_graphs import (
    CHANNELS,
    THREAD,
    answer,
    chat,
    history,
    say,
    state_of,
    untraced,  # noqa: F401
    weather_agent,
)
from tests.support import PROJECT
from turnlog.adapters.frameworks.langgraph import TurnlogSaver

ROOT = {"configurable": {"thread_id": "chat", "checkpoint_ns": ""}}


@pytest.fixture
def log(tmp_path):
    with turnlog.open_blocking(tmp_path / "log.db") as log:
        yield log
        assert log.read.verify().ok


def texts(log, session_id="chat"):
    return [message["content"] for message in log.read.transcript(session_id)]


def contents(graph):
    return [message.content for message in graph.get_state(THREAD).values["messages"]]


def put(saver, config=ROOT, **values):
    versions = dict.fromkeys(values, 1)
    checkpoint = empty_checkpoint() | {"channel_values": values, "channel_versions": versions}
    return saver.put(config, checkpoint, {}, versions)


def test_a_thread_reads_as_a_conversation(target, tmp_path):
    with turnlog.open_blocking(target) as log:
        say(weather_agent(TurnlogSaver(log)), "What should I wear?")
        assert len(log.read.turns("chat")) == 1
        assert log.read.recovery() == []
        [hit] = log.read.search("coat").items
        assert (hit.session_id, hit.snippet) == ("chat", "Take a coat.")
        assert len(log.read.search("wear").items) == 1
    for text in as_people_read_it(target, "chat", tmp_path):
        in_order(text, "What should I wear?", "weather", "Sleet in Oslo", "Take a coat.")
        assert "additional_kwargs" not in text


class Model(BaseModel):
    messages: Annotated[list[AnyMessage], add_messages]


@dataclass
class Record:
    messages: Annotated[list[AnyMessage], add_messages]


@pytest.mark.parametrize("state", [*CHANNELS, Model, Record])
def test_each_message_is_stored_once_even_through_a_subgraph(state, log):
    def reply(state):
        return answer(state if isinstance(state, dict) else vars(state))

    state = state_of(state) if state in CHANNELS else state
    reply.__annotations__["state"] = state
    graph = chat(TurnlogSaver(log), state, chat(None, state, reply))
    for text in ("apricot", "bramble"):
        say(graph, text)
    assert texts(log) == contents(graph) == ["apricot", "re: apricot", "bramble", "re: bramble"]
    for entry in log.read.entries("chat"):
        log.redact("chat", entry.id)
    everything = repr(list(graph.checkpointer.list(None)))
    assert "[redacted]" in everything
    assert "apricot" not in everything
    assert "bramble" not in everything


@pytest.mark.parametrize("make", [HumanMessage, lambda text: {"role": "user", "content": text}])
def test_messages_with_no_id_may_repeat(make, log):
    class State(TypedDict):
        messages: Annotated[list, operator.add]

    graph = chat(TurnlogSaver(log), State, lambda _: {"messages": [make("again?")]})
    for _ in range(3):
        result = graph.invoke({"messages": [make("yes")]}, THREAD)
    assert result == graph.get_state(THREAD).values
    assert result["messages"] == [make("yes"), make("again?")] * 3
    assert texts(log) == ["yes", "again?"] * 3


@pytest.mark.parametrize("channel", ["add_messages", "transcript"])
def test_the_transcript_follows_a_fork(channel, log):
    graph = chat(TurnlogSaver(log), state_of(channel))
    say(graph, "one")
    past = graph.get_state(THREAD).config
    say(graph, "two")
    left = graph.get_state(THREAD).config
    say(graph, "other", past)
    assert texts(log) == ["one", "re: one", "other", "re: other"]
    say(graph, "back", left)
    assert texts(log) == ["one", "re: one", "two", "re: two", "back", "re: back"]


def test_the_transcript_keeps_removed_messages_and_shows_edits(log):
    graph = chat(TurnlogSaver(log))
    first, last = say(graph, "one")["messages"]
    graph.update_state(THREAD, {"messages": [AIMessage("better", id=last.id)]})
    assert texts(log) == ["one", "better"]
    graph.update_state(THREAD, {"messages": [HumanMessage("uno", id=first.id)]})
    graph.update_state(THREAD, {"messages": [RemoveMessage(id=last.id)]})
    assert (contents(graph), texts(log)) == (["uno"], ["one", "better", "uno"])
    assert log.read.entries("chat")[-1].notes == {"langgraph": {"edit_of": 0}}


def test_a_redaction_during_a_run_is_not_undone_by_it(target):
    with turnlog.open_blocking(target) as log:

        def redact(_):
            log.redact("chat", log.read.entries("chat")[0].id)
            return {"messages": [AIMessage("noted")]}

        graph = chat(TurnlogSaver(log), node=redact)
        secret = {"messages": [{"role": "user", "content": "quince"}]}
        graph.invoke(secret, THREAD, durability="sync")
        say(graph := chat(graph.checkpointer), "next")
        assert contents(graph) == texts(log) == ["[redacted]", "noted", "next", "re: next"]
    assert not holds(target, "quince")


@pytest.mark.parametrize("form", [{"role": "user"}, {"role": "user", "id": "a"}, {"type": "human"}])
def test_a_replacement_in_any_form_keeps_its_place(form, log):
    say(graph := chat(TurnlogSaver(log)), "one")
    log.redact("chat", log.read.entries("chat")[0].id, replacement=form | {"content": "gone"})
    say(graph, "two")
    say(graph := chat(TurnlogSaver(log)), "three")
    expected = ["gone", "re: one", "two", "re: two", "three", "re: three"]
    assert contents(graph) == texts(log) == expected


@pytest.mark.parametrize("nested", [False, True])
@pytest.mark.parametrize(
    ("channel", "durability"),
    [("add_messages", "async"), ("transcript", "sync"), ("delta", "exit")],
)
def test_a_run_does_not_bring_back_a_thread_that_was_purged(channel, durability, nested, log):
    def purge(state):
        while durability == "async" and saver.get_tuple(THREAD).metadata["step"] < 3:
            time.sleep(0.005)  # Until the checkpoint that this node runs from is stored.
        log.purge_owner("ada")
        return answer(state)

    saver, state = TurnlogSaver(log.for_owner("ada")), state_of(channel)
    say(chat(saver, state), "apricot")
    graph = chat(saver, state, chat(None, state, purge) if nested else purge)
    with pytest.raises(turnlog.Deleted, match="after this run"):
        graph.invoke({"messages": [HumanMessage("quince")]}, THREAD, durability=durability)
    assert log.read.sessions() == []

    graph = chat(saver, state, chat(None, state) if nested else answer)
    for text in ("one", "two"):
        graph.invoke({"messages": [HumanMessage(text)]}, THREAD, durability=durability)
    assert contents(graph) == ["one", "re: one", "two", "re: two"]


def test_a_thread_with_no_messages_does_not_expire_while_it_is_in_use(target):
    with turnlog.open_blocking(target) as log:
        graph = chat(TurnlogSaver(log), node=lambda _: {"seen": [1]})
        for thread_id in ("chat", "idle"):
            graph.invoke({"seen": []}, {"configurable": {"thread_id": thread_id}})
        before = datetime.now(UTC)
        graph.invoke({"seen": []}, THREAD)

        assert log.expire(before=before).sessions == ("idle",)
        say(graph, "one")
        assert (contents(graph), graph.get_state(THREAD).values["seen"]) == (["one"], [1, 1, 1])
        assert log.read.verify().ok


def test_a_copied_thread_does_not_expire_with_its_source(log):
    say(graph := chat(TurnlogSaver(log)), "one")
    before = datetime.now(UTC)
    graph.checkpointer.copy_thread("chat", "copy")
    assert log.expire(before=before).sessions == ("chat",)


def test_changing_one_checkpoint_of_a_history_changes_no_other(log):
    reply = AIMessage("", tool_calls=[{"name": "f", "args": {"n": 1}, "id": "c"}])
    graph = chat(TurnlogSaver(log), node=lambda _: {"messages": [reply]})
    say(graph, "one")
    say(graph, "two")
    latest, earlier = (s.values["messages"][1] for s in graph.get_state_history(THREAD, limit=2))
    latest.tool_calls[0]["args"]["n"] = 2
    assert earlier.tool_calls[0]["args"] == {"n": 1}


def test_checkpoints_outlast_a_rewind_of_their_session(log):
    graph = chat(TurnlogSaver(log))
    say(graph, "one")
    before = history(graph)
    log.rewind("chat", None)
    assert history(graph) == before
    say(graph, "two")
    assert contents(graph) == ["one", "re: one", "two", "re: two"]


class Signed(AIMessage):
    signer: str = ""


def test_any_value_comes_back_as_it_does_from_memory(log):
    deep = []
    for _ in range(120):
        deep = [deep]
    values = {
        "tags": {"$": "shared", "digest": "x", "in": [{"$": "messages"}]},
        "odd": [float("inf"), b"\0", {1: 2}, {3}, (4, 5), datetime(2020, 1, 2, tzinfo=UTC), "\0"],
        "deep": deep,
        "long": ["x" * 2000] * 2,
        "alone": HumanMessage("alone", id="1", extra=1),
        "messages": [
            ToolMessage("chart", tool_call_id="c", id="2", artifact={"png": b"\x89"}),
            AIMessage("pair", id="3", additional_kwargs={"pair": (1, 2)}),
            Signed("signed", id="4", signer="me"),
            {"role": "critic", "content": "no such role", "id": "5"},
            {"role": "user", "content": "named", "id": "6", "name": "n"},
            "text",
        ],
    }
    memory, saver = InMemorySaver(), TurnlogSaver(log)
    expected = memory.get(put(memory, **values))["channel_values"]
    first = put(saver, **values)
    assert saver.get(first)["channel_values"] == expected
    put(TurnlogSaver(log), first, **expected)
    assert texts(log) == ["alone", "chart", "pair", "signed", "named"]


def test_what_did_not_change_is_not_stored_again(log):
    """Even a large value, or a list of messages that are scattered over the transcript."""
    saver, many = TurnlogSaver(log), [AIMessage(str(n), id=str(n)) for n in range(400)]
    config = put(saver, messages=many)
    sizes = []
    for length in (180, 181):
        config = put(saver, config, messages=many[::2][:length], page="x" * 50_000)
        assert saver.get(config)["channel_values"]["messages"] == many[::2][:length]
        sizes.append(sum(len(repr(row.value)) for row in log.read.state("chat")))
    assert sizes[1] - sizes[0] < 2000


def test_writes_may_come_before_their_checkpoint(log):
    saver = TurnlogSaver(log)
    first, checkpoint = put(saver), empty_checkpoint()
    early = {"configurable": ROOT["configurable"] | {"checkpoint_id": checkpoint["id"]}}
    tasks = [f"task-{n:02}" for n in range(12)]
    for task in tasks:
        saver.put_writes(early, [("seen", task)], task)
    assert saver.get_tuple(ROOT).config == first
    saver.put(first, checkpoint, {}, {})
    assert saver.get_tuple(ROOT).pending_writes == [(task, "seen", task) for task in tasks]


@pytest.mark.parametrize("thread_id", ["a~2", "line\nbreak", "x" * 300, "", 7])
def test_any_thread_id_will_do(thread_id, log):
    saver = TurnlogSaver(log)
    log.create_session("not a thread")
    put(saver, {"configurable": {"thread_id": thread_id}}, n=1)
    [found] = saver.list(None)
    assert found.config["configurable"]["thread_id"] == str(thread_id)
    assert saver.get(found.config)["channel_values"] == {"n": 1}


def test_an_owners_saver_reaches_only_that_owners_threads(log, tmp_path):
    say(chat(TurnlogSaver(log.for_owner("a"))), "quince")
    other = TurnlogSaver(log.for_owner("b"))
    assert (other.get_tuple(THREAD), list(other.list(None))) == (None, [])
    with pytest.raises(turnlog.NotFound):
        put(other, n=1)
    log.purge_owner("a")
    assert not holds(tmp_path / "log.db", "quince")


def test_a_thread_deleted_by_another_saver_begins_again(log):
    saver = TurnlogSaver(log)
    put(saver, messages=[HumanMessage("one", id="1")])
    TurnlogSaver(log).delete_thread("chat")
    put(saver, messages=[HumanMessage("two", id="2")])
    assert (len(list(saver.list(THREAD))), texts(log, "chat~2")) == (1, ["two"])


def test_what_cannot_be_stored_is_refused_and_changes_nothing(log):
    with pytest.raises(turnlog.InvalidInput, match="EncryptedSerializer"):
        TurnlogSaver(log, serde=EncryptedSerializer(cipher=None))
    saver = TurnlogSaver(log)
    first = put(saver, messages=[HumanMessage("one", id="1")])
    with pytest.raises(TypeError, match="serializable"):
        put(saver, first, messages=[HumanMessage("lost", id="2")], other=object())
    with pytest.raises(turnlog.InvalidInput, match="thread_id"):
        saver.get_tuple({"configurable": {}})
    put(saver, first, messages=[HumanMessage("two", id="3")])
    assert texts(log) == ["one", "two"]


@pytest.mark.parametrize("landed", [True, False])
@on_asyncio
async def test_a_commit_that_goes_unanswered_counts_once(landed, tmp_path):
    async with host(tmp_path / "log.db") as log:
        graph = chat(TurnlogSaver(log))
        await graph.ainvoke({"messages": "one"}, THREAD)
        lose_next_answer(log, landed=landed)
        await graph.ainvoke({"messages": "two"}, THREAD)
        assert texts(log.blocking) == contents(graph) == ["one", "re: one", "two", "re: two"]


def test_threads_are_copied_from_sqlite_saver_with_their_times(log, tmp_path):
    with SqliteSaver.from_conn_string(str(tmp_path / "old.sqlite")) as old:
        say(chat(old), "one")
        say(chat(old), "apart", {"configurable": {"thread_id": "other"}})
        began = datetime.now(UTC)
        assert TurnlogSaver(log).copy_from(old) == 2
        assert history(chat(TurnlogSaver(log))) == history(chat(old))
    assert texts(log, "other") == ["apart", "re: apart"]
    assert all(entry.time < began for entry in log.read.entries("chat"))


@on_asyncio
async def test_overlapping_runs_each_keep_their_transcript_channel(tmp_path):
    async with host(tmp_path / "log.db") as log:
        graphs = [chat(TurnlogSaver(log), state_of("transcript")) for _ in "ab"]
        await graphs[0].ainvoke({"messages": "one"}, THREAD)
        past = (await graphs[0].aget_state(THREAD)).config
        await asyncio.gather(*(graphs[n].ainvoke({"messages": "ab"[n]}, past) for n in (0, 1)))
        states = [
            [m.content for m in s.values["messages"]] for s in graphs[0].get_state_history(THREAD)
        ]
    for text in "ab":
        assert ["one", "re: one", text, f"re: {text}"] in states


WRITER = """
import sys, turnlog
from tests.adapters.frameworks.test_langgraph_graphs import TurnlogSaver, chat, say, tracing_context

with turnlog.open_blocking(sys.argv[1]) as log, tracing_context(enabled=False):
    graph = chat(TurnlogSaver(log))
    print(flush=True)
    input()
    for n in range(8):
        say(graph, f"{sys.argv[2]}{n}")
"""


def test_two_processes_on_one_thread_lose_no_checkpoint(target):
    with turnlog.open_blocking(target) as log:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": PROJECT}
        command = [sys.executable, "-c", WRITER, str(target)]
        with (
            subprocess.Popen([*command, "a"], **pipes) as a,
            subprocess.Popen([*command, "b"], **pipes) as b,
        ):
            assert [a.stdout.readline(), b.stdout.readline()] == [b"\n", b"\n"]
            for writer in (a, b):
                writer.stdin.write(b"\n")
                writer.stdin.flush()
        assert (a.returncode, b.returncode) == (0, 0)
        snapshots = list(chat(TurnlogSaver(log)).get_state_history(THREAD))
        assert log.read.verify().ok
    assert len(snapshots) == 2 * 8 * 3
    ends = [[m.content for m in s.values["messages"][-2:]] for s in snapshots if not s.next]
    assert sorted(ends) == [[f"{w}{n}", f"re: {w}{n}"] for w in "ab" for n in range(8)]


def put_values(saver, values):
    checkpoint = empty_checkpoint() | {"channel_values": values}
    checkpoint["channel_versions"] = versions = dict.fromkeys(values, 1)
    return saver.get_tuple(saver.put(ROOT, checkpoint, {}, versions)).checkpoint["channel_values"]


class Checked(BaseModel):
    messages: Annotated[list[AnyMessage], Field(min_length=1)]


@dataclass
class Counted:
    messages: list
    last: str = ""

    def __post_init__(self):
        self.last = self.messages[-1].content


def test_an_object_that_checks_its_messages_loads_as_from_memory(log):
    messages = [HumanMessage("one", id="1"), AIMessage("two", id="2")]
    values = {"model": Checked(messages=messages), "send": Send("node", Counted(messages))}
    assert put_values(TurnlogSaver(log), values) == put_values(InMemorySaver(), values) == values
    assert texts(log) == ["one", "two"]
    assert "two" not in repr(log.read.state("chat")).replace("'last': 'two'", "")


def test_an_edit_from_one_to_true_and_a_value_that_looks_like_a_reference_round_trip(log):
    saver, odd = (
        TurnlogSaver(log),
        [{"$": "shared", "digest": 5}, {(1, 2): {"$": "shared"}}, {"id": "$=1"}, {"$'a": 0}],
    )
    for flag in (1, True, 1.0):
        messages = [
            HumanMessage("first", id="0"),
            HumanMessage("one", id="1", additional_kwargs={"n": [flag]}),
        ]
        loaded = put_values(saver, {"messages": messages, "odd": odd})
        assert (repr(loaded["messages"]), loaded["odd"]) == (repr(messages), odd)


def test_a_write_that_overtakes_its_checkpoint_revives_nothing_and_is_not_lost(log):
    saver = TurnlogSaver(log)
    old = put(saver, messages=[HumanMessage("one", id="1")])
    saver.delete_thread("chat")
    for parent, text in ((old, "late"), (ROOT, "fresh")):
        checkpoint = empty_checkpoint()
        ahead = {"configurable": ROOT["configurable"] | {"checkpoint_id": checkpoint["id"]}}
        saver.put_writes(ahead, [("messages", [AIMessage(text, id=text)])], "task")
        assert log.read.sessions() == []
        with pytest.raises(turnlog.Deleted) if parent is old else nullcontext():
            saver.put(parent, checkpoint, {}, {})
    assert (texts(log, "chat~2"), len(saver.get_tuple(ROOT).pending_writes)) == (["fresh"], 1)


@pytest.mark.parametrize("channel", CHANNELS)
@pytest.mark.parametrize("start", [None, {"messages": []}])
def test_a_graph_goes_on_from_the_transcript_of_a_retry(log, channel, start):
    graph, edited = chat(TurnlogSaver(log), state_of(channel)), {"configurable": {"thread_id": "e"}}
    for text in ("one", "two"):
        graph.invoke({"messages": [HumanMessage(text)]}, THREAD)
    message = {"role": "user", "content": "three"}
    retried = log.retry("chat", log.read.turns("chat")[1].id, "e", message=message)
    with log.finishing("e", retried.turn_id):
        graph.invoke(start, edited)
    state = chat(TurnlogSaver(log), state_of(channel)).invoke(
        {"messages": [HumanMessage("four")]}, edited
    )
    expected = ["one", "re: one", "three", "re: three", "four", "re: four"]
    assert [each.content for each in state["messages"]] == texts(log, "e") == expected


class Card(BaseModel):
    id: str
    type: str


@pytest.mark.parametrize("word", ["0000", "list", "messages", "answer", "shared", "valid", "loop"])
def test_redacting_a_word_leaves_the_checkpoints_whole_and_reaches_the_graphs_own_ids(log, word):
    def seen(text):
        return ["x" * 800, {"id": text, "type": text}, Card(id=text, type=text)]

    graph = chat(
        TurnlogSaver(log), node=lambda _: {"messages": [AIMessage("ok")], "seen": seen(word)}
    )
    say(graph, word)
    before = [s[1:6] for s in graph.get_state_history(THREAD)]
    log.redact_text("chat", word)
    assert [s[1:6] for s in graph.get_state_history(THREAD)] == before
    assert graph.get_state(THREAD).values["seen"] == seen("[redacted]")
    say(graph, "more")
    assert contents(graph) == ["[redacted]", "ok", "more", "ok"]


def test_redacting_a_word_leaves_what_release_2_serialized_whole(log):
    saver, card = TurnlogSaver(log), Card(id="a", type="b")
    config = saver.put(ROOT, empty_checkpoint(), {}, {})
    [row] = log.read.state("chat", prefix="langgraph/checkpoint/")
    kind, packed = saver.serde.dumps_typed(card)
    stored = {"$": "serialized", "bytes": [kind, b64encode(packed).decode()]}
    log.put_state("chat", {row.name: row.value | {"values": {"card": stored}}})
    for word in (kind, "serial", stored["bytes"][1][:4]):
        log.redact_text("chat", word)
    assert saver.get(config)["channel_values"] == {"card": card}
