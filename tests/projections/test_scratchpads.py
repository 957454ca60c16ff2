"""A scratchpad's rows, behind its readers."""

import pytest

import turnlog
from tests.support import sql


async def test_a_gap_in_a_scratchpad_is_damage_until_a_rebuild(log, target):
    await log.create_session("s")
    for thought in ("one", "two", "three"):
        await log.think("s", thought, agent="a")
    sql(target, "DELETE FROM turnlog_thoughts WHERE number = 2")
    with pytest.raises(turnlog.Damaged, match="thoughts are missing"):
        await log.read.scratchpad("s", agent="a")
    await log.rebuild()
    assert (await log.read.scratchpad("s", agent="a")).thoughts == ["one", "two", "three"]
