"""A string that is erased is in no table, no file and none of the server's records."""

import json
import re
from pathlib import Path

import pytest

import turnlog
from tests.domain.provider_types import validate
from tests.domain.providers import PROVIDERS, sound_conversation
from tests.support import assistant, call, converse, is_postgres, result, sql, user
from turnlog.adapters.sql.tables import PRIMARY
from turnlog.domain.dialects import structure
from turnlog.domain.values.secrets import Scrubber

SECRET = 'zq"é-hunter2'
KINDS = {"messages", "summaries", "details", "notes", "thoughts", "state", "requests", "reasons"}
KINDS |= {"usage", "unsent", "deltas"}


async def spread(log):
    """Put the secret into every kind of stored text."""
    said = f"My key is {SECRET}."
    await log.create_session("s", owner="ana", title=said, metadata={"about": said})
    await log.spawn_child("s", "child", title=said)
    async with log.turn("s", "t1", user(said), notes={"n": said}) as turn:
        turn.usage = {"label": said}
        asking = call("c")
        asking["tool_calls"][0]["function"]["arguments"] = json.dumps({"key": SECRET})
        await log.append("s", [asking, result("c"), assistant(said)])
        await log.record_request("s", [user(json.dumps([said]))], settings={"system": said})
    await log.append("child", [user(said)])
    await log.compact("s", user(said), through_turn="t1")
    await log.retry("s", "t1", "again")
    await log.cancel_turn("again", (await log.read.turns("again"))[0].id, reason=said)
    await log.think("s", said, agent="a")
    for value in ([said], {"now": said}):
        await log.put_state("s", {"v": value})
    await log.update_session("s", title=said, key="changes-nothing")
    await log.save_input("s", {"text": said}, revision=0)
    await log.admit_turn("s", "t2", user("Say it"))
    for name in ("queued", "retracted"):
        await log.admit_turn("s", name, user(said), queue=True)
    await log.retract_turn("s", "retracted")
    for piece in ('It is zq"é-hun', {"progress": said}, "ter2, I think."):
        await log.emit("s", "t2", piece)


def stored(target):
    if not is_postgres(target):
        target = Path(target)
        return b"".join(
            f.read_bytes() for f in target.parent.glob(f"{target.name}*") if f.is_file()
        )
    return repr([sql(target, f"SELECT * FROM {table.name}") for table in PRIMARY]).encode()


async def test_a_string_goes_from_wherever_it_went(log, target):
    await spread(log)
    before = await log.read.position()
    rehearsed = await log.redact_text("s", SECRET, dry_run=True)
    assert (set(rehearsed.counts), await log.read.position()) == (KINDS, before)
    assert (await log.redact_text("again", SECRET, key="k")).counts == rehearsed.counts
    assert not (await log.redact_text("again", SECRET, key="k")).created
    assert not re.search(rb"hunter2|-hun", stored(target))
    await log.finish_turn("s", "t2")
    said = "My key is [redacted]."
    transcript = await log.read.transcript("s")
    assert transcript[0] == user(said) == (await log.read.at(before).transcript("again"))[0]
    assert json.loads(transcript[1]["tool_calls"][0]["function"]["arguments"]) == {
        "key": "[redacted]"
    }
    assert transcript[-2:] == [assistant("It is [redacted], I think."), user(said)]
    assert (await log.read.session("s")).metadata == {"about": said}
    assert (await log.read.catalog()).items[0].title == said
    assert (await log.read.state("s"))[0].value == {"now": said}
    assert (await log.think("s", "next", agent="a")).thoughts == [said, "next"]
    assert (await log.read.verify()).ok
    await log.purge("s", force=True)
    assert b"My key" not in stored(target)
    assert (await log.read.verify()).ok


@pytest.mark.parametrize("erase", ["purge", "purge_owner"])
async def test_a_purge_leaves_none_of_it(log, target, erase):
    await spread(log)
    assert b"hunter2" in stored(target)
    await (log.purge("s", force=True) if erase == "purge" else log.purge_owner("ana"))
    assert not re.search(rb"hunter2|-hun", stored(target))


async def test_postgres_shows_and_logs_no_text(postgres):
    target = postgres.new_log()
    async with turnlog.open(target) as log:
        await spread(log)
        sql(target, "ALTER TABLE turnlog_bodies ADD CHECK (position < 0) NOT VALID")
        with pytest.raises(turnlog.TurnlogError):
            await log.append("child", [user(SECRET)])
        sql(target, "ANALYZE")
        shown = sql(
            target, "SELECT query FROM pg_stat_activity UNION SELECT s::text FROM pg_stats s"
        )
    assert "violates check constraint" in (logged := (postgres.folder / "server.log").read_text())
    assert "hunter2" not in repr(shown) + logged


async def test_a_retracted_input_can_be_redacted(log, target):
    await log.create_session("s")
    await log.admit_turn("s", "t", user("Go"))
    await log.admit_turn("s", "q", user(SECRET), queue=True)
    await log.retract_turn("s", "q")
    await log.redact("s", (await log.read.turn("s", "q")).input_id)
    assert b"hunter2" not in stored(target)


async def test_a_branch_shares_the_redaction_and_its_hold_stops_it(log):
    await log.create_session("s")
    await converse(log, "s", "hunter2")
    await log.branch("s", "hunter2", "b")
    await log.append("b", [user("later")])
    await log.hold("b")
    with pytest.raises(turnlog.Held):
        await log.redact_text("s", "hunter2")
    await log.release("b")
    assert (await log.redact_text("s", "hunter2", replacement="X")).branches == ("b",)
    await log.purge("s")
    assert all("X" in message["content"] for message in (await log.read.transcript("b"))[:2])


@pytest.mark.parametrize("text", ["", " ", "red", None])
async def test_text_that_cannot_be_erased_is_refused(log, text):
    with pytest.raises(turnlog.InvalidInput):
        await log.redact_text("s", text)


def test_structure_is_not_text():
    block = {"type": "user", "id": "user", "name": "user", "input": {"name": "user", "id": "user"}}
    message = {"role": "user", "user": "a user", "content": [block]}
    after = json.loads(Scrubber(["user"], "X").json(json.dumps(message), structure.message))
    block = block | {"input": {"name": "X", "id": "X"}}
    assert after == {"role": "user", "user": "a X", "content": [block]}


async def test_any_key_of_a_users_own_data_may_hold_the_secret():
    def own(text):
        data = {"type": "card", "id": text, "rows": [{"type": text, "role": text, "kind": text}]}
        named = {"tool_name": "look", "tool_call_id": "c"}
        bedrock = {"toolUseId": "c", "content": [{"json": data}]}
        vercel = {"type": "tool-result", "output": {"type": "json", "value": [data]}}
        return data, [
            assistant([{"type": "tool_use", "id": "c", "name": "look", "input": data}]),
            {"kind": "request", "parts": [{"part_kind": "tool-return", **named, "content": data}]},
            {"role": "user", "parts": [{"function_response": {"name": "look", "response": data}}]},
            user([{"toolResult": bedrock}]),
            {"role": "tool", "content": [vercel]},
            {"type": "tool", "tool_call_id": "c", "content": "", "artifact": [data]},
            {"role": "user", "metadata": data, "parts": [{"type": "data-card", "data": data}]},
        ]

    async with turnlog.open(":memory:") as log:
        data, messages = own("hunter2")
        await log.create_session("s", metadata=data)
        await log.append("s", messages, notes=[data] * len(messages))
        await log.put_state("s", {"mine": data, "adk/state": data})
        await log.save_input("s", data, revision=0)

        await log.redact_text("s", "hunter2")

        data, messages = own("[redacted]")
        entries = await log.read.entries("s")
        assert [(each.message, each.notes) for each in entries] == [(m, data) for m in messages]
        assert [each.value for each in await log.read.state("s")] == [data, data]
        assert (await log.read.session("s")).metadata == data
        assert "hunter2" not in repr(await log.read.input("s"))


@pytest.mark.parametrize("name", PROVIDERS)
def test_a_providers_own_words_stay_in_its_messages(name):
    words = "text tool call json user assistant function result success complete 202 messages"
    scrubber = Scrubber(words.split(), "X")
    texts = map(json.dumps, sound_conversation(PROVIDERS[name]))
    scrubbed = [json.loads(scrubber.json(text, structure.message) or text) for text in texts]
    if not name.startswith("vercel"):  # Its types are not in Python.
        validate(name, scrubbed)
