"""Ctrl-C in a blocking turn, and slow reads beside the caller's own threads and event loop."""

import asyncio
import random
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from pydantic_core import SchemaError

import turnlog
from tests.faults.test_real_faults import run_alone
from tests.support import assistant, user


def interrupt_turns(_, target, rounds):
    """The timer's handler raises what Ctrl-C would, between any two instructions."""
    interrupted = []

    def interrupt(*_):
        interrupted.append(True)
        raise KeyboardInterrupt

    signal.signal(signal.SIGALRM, interrupt)
    moments, left_running = random.Random(0), []
    with turnlog.open_blocking(target) as log:

        def turn(session_id):
            with log.turn(session_id, "t", user("question")):
                log.append(session_id, [assistant("answer")])

        longest = 0.001
        for number in range(rounds):
            log.create_session(session_id := f"s{number}")
            try:
                signal.setitimer(signal.ITIMER_REAL, moments.uniform(1e-5, longest))
                start = time.perf_counter()
                turn(session_id)
                longest = time.perf_counter() - start
                while len(interrupted) <= number:  # Python drops what a finaliser raises.
                    time.sleep(0.001)
            except KeyboardInterrupt:
                longest *= 1.1
            except SchemaError as error:  # How pydantic reports one while it builds a validator.
                assert "KeyboardInterrupt" in str(error)
            log.append(session_id, [user("next")])  # Behind an ending that nobody waited for.
            if log.read.session(session_id).state != "idle":
                left_running.append(session_id)
        assert log.read.verify().ok
    return left_running


def test_ctrl_c_at_any_moment_of_a_blocking_turn_leaves_none_running(tmp_path):
    assert run_alone(interrupt_turns, tmp_path / "log.db", 200) == []


def test_slow_reads_hold_up_neither_other_reads_nor_the_callers_threads(target):
    """Six verifications stand still in their progress callbacks until the rest has been done."""
    arrived, released = threading.Semaphore(0), threading.Event()

    def stand_still(*_):
        arrived.release()
        assert released.wait(60)

    async def main():
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(1))
        async with turnlog.open(target) as log:
            await log.create_session("s")
            slow = asyncio.gather(*(log.read.verify(progress=stand_still) for _ in range(6)))
            try:
                async with asyncio.timeout(30):
                    for _ in range(6):
                        assert await asyncio.to_thread(arrived.acquire, timeout=20)
                    await log.append("s", [user("meanwhile")])
                    assert await log.read.transcript("s") == [user("meanwhile")]
            finally:
                released.set()
            assert all(verification.ok for verification in await slow)

    asyncio.run(main())


def test_closing_during_a_read_of_the_past_leaves_the_event_loop_running(target, monkeypatch):
    """The read goes on only once the loop has run again, after the closing has begun."""
    from turnlog.adapters.audit.replay import Replica

    replaying, loop_ran, waited = threading.Event(), threading.Event(), []
    advance = Replica.advance

    def advance_slowly(*arguments, **options):
        replaying.set()
        waited.append(loop_ran.wait(10))
        return advance(*arguments, **options)

    async def main():
        async with turnlog.open(target) as log:
            await log.create_session("s")
            monkeypatch.setattr(Replica, "advance", advance_slowly)
            read = asyncio.ensure_future(log.read.at(1).catalog())
            while not replaying.is_set():
                await asyncio.sleep(0.01)
            asyncio.get_running_loop().call_later(0.3, loop_ran.set)
        await asyncio.gather(read, return_exceptions=True)

    asyncio.run(main())
    assert waited == [True]
