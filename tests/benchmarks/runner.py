"""How many replies one runner streams at once, how soon it starts one, and what each holds."""

import asyncio
import gc
import statistics
import time
import tracemalloc

import turnlog
from tests.benchmarks.databases import each_database
from tests.benchmarks.measuring import short, table
from tests.benchmarks.streaming import _in_asyncio, _p95
from tests.processes import HostProcess
from tests.support import user

REPLIES, TOKENS_A_SECOND, SECONDS, STARTS = 1000, 30, 10, 100


def paced_agent(replies, start):
    """Each delta is the time at which it was due, so a runner that lags counts as a delay."""

    async def agent(turn):
        await turn.context()
        first = await start + int(turn.input["content"]) / replies / TOKENS_A_SECOND
        for number in range(SECONDS * TOKENS_A_SECOND):
            due = first + number / TOKENS_A_SECOND
            await asyncio.sleep(due - time.monotonic())
            await turn.emit(f"{due:.4f} ")

    return agent


def delays_in(text):
    now = time.monotonic()
    return [1000 * (now - float(due)) for due in text.split()]


def delays_by_load(results, title, measure, most, bound):
    """The target is for the most streams. The smaller loads show where the process saturates."""
    rows = []
    for database, new_log in each_database():
        for count in (most // 4, most // 2, most):
            delays = asyncio.run(measure(new_log(), count))
            assert len(delays) == count * TOKENS_A_SECOND * SECONDS
            figures = count, statistics.median(delays), _p95(delays), max(delays)
            rows.append([database, *map(short, figures)])
        results.at_most(f"{title}, {most:,} on {database}, p95", _p95(delays), bound, " ms")
    header = ["Database", "At once", "Median delay, ms", "p95, ms", "Longest, ms"]
    table(f"{title}, at {TOKENS_A_SECOND} tokens a second", header, rows)


async def _send_all(runner, replies=REPLIES):
    await asyncio.gather(*(runner.send(f"s{n}", "t", user(str(n))) for n in range(replies)))


async def _reply(test, target, replies):
    agent = paced_agent(replies, start := asyncio.Future())
    async with turnlog.open(target) as log, log.runner(agent, drain=600) as runner:
        await _send_all(runner, replies)
        test.send()
        start.set_result(await asyncio.to_thread(test.receive))


async def _delays(target, replies):
    delays = []

    async def follow(log, session_id):
        async for chunk in log.read.stream(session_id, "t"):
            if chunk.kind == "delta":
                delays.extend(delays_in(chunk.data))

    with HostProcess(_in_asyncio, _reply, target, replies) as host:
        host.receive()
        async with turnlog.open(target) as log:
            host.send(time.monotonic() + 3)
            await asyncio.gather(*(follow(log, f"s{number}") for number in range(replies)))
        host.result()
    return delays


async def _start_delays(target):
    """From the moment at which the host learns of its commit."""
    delays, committed, called = [], [], asyncio.Queue()

    async def agent(turn):
        called.put_nowait(time.monotonic())

    async with turnlog.open(target) as log, log.runner(agent) as runner:
        log._engine.host.observers.insert(0, lambda _: committed.append(time.monotonic()))
        for number in range(STARTS):
            await asyncio.sleep(0.03)
            committed.clear()
            await runner.send(f"s{number}", "t", user("Hi"))
            delays.append(1000 * (await called.get() - committed[0]))
    return delays


async def _kilobytes_a_turn(target):
    """Python's own allocations, while each turn holds its context and waits for its model."""
    running, done = asyncio.Barrier(REPLIES + 1), asyncio.Event()

    async def agent(turn):
        context = await turn.context()
        await turn.emit("Hm")
        await running.wait()
        await done.wait()
        return context

    async with turnlog.open(target) as log, log.runner(agent) as runner:
        tracemalloc.start()
        await _send_all(runner)
        await running.wait()
        gc.collect()
        held, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        done.set()
    return held / REPLIES / 1000


def many_replies(results):
    delays_by_load(results, "A runner's replies reach another host", _delays, REPLIES, 250)


def running_turns(results):
    rows = []
    for database, new_log in each_database():
        delays = asyncio.run(_start_delays(new_log()))
        held = asyncio.run(_kilobytes_a_turn(new_log()))
        rows.append([database, *map(short, (statistics.median(delays), _p95(delays), held))])
        results.at_most(f"From commit to agent on {database}, p95", _p95(delays), 10, " ms")
    header = ["Database", "Commit to agent, median ms", "p95, ms", "Memory a running turn, kB"]
    table("A runner's turns", header, rows)
