"""Each bug that the simulation found: the seed that showed it, and its shortest story."""

import pytest

import turnlog
from tests.faults.hosts import Fate, SimulatedHost
from tests.support import assistant, user


async def test_a_repeat_that_ends_an_orphaned_turn_has_not_won_it(target):
    first, second = SimulatedHost("first"), SimulatedHost("second")
    await first.open(target, recover=False)
    await second.open(target, recover=False)
    try:
        with first.unattended():
            await first.log.create_session("s")
            assert (await first.log.admit_turn("s", "t", user("hello"))).created
        await first.die()

        with second.unattended(Fate.LANDS_UNHEARD):
            with pytest.raises(turnlog.OutcomeUnknown) as doubt:
                await second.log.admit_turn("s", "t", user("hello"))
            settled = await second.log.admit_turn("s", "t", user("hello"), key=doubt.value.key)
    finally:
        await first.die()
        await second.close()

    assert (settled.created, settled.status) == (False, "interrupted")


@pytest.mark.parametrize("with_baseline", [False, True])
async def test_a_summary_is_refused_once_a_late_part_of_its_turn_is_rewound(log, with_baseline):
    await log.create_session("source")
    await log.record("source", [user("ask"), assistant("answer")], turn_id="t")
    await log.branch("source", "t", "s")
    await log.append("s", [assistant("afterthought")], group=True)
    baseline = await log.read.baseline("s") if with_baseline else None
    await log.rewind("s", 1)

    with pytest.raises(turnlog.Conflict, match="has changed"):
        await log.compact("s", assistant("all three"), through_turn="t", baseline=baseline)
