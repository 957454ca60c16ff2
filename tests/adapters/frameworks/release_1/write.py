"""Wrote the two files beside it, when run with turnlog 1.0.0. They never change."""

import asyncio
import json
from pathlib import Path

from pydantic import TypeAdapter
from pydantic_ai import messages as m
from pydantic_ai.conversation import Conversation
from pydantic_core import to_jsonable_python

import turnlog
from turnlog.adapters.frameworks.claude_agent import TurnlogSessionStore
from turnlog.adapters.frameworks.openai_agents import TurnlogSession
from turnlog.adapters.frameworks.pydantic_ai import TurnlogConversationStore

HERE = Path(__file__).parent
MAIN = {"project_key": "shop", "session_id": "s"}
SUBAGENT = MAIN | {"subpath": "subagents/agent-1"}
CONVERSATIONS = ["trip", "fork", "copy", "again", "reused"]


async def readings(log):
    """All that the three stores give, as JSON."""
    store, claude = TurnlogConversationStore(log), TurnlogSessionStore(log)
    found = {
        "openai": await TurnlogSession("openai", log).get_items(),
        "claude": [await claude.load(key) for key in (MAIN, SUBAGENT)],
        "summaries": await claude.list_session_summaries("shop"),
        "subkeys": await claude.list_subkeys(MAIN),
        "listed": [
            [record.conversation_id for record in await store.list_conversations(**filters)]
            for filters in ({}, {"scope": "u1"}, {"limit": 2})
        ],
    }
    for name in CONVERSATIONS:
        record = await store.read_record(name)
        lines = [await store.read_history(tip) for tip in [record.head_id, *record.branches]]
        found[name] = {
            "record": TypeAdapter(type(record)).dump_python(record, mode="json"),
            "lines": [[[e.id, e.message.parts[0].content] for e in line] for line in lines],
        }
    return to_jsonable_python(found)


async def converse(store, name, *texts, scope=None):
    conversation = await store.load(name) or Conversation(conversation_id=name)
    for text in texts:
        asked, answer = m.UserPromptPart(text), m.TextPart(f"re {text}")
        conversation.messages += [m.ModelRequest([asked]), m.ModelResponse([answer])]
        conversation.usage.requests += 1
        await store.save(conversation, scope=scope)
    return conversation


async def write(log):
    await TurnlogSession("openai", log).add_items([{"role": "user", "content": "Hello"}])

    claude, prompt = TurnlogSessionStore(log), {"role": "user", "content": "Fix the build"}
    await claude.append(MAIN, [{"type": "user", "uuid": "a", "message": prompt}])
    await claude.append(MAIN, [{"type": "custom-title", "customTitle": "Build"}])
    await claude.append(SUBAGENT, [{"type": "user", "uuid": "b", "message": prompt}])
    [turn] = await log.read.turns("claude/shop/s")
    await log.branch("claude/shop/s", turn.id, "claude/shop/copy")

    store = TurnlogConversationStore(log)
    trip = await converse(store, "trip", "a", "left", scope="u1")
    await store.branch("trip", at=2, expected_revision=trip.revision)
    await converse(store, "trip", "b")
    await store.update("trip", title="Lisbon", metadata={"model": "small"})
    await store.fork("trip", at=2, new_conversation_id="fork")
    first, second = await log.read.turns("trip")
    await log.branch("trip", first.id, "copy")
    retry = await log.retry("trip", second.id, "again")
    await log.finish_turn("again", retry.turn_id)
    await converse(store, "reused", "old")
    await store.delete("reused")
    await converse(store, "reused", "new")


async def main():
    async with turnlog.open(":memory:") as log:
        await write(log)
        (HERE / "readings.json").write_text(json.dumps(await readings(log), indent=1) + "\n")
        with (HERE / "export.jsonl").open("wb") as file:
            await log.read.export(file)


if __name__ == "__main__":
    asyncio.run(main())
