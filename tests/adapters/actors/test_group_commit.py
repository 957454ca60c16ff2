"""Many callers share a commit, and none suffers for another."""

import gc
import logging

import pytest
import trio
import trio.testing

import turnlog
from tests.hosts.staging import commits_held, race
from tests.support import assistant, is_postgres, sql, user
from turnlog.adapters.actors.calls import Call
from turnlog.adapters.actors.engine import Engine
from turnlog.domain.commands.appending import Append, Rewind


async def as_one_group(log, target, commands):
    """The commands gather while an earlier commit is held up."""
    outcomes = []

    async def run():
        outcomes.extend(await race(commands))

    async with trio.open_nursery() as nursery:
        with commits_held(target):
            nursery.start_soon(log.create_session, "ahead")
            await trio.testing.wait_all_tasks_blocked()
            nursery.start_soon(run)
            await trio.testing.wait_all_tasks_blocked()
            assert log.stats().waiting == len(commands) + 1
    return outcomes


async def test_waiting_commands_share_a_commit_and_stats_say_so(log, target):
    await as_one_group(log, target, [log.create_session(f"s{n}") for n in range(64)])
    stats = log.stats()
    assert (stats.commands, stats.waiting) == (65, 0)
    assert stats.commits <= 2
    assert stats.largest_batch >= 33


async def test_one_actor_serves_a_root_with_its_children_and_retires_when_idle():
    async with turnlog.open(":memory:") as log:
        await log.create_session("s")
        for n in range(5):
            await log.spawn_child("s", f"child{n}")
        await race(log.append(f"child{n}", [user("hi")]) for n in range(5))
        assert log.stats().actors <= 1
        with trio.fail_after(60):
            while log.stats().actors:
                await trio.sleep(0.05)
        assert (await log.append("child0", [user("again")])).length == 2


async def test_a_flood_of_callers_waits_and_none_is_turned_away(log):
    await log.create_session("s")
    answers = await race(log.append("s", [user(n)]) for n in range(1200))
    assert sorted(answer.length for answer in answers) == list(range(1, 1201))


async def test_a_refusal_a_failed_batch_and_a_bug_each_fail_one_caller(log, target, monkeypatch):
    for session_id in "abcd":
        await log.create_session(session_id)
    half_good = log.batch()
    half_good.append("b", [user("undone")])
    half_good.append("missing", [user("refused")])
    monkeypatch.setattr(Rewind, "decide", lambda *_: 1 / 0)

    outcomes = await as_one_group(
        log,
        target,
        [
            log.append("a", [user("kept")]),
            log.finish_turn("a", "unheard of"),
            log.commit(half_good),
            log.rewind("c", 0),
            log.append("c", [user("kept")]),
            log.append("d", [user("kept")]),
        ],
    )

    codes = [getattr(outcome, "code", "ok") for outcome in outcomes]
    assert codes == ["ok", "not_found", "not_found", "internal", "ok", "ok"]
    assert [len(await log.read.transcript(session_id)) for session_id in "abcd"] == [1, 0, 1, 1]


async def test_events_are_undone_if_their_projection_rows_cannot_be_written(log, target):
    await log.create_session("s")
    sql(target, "ALTER TABLE turnlog_messages RENAME TO elsewhere")
    with pytest.raises(turnlog.Damaged):
        await log.append("s", [user("lost")])
    sql(target, "ALTER TABLE elsewhere RENAME TO turnlog_messages")

    assert await log.read.position() == 1
    assert (await log.append("s", [user("kept")])).length == 1


async def test_a_lock_that_is_never_released_gives_a_clear_error_and_blocks_no_read(target):
    async with turnlog.open(target, timeout=0.2) as log:
        await log.create_session("s")
        with commits_held(target):
            with pytest.raises(turnlog.Unavailable, match="Nothing was changed"):
                await log.append("s", [user("lost")])
            assert await log.read.transcript("s") == []
        assert (await log.append("s", [user("kept")])).length == 1


async def test_closing_answers_the_commands_already_sent_and_refuses_later_ones(target):
    async with trio.open_nursery() as nursery, turnlog.open(target) as log:
        with commits_held(target):
            for n in range(10):
                nursery.start_soon(log.create_session, f"s{n}")
                await trio.testing.wait_all_tasks_blocked()
    for late in (log.create_session("late"), log.read.position()):
        with pytest.raises(turnlog.Closed):
            await late
    with turnlog.open_reader(target) as read:
        assert len(read.sessions()) == 10


def test_a_call_that_finds_the_loop_gone_refuses_those_of_other_threads_too():
    async def current_token():
        return trio.lowlevel.current_trio_token()

    engine, others, own = Engine(), Call(), Call()
    engine.token = trio.run(current_token)
    engine._inbox.append(others)  # It arrived as the loop ended.
    engine.post_threadsafe([own])
    assert [type(call.error) for call in (others, own)] == [turnlog.Closed] * 2


async def test_logging_tells_what_the_host_does_and_holds_no_text(target, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG, "turnlog")
    text = "private" + " words"
    if is_postgres(target):
        target = target.replace("turnlog@", "turnlog:private@")

    def fail(*_):
        raise ValueError(text)

    monkeypatch.setattr(Rewind, "decide", fail)
    async with turnlog.open(target) as log:
        await log.create_session("s", title=text, metadata={text: text})
        await log.admit_turn("s", "t", user(text))
        await log.append("s", [assistant(text)])
        await log.think("s", text, agent="a")
        errors = await race([log.rewind("s", 1), log.admit_turn("s", "t", user(text * 2))])
    assert all(word in caplog.text for word in ("Opened", "Committed", "Rewind failed", "Closed"))
    assert "private" not in (caplog.text + str(errors)).replace("/private/", "")


async def test_an_idle_actor_holds_on_to_no_command(log):
    def commands_about(session_id):
        gc.collect()
        return [o for o in gc.get_objects() if type(o) is Append and o.subject == session_id]

    for session_id in ("earlier", "later"):
        await log.create_session(session_id)
        await log.append(session_id, [user("a long message")])

    assert commands_about("earlier") == []
