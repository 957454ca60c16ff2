"""What a killed host had streamed reaches the next run, in each SDK."""

import asyncio

import turnlog
from tests.adapters.frameworks import test_openai_turns as openai
from tests.adapters.frameworks import test_pydantic_turns as pydantic
from tests.adapters.frameworks.support import admitted, host, on_asyncio, shown
from tests.processes import HostProcess
from tests.support import assistant, user


def stream_both(test, target):
    async def main():
        first = openai.agent_that(openai.trails_off("It is ", "wa"))
        second, _ = pydantic.agent_that(["It is ", "wa", pydantic.HANG], system_prompt="Be brief")
        async with turnlog.open(target) as log:
            await asyncio.gather(
                openai.ask(log, first, "r1", "Faro?"), pydantic.ask(log, second, "r1", "Faro?")
            )

    asyncio.run(main())


@on_asyncio
async def test_a_partial_reply_outlives_a_kill_and_is_sent_as_a_reply(tmp_path):
    target = str(tmp_path / "log.db")
    async with host(target) as log:
        await log.create_session("s")
        await log.create_session("c", owner="u1")
        with HostProcess(stream_both, target):
            async with asyncio.timeout(120):
                for session_id in "sc":
                    await admitted(log, session_id)
                    await shown(log, session_id, "r1", until="It is wa")

        agent = openai.agent_that(openai.says("Warm"))
        await openai.ask(log, agent, "r2", "Go on")
        assert agent.model.last_call.input == [user("Faro?"), assistant("It is wa"), user("Go on")]

        agent, sent = pydantic.agent_that(["Warm"], system_prompt="Be brief")
        await pydantic.ask(log, agent, "r2", "Go on")
        texts = [text for _, text in pydantic.said(sent[0][0])]
        assert texts == ["Be brief", "Faro?", "It is wa", "Go on"]
        assert [(await log.read.turn(name, "r1")).status for name in "sc"] == ["interrupted"] * 2
