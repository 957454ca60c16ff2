"""Scratchpads, who owns them, and the think tool."""

import asyncio
from types import SimpleNamespace

import pytest
import trio

import turnlog
from tests.hosts.staging import race
from tests.support import converse, user


@pytest.fixture
async def log(log):
    await log.create_session("s")
    return log


async def pads(log, session_id):
    return {(p.agent, p.toolset): p.thoughts for p in await log.read.scratchpads(session_id)}


async def test_an_append_returns_the_whole_snapshot_with_thoughts_as_given(log):
    assert (await log.read.scratchpad("s", agent="a")).text == "Thoughts:\n"
    for thought in ("one", "", " two\nlines\n"):
        snapshot = await log.think("s", thought, agent="a")
    assert snapshot.thoughts == ["one", "", " two\nlines\n"]
    assert snapshot.text == "Thoughts:\none\n\n two\nlines\n"


async def test_session_agent_and_toolset_each_have_their_own_scratchpad(log):
    await log.spawn_child("s", "child")
    keys = [(s, a, t) for s in ("s", "child") for a in "ab" for t in ("cfg:0", "extra:0")]
    for session_id, agent, toolset in keys:
        thought = await log.think(session_id, "only", agent=agent, toolset=toolset)
        assert thought.thoughts == ["only"]


async def test_64_concurrent_thoughts_get_64_lengths_each_ending_in_its_own(log):
    answers = await race(log.think("s", str(n), agent="a") for n in range(64))
    final = (await log.read.scratchpad("s", agent="a")).thoughts
    assert [answer.thoughts[-1] for answer in answers] == [str(n) for n in range(64)]
    assert sorted(len(answer.thoughts) for answer in answers) == list(range(1, 65))
    assert all(answer.thoughts == final[: len(answer.thoughts)] for answer in answers)


async def test_the_first_thought_binds_an_unstored_child_to_its_root(log):
    await log.create_session("rival")
    await log.spawn_child("s", "child")
    await log.think("unstored", "one", agent="a", root_id="s")

    for refused in (
        log.think("unstored", "x", agent="b", toolset="extra:0", root_id="rival"),
        log.think("child", "x", agent="a", root_id="rival"),
        log.spawn_child("rival", "unstored"),
        log.create_session("unstored"),
    ):
        with pytest.raises(turnlog.OwnershipError):
            await refused

    assert (await log.spawn_child("child", "unstored")).created
    assert (await log.think("unstored", "two", agent="a")).thoughts == ["one", "two"]


async def test_a_refused_or_cancelled_thought_binds_nothing(log):
    await log.create_session("rival")
    await log.spawn_child("s", "child")
    await log.think("bound", "x", agent="a", root_id="s")
    for root_id in (None, "missing", "child", "bound", "new"):
        with pytest.raises(turnlog.OwnershipError):
            await log.think("new", "x", agent="a", root_id=root_id)
    with trio.CancelScope() as scope:
        scope.cancel()
        await log.think("new", "x", agent="a", root_id="s")
    assert (await log.think("new", "first", agent="a", root_id="rival")).thoughts == ["first"]


async def test_of_two_roots_that_race_for_an_id_one_gets_it(log, target):
    await log.create_session("rival")
    async with turnlog.open(target) as other:
        for n, rivals_host in enumerate([log, other] * 3):
            answers = await race(
                host.think(f"new{n}", "x", agent="a", root_id=root_id)
                for host, root_id in [(log, "s"), (rivals_host, "rival")]
            )
            assert {type(a) for a in answers} == {turnlog.Thought, turnlog.OwnershipError}


async def test_thoughts_outlive_turns_compaction_and_restarts_but_enter_no_copy(log, target):
    await log.admit_turn("s", "t1", user("hi"))
    await log.think("s", "password: hunter2", agent="a")
    await log.finish_turn("s", "t1")
    await converse(log, "s", "t2")
    await log.compact("s", user("summary"), through_turn="t1")
    await log.branch("s", "t2", "branch")
    await log.retry("s", "t2", "retry")
    async with turnlog.open(target) as later:
        assert await pads(later, "s") == {("a", "cfg:0"): ["password: hunter2"]}
        assert await pads(later, "branch") == await pads(later, "retry") == {}
        assert "hunter2" not in str(
            [await later.read.transcript("s"), await later.read.context("s")]
        )


def test_the_tool_is_called_think_and_takes_one_string():
    tool = turnlog.ThinkTool()
    assert (tool.name, tool.parameters["required"]) == ("think", ["thought"])
    assert [p["type"] for p in tool.parameters["properties"].values()] == ["string"]


@pytest.mark.parametrize("library", ["trio", "asyncio"])
def test_one_tool_serves_64_overlapping_conversations_without_a_leak(target, library):
    tool = turnlog.ThinkTool()

    async def conversation(log, name):
        await log.create_session(name)
        with log.scope(name, agent="a"):
            return [await tool(f"{name}.{n}") for n in range(2)]

    async def main():
        async with turnlog.open(target) as log:
            conversations = [conversation(log, f"s{n}") for n in range(64)]
            return await (
                race(conversations) if library == "trio" else asyncio.gather(*conversations)
            )

    answers = trio.run(main) if library == "trio" else asyncio.run(main())
    assert answers == [[f"Thoughts:\ns{n}.0", f"Thoughts:\ns{n}.0\ns{n}.1"] for n in range(64)]
    assert vars(tool) == {}


async def test_nested_tasks_and_threads_inherit_the_scope(log):
    tool = turnlog.ThinkTool()
    with log.scope("s", agent="a"):
        await tool("direct")
        await race([tool("from a task")])
        with log.scope("helper", agent="b", root_id="s"):
            assert await tool("delegated") == "Thoughts:\ndelegated"
        last = await trio.to_thread.run_sync(tool.call_blocking, "from a script")
    assert last == "Thoughts:\ndirect\nfrom a task\nfrom a script"


async def test_toolsets_count_distinct_think_tools_and_a_shared_one_stays_configured(log):
    a, b, c, d = (turnlog.ThinkTool() for _ in range(4))
    wrapped = SimpleNamespace(think_tool=b)
    with log.scope("s", agent="x", tools=[print, a, a, wrapped], extra_tools=[c, c, d, b]):
        for tool, name in zip((a, b, c, d), "abcd", strict=True):
            await tool(name)
        with pytest.raises(turnlog.ToolError, match="not among"):
            await turnlog.ThinkTool()("unlisted")
    assert {toolset: thoughts for (_, toolset), thoughts in (await pads(log, "s")).items()} == {
        "cfg:0": ["a"],
        "cfg:1": ["b"],
        "extra:0": ["c"],
        "extra:1": ["d"],
    }


async def test_outside_a_scope_the_tool_returns_one_thought_and_stores_nothing(log):
    tool = turnlog.ThinkTool()
    with log.scope("s", agent="a"):
        pass
    assert [await tool("one"), tool.call_blocking("two")] == ["Thoughts:\none", "Thoughts:\ntwo"]
    assert await log.read.position() == 1


async def test_inside_a_scope_every_failure_is_a_tool_error():
    tool = turnlog.ThinkTool()
    async with turnlog.open(":memory:", limits=turnlog.Limits(message_bytes=50)) as log:
        await log.create_session("s")
        with log.scope("missing", agent="a"), pytest.raises(turnlog.ToolError, match="no session"):
            await tool("x")
        with log.scope("s", agent="a"):
            for thought in (None, "x" * 51):
                with pytest.raises(turnlog.ToolError):
                    await tool(thought)
            with pytest.raises(turnlog.ToolError, match="Await it"):
                tool.call_blocking("this would wait for itself")
    with log.scope("s", agent="a"), pytest.raises(turnlog.ToolError, match="closed"):
        await tool("x")
