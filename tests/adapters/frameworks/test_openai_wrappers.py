"""The SDK's session wrappers do over a `TurnlogSession` what they do over a `SQLiteSession`."""

from types import SimpleNamespace

import pytest
from agents import OpenAIResponsesCompactionSession, Runner, SQLiteSession
from agents.extensions.memory import EncryptedSession
from cryptography.fernet import InvalidToken

from tests.adapters.frameworks.openai_scripts import agent_that, calls, says
from tests.adapters.frameworks.support import host, on_asyncio
from tests.support import assistant, user
from turnlog.adapters.frameworks.openai_agents import TurnlogSession

SUMMARY = {"type": "compaction", "id": "c1", "encrypted_content": "opaque"}


def compacting(session, *, when=lambda _: True, meanwhile=None):
    """The SDK's compaction over a scripted API, and the inputs that the API was sent."""
    sent = []

    async def compact(*, input, **_):
        sent.append(input)
        if meanwhile:
            await meanwhile()
        return SimpleNamespace(output=[SUMMARY], usage=None)

    client = SimpleNamespace(responses=SimpleNamespace(compact=compact))
    options = {"compaction_mode": "input", "should_trigger_compaction": when}
    return OpenAIResponsesCompactionSession("s", session, client=client, **options), sent


@on_asyncio
async def test_popping_with_a_wrong_key_raises_and_removes_nothing(target):
    async with host(target) as log:
        for inner in (SQLiteSession("s"), TurnlogSession("s", log)):
            right, wrong = (EncryptedSession("s", inner, key) for key in ("right", "wrong"))
            await right.add_items([user("a"), assistant("b")])
            with pytest.raises(InvalidToken):
                await wrong.pop_item()
            assert await right.get_items() == [user("a"), assistant("b")]
            assert await right.pop_item() == assistant("b")
            assert await right.get_items() == [user("a")]
            inner.close()


@pytest.mark.parametrize("encrypted", [False, True])
@pytest.mark.parametrize("limit", [None, 2, 3, 5])
@on_asyncio
async def test_automatic_compaction_under_a_limit_gives_what_sqlite_session_gives(limit, encrypted):
    steps = [step for city in "ABCD" for step in (calls("weather", city=city), says(city))]

    async def converse(inner):
        agent = agent_that(*steps)
        session, sent = compacting(inner, when=lambda _: len(agent.model.calls) == 6)
        session = EncryptedSession("s", session, "key") if encrypted else session
        for city in "ABCD":
            await Runner.run(agent, f"And in {city}?", session=session)
        stored = await session.get_items(1000)
        inner.close()
        return [call.input for call in agent.model.calls], sent, stored

    settings = {"session_settings": {"limit": limit}}
    async with host(":memory:") as log:
        inputs, sent, stored = await converse(TurnlogSession("s", log, **settings))
    assert (inputs, sent, stored) == await converse(SQLiteSession("s", **settings))
    assert len(sent) == 1 and SUMMARY in stored
    assert all(items[0].get("type") != "function_call_output" for items in inputs)


@on_asyncio
async def test_automatic_compaction_keeps_what_another_writer_added_meanwhile():
    async with host(":memory:") as log:
        session, sent = compacting(
            TurnlogSession("s", log), meanwhile=lambda: log.append("s", [user("late")])
        )
        result = await Runner.run(agent_that(says("one")), "first", session=session)
        assert len(sent) == 1
        assert await log.read.transcript("s") == [*result.to_input_list(), user("late")]


@on_asyncio
async def test_automatic_compaction_is_skipped_at_no_cost_while_a_turn_runs():
    async with host(":memory:") as log:
        await log.create_session("s")
        session, sent = compacting(TurnlogSession("s", log))
        async with log.turn("s", "r1", user("first")):
            await Runner.run(agent_that(says("one")), [], session=session)
        assert (sent, len(await log.read.transcript("s"))) == ([], 2)
        await session.run_compaction({"force": True})
        assert await log.read.transcript("s") == [SUMMARY]
