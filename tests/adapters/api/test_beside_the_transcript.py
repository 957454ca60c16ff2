"""Notes, state and recorded requests."""

import pytest

import turnlog
from tests.support import assistant, call, converse, exchanges, sql, system, user


@pytest.fixture
async def log(log):
    await log.create_session("s")
    return log


async def notes(log, session_id):
    return [entry.notes for entry in await log.read.entries(session_id)]


async def test_notes_merge_show_in_every_copy_and_never_enter_a_message(log):
    await log.admit_turn("s", "t", user("Hi"), notes={"via": "web"})
    await log.append("s", [call("c"), assistant("Hello")], notes=[None, {"model": "a", "x": 1}])
    await log.finish_turn("s", "t")
    await log.branch("s", "t", "b")
    reply = (await log.read.entries("b"))[-1]

    await log.annotate("b", reply.id, {"thumbs": "up", "x": None})

    expected = [{"via": "web"}, {}, {"model": "a", "thumbs": "up"}]
    assert await notes(log, "s") == await notes(log, "b") == expected
    assert await log.read.transcript("b") == [user("Hi"), call("c"), assistant("Hello")]
    assert not (await log.admit_turn("s", "t", user("Hi"), notes={"via": "app"})).created


async def test_a_queued_turn_keeps_its_notes(log):
    await log.admit_turn("s", "first", user("a"))
    await log.admit_turn("s", "queued", user("b"), queue=True, notes={"via": "web"})
    await log.finish_turn("s", "first")
    assert await notes(log, "s") == [{}, {"via": "web"}]


async def test_only_an_entry_that_the_session_has_included_takes_notes(log):
    await converse(log, "s", "t1", "t2")
    await log.branch("s", "t1", "b")
    later = (await log.read.entries("s"))[-1].id
    for entry_id in (later, 1, 10**9):
        with pytest.raises(turnlog.NotFound):
            await log.annotate("b", entry_id, {"thumbs": "up"})
    with pytest.raises(turnlog.InvalidInput, match="each message"):
        await log.append("s", [user("a"), user("b")], notes=[{}])


async def test_state_is_set_removed_paged_and_read_in_the_past(log):
    first = await log.put_state("s", {"a/1": None, "a/2": [1], "a/3": "x", "b": {"k": 1}})
    then = await log.read.position()
    await log.put_state("s", {"a/2": 2}, remove=["a/3"])

    async def values(read, **how):
        return {each.name: each.value for each in await read.state("s", **how)}

    assert await values(log.read, prefix="a/") == {"a/1": None, "a/2": 2}
    assert await values(log.read, after="a/1", limit=1) == {"a/2": 2}
    assert await values(log.read, names=["b", "missing"]) == {"b": {"k": 1}}
    assert await values(log.read.at(then), prefix="a/") == {"a/1": None, "a/2": [1], "a/3": "x"}
    assert (await log.read.state("s"))[0].version == first.versions["a/1"]
    assert (await log.read.session("s")).revision == 0


async def test_state_can_expect_a_version_or_an_absence(log):
    version = (await log.put_state("s", {"n": 1}, expect={"n": None})).versions["n"]
    for expected in (None, version + 1):
        with pytest.raises(turnlog.Conflict):
            await log.put_state("s", {"n": 2, "other": 2}, expect={"n": expected})

    for created in (True, False):
        assert (
            await log.put_state("s", {"n": 3}, expect={"n": version}, key="k")
        ).created is created
    with pytest.raises(turnlog.Conflict):
        await log.put_state("s", {"n": 4}, key="k")
    assert [(each.name, each.value) for each in await log.read.state("s")] == [("n", 3)]


async def test_a_copy_starts_with_no_state(log):
    await converse(log, "s", "t")
    await log.put_state("s", {"n": 1})
    await log.branch("s", "t", "b")
    assert await log.read.state("b") == []


async def test_a_transcript_reads_as_it_stood_at_each_revision(log):
    stood = [[]]

    async def note(command):
        await command
        stood.append(await log.read.transcript("s"))

    await note(log.append("s", [system("Old"), *(user(str(n)) for n in range(255))]))
    await note(log.append("s", [user(str(n)) for n in range(300)]))
    await note(log.save_transcript("s", [system("New"), *stood[-1][1:], user("more")]))
    await note(log.rewind("s", 555))
    await note(log.stamp_transcript("s", writer="w"))
    baseline = await log.read.baseline("s")
    await note(
        log.save_transcript("s", [system("Newer"), user("x")], baseline=baseline, rewrite=True)
    )
    await note(log.rewind("s", None))

    assert [await log.read.transcript("s", revision=n) for n in range(len(stood))] == stood
    with pytest.raises(turnlog.InvalidInput, match="revision"):
        await log.read.transcript("s", revision=len(stood))


async def test_a_request_reads_back_equal_whatever_becomes_of_the_transcript(log, target):
    await log.append("s", [system("Be brief")])
    await converse(log, "s", "t1", "t2")
    await log.compact("s", user("So far: one"), through_turn="t1")
    await log.admit_turn("s", "t3", user("ask t3"))
    sent = [system("Today is Monday"), *await log.read.context("s")]
    for _ in range(2):
        await log.record_request("s", sent, settings={"model": "small", "tools": ["look_up"]})
    await log.finish_turn("s", "t3")
    await log.branch("s", "t3", "b")
    await log.rewind("s", None)

    for requests in (await log.read.requests("s"), await log.read.requests("b", turn_id="t3")):
        assert [(each.turn_id, each.messages) for each in requests] == [("t3", sent)] * 2
        assert requests[1].settings == {"model": "small", "tools": ["look_up"]}
    for text in (
        "Monday",
        "look_up",
        "So far",
        "Be brief",
        *(m["content"] for m in exchanges("t2")),
    ):
        assert sql(
            target, "SELECT count(*) FROM turnlog_bodies WHERE json LIKE ?", f"%{text}%"
        ) == [(1,)]
