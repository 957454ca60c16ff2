import asyncio
import functools
from types import SimpleNamespace

import pytest
from agents import (
    GuardrailFunctionOutput,
    InputGuardrailTripwireTriggered,
    OpenAIResponsesCompactionSession,
    Runner,
    input_guardrail,
)
from agents.testing import ModelStep

import turnlog
from tests.adapters.frameworks.openai_scripts import agent_that, calls, says
from tests.adapters.frameworks.support import (
    as_people_read_it,
    holds,
    host,
    in_order,
    on_asyncio,
)
from tests.support import user
from turnlog.adapters.frameworks.openai_agents import TurnlogSession, think_tool


async def answer(log, agent, request_id, text):
    async with log.turn("s", request_id, user(text)) as turn:
        if turn.started:
            await Runner.run(agent, [], session=TurnlogSession("s", log, turn_id=request_id))


@on_asyncio
async def test_a_run_with_tool_calls_continues_after_a_restart(target, tmp_path):
    async with host(target) as log:
        agent = agent_that(calls("weather", city="Lisbon"), says("Take a hat"))
        first = await Runner.run(agent, "What should I pack?", session=TurnlogSession("s", log))
    async with host(target) as log:
        agent = agent_that(calls("weather", city="Porto"), says("The same hat"))
        second = Runner.run_streamed(agent, "And for Porto?", session=TurnlogSession("s", log))
        async for _ in second.stream_events():
            pass
        assert agent.model.first_call.input == [*first.to_input_list(), user("And for Porto?")]
        assert await log.read.transcript("s") == second.to_input_list()
        assert [(t.start, t.end) for t in await log.read.turns("s")] == [(0, 4), (4, 8)]
        assert (await log.read.catalog()).items[0].preview == "The same hat"
    for text in as_people_read_it(target, "s", tmp_path):
        in_order(text, "I pack?", "weather", "Sunny in Lisbon", "Take a hat", "Porto?", "same hat")
        assert "output_text" not in text


@on_asyncio
async def test_inferred_turns_can_be_branched_and_retried():
    async with host(":memory:") as log:
        agent = agent_that(says("one"), says("two"), says("two again"), says("elsewhere"))
        for text in ("first", "second"):
            await Runner.run(agent, text, session=TurnlogSession("s", log))
        original = await log.read.transcript("s")
        first, second = await log.read.turns("s")

        retry = await log.retry("s", second.id, "again")
        await Runner.run(agent, [], session=TurnlogSession("again", log, turn_id=retry.turn_id))
        await log.finish_turn("again", retry.turn_id)
        assert agent.model.last_call.input == original[:3]
        assert len(await log.read.transcript("again")) == 4

        await log.branch("s", first.id, "other")
        await Runner.run(agent, "third", session=TurnlogSession("other", log))
        assert agent.model.last_call.input == [*original[:2], user("third")]
        assert await log.read.transcript("s") == original


@on_asyncio
async def test_a_repeated_request_calls_the_model_once_and_stores_its_input_once(target):
    async with host(target) as one, turnlog.open(target) as other:
        await one.create_session("s")
        agent = agent_that(calls("weather", city="Faro"), says("Warm"), says("Still warm"))
        await asyncio.gather(*(answer(log, agent, "r1", "Faro?") for log in [one, other] * 3))
        await answer(other, agent, "r1", "Faro?")
        assert [len(call.input) for call in agent.model.calls] == [1, 3]

        await answer(one, agent, "r2", "Faro?")
        stored = await one.read.transcript("s")
        assert [n for n, item in enumerate(stored) if item == user("Faro?")] == [0, 4]
        turns = [(turn.id, turn.status, turn.end) for turn in await one.read.turns("s")]
        assert turns == [("r1", "completed", 4), ("r2", "completed", 6)]


@on_asyncio
async def test_a_guardrail_sees_an_admitted_input_and_its_refusal_stores_no_echo():
    @input_guardrail(run_in_parallel=False)
    def no_secrets(context, agent, items):
        return GuardrailFunctionOutput(None, tripwire_triggered=items[-1] == user("secret"))

    async with host(":memory:") as log:
        await log.create_session("s")
        agent = agent_that(says("fine"), input_guardrails=[no_secrets])
        await answer(log, agent, "r1", "hello")
        with pytest.raises(InputGuardrailTripwireTriggered):
            await answer(log, agent, "r2", "secret")
        turns = [(turn.status, turn.end) for turn in await log.read.turns("s")]
        assert turns == [("completed", 2), ("failed", 3)]


@on_asyncio
async def test_the_sdks_compaction_replaces_the_history_and_the_log_keeps_the_old():
    summary = {"type": "compaction", "id": "c1", "encrypted_content": "opaque"}

    async def compact(**_):
        return SimpleNamespace(output=[user("first"), summary], usage=None)

    async with host(":memory:") as log:
        await log.create_session("s")
        wrapped = functools.partial(
            OpenAIResponsesCompactionSession,
            "s",
            TurnlogSession("s", log),
            client=SimpleNamespace(responses=SimpleNamespace(compact=compact)),
            compaction_mode="input",
            should_trigger_compaction=lambda _: False,
        )
        session = wrapped()
        async with log.turn("s", "r1", user("first")):
            await Runner.run(agent_that(says("one")), [], session=session)
        position, original = await log.read.position(), await log.read.transcript("s")
        assert len(original) == 2
        await session.run_compaction({"force": True})
        assert await log.read.transcript("s") == [user("first"), summary]
        assert await log.read.at(position).transcript("s") == original

        await log.admit_turn("s", "r2", user("second"))
        with pytest.raises(turnlog.Busy):  # One that has seen the earlier history may just skip.
            await wrapped().run_compaction({"force": True})
        assert await log.read.transcript("s") == [user("first"), summary, user("second")]


@on_asyncio
async def test_overlapping_runs_share_a_think_tool_and_see_only_their_own_thoughts(target):
    both = asyncio.Barrier(2)

    async def think_twice(call):
        await both.wait()
        name, results = call.input[0]["content"], [i["output"] for i in call.input if "output" in i]
        if len(results) == 2:
            return says(results[-1])
        return calls("think", thought=f"{name} {len(results)}")

    agent = agent_that(*[ModelStep.respond(think_twice)] * 6, tools=[think_tool()])

    async def run(log, name):
        with log.scope(name, agent=agent.name, tools=agent.tools):
            return (await Runner.run(agent, name, session=TurnlogSession(name, log))).final_output

    async with host(target) as log:
        outputs = await asyncio.gather(run(log, "north"), run(log, "south"))
        assert outputs == ["Thoughts:\nnorth 0\nnorth 1", "Thoughts:\nsouth 0\nsouth 1"]
        assert (await log.read.scratchpad("south", agent="guide")).text == outputs[1]
        assert holds(target, "north 1")
        await log.purge("north")
        assert not holds(target, "north 1")


@on_asyncio
async def test_a_thought_that_cannot_be_stored_is_an_error_for_the_model():
    steps = calls("think", thought="hm"), calls("think", idea="hm"), says("done")
    agent = agent_that(*steps, tools=[think_tool()])
    assert agent.tools[0].params_json_schema["required"] == ["thought"]
    async with host(":memory:") as log:
        with log.scope("missing", agent="guide"):
            await Runner.run(agent, "go")
    refused, malformed = (item["output"] for item in agent.model.last_call.input[2::2])
    assert refused.startswith("Error: The scratchpad could not be updated")
    assert "one string" in malformed
