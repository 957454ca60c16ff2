"""A network that goes silent, closes one side or is cut, at each point of a commit or a read.

Every call ends, the host carries on, other hosts are untouched, and nothing is lost or doubled.
A fault that nobody can see takes `timeout` to give up on, so the cases run side by side.
"""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import product

import pytest
import trio

import turnlog
from tests.hosts.relay import FAULTS, POINTS, Relay
from tests.hosts.staging import race
from tests.support import assistant, user

TIMEOUT = 2
PATIENCE = 40  # Far more than any call needs, on any machine. Only a hang takes this long.
GIVEN_UP = (turnlog.Unavailable, turnlog.OutcomeUnknown)


@pytest.fixture(params=["postgres", "pooler"])
def target(request):
    target = request.getfixturevalue("postgres").new_log()
    if request.param == "pooler":
        return request.getfixturevalue("pooler").url(target, pool_size=40)
    return target


def side_by_side(check, target, cases):
    """Run `check(relay, host, other, session_id, *case)` for each case, on a host of its own."""
    with ExitStack() as stack:
        other = stack.enter_context(turnlog.open_blocking(target))
        threads = stack.enter_context(ThreadPoolExecutor(len(cases)))
        running = {}
        for case in cases:
            relay = stack.enter_context(Relay(target))  # Closing it ends any call that hangs.

            def run(relay=relay, case=case):
                with turnlog.open_blocking(relay.url, timeout=TIMEOUT, recover=False) as host:
                    host.create_session(session_id := " ".join(case))
                    host.admit_turn(session_id, "t", user("question"))
                    check(relay, host, other, session_id, *case)

            running[case] = threads.submit(run)
        failures = {case: repr(e) for case, f in running.items() if (e := f.exception(PATIENCE))}
        assert failures == {}
        assert other.read.verify().ok


def break_a_commit(relay, host, other, session_id, fault, point):
    sprung, key = relay.fail_next_commit(point, fault), None
    try:
        host.append(session_id, [assistant("once")], turn_id="t")
    except GIVEN_UP as error:
        key = getattr(error, "key", None)
        stored = len(other.read.transcript(session_id)) == 2
        assert key or not stored, "An error that promises no change came with one."
        other.create_session(f"beside {session_id}")
        assert host.append(session_id, [assistant("once")], turn_id="t", key=key).created
    assert sprung.is_set()
    host.finish_turn(session_id, "t")
    assert other.read.transcript(session_id) == [user("question"), assistant("once")]
    assert other.read.turns(session_id)[0].status == "completed"


def test_a_commit_that_is_broken_at_any_point_is_settled_by_a_repeat(target):
    side_by_side(break_a_commit, target, list(product(FAULTS, POINTS)))


def break_a_read(relay, host, other, session_id, fault, point):
    expected = host.read.transcript(session_id)
    sprung = relay.fail_next(session_id, point, fault)
    try:
        assert host.read.transcript(session_id) == expected
    except turnlog.Unavailable:
        assert host.read.transcript(session_id) == expected
    assert sprung.is_set()


def test_a_read_that_is_broken_fails_or_is_whole_and_the_next_one_works(target):
    side_by_side(break_a_read, target, list(product(FAULTS, ["unsent", "half_answered"])))


def break_idle_connections(relay, host, other, session_id, fault):
    host.read.transcript(session_id)
    relay.fail(fault)
    for attempt in range(2):
        try:
            host.append(session_id, [assistant("once")], turn_id="t", key="k")
            break
        except GIVEN_UP:
            assert attempt == 0
    try:
        host.read.transcript(session_id)
    except turnlog.Unavailable:
        host.read.transcript(session_id)
    assert other.read.transcript(session_id) == [user("question"), assistant("once")]
    assert [row for row in other.read.recovery() if row.session_id == session_id] == []


def test_a_host_whose_connections_break_while_idle_loses_one_call_at_most(target):
    side_by_side(break_idle_connections, target, [(fault,) for fault in FAULTS])


def break_a_transaction(relay, host, other, session_id, fault):
    sprung = relay.fail_next("COMMIT", "unsent", fault)
    with pytest.raises(GIVEN_UP):
        host.rebuild()
    assert sprung.is_set()
    other.append(session_id, [assistant("from the other")])
    host.finish_turn(session_id, "t")


@pytest.mark.parametrize("fault", ["silence", "close_client"])
def test_the_server_ends_a_transaction_whose_client_has_gone_quiet(target, fault):
    side_by_side(break_a_transaction, target, [(fault,)])


def stay_silent(relay, host, other, session_id, call):
    calls = {
        "append": lambda: host.append(session_id, [assistant("late")], key="k"),
        "read": lambda: host.read.transcript(session_id),
        "open": lambda: turnlog.open_blocking(relay.url, timeout=TIMEOUT),
    }
    with relay.down("silence"):
        if call == "close":
            with pytest.raises(GIVEN_UP):
                host.append(session_id, [assistant("late")])
            host.close()
            return
        with pytest.raises(GIVEN_UP):
            calls[call]()


def test_every_call_ends_though_the_network_stays_silent(target):
    side_by_side(stay_silent, target, [("append",), ("read",), ("open",), ("close",)])


async def test_calls_queued_behind_a_silent_network_do_not_each_wait_in_turn(postgres):
    with Relay(postgres.new_log()) as relay:
        async with turnlog.open(relay.url, timeout=TIMEOUT) as host:
            await host.create_session("s")
            with relay.down("silence"), trio.fail_after(PATIENCE):
                outcomes = await race(host.append("s", [user("lost")]) for _ in range(400))
            assert all(isinstance(outcome, GIVEN_UP) for outcome in outcomes)
            with trio.fail_after(PATIENCE):
                while isinstance(back := (await race([host.create_session("new")]))[0], GIVEN_UP):
                    await trio.sleep(0.1)
            assert back.created
            assert await host.read.transcript("s") == []
