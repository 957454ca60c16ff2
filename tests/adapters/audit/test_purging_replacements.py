"""A replacement stays while any session reads it, and goes with the last of them."""

import pytest

from tests.support import user


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("redactions", [1, 2])
async def test_a_replacement_goes_with_the_last_session_that_reads_it(log, first, redactions):
    await log.create_session("s")
    await log.append("s", [user("Hello")])
    baseline = await log.read.baseline("s")
    await log.append("s", [user("One way"), user("My PIN is 1234")])
    diverging = [user("Hello"), user("Another way"), user("My PIN is 1234")]
    branch_id = (await log.save_transcript("s", diverging, baseline=baseline)).branch_id
    await log.keep_branch(branch_id)
    both = ["s", branch_id]
    for session_id in both[:redactions]:
        replacement = user(f"Replaced in {session_id}")
        entry = (await log.read.entries(session_id))[-1]
        await log.redact(session_id, entry.id, replacement=replacement)
    survivor = both[1 - first]

    assert (await log.purge(both[first])).retained_by == (survivor,)
    assert (await log.read.transcript(survivor))[-1] == replacement

    assert (await log.purge(survivor)).retained == 0
    assert "Replaced" not in str([event.body for event in await log.read.events(bodies=True)])
