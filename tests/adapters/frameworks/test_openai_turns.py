"""`run_turn` and `RecordRequests`, with the SDK's real runner."""

import asyncio
from dataclasses import dataclass

import pytest
from agents import (
    Agent,
    ModelSettings,
    RunConfig,
    RunContextWrapper,
    Runner,
    SQLiteSession,
    function_tool,
)
from agents.extensions.memory import EncryptedSession

import turnlog
from tests.adapters.frameworks.openai_scripts import (
    agent_that,
    calls,
    costing,
    says,
    trails_off,
    weather,
)
from tests.adapters.frameworks.support import admitted, holds, host, on_asyncio, shown
from tests.adapters.frameworks.test_openai_wrappers import SUMMARY, compacting
from tests.support import assistant, user
from turnlog.adapters.frameworks.openai_agents import (
    RecordRequests,
    TurnlogSession,
    pending_approvals,
    run_turn,
)


@dataclass
class Bookings:
    cities: list


@function_tool(needs_approval=True)
async def book(context: RunContextWrapper[Bookings], city: str) -> str:
    context.context.cities.append(city)
    return f"Booked {city}"


async def ask(log, agent, turn_id, text, session=None, **options):
    session = session or TurnlogSession("s", log)
    if session.session_id == "s":
        await log.create_session("s")
    async with log.turn(session.session_id, turn_id, user(text)) as turn:
        return await run_turn(agent, turn, session, **options)


async def resume(log, agent, turn_id, session=None, **options):
    assert (
        await log.resume_turn("s", turn_id, pause=(await log.read.turn("s", turn_id)).pauses)
    ).created
    async with log.finishing("s", turn_id) as turn:
        return await run_turn(agent, turn, session or TurnlogSession("s", log), **options)


@pytest.mark.parametrize("stream", [True, False])
@pytest.mark.parametrize("limit", [None, 3])
@on_asyncio
async def test_live_turns_send_and_store_what_runs_on_sqlite_session_do(stream, limit):
    steps = [says("Checking. ") + calls("weather", city="Faro"), says("Warm"), says("Still warm")]
    ours, theirs, settings = agent_that(*steps), agent_that(*steps), {"limit": limit}
    reference = SQLiteSession("s", session_settings=settings)
    async with host(":memory:") as log:
        session = TurnlogSession("s", log, session_settings=settings)
        for turn_id in ("r1", "r2"):
            await ask(log, ours, turn_id, "Faro?", session, stream=stream)
            await Runner.run(theirs, "Faro?", session=reference)
        assert [c.input for c in ours.model.calls] == [c.input for c in theirs.model.calls]
        assert await log.read.transcript("s") == await reference.get_items(-1)
        assert await shown(log, "s", "r1") == ("Checking. Warm" if stream else "")
    reference.close()


@on_asyncio
async def test_a_reply_is_stored_once_even_if_emitting_is_slow():
    async with host(":memory:") as log:
        await log.create_session("s")
        async with log.turn("s", "r1", user("Faro?")) as turn:
            emit = turn.emit

            async def slow_emit(delta):
                await asyncio.sleep(0.1)
                await emit(delta)

            turn.emit = slow_emit
            await run_turn(agent_that(says("Warm")), turn, TurnlogSession("s", log))
        assert len(await log.read.transcript("s")) == 2


@on_asyncio
async def test_an_input_callback_gets_the_prompt_as_new_and_may_not_rewrite_it():
    seen = []

    def latest_only(history, new):
        seen.append((len(history), new))
        return new

    async with host(":memory:") as log:
        agent = agent_that(says("one"), says("two"))
        for text in ("first", "second"):
            config = RunConfig(session_input_callback=latest_only)
            await ask(log, agent, text, text, run_config=config)
        assert seen == [(0, [user("first")]), (2, [user("second")])]
        assert agent.model.last_call.input == [user("second")]
        assert len(await log.read.transcript("s")) == 4

        config = RunConfig(session_input_callback=lambda history, new: [user("other")])
        with pytest.raises(turnlog.InvalidInput, match="already stored"):
            await ask(log, agent, "r3", "third", run_config=config)
        assert (len(agent.model.calls), len(await log.read.transcript("s"))) == (2, 5)


@on_asyncio
async def test_a_stop_from_another_host_keeps_the_text_and_usage_and_the_model_sees_it(target):
    steps = costing(calls("weather", city="Faro"), 500), trails_off("It is ", "wa"), says("Warm")
    agent = agent_that(*steps)
    async with host(target) as log, turnlog.open(target) as other:
        await log.create_session("s")
        running = asyncio.create_task(ask(log, agent, "r1", "Faro?"))
        await admitted(other, "s")
        await shown(other, "s", "r1", until="It is wa")
        await other.cancel_turn("s", "r1")
        assert await running is None
        turn, last = await log.read.turn("s", "r1"), (await log.read.entries("s"))[-1]
        assert (turn.status, turn.usage["input_tokens"], last.partial) == ("cancelled", 500, True)

        await ask(log, agent, "r2", "Go on")
        assert agent.model.last_call.input[3:] == [assistant("It is wa"), user("Go on")]


@on_asyncio
async def test_a_model_that_fails_midway_leaves_a_failed_turn_with_its_usage():
    steps = costing(calls("weather", city="Faro"), 7), trails_off("It", error=OSError("reset"))
    async with host(":memory:") as log:
        with pytest.raises(OSError, match="reset"):
            await ask(log, agent_that(*steps), "r1", "Faro?")
        turn = await log.read.turn("s", "r1")
        assert (turn.status, turn.usage["input_tokens"]) == ("failed", 7)


@on_asyncio
async def test_approvals_wait_across_restarts_and_each_tool_runs_once(target):
    asks = [calls("book", city=city) for city in ("Faro", "Porto")]
    steps = [costing(asks[0], 1000), costing(asks[1], 50), costing(says("Faro it is"), 5)]
    first, second = (ask[0].call_id for ask in asks)
    agent, context = agent_that(*steps, tools=[book]), Bookings([])
    async with host(target) as log:
        await ask(log, agent, "r1", "Book both", context=context)
    async with host(target) as log:
        [call] = await pending_approvals(TurnlogSession("s", log))
        assert (call.call_id, call.name, "Faro" in call.arguments) == (first, "book", True)
        await resume(log, agent, "r1", approvals={first: True}, context=context)
        with pytest.raises(turnlog.Conflict, match="not waiting"):  # A second click.
            await resume(log, agent, "r1", approvals={first: True}, context=context)
    async with host(target) as log:
        await resume(log, agent, "r1", approvals={second: False}, context=context)
        turn, stored = await log.read.turn("s", "r1"), await log.read.transcript("s")
        assert (turn.status, turn.usage["input_tokens"]) == ("completed", 1055)
        assert (context.cities, await pending_approvals(TurnlogSession("s", log))) == (["Faro"], [])

    theirs, reference = agent_that(*steps, tools=[book]), SQLiteSession("s")
    start, options = "Book both", {"session": reference, "context": Bookings([])}
    for decision in ("approve", "reject"):
        start = (await Runner.run(theirs, start, **options)).to_state()
        getattr(start, decision)(start.get_interruptions()[0])
    await Runner.run(theirs, start, **options)
    assert stored == await reference.get_items()
    reference.close()


@on_asyncio
async def test_an_encrypted_turn_stores_no_plain_text_even_while_it_waits(tmp_path):
    target, booking = str(tmp_path / "log.db"), calls("book", city="Quince")
    agent, context = agent_that(booking, says("Damson"), tools=[book]), Bookings([])
    async with host(target) as log:
        session = EncryptedSession("s", TurnlogSession("s", log), "key")
        for n, prompt in enumerate((None, "Medlar", [user("Medlar")])):
            with pytest.raises(turnlog.InvalidInput, match="placeholder"):
                await ask(log, agent, f"refused{n}", "Medlar", session, prompt=prompt)
        with pytest.raises(turnlog.InvalidInput, match="plain text"):
            RecordRequests(session)
        await ask(log, agent, "r1", "[encrypted]", session, prompt="Medlar", context=context)
        [call] = await pending_approvals(session)
        await resume(log, agent, "r1", session, approvals={call.call_id: True}, context=context)
        assert (agent.model.first_call.input, context.cities) == ([user("Medlar")], ["Quince"])
        assert len(await session.get_items()) == 4
        assert holds(target, "encrypted")
        assert not any(holds(target, word) for word in ("Medlar", "Quince", "Damson"))


@on_asyncio
async def test_a_turn_that_this_caller_did_not_start_is_refused():
    async with host(":memory:") as log:
        agent = agent_that(says("one"))
        await ask(log, agent, "r1", "first")
        with pytest.raises(turnlog.InvalidInput, match=r"turn\.started"):
            await ask(log, agent, "r1", "first")
        assert len(agent.model.calls) == 1


@pytest.mark.parametrize("live", [True, False])
@on_asyncio
async def test_recorded_requests_equal_what_the_model_received_through_a_compaction(target, live):
    agent = agent_that(
        *(step for city in "AB" for step in (calls("weather", city=city), says(city))),
        instructions="Be brief",
        handoffs=[Agent(name="booker")],
        model_settings=ModelSettings(temperature=0.5, extra_headers={"Authorization": "hush"}),
    )
    async with host(target) as log:
        session, _ = compacting(TurnlogSession("s", log), when=lambda _: False)
        for city in "AB":
            if live:
                await ask(log, agent, city, f"{city}?", session, hooks=RecordRequests(session))
            else:
                await Runner.run(agent, f"{city}?", session=session, hooks=RecordRequests(session))
            await session.run_compaction({"force": True})
        requests = await log.read.requests("s")
        assert [r.messages for r in requests] == [call.input for call in agent.model.calls]
        assert requests[2].messages == [SUMMARY, user("B?")]
        for request, call in zip(requests, agent.model.calls, strict=True):
            settings = request.settings
            assert settings["instructions"] == call.system_instructions
            assert [t["parameters"] for t in settings["tools"]] == [weather.params_json_schema]
            assert [h["name"] for h in settings["handoffs"]] == [h.tool_name for h in call.handoffs]
            assert settings["model_settings"] == {"temperature": call.model_settings.temperature}
        assert not holds(target, "hush")
        if live:
            assert len(await log.read.requests("s", turn_id="B")) == 2


@on_asyncio
async def test_a_stop_cancels_a_running_tool_and_the_next_turn_goes_on():
    cancelled = asyncio.Event()
    async with host(":memory:") as log:

        @function_tool
        async def slow() -> str:
            try:
                await log.cancel_turn("s", "r1")
                await asyncio.Event().wait()
            finally:
                cancelled.set()

        agent = agent_that(says("Checking") + calls("slow"), says("Sorry"), tools=[slow])
        assert await ask(log, agent, "r1", "Faro?") is None
        await asyncio.wait_for(cancelled.wait(), 30)
        await ask(log, agent, "r2", "Well?")
        assert agent.model.last_call.input == [user("Faro?"), assistant("Checking"), user("Well?")]


@on_asyncio
async def test_a_run_that_strict_json_cannot_hold_pauses_and_its_calls_show_once_resumed():
    @function_tool
    def measure() -> float:
        return float("nan")

    booking, context = calls("book", city="Faro"), {"at": (1, 2), "rooms": {7: float("inf")}}
    agent = agent_that(calls("measure"), booking, says("Done"), tools=[measure, book])
    async with host(":memory:") as log:
        await ask(log, agent, "r1", "Book", context=context)
        await log.resume_turn("s", "r1", pause=1)
        [call] = await pending_approvals(session := TurnlogSession("s", log))
        async with log.finishing("s", "r1") as turn:
            result = await run_turn(agent, turn, session, approvals={call.call_id: False})
        assert result.final_output == "Done"
        assert result.context_wrapper.context["rooms"] == {"7": float("inf")}
