"""PostgreSQL goes away: in mid-commit, for a while, or by a restart."""

import os
import signal
import time
from collections import Counter
from itertools import count

import pytest
import trio

import turnlog
from tests.conftest import require_postgres
from tests.hosts.relay import Relay
from tests.hosts.staging import statuses, wait_until
from tests.postgres_server import PostgresServer
from tests.processes import host_processes
from tests.support import assistant, sql, user

SERVER_AGE = "SELECT extract(epoch FROM clock_timestamp() - pg_postmaster_start_time())"
GRACE_SECONDS = 15


@pytest.fixture
def target(postgres):
    return postgres.new_log()


@pytest.fixture
def network(target):
    with Relay(target) as relay:
        yield relay


@pytest.fixture
async def remote(network):
    """A host on the far side of the network, with one session."""
    async with turnlog.open(network.url) as opened:
        await opened.create_session("s")
        yield opened


async def unknown(network, command, *, lands):
    network.lose_next_commit(lands=lands)
    with pytest.raises(turnlog.OutcomeUnknown) as raised:
        await command
    assert raised.value.key in str(raised.value)
    return raised.value.key


@pytest.mark.parametrize("key", [None, "mine"])
@pytest.mark.parametrize("lands", [True, False])
async def test_repeating_with_the_errors_key_settles_an_unknown_outcome(
    network, remote, log, lands, key
):
    carried = await unknown(network, remote.append("s", [user("once")], key=key), lands=lands)
    assert carried == (key or carried)
    assert len(await log.read.transcript("s")) == lands

    assert (await remote.append("s", [user("once")], key=carried)).created
    await remote.append("s", [user("once")], key=carried)
    assert await log.read.transcript("s") == [user("once")]


@pytest.mark.parametrize("lands", [True, False])
async def test_an_unknown_admission_is_created_only_if_that_attempt_won(
    network, remote, log, lands
):
    key = await unknown(network, remote.admit_turn("s", "t", user("hi")), lands=lands)
    rival = await log.admit_turn("s", "t", user("hi"))
    settled = await remote.admit_turn("s", "t", user("hi"), key=key)
    assert (settled.created, rival.created) == (lands, not lands)


async def test_settling_a_queued_admission_does_not_run_a_turn_that_another_host_started(
    network, remote, log
):
    await log.admit_turn("s", "t", user("one"))
    await remote.append("s", [assistant("hm")])  # Or its next commit would be out of date.
    key = await unknown(network, remote.admit_turn("s", "q", user("two"), queue=True), lands=True)
    assert (await log.finish_turn("s", "t")).next_turn.id == "q"
    settled = await remote.admit_turn("s", "q", user("two"), queue=True, key=key)
    assert (settled.created, settled.status) == (True, "queued")


@pytest.mark.parametrize("lands", [True, False])
async def test_an_unknown_batch_is_settled_as_a_whole(network, remote, log, lands):
    batch = remote.batch()
    batch.append("s", [user("one")])
    batch.think("s", "hm", agent="a")
    key = await unknown(network, remote.commit(batch), lands=lands)
    assert (await remote.commit(batch, key=key)).created
    assert await log.read.transcript("s") == [user("one")]
    assert (await log.read.scratchpad("s", agent="a")).thoughts == ["hm"]


async def test_a_host_that_lost_its_lock_keeps_only_what_nobody_recovered(network, remote, log):
    await remote.create_session("kept")
    for session_id in ("s", "kept"):
        await remote.admit_turn(session_id, "t", user("hi"))

    with network.down():
        with pytest.raises(turnlog.Unavailable, match="Nothing was changed"):
            await remote.append("kept", [assistant("lost")], turn_id="t")
        with pytest.raises(turnlog.Unavailable):
            await remote.read.transcript("s")
        while len(await log.read.recovery()) < 2:
            await trio.sleep(0.01)
        await log.admit_turn("s", "next", user("hello?"))

    await remote.append("kept", [assistant("back")], turn_id="t")
    assert not (await log.recover()).created
    assert await remote.read.transcript("kept") == [user("hi"), assistant("back")]
    with pytest.raises(turnlog.Conflict, match="interrupted"):
        await remote.append("s", [assistant("late")], turn_id="t")


async def test_an_idle_host_takes_its_lock_again_by_itself(network, remote, log):
    await remote.admit_turn("s", "t", user("hi"))
    with network.down():
        while not await log.read.recovery():
            await trio.sleep(0.01)
    with trio.fail_after(60):
        while await log.read.recovery():
            await trio.sleep(0.02)
    assert await statuses(log, "s") == {"t": "running"}


async def test_an_exception_says_so_if_its_turn_could_not_be_ended(network, remote):
    with pytest.raises(KeyError) as raised:
        async with remote.turn("s", "t", user("hi")):
            network.lose_next_commit(lands=False)
            raise KeyError("model")
    assert "Ending turn 't' failed too" in raised.value.__notes__[0]


def keep_appending(test, target, name):
    """Four conversations at once, each repeating a command until it is answered."""
    acknowledged, failures = Counter(), count()

    async def speak(log, session_id):
        while not test.has_message():
            key = None
            while True:
                try:
                    await log.append(session_id, [user(acknowledged[session_id])], key=key)
                    break
                except (turnlog.Unavailable, turnlog.OutcomeUnknown) as error:
                    key = getattr(error, "key", key)
                    if next(failures) == 0:
                        test.send("failing")
                    await trio.sleep(0.02)
            acknowledged[session_id] += 1

    async def main():
        async with turnlog.open(target) as log, trio.open_nursery() as nursery:
            for n in range(4):
                await log.create_session(f"{name}{n}")
                nursery.start_soon(speak, log, f"{name}{n}")

    trio.run(main)
    return acknowledged


def test_a_restart_under_load_loses_nothing_doubles_nothing_and_spares_live_turns():
    require_postgres()
    with PostgresServer() as server:
        target = server.new_log()
        with (
            turnlog.open_blocking(target) as log,
            host_processes(keep_appending, [(target, "a"), (target, "b")]) as writers,
            host_processes(hold_a_turn, [(target,)]) as (sleeper,),
        ):
            sleeper.receive()
            sleeper.stop()
            wait_for_writes(log)

            server.stop("immediate")
            assert [writer.receive() for writer in writers] == ["failing"] * 2
            server.start()

            recovered = log.recover()
            [(server_age,)] = sql(target, SERVER_AGE)
            assert not recovered.created or server_age > GRACE_SECONDS
            wait_for_writes(log)
            server.stop("fast")
            server.start()
            wait_for_writes(log)

            for writer in writers:
                writer.send("stop")
            acknowledged = writers[0].result() + writers[1].result()
            assert len(acknowledged) == 8
            for session_id, length in acknowledged.items():
                assert log.read.transcript(session_id) == [user(n) for n in range(length)]
            assert log.read.verify().ok


def test_a_server_that_resets_itself_after_a_backend_crash_spares_live_turns():
    require_postgres()
    with PostgresServer() as server:
        target = server.new_log()
        with host_processes(hold_a_turn, [(target,)]) as (sleeper,):
            sleeper.receive()
            sleeper.stop()
            [(backend,)] = sql(target, "SELECT min(pid) FROM pg_locks WHERE locktype = 'advisory'")
            os.kill(backend, signal.SIGKILL)
            while (server.folder / "server.log").read_text().count("ready to accept") < 2:
                time.sleep(0.02)

            with turnlog.open_blocking(target) as log:
                assert log.read.turn("held", "t").status == "running"


def hold_a_turn(test, target):
    with turnlog.open_blocking(target) as log:
        log.create_session("held")
        log.admit_turn("held", "t", user("hi"))
        test.send()
        test.receive()


def wait_for_writes(log):
    """Until all eight conversations have been written to again."""
    after = log.read.position()
    wait_until(
        lambda: len({event.stream for event in log.read.events(after=after, limit=10**6)}) >= 8
    )
