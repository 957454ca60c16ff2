"""What a small conversation pays for its neighbours on the same host."""

import asyncio
import sqlite3
import statistics
import time
from contextlib import closing
from functools import partial
from itertools import count

import turnlog
from tests.benchmarks.databases import each_database
from tests.benchmarks.logs import fill
from tests.benchmarks.measuring import (
    Figure,
    figures,
    interleaved,
    message,
    messages,
    milliseconds,
    table,
)

CALLERS, LONG, LATER_TURNS = 20_000, 10_000, 40_000
_RUNS = 3
_SECONDS = 1.5
_PAUSE = 0.002


async def _quiet(log, name):
    return asyncio.sleep(_SECONDS)


async def _callers(log, name):
    await log.create_session(name)
    calls = asyncio.gather(*(log.append(name, [message(n)]) for n in range(CALLERS)))
    await asyncio.sleep(0)  # Starting so many tasks stops the loop, whatever they go on to call.
    return calls


async def _saves(log, name):
    await log.create_session(name)
    transcript = messages(LONG)
    first = await log.save_transcript(name, transcript)

    async def save_one_more(baseline):
        end = time.perf_counter() + _SECONDS
        while time.perf_counter() < end:
            transcript.append(message(len(transcript)))
            baseline = (await log.save_transcript(name, transcript, baseline=baseline)).baseline

    return save_one_more(first.baseline)


async def _first_save(log, name):
    await log.create_session(name)
    return log.save_transcript(name, messages(LONG))


async def _purge(log, name):
    await log.create_session(name)
    await log.append(name, messages(LONG), group=True)
    return log.purge(name)


# Each prepares a session, and gives the work to wait for.
_NEIGHBOURS = {
    "nothing": _quiet,
    f"{CALLERS:,} callers on one root": _callers,
    f"a first save of {LONG:,} messages": _first_save,
    f"saves that add one message to {LONG:,}": _saves,
    f"a purge of {LONG:,} messages": _purge,
}


async def _beside(neighbour, target):
    """The p50, p99 and longest of a small conversation's appends, in ms, while the work lasts."""
    latencies = []
    async with turnlog.open(target) as log:
        await log.create_session("small")
        await log.append("small", messages(2))
        work = asyncio.ensure_future(await neighbour(log, "large"))
        while not work.done() or len(latencies) < 2:
            sent = time.perf_counter()
            await log.append("small", [message(len(latencies))])
            latencies.append((time.perf_counter() - sent) * 1000)
            await asyncio.sleep(_PAUSE)
        await work
    cuts = statistics.quantiles(latencies, n=100, method="inclusive")
    return cuts[49], cuts[98], max(latencies)


def neighbours(results):
    def run(neighbour, new_log):
        return asyncio.run(_beside(neighbour, new_log()))

    for database, new_log in each_database():
        contenders = {name: partial(run, work, new_log) for name, work in _NEIGHBOURS.items()}
        measured = {
            name: [Figure(samples) for samples in zip(*runs, strict=True)]
            for name, runs in interleaved(contenders, _RUNS).items()
        }
        header = ["Beside", "p50, ms", "p99, ms", "Longest, ms"]
        rows = [(name, *times) for name, times in measured.items()]
        table(f"A small conversation's appends, {database}", header, rows)
        quiet = measured.pop("nothing")[1].median
        for name, (_, p99, _) in measured.items():
            work = f"A small conversation's p99 beside {name}, against its quiet value, {database}"
            results.at_most(work, p99.median / quiet, 20)


def early_analyze(results):
    """Statistics taken while the tables are tiny must not leave a plan that scans them."""
    for database, new_log in each_database():
        with (
            turnlog.open_blocking(small := new_log()) as still_small,
            turnlog.open_blocking(grown := new_log()) as since_grown,
        ):
            logs = {"before": still_small, "after": since_grown}
            for log, target in ((still_small, small), (since_grown, grown)):
                fill(log, "small", 2)
                _analyze(target)
            numbers = count(1)

            def turn(log, numbers=numbers):
                with log.turn("small", f"t{next(numbers)}", message(0)):
                    log.append("small", [message(1)])

            works = {"A turn": turn, "Its context": lambda log: log.read.context("small", limit=50)}
            for log in logs.values():  # Plans are made now, and kept.
                for work in works.values():
                    milliseconds(partial(work, log), 10)
            fill(since_grown, "large", 2 * LATER_TURNS)
            times = figures(
                {
                    (name, when): partial(milliseconds, partial(work, log), 15)
                    for name, work in works.items()
                    for when, log in logs.items()
                }
            )
        rows = [(name, times[name, "before"], times[name, "after"]) for name in works]
        header = ["Work", "Alone, ms", f"After {LATER_TURNS:,} turns elsewhere, ms"]
        table(f"A small session after an early `ANALYZE`, {database}", header, rows)
        for name, before, after in rows:
            work = f"{name} after an early `ANALYZE`, against a small log, {database}"
            results.at_most(work, after.median / before.median, 1.5)


def _analyze(target):
    if not target.startswith("postgresql:"):
        with closing(sqlite3.connect(target, isolation_level=None)) as connection:
            connection.execute("ANALYZE")
        return
    import psycopg

    with psycopg.connect(target, autocommit=True) as connection:
        tables = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        for (name,) in connection.execute(tables).fetchall():
            # Autovacuum would renew the statistics in time, and so hide the plan.
            connection.execute(f"ALTER TABLE {name} SET (autovacuum_enabled = off); ANALYZE {name}")
