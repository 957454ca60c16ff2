"""A command that is too large for the server, the disk or the memory fails alone."""

import resource
import sys
from pathlib import Path

import pytest

import turnlog
from tests.faults.test_real_faults import files_limited_to, run_alone
from tests.hosts.relay import Relay
from tests.hosts.staging import race
from tests.support import sql, user

MB = 10**6
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")


def cap_memory(headroom):
    """From here on, this process can take only so much more."""
    if sys.platform == "linux":
        status = Path("/proc/self/status").read_text()
        used = int(status.partition("VmData:")[2].split()[0]) * 1024
        resource.setrlimit(resource.RLIMIT_DATA, (used + headroom, resource.RLIM_INFINITY))


def lift_cap():
    resource.setrlimit(resource.RLIMIT_DATA, (resource.RLIM_INFINITY,) * 2)


async def open_sessions(log, count=20):
    await race(log.create_session(f"s{n}") for n in range(count))


async def one_large_among_19_small(log, large):
    """Checks that the small ones are stored, and the large one whole or not at all."""
    outcomes = await race(
        log.append(f"s{n}", large if n == 10 else [user("small")]) for n in range(20)
    )
    outcome = outcomes.pop(10)
    assert [o for o in outcomes if isinstance(o, Exception)] == []
    stored = (await log.read.session("s10")).messages
    assert stored == (0 if isinstance(outcome, Exception) else len(large))
    await log.append("s10", [user("afterwards")])
    return outcome


async def append_under_a_statement_timeout(_, target):
    async with turnlog.open(target) as log:
        await open_sessions(log)
        large = [user("x" * 15 * MB)] * 4
        cap_memory(900 * MB)
        outcome = await one_large_among_19_small(log, large)
        assert isinstance(outcome, turnlog.TurnlogError)
        assert "timeout" in str(outcome)


def test_a_command_that_outlasts_the_statement_timeout_fails_alone(postgres):
    """A trigger makes large bodies slow, so that no machine is too quick or too slow for this."""
    target = postgres.new_log()
    turnlog.open_blocking(target).close()
    slow = "$$ BEGIN PERFORM pg_sleep(60); RETURN NEW; END $$"
    sql(target, f"CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS {slow}")
    sql(
        target,
        "CREATE TRIGGER slow BEFORE INSERT ON turnlog_bodies FOR EACH ROW "
        "WHEN (octet_length(NEW.json) > 1000000) EXECUTE FUNCTION slow()",
    )
    run_alone(append_under_a_statement_timeout, f"{target}%20-cstatement_timeout%3D3000")


async def append_onto_a_small_disk(_, path):
    with files_limited_to(12 * MB):
        async with turnlog.open(path) as log:
            await open_sessions(log)
            cap_memory(400 * MB)
            outcome = await one_large_among_19_small(log, [user("x" * 15 * MB)])
            assert "free space" in str(outcome)
            assert Path(f"{path}-wal").stat().st_size < 6 * MB, "The WAL keeps the disk."
        async with turnlog.open(path) as log:
            assert (await log.read.verify()).ok


def test_a_command_too_large_for_the_disk_fails_alone_and_gives_the_room_back(tmp_path):
    run_alone(append_onto_a_small_disk, tmp_path / "log.db")


async def append_many_large_messages(_, target, count):
    async with turnlog.open(target) as log:
        await open_sessions(log, count)
        message = user("x" * 15 * MB)
        cap_memory(count * 16 * MB + 500 * MB)  # Each caller's message is copied once.
        outcomes = await race(log.append(f"s{n}", [message]) for n in range(count))
        assert [outcome.length for outcome in outcomes] == [1] * count


def test_large_messages_that_arrive_at_once_commit_in_turn(postgres):
    with Relay(postgres.new_log()) as network:
        run_alone(append_many_large_messages, network.url, 10)
    assert max(map(len, network.requests)) < 70 * MB


async def append_with_little_memory(_, target, count):
    async with turnlog.open(target) as log:
        await open_sessions(log)
        await log.read.session("s0")
        cap_memory(40 * MB)
        try:
            outcome = await log.append("s0", [{}] * count)
        except (turnlog.TurnlogError, MemoryError) as error:
            outcome = type(error)
        lift_cap()
        stored = (await log.read.session("s0")).messages
        assert stored == getattr(outcome, "length", 0)
        assert (await log.append("s1", [user("afterwards")])).created


@linux_only
def test_a_command_that_runs_out_of_memory_is_an_error_and_the_host_goes_on(target):
    run_alone(append_with_little_memory, target, 60_000)


async def test_a_small_conversation_gets_its_share_beside_a_crowd_on_one_root(log):
    await open_sessions(log, 2)
    crowd = [log.append("s0", [user("x")]) for _ in range(3000)]
    await race([*crowd, log.append("s1", [user("small")])])
    events = await log.read.events(limit=4000)
    assert [event.session_id for event in events[2:]].index("s1") < 1500


def test_a_batch_counts_its_messages_as_a_whole():
    with turnlog.open_blocking(":memory:", limits=turnlog.Limits(command_messages=10)) as log:
        log.create_session("s")
        batch = log.batch()
        with pytest.raises(turnlog.LimitExceeded, match="command_messages=10"):
            for _ in range(2):
                batch.append("s", [{}] * 6)
            log.commit(batch)
        assert log.read.transcript("s") == []
