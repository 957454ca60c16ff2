"""What turnlog 1.0.0 stored through the three stores loads, lists and goes on."""

import json

import pytest

from tests.adapters.frameworks.release_1.write import CONVERSATIONS, HERE, MAIN, converse, readings
from tests.adapters.frameworks.support import command, host, on_asyncio
from turnlog.adapters.frameworks.claude_agent import TurnlogSessionStore
from turnlog.adapters.frameworks.pydantic_ai import TurnlogConversationStore

EXPECTED = json.loads((HERE / "readings.json").read_text())


@pytest.fixture
def restored(target):
    command("restore", target, HERE / "export.jsonl")
    return target


@on_asyncio
async def test_it_reads_as_it_did_and_takes_more(restored):
    async with host(restored) as log:
        found = await readings(log)
        for name in CONVERSATIONS:  # A later Pydantic AI has more fields.
            found[name]["record"] = {n: found[name]["record"][n] for n in EXPECTED[name]["record"]}
        assert found == EXPECTED

        store, claude = TurnlogConversationStore(log), TurnlogSessionStore(log)
        for name in CONVERSATIONS:
            await converse(store, name, "more")
        await claude.append(MAIN, [{"type": "user", "uuid": "a"}, {"type": "tag", "tag": "ci"}])

        later = await readings(log)
        for name in CONVERSATIONS:
            before, after = EXPECTED[name], later[name]
            assert after["lines"][0][:-2] == before["lines"][0]
            assert after["lines"][1:] == before["lines"][1:]
            for field in ("title", "metadata", "scope", "forked_from"):
                assert after["record"][field] == before["record"][field]
            usage = [each["record"]["usage"]["requests"] for each in (before, after)]
            assert usage[1] == usage[0] + 1
        assert later["listed"][0] == CONVERSATIONS[::-1]
        [summary] = later["summaries"]
        assert summary["data"] == EXPECTED["summaries"][0]["data"] | {"tag": "ci"}
        assert len(later["claude"][0]) == 3
