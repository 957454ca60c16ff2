"""Wherever its caller is cancelled, a command is whole or absent, and stays so."""

import asyncio
from itertools import count

import pytest
import trio
import trio.testing

import turnlog
from tests.hosts.staging import commits_held, statuses
from tests.support import user

STEPS = 8  # More turns of the scheduler than a command needs to reach the committer.
MESSAGES = [user("one"), user("two"), user("three")]


async def append(log, session_id):
    await log.append(session_id, MESSAGES)


async def run_turn(log, session_id):
    async with log.turn(session_id, "t", MESSAGES[0]):
        await log.append(session_id, MESSAGES[1:])


class CancelledAt:
    """Runs a coroutine, and calls `cancel` as it waits for the nth time."""

    def __init__(self, coroutine, nth, cancel):
        self.coroutine, self.nth, self.cancel, self.reached = coroutine, nth, cancel, False

    def __await__(self):
        resume, value = self.coroutine.send, None
        for number in count():
            try:
                awaited = resume(value)
            except StopIteration:
                return
            if number == self.nth:
                self.reached = True
                self.cancel()
            try:
                resume, value = self.coroutine.send, (yield awaited)
            except BaseException as error:
                resume, value = self.coroutine.throw, error


async def cancel_under_trio(coroutine, nth, delay):
    async def later():
        for _ in range(delay):
            await trio.lowlevel.checkpoint()
        scope.cancel()

    async with trio.open_nursery() as nursery:
        with trio.CancelScope() as scope:
            run = CancelledAt(coroutine, nth, lambda: nursery.start_soon(later))
            if delay == 0:
                run.cancel = scope.cancel
            await run
    return run.reached, scope.cancelled_caught


async def cancel_under_asyncio(coroutine, nth, delay):
    def later(steps=delay):
        if steps:
            asyncio.get_running_loop().call_soon(later, steps - 1)
        else:
            task.cancel()

    run = CancelledAt(coroutine, nth, later)
    task = asyncio.ensure_future(run)
    await asyncio.wait([task])
    return run.reached, task.cancelled() or task.result()


def sweep(library, target, work):
    """Cancel `work` at each of its waits, at once and ever later. Gives what each try left."""
    cancel = cancel_under_trio if library == "trio" else cancel_under_asyncio

    async def main():
        seen = {}
        async with turnlog.open(target) as log:
            for nth in count():
                for delay in range(STEPS):
                    name = f"{nth}.{delay}"
                    await log.create_session(name)
                    reached, cancelled = await cancel(work(log, name), nth, delay)
                    turns = await statuses(log, name)
                    seen[name] = bool(cancelled), await log.read.transcript(name), turns.get("t")
                if not reached:
                    break
        return seen

    seen = trio.run(main) if library == "trio" else asyncio.run(main())
    with turnlog.open_reader(target) as read:
        assert all(read.transcript(name) == left for name, (_, left, _) in seen.items())
        assert read.verify().ok
    return list(seen.values())


@pytest.mark.parametrize("library", ["trio", "asyncio"])
def test_a_cancelled_command_is_whole_or_absent(target, library):
    allowed = [(True, [], None), (False, MESSAGES, None)]
    if library == "asyncio":  # It delivers a cancellation even if the command has landed.
        allowed.append((True, MESSAGES, None))
    outcomes = sweep(library, target, append)
    assert [outcome for outcome in outcomes if outcome not in allowed] == []
    assert (outcomes[0][0], outcomes[-1][0]) == (True, False)


@pytest.mark.parametrize("library", ["trio", "asyncio"])
def test_a_turn_is_never_left_running_by_a_cancellation(target, library):
    outcomes = sweep(library, target, run_turn)
    assert all(left in ([], MESSAGES[:1], MESSAGES) for _, left, _ in outcomes)
    assert all(bool(left) == bool(status) for _, left, status in outcomes)
    assert {status for *_, status in outcomes} - {None} == {"cancelled", "completed"}


async def test_under_trio_a_taken_command_returns_and_a_waiting_one_has_no_effect(log, target):
    await log.create_session("s")
    returned = []

    async def say(text):
        await log.append("s", [user(text)])
        returned.append(text)

    async with trio.open_nursery() as nursery:
        with commits_held(target):
            for text in ("taken", "waiting"):
                nursery.start_soon(say, text)
                await trio.testing.wait_all_tasks_blocked()
            nursery.cancel_scope.cancel()
    await say("next")
    assert returned == ["taken", "next"]
    assert await log.read.transcript("s") == [user("taken"), user("next")]


def test_under_asyncio_a_taken_command_lands_before_its_cancellation_is_delivered(target):
    async def main():
        async with turnlog.open(target) as log:
            await log.create_session("s")
            await log.append("s", [user("warm")])
            tasks = []
            with commits_held(target):
                for text in ("taken", "waiting", "waiting too", "and this"):
                    tasks.append(asyncio.create_task(log.append("s", [user(text)])))
                    while log.stats().waiting < len(tasks):
                        await asyncio.sleep(0.001)
                    await asyncio.sleep(0.05)  # The first gets as far as its commit alone.
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks[-1:])
                assert not tasks[0].done()
            await asyncio.wait(tasks)
            assert all(task.cancelled() for task in tasks)
            return [message["content"] for message in await log.read.transcript("s")]

    assert asyncio.run(main()) in (["warm", "taken"], ["warm", "taken", "waiting"])


def test_a_caller_cancelled_as_its_turn_ends_leaves_no_queued_turn_running(target):
    async def main():
        async with turnlog.open(target) as log:
            await log.create_session("s")
            loop, task = asyncio.get_running_loop(), asyncio.current_task()
            with pytest.raises(asyncio.CancelledError):
                async with log.turn("s", "t", user("one")) as turn:
                    await log.admit_turn("s", "q", user("two"), queue=True)
                    loop.call_soon(task.cancel)
            assert (turn.status, turn.next_turn) == ("completed", None)
            assert await statuses(log, "s") == {"t": "completed", "q": "cancelled"}

    asyncio.run(main())


async def test_under_trio_a_purge_that_was_taken_returns(log, target):
    await log.create_session("s")

    async def purge():
        with scope:
            answers.append(await log.purge("s"))

    answers, scope = [], trio.CancelScope()
    async with trio.open_nursery() as nursery:
        with commits_held(target):
            nursery.start_soon(purge)
            await trio.testing.wait_all_tasks_blocked()
            scope.cancel()
    assert [answer.sessions for answer in answers] == [("s",)]


def test_a_cancelled_block_still_closes_the_log_cleanly(target):
    async def hold_a_turn(session_id, cancel, sleep):
        async with turnlog.open(target) as log:
            await log.create_session(session_id)
            await log.admit_turn(session_id, "t", user("hi"))
            cancel()
            await sleep(3600)

    async def under_trio():
        with trio.CancelScope() as scope:
            await hold_a_turn("trio", scope.cancel, trio.sleep)

    trio.run(under_trio)
    with pytest.raises(asyncio.CancelledError):
        asyncio.run(hold_a_turn("asyncio", lambda: asyncio.current_task().cancel(), asyncio.sleep))
    with turnlog.open_reader(target) as read:
        assert [read.turns(name)[0].status for name in ("trio", "asyncio")] == ["cancelled"] * 2
