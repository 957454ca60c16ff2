"""`run_turn` and `RecordRequests`, with Pydantic AI's real agent."""

import asyncio
import json

import pytest
from pydantic_ai import Agent, DeferredToolRequests, DeferredToolResults, Tool, UserError
from pydantic_ai import messages as m
from pydantic_ai.capabilities import AbstractCapability, CompactionResult
from pydantic_ai.conversation import Conversation
from pydantic_ai.conversation_store import InMemoryConversationStore
from pydantic_ai.models.function import DeltaToolCall, FunctionModel

import turnlog
from tests.adapters.frameworks.support import admitted, holds, host, on_asyncio, shown
from tests.adapters.frameworks.test_pydantic_runs import run, weather
from tests.support import assistant, user
from turnlog.adapters.frameworks.pydantic_ai import (
    RecordRequests,
    TurnlogConversationStore,
    run_turn,
)

HANG = object()


def calls(tool, city):
    return {1: DeltaToolCall(tool, json.dumps({"city": city}), tool_call_id=city)}


def agent_that(*steps, tools=(weather,), **options):
    """An agent whose model streams each step's pieces, and the requests that it was sent."""
    sent, script = [], iter(steps)

    async def stream(messages, info):
        sent.append((m.ModelMessagesTypeAdapter.dump_python(messages, mode="json"), info))
        for piece in next(script):
            if piece is HANG:
                await asyncio.Event().wait()
            if isinstance(piece, Exception):
                raise piece
            yield piece

    return Agent(FunctionModel(stream_function=stream), tools=tools, **options), sent


async def ignore(_, events):
    async for _ in events:
        pass


def said(messages):
    """Each part's kind and content, without the ids and times that differ from run to run."""
    if messages and not isinstance(messages[0], dict):
        messages = m.ModelMessagesTypeAdapter.dump_python(messages, mode="json")
    parts = [part for message in messages for part in message.get("parts", [message])]
    kinds = {"user": "user-prompt", "assistant": "text"}
    return [
        (p.get("part_kind") or kinds[p["role"]], p.get("content", p.get("args"))) for p in parts
    ]


async def ask(log, agent, turn_id, text, **options):
    await log.create_session("c", owner="u1")
    async with log.turn("c", turn_id, user(text)) as turn:
        return await run_turn(agent, turn, TurnlogConversationStore(log), "c", **options)


async def resume(log, agent, turn_id, **approvals):
    assert (
        await log.resume_turn("c", turn_id, pause=(await log.read.turn("c", turn_id)).pauses)
    ).created
    async with log.finishing("c", turn_id) as turn:
        store, results = TurnlogConversationStore(log), DeferredToolResults(approvals=approvals)
        return await run_turn(agent, turn, store, "c", deferred_tool_results=results)


class Summarize(AbstractCapability):
    async def compact_history(self, ctx, request):
        part = m.CompactionPart("So far, Faro")
        kept = [m.ModelRequest([part]), request.messages[-1]]
        return CompactionResult(messages=kept, part=part, handler="test")


@on_asyncio
async def test_a_live_turn_streams_and_stores_exactly_the_runs_messages(target):
    steps = ["Check", "ing. ", calls("weather", "Faro")], ["Wa", "rm"], ["Still warm"]
    agent, _ = agent_that(*steps, system_prompt="Be brief", instructions="Use Celsius")
    async with host(target) as log:
        first = await ask(log, agent, "r1", "Faro?")
        assert await shown(log, "c", "r1") == "Checking. Warm"
        second = await ask(log, agent, "r2", "Faro?")
        store = TurnlogConversationStore(log)
        loaded = await store.load("c", scope="u1")
        assert loaded.messages == [*first.all_messages(), *second.new_messages()]
        assert loaded.messages[0].parts[0].content == "Be brief"
        assert (await store.load("c", limit=2)).messages == second.new_messages()
        assert (loaded.usage.requests, len(await log.read.transcript("c"))) == (3, 6)
        assert [turn.usage["requests"] for turn in await log.read.turns("c")] == [2, 1]
        assert [r.conversation_id for r in await store.list_conversations(scope="u1")] == ["c"]


@on_asyncio
async def test_live_turns_through_a_compaction_give_what_the_in_memory_store_gives():
    steps = [["one"], [calls("weather", "Faro")], ["two"], ["three"]]
    (ours, sent), (theirs, expected) = (
        agent_that(*steps, capabilities=[Summarize()]) for _ in "ab"
    )
    reference = InMemoryConversationStore()
    async with host(":memory:") as log:
        for text in ("first", "second", "third"):
            await ask(log, ours, text, text, compact=text == "second")
            await run(
                reference, theirs, text, compact=text == "second", event_stream_handler=ignore
            )
        loaded = await TurnlogConversationStore(log).load("c")
    assert [said(messages) for messages, _ in sent] == [said(messages) for messages, _ in expected]
    assert said(loaded.messages) == said((await reference.load("c")).messages)
    assert ("compaction", "So far, Faro") in said(loaded.messages)


@on_asyncio
async def test_a_stop_from_another_host_keeps_the_text_and_usage_and_the_model_sees_it(target):
    agent, sent = agent_that([calls("weather", "Faro")], ["It is ", "wa", HANG], ["Warm"])
    async with host(target) as log, turnlog.open(target) as other:
        await log.create_session("c", owner="u1")
        running = asyncio.create_task(ask(log, agent, "r1", "Faro?"))
        await admitted(other, "c")
        await shown(other, "c", "r1", until="It is wa")
        await other.cancel_turn("c", "r1")
        assert await running is None
        turn = await log.read.turn("c", "r1")
        assert (turn.status, turn.usage["tool_calls"]) == ("cancelled", 1)
        assert (await log.read.transcript("c"))[-1] == assistant("It is wa")
        reply = (await TurnlogConversationStore(other).load("c")).messages[-1]
        assert (reply.text, reply.state) == ("It is wa", "interrupted")

        await ask(log, agent, "r2", "Go on")
        assert said(sent[-1][0])[3:] == [("text", "It is wa"), ("user-prompt", "Go on")]


@on_asyncio
async def test_a_partial_reply_can_be_continued_branched_and_forked_through_the_store():
    agent, _ = agent_that(["It is", OSError("reset")], ["Warm"])
    async with host(":memory:") as log:
        store = TurnlogConversationStore(log)
        with pytest.raises(OSError, match="reset"):
            await ask(log, agent, "r1", "Faro?")
        await run(store, agent, "Go on", event_stream_handler=ignore)
        whole = await store.load("c")
        assert [text for _, text in said(whole.messages)] == ["Faro?", "It is", "Go on", "Warm"]
        await store.fork("c", at=2, new_conversation_id="f")
        assert (await store.load("f")).messages == whole.messages[:2]
        cut = await store.branch("c", at=1, expected_revision=whole.revision)
        [left] = (await store.read_record("c")).branches
        await store.branch("c", from_entry=left, expected_revision=cut.revision)
        assert (await store.load("c")).messages == whole.messages


@pytest.mark.parametrize("live", [True, False])
@on_asyncio
async def test_a_conversation_that_crashed_after_a_tool_call_can_go_on(live):
    async def broken(city: str) -> str:
        raise OSError("crash")

    agent, sent = agent_that([calls("broken", "Faro")], ["Sorry"], tools=[broken])
    async with host(":memory:") as log:
        with pytest.raises(OSError, match="crash"):
            await ask(log, agent, "r1", "Faro?")
        store = TurnlogConversationStore(log)
        if live:
            await ask(log, agent, "r2", "Well?")
        else:
            conversation = await store.load("c")
            with pytest.raises(UserError, match="unprocessed tool calls"):
                await agent.run("Well?", conversation=conversation)
            conversation.messages = m.repair_messages(conversation.messages)
            options = {"conversation": conversation, "event_stream_handler": ignore}
            await store.save(await agent.run("Well?", **options))
        kinds = [kind for kind, _ in said(sent[-1][0])]
        assert kinds == ["user-prompt", "tool-call", "tool-return", "user-prompt"]
        assert (await store.load("c")).messages[-1].text == "Sorry"
        assert (await store.read_record("c")).branches == []


@on_asyncio
async def test_approvals_wait_across_restarts_and_each_tool_runs_once(target):
    booked = []

    async def book(city: str) -> str:
        booked.append(city)
        return "Booked"

    steps = ["One moment", calls("book", "Faro")], [calls("book", "Porto")], ["Faro it is"]
    tools = [Tool(book, requires_approval=True)]
    agent, _ = agent_that(*steps, tools=tools, output_type=[str, DeferredToolRequests])
    async with host(target) as log:
        await ask(log, agent, "r1", "Book both")
    async with host(target) as log:
        waiting = (await TurnlogConversationStore(log).load("c")).deferred_tool_requests
        assert [call.tool_call_id for call in waiting.approvals] == ["Faro"]
        await resume(log, agent, "r1", Faro=True)
        with pytest.raises(turnlog.Conflict, match="Porto"):  # A second click.
            await resume(log, agent, "r1", Faro=True)
    async with host(target) as log:
        result = await resume(log, agent, "r1", Porto=False)
        turn, loaded = await log.read.turn("c", "r1"), await TurnlogConversationStore(log).load("c")
        assert (turn.status, turn.usage["requests"], booked) == ("completed", 3, ["Faro"])
        assert (loaded.messages, loaded.deferred_tool_requests) == (result.all_messages(), None)
        assert len(await log.read.transcript("c")) == 6


@on_asyncio
async def test_a_retry_runs_as_a_live_turn_with_the_same_or_another_prompt():
    agent, sent = agent_that(["one"], ["two"], ["three"], system_prompt="Be brief")
    async with host(":memory:") as log:
        store = TurnlogConversationStore(log)
        await ask(log, agent, "r1", "first")
        for name, text in [("again", "first"), ("edited", "other")]:
            retry = await log.retry("c", "r1", name, message=user(text))
            async with log.finishing(name, retry.turn_id) as turn:
                result = await run_turn(agent, turn, store, name)
            assert said(sent[-1][0]) == [("system-prompt", "Be brief"), ("user-prompt", text)]
            assert (await store.load(name, scope="u1")).messages == result.all_messages()


@pytest.mark.parametrize("replaced", [False, True])
@pytest.mark.parametrize("index", range(4))
@on_asyncio
async def test_a_conversation_goes_on_after_any_message_is_redacted(index, replaced):
    agent, _ = agent_that(["word1"], ["word3"], ["word5"])
    async with host(":memory:") as log:
        store = TurnlogConversationStore(log)
        await ask(log, agent, "r1", "word0")
        await run(store, agent, "word2", event_stream_handler=ignore)
        replacement = (assistant if index % 2 else user)("[gone]") if replaced else None
        await log.redact("c", (await log.read.entries("c"))[index].id, replacement=replacement)
        await run(store, agent, "word4", event_stream_handler=ignore)
        texts = [text for _, text in said((await store.load("c")).messages)]
        assert [text == f"word{n}" for n, text in enumerate(texts)] == [
            n != index for n in range(6)
        ]


@pytest.mark.parametrize("live", [True, False])
@on_asyncio
async def test_recorded_requests_equal_what_the_model_received_through_a_compaction(target, live):
    async with host(target) as log:
        store = TurnlogConversationStore(log)
        agent, sent = agent_that(
            *([calls("weather", "Faro")], ["one"], ["two"], ["three"]),
            instructions="Be brief",
            model_settings={"temperature": 0.5, "extra_headers": {"Authorization": "hush"}},
            capabilities=[RecordRequests(store), Summarize()],
        )
        if not live:
            with pytest.raises(turnlog.NotFound, match="Save the empty conversation"):
                await run(store, agent, "too soon", event_stream_handler=ignore)
            await store.save(Conversation(conversation_id="c"))
        for text in ("first", "second", "third"):
            options = {"compact": text == "second", "event_stream_handler": ignore}
            await (
                ask(log, agent, text, text, **options)
                if live
                else run(store, agent, text, **options)
            )
        requests = await log.read.requests("c")
        assert ("compaction", "So far, Faro") in said((await store.load("c")).messages)
        assert len(requests) == 4
        for request, (messages, info) in zip(requests, sent, strict=True):
            assert said(request.messages) == said(messages)
            if not live:
                unlinked = [{k: v for k, v in r.items() if k != "entry"} for r in request.messages]
                assert unlinked == messages
            assert request.settings["instructions"] == info.instructions
            schemas = [tool.parameters_json_schema for tool in info.function_tools]
            assert [tool["parameters"] for tool in request.settings["tools"]] == schemas
            assert request.settings["model_settings"] == {"temperature": 0.5}
        assert not holds(target, "hush")


@on_asyncio
async def test_an_input_with_an_image_reaches_the_model_and_loads_as_it_was_sent():
    picture = {"kind": "image-url", "url": "https://example.com/faro.png"}
    agent, sent = agent_that(["A beach"])
    async with host(":memory:") as log:
        result = await ask(log, agent, "r1", ["What is this?", picture])
        assert picture.items() <= said(sent[0][0])[0][1][1].items()
        assert (await TurnlogConversationStore(log).load("c")).messages == result.all_messages()
        assert len(await log.read.transcript("c")) == 2


@on_asyncio
async def test_a_stop_cancels_a_running_tool_and_the_next_turn_goes_on():
    async with host(":memory:") as log:

        async def slow(city: str) -> str:
            await log.cancel_turn("c", "r1")
            await asyncio.Event().wait()

        agent, sent = agent_that(["Checking", calls("slow", "Faro")], ["Sorry"], tools=[slow])
        assert await ask(log, agent, "r1", "Faro?") is None
        await ask(log, agent, "r2", "Well?")
        kinds = [kind for kind, _ in said(sent[-1][0])]
        assert kinds == ["user-prompt", "text", "tool-call", "tool-return", "user-prompt"]


@on_asyncio
async def test_a_translated_context_has_the_agents_system_prompt_within_its_bounds():
    agent, _ = agent_that(["one"], ["two"], system_prompt="Be brief")
    async with host(":memory:") as log:
        for text in ("first", "second"):
            await ask(log, agent, text, text)
        whole = ["Be brief", "first", "one", "second", "two"]
        for bounds in ({}, {"limit": 4}, {"budget": 4, "count": lambda _: 1}):
            context = await log.read.context("c", dialect="pydantic_ai", **bounds)
            texts = [part["content"] for message in context for part in message["parts"]]
            assert texts == ([whole[0], *whole[3:]] if bounds else whole)
        assert (await log.read.context("c", dialect="anthropic")).system == "Be brief"
