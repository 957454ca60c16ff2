"""What becomes of a host's work when it is killed, stopped, forked or closed."""

import os
import shutil

import pytest

import turnlog
from tests.hosts.staging import crash_after, doomed_host, recovery_table, statuses, wait_until
from tests.processes import HostProcess, host_processes, start_together
from tests.support import assistant, call, converse, result, user

PARTIAL = [user("book it"), assistant("On it"), call("paid", "booked"), result("paid")]


async def stop_mid_turn(log):
    for session_id in ("s", "other"):
        await log.create_session(session_id)
    await log.admit_turn("s", "t", PARTIAL[0])
    await log.append("s", PARTIAL[1:], turn_id="t")


async def leave_two_turns(log):
    await stop_mid_turn(log)
    await log.admit_turn("other", "t", user("hi"))


async def leave_a_queue(log):
    await log.create_session("s")
    await log.admit_turn("s", "t", user("one"))
    await log.admit_turn("s", "q", user("two"), queue=True)


async def leave_a_waiting_turn(log):
    await stop_mid_turn(log)
    await log.pause_turn("s", "t")


async def resume_the_turn(log):
    await log.resume_turn("s", "t")


async def resume_the_queued_turn(log):
    await log.resume_turn("s", "q")


async def leave_one_of_each(log):
    await log.create_session("s")
    await converse(log, "s", "t")
    await log.copy_for_retry("s", "t", "draft")
    await log.save_input("s", {"text": "unsent"}, revision=0)
    await log.begin_submission("s", "m", revision=1)
    await log.reserve_creation("op", "/")


def recover_on_signal(test, target):
    with turnlog.open_blocking(target, recover=False) as log:
        test.send()
        test.receive()
        return log.recover()


def test_a_killed_hosts_turn_is_shown_then_ended_once_by_racing_recoverers(target):
    crash_after(target, stop_mid_turn)
    with turnlog.open_reader(target) as read:
        orphan, unknown = read.recovery()
        host = read.events()[-1].host
        assert (orphan.kind, orphan.session_id, orphan.action) == ("orphaned_turn", "s", "recover")
        assert orphan.facts == {"turn_id": "t", "host": host}
        assert (unknown.kind, unknown.action) == ("unknown_tool_call", "dismiss_call")
        assert unknown.facts == {"call_id": "booked", "turn_id": "t"}
        before = read.position()

        with host_processes(recover_on_signal, [(target,)] * 2) as recoverers:
            start_together(recoverers)
            outcomes = [recoverer.result() for recoverer in recoverers]

        assert sorted((o.created, o.interrupted) for o in outcomes) == [(False, ()), (True, ("s",))]
        assert [event.name for event in read.events(after=before)] == ["TurnEnded"]
        assert [turn.status for turn in read.turns("s")] == ["interrupted"]
        assert read.transcript("s") == PARTIAL
        assert read.recovery() == [unknown]
        assert read.verify().ok


async def test_a_stopped_host_keeps_its_turn_until_it_is_killed(target):
    with doomed_host(target, stop_mid_turn) as host:
        host.stop()
        async with turnlog.open(target) as log:
            assert await log.read.recovery() == []
            assert not (await log.recover()).created
            with pytest.raises(turnlog.Busy):
                await log.admit_turn("s", "next", user("hello?"))
        async with turnlog.open(target) as log:
            assert await statuses(log, "s") == {"t": "running"}
    async with turnlog.open(target) as log:
        assert await statuses(log, "s") == {"t": "interrupted"}


async def test_recovery_can_be_left_for_later_and_repeats_its_answer(target):
    crash_after(target, stop_mid_turn)
    async with turnlog.open(target, recover=False) as log:
        assert await statuses(log, "s") == {"t": "running"}
        first, again = await log.recover(key="k"), await log.recover(key="k")
    assert (first.created, again.created) == (True, False)
    assert first.interrupted == again.interrupted == ("s",)


async def test_a_new_turn_recovers_its_own_session_and_no_other(log, target):
    crash_after(target, leave_two_turns)
    assert (await log.admit_turn("s", "next", user("hello?"))).created
    assert await statuses(log, "s") == {"t": "interrupted", "next": "running"}
    assert await statuses(log, "other") == {"t": "running"}

    again = await log.admit_turn("other", "t", user("hi"))
    assert (again.created, again.status) == (False, "interrupted")


async def test_recovery_starts_no_queued_turn(log, target):
    crash_after(target, leave_a_queue)
    await log.recover()
    assert await statuses(log, "s") == {"t": "interrupted", "q": "queued"}
    assert await recovery_table(log) == [("stalled_queue", "s", "start_queued_turn")]
    assert (await log.start_queued_turn("s")).next_turn.message == user("two")
    assert await log.read.recovery() == []


async def test_a_dead_hosts_turn_holds_up_neither_its_queue_nor_a_deletion(log, target):
    crash_after(target, leave_a_queue)
    assert (await log.start_queued_turn("s")).next_turn.id == "q"
    assert await statuses(log, "s") == {"t": "interrupted", "q": "running"}

    await log.pause_turn("s", "q")
    crash_after(target, resume_the_queued_turn)
    assert (await log.delete("s")).created


async def test_a_waiting_turn_outlives_its_host_and_is_then_held_by_the_one_that_resumes(
    log, target
):
    crash_after(target, leave_a_waiting_turn)
    assert not (await log.recover()).created
    assert await log.read.recovery() == []
    assert await statuses(log, "s") == {"t": "waiting"}

    crash_after(target, resume_the_turn)
    assert (await log.recover()).interrupted == ("s",)


async def test_recovery_abandons_a_dead_hosts_draft_and_resends_nothing(log, target):
    with doomed_host(target, leave_one_of_each):
        assert not (await log.recover()).created
        assert await recovery_table(log) == [("draft_copy", "draft", "abandon_copy")]
    before = await log.read.position()

    assert (await log.recover()).abandoned == ("draft",)

    assert [event.name for event in await log.read.events(after=before)] == ["SessionDeleted"]
    assert [(row.kind, row.action) for row in await log.read.recovery()] == [
        ("unknown_submission", "settle_submission"),
        ("unfinished_creation", "run_creation"),
    ]
    with pytest.raises(turnlog.Abandoned):
        await log.read.transcript("draft")


async def test_a_clean_close_cancels_its_own_running_turns_only(log, target):
    await log.create_session("mine")
    await log.admit_turn("mine", "t", user("hi"))
    async with turnlog.open(target) as leaving:
        await leave_a_queue(leaving)
        await leaving.create_session("paused")
        await leaving.admit_turn("paused", "t", user("hi"))
        await leaving.pause_turn("paused", "t")
    assert await statuses(log, "s") == {"t": "cancelled", "q": "queued"}
    assert await statuses(log, "paused") == {"t": "waiting"}
    assert await statuses(log, "mine") == {"t": "running"}
    assert await recovery_table(log) == [("stalled_queue", "s", "start_queued_turn")]


def append_until_killed(test, target):
    with turnlog.open_blocking(target) as log:
        log.create_session("s")
        while True:
            test.send(log.append("s", [user("x")] * 3).length)


def test_a_command_that_returned_survives_a_kill_and_none_is_left_in_part(target):
    for _ in range(3):
        with HostProcess(append_until_killed, target) as host:
            acknowledged = [host.receive() for _ in range(10)][-1]
        with turnlog.open_blocking(target) as log:
            length = len(log.read.transcript("s"))
            assert length >= acknowledged
            assert length % 3 == 0
            assert log.read.verify().ok


async def test_a_host_whose_lock_file_is_removed_keeps_what_nobody_recovered(tmp_path):
    path = tmp_path / "log.db"
    async with turnlog.open(path) as log, turnlog.open(path) as other:
        await leave_two_turns(log)
        shutil.rmtree(tmp_path / "log.db-hosts")
        await other.admit_turn("s", "next", user("hello?"))

        await log.append("other", [assistant("still here")], turn_id="t")

        assert not (await other.recover()).created
        with pytest.raises(turnlog.Conflict, match="interrupted"):
            await log.append("s", [assistant("late")], turn_id="t")


def fork_mid_turn(test, target):
    """The child lives until the test closes the pipe."""
    log = turnlog.open_blocking(target, lease=2)
    log.create_session("s")
    log.admit_turn("s", "t", user("hi"))
    log.read.position()
    if os.fork() == 0:
        try:
            with log:
                log.append("s", [user("from the child")])
        except turnlog.TurnlogError as error:
            test.send(error)
            test.receive()
        finally:
            os._exit(0)
    test.send(log.read.position())
    os.wait()


def test_a_forked_child_cannot_use_the_log_and_does_not_keep_its_dead_parent_alive(target):
    with HostProcess(fork_mid_turn, target) as host, turnlog.open_blocking(target) as log:
        heard = {type(value): value for value in (host.receive(), host.receive())}
        assert heard[int] == 2
        assert "fork" in str(heard[turnlog.Closed])
        assert log.read.recovery() == []
        host.kill()
        wait_until(lambda: log.recover().created)
        assert [turn.status for turn in log.read.turns("s")] == ["interrupted"]


def reopen_in_a_fork(test, path):
    with turnlog.open_blocking(path) as log:
        if os.fork() == 0:
            try:
                for attempt in (log.read.position, lambda: turnlog.open_blocking(path)):
                    try:
                        test.send(str(attempt()))
                    except turnlog.TurnlogError as error:
                        test.send(str(error))
            finally:
                os._exit(0)
        os.wait()


def test_a_sqlite_file_that_was_open_at_a_fork_is_refused_in_the_child(tmp_path):
    with HostProcess(reopen_in_a_fork, tmp_path / "log.db") as host:
        assert "Open logs after forking" in host.receive()
        assert "SQLite cannot lock it here" in host.receive()
