"""Each event names its session and owner, and the feed can be narrowed to either."""

import pytest
import trio

from tests.support import converse, user
from turnlog import NotFound


@pytest.fixture
async def mixed(log):
    for session_id, owner in (("a", "ann"), ("b", "bob"), ("nobodys", None)):
        await log.create_session(session_id, owner=owner)
    for session_id in ("a", "b", "nobodys"):
        await converse(log, session_id, "t1")
        await log.think(f"{session_id}-bound", "hm", agent="x", root_id=session_id)
        await log.branch(session_id, "t1", f"{session_id}-branch")
        await log.update_session(session_id, tags=["pinned"])
    return log


async def test_a_narrowed_feed_pages_through_its_part_of_the_whole(mixed):
    whole = await mixed.read.events(bodies=True)
    assert {(e.session_id[0], e.owner) for e in whole} == {("a", "ann"), ("b", "bob"), ("n", None)}
    assert next(e.session_id for e in whole if e.name == "ThoughtAppended") == "a-bound"
    ann = mixed.for_owner("ann").read
    for read, within, due in [
        (mixed.read, {"owner": "bob"}, [e for e in whole if e.owner == "bob"]),
        (ann, {}, [e for e in whole if e.owner == "ann"]),
        (ann, {"owner": "bob"}, []),
        *(
            (ann, {"session_id": name}, [e for e in whole if e.session_id == name])
            for name in ("a", "a-bound", "a-branch")
        ),
    ]:
        found = []
        while page := await read.events(
            after=found[-1].position if found else 0, limit=2, bodies=True, **within
        ):
            found += page
        assert found == due


async def test_to_an_owner_anothers_session_is_like_one_that_does_not_exist(mixed):
    for session_id in ("b", "b-bound", "nobodys", "absent"):
        with pytest.raises(NotFound):
            await mixed.for_owner("ann").read.events(session_id=session_id)


@pytest.mark.parametrize("within", [{"session_id": "a"}, {"owner": "ann"}])
async def test_a_narrowed_follower_waits_for_its_own_events(mixed, within):
    async def write():
        for session_id in ("b", "a", "b", "a"):
            await mixed.append(session_id, [user(f"in {session_id}")])

    following = mixed.read.follow(after=await mixed.read.position(), bodies=True, **within)
    with trio.fail_after(60):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(write)
            assert [(await anext(following)).body for _ in range(2)] == [user("in a")] * 2
    await following.aclose()
