"""Hosts behind a transaction pooler, beside hosts that connect directly."""

import time
from contextlib import closing

import pytest
import trio

import turnlog
from tests.hosts.staging import race, wait_until
from tests.processes import HostProcess, host_processes, start_together
from tests.support import assistant, sql, user
from turnlog.adapters.sql.postgres.connection import PostgresConnection
from turnlog.adapters.sql.targets import parse_target

LEASE = 1.5


@pytest.fixture
def direct(postgres):
    return postgres.new_log()


@pytest.fixture
def pooled(pooler, direct):
    return pooler.url(direct)


@pytest.fixture
def observer(direct):
    with turnlog.open_blocking(direct) as log:
        yield log
        assert log.read.verify().ok


def status(log):
    return log.read.turns("s")[0].status


async def think_and_append(test, target, name):
    test.send()
    test.receive()
    async with turnlog.open(target) as log:
        await log.create_session("s")
        thoughts = await race(log.think("s", f"{name}.{n}", agent="a") for n in range(8))
        for n in range(8):
            await log.append("s", [user(f"{name}.{n}")])
            assert user(f"{name}.{n}") in await log.read.transcript("s")
    return [len(thought.thoughts) for thought in thoughts]


def test_pooled_and_direct_hosts_create_and_share_one_log(direct, pooled):
    targets = [(target, name) for name, target in enumerate([direct, pooled] * 2)]
    with host_processes(think_and_append, targets) as hosts:
        start_together(hosts)
        lengths = [length for host in hosts for length in host.result()]
    assert sorted(lengths) == list(range(1, 33))
    with turnlog.open_reader(pooled) as read:
        assert len({message["content"] for message in read.transcript("s")}) == 32
        assert read.verify().ok


def test_a_pooled_host_leaves_no_setting_lock_or_statement_on_a_connection(pooler, direct):
    pooled = pooler.url(direct, pool_size=1)
    traces = """
        SELECT name || '=' || setting FROM pg_settings
            WHERE name NOT IN ('application_name', 'client_encoding')  -- The pooler's own doing.
            AND name NOT LIKE 'plpgsql.%'  -- These appear once the language is loaded.
        UNION ALL SELECT 'lock' FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()
            AND mode = 'ExclusiveLock'
        UNION ALL SELECT statement FROM pg_prepared_statements
        UNION ALL SELECT * FROM pg_listening_channels()
    """
    before = sql(pooled, traces)
    with turnlog.open_blocking(pooled) as log:
        log.create_session("s")
        for number in range(8):
            with log.turn("s", f"t{number}", user("question")):
                log.read.context("s", limit=50)
                log.append("s", [assistant("answer")])
        log.rebuild()
        assert log.read.verify().ok
        assert log.read.recovery() == []
        assert sql(pooled, traces) == before


async def hold_a_turn(test, target, lease=LEASE):
    async with turnlog.open(target, lease=lease) as log:
        await log.create_session("s")
        await log.admit_turn("s", "t", user("question"))
        test.send()
        test.receive()  # This blocks the event loop.
        try:
            await log.append("s", [assistant("answer")], turn_id="t")
        except turnlog.Conflict as error:
            await log.admit_turn("s", "next", user("again"))
            test.send(str(error))
        else:
            test.send("stored")
        await trio.sleep_forever()


def test_a_pooled_host_with_a_blocked_event_loop_keeps_its_turn(pooled, observer):
    with HostProcess(hold_a_turn, pooled) as host:
        host.receive()
        end = time.monotonic() + 2 * LEASE
        while time.monotonic() < end:
            assert not observer.recover().created
            time.sleep(0.1)
        host.send()
        assert host.receive() == "stored"


def test_a_killed_pooled_host_loses_its_turn_once_its_lease_has_run_out(pooled, observer):
    with HostProcess(hold_a_turn, pooled) as host:
        host.receive()
    wait_until(lambda: observer.recover().created)
    assert status(observer) == "interrupted"


def test_a_killed_pooled_host_keeps_its_turn_while_its_lease_lasts(pooled, observer):
    with HostProcess(hold_a_turn, pooled, 600) as host:
        host.receive()
    assert not observer.recover().created
    with pytest.raises(turnlog.Busy):
        observer.admit_turn("s", "next", user("hello?"))


def test_a_pooled_host_that_wakes_after_its_lease_is_fenced_and_carries_on(pooled, observer):
    with HostProcess(hold_a_turn, pooled) as host:
        host.receive()
        host.stop()
        wait_until(lambda: observer.recover().created)
        host.resume()
        host.send()
        assert "interrupted" in host.receive()
        assert observer.read.transcript("s") == [user("question"), user("again")]
        assert observer.read.recovery() == []


def test_a_pooled_host_that_wakes_before_anyone_recovered_keeps_its_turn(pooled, observer):
    with HostProcess(hold_a_turn, pooled) as host:
        host.receive()
        host.stop()
        wait_until(observer.read.recovery)
        host.resume()
        host.send()
        assert host.receive() == "stored"
        assert not observer.recover().created


def test_a_pooled_host_sees_whether_a_direct_one_lives(direct, pooled):
    with turnlog.open_blocking(pooled) as log:
        with HostProcess(hold_a_turn, direct) as host:
            host.receive()
            host.stop()
            assert not log.recover().created
        wait_until(lambda: log.recover().created)


def test_a_pooled_host_that_closes_is_gone_at_once(pooled, observer):
    with turnlog.open_blocking(pooled, lease=600) as log:
        log.reserve_creation("op", "/")
        assert observer.read.recovery() == []
    assert [row.kind for row in observer.read.recovery()] == ["unfinished_creation"]


def test_a_pooled_host_keeps_its_turn_across_a_restart_of_the_pooler(pooler, pooled, observer):
    with turnlog.open_blocking(pooled, lease=600) as log:
        log.create_session("s")
        log.admit_turn("s", "t", user("question"))
        pooler.stop()
        try:
            assert not observer.recover().created
        finally:
            pooler.start()
        log.finish_turn("s", "t")
    assert status(observer) == "completed"


def test_a_parameter_makes_a_host_hold_a_lease_where_no_pooler_is_detected(direct, observer):
    with HostProcess(hold_a_turn, f"{direct}&turnlog_pooled=true") as host:
        host.receive()
        host.stop()  # With a lock it would stay alive.
        wait_until(lambda: observer.recover().created)


@pytest.mark.parametrize("way", ["direct", "pooled"])
def test_a_write_outside_a_commit_ignores_a_strict_default_isolation(pooler, direct, way):
    """Under it, a lease's renewal or the end of a purge would fail when it met another write."""
    sql(direct, "ALTER ROLE turnlog SET default_transaction_isolation = serializable")
    try:
        target = parse_target(direct if way == "direct" else pooler.url(direct))
        with closing(PostgresConnection(target.parameters, 5, None)) as connection:
            assert connection.run("SHOW transaction_isolation") == [("read committed",)]
    finally:
        sql(direct, "ALTER ROLE turnlog RESET default_transaction_isolation")
