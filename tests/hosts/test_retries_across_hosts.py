"""A retry happens once, though its host is killed or another host races it."""

import pytest

import turnlog
from tests.hosts.staging import crash_after, doomed_host, race, recovery_table, statuses
from tests.support import converse, exchanges, user
from turnlog import Abandoned, Conflict

EDITED = user("edited")
REPLACED = [*exchanges("t1"), EDITED]
ROUNDS = [f"v{n}" for n in range(6)]


@pytest.fixture
async def s(log):
    await log.create_session("s")
    await converse(log, "s", "t1", "t2")
    return log


@pytest.fixture
async def rivals(s, target):
    """Two hosts, in an order that alternates so that each gets to win."""
    async with turnlog.open(target) as other:
        yield {name: (s, other) if n % 2 else (other, s) for n, name in enumerate(ROUNDS)}


def copy(log, target_id="d", message=EDITED):
    return log.copy_for_retry("s", "t2", target_id, message=message)


async def copy_and_admit(log):
    await log.admit_turn("d", (await copy(log)).turn_id, EDITED)


def kinds(outcomes):
    """Whether each was created, or else the code of its refusal."""
    return {getattr(outcome, "code", None) or outcome.created for outcome in outcomes}


async def test_a_copy_whose_host_was_killed_is_repeated_and_admitted_by_another(s, target):
    crash_after(target, copy)
    await s.rewind("s", None)
    with pytest.raises(Conflict):
        await copy(s, message=user("other"))
    again = await copy(s)
    assert not again.created
    assert (await s.admit_turn("d", again.turn_id, EDITED)).created
    assert not (await s.recover()).created
    assert await s.read.transcript("d") == REPLACED


async def test_a_draft_runs_nothing_and_recovery_abandons_it_once_its_host_is_gone(s, target):
    with doomed_host(target, copy):
        assert (await s.recover()).abandoned == ()
    assert await recovery_table(s) == [("draft_copy", "d", "abandon_copy")]
    assert await s.read.transcript("d") == exchanges("t1")
    async with turnlog.open(target) as restarted:
        assert await restarted.read.recovery() == []
        with pytest.raises(Abandoned):
            await copy(restarted)
        assert (await copy(restarted, "d2")).created


async def test_an_admission_whose_host_was_killed_is_never_made_twice(s, target):
    crash_after(target, copy_and_admit)
    await s.rewind("s", None)
    await s.archive("s")
    recovered = await s.recover()
    assert (recovered.interrupted, recovered.abandoned) == (("d",), ())
    again = await s.retry("s", "t2", "d", message=EDITED)
    assert not again.created
    assert not (await s.admit_turn("d", again.turn_id, EDITED)).created
    with pytest.raises(Conflict):
        await s.admit_turn("d", again.turn_id, user("other"))
    assert await statuses(s, "d") == {"t1": "completed", again.turn_id: "interrupted"}
    assert await s.read.transcript("d") == REPLACED


async def test_hosts_that_race_to_copy_and_to_admit_make_one_of_each(s, rivals):
    for name, hosts in rivals.items():
        copies = await race(copy(host, name) for host in hosts)
        admissions = await race(host.admit_turn(name, copies[0].turn_id, EDITED) for host in hosts)
        assert kinds(copies) == kinds(admissions) == {True, False}
        assert await s.read.transcript(name) == REPLACED


async def test_of_racing_retries_with_other_content_one_wins_whole(s, rivals):
    for name, hosts in rivals.items():
        offers = [user("mine"), user("yours")]
        calls = zip(hosts, offers, strict=True)
        outcomes = await race(host.retry("s", "t2", name, message=m) for host, m in calls)
        assert kinds(outcomes) == {True, "conflict"}
        winner = offers[isinstance(outcomes[0], Conflict)]
        assert await s.read.transcript(name) == [*exchanges("t1"), winner]


async def test_racing_retries_take_different_indexes(s, rivals):
    await race(h.retry("s", "t2", f"{v}/{n}") for v in ROUNDS for n, h in enumerate(rivals[v]))
    assert [member.index for member in await s.read.family("s")] == list(range(1, 14))


async def test_a_draft_is_either_admitted_or_abandoned(s, rivals):
    for name, (one, other) in rivals.items():
        draft = await copy(one, name)
        admitted, abandoned = await race(
            [one.admit_turn(name, draft.turn_id, EDITED), other.abandon_copy(name)]
        )
        if abandoned.outcome == "retained":
            assert await s.read.transcript(name) == REPLACED
        else:
            assert isinstance(admitted, Abandoned)
            assert kinds(await race(copy(host, name) for host in (one, other))) == {"abandoned"}
    assert await s.read.recovery() == []
