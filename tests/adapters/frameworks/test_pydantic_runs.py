import asyncio

from pydantic_ai import Agent, DeferredToolRequests, Tool
from pydantic_ai import messages as m
from pydantic_ai.conversation import Conversation
from pydantic_ai.models.function import FunctionModel

from tests.adapters.frameworks.support import as_people_read_it, host, in_order, on_asyncio
from turnlog.adapters.frameworks.pydantic_ai import TurnlogConversationStore, think_tool


async def weather(city: str) -> str:
    return f"Sunny in {city}"


def agent_that(*parts, tools=(weather,), **options):
    """An agent whose model answers with each part in turn, and the histories that it was sent."""
    sent, script = [], iter(parts)

    async def model(messages, info):
        sent.append(list(messages))
        return m.ModelResponse([next(script)])

    return Agent(FunctionModel(model), tools=tools, **options), sent


async def run(store, agent, prompt, conversation_id="c", **options):
    conversation = await store.load(conversation_id)
    conversation = conversation or Conversation(conversation_id=conversation_id)
    result = await agent.run(prompt, conversation=conversation, **options)
    await store.save(result)
    return result


@on_asyncio
async def test_a_run_with_tool_calls_continues_after_a_restart(target, tmp_path):
    agent, sent = agent_that(
        m.ToolCallPart("weather", {"city": "Lisbon"}),
        m.TextPart("Take a hat"),
        m.ToolCallPart("weather", {"city": "Porto"}),
        m.TextPart("The same hat"),
        system_prompt="Be brief",
    )
    async with host(target) as log:
        first = await run(TurnlogConversationStore(log), agent, "What should I pack?")
    async with host(target) as log:
        store = TurnlogConversationStore(log)
        second = await run(store, agent, "And for Porto?")
        assert sent[2][:-1] == first.all_messages()
        assert await store.load("c") == second.conversation
        assert second.conversation.usage.tool_calls == 2
        stored = await log.read.transcript("c")
        assert m.ModelMessagesTypeAdapter.validate_python(stored) == second.all_messages()
        assert [(t.start, t.end) for t in await log.read.turns("c")] == [(0, 4), (4, 8)]
        assert (await log.read.catalog()).items[0].preview == "The same hat"
    for text in as_people_read_it(target, "c", tmp_path):
        in_order(text, "I pack?", "weather", "Sunny in Lisbon", "Take a hat", "Porto?", "same hat")
        assert "part_kind" not in text


@on_asyncio
async def test_a_run_that_waits_for_approval_resumes_after_a_restart_in_the_same_turn(target):
    agent, _ = agent_that(
        m.ToolCallPart("weather", {"city": "Faro"}),
        m.TextPart("Warm"),
        tools=[Tool(weather, requires_approval=True)],
        output_type=[str, DeferredToolRequests],
    )
    async with host(target) as log:
        await run(TurnlogConversationStore(log), agent, "Faro?")
    async with host(target) as log:
        store = TurnlogConversationStore(log)
        approved = (await store.load("c")).deferred_tool_requests.build_results(approve_all=True)
        assert (await run(store, agent, None, deferred_tool_results=approved)).output == "Warm"
        assert [(turn.start, turn.end) for turn in await log.read.turns("c")] == [(0, 4)]


@on_asyncio
async def test_the_logs_retry_regenerates_an_answer_as_a_new_version():
    agent, sent = agent_that(*map(m.TextPart, ["one", "two", "two again"]))
    async with host(":memory:") as log:
        store = TurnlogConversationStore(log)
        for prompt in ("first", "second"):
            await run(store, agent, prompt)
        retry = await log.retry("c", (await log.read.turns("c"))[1].id, "again")
        await run(store, agent, None, "again")
        await log.finish_turn("again", retry.turn_id)
        assert [message.parts for message in sent[2]] == [message.parts for message in sent[1]]
        for name, answer in [("c", "two"), ("again", "two again")]:
            texts = [message.parts[0].content for message in (await store.load(name)).messages]
            assert texts == ["first", "one", "second", answer]


@on_asyncio
async def test_overlapping_runs_share_a_think_tool_and_see_only_their_own_thoughts(target):
    both, think = asyncio.Barrier(2), think_tool()

    async def think_twice(messages, info):
        await both.wait()
        name, *results = (request.parts[0].content for request in messages[::2])
        if len(results) == 2:
            return m.ModelResponse([m.TextPart(results[-1])])
        return m.ModelResponse([m.ToolCallPart("think", {"thought": f"{name} {len(results)}"})])

    agent = Agent(FunctionModel(think_twice), tools=[think])
    async with host(target) as log:
        store = TurnlogConversationStore(log)

        async def run_as(name):
            await store.save(Conversation(conversation_id=name))
            with log.scope(await store.session_id(name), agent="guide", tools=[think]):
                return (await run(store, agent, name, name)).output

        outputs = await asyncio.gather(run_as("north"), run_as("south"))
        assert outputs == ["Thoughts:\nnorth 0\nnorth 1", "Thoughts:\nsouth 0\nsouth 1"]
        assert (await log.read.scratchpad("south", agent="guide")).text == outputs[1]


@on_asyncio
async def test_a_thought_that_cannot_be_stored_is_an_error_for_the_model():
    steps = m.ToolCallPart("think", {"thought": "hm"}), m.TextPart("done")
    agent, sent = agent_that(*steps, tools=[think_tool()])
    async with host(":memory:") as log:
        with log.scope("missing", agent="guide"):
            await agent.run("go")
    [returned] = sent[1][-1].parts
    assert returned.outcome == "failed"
    assert "could not be updated" in returned.content
