import asyncio
import json
import random
from contextlib import AsyncExitStack
from uuid import UUID

import claude_agent_sdk as sdk
import pytest
from claude_agent_sdk.testing import run_session_store_conformance, session_store_conformance

import turnlog
from tests.adapters.frameworks.support import (
    as_people_read_it,
    holds,
    host,
    in_order,
    lose_next_answer,
    on_asyncio,
    watch_reads,
)
from tests.support import SAMPLES, needs_samples
from turnlog.adapters.frameworks.claude_agent import TurnlogSessionStore

KEY = {"project_key": "shop", "session_id": "s"}
SUB = KEY | {"subpath": "subagents/agent-1"}


def entry(uuid, **fields):
    return {"type": "x", "uuid": uuid, **fields}


def exchange():
    """A prompt, a tool call with its result, an answer and a second prompt, as the CLI has them."""
    use = {"type": "tool_use", "id": "t1", "name": "Bash", "input": {"command": "ls"}}
    said = [
        ("user", "What is in this folder?"),
        ("assistant", [use]),
        ("user", [{"type": "tool_result", "tool_use_id": "t1", "content": "notes.txt"}]),
        ("assistant", [{"type": "text", "text": "Just one file"}]),
        ("user", "Thank you"),
    ]
    uuids = [None, *(str(UUID(int=n + 1)) for n in range(len(said)))]
    return [
        entry(uuids[n + 1], type=role, parentUuid=uuids[n], message={"role": role, "content": text})
        for n, (role, text) in enumerate(said)
    ]


@on_asyncio
async def test_the_sdks_conformance_suite_passes_with_nothing_skipped(new_target):
    async with AsyncExitStack() as stack:

        async def make_store():
            return TurnlogSessionStore(await stack.enter_async_context(host(new_target())))

        store = await make_store()
        for method in session_store_conformance._OPTIONAL_METHODS:
            assert session_store_conformance._has_optional(store, method, frozenset())
        await run_session_store_conformance(make_store)


async def test_random_operations_on_two_hosts_give_what_the_sdks_own_store_gives(log, target):
    rng, theirs = random.Random(0), sdk.InMemorySessionStore()
    async with turnlog.open(target) as other:
        stores = [TurnlogSessionStore(log), TurnlogSessionStore(other)]
        for step in range(120):
            main = {"project_key": rng.choice(["p", "p" * 300]), "session_id": rng.choice("ab")}
            key = main | rng.choice([{}, {}, {"subpath": "x/1"}, {"subpath": "x/1~2"}])
            ours, stored = rng.choice(stores), theirs.get_entries(key)
            if rng.random() < 0.2:
                await ours.delete(key)
                await theirs.delete(key)
            else:
                fresh = [entry(f"u{step}", gitBranch=f"b{step}"), {"type": "tag", "tag": "t"}]
                await ours.append(key, [e for e in stored[:2] if "uuid" in e] + fresh)
                await theirs.append(key, fresh)
            assert await described(rng.choice(stores), main, key) == await described(
                theirs, main, key
            )


async def described(store, main, key):
    summaries = await store.list_session_summaries(main["project_key"])
    data = {summary["session_id"]: summary["data"] for summary in summaries}
    return await store.load(key), await store.list_subkeys(main), data


@on_asyncio
async def test_a_resent_entry_is_stored_once_whichever_host_gets_it(target):
    marker = {"type": "mode"}
    async with host(target) as one, turnlog.open(target) as other:
        stores = [TurnlogSessionStore(log) for log in [one, other] * 3]
        await asyncio.gather(*(s.append(KEY, [entry("a"), entry("b"), entry("a")]) for s in stores))
        await stores[0].append(KEY, [marker, entry("b", changed=True), entry("c"), marker])
    async with host(target) as log:
        store = TurnlogSessionStore(log)
        await store.append(KEY, [entry("c"), entry("a")])
        assert await store.load(KEY) == [entry("a"), entry("b"), marker, entry("c"), marker]


@on_asyncio
async def test_overlapping_appends_keep_the_order_of_their_calls_and_read_no_transcript():
    async with host(":memory:") as log:
        store, reads = TurnlogSessionStore(log), watch_reads(log)
        batches = [exchange(), *([entry(str(n))] for n in range(20))]
        await asyncio.gather(*(store.append(KEY, batch) for batch in batches))
        await store.list_session_summaries("shop")
        assert reads == []
        assert await store.load(KEY) == [e for batch in batches for e in batch]


@pytest.mark.parametrize("landed", [True, False])
async def test_a_commit_that_goes_unanswered_counts_once(log, landed):
    store = TurnlogSessionStore(log)
    for key in (KEY, SUB):
        lose_next_answer(log, landed=landed)
        await store.append(key, [{"type": "mode"}])
        assert await store.load(key) == [{"type": "mode"}]
    lose_next_answer(log, landed=landed)
    await store.delete(KEY)
    assert await store.load(KEY) is None


async def test_a_deleted_key_can_be_used_again_and_its_old_sessions_stay_deleted(log):
    store, old = TurnlogSessionStore(log), []
    for number in range(7):
        await store.delete(KEY)
        await store.append(KEY, [entry("same", number=number)])
        assert await TurnlogSessionStore(log).load(KEY) == [entry("same", number=number)]
        old.append(await store.session_id(KEY))
    assert old[:3] == ["claude/shop/s", "claude/shop/s~2", "claude/shop/s~3"]
    for session_id in old[:-1]:
        with pytest.raises(turnlog.Deleted):
            await log.read.session(session_id)


async def test_keys_that_look_alike_or_fit_no_id_stay_apart():
    names = [("a/b", "c"), ("a", "b/c"), ("a", "b"), ("a", "b~2"), ("", "\0"), ("\ud800", "")]
    names += [("p" * 400, "s" * 400), ("p" * 400, "s" * 401)]
    keys = [{"project_key": project, "session_id": session} for project, session in names]
    async with host(":memory:") as log:
        store = TurnlogSessionStore(log)
        await store.append(keys[2], [entry("old")])
        await store.delete(keys[2])
        every = [*keys, *(key | {"subpath": "c" * n} for key in keys for n in (1, 500))]
        for number, key in enumerate(every):
            await store.append(key, [entry(str(number))])
        assert [await store.load(k) for k in every] == [[entry(str(n))] for n in range(len(every))]
        listed = {found["session_id"] for found in await store.list_sessions("a")}
        assert listed == {"b/c", "b", "b~2"}
        assert await store.list_subkeys(keys[-1]) == ["c", "c" * 500]


async def test_bad_entries_are_refused_whole_and_can_be_sent_again():
    async with host(":memory:") as log:
        store = TurnlogSessionStore(log)
        for bad in ("text", entry("b", score=float("nan"))):
            with pytest.raises(turnlog.InvalidInput):
                await store.append(KEY, [entry("a"), bad])
        with pytest.raises(turnlog.InvalidInput, match="subpath"):
            await store.append(KEY | {"subpath": ""}, [entry("a")])
        assert await log.read.position() == 0
        await store.append(KEY, [entry("a")])
        assert await store.load(KEY) == [entry("a")]


async def test_a_purge_erases_entries_summaries_and_subagents(log, target):
    store = TurnlogSessionStore(log)
    await store.append(KEY, [*exchange(), {"type": "custom-title", "customTitle": "marmalade"}])
    await store.append(KEY, [{"type": "custom-title", "customTitle": "renamed"}])
    await store.append(SUB, [entry("a", text="quince")])
    words = ["in this folder", "marmalade", "quince"]
    assert all(holds(target, word) for word in words)
    await log.purge(await store.session_id(KEY))
    assert not any(holds(target, word) for word in words)
    assert (await store.load(KEY), await store.list_sessions("shop")) == (None, [])


@pytest.mark.parametrize(
    ("key", "late"),
    [
        (KEY, exchange()[-1:]),
        (KEY, [{"type": "mode"}, *exchange()[2:]]),
        (KEY, [entry("b", parentUuid=None, logicalParentUuid="a")]),
        (KEY, [{"type": "last-prompt", "lastPrompt": "Thank you"}]),
        (SUB, [entry("b", parentUuid="a")]),
        (SUB, [entry("b", parentUuid=None, isSidechain=True)]),
    ],
)
async def test_a_late_append_after_a_purge_revives_nothing(key, late):
    async with host(":memory:") as log:
        store = TurnlogSessionStore(log)
        await store.append(KEY, exchange()[:-1])
        await log.purge(await store.session_id(KEY))
        position = await log.read.position()
        with pytest.raises(turnlog.Deleted, match="not stored"):
            await store.append(key, late)
        assert (await log.read.position(), await store.list_sessions("shop")) == (position, [])
        await store.append(KEY, exchange())
        assert await store.load(KEY) == exchange()


async def test_a_transcript_that_was_never_deleted_may_begin_in_the_middle():
    async with host(":memory:") as log:
        store = TurnlogSessionStore(log)
        await store.append(KEY, exchange()[2:])
        assert await store.load(KEY) == exchange()[2:]


@on_asyncio
async def test_the_sdks_functions_work_after_a_restart_and_the_session_reads_well(target, tmp_path):
    folder, session_id = str(tmp_path), str(UUID(int=99))
    key = {"project_key": sdk.project_key_for_directory(folder), "session_id": session_id}
    async with host(target) as log:
        await TurnlogSessionStore(log).append(key, exchange())
    async with host(target) as log:
        store = TurnlogSessionStore(log)
        await sdk.rename_session_via_store(store, session_id, "Folder tour", directory=folder)
        [listed] = await sdk.list_sessions_from_store(store, directory=folder)
        assert (listed.summary, listed.first_prompt) == ("Folder tour", "What is in this folder?")
        fork = await sdk.fork_session_via_store(store, session_id, directory=folder)
        forked = await sdk.get_session_messages_from_store(store, fork.session_id, directory=folder)
        assert [found.message for found in forked] == [e["message"] for e in exchange()]

        stored_as = await store.session_id(key)
        assert [turn.start for turn in await log.read.turns(stored_as)] == [0, 4]
        [item] = [item for item in (await log.read.catalog()).items if item.id == stored_as]
        assert (item.title, item.preview) == ("Folder tour", "Thank you")
    for text in as_people_read_it(target, stored_as, tmp_path):
        in_order(text, "in this folder?", "Bash", "notes.txt", "Just one file", "Thank you")
        assert "parentUuid" not in text


async def test_injected_text_opens_a_turn_only_if_it_is_the_first_to_be_answered(log):
    def said(role, text):
        return entry(None, type=role, message={"role": role, "content": text})

    store, done = TurnlogSessionStore(log), said("assistant", "Done")
    model, review = (
        said("user", f"<command-name>/{c}</command-name>") for c in ("model", "review")
    )
    await store.append(KEY, [model, said("user", "<local-command-stdout>Set"), review, done])
    await store.append(KEY, [said("user", "[Request interrupted by user]"), done])
    await store.append(KEY, [said("user", "Thank you"), done])
    assert [turn.start for turn in await log.read.turns(await store.session_id(KEY))] == [2, 6]


@needs_samples
async def test_a_real_transcript_comes_back_unchanged(log):
    lines = (SAMPLES / "claude-code/claude_session.jsonl").read_text().splitlines()
    entries, store = [json.loads(line) for line in lines], TurnlogSessionStore(log)
    for start in range(0, len(entries), 7):
        await store.append(KEY, entries[start : start + 7])
    assert await store.load(KEY) == entries
    [summary] = await store.list_session_summaries("shop")
    assert summary["data"] == sdk.fold_session_summary(None, KEY, entries)["data"]


async def test_a_subagent_is_listed_whatever_its_metadata_becomes():
    async with host(":memory:") as log:
        store, key = TurnlogSessionStore(log), KEY | {"subpath": "subagents/a"}
        await store.append(key, [{"type": "user", "uuid": "a"}])
        await log.update_session(await store.session_id(key), metadata={}, title="Mine")
        assert await store.list_subkeys(KEY) == ["subagents/a"]
