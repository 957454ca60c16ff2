"""Every command is safe to repeat, and a refused one changes nothing."""

import pytest

import turnlog
from tests.hosts.staging import race
from tests.support import assistant, call, converse, user

# A command, and the same ids with other content.
PAIRS = [
    (lambda log, n: log.create_session("new", title=n), "one", "two"),
    (lambda log, n: log.create_session("owned", owner=n), "u1", "u2"),
    (lambda log, n: log.create_session("sourced", origin=n), "run", "import"),
    (lambda log, n: log.spawn_child("s", "child", agent=n), "a", "b"),
    (lambda log, n: log.spawn_child(n, "adopted"), "s", "new"),
    (lambda log, n: log.update_session("s", title=n, key="update"), "one", "two"),
    (lambda log, n: log.admit_turn("s", "t", user(n)), "one", "two"),
    (lambda log, n: log.append("s", [call(n), assistant("x")], key="append"), "c", "d"),
    (lambda log, n: log.append("s", [assistant("x")] * n, key="count"), 2, 3),
    (lambda log, n: log.think("s", n, agent="a", key="think"), "one", "two"),
    (lambda log, n: log.think("s", "same", agent=n, key="agent"), "a", "b"),
    (lambda log, n: log.rewind("s", n, key="rewind"), 1, 2),
    (lambda log, n: log.stamp_transcript("s", writer="w", digest=n, key="stamp"), "d1", "d2"),
    (lambda log, n: log.finish_turn("s", "t", status="failed", usage={"tokens": n}), 1, 2),
    (lambda log, n: log.dismiss_call("s", n, key="dismiss"), "c", "d"),
]


async def test_a_repeat_gives_the_first_answer_and_other_content_conflicts_across_a_restart(target):
    async with turnlog.open(target) as log:
        await log.create_session("s")
        answers = [await command(log, content) for command, content, _ in PAIRS]
        position = await log.read.position()
    assert all(answer.created for answer in answers)

    async with turnlog.open(target) as log:
        for (command, content, other), first in zip(PAIRS, answers, strict=True):
            moved_on = {"status": "failed"} if hasattr(first, "status") else {}
            expected = first.model_copy(update={"created": False, **moved_on})
            assert await command(log, content) == expected
            with pytest.raises(turnlog.Conflict):
                await command(log, other)
        assert await log.read.position() == position


async def test_a_repeat_is_recognised_before_busy_or_archived(log):
    await log.create_session("s")
    await converse(log, "s", "t1")
    await log.admit_turn("s", "t2", user("two"))
    assert not (await log.admit_turn("s", "t1", user("ask t1"))).created
    await log.archive("s")
    assert not (await log.admit_turn("s", "t2", user("two"))).created


async def test_a_keyed_append_is_recognised_after_its_turn_has_ended(log):
    await log.create_session("s")
    await log.admit_turn("s", "t", user("hi"))
    await log.append("s", [assistant("yes")], turn_id="t", key="k")
    await log.finish_turn("s", "t")
    assert not (await log.append("s", [assistant("yes")], turn_id="t", key="k")).created


async def test_a_keyed_append_to_another_turn_is_no_repeat(log):
    await log.create_session("s")
    async with log.turn("s", "t1", user("hi")):
        await log.append("s", [assistant("yes")], turn_id="t1", key="k")
    async with log.turn("s", "t2", user("sure?")):
        with pytest.raises(turnlog.Conflict, match="key"):
            await log.append("s", [assistant("yes")], turn_id="t2", key="k")


async def test_without_a_key_every_call_counts(log):
    await log.create_session("s")
    for _ in range(3):
        await log.append("s", [user("same"), user("same")])
        await log.think("s", "same", agent="a")
        await log.rewind("s", 1)
        await log.stamp_transcript("s", writer="w")
    assert await log.read.transcript("s") == [user("same")] * 3
    assert (await log.read.scratchpad("s", agent="a")).thoughts == ["same"] * 3
    assert (await log.read.baseline("s")).revision == 9


async def test_a_key_belongs_to_one_command_of_one_session(log):
    for session_id in ("a", "b"):
        await log.create_session(session_id)
        assert (await log.append(session_id, [user("x")], key="k")).created
    with pytest.raises(turnlog.Conflict, match="key"):
        await log.think("a", "x", agent="a", key="k")


async def test_of_concurrent_repeats_one_takes_effect(log):
    await log.create_session("s")
    answers = await race(log.append("s", [user("once")], key="k") for _ in range(16))
    assert sum(answer.created for answer in answers) == 1
    assert await log.read.transcript("s") == [user("once")]


async def test_a_refused_command_leaves_its_key_free(log):
    with pytest.raises(turnlog.NotFound):
        await log.append("s", [user("first")], key="k")
    await log.create_session("s")
    assert (await log.append("s", [user("second")], key="k")).created


async def test_clearing_an_empty_transcript_spends_its_key(log):
    await log.create_session("empty")
    await log.rewind("empty", None, key="clear")
    await log.append("empty", [user("later")])

    assert not (await log.rewind("empty", None, key="clear")).created
    assert await log.read.transcript("empty") == [user("later")]
