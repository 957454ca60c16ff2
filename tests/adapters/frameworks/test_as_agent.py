"""Every framework's agent, through the same story."""

import asyncio

import pytest
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import interrupt

from tests.adapters.frameworks.agents_of import FRAMEWORKS, Mind
from tests.adapters.frameworks.support import host, on_asyncio
from tests.support import assistant, user
from turnlog.adapters.frameworks.langgraph import as_agent
from turnlog.domain.context.closing import open_calls_in
from turnlog.domain.dialects import text_of

each_framework = pytest.mark.parametrize("framework", FRAMEWORKS)


@pytest.fixture
def target(tmp_path):
    """The runner's own tests cover both databases."""
    return tmp_path / "log.db"


async def followed(log, turn_id, session_id="s", *, until=None):
    """The text that was streamed, and how the stream ended."""
    text = ""
    async with asyncio.timeout(30):
        async for chunk in log.read.stream(session_id, turn_id):
            text += chunk.data if chunk.kind == "delta" and isinstance(chunk.data, str) else ""
            if chunk.kind == "end" or text == until:
                return text, chunk.data
    raise AssertionError("The stream had no end.")


async def said(log, session_id="s"):
    return list(filter(None, map(text_of, await log.read.transcript(session_id))))


@each_framework
@on_asyncio
async def test_it_streams_uses_a_tool_regenerates_and_edits(target, framework):
    async with host(target) as log, log.runner(framework(mind := Mind())) as runner:
        for turn_id, text in (("t1", "hello"), ("t2", "look out")):
            await runner.send("s", turn_id, user(text), owner="ana")
            assert await followed(log, turn_id) == (f"Re: {text}", "completed")
        assert await said(log) == ["hello", "Re: hello", "look out", "Re: look out"]
        assert all(part in mind.prompts[-1] for part in ("Be a guide.", "Re: hello", "sunny"))
        assert (mind.ran, (await log.read.turn("s", "t2")).usage["requests"]) == ({"look": 1}, 2)
        for target_id, message in (("again", None), ("edited", user("bye"))):
            retried = await runner.retry("s", "t2", target_id, message=message)
            assert (await followed(log, retried.turn_id, target_id))[1] == "completed"
        assert await said(log, "again") == await said(log)
        assert await said(log, "edited") == ["hello", "Re: hello", "bye", "Re: bye"]


@each_framework
@pytest.mark.parametrize("approved", [True, False])
@on_asyncio
async def test_an_approval_outlasts_a_restart(target, framework, approved):
    async with host(target) as log, log.runner(framework(mind := Mind())) as runner:
        await runner.send("s", "t", user("book it"))
        assert (await followed(log, "t"))[1] == "waiting"
    async with host(target) as log, log.runner(framework(mind)) as runner:
        [call_id] = open_calls_in(await log.read.transcript("s"))
        await runner.answer("s", "t", pause=1, approvals={call_id: approved})
        assert await followed(log, "t") == ("Re: book it", "completed")
        assert (mind.ran["book"], "booked" in mind.prompts[-1]) == (approved, approved)
        transcript = await log.read.transcript("s")
        assert (len(transcript), open_calls_in(transcript)) == (4, {})


@each_framework
@on_asyncio
async def test_a_stop_keeps_the_text_and_the_usage_so_far(target, framework):
    async with host(target) as log, log.runner(framework(mind := Mind())) as runner:
        await runner.send("s", "t", user("look and hang"))
        await followed(log, "t", until="Re: look and hang")
        assert (await log.read.turn("s", "t")).usage["requests"] == 1
        await runner.send("s", "t2", user("go on"), when_busy="stop")
        assert (await followed(log, "t2"))[1] == "completed"
        assert "Re: look and hang" in mind.prompts[-1]


@each_framework
@on_asyncio
async def test_a_second_attempt_runs_no_tool_again(target, framework):
    async with host(target) as log, log.runner(framework(mind := Mind()), attempts=2, drain=0) as r:
        await r.send("s", "t", user("look and hang"))
        await followed(log, "t", until="Re: look and hang")
    mind.step = lambda messages: (None, ["Done."])
    async with host(target) as log, log.runner(framework(mind)):
        assert (await followed(log, "t"))[1] == "completed"
        assert (mind.ran, (await said(log))[-1]) == ({"look": 1}, "Done.")


@each_framework
@on_asyncio
async def test_it_goes_on_with_a_chat_of_the_others_and_honours_its_summary(target, framework):
    mind = Mind()
    async with host(target) as log:
        for number, other in enumerate([*FRAMEWORKS, framework]):
            async with log.runner(other(mind)) as runner:
                await runner.send("s", f"t{number}", user(f"look {number}"))
        assert all(f"Re: look {number}" in mind.prompts[-1] for number in range(4))
        assert mind.prompts[-1].count("sunny") == 5
        await log.compact("s", user("In short."), through_turn="t3")
        async with log.runner(framework(mind)) as runner:
            await runner.send("s", "last", user("thanks"))
        assert "In short." in mind.prompts[-1] and "look 3" not in mind.prompts[-1]


@on_asyncio
async def test_a_graphs_question_is_a_clients_call_and_can_be_redacted(target):
    def ask(state):
        city = interrupt({"question": "Where to?"})["city"]
        return {"messages": [assistant(f"{state['messages'][0].content}: {city}")]}

    graph = StateGraph(MessagesState).add_node(ask).add_edge(START, "ask").compile()
    async with host(target) as log, log.runner(as_agent(graph)) as runner:
        await runner.send("s", "t", user("hunter2"))
        await followed(log, "t")
        assert (await log.redact_text("s", "hunter2")).counts == {"messages": 1, "state": 1}
        [call_id] = open_calls_in(await log.read.transcript("s"))
        await runner.answer("s", "t", pause=1, results={call_id: {"city": "Faro"}})
        await followed(log, "t")
        assert (await said(log))[-1] == "[redacted]: Faro"
