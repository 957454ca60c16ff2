"""Erasing one message in place."""

import pytest

import turnlog
from tests.adapters.audit.traces import stored_bytes
from tests.support import assistant, call, converse, result, user
from turnlog.domain.values import jsontext

SECRET = "hunter2zq"
ASKED = user(f"My password is {SECRET}")
CALLED = call("c")
CALLED["tool_calls"][0]["function"]["arguments"] = f'{{"password": "{SECRET}"}}'
ANSWERED = result("c", f"Accepted {SECRET}")


@pytest.fixture
async def log(log):
    await log.create_session("s")
    await log.save_input("s", ASKED, revision=0, key="typed")
    await log.save_input("s", None, revision=1)
    async with log.turn("s", "t1", ASKED, notes={"source": SECRET}):
        await log.record_request("s", [user(f"Context: {ASKED['content']}")])
        await log.append("s", [CALLED, ANSWERED, assistant("Done")], key="steps")
    await converse(log, "s", "t2")
    return log


async def test_an_input_a_call_and_a_result_go_from_every_version_and_moment(log, target):
    await log.branch("s", "t1", "branch")
    await log.finish_turn("again", (await log.retry("s", "t1", "again")).turn_id)
    await log.stamp_transcript(
        "s", writer="w", digest=(digest := (await log.read.baseline("s")).digest)
    )
    await log.save_transcript("s", await log.read.transcript("s"), key="changes nothing")
    diverged = await log.save_transcript("s", [user("Other start"), ASKED])
    then, seal, before = (
        await log.read.position(),
        await log.read.seal(),
        await log.read.entries("s"),
    )

    for entry in before[:3]:
        assert (await log.redact("branch", entry.id)).created

    stored = stored_bytes(target)
    for trace in (SECRET, digest, jsontext.fingerprint(jsontext.encode(ASKED))):
        assert trace.encode() not in stored
    after = await log.read.entries("s")
    assert [(e.id, e.turn_id, e.role) for e in after] == [(e.id, e.turn_id, e.role) for e in before]
    assert [e.redacted for e in after] == [True] * 3 + [False] * 3 and after[3:] == before[3:]
    marked = [entry.message for entry in after]
    for read in (log.read, log.read.at(then)):
        assert await read.context("s") == marked
        assert await read.transcript("branch") == marked[:4]
        assert await read.transcript("again") == marked[:1]
        assert (await read.transcript(diverged.branch_id))[1] == marked[0]
    assert marked[1]["tool_calls"][0]["id"] == marked[2]["tool_call_id"] == "c"
    assert (await log.read.verify(seal=seal)).ok


async def test_a_resent_request_is_still_a_repeat_and_brings_nothing_back(log, target):
    await log.retry("s", "t1", "edited", message=ASKED)
    held = await log.read.transcript("s")
    for entry in (await log.read.entries("s"))[:3]:
        await log.redact("s", entry.id)

    assert not (await log.admit_turn("s", "t1", ASKED)).created
    assert not (await log.append("s", [CALLED, ANSWERED, assistant("Done")], key="steps")).created
    assert not (await log.retry("s", "t1", "edited", message=ASKED)).created
    assert (await log.save_transcript("s", [*held, user("More")])).outcome == "appended"
    assert SECRET.encode() not in stored_bytes(target)


async def test_a_replacement_must_fit_and_can_be_replaced_and_purged_in_turn(log, target):
    asked = (await log.read.entries("s"))[0]
    with pytest.raises(turnlog.InvalidInput, match="role"):
        await log.redact("s", asked.id, replacement=assistant("No"))

    for text in ("first try", "second try"):
        assert (await log.redact("s", asked.id, replacement=user(text))).created
        assert not (await log.redact("s", asked.id, replacement=user(text))).created
        assert (await log.read.transcript("s"))[0] == user(text)
    assert b"first try" not in stored_bytes(target)
    await log.purge("s")
    assert b"second try" not in stored_bytes(target)


async def test_the_summaries_that_covered_it_are_named_and_can_be_redacted(log, target):
    await log.branch("s", "t2", "branch")
    await log.compact("branch", user(f"They said {SECRET}"), through_turn="t1")

    for entry in (await log.read.entries("s"))[:3]:
        [(session_id, summary_id)] = (await log.redact("s", entry.id)).summaries
    await log.redact(session_id, summary_id, replacement=user("They signed in"))

    assert (await log.read.context("branch"))[0] == user("They signed in")
    assert SECRET.encode() not in stored_bytes(target)


async def test_a_streamed_reply_takes_its_deltas_with_it(log, target):
    async with log.turn("s", "t3", user("Again?")) as turn:
        await turn.emit("It was swordfishzq")

    await log.redact("s", (await log.read.entries("s"))[-1].id)

    assert b"swordfishzq" not in stored_bytes(target)
    assert [chunk.kind async for chunk in log.read.stream("s", "t3")] == ["message", "end"]


async def test_a_regeneration_of_a_redacted_input_is_redacted_together_with_it(log):
    await log.create_session("first")
    await log.record("first", [user("the secret")], turn_id="t")
    await log.redact("first", (await log.read.entries("first"))[0].id, replacement=user("some"))
    await log.retry("first", "t", "again")

    await log.redact("again", (await log.read.entries("again"))[0].id, replacement=user("gone"))

    assert (
        await log.read.transcript("first") == await log.read.transcript("again") == [user("gone")]
    )


async def test_two_inputs_that_read_as_the_same_marker_stay_two_messages(log):
    await log.create_session("first")
    await log.record("first", [user("one")], turn_id="t")
    await log.retry("first", "t", "edited", message=user("another"))
    [first], [second] = await log.read.entries("first"), await log.read.entries("edited")
    await log.redact("first", first.id)
    await log.redact("edited", second.id)
    marker = await log.read.transcript("first")

    await log.redact("edited", second.id, replacement=user("gone"))

    assert await log.read.transcript("first") == marker


async def test_a_slow_follower_keeps_no_redacted_reply_for_those_who_come_later(log):
    async with log.turn("s", "t3", user("Again?")) as turn:
        await turn.emit("It was swordfishzq")
    await log.branch("s", "t3", "copy")
    await anext(slow := log.read.stream("s", "t3"))

    await log.redact("copy", (await log.read.entries("copy"))[-1].id)

    later = [chunk.data async for chunk in log.read.stream("s", "t3")]
    await slow.aclose()
    assert later == [assistant("[redacted]"), "completed"]


async def fork(log, source, turn_id, target, messages):
    """As an import stores a version that parts from another in mid-turn."""
    await log.copy_for_retry(source, turn_id, target, message=messages[0])
    await log.record(target, messages, turn_id=f"in-{target}")


@pytest.mark.parametrize("named", ["one", "two", "three"])
async def test_a_fork_in_mid_turn_is_redacted_with_its_source_and_siblings(log, named):
    await log.create_session("first")
    await log.record("first", [user("Go"), assistant("No")], turn_id="t")
    start = [user("Go"), assistant("swordfishzq")]
    await fork(log, "first", "t", "one", [*start, assistant("1")])
    await log.record("one", [user("Again"), assistant("swordfishzq")], turn_id="later")
    await fork(log, "one", "in-one", "two", [*start, assistant("2")])
    await fork(log, "first", "t", "three", [*start, assistant("3")])

    await log.redact(named, (await log.read.entries(named))[1].id)

    for session_id in ("first", "one", "two", "three"):
        redacted = [n for n, e in enumerate(await log.read.entries(session_id)) if e.redacted]
        assert redacted == ([] if session_id == "first" else [1])
    assert (await log.read.verify()).ok


@pytest.mark.parametrize("purged", [None, 0, 1])
@pytest.mark.parametrize("named", [2, 3])
async def test_recovery_branches_link_a_message_whatever_was_purged(log, target, purged, named):
    await log.create_session("first")
    await log.append("first", [user("Start"), said := user("swordfishzq")])
    line = ["first"]
    for source, start in ((0, "a"), (1, "b"), (0, "c")):
        line.append((await log.save_transcript(line[source], [user(start), said])).branch_id)
        await log.keep_branch(line[-1])
    if purged is not None:
        await log.purge(line[purged])

    await log.redact(line[named], (await log.read.entries(line[named]))[1].id)

    assert b"swordfishzq" not in stored_bytes(target)
    assert (await log.read.verify()).ok


async def test_a_draft_takes_only_what_its_redacted_input_now_reads_as(log):
    draft = await log.copy_for_retry("s", "t1", "draft")
    asked = (await log.read.entries("s"))[0]
    await log.redact("s", asked.id)
    with pytest.raises(turnlog.Conflict, match="redacted"):
        await log.retry("s", "t1", "draft")
    await log.redact("s", asked.id, replacement=user("Hello"))

    with pytest.raises(turnlog.Conflict, match="redacted"):
        await log.admit_turn("draft", draft.turn_id, ASKED)
    with pytest.raises(turnlog.Conflict, match="redacted"):
        await log.record("draft", [ASKED], turn_id="t")
    assert (await log.admit_turn("draft", draft.turn_id, user("Hello"))).created


@pytest.mark.parametrize("changed", [0, 2])
async def test_a_rewrite_around_a_redacted_message_does_not_bring_it_back(log, target, changed):
    await log.create_session("first")
    await log.append("first", held := [assistant("Hi"), user("swordfishzq"), assistant("Noted")])
    await log.redact("first", (await log.read.entries("first"))[1].id)
    owner = {"baseline": (await log.save_transcript("first", held)).baseline, "rewrite": True}
    reloaded = await log.read.transcript("first")
    held[changed] = reloaded[changed] = assistant("Other")

    with pytest.raises(turnlog.Conflict, match="redacted"):
        await log.save_transcript("first", held, **owner)

    assert (await log.save_transcript("first", reloaded, **owner)).outcome == "rewritten"
    assert b"swordfishzq" not in stored_bytes(target)
