"""Several processes on one database."""

from itertools import islice

import pytest

import turnlog
from tests.hosts.staging import race, statuses
from tests.processes import HostProcess, host_processes, start_together
from tests.support import assistant, user


async def write_to_one_session(test, target, name):
    test.send()
    test.receive()
    async with turnlog.open(target) as log:
        created = (await log.create_session("s")).created
        thoughts = await race(log.think("s", f"{name}.{n}", agent="a") for n in range(8))
        for n in range(8):
            await log.append("s", [user(f"{name}.{n}")])
    return created, [thought.thoughts for thought in thoughts]


def test_eight_processes_open_an_empty_database_at_once_and_every_write_lands_once(target):
    with host_processes(write_to_one_session, [(target, name) for name in range(8)]) as hosts:
        start_together(hosts)
        created, snapshots = zip(*(host.result() for host in hosts), strict=True)

    written = [f"{name}.{n}" for name in range(8) for n in range(8)]
    snapshots = [snapshot for of_host in snapshots for snapshot in of_host]
    assert created.count(True) == 1
    assert [snapshot[-1] for snapshot in snapshots] == written
    assert sorted(map(len, snapshots)) == list(range(1, 65))
    with turnlog.open_reader(target) as read:
        thoughts = read.scratchpad("s", agent="a").thoughts
        assert all(snapshot == thoughts[: len(snapshot)] for snapshot in snapshots)
        said = [message["content"] for message in read.transcript("s")]
        assert sorted(said, key=lambda text: text[0]) == written  # Each host's order is kept.
        events = read.events()
        assert [event.position for event in events] == list(range(1, 130))
        assert [event.time for event in events] == sorted(event.time for event in events)
        assert len({event.host for event in events}) == 8
        assert read.verify().ok


def admit_in_rounds(test, target, turn_id):
    outcomes = []
    with turnlog.open_blocking(target) as log:
        for n in range(10):
            log.create_session(f"s{n}")
            test.send()
            test.receive()
            try:
                outcomes.append(log.admit_turn(f"s{n}", turn_id, user("hi")).created)
            except turnlog.Busy:
                outcomes.append("busy")
        test.send()
        test.receive()
    return outcomes


@pytest.mark.parametrize(("turn_ids", "loser"), [("tt", False), ("tu", "busy")])
def test_of_two_processes_that_admit_at_once_one_is_told_created(target, turn_ids, loser):
    with host_processes(admit_in_rounds, [(target, turn_id) for turn_id in turn_ids]) as hosts:
        for _ in range(11):
            start_together(hosts)
        rounds = list(zip(*(host.result() for host in hosts), strict=True))
    assert [set(outcomes) for outcomes in rounds] == [{True, loser}] * 10


def obey(test, target):
    with turnlog.open_blocking(target) as log:
        while True:
            method, *arguments = test.receive()
            test.send(getattr(log, method)(*arguments))


@pytest.fixture
def elsewhere(target):
    """Calls a method of the log in another process."""
    with HostProcess(obey, target) as host:
        yield lambda *call: host.send(call) or host.receive()


async def test_a_host_never_refuses_from_state_that_another_has_outdated(log, elsewhere):
    with pytest.raises(turnlog.NotFound):
        await log.admit_turn("s", "t1", user("one"))
    elsewhere("create_session", "s")
    assert (await log.admit_turn("s", "t1", user("one"))).created

    with pytest.raises(turnlog.Busy):
        await log.admit_turn("s", "t2", user("two"))
    elsewhere("finish_turn", "s", "t1")
    assert (await log.admit_turn("s", "t2", user("two"))).created

    await log.finish_turn("s", "t2")
    await log.archive("s")
    with pytest.raises(turnlog.Archived):
        await log.admit_turn("s", "t3", user("three"))
    elsewhere("restore", "s")
    assert (await log.admit_turn("s", "t3", user("three"))).created


async def test_a_host_never_accepts_from_state_that_another_has_outdated(log, elsewhere):
    await log.create_session("s")
    await log.admit_turn("s", "t", user("hi"))
    await log.append("s", [assistant("a")], turn_id="t")
    elsewhere("finish_turn", "s", "t")
    with pytest.raises(turnlog.Conflict):
        await log.append("s", [assistant("late")], turn_id="t")

    await log.archive("s")
    elsewhere("restore", "s")
    assert (await log.archive("s")).created

    elsewhere("delete", "s")
    with pytest.raises(turnlog.Deleted):
        await log.append("s", [user("late")])


async def test_any_host_ends_a_turn_and_is_handed_the_queued_one(log, elsewhere):
    await log.create_session("s")
    await log.admit_turn("s", "t1", user("one"))
    await log.admit_turn("s", "t2", user("two"), queue=True)
    assert elsewhere("finish_turn", "s", "t1").next_turn.message == user("two")
    assert await statuses(log, "s") == {"t1": "completed", "t2": "running"}


def write_on_request(test, target, name):
    with turnlog.open_blocking(target) as log:
        log.create_session(name)
        for _ in range(2):
            test.send()
            test.receive()
            for n in range(25):
                log.append(name, [user(str(n))])


def report_events(test, target, after):
    with turnlog.open_reader(target) as read:
        for event in read.follow(after=after):
            test.send((event.position, event.hash))


def test_a_follower_sees_three_writers_once_and_in_order_across_its_own_restart(target):
    turnlog.open_blocking(target).close()
    with host_processes(write_on_request, [(target, name) for name in "abc"]) as writers:
        with HostProcess(report_events, target, 0) as follower:
            start_together(writers)
            seen = [follower.receive() for _ in range(40)]
        with HostProcess(report_events, target, seen[-1][0]) as follower:
            seen += [follower.receive() for _ in range(78 - 40)]
            start_together(writers)  # The follower has caught up, and must wait for these.
            seen += [follower.receive() for _ in range(75)]
        for writer in writers:
            writer.result()
    with turnlog.open_reader(target) as read:
        assert seen == [(event.position, event.hash) for event in read.events()]
    assert [position for position, _ in seen] == list(range(1, 154))


def test_a_follower_that_stands_still_holds_up_no_writer(target):
    with turnlog.open_blocking(target) as log:
        log.create_session("s")
        with HostProcess(report_events, target, 0) as follower:
            follower.receive()
            follower.stop()
            for _ in range(3):
                log.append("s", [user("x")] * 100)
            follower.resume()
            assert [follower.receive()[0] for _ in range(300)] == list(range(2, 302))
        assert [event.position for event in islice(log.read.follow(after=299), 2)] == [300, 301]
