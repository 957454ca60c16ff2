"""What a search finds. Each test runs by scan, by index, and with an index that lags."""

import json
import random
from itertools import count

import pytest

import turnlog
from tests.support import assistant, converse, result, system, user
from turnlog import Deleted, InvalidInput, NotFound
from turnlog.adapters.followers.indexing import Indexer


@pytest.fixture(params=["scan", "index", "lagging"])
async def find(request, log, monkeypatch):
    """Searches `log` through every page, and gives each hit's session and snippet."""
    monkeypatch.setattr(Indexer, "wake", lambda self: None)
    if request.param != "scan":
        await log.enable_search_index()

    async def search(query, *, read=log.read, **within):
        if request.param == "index":
            await log.enable_search_index()
        whole = await read.search(query, limit=1000, **within)
        paged, cursor = [], None
        for _ in whole.items or [None]:
            page = await read.search(query, limit=1, cursor=cursor, **within)
            paged, cursor = paged + page.items, page.cursor
        assert (paged, cursor) == (whole.items, None)
        for hit in whole.items:
            if hit.entry_id is not None:
                assert hit.entry_id in [entry.id for entry in await read.entries(hit.session_id)]
        return [(hit.session_id, hit.snippet) for hit in whole.items]

    await log.create_session("s", title="Trip to Lisbon", owner="ann")
    return search


async def test_messages_titles_thoughts_and_tools_are_found_newest_first(log, find):
    function = {"name": "get_weather", "arguments": json.dumps({"in": "sunny\nLisbon 里斯本"})}
    asking = {"role": "assistant", "tool_calls": [{"id": "c", "function": function}]}
    await log.append("s", [user("Is LISBON warm?"), asking, result("c", "Lisbon: 21"), user("No")])
    await log.think("s", "Lisbon, then", agent="a")
    await log.think("unstored", "lisbon again", agent="a", root_id="s")
    assert await find("lisbon") == [
        ("unstored", "lisbon again"),
        ("s", "Lisbon, then"),
        ("s", "Lisbon: 21"),
        ("s", 'get_weather {"in": "sunny Lisbon 里斯本"}'),
        ("s", "Is LISBON warm?"),
        ("s", "Trip to Lisbon"),
    ]
    page, entries = await log.read.search("lisbon"), await log.read.entries("s")
    ids = [entry.id for entry in entries[2::-1]]
    assert [hit.entry_id for hit in page.items] == [None, None, *ids, None]
    assert await find("warm lisbon") == [("s", "Is LISBON warm?")]
    assert len(await find("weather 斯本")) == 1
    assert await find("lisbon", session_id="unstored") == [("unstored", "lisbon again")]
    assert await find("warm trip") == await find("lisb") == await find(" *() ") == []


async def test_a_shared_message_is_one_hit_in_a_session_that_has_it(log, find):
    await converse(log, "s", "t1", "t2")
    await log.branch("s", "t1", "branch")
    for version in ("v2", "v3"):
        await log.retry("s", "t2", version)
        await log.finish_turn(version, (await log.read.session(version)).active_turn_id)
    assert await find("answer t1") == [("v3", "answer t1")]
    assert await find("ask t2") == [("s", "ask t2")]
    assert await find("ask t2", session_id="v2") == [("v2", "ask t2")]
    assert await find("answer", session_id="branch") == [("branch", "answer t1")]
    await log.select_version("v2")
    assert await find("answer t1") == [("v2", "answer t1")]
    await log.rewind("s", 2)
    assert await find("ask t2") == [("v2", "ask t2")]
    await log.delete("s")
    assert await find("answer") == [("branch", "answer t1")]
    assert await find("trip") == [("branch", "Trip to Lisbon")]
    await log.purge("s")
    assert (await find("answer"), await find("trip")) == ([("branch", "answer t1")], [])
    await log.delete("branch")
    assert await find("answer") == []


async def test_only_what_a_conversation_has_now_is_found(log, find):
    await log.append(
        "s", [system("be terse"), user("red one"), assistant("red two"), user("red 3")]
    )
    await log.rewind("s", 1)
    await log.update_session("s", title="Porto")
    await log.update_session("s", metadata={"city": "Faro"})
    assert await find("red") == [("s", "red two"), ("s", "red one")]
    assert (await find("lisbon"), await find("faro")) == ([], [])
    assert await find("porto") == await find("porto", session_id="s") == [("s", "Porto")]
    for transcript in (
        [system("be kind"), user("red one"), assistant("red two")],
        [system("be kind"), assistant("red two")],
    ):
        await log.save_transcript(
            "s", transcript, baseline=await log.read.baseline("s"), rewrite=True
        )
        assert await find("be") == [("s", "be kind")]
    assert await find("red") == [("s", "red two")]


async def test_a_redacted_message_is_found_by_its_replacement_alone(log, find):
    await log.append("s", [user("my pin is swordfish"), assistant("noted")])
    assert len(await find("swordfish")) == 1
    entry = (await log.read.entries("s"))[0]
    await log.redact("s", entry.id, replacement=user("my pin is hidden"))
    assert (await find("swordfish"), await find("pin")) == ([], [("s", "my pin is hidden")])
    await log.redact("s", entry.id, replacement=user("nothing here"))
    assert (await find("hidden"), await find("nothing")) == ([], [("s", "nothing here")])
    assert (await log.read.search("nothing")).items[0].entry_id == entry.id


async def test_a_search_stays_within_its_owner_or_session(log, find):
    await log.create_session("other", title="Lisbon too", owner="bob")
    await log.spawn_child("s", "child", title="Lisbon hotels")
    await log.think("bound", "Lisbon trams", agent="a", root_id="s")
    hers = [("bound", "Lisbon trams"), ("child", "Lisbon hotels"), ("s", "Trip to Lisbon")]
    ann = log.for_owner("ann").read
    assert await find("lisbon", owner="ann") == await find("lisbon", read=ann) == hers
    assert await find("lisbon", session_id="child") == hers[1:2]
    assert await find("lisbon", read=ann, owner="bob") == []
    assert await find("lisbon", session_id="s", owner="bob") == []
    with pytest.raises(NotFound):
        await find("lisbon", read=ann, session_id="other")
    await log.delete("s")
    assert await find("lisbon") == [("other", "Lisbon too")]
    with pytest.raises(Deleted):
        await find("lisbon", session_id="s")


async def test_a_past_moment_is_searched_as_it_stood(log):
    await log.enable_search_index()
    await log.create_session("s")
    await log.append("s", [user("early word")])
    then = log.read.at(await log.read.position())
    await log.rewind("s", 1)
    await log.append("s", [user("late word")])
    for within in ({}, {"session_id": "s"}):
        assert [hit.snippet for hit in (await then.search("word", **within)).items] == [
            "early word"
        ]


async def test_bad_arguments_are_refused(log):
    for arguments in ({"query": None}, {"limit": 0}, {"cursor": "before-3"}, {"owner": ""}):
        with pytest.raises(InvalidInput, match=next(iter(arguments))):
            await log.read.search(**{"query": "word"} | arguments)


@pytest.mark.parametrize("seed", range(3))
def test_after_any_edits_the_hits_are_the_messages_that_sessions_have(seed):
    chance, names, live = random.Random(seed), (f"n{n}" for n in count()), ["s"]
    with turnlog.open_blocking(":memory:") as log:
        log.create_session("s")
        log.append("s", [system(f"word {next(names)}")])
        for step in range(60):
            session_id, name = chance.choice(live), next(names)
            transcript, turns = log.read.transcript(session_id), log.read.turns(session_id)
            edit = chance.choice(
                ["record"] * 3 + ["rewind", "drop", "instruct", "branch", "delete"]
            )
            if edit == "record" or not turns:
                said = [user(f"word {name}"), assistant(f"word {name} too")]
                log.record(session_id, said, turn_id=name)
            elif edit == "rewind":
                log.rewind(session_id, chance.randint(1, 2))
            elif edit == "branch":
                log.branch(session_id, chance.choice(turns).id, name)
                live.append(name)
            elif edit == "delete" and len(live) > 1:
                chance.choice([log.delete, log.purge])(live.pop(live.index(session_id)))
            else:
                at = 0 if edit == "instruct" else chance.randrange(len(transcript))
                transcript[at : at + 1] = [system(f"word {name}")] * (edit == "instruct")
                baseline = log.read.baseline(session_id)
                log.save_transcript(session_id, transcript, baseline=baseline, rewrite=True)
            if step % 25 == 24:
                log.enable_search_index()
            held = {(s, e.id, e.message["content"]) for s in live for e in log.read.entries(s)}
            hits = log.read.search("word", limit=1000).items
            assert {(hit.session_id, hit.entry_id, hit.snippet) for hit in hits} <= held
            assert sorted(hit.snippet for hit in hits) == sorted({text for *_, text in held})
            within = log.read.search("word", session_id=live[-1], limit=1000).items
            assert {hit.entry_id for hit in within} == {id for s, id, _ in held if s == live[-1]}
