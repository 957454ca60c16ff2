"""A secret goes through each adapter, and each kind of erasure finds every copy of it."""

from typing import Annotated
from uuid import UUID

import pytest
from langchain_core.messages import AIMessage
from langgraph.graph import add_messages
from pydantic import BaseModel
from pydantic_ai import DeferredToolRequests, Tool

import turnlog
from tests.adapters.frameworks import test_openai_turns as openai_turns
from tests.adapters.frameworks import test_pydantic_turns as pydantic_turns
from tests.adapters.frameworks.adk_scripts import ANN, said
from tests.adapters.frameworks.agents_of import FRAMEWORKS, Mind, scripted
from tests.adapters.frameworks.openai_scripts import agent_that, calls, says
from tests.adapters.frameworks.support import holds, host, on_asyncio
from tests.adapters.frameworks.test_as_agent import followed, waiting
from tests.adapters.frameworks.test_langgraph_graphs import THREAD, chat
from tests.adapters.frameworks.test_pydantic_store import converse, exchange
from tests.support import user
from turnlog.adapters.frameworks import adk, claude_agent, langgraph, openai_agents, pydantic_ai

SECRET = "hunter2hunter2"
SAID = f'My "key" is {SECRET}.\n' + "Keep it safe. " * 20

# Each of these tells the secret, and gives the session's id, a way to load, and a way to delete.


async def openai_run(log):
    booking = calls("book", city="Faro")
    agent = agent_that(booking, says("Done"), tools=[openai_turns.book])
    session, context = openai_agents.TurnlogSession("s", log), openai_turns.Bookings([])
    options = {"context": context, "hooks": openai_agents.RecordRequests(session)}
    await openai_turns.ask(log, agent, "t", SAID, **options)

    async def load():
        await openai_turns.resume(log, agent, "t", approvals={booking[0].call_id: True}, **options)
        assert context.cities == ["Faro"]
        return agent.model.last_call.input

    return "s", load, None


async def pydantic_run(log):
    store = pydantic_ai.TurnlogConversationStore(log)
    agent, sent = pydantic_turns.agent_that(
        *(["Noted"], [pydantic_turns.calls("weather", "Faro")], ["Done"]),
        tools=[Tool(pydantic_turns.weather, requires_approval=True)],
        output_type=[str, DeferredToolRequests],
        capabilities=[pydantic_ai.RecordRequests(store)],
    )
    await pydantic_turns.ask(log, agent, "t0", SAID)
    await pydantic_turns.ask(log, agent, "t", "Faro?")

    async def load():
        await pydantic_turns.resume(log, agent, "t", Faro=True)
        return sent[-1], await store.load("c")

    return "c", load, lambda: store.delete("c")


async def pydantic_branches(log):
    store = pydantic_ai.TurnlogConversationStore(log)
    conversation = await converse(store, "c", "hello")
    conversation.messages += [exchange(SAID)[0], exchange("it")[1]]
    await store.save(conversation)
    cut = await store.branch("c", at=2, expected_revision=conversation.revision)
    [left] = (await store.read_record("c")).branches
    await store.branch("c", from_entry=left, expected_revision=cut.revision)
    return "c", lambda: store.load("c"), lambda: store.delete("c")


async def claude_transcript(log):
    store = claude_agent.TurnlogSessionStore(log)
    key = {"project_key": "p", "session_id": str(UUID(int=1))}
    await store.append(key, [{"type": "user", "uuid": "a", "message": user(SAID)}])

    async def load():
        await store.append(key, [{"type": "tag", "tag": "later"}])
        [summary] = await store.list_session_summaries("p")
        assert summary["data"]["first_prompt"]
        return summary, await store.load(key)

    return await store.session_id(key), load, lambda: store.delete(key)


async def adk_session(log):
    service, names = adk.TurnlogSessionService(log), ANN | {"session_id": "s"}
    await service.append_event(await service.create_session(**names), said(SAID))
    ways = lambda: service.get_session(**names), lambda: service.delete_session(**names)
    return "adk:shop:ann:s", *ways


class Note(BaseModel):
    text: str


class Noting(BaseModel):
    messages: Annotated[list, add_messages]
    note: Note | None = None


async def langgraph_fork(log):
    def note(state):
        return {"messages": [AIMessage("Noted")], "note": Note(text=state.messages[0].content)}

    graph = chat(saver := langgraph.TurnlogSaver(log), Noting, note)
    await graph.ainvoke({"messages": [user(SAID)]}, THREAD)
    first = await graph.aget_state(THREAD)
    for start in (THREAD, first.config):
        await graph.ainvoke({"messages": [user("more")]}, start)

    async def load():
        await graph.ainvoke({"messages": [user("again")]}, THREAD)
        return [snapshot.values async for snapshot in graph.aget_state_history(THREAD)]

    return "chat", load, lambda: saver.adelete_thread("chat")


def paused(framework):
    async def tell(log):
        agent = framework(mind := scripted(Mind(), "book", None))
        async with log.runner(agent) as runner:
            await runner.send("s", "t", user(SAID))

        async def load():
            async with log.runner(agent) as runner:
                await runner.answer(
                    "s", "t", pause=1, approvals={(await waiting(log))["book"]: True}
                )
                assert ((await followed(log, "t"))[1], mind.ran) == ("completed", {"book": 1})
            return mind.prompts[-1]

        return "s", load, None

    tell.__name__ = framework.__name__
    return tell


STORES = [pydantic_run, pydantic_branches, claude_transcript, adk_session, langgraph_fork]


@pytest.mark.parametrize(
    ("tell", "erasure"),
    [
        (tell, erasure)
        for tell in (openai_run, *STORES, *map(paused, FRAMEWORKS))
        for erasure in ("redact_text", "redact", "purge")
    ],
)
@on_asyncio
async def test_an_erased_secret_is_in_no_file_and_the_conversation_goes_on(tmp_path, tell, erasure):
    async with host(target := tmp_path / "log.db") as log:
        session_id, load, _ = await tell(log)
        assert holds(target, SECRET)
        if erasure == "purge":
            await log.purge(session_id, force=True)
        elif erasure == "redact_text":
            await log.redact_text(session_id, SECRET)
        else:
            [entry] = [e for e in await log.read.entries(session_id) if SECRET in repr(e.message)]
            await log.redact(session_id, entry.id)
        if erasure != "purge":
            loaded = repr(await load())
            assert "[redacted]" in loaded and SECRET not in loaded
        assert not holds(target, SECRET)


@pytest.mark.parametrize("held", [False, True])
@pytest.mark.parametrize("tell", STORES)
@on_asyncio
async def test_a_frameworks_delete_purges_unless_there_is_a_hold(tmp_path, tell, held):
    async with host(target := tmp_path / "log.db") as log:
        session_id, _, delete = await tell(log)
        if held:
            await log.hold(session_id)
        await delete()
        assert holds(target, SECRET) == held
        with pytest.raises(turnlog.Deleted):
            await log.read.session(session_id)


@pytest.mark.parametrize(
    ("named", "purged"),
    [("c", ["other"]), ("part", []), ("third", ["whole"]), ("third", ["c", "whole"])],
)
@pytest.mark.parametrize("by_run", [False, True])
@on_asyncio
async def test_a_redaction_reaches_forks_that_store_the_message_again(
    tmp_path, by_run, named, purged
):
    async with host(target := tmp_path / "log.db") as log:
        store = pydantic_ai.TurnlogConversationStore(log)
        if by_run:
            agent, _ = pydantic_turns.agent_that(["Hi"], ["Noted"])
            for text in ("hello", SAID):
                await pydantic_turns.ask(log, agent, text[:2], text)
        else:
            conversation = await converse(store, "c", "hello", scope="u1")
            conversation.messages += [exchange(SAID)[0], exchange("it")[1]]
            await store.save(conversation, scope="u1")
        await store.fork("c", at=3, new_conversation_id="part", scope="u1")
        await store.fork("c", new_conversation_id="whole", scope="u1")
        await store.fork("whole", new_conversation_id="other", scope="u2", source_scope="u1")
        await store.fork("other", new_conversation_id="third", scope="u3", source_scope="u2")
        assert (await log.redact_text("whole", SECRET, dry_run=True)).branches == ("other",)
        for name in purged:
            await log.purge(name)

        for text in ("First", "Second"):
            await log.redact(named, (await log.read.entries(named))[2].id, replacement=user(text))
            assert not holds(target, SECRET)

        for name in {"c", "part", "whole", "other", "third"} - {*purged}:
            loaded = await store.load(name)
            assert [each.parts[-1].content for each in loaded.messages[:3:2]] == ["hello", "Second"]
        await log.purge(named)
        assert (await log.read.verify()).ok


@on_asyncio
async def test_an_owners_handle_redacts_no_other_owners_fork(tmp_path):
    async with host(tmp_path / "log.db") as log:
        store = pydantic_ai.TurnlogConversationStore(log)
        await converse(store, "c", SAID, scope="u1")
        await store.fork("c", new_conversation_id="f", scope="u2", source_scope="u1")
        await log.for_owner("u1").redact("c", (await log.read.entries("c"))[0].id)
        assert [(await log.read.entries(id))[0].redacted for id in "cf"] == [True, False]


@on_asyncio
async def test_a_redaction_reaches_a_copied_thread(tmp_path):
    async with host(target := tmp_path / "log.db") as log:
        graph = chat(saver := langgraph.TurnlogSaver(log), node=lambda _: {"seen": [SAID]})
        await graph.ainvoke({"messages": [user(SAID)]}, THREAD)
        await saver.acopy_thread("chat", "copy")
        await log.redact("chat", (await log.read.entries("chat"))[0].id)
        assert not holds(target, SECRET)
        state = await graph.aget_state({"configurable": {"thread_id": "copy"}})
        assert state.values["messages"][0].content == "[redacted]"
