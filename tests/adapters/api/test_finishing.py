"""Ending turns that were started elsewhere, and answering a client that resends."""

import pytest

import turnlog
from tests.support import assistant, converse, exchanges, user


async def test_a_retry_whose_model_fails_does_not_leave_its_session_busy(log):
    await log.create_session("s")
    await converse(log, "s", "t1")
    again = await log.retry("s", "t1", "s2")

    with pytest.raises(TimeoutError):
        async with log.finishing("s2", again.turn_id):
            raise TimeoutError

    assert [turn.status for turn in await log.read.turns("s2")] == ["failed"]


def test_a_queue_is_drained_by_finishing_each_next_turn(target):
    with turnlog.open_blocking(target) as log:
        log.create_session("s")
        with log.turn("s", "t1", user("1")) as turn:
            log.admit_turn("s", "t2", user("2"), queue=True)
            log.admit_turn("s", "t3", user("3"), queue=True)
        assert turn.started
        while queued := turn.next_turn:
            with log.finishing("s", queued.id) as turn:
                turn.usage = {"tokens": int(queued.message["content"])}

        ended = [(turn.status, turn.usage) for turn in log.read.turns("s")]
    assert ended == [("completed", usage) for usage in (None, {"tokens": 2}, {"tokens": 3})]


async def test_one_turn_can_be_read_alone_even_if_inherited(log):
    await log.create_session("s")
    await converse(log, "s", "t1", "t2", "t3")
    await log.branch("s", "t2", "b")

    entries = await log.read.entries("b", turn_id="t1")
    assert [(e.index, e.turn_id) for e in entries] == [(0, "t1"), (1, "t1")]
    assert [entry.message for entry in entries] == exchanges("t1")
    [last] = await log.read.entries("b", turn_id="t2", limit=1)
    assert last.message == assistant("answer t2")
    with pytest.raises(turnlog.NotFound, match="t3"):
        await log.read.entries("b", turn_id="t3")
