"""Several commands as a whole, and what is recorded beside each event."""

from datetime import UTC, datetime

import pytest

import turnlog
from tests.support import assistant, sql, user


def conversation(log, *replies):
    batch = log.batch()
    batch.expect("s", version=0)
    batch.create_session("s")
    batch.admit_turn("s", "t", user("hi"))
    for reply in replies:
        batch.append("s", [assistant(reply)], turn_id="t")
    return batch


async def test_a_batch_is_one_commit_and_each_command_sees_those_before_it(log):
    batch = conversation(log, "hello")
    batch.think("s", "hm", agent="a")
    batch.finish_turn("s", "t")
    batch.branch("s", "t", "branch")
    assert await log.read.position() == 0

    assert (await log.commit(batch)).created
    assert log.stats().commits == 1
    assert await log.read.transcript("branch") == [user("hi"), assistant("hello")]
    assert not (await log.commit(log.batch())).created


async def test_one_refusal_undoes_the_whole_batch(log):
    batch = conversation(log, "hello")
    batch.admit_turn("s", "second", user("too soon"))
    with pytest.raises(turnlog.Busy):
        await log.commit(batch)
    assert await log.read.position() == 0
    assert (await log.commit(conversation(log, "hello"))).created


async def test_a_batch_with_a_key_is_safe_to_repeat(log):
    assert (await log.commit(conversation(log, "a", "b"), key="k")).created
    assert not (await log.commit(conversation(log, "a", "b"), key="k")).created
    with pytest.raises(turnlog.Conflict, match="version"):
        await log.commit(conversation(log, "a", "b"))
    for other in (["a", "c"], ["a", "b", "c"], ["a"]):
        with pytest.raises(turnlog.Conflict, match="key"):
            await log.commit(conversation(log, *other), key="k")
    assert len(await log.read.transcript("s")) == 3


async def test_arguments_are_checked_and_copied_as_they_are_added(log):
    batch, message = conversation(log), assistant("as given")
    with pytest.raises(turnlog.InvalidInput):
        batch.append("s", [assistant(float("nan"))])
    with pytest.raises(turnlog.InvalidInput, match="zone"):
        batch.at(datetime.fromisoformat("2020-01-01"))
    batch.append("s", [message])
    message["content"] = "changed"
    await log.commit(batch)
    assert await log.read.transcript("s") == [user("hi"), assistant("as given")]


async def test_a_sources_times_are_kept_beside_the_commits_and_decide_no_order(log):
    times = [datetime(year, 1, 1, tzinfo=UTC) for year in (2021, 2019)]
    batch = log.batch()
    batch.create_session("s")
    for time in times:
        batch.at(time).append("s", [user(time.year)])
    await log.commit(batch)

    entries, events = await log.read.entries("s"), await log.read.events()
    assert [(e.message["content"], e.time) for e in entries] == [(t.year, t) for t in times]
    assert [event.source_time for event in events] == [None, *times]
    assert len({event.time for event in events}) == 1


async def test_every_event_has_a_position_a_host_a_principal_and_a_chained_hash(target):
    async with turnlog.open(target) as log:
        await log.on_behalf_of("u1").commit(conversation(log))
        with pytest.raises(turnlog.Busy):
            await log.admit_turn("s", "refused", user("leaves no gap"))
        async with turnlog.open(target) as other:
            await other.append("s", [assistant("hello")])
        await log.on_behalf_of("u2").finish_turn("s", "t")

        events = await log.read.events()
        assert [(e.position, e.name, e.on_behalf_of) for e in events] == [
            (1, "SessionCreated", "u1"),
            (2, "RootTurnAdmitted", "u1"),
            (3, "MessageAppended", None),
            (4, "TurnEnded", "u2"),
        ]
        assert [event.host == events[0].host for event in events] == [True, True, False, True]
        assert len({event.hash for event in events}) == 4

        sql(target, "UPDATE turnlog_events SET on_behalf_of = 'u3' WHERE position = 2")
        assert not (await log.read.verify()).ok


async def test_a_key_that_would_be_stored_nowhere_is_refused(log):
    batch = log.batch()
    batch.create_session("s")
    batch.append("s", [user("one")], key="own")
    with pytest.raises(turnlog.InvalidInput, match="not to both"):
        await log.commit(batch, key="k")
    assert [(await log.commit(batch)).created for _ in range(2)] == [True, False]
