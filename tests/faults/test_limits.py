"""Each default limit, met exactly and far exceeded, in a process whose memory is capped."""

import json
import resource
import sys

import pytest

import turnlog
from tests.processes import HostProcess
from tests.support import user

MIB = 2**20
MEMORY_CAP = 1024 * MIB


def under_the_cap(_, check, target):
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    with turnlog.open_blocking(target) as log:
        log.create_session("s")
        check(log)
        assert log.create_session("afterwards").created
        assert log.read.verify().ok


def run_capped(check, target):
    with HostProcess(under_the_cap, check, target) as process:
        process.result()


def refused(log, limit, command, *arguments, **options):
    position = log.read.position()
    with pytest.raises(turnlog.LimitExceeded, match=rf"\b{limit}=\d+"):
        command(*arguments, **options)
    assert log.read.position() == position


def message_of(size):
    return user("x" * (size - len(json.dumps(user(""), separators=(",", ":")))))


def nested(depth):
    value = {}
    for _ in range(depth - 1):
        value = {"a": value}
    return value


def refused_everywhere(log, limit, value):
    refused(log, limit, log.append, "s", [value])
    refused(log, limit, log.admit_turn, "s", "t", value)
    refused(log, limit, log.save_transcript, "s", [value])
    refused(log, limit, log.save_input, "s", value, revision=0)
    refused(log, limit, log.update_session, "s", metadata=value)
    refused(log, limit, log.batch().append, "s", [value])


def message_size(log):
    largest = message_of(16 * MIB)
    log.append("s", [largest])
    assert log.read.transcript("s") == [largest]
    refused(log, "message_bytes", log.append, "s", [message_of(16 * MIB + 1)])
    refused(log, "message_bytes", log.append, "s", [user("é" * 8 * MIB)])
    refused(log, "message_bytes", log.append, "s", [user("\0" * 3 * MIB)])

    huge = "x" * (MEMORY_CAP // 2)  # A single copy of it would pass the cap.
    refused_everywhere(log, "message_bytes", user(huge))
    refused_everywhere(log, "message_bytes", {huge: 1})
    refused(log, "message_bytes", log.think, "s", huge, agent="a")
    refused(log, "message_bytes", log.create_session, "new", title=huge)
    refused_everywhere(log, "message_bytes", user([["x" * MIB] * 1000] * 1000))


def command_size(log):
    largest = [message_of(16 * MIB)] * 4
    log.append("s", largest)
    assert log.read.transcript("s") == largest
    refused(log, "command_bytes", log.append, "s", [*largest, {}])

    terabyte = [message_of(4 * MIB)] * 250_000
    for command in (log.append, log.record, log.save_transcript):
        refused(log, "command_bytes", command, "s", terabyte)
    refused(log, "command_messages", log.append, "s", [{}] * 250_001)
    refused(log, "command_messages", log.append, "s", [{}] * 40_000_000)


def nesting(log):
    log.append("s", [nested(100)])
    assert log.read.transcript("s") == log.read.context("s") == [nested(100)]
    refused_everywhere(log, "nesting", nested(101))

    endless = {}
    endless["a"] = [endless, endless]
    refused_everywhere(log, "nesting", nested(200_000))
    refused_everywhere(log, "nesting", endless)


def queued_turns(log):
    for number in range(1 + 64):
        log.admit_turn("s", f"t{number}", user("hello"), queue=True)
    large = message_of(64 * 1024)
    for number in range(200):
        refused(log, "queued_turns", log.admit_turn, "s", f"more{number}", large, queue=True)

    assert log.finish_turn("s", "t0").next_turn.id == "t1"
    assert log.admit_turn("s", "t65", user("hello"), queue=True).status == "queued"


@pytest.mark.parametrize("check", [message_size, command_size, nesting, queued_turns])
def test_what_meets_a_limit_is_stored_and_what_exceeds_it_is_refused_by_name(check, tmp_path):
    run_capped(check, tmp_path / "log.db")


def largest_values(log):
    log.append("s", largest := [message_of(16 * MIB)] * 4)
    log.append("s", [nested(100)])
    assert log.read.transcript("s") == [*largest, nested(100)]


def test_postgres_stores_what_meets_the_limits(postgres):
    run_capped(largest_values, postgres.new_log())


def allocate_past_the_cap(_):
    with pytest.raises(MemoryError):
        bytearray(MEMORY_CAP)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_the_cap_is_in_force():
    run_capped(allocate_past_the_cap, ":memory:")
