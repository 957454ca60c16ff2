"""Any moment can be read again, and the projections follow from the events alone."""

import os
import random
import time
from datetime import UTC, datetime, timedelta, timezone

import pytest

import turnlog
from tests.adapters.audit.histories import RandomHistory, small_history
from tests.adapters.audit.tampering import table_contents
from tests.sizes import size
from tests.support import assistant, converse, exchanges, sql, system, user
from turnlog.adapters.sql.tables import DERIVED, snapshots

READERS = ("session", "transcript", "context", "turns", "scratchpads", "family", "children")


def all_that_is_read(read, ids):
    seen = {"catalog": read.catalog(archived=None, limit=1000), "sessions": read.sessions()}
    for id in ids:
        for name in READERS:
            try:
                seen[id, name] = getattr(read, name)(id)
            except (turnlog.NotFound, turnlog.Deleted) as refusal:
                seen[id, name] = type(refusal)
                break
    return seen


async def test_every_moment_of_a_random_history_reads_as_it_did_live(log, target):
    history, live = RandomHistory(log, seed=3), {}
    with turnlog.open_reader(target) as reader:
        for step in range(steps := size(28, 60)):
            if (position := reader.position()) not in live:
                ids = [*history.ids, "unborn"]
                live[position] = ids, all_that_is_read(reader, ids)
            await (log.delete(history.ids[0], force=True) if step == steps - 8 else history.step())

        for position in [*live, *random.Random(0).sample(list(live), 3)]:
            ids, seen = live[position]
            assert all_that_is_read(reader.at(position), ids) == seen, position
        reached = [reader.at(p).position() for p in range(reader.position() + 1)]
        assert reached == sorted(reached) and set(live) <= set(reached)


async def test_within_a_command_messages_appear_one_by_one_and_the_rest_whole(log):
    await log.create_session("s")
    await log.append("s", [user("a"), assistant("b"), user("c")])
    baseline, start = await log.read.baseline("s"), await log.read.position()
    rewritten = [user("a"), assistant("B"), user("C")]
    await log.save_transcript("s", rewritten, baseline=baseline, rewrite=True)

    moments = [await log.read.at(p).transcript("s") for p in range(1, start + 4)]

    assert [len(messages) for messages in moments[:start]] == [0, 1, 2, 3]
    assert moments[start:] == [rewritten[:2], rewritten[:2], rewritten]


async def test_a_turns_position_gives_the_context_that_it_started_from(log):
    await log.create_session("s")
    await log.append("s", [system("Be brief")])
    await converse(log, "s", "t1", "t2")
    await log.compact("s", user("summary"), through_turn="t2")
    second = (await log.read.turns("s"))[1]

    context = await log.read.at(second.position).context("s")

    assert context == [system("Be brief"), *exchanges("t1"), user("ask t2")]


async def test_a_deleted_session_is_still_read_in_the_past(log):
    await log.create_session("s", title="Lisbon")
    await converse(log, "s", "t1")
    await log.think("s", "hm", agent="a")
    before = log.read.at(await log.read.position())
    await log.delete("s")

    assert await before.transcript("s") == exchanges("t1")
    assert (await before.scratchpad("s", agent="a")).thoughts == ["hm"]
    assert [item.title for item in (await before.catalog()).items] == ["Lisbon"]
    with pytest.raises(turnlog.Deleted):
        await log.read.at(await log.read.position()).transcript("s")


async def test_a_time_names_the_last_commit_at_or_before_it(log):
    await log.create_session("s")
    await converse(log, "s", "t1")
    times = [event.time for event in await log.read.events()]
    tick, tokyo = timedelta(microseconds=1), timezone(timedelta(hours=9))

    for moment in [*times, *(each - tick for each in times)]:
        due = sum(each <= moment for each in times)
        assert await log.read.at(moment.astimezone(tokyo)).position() == due
    assert await log.read.at(times[-1]).transcript("s") == exchanges("t1")
    assert await log.read.at(datetime(1950, 1, 1, tzinfo=UTC)).sessions() == []
    assert await log.read.at(datetime(3000, 1, 1, tzinfo=UTC)).position() == len(times)


async def test_a_moment_that_cannot_be_placed_is_refused(log):
    with pytest.raises(turnlog.InvalidInput, match="with a zone"):
        log.read.at(datetime(2025, 1, 1))  # noqa: DTZ001
    for position in (-1, True, "3", 1.0):
        with pytest.raises(turnlog.InvalidInput, match="position"):
            log.read.at(position)
    with pytest.raises(turnlog.InvalidInput, match="past the end of the log, which is at 0"):
        await log.read.at(1).catalog()


async def test_what_has_no_past_is_refused_there(log, tmp_path):
    await log.create_session("s")
    past = log.read.at(1)

    for attempt in (past.input("s"), past.verify(), past.backup(tmp_path / "copy.db")):
        with pytest.raises(turnlog.InvalidInput):
            await attempt


async def test_a_rebuild_gives_identical_projections(log, target):
    history = RandomHistory(log, seed=11)
    for _ in range(100):
        await history.step()
    await log.purge(history.ids[0], force=True)
    before, seal = table_contents(target, DERIVED), await log.read.seal()

    assert await log.rebuild() == await log.read.position()

    assert table_contents(target, DERIVED) == before
    assert await log.read.seal() == seal


async def test_a_rebuild_refuses_progress_that_is_no_function(filled):
    with pytest.raises(turnlog.InvalidInput, match="progress"):
        await filled.rebuild(progress=3)


async def test_dropped_projections_are_rebuilt_from_the_events_alone(target):
    async with turnlog.open(target) as log:
        await small_history(log)
    before = table_contents(target, DERIVED)
    for table in (*DERIVED, snapshots):
        sql(target, f"DROP TABLE {table.name}")

    async with turnlog.open(target, recover=False) as log:
        assert "is missing; a rebuild repairs that" in (await log.read.verify()).problem
        await log.rebuild()

        assert table_contents(target, DERIVED) == before
        assert (await log.read.input("b")).content == {"text": "draft"}
        await converse(log, "long", "t1")
        assert (await log.read.verify()).ok


async def test_a_replay_depends_on_no_clock_and_no_random_source(filled, target, monkeypatch):
    before = table_contents(target, DERIVED)
    for source, name in [(time, "time"), (time, "time_ns"), (os, "urandom"), (random, "random")]:
        monkeypatch.setattr(source, name, None)
    try:
        await filled.rebuild()
    finally:
        monkeypatch.undo()

    assert table_contents(target, DERIVED) == before
