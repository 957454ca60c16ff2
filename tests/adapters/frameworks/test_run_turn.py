"""What `run_turn` does alike for OpenAI Agents and for Pydantic AI."""

import base64
import json
from dataclasses import replace

import pytest
from agents import function_tool
from pydantic_ai import messages as m
from pydantic_ai.capabilities import ProcessHistory

from tests.adapters.frameworks import openai_scripts as scripts
from tests.adapters.frameworks import test_openai_turns as openai
from tests.adapters.frameworks import test_pydantic_turns as pydantic
from tests.adapters.frameworks.support import command, host, on_asyncio
from tests.support import user
from turnlog.adapters.frameworks.openai_agents import TurnlogSession
from turnlog.adapters.frameworks.pydantic_ai import RecordRequests, TurnlogConversationStore

FILE = b"abc" * 1000


async def sunny() -> str:
    return "sunny"


async def with_openai(log, text, tool=sunny, **options):
    """Run a turn that calls a tool, and give the last prompt."""
    steps = scripts.costing(scripts.calls(tool.__name__), 5), scripts.says(f"Re: {text}")
    agent = scripts.agent_that(*steps, tools=[function_tool(tool)], instructions="Be brief")
    await log.create_session("c", owner="u1")
    await openai.ask(log, agent, text[:20], text, TurnlogSession("c", log), **options)
    assert all("parts" not in item for item in agent.model.last_call.input)
    return json.dumps([agent.model.last_call.system_instructions, agent.model.last_call.input])


async def with_pydantic(log, text, tool=sunny, **options):
    call = {0: pydantic.DeltaToolCall(tool.__name__, "{}")}
    agent, sent = pydantic.agent_that(
        [call], [f"Re: {text}"], tools=[tool], system_prompt="Be brief"
    )
    await pydantic.ask(log, agent, text[:20], text, **options)
    return json.dumps(sent[-1][0])


each = pytest.mark.parametrize("ask", [with_openai, with_pydantic])


@each
@on_asyncio
async def test_it_is_sent_the_other_frameworks_turns_the_summary_and_only_its_budget(ask):
    async with host(":memory:") as log:
        await with_openai(log, "first")
        await with_pydantic(log, "second")
        prompt = await ask(log, "third" + " and more" * 1000)
        assert all(text in prompt for text in ("Re: first", "Re: second"))
        await log.compact("c", {"role": "system", "content": "In short."}, through_turn="second")
        prompt = await ask(log, "fourth")
        assert ("In short." in prompt, "third" in prompt, "Re: first" in prompt) == (
            True,
            True,
            False,
        )
        prompt = await ask(log, "fifth", budget=1000)
        assert ("In short." in prompt, "third" in prompt) == (True, False)
        assert prompt.count("Be brief") == 1


@each
@on_asyncio
async def test_a_model_calls_usage_is_committed_before_its_tool_runs(ask):
    async with host(":memory:") as log:
        seen = []

        async def audit() -> str:
            seen.append((await log.read.turn("c", "hello")).usage)
            return "fine"

        await ask(log, "hello", audit)
        assert (seen[0]["requests"], seen[0]["input_tokens"] > 0) == (1, True)
        assert (await log.read.turn("c", "hello")).usage["requests"] == 2


@on_asyncio
async def test_pydantic_ai_takes_openais_parts_and_their_file_is_recorded_once(tmp_path):
    data = base64.b64encode(FILE).decode()
    image = {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{data}"}}
    async with host(tmp_path / "log.db") as log:
        store = TurnlogConversationStore(log)
        agent, sent = pydantic.agent_that(*[["A beach"]] * 3, capabilities=[RecordRequests(store)])
        await pydantic.ask(log, agent, "r1", [{"type": "text", "text": "What is this?"}, image])
        for turn_id in ("r2", "r3"):
            await pydantic.ask(log, agent, turn_id, "Sure?")
        assert all(
            "What is this?" in repr(prompt) and "image/png" in repr(prompt) for prompt in sent
        )
        assert (len((await store.load("c")).messages), len(await log.read.transcript("c"))) == (
            6,
            6,
        )
    assert copies(tmp_path) == 1


@on_asyncio
async def test_a_file_that_is_fetched_for_each_request_is_recorded_once(tmp_path):
    file = m.BinaryContent(FILE, media_type="application/pdf")

    class Fetch(pydantic.AbstractCapability):
        async def prepare_model_request(self, ctx, request):
            first, *rest = request.messages
            parts = [replace(first.parts[0], content=["The file:", file])]
            return replace(request, messages=[replace(first, parts=parts), *rest])

    async with host(tmp_path / "log.db") as log:
        capabilities = [Fetch(), RecordRequests(TurnlogConversationStore(log))]
        agent, _ = pydantic.agent_that(*[["Read"]] * 4, capabilities=capabilities)
        for number in range(4):
            await pydantic.ask(log, agent, f"r{number}", f"file {number}")
    assert copies(tmp_path) == 1


def copies(folder):
    return command("export", folder / "log.db").count(base64.b64encode(FILE).decode())


@pytest.mark.parametrize("kind", ["request", "response"])
@on_asyncio
async def test_a_history_processors_summary_does_not_repeat_the_question(kind):
    def summarise(messages):
        if len(messages) < 3 or "second" not in repr(messages[-1]):
            return messages
        summary = [
            m.ModelRequest([m.UserPromptPart("In short.")]),
            m.ModelResponse([m.TextPart("Yes.")]),
        ]
        return [*summary[: 1 + (kind == "response")], messages[-1]]

    async with host(":memory:") as log:
        await with_pydantic(log, "first")
        prompt = await with_pydantic(log, "second", capabilities=[ProcessHistory(summarise)])
        assert "In short." in prompt and "first" not in prompt
        asked = [e.message for e in await log.read.entries("c") if e.role == "user"]
        assert asked == [user("first"), user("second")]
        assert (await with_pydantic(log, "third")).count('"second"') == 1
