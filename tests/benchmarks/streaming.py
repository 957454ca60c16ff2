"""How soon a delta and a stop reach another process, and what following and streaming cost."""

import asyncio
import random
import statistics
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from unittest import mock

import turnlog
from tests.benchmarks.databases import each_database
from tests.benchmarks.measuring import message, short, table
from tests.processes import HostProcess
from tests.support import is_postgres, sql, user
from turnlog.adapters.actors import timers

TURNS, DELTAS_A_SECOND, SECONDS = 200, 50, 10
STOPS, FOLLOWERS, STORED_TURNS = 40, 1000, 200
_IDLE_SECONDS = 5


def _p95(samples):
    return statistics.quantiles(samples, n=20)[-1]


def _in_asyncio(test, function, *arguments):
    return asyncio.run(function(test, *arguments))


async def _emit_times(test, target):
    """Each delta is the time at which it was due, so a writer that lags counts as a delay."""

    async def run(log, session_id, start):
        async with log.finishing(session_id, "t") as turn:
            for number in range(SECONDS * DELTAS_A_SECOND):
                due = start + number / DELTAS_A_SECOND
                await asyncio.sleep(due - time.monotonic())
                await turn.emit(f"{due:.4f} ")

    async with turnlog.open(target) as log:
        for number in range(TURNS):
            await log.create_session(f"s{number}")
            await log.admit_turn(f"s{number}", "t", user("Go on."))
        test.send()
        start = test.receive()
        starts = [start + number / TURNS / DELTAS_A_SECOND for number in range(TURNS)]
        await asyncio.gather(*(run(log, f"s{n}", each) for n, each in enumerate(starts)))


async def _delta_delays(target):
    delays = []

    async def follow(log, session_id):
        async for chunk in log.read.stream(session_id, "t"):
            if chunk.kind == "delta":
                now = time.monotonic()
                delays.extend(1000 * (now - float(due)) for due in chunk.data.split())

    with HostProcess(_in_asyncio, _emit_times, target) as writer:
        writer.receive()
        async with turnlog.open(target) as log:
            writer.send(time.monotonic() + 1)
            await asyncio.gather(*(follow(log, f"s{number}") for number in range(TURNS)))
        writer.result()
    assert len(delays) == TURNS * DELTAS_A_SECOND * SECONDS
    return delays


async def _hang(test, target):
    async with turnlog.open(target) as log:
        await log.create_session("s")
        for number in range(STOPS):
            async with log.turn("s", f"t{number}", user("Go on.")):
                test.send()
                await asyncio.sleep(60)
            test.send(time.monotonic())


def _stop_delays(target):
    """From calling `cancel_turn` here until the block there has been left."""
    delays, chance = [], random.Random(0)
    with HostProcess(_in_asyncio, _hang, target) as worker, turnlog.open_blocking(target) as log:
        for number in range(STOPS):
            worker.receive()
            time.sleep(chance.uniform(0, 0.15))
            asked = time.monotonic()
            log.cancel_turn("s", f"t{number}")
            delays.append(1000 * (worker.receive() - asked))
    return delays


@contextmanager
def _counting(*methods):
    """Counts calls by name, given each method's class and name."""
    counts = Counter()

    def counted(name, real):
        def method(*arguments, **parameters):
            counts[name] += 1
            return real(*arguments, **parameters)

        return method

    with ExitStack() as patches:
        for kind, name in methods:
            patches.enter_context(mock.patch.object(kind, name, counted(name, getattr(kind, name))))
        yield counts


async def _stay_silent(test, target):
    async with turnlog.open(target) as log:
        await asyncio.gather(*(log.create_session(f"s{n}") for n in range(FOLLOWERS)))
        await asyncio.gather(*(log.admit_turn(f"s{n}", "t", user("?")) for n in range(FOLLOWERS)))
        await asyncio.gather(*(log.emit(f"s{n}", "t", "Hm") for n in range(FOLLOWERS)))
        test.send()
        test.receive()


async def _idle_queries(target, session_ids):
    """Queries a second while a follower waits on each of these sessions' turns."""
    async with turnlog.open(target) as log:
        streams = [log.read.stream(session_id, "t") for session_id in session_ids]
        await asyncio.gather(*map(anext, streams))
        waiting = asyncio.gather(*map(anext, streams), return_exceptions=True)
        await asyncio.sleep(0.5)
        with log._engine.host.database.reading() as connection:
            kind = type(connection)
        with _counting((kind, "fetch"), (kind, "fetch_all")) as counts:
            await asyncio.sleep(_IDLE_SECONDS)
    await waiting
    return counts.total() / _IDLE_SECONDS


async def _space(target, streamed):
    """Bytes a turn, once deltas are dropped and the database is compacted."""

    async def run(log, number):
        await log.create_session(session_id := f"s{number}")
        reply = message(2 * number + 1)
        async with log.turn(session_id, "t", message(2 * number)) as turn:
            if not streamed:
                await log.append(session_id, [reply], turn_id="t")
            for start in range(0, len(reply["content"]) if streamed else 0, 20):
                await turn.emit(reply["content"][start : start + 20])
                await asyncio.sleep(0.02)

    async with turnlog.open(target) as log:
        await asyncio.gather(*(run(log, number) for number in range(STORED_TURNS)))
    assert (sql(target, "select count(*) from turnlog_deltas") != [(0,)]) == streamed
    with mock.patch.object(timers, "DELTAS_KEPT_SECONDS", 0):
        async with turnlog.open(target):  # Opening drops the deltas that are due.
            pass
    return _compacted_bytes(target) / STORED_TURNS


def _compacted_bytes(target):
    if not is_postgres(target):
        sql(target, "vacuum")
        return sql(target, "pragma page_count")[0][0] * sql(target, "pragma page_size")[0][0]
    tables = (
        "select relid::regclass::text from pg_stat_user_tables where schemaname = current_schema"
    )
    names = [name for (name,) in sql(target, tables)]
    sql(target, f"vacuum full {', '.join(names)}")
    return sum(sql(target, "select pg_total_relation_size(?::regclass)", n)[0][0] for n in names)


def delta_delay(results):
    rows = []
    for database, new_log in each_database():
        delays = asyncio.run(_delta_delays(new_log()))
        rows.append([database, *map(short, (statistics.median(delays), _p95(delays), max(delays)))])
        work = f"A delta reaches another process on {database}, p95"
        results.at_most(work, _p95(delays), 250, " ms")
    title = f"{TURNS} turns emit {DELTAS_A_SECOND} deltas a second each, to another process"
    table(title, ["Database", "Median delay, ms", "p95, ms", "Longest, ms"], rows)


def stop_delay(results):
    rows = []
    for database, new_log in each_database():
        delays = _stop_delays(new_log())
        rows.append([database, short(statistics.median(delays)), short(max(delays))])
        work = f"A stop reaches another process on {database}, longest of {STOPS}"
        results.at_most(work, max(delays), 250, " ms")
    table("A stop from another process", ["Database", "Median, ms", "Longest, ms"], rows)


def idle_followers(results):
    crowds = {
        "1 follower": ["s0"],
        f"{FOLLOWERS:,} of one turn": ["s0"] * FOLLOWERS,
        f"{FOLLOWERS:,} of a turn each": [f"s{number}" for number in range(FOLLOWERS)],
    }
    rows = []
    for database, new_log in each_database():
        with HostProcess(_in_asyncio, _stay_silent, target := new_log()) as writer:
            writer.receive()
            one, *many = (asyncio.run(_idle_queries(target, ids)) for ids in crowds.values())
        rows.append([database, *map(short, (one, *many))])
        # Polls are timed, so two counts of the same thing can differ by a poll or two.
        work = f"Queries for {FOLLOWERS:,} idle followers on {database}, against one"
        results.at_most(work, max(many) / one, 1.05)
    table("Queries a second while followers wait", ["Database", *crowds], rows)


def streamed_space(results):
    rows = []
    for database, new_log in each_database():
        appended, streamed = (asyncio.run(_space(new_log(), each)) for each in (False, True))
        rows.append([database, short(appended), short(streamed)])
        work = f"Space of a streamed turn on {database}, against an appended one"
        results.at_most(work, streamed / appended, 1)
    table("Bytes a turn, once deltas are dropped", ["Database", "Appended", "Streamed"], rows)
