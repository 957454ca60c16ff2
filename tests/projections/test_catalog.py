"""The list of conversations."""

from itertools import count

import turnlog
from tests.support import assistant, converse, user


async def listed(log, **filters):
    return [item.id for item in (await log.read.catalog(**filters)).items]


async def test_a_family_is_one_row_that_shows_its_last_active_version(log):
    await log.create_session("s", title="Lisbon", owner="u1")
    await converse(log, "s", "t1")
    await log.admit_turn("s", "t2", user("ask t2"))
    await log.finish_turn("s", "t2", usage={"tokens": 5})
    await log.spawn_child("s", "child")
    await log.record("child", [user("look")], turn_id="t", usage={"tokens": 2})
    await log.retry("s", "t2", "retry", message=user("ask  again\nplease"))

    [item] = (await log.read.catalog()).items
    assert (item.id, item.family_id, item.title, item.owner) == ("retry", "s", "Lisbon", "u1")
    assert (item.versions, item.turns, item.messages) == (2, 2, 3)
    assert (item.preview, item.state, item.usage) == ("ask again please", "running", {"tokens": 7})


async def test_the_latest_activity_comes_first_whatever_the_clock_says(log, monkeypatch):
    backwards = count(10**18, -(10**12))
    for session_id in "abc":
        await log.create_session(session_id)
    monkeypatch.setattr("time.time_ns", lambda: next(backwards))
    await log.append("a", [user("first")])
    await log.append("b", [user("hi")])
    await log.append("a", [assistant("second")])
    monkeypatch.undo()

    assert await listed(log) == ["a", "b", "c"]
    assert await log.read.transcript("a") == [user("first"), assistant("second")]
    times = [event.time for event in await log.read.events()]
    assert times == sorted(times)


async def test_filters_combine(log, tmp_path):
    async def start(creation):
        pass

    await log.create_session("a", title="Straße 100%", owner="u1")
    await log.create_session("b", title="Lisbon", owner="u2")
    await log.create_session("c", title="lisbon again", owner="u1")
    await log.create_session("untitled")
    await log.archive("c")
    await log.reserve_creation("op", tmp_path, owner="u2")
    placed = (await log.run_creation("op", start)).session_id

    assert await listed(log, owner="u1") == ["a"]
    assert await listed(log, archived=True) == ["c"]
    assert await listed(log, archived=None, title="LISBON") == ["c", "b"]
    assert await listed(log, archived=None, title="lisbon", owner="u2") == ["b"]
    assert await listed(log, title="STRASSE") == await listed(log, title="%") == ["a"]
    assert await listed(log, workspace=tmp_path) == [placed]
    assert await listed(log, workspace=tmp_path, owner="u1") == []


async def test_a_walk_beside_writers_repeats_no_row_and_misses_no_unchanged_one(log, target):
    batch = log.batch()
    for n in range(20):
        batch.create_session(f"s{n}")
    await log.commit(batch)

    async with turnlog.open(target) as writer:
        page = await log.read.catalog(limit=3)
        seen = [item.id for item in page.items]
        await writer.append("s5", [user("not yet seen")])
        await writer.delete("s7")
        while page.cursor:
            await writer.append(seen[-1], [user("seen already")])
            await writer.create_session(f"after {seen[-1]}")
            page = await log.read.catalog(limit=3, cursor=page.cursor)
            seen += [item.id for item in page.items]
    assert seen == [f"s{n}" for n in reversed(range(20)) if n not in (5, 7)]
