"""ADK's own `Runner` on turnlog, beside the same runs on its in-memory service."""

import json
import re

import pytest
from google.adk.agents import LlmAgent, ParallelAgent
from google.adk.models import BaseLlm, LlmResponse
from google.adk.runners import Runner
from google.adk.sessions import BufferedSessionService, InMemorySessionService
from google.adk.workflow import Workflow
from pydantic import BaseModel

from tests.adapters.frameworks.adk_scripts import ANN, Model, Shop, content
from tests.adapters.frameworks.support import (
    as_people_read_it,
    command,
    holds,
    host,
    in_order,
    on_asyncio,
)
from tests.adapters.frameworks.test_as_agent import followed
from turnlog.adapters.frameworks.adk import TurnlogSessionService, as_agent
from turnlog.domain.dialects import text_of

ID = "adk:shop:ann:s"
pytestmark = pytest.mark.filterwarnings(
    "ignore:ParallelAgent is deprecated", "ignore:.EXPERIMENTAL"
)


class Tip(BaseModel):
    fruit: str
    kilos: int = 1


class Echo(BaseLlm):
    """It says the user's word backwards, so that only its reply has that."""

    model: str = "scripted"

    async def generate_content_async(self, llm_request, stream=False):
        fruit = llm_request.contents[-1].parts[0].text[::-1]
        yield LlmResponse(content=content("model", json.dumps({"fruit": fruit})))


def comparable(value):
    """With each random id and each time replaced by the order in which it first appears."""
    text, seen = json.dumps(value, sort_keys=True, default=repr), {}
    varying = r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d{10}\.\d+"
    return re.sub(varying, lambda found: str(seen.setdefault(found[0], len(seen))), text)


async def go_shopping(service):
    shop = Shop(service, compact_every=3)
    runs = [await shop.ask("add pears"), await shop.ask("add <b>quinces</b>")]
    await shop.rewind(runs[-1])
    runs += [await shop.ask(words) for words in ("hello", "add figs", "buy figs")]
    runs += [await shop.confirm(runs[-1]), await shop.ask("add tea", "other", "bob")]
    session = await service.get_session(**ANN, session_id="s")
    yielded = [event.model_dump() for run in runs for event in run]
    return session, comparable([session.model_dump(), yielded, shop.model.sent])


@on_asyncio
async def test_tools_rewind_and_compaction_go_as_on_the_in_memory_service(target):
    _, expected = await go_shopping(InMemorySessionService())
    async with host(target) as log:
        session, found = await go_shopping(TurnlogSessionService(log))
        assert found == expected
        assert await log.read.recovery() == []
    assert session.state == {
        "basket": ["pears", "figs"],
        "answer": "All done",
        "user:last": "figs",
        "app:added": 4,
    }
    assert any(event.actions.rewind_before_invocation_id for event in session.events)
    assert any(event.actions.compaction for event in session.events)
    assert not holds(target, "fleeting")
    async with host(target) as log:
        assert await TurnlogSessionService(log).get_session(**ANN, session_id="s") == session


@on_asyncio
async def test_workflows_and_parallel_agents_go_as_on_the_in_memory_service(target):
    def shout(node_input: str):
        return {"loud": node_input.upper()}

    async def run(service):
        one, two, three = (LlmAgent(name=n, model=Model(), output_key=n) for n in "abc")
        roots = {
            "flow": {"node": Workflow(name="flow", edges=[("START", one, shout)])},
            "both": {"agent": ParallelAgent(name="both", sub_agents=[two, three])},
        }
        for name, root in roots.items():
            await service.create_session(**ANN, session_id=name)
            runner = Runner(app_name="shop", session_service=service, **root)
            asked = content("user", "hi")
            async for _ in runner.run_async(user_id="ann", session_id=name, new_message=asked):
                pass
        flow, both = [await service.get_session(**ANN, session_id=name) for name in roots]
        assert flow.events[-1].output == {"loud": "NOTED: HI"}
        return comparable(flow.model_dump()), both.state, sorted(e.author for e in both.events)

    async with host(target) as log:
        assert await run(TurnlogSessionService(log)) == await run(InMemorySessionService())


@on_asyncio
async def test_adks_write_buffer_can_stand_in_front(target):
    async with host(target) as log:
        buffered = BufferedSessionService(TurnlogSessionService(log))
        shop = Shop(buffered)
        await shop.ask("add pears")
        await shop.ask("add figs")
        await buffered.flush()
        session = await TurnlogSessionService(log).get_session(**ANN, session_id="s")
        assert (len(session.events), session.state["basket"]) == (8, ["pears", "figs"])


@on_asyncio
async def test_the_blocking_runner_works_from_its_own_thread_and_loop(tmp_path):
    async with host(tmp_path / "log.db") as log:
        runner = Shop(TurnlogSessionService(log)).runner
        for words in ("one", "two"):
            list(runner.run(user_id="ann", session_id="s", new_message=content("user", words)))
        stored = [text_of(message) for message in await log.read.transcript(ID)]
        assert stored == ["one", "Noted: one", "two", "Noted: two"]


@on_asyncio
async def test_a_conversation_reads_as_one_in_show_search_the_report_and_the_catalog(
    target, tmp_path
):
    async with host(target) as log:
        session, _ = await go_shopping(TurnlogSessionService(log))
        turns = await log.read.turns(ID)
        asked = [e for e in session.events if e.author == "user" and e.content]
        assert [turn.id for turn in turns] == [event.invocation_id for event in asked[:5]]
        spent = {"requests": 2, "input_tokens": 14, "output_tokens": 6, "total_tokens": 20}
        assert turns[0].usage == spent
        listed = (await log.read.catalog()).items
        assert [(item.id, item.owner, item.preview) for item in listed] == [
            ("adk:shop:bob:other", "bob", "All done"),
            (ID, "ann", "All done"),
        ]
        for words, hits in {"hello": 2, "groceries": 1, "artifact_delta": 0}.items():
            found = await log.read.search(words, owner="ann")
            assert [hit.session_id for hit in found.items] == [ID] * hits
    for text in as_people_read_it(target, ID, tmp_path):
        in_order(
            text,
            *("add pears", "in_basket", "All done", "quinces", f"Rewound to before {turns[1].id}"),
            *("Noted: hello", "Summary of earlier events: They want groceries", "bought"),
        )
        assert "artifact_delta" not in text
    assert "adk_state" not in command("list", target)


@on_asyncio
async def test_a_run_goes_on_after_every_event_is_redacted_and_a_rewind_still_holds(target):
    async with host(target) as log:
        shop = Shop(TurnlogSessionService(log))
        await shop.ask("add pears")
        await shop.rewind(await shop.ask("a mistake"))
        first, *others = await log.read.entries(ID)
        await log.redact(ID, first.id, replacement={"role": "user", "content": "a request"})
        for entry in others:
            await log.redact(ID, entry.id)
        await shop.ask("hello")
        sent = shop.model.sent[-1]
        texts = [each["parts"][0].get("text") for each in sent]
        assert texts == ["a request", None, None, "[redacted]", "hello"]
        assert "pears" not in repr(sent)


@on_asyncio
async def test_a_rewind_restores_the_state_that_a_redacted_event_set():
    async with host(":memory:") as log:
        shop = Shop(service := TurnlogSessionService(log))
        for item in ("pears", "figs"):
            await shop.ask(f"add {item}")
        for entry in (await log.read.entries(ID))[4:]:
            await log.redact(ID, entry.id)
        await shop.rewind(await shop.ask("add plums"))
        session = await service.get_session(**ANN, session_id=ID.rpartition(":")[2])
        assert session.state["basket"] == ["pears", "figs"]


@pytest.mark.parametrize("compact_every", [None, 2])
@on_asyncio
async def test_the_context_is_what_adk_sends_after_rewinds_and_compactions(compact_every):
    def words(contents):
        texts = (part.get("text", "tool") for each in contents for part in each["parts"])
        return [text.removeprefix("Summary of earlier events: ") for text in texts]

    async with host(":memory:") as log:
        shop, runs = Shop(TurnlogSessionService(log), compact_every=compact_every), []
        for step in ("one", "add pears", 1, "two", "three", "four", "add figs", 4, 2, "five"):
            if isinstance(step, int):
                await shop.rewind(runs[step])
                continue
            context = await log.read.context(ID, dialect="gemini") if runs else []
            runs.append(await shop.ask(step))
            sent = shop.model.sent[-2 if step.startswith("add") else -1]
            assert [*words(context), step] == words(sent)


@pytest.mark.parametrize("key", ["answer", "user:answer", "app:answer", "an ~ odd one"])
@pytest.mark.parametrize("schema", [None, Tip])
@on_asyncio
async def test_a_redacted_reply_goes_from_the_state_that_its_output_key_set(tmp_path, key, schema):
    agent = LlmAgent(name="clerk", model=Echo(), output_key=key, output_schema=schema)
    async with host(target := str(tmp_path / "log.db")) as log:
        shop = Shop(service := TurnlogSessionService(log))
        shop.runner = Runner(
            app_name="shop", agent=agent, session_service=service, auto_create_session=True
        )
        await shop.ask("ecniuq")
        await shop.rewind(await shop.ask("mulp"))
        assert holds(target, "quince")
        await log.redact(ID, (await log.read.entries(ID))[1].id)
        assert holds(target, "plum") and not holds(target, "quince")
        state = (await service.get_session(**ANN, session_id="s")).state
        if ":" in key:
            assert "plum" in str(state[key])
        else:
            assert state[key] == (
                {"fruit": "[redacted]", "kilos": None} if schema else "[redacted]"
            )
        assert (await log.read.verify()).ok


@on_asyncio
async def test_an_equal_reply_keeps_its_own_copy_in_the_state():
    async with host(":memory:") as log:
        shop = Shop(service := TurnlogSessionService(log))
        for _ in range(2):
            await shop.ask("hello")
        await log.redact(ID, (await log.read.entries(ID))[1].id)
        assert (await service.get_session(**ANN, session_id="s")).state["answer"] == "Noted: hello"


@on_asyncio
async def test_a_runners_agent_keeps_no_parsed_copy_of_a_redacted_reply(tmp_path):
    agent = as_agent(LlmAgent(name="clerk", model=Echo(), output_key="tip", output_schema=Tip))
    async with host(target := str(tmp_path / "log.db")) as log, log.runner(agent) as runner:
        await runner.send("s", "t", {"role": "user", "content": "ecniuq"})
        await followed(log, "t")
        assert "quince" in str(await log.read.state("s"))
        await log.redact("s", (await log.read.entries("s"))[1].id)
        assert not holds(target, "quince")


@pytest.mark.parametrize(("key", "is_reached"), [("user:answer", True), ("app:answer", False)])
@on_asyncio
async def test_an_owners_redaction_reaches_the_users_state_and_not_the_apps(
    target, key, is_reached
):
    agent = LlmAgent(name="clerk", model=Echo(), output_key=key)
    async with host(target) as log:
        shop = Shop(service := TurnlogSessionService(log))
        shop.runner = Runner(
            app_name="shop", agent=agent, session_service=service, auto_create_session=True
        )
        await shop.ask("mulp")
        await log.purge_owner("ann")
        await shop.ask("ecniuq")
        again = f"{ID}~2"
        await log.for_owner("ann").redact(again, (await log.read.entries(again))[1].id)
        state = (await service.get_session(**ANN, session_id="s")).state
        assert (state[key] == "[redacted]") == is_reached
