"""Pages of entries and turns, the versions of an answer, tags, and usage by day."""

from datetime import UTC, date, datetime, timedelta

import pytest

import turnlog
from tests.support import assistant, converse, system, user


@pytest.fixture
async def branched(log):
    """A branch that has inherited, rewound, retracted and queued turns, and loose messages."""
    await log.create_session("s")
    await log.append("s", [system("Be brief")])
    await converse(log, "s", "t1", "t2", "t3")
    await log.branch("s", "t2", "b")
    await log.append("b", [assistant(f"loose {n}") for n in range(9)])
    await log.record("b", [user("long"), *[assistant("step")] * 12], turn_id="t4")
    await log.rewind("b", 2)
    await log.record("b", [assistant("goes on")], turn_id="t4")
    await log.admit_turn("b", "t5", user("running"))
    for turn_id in ("retracted", "queued"):
        await log.admit_turn("b", turn_id, user("later"), queue=True)
    await log.retract_turn("b", "retracted")
    return log.read


@pytest.mark.parametrize("limit", [1, 4])
async def test_entries_page_both_ways_as_slices_of_the_whole(branched, limit):
    whole = await branched.entries("b")
    for index in range(len(whole) + 1):
        earlier = await branched.entries("b", before=index, limit=limit)
        assert earlier == whole[max(index - limit, 0) : index]
        assert await branched.entries("b", after=index, limit=limit) == whole[index + 1 :][:limit]
    assert [e.id for e in whole[:5]] == [e.id for e in await branched.entries("s", before=5)]
    assert len({entry.id for entry in whole}) == len(whole)


@pytest.mark.parametrize("limit", [1, 2, None])
async def test_turns_page_both_ways_as_slices_of_the_whole(branched, limit):
    whole = await branched.turns("b")
    assert [turn.id for turn in whole] == ["t1", "t2", "t4", "t5", "retracted", "queued"]
    assert await branched.turns("b", limit=limit) == whole[-(limit or 0) :]
    for place, turn in enumerate(whole):
        assert await branched.turn("b", turn.id) == turn
        for bound in {turn.id, turn.start or turn.id}:
            assert (
                await branched.turns("b", before=bound, limit=limit)
                == whole[:place][-(limit or 0) :]
            )
            assert await branched.turns("b", after=bound, limit=limit) == whole[place + 1 :][:limit]


async def test_a_resend_says_that_a_rewrite_has_dropped_its_turn(log):
    await log.create_session("s")
    await converse(log, "s", "t1")
    await log.admit_turn("s", "t2", user("ask t2"))
    await log.finish_turn("s", "t2", usage={"tokens": 7})
    assert not (await log.admit_turn("s", "t2", user("ask t2"))).dropped
    baseline, stored = await log.read.baseline("s"), await log.read.transcript("s")
    await log.save_transcript("s", [user("edited"), *stored[1:]], baseline=baseline, rewrite=True)

    assert (await log.admit_turn("s", "t2", user("ask t2"))).dropped
    assert (await log.read.turn("s", "t2")).usage == {"tokens": 7}
    with pytest.raises(turnlog.NotFound, match="rewritten"):
        await log.read.entries("s", turn_id="t2")


async def retried(log, source_id, turn_id, target_id):
    turn_id = (await log.retry(source_id, turn_id, target_id)).turn_id
    await log.finish_turn(target_id, turn_id)
    return turn_id


async def test_alternatives_are_the_familys_answers_at_one_point(log):
    async def alternatives(*asked):
        return [(each.session_id, each.turn_id) for each in await log.read.alternatives(*asked)]

    await log.create_session("s")
    await converse(log, "s", "t1", "t2")
    second = await retried(log, "s", "t2", "v2")
    third = await retried(log, "v2", second, "v3")
    earlier = await retried(log, "v3", "t1", "v4")
    await log.copy_for_retry("s", "t2", "draft")
    await log.branch("v2", second, "b")
    own = await retried(log, "b", second, "b2")

    three = [("s", "t2"), ("v2", second), ("v3", third)]
    assert [await alternatives(*each) for each in three] == [three] * 3
    assert await alternatives("s", "t1") == [("s", "t1"), ("v4", earlier)]
    assert await alternatives("b2", own) == [("b", second), ("b2", own)]
    assert await alternatives("b", "t1") == [("b", "t1")]


async def test_the_catalog_shows_the_selected_version_under_the_familys_title(log):
    await log.create_session("s", title="Old", metadata={"of": "s"})
    await converse(log, "s", "t")
    await retried(log, "s", "t", "v2")
    await log.update_session("s", title="New")
    await log.update_session("v2", metadata={"of": "v2"})

    [row] = (await log.read.catalog()).items
    assert (row.id, row.title, row.metadata) == ("v2", "New", {"of": "v2"})
    assert [each.title for each in await log.read.family("s")] == ["New", "New"]
    await log.select_version("s")
    [row] = (await log.read.catalog()).items
    assert (row.id, row.metadata) == ("s", {"of": "s"})


async def test_a_tags_page_follows_activity_and_leaves_out_what_is_deleted(log):
    async def tagged(**how):
        return [row.id for row in (await log.read.catalog(tag="pinned", **how)).items]

    for name, owner in zip("abcd", ["u1", "u2", "u1", "u1"], strict=True):
        await log.create_session(name, owner=owner)
        await log.update_session(name, tags=["work"] if name == "d" else ["work", "pinned"])
    await log.append("a", [user("latest")])

    assert await tagged() == ["a", "c", "b"]
    assert await tagged(owner="u1") == ["a", "c"]
    assert await tagged(cursor=(await log.read.catalog(tag="pinned", limit=1)).cursor) == ["c", "b"]
    assert (await log.read.session("a")).tags == ("pinned", "work")
    await log.delete("c")
    await log.update_session("b", tags=[])
    assert await tagged() == ["a"]
    with pytest.raises(turnlog.InvalidInput, match="list"):
        await log.update_session("a", tags="pinned")


async def test_usage_is_summed_exactly_by_owner_and_day_and_outlives_a_purge(log):
    for name, owner in (("a", "u1"), ("b", "u1"), ("c", None)):
        batch = log.batch().at(datetime(2024, 5, 1, 23, 59, tzinfo=UTC))
        batch.create_session(name, owner=owner)
        batch.record(name, [user("Hi")], turn_id="t", usage={"tokens": 99, "cost": 0.1})
        batch.record(name, [], turn_id="t", usage={"tokens": 10, "cost": 0.1})
        batch.at(datetime(2024, 5, 2, tzinfo=UTC)).add_usage(name, "t", {"cost": 0.2})
        await log.commit(batch)
    await log.branch("a", "t", "copy")
    await log.purge("b")
    await log.add_usage("a", "t", {"tokens": 1})

    found = await log.read.usage(owner="u1", until=date(2024, 5, 2))
    assert [(row.day.day, row.totals) for row in found] == [
        (1, {"cost": 0.2, "tokens": 20}),
        (2, {"cost": 0.4}),
    ]
    day = date(2024, 5, 2)
    assert [row.owner for row in await log.read.usage(since=day, until=day)] == [None, "u1"]
    recent = await log.read.usage(since=datetime.now(UTC) - timedelta(days=1))
    assert [row.totals for row in recent] == [{"tokens": 1}]
