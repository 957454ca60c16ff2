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


def delay_table(title, delays_by_database):
    rows = [
        [database, *map(short, (statistics.median(delays), _p95(delays), max(delays)))]
        for database, delays in delays_by_database.items()
    ]
    table(title, ["Database", "Median delay, ms", "p95, ms", "Longest, ms"], rows)


async def _send_all(runner):
    await asyncio.gather(*(runner.send(f"s{n}", "t", user(str(n))) for n in range(REPLIES)))


async def _reply(test, target):
    agent = paced_agent(REPLIES, start := asyncio.Future())
    async with turnlog.open(target) as log, log.runner(agent, drain=600) as runner:
        await _send_all(runner)
        test.send()
        start.set_result(await asyncio.to_thread(test.receive))


async def _delays(target):
    delays = []

    async def follow(log, session_id):
        async for chunk in log.read.stream(session_id, "t"):
            if chunk.kind == "delta":
                delays.extend(delays_in(chunk.data))

    with HostProcess(_in_asyncio, _reply, target) as host:
        host.receive()
        async with turnlog.open(target) as log:
            host.send(time.monotonic() + 3)
            await asyncio.gather(*(follow(log, f"s{number}") for number in range(REPLIES)))
        host.result()
    assert len(delays) == REPLIES * TOKENS_A_SECOND * SECONDS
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
    delays = {name: asyncio.run(_delays(new_log())) for name, new_log in each_database()}
    for database, each in delays.items():
        work = f"A delta of {REPLIES:,} replies reaches another host on {database}, p95"
        results.at_most(work, _p95(each), 250, " ms")
    delay_table(f"A runner streams {REPLIES:,} replies, {TOKENS_A_SECOND} tokens a second", delays)


def running_turns(results):
    rows = []
    for database, new_log in each_database():
        delays = asyncio.run(_start_delays(new_log()))
        held = asyncio.run(_kilobytes_a_turn(new_log()))
        rows.append([database, *map(short, (statistics.median(delays), _p95(delays), held))])
        results.at_most(f"From commit to agent on {database}, p95", _p95(delays), 10, " ms")
    header = ["Database", "Commit to agent, median ms", "p95, ms", "Memory a running turn, kB"]
    table("A runner's turns", header, rows)
