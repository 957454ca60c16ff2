"""Every framework's agent, through the same story."""

import asyncio

import pytest
from langchain_core.tools import tool
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import interrupt
from pydantic import create_model

from tests.adapters.frameworks import agents_of
from tests.adapters.frameworks.agents_of import FRAMEWORKS, GRAPHS, Mind, scripted
from tests.adapters.frameworks.support import host, on_asyncio
from tests.support import assistant, user
from turnlog.adapters.frameworks.langgraph import as_agent
from turnlog.domain.context.closing import open_calls_in
from turnlog.domain.dialects import answers_in, text_of

each_framework = pytest.mark.parametrize("framework", FRAMEWORKS)
each_arrangement = pytest.mark.parametrize("framework", FRAMEWORKS + GRAPHS)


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


@each_arrangement
@on_asyncio
async def test_a_stop_keeps_the_text_and_the_usage_so_far(target, framework):
    async with host(target) as log, log.runner(framework(mind := Mind())) as runner:
        await runner.send("s", "t", user("look and hang"))
        await followed(log, "t", until="Re: look and hang")
        assert (await log.read.turn("s", "t")).usage["requests"] == 1
        await runner.send("s", "t2", user("go on"), when_busy="stop")
        assert (await followed(log, "t2"))[1] == "completed"
        assert "Re: look and hang" in mind.prompts[-1]
        assert [each.cancelled() for each in mind.hanging] == [True]


@each_framework
@on_asyncio
async def test_a_second_attempt_runs_no_tool_again(target, framework):
    async with host(target) as log, log.runner(framework(mind := Mind()), attempts=2, drain=0) as r:
        await r.send("s", "t", user("look and hang"))
        await followed(log, "t", until="Re: look and hang")
    mind.step = lambda messages: ([], ["Done."])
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


async def waiting(log, session_id="s"):
    """The ids of the open calls, by their tools' names."""
    calls = open_calls_in(await log.read.transcript(session_id))
    return {call.name: call_id for call_id, (_, call) in calls.items()}


@each_arrangement
@pytest.mark.parametrize(
    "answers",
    [
        [{"book": True, "buy": False}],
        [{"buy": True}, {"book": True}],
        [{"book": False}, {}, {"buy": True}],
    ],
    ids=["mixed", "one by one", "declined first"],
)
@on_asyncio
async def test_parallel_calls_are_decided_each_for_itself_and_run_once(target, framework, answers):
    async with host(target) as log, log.runner(framework(mind := Mind())) as runner:
        await runner.send("s", "t", user("look, book and buy"))
        for pause, answer in enumerate(answers, 1):
            assert (await followed(log, "t"))[1] == "waiting"
            ids = await waiting(log)
            await runner.answer(
                "s", "t", pause=pause, approvals={ids[n]: answer[n] for n in answer}
            )
        assert (await followed(log, "t"))[1] == "completed"
        approved = [name for answer in answers for name in answer if answer[name]]
        assert (mind.ran, len(mind.prompts)) == (dict.fromkeys(["look", *approved], 1), 2)
        for name, result in {"book": "booked", "buy": "bought"}.items():
            assert (result in mind.prompts[-1]) == (name in approved)
        transcript = await log.read.transcript("s")
        assert (sum(len(answers_in(each)) for each in transcript), await waiting(log)) == (3, {})
        assert "sunny" in mind.prompts[-1] and "sunny" in repr(transcript)
        assert (await log.read.turn("s", "t")).usage["requests"] == 2


@each_arrangement
@on_asyncio
async def test_a_call_is_stored_before_its_tool_runs_and_reasoning_is_streamed(target, framework):
    async with host(target) as log, log.runner(framework(mind := Mind())) as runner:
        seen, commit = [], type(log).commit

        async def slow_commit(*arguments, **options):
            await asyncio.sleep(0.02)
            return await commit(log, *arguments, **options)

        async def use(name):
            seen.extend(await waiting(log))

        log.commit, mind.use = slow_commit, use
        await runner.send("s", "t", user("look"))
        assert (await followed(log, "t"), seen) == (("Re: look", "completed"), ["look"])
        deltas = [chunk.data async for chunk in log.read.stream("s", "t")]
        assert {"type": "reasoning", "text": "Hm."} in deltas


@pytest.mark.parametrize("framework", [agents_of.pydantic_ai, agents_of.adk])
@pytest.mark.parametrize("first", ["locate", "book", "both"])
@on_asyncio
async def test_a_clients_tool_waits_beside_an_approval(target, framework, first):
    async with host(target) as log, log.runner(framework(mind := Mind())) as runner:
        await runner.send("s", "t", user("locate and book"))
        await followed(log, "t")
        ids = await waiting(log)
        result, approval = {"results": {ids["locate"]: "Faro"}}, {"approvals": {ids["book"]: True}}
        orders = {"locate": [result, approval], "book": [approval, result]}
        for pause, answer in enumerate(orders.get(first, [result | approval]), 1):
            await runner.answer("s", "t", pause=pause, **answer)
            _, status = await followed(log, "t")
        assert (status, mind.ran, len(mind.prompts)) == ("completed", {"book": 1}, 2)
        assert "Faro" in mind.prompts[-1] and "booked" in mind.prompts[-1]


def openai_handoff(mind):
    return agents_of.openai_agents(
        scripted(mind, "transfer_to_guide", "book", None),
        lambda guide: guide.clone(name="desk", tools=[], handoffs=[guide]),
    )


def openai_agent_as_tool(mind):
    def arrange(guide):
        options = {"on_stream": lambda _: None, "input_builder": lambda _: "go"}
        tool = guide.as_tool("ask", "Ask.", parameters=create_model("Nothing"), **options)
        return guide.clone(name="desk", tools=[tool])

    return agents_of.openai_agents(scripted(mind, "ask", "book", None, None), arrange)


def adk_transfer(mind):
    def hand_over(tool_context):
        """Hand over."""
        tool_context.actions.transfer_to_agent = "guide"
        return "done"

    return agents_of.adk(
        scripted(mind, "hand_over", "book", None),
        lambda guide: type(guide)(
            name="desk", model=guide.model, tools=[hand_over], sub_agents=[guide]
        ),
    )


@pytest.mark.parametrize("framework", [openai_handoff, openai_agent_as_tool, adk_transfer])
@on_asyncio
async def test_an_approval_reaches_the_agent_that_was_handed_the_turn(target, framework):
    async with host(target) as log, log.runner(framework(mind := Mind())) as runner:
        await runner.send("s", "t", user("help"))
        assert (await followed(log, "t"))[1] == "waiting"
        [call_id] = (await waiting(log)).values()
        await runner.answer("s", "t", pause=1, approvals={call_id: True})
        assert ((await followed(log, "t"))[1], mind.ran) == ("completed", {"book": 1})
        assert (await log.read.turn("s", "t")).usage["requests"] == len(mind.prompts)
        assert await waiting(log) == {}


@on_asyncio
async def test_a_chat_model_that_streams_nothing_still_replies(target):
    agent = agents_of.langgraph(Mind(), disable_streaming=True)
    async with host(target) as log, log.runner(agent) as runner:
        await runner.send("s", "t", user("look"))
        assert (await followed(log, "t"))[1] == "completed"
        assert await said(log) == ["look", "Re: look"]
        assert (await log.read.turn("s", "t")).usage["requests"] == 2


@on_asyncio
async def test_a_model_inside_a_graphs_tool_is_paid_for_and_not_shown(target):
    async with host(target) as log, log.runner(agents_of.langgraph(mind := Mind())) as runner:
        mind.use = lambda _: agents_of.chat_model(Mind()).ainvoke("an aside")
        await runner.send("s", "t", user("look"))
        assert await followed(log, "t") == ("Re: look", "completed")
        assert (await log.read.turn("s", "t")).usage["requests"] == 3


@each_framework
@on_asyncio
async def test_the_logs_system_message_reaches_the_model(target, framework):
    async with host(target) as log, log.runner(framework(mind := Mind())) as runner:
        await log.create_session("s")
        await log.append("s", [{"role": "system", "content": "Speak French."}])
        await runner.send("s", "t", user("hello"))
        await followed(log, "t")
        assert "Speak French." in mind.prompts[-1] and "Be a guide." in mind.prompts[-1]


@on_asyncio
async def test_a_regenerated_adk_turn_starts_from_the_state_before_it(target):
    def count(callback_context):
        callback_context.state["turns"] = callback_context.state.get("turns", 0) + 1

    update = {"before_agent_callback": count, "instruction": "Turn {turns}."}
    agent = agents_of.adk(mind := Mind(), lambda guide: guide.clone(update))
    async with host(target) as log, log.runner(agent) as runner:
        for turn_id in ("t1", "t2", "t3"):
            await runner.send("s", turn_id, user("hello"), owner="ana")
            await followed(log, turn_id)
        source, turn_id = "s", "t2"
        for target_id in ("again", "once more"):
            source, turn_id = target_id, (await runner.retry(source, turn_id, target_id)).turn_id
            assert (await followed(log, turn_id, target_id))[1] == "completed"
            assert "Turn 2." in mind.prompts[-1]


@each_arrangement
@pytest.mark.parametrize("word", ["content", "tools", "0000"])
@on_asyncio
async def test_a_paused_run_outlasts_the_redaction_of_any_word(target, framework, word):
    async with host(target) as log, log.runner(framework(mind := Mind())) as runner:
        for turn_id, text in (("t0", word), ("t", "book it")):
            await runner.send("s", turn_id, user(text))
            await followed(log, turn_id)
        await log.redact("s", (await log.read.entries("s"))[0].id)
        await runner.answer("s", "t", pause=1, approvals={(await waiting(log))["book"]: True})
        assert ((await followed(log, "t"))[1], mind.ran) == ("completed", {"book": 1})


@pytest.mark.parametrize("way", ["thread", "loop", "graph"])
@on_asyncio
async def test_a_node_may_call_a_tool_itself_or_through_a_graph_of_its_own(target, way):
    @tool
    def look() -> str:
        """Look."""
        return "sunny"

    def call(_):
        return {"messages": [assistant(look.invoke({}))]}

    def graph_of(node):
        return StateGraph(MessagesState).add_node("n", node).add_edge(START, "n").compile()

    async def on_the_loop(state):
        return call(state)

    async def in_a_graph(_):
        inner = await graph_of(call).ainvoke({"messages": [user("private"), assistant("aside")]})
        return {"messages": inner["messages"][-1:]}

    node = {"thread": call, "loop": on_the_loop, "graph": in_a_graph}[way]
    async with host(target) as log, log.runner(as_agent(graph_of(node))) as runner:
        await runner.send("s", "t", user("hello"))
        assert (await followed(log, "t"))[1] == "completed"
        assert await said(log) == ["hello", "sunny"]
