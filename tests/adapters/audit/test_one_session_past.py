"""One session's past is replayed from its own streams, and reads as it did live."""

import pytest

import turnlog
from tests.adapters.audit.tampering import position_of
from tests.support import converse, exchanges, sql, user


async def test_a_past_read_touches_no_event_of_another_conversation(target):
    async with turnlog.open(target) as log:
        for session_id in ("other", "source"):
            await log.create_session(session_id)
            await converse(log, session_id, "t1", "t2")
        await log.branch("source", "t1", "s")
        await log.branch("source", "t2", "other branch")
        await log.think("s", "Check the dates", agent="planner")
        await log.spawn_child("s", "child", agent="helper")
        await log.retry("s", "t1", "other version")
        await log.create_session("last")
        past, live = log.read.at(await log.read.position()), await log.read.session("s")
        await converse(log, "s", "t3")
        garble = "UPDATE turnlog_events SET state = 'unreadable' WHERE stream LIKE ?"

        sql(target, garble, "%:other")
        sql(target, garble, "%:other branch")
        assert await past.session("s") == live
        assert [child.id for child in await past.children("s")] == ["child"]
        assert [version.id for version in await past.family("s")] == ["s", "other version"]

        sql(target, garble, "%:other version")
        assert await past.transcript("s") == await past.context("s") == exchanges("t1")
        assert (await past.scratchpad("s", agent="planner")).thoughts == ["Check the dates"]
        assert await past.transcript("child") == []
        with pytest.raises(turnlog.Damaged):
            await past.catalog()


async def test_notes_and_redactions_made_through_a_copy_show_in_the_sources_past(log):
    await log.create_session("s")
    await converse(log, "s", "t1")
    await log.branch("s", "t1", "b")
    asked, answered = await log.read.entries("s")
    before = log.read.at(await log.read.position())
    assert await before.entries("s") == [asked, answered]

    await log.annotate("b", answered.id, {"thumbs": "up"})
    after = log.read.at(await log.read.position())
    await log.annotate("b", answered.id, {"thumbs": "down"})
    await log.redact("b", asked.id, replacement=user("a question"))

    for past, notes in ((after, {"thumbs": "up"}), (before, answered.notes)):
        first, second = await past.entries("s")
        assert (first.message, first.redacted, second.notes) == (user("a question"), True, notes)


async def test_a_past_session_follows_its_workspace_through_merges(log, tmp_path):
    session_id = (await log.reserve_creation("op", tmp_path)).session_id
    await log.run_creation("op", _nothing)
    seen = {}
    for merged, into in ((tmp_path, "/b"), ("/b", "/c")):
        await log.register_workspace(into)
        await log.merge_workspace(merged, into=into)
        seen[await log.read.position()] = into

    for position, workspace in seen.items():
        assert (await log.read.at(position).session(session_id)).workspace == workspace


async def _nothing(*_):
    pass


@pytest.mark.parametrize("lost", ["ask t1", "the last"])
async def test_a_lost_event_fails_the_moments_from_there_on(target, lost):
    async with turnlog.open(target) as log:
        await log.create_session("s")
        await log.create_session("between")
        await converse(log, "s", "t1")
        await log.append("s", [user("the last")])
        await log.create_session("later")
        position, end = position_of(target, lost), await log.read.position()
        sql(target, "DELETE FROM turnlog_events WHERE position = ?", position)

        assert await log.read.at(1).transcript("s") == []
        with pytest.raises(turnlog.Damaged, match=f"position {position} is missing"):
            await log.read.at(end).transcript("s")


async def test_more_sessions_than_are_kept_read_rightly_in_any_order(log):
    moments = []
    for number in range(3):
        for session_id in map(str, range(10)):
            await log.create_session(session_id)
            await log.append(session_id, [user(session_id)])
        moments.append((await log.read.position(), number + 1))

    for position, length in (moments[1], moments[2], moments[0]):
        for session_id in "01234567899876543210":
            assert await log.read.at(position).transcript(session_id) == [user(session_id)] * length
