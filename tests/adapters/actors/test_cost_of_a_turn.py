"""What a warm turn costs, in counts that do not depend on the machine."""

import asyncio
import sys
import threading
from collections import Counter

import turnlog
from tests.support import assistant, exchanges, user

MOST_CALLS, MOST_STATEMENTS, TURNS = 1200, 36, 10


def test_a_warm_turn_costs_no_more_calls_or_statements_than_it_does_now(tmp_path):
    counts, counting = Counter(), []

    def profile(frame, event, _):
        counts["calls"] += bool(counting) and event == "call"

    async def turn(log, name):
        async with log.turn("s", name, user("Hello")):
            await log.read.context("s", limit=50)
            await log.append("s", [assistant("Hi")], turn_id=name, key=name)

    async def main():
        async with turnlog.open(tmp_path / "log.db") as log:
            await log.create_session("s")
            await log.append("s", exchanges(*range(25)), group=True)
            for number in range(30):
                await turn(log, f"warm{number}")
            host, statements = log._engine.host, []
            for connection in (host.database._writer, host.tails._impatient):
                connection.driver.set_trace_callback(statements.append)
            sys.setprofile(profile)
            counting.append(True)
            for number in range(TURNS):
                await turn(log, f"t{number}")
            counting.clear()
            return len(statements)

    threading.setprofile(profile)
    try:
        statements = asyncio.run(main())
    finally:
        sys.setprofile(None)
        threading.setprofile(None)
    assert 0 < counts["calls"] / TURNS <= MOST_CALLS
    assert 0 < statements / TURNS <= MOST_STATEMENTS
