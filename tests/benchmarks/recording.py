"""The bytes that recording every request adds to a log, through each framework's real runner."""

import asyncio
import os
import sqlite3
from contextlib import closing

import agents
import pydantic_ai
from agents.testing import ScriptedModel, assistant_message
from pydantic_ai.conversation import Conversation
from pydantic_ai.models.function import FunctionModel

import turnlog
from tests.benchmarks.measuring import message, scratch, short, table
from turnlog.adapters.frameworks import openai_agents as openai_adapter
from turnlog.adapters.frameworks import pydantic_ai as pydantic_adapter

TURNS = 200
INSTRUCTIONS = "Answer as a travel guide would. " * 60


def _text(number):
    """Distinct, since a request may refer to any equal message."""
    return f"{number:04}{message(number)['content'][4:]}"


async def _weather(city: str) -> str:
    """Today's weather in a city."""
    return "Sunny"


async def _openai(log, number, live, record):
    model = ScriptedModel([[assistant_message(_text(2 * number + 1), item_id=f"m{number}")]])
    tools = [agents.function_tool(_weather)]
    agent = agents.Agent(name="guide", model=model, instructions=INSTRUCTIONS, tools=tools)
    session = openai_adapter.TurnlogSession("s", log)
    hooks = openai_adapter.RecordRequests(session) if record else None
    if not live:
        await agents.Runner.run(agent, _text(2 * number), session=session, hooks=hooks)
        return
    async with log.turn("s", f"t{number}", {"role": "user", "content": _text(2 * number)}) as turn:
        await openai_adapter.run_turn(agent, turn, session, hooks=hooks)


async def _pydantic(log, number, live, record):
    async def reply(*_):
        return pydantic_ai.ModelResponse([pydantic_ai.TextPart(_text(2 * number + 1))])

    async def stream(*_):
        yield _text(2 * number + 1)

    store = pydantic_adapter.TurnlogConversationStore(log)
    agent = pydantic_ai.Agent(
        FunctionModel(reply, stream_function=stream),
        instructions=INSTRUCTIONS,
        tools=[_weather],
        capabilities=[pydantic_adapter.RecordRequests(store)] if record else [],
    )
    limits = {"usage_limits": pydantic_ai.UsageLimits(request_limit=None)}
    if not live:
        conversation = await store.load("s") or Conversation(conversation_id="s")
        await store.save(await agent.run(_text(2 * number), conversation=conversation, **limits))
        return
    async with log.turn("s", f"t{number}", {"role": "user", "content": _text(2 * number)}) as turn:
        await pydantic_adapter.run_turn(agent, turn, store, "s", **limits)


def _sizes(run, live, record):
    """The log's size without free pages, after half of the turns and after all."""

    async def converse(path, numbers):
        async with turnlog.open(path) as log:
            await log.create_session("s")
            for number in numbers:
                await run(log, number, live, record)
            assert len(await log.read.requests("s")) == (numbers.stop if record else 0)

    with scratch() as folder:
        for numbers in (range(TURNS // 2), range(TURNS // 2, TURNS)):
            asyncio.run(converse(folder / "log.db", numbers))
            with closing(sqlite3.connect(folder / "log.db")) as connection:
                connection.execute("VACUUM")
            yield (folder / "log.db").stat().st_size


def recording(results):
    agents.set_tracing_disabled(True)
    os.environ.update(OTEL_SDK_DISABLED="true", PYDANTIC_AI_NO_BANNER="1")
    rows = []
    for name, run, live in [
        ("OpenAI Agents, `run_turn`", _openai, True),
        ("OpenAI Agents, `Runner.run`", _openai, False),
        ("Pydantic AI, `run_turn`", _pydantic, True),
        ("Pydantic AI, `agent.run` and `save`", _pydantic, False),
    ]:
        pairs = zip(_sizes(run, live, True), _sizes(run, live, False), strict=True)
        half, whole = (recorded - plain for recorded, plain in pairs)
        figures = whole / TURNS, half / (TURNS // 2), (whole - half) / (TURNS // 2)
        rows.append((name, *map(short, figures)))
        results.at_most(f"Bytes that recording adds to a turn: {name}", figures[0], 1000, " B")
    header = ["Run by", f"All {TURNS} turns", "The first half", "The second half"]
    table("Bytes that recording its request adds to a turn, on SQLite", header, rows)
