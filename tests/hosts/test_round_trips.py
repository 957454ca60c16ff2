"""How many requests a turn sends to PostgreSQL, counted on the wire.

A host also polls and renews its lease on timers, so each count is the least of several.
"""

import pytest

import turnlog
from tests.hosts.relay import Relay
from tests.support import assistant, user


@pytest.fixture(params=["postgres", "pooler"])
def network(request):
    with Relay(request.getfixturevalue(request.param).new_log()) as relay:
        yield relay


def whole_turn(log, turn_id):
    with log.turn("s", turn_id, user("question")):
        assert log.read.context("s", limit=50)[-1] == user("question")
        log.append("s", [assistant("answer")], turn_id=turn_id, key=f"reply-{turn_id}")


COMMANDS = {
    "admit": lambda log, turn_id: log.admit_turn("s", turn_id, user("question")),
    "append": lambda log, turn_id: log.append("s", [assistant("a")], turn_id=turn_id),
    "keyed append": lambda log, turn_id: log.append("s", [assistant("b")], key=turn_id),
    "think": lambda log, turn_id: log.think("s", "hm", agent="a"),
    "finish": lambda log, turn_id: log.finish_turn("s", turn_id),
}


def requests_of(network, work, *arguments):
    before = len(network.requests)
    work(*arguments)
    return len(network.requests) - before


def test_a_warm_admit_append_think_or_finish_is_one_round_trip(network):
    counts = {name: [] for name in COMMANDS}
    with turnlog.open_blocking(network.url) as log:
        log.create_session("s")
        for number in range(6):
            for name, command in COMMANDS.items():
                counts[name].append(requests_of(network, command, log, f"t{number}"))
    assert {name: min(each) for name, each in counts.items()} == dict.fromkeys(COMMANDS, 1)


@pytest.mark.parametrize("hosts", ["sticky", "each turn on another"])
def test_a_whole_turn_is_at_most_six_round_trips(network, hosts):
    with turnlog.open_blocking(network.url) as one, turnlog.open_blocking(network.url) as other:
        one.create_session("s")
        one.append("s", [user("question"), assistant("answer")] * 40, group=True)
        logs = [one, one if hosts == "sticky" else other]
        counts = [requests_of(network, whole_turn, logs[n % 2], f"t{n}") for n in range(12)]
    assert min(counts[2:]) <= 6, network.requests[-counts[-1] :]


def test_a_turn_of_a_session_that_the_host_has_never_seen_is_at_most_six_round_trips(network):
    counts = []
    with turnlog.open_blocking(network.url) as first:
        first.create_session("s")
        first.append("s", [user("question"), assistant("answer")] * 40, group=True)
    for number in range(4):
        with turnlog.open_blocking(network.url) as log:
            log.create_session(f"other{number}")  # Its connections are open from here on.
            log.read.context(f"other{number}")
            counts.append(requests_of(network, whole_turn, log, f"t{number}"))
    assert min(counts) <= 6, counts
