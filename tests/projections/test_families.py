"""A session and its retries are one conversation to archive, delete and list."""

import pytest

from tests.support import assistant, converse, exchanges, user
from turnlog import Archived, Busy, Deleted


@pytest.fixture
async def family(log):
    """The log, with "s", its retry "v2", the retry's child "c", and the branch "b"."""
    await log.create_session("s", title="Lisbon")
    await log.record("s", exchanges("t1"), turn_id="t1", usage={"tokens": 1})
    await converse(log, "s", "t2")
    await log.branch("s", "t2", "b")
    retried = await log.retry("s", "t2", "v2")
    await log.spawn_child("v2", "c")
    await log.append("v2", [assistant("better")])
    await log.finish_turn("v2", retried.turn_id, usage={"tokens": 2})
    return log


async def listed(log, **filters):
    return [item.id for item in (await log.read.catalog(**filters)).items]


async def test_the_catalog_has_one_row_for_a_family_and_shows_its_last_active_version(family):
    row, branch = (await family.read.catalog()).items
    assert (row.id, row.family_id, row.versions, row.title) == ("v2", "s", 2, "Lisbon")
    assert (row.preview, row.messages, row.turns, row.usage) == ("better", 4, 2, {"tokens": 3})
    assert (branch.id, branch.versions, branch.usage) == ("b", 1, {})
    await converse(family, "s", "t3")
    assert await listed(family) == ["s", "b"]


async def test_archiving_and_restoring_any_version_covers_the_family_and_keeps_everything(family):
    await family.archive("v2")
    assert (await listed(family), await listed(family, archived=True)) == (["b"], ["v2"])
    for member in ("s", "v2", "c"):
        with pytest.raises(Archived):
            await family.admit_turn(member, "new", user("hello"))
    assert await family.read.transcript("s") == exchanges("t1", "t2")
    await converse(family, "b", "t3")
    await family.restore("s")
    await converse(family, "v2", "t3")
    assert await listed(family) == ["v2", "b"]


async def test_an_archived_session_can_be_branched_but_not_retried(family):
    await family.archive("s")
    for retry in (family.retry, family.copy_for_retry):
        with pytest.raises(Archived):
            await retry("s", "t1", "v3")
    await family.branch("s", "t1", "b2")
    assert await listed(family) == ["b2", "b"]


@pytest.mark.parametrize("named", ["s", "v2"])
async def test_deleting_any_version_covers_the_family_and_spares_branches(family, named):
    await family.copy_for_retry("s", "t1", "draft")
    await family.think("c", "hm", agent="a")
    assert (await family.delete(named)).sessions == ("c", "draft", "s", "v2")
    for member in ("c", "draft", "s", "v2"):
        with pytest.raises(Deleted):
            await family.read.scratchpad(member, agent="a")
        with pytest.raises(Deleted):
            await family.branch("b", "t1", member)
    assert await listed(family) == ["b"]
    assert await family.read.recovery() == []
    assert await family.read.transcript("b") == exchanges("t1", "t2")
    assert (await family.retry("b", "t1", "b-v2")).created


async def test_a_turn_in_any_version_holds_off_deletion_unless_it_is_forced(family):
    await family.admit_turn("v2", "t3", user("hello"))
    with pytest.raises(Busy):
        await family.delete("s")
    assert len(await family.read.family("s")) == 2
    await family.delete("s", force=True)
    with pytest.raises(Deleted):
        await family.append("v2", [assistant("late")], turn_id="t3")
