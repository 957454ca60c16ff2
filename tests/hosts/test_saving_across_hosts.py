"""What was typed, saved or being created outlives a rival host and a kill."""

from functools import partial

import pytest
import trio

import turnlog
from tests.hosts.staging import crash_after, doomed_host, race, recovery_table
from tests.support import user

TYPED = {"text": "send me"}


@pytest.fixture
async def other(log, target):
    await log.create_session("s")
    async with turnlog.open(target) as opened:
        yield opened


async def submit(log):
    await log.save_input("s", TYPED, revision=0)
    await log.begin_submission("s", "m", revision=1)


async def submit_and_admit(log):
    await submit(log)
    await log.admit_turn("s", "t", user("send me"), message_id="m")


async def test_two_hosts_save_input_from_one_revision_and_both_texts_survive(log, other):
    texts = {log: {"text": "mine"}, other: {"text": "yours"}}
    outcomes = await race(host.save_input("s", text, revision=0) for host, text in texts.items())
    now = await log.read.input("s")
    kept = {True: now.content, False: now.conflicts[0].content}
    assert [kept[outcome.saved] for outcome in outcomes] == list(texts.values())


async def test_two_hosts_rewrite_from_one_baseline_and_both_transcripts_survive(log, other):
    baseline = (await log.save_transcript("s", [user("old")])).baseline
    offers = {log: [user("mine")], other: [user("yours")]}
    outcomes = await race(
        host.save_transcript("s", offer, baseline=baseline, rewrite=True)
        for host, offer in offers.items()
    )
    assert {saved.outcome for saved in outcomes} == {"rewritten", "diverged"}
    kept = [await log.read.transcript(saved.branch_id or "s") for saved in outcomes]
    assert kept == list(offers.values())


async def test_a_kill_before_admission_leaves_the_input_and_an_unknown_submission(log, target):
    await log.create_session("s")
    with doomed_host(target, submit):
        assert (await log.read.input("s")).submission.status == "pending"
    await log.recover()
    now = await log.read.input("s")
    assert (now.content, now.submission.status, await log.read.turns("s")) == (TYPED, "unknown", [])
    assert (await log.begin_submission("s", "m", revision=1)).status == "unknown"
    with pytest.raises(turnlog.Busy):
        await log.begin_submission("s", "m2", revision=1)
    [row] = await log.read.recovery()
    assert row.kind == "unknown_submission"
    await getattr(log, row.action)(row.session_id, row.facts["submission_id"], accepted=False)
    assert ((await log.read.input("s")).content, await log.read.recovery()) == (TYPED, [])


async def test_a_kill_just_after_admission_leaves_the_input_cleared_and_one_turn(log, target):
    await log.create_session("s")
    crash_after(target, submit_and_admit)
    await submit_and_admit(log)
    now = await log.read.input("s")
    assert (now.content, now.submission, now.conflicts) == (None, None, [])
    assert [turn.id for turn in await log.read.turns("s")] == ["t"]


async def create_three(directory, phase, log):
    """Take three operations as far as a phase. While `starting`, each saves some input."""
    arrived = trio.Semaphore(0)

    async def start(creation):
        await log.save_input(creation.session_id, {"text": creation.id}, revision=0)
        if phase == "starting":
            arrived.release()
            await trio.sleep_forever()
        if phase == "failed":
            raise OSError("not yet")

    for operation_id in "abc":
        await log.reserve_creation(operation_id, directory, settings={"for": operation_id})
        if phase == "starting":
            trio.lowlevel.spawn_system_task(log.run_creation, operation_id, start)
            await arrived.acquire()
        elif phase != "reserved":
            await log.retry_creation(operation_id, start)


async def test_three_operations_give_three_sessions_across_a_kill_at_every_phase(
    log, target, tmp_path
):
    for phase, kinds in [
        ("reserved", ["unfinished_creation"] * 3),
        ("starting", ["unfinished_creation"] * 3),
        ("failed", ["failed_creation"] * 3),
        ("ready", []),
        ("ready", []),
    ]:
        crash_after(target, partial(create_three, tmp_path, phase))
        await log.recover()
        assert [(await log.read.creation(name)).phase for name in "abc"] == [phase] * 3
        assert [row.kind for row in await log.read.recovery()] == kinds
    assert len(await log.read.sessions()) == 3
    for name in "abc":
        creation = await log.read.creation(name)
        assert creation.settings == {"for": name}
        assert (await log.read.input(creation.session_id)).content == {"text": name}


async def test_a_creation_is_resumed_once_its_host_is_gone_and_by_one_host(
    log, other, target, tmp_path
):
    starts, refused = [], trio.Event()

    async def start(creation):
        starts.append(creation.id)
        await refused.wait()

    async def resume(host):
        phase = (await host.run_creation("a", start)).phase
        refused.set()
        return phase

    with doomed_host(target, partial(create_three, tmp_path, "starting")):
        assert (await log.run_creation("a", start)).phase == "starting"
        assert (starts, await recovery_table(log)) == ([], [])
    assert sorted(await race(map(resume, (log, other)))) == ["ready", "starting"]
    assert starts == ["a"]
