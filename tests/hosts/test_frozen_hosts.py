"""A host that stands still, at any moment of its turns, holds nothing that another host needs."""

import random
import time
from itertools import count

import pytest
import trio

import turnlog
from tests.processes import HostProcess
from tests.support import assistant, user

CONVERSATIONS = 3


async def run_turns(test, target):
    async def converse(log, session_id):
        for number in count():
            if test.has_message():
                turns[session_id] = number
                return
            async with log.turn(session_id, f"t{number}", user("question")):
                await log.read.context(session_id, limit=50)
                await log.think(session_id, "hm", agent="frozen")
                await log.append(session_id, [assistant("answer")], key=f"reply{number}")

    turns = {}
    async with turnlog.open(target, lease=300) as log, trio.open_nursery() as nursery:
        for n in range(CONVERSATIONS):
            await log.create_session(f"s{n}")
            nursery.start_soon(converse, log, f"s{n}")
        test.send()
    return turns


@pytest.mark.parametrize("way", ["postgres", "pooler"])
def test_a_host_frozen_at_100_random_moments_never_holds_up_another(request, way):
    """It stays frozen until the other's commands return, so any wait for it ends in an error."""
    target, moments = request.getfixturevalue(way).new_log(), random.Random(0)
    with (
        HostProcess(run_turns, target) as frozen,
        turnlog.open_blocking(target, timeout=10) as log,
    ):
        frozen.receive()
        log.create_session("own")
        for number in range(100):
            time.sleep(moments.uniform(0, 0.02))
            frozen.stop()
            log.append("own", [user(number)])
            if number % 20 == 0:  # Seldom: a command that keeps losing races may take the lock.
                log.think("s0", "hm", agent="other")
            frozen.resume()
        frozen.send("stop")
        turns = frozen.result()

        assert sum(turns.values()) >= 10
        for session_id, number in turns.items():
            exchange = [user("question"), assistant("answer")]
            assert log.read.transcript(session_id) == exchange * number
        assert log.read.verify().ok
