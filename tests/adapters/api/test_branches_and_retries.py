"""Branch, regenerate, and edit and resend."""

import pytest

from tests.support import assistant, converse, exchanges, system, user
from turnlog import Busy, Conflict, InvalidInput, NotFound


@pytest.fixture
async def s(log):
    """The log, with a session "s" of three turns."""
    await log.create_session("s", title="Lisbon", owner="u1", origin="app")
    await converse(log, "s", "t1", "t2", "t3")
    return log


async def versions(log, session_id):
    return [(member.id, member.index) for member in await log.read.family(session_id)]


async def test_a_branch_keeps_everything_through_its_turn_and_starts_a_family(s):
    await s.think("s", "private", agent="a")
    await s.save_input("s", {"text": "unsent"}, revision=0)
    assert (await s.branch("s", "t2", "b")).created
    assert await s.read.transcript("b") == exchanges("t1", "t2")
    info = await s.read.session("b")
    assert (info.copy_kind, info.source_id, info.source_turn_id) == ("branch", "s", "t2")
    assert (info.title, info.owner, info.origin) == ("Lisbon", "u1", "app")
    assert (await versions(s, "b"), await versions(s, "s")) == ([("b", 1)], [("s", 1)])
    assert (await s.read.scratchpads("b"), (await s.read.input("b")).content) == ([], None)
    await converse(s, "b", "t3")
    assert [(t.id, t.session_id, t.previous_id) for t in await s.read.turns("b")][1:] == [
        ("t2", "s", "t1"),
        ("t3", "b", "t2"),
    ]


async def test_regenerating_resends_the_input_whole_and_nothing_that_followed(s):
    asked = user([{"type": "text", "text": "this?"}, {"type": "file", "file_id": "f1"}])
    async with s.turn("s", "t4", asked):
        await s.append("s", [assistant("old answer")])
    await converse(s, "s", "t5")
    again = await s.retry("s", "t4", "v2")
    expected = [*exchanges("t1", "t2", "t3"), asked]
    assert await s.read.transcript("v2") == await s.read.context("v2") == expected
    last = (await s.read.turns("v2"))[-1]
    assert (last.id, last.message_id, last.status) == (again.turn_id, again.message_id, "running")


async def test_each_retry_joins_the_family_under_the_next_index(s):
    await s.retry("s", "t2", "v2", message=user("edited"))
    await s.retry("v2", "t1", "v3")
    await s.retry("s", "t3", "v4")
    assert await versions(s, "v3") == [("s", 1), ("v2", 2), ("v3", 3), ("v4", 4)]
    assert await s.read.transcript("v2") == [*exchanges("t1"), user("edited")]
    assert await s.read.transcript("v3") == [user("ask t1")]
    assert [copy.id for copy in await s.read.copies("s")] == ["v2", "v4"]


async def test_a_copy_and_its_source_never_change_each_other(log):
    await log.create_session("s")
    await log.record("s", [system("rules")])
    await log.record("s", exchanges("t1"), turn_id="t1")
    kept, untouched = [system("rules"), *exchanges("t1")], await log.read.session("s")
    await log.branch("s", "t1", "b")
    await log.branch("s", "t1", "edited")
    await log.retry("s", "t1", "v2")
    await log.rewind("edited", 1)
    assert (await log.read.session("s"), await log.read.transcript("s")) == (untouched, kept)

    await log.record("s", [assistant("more")], turn_id="t1")
    await log.compact("s", user("summary"), through_turn="t1")
    await log.rewind("s", 2)
    baseline, rewritten = await log.read.baseline("s"), [system("new"), user("other")]
    await log.save_transcript("s", rewritten, baseline=baseline, rewrite=True)
    assert await log.read.transcript("s") == rewritten
    assert await log.read.transcript("b") == await log.read.context("b") == kept
    assert [(turn.start, turn.end) for turn in await log.read.turns("b")] == [(1, 3)]


async def test_the_turn_must_have_ended_though_a_later_one_may_run(s):
    await s.admit_turn("s", "running", user("a"))
    await s.admit_turn("s", "queued", user("b"), queue=True)
    for copy in (s.branch, s.retry):
        for turn_id, refusal in [("running", Busy), ("queued", Busy), ("absent", NotFound)]:
            with pytest.raises(refusal):
                await copy("s", turn_id, "target")
    await s.branch("s", "t3", "target")
    await converse(s, "target", "t4")
    assert await s.read.transcript("target") == exchanges("t1", "t2", "t3", "t4")


async def test_a_turn_that_was_rewound_away_cannot_be_copied(s):
    await s.rewind("s", 2)
    with pytest.raises(Conflict, match="rewound"):
        await s.branch("s", "t3", "b")


async def test_a_copy_lists_the_children_of_kept_turns_and_they_stay_the_sources(s):
    for turn_id in ("t4", "t5"):
        async with s.turn("s", turn_id, user("delegate")):
            await s.spawn_child("s", f"child of {turn_id}")
    await converse(s, "child of t4", "c1")
    await s.branch("s", "t4", "b")
    [child] = await s.read.children("b")
    assert (child.id, child.parent_id, child.root_id) == ("child of t4", "s", "s")
    assert (await s.delete("b")).sessions == ("b",)
    with pytest.raises(InvalidInput, match="child"):
        await s.branch("child of t4", "c1", "of a child")


async def test_a_stale_expected_revision_is_a_conflict_with_both_numbers(s):
    for copy in (s.branch, s.retry):
        with pytest.raises(Conflict, match="revision 6, not 4"):
            await copy("s", "t1", "target", expected_revision=4)
    assert (await s.branch("s", "t1", "target", expected_revision=6)).created


async def test_a_repeat_is_known_by_kind_source_target_and_turn_alone(s):
    await s.branch("s", "t1", "b", expected_revision=6)
    await s.branch("s", "t1", "other")
    for copy, source_id, turn_id, target_id in [
        (s.retry, "s", "t1", "b"),
        (s.branch, "other", "t1", "b"),
        (s.branch, "s", "t2", "b"),
        (s.branch, "s", "t1", "s"),
    ]:
        with pytest.raises(Conflict):
            await copy(source_id, turn_id, target_id)
    await s.delete("s")
    assert not (await s.branch("s", "t1", "b", expected_revision=99)).created


async def test_a_copy_in_a_refused_batch_leaves_nothing_behind(s):
    before, batch = await s.read.position(), s.batch()
    batch.retry("s", "t2", "v2")
    batch.append("absent", [user("x")])
    with pytest.raises(NotFound):
        await s.commit(batch)
    assert await s.read.position() == before
    await s.retry("s", "t1", "v2")
    assert await versions(s, "s") == [("s", 1), ("v2", 2)]


async def test_a_message_that_fed_an_inherited_turn_feeds_no_other(log):
    await log.create_session("source")
    for number in "12":
        async with log.turn("source", f"t{number}", user(number), message_id=f"m{number}"):
            pass
    await log.branch("source", "t1", "copy")

    with pytest.raises(Conflict, match="t1"):
        await log.admit_turn("copy", "again", user("1"), message_id="m1")
    assert (await log.admit_turn("copy", "left-out", user("2"), message_id="m2")).created
