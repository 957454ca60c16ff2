"""Logs of a given size, written through the public API."""

import trio

import turnlog
from tests.benchmarks.measuring import message, messages


def fill(log, session_id, count):
    """A session of turns t0, t1 and so on, each of two messages."""
    log.create_session(session_id)
    for first in range(0, count, 2000):
        batch = log.batch()
        for number in range(first, min(first + 2000, count), 2):
            batch.record(
                session_id, [message(number), message(number + 1)], turn_id=f"t{number // 2}"
            )
        log.commit(batch)


def write_events(path, count):
    with turnlog.open_blocking(path) as log:
        for number in range(count // 500):
            log.create_session(f"s{number}")
            log.append(f"s{number}", messages(499), group=True)


def touch_roots(path, count):
    """Create sessions, append to each and read its context, from 64 tasks."""

    async def touch(log, numbers):
        for number in numbers:
            await log.create_session(f"s{number}", title=f"Session {number}")
            await log.append(f"s{number}", [message(number)])
            await log.read.context(f"s{number}", limit=50)

    async def main():
        async with turnlog.open(path) as log, trio.open_nursery() as nursery:
            for first in range(64):
                nursery.start_soon(touch, log, range(first, count, 64))

    trio.run(main)


def verify(path):
    with turnlog.open_reader(path) as read:
        verification = read.verify()
    assert verification.ok, verification.problem
