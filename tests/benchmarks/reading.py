"""Whether what a chat product reads costs the same in a log 100 times the size."""

import asyncio
import random
import time
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import partial

import turnlog
from tests.benchmarks import logs
from tests.benchmarks.databases import each_database
from tests.benchmarks.measuring import figures, message, messages, milliseconds, short, table

SIZES = (200, 20_000)  # The messages of one conversation. A tenth as many other sessions exist.
_RARE = "zanzibar"
_TURNS = 640


def _write(log, size):
    """Twenty tagged sessions, each with the rare word, lie evenly among the others."""
    logs.fill(log, "long", size)
    for number in range(3):
        log.retry("long", "t10", f"version{number}")
    others, chance = size // 10, random.Random(0)
    for first in range(0, others, 100):
        batch = log.batch()
        for number in range(first, min(first + 100, others)):
            name, is_marked = f"s{number}", number % (others // 20) == 0
            said = f"{_RARE if is_marked else 'common'} {chance.getrandbits(64):x}"
            batch.create_session(name, owner=f"owner{number}")
            batch.record(name, [{"role": "user", "content": said}, message(1)], turn_id="t")
            batch.add_usage(name, "t", {"tokens": 10})
            batch.update_session(name, tags=["pinned" if is_marked else "other"])
        log.commit(batch)
    log.enable_search_index()


def _reads():
    """Each read, and how many rows it gives at either size."""
    today = datetime.now(UTC)
    return {
        "The oldest page of entries": (lambda r: r.entries("long", before=50, limit=50), 50),
        "One turn": (lambda r: [r.turn("long", "t10")], 1),
        "Alternatives": (lambda r: r.alternatives("long", "t10"), 4),
        "A tag's page": (lambda r: r.catalog(tag="pinned", limit=20).items, 20),
        "An owner's usage for a day": (
            lambda r: r.usage(owner="owner3", since=today, until=today),
            1,
        ),
        "An indexed search for a rare word": (lambda r: r.search(_RARE, limit=20).items, 20),
    }


def flat_reads(results):
    rows = []
    for database, new_target in each_database():
        with ExitStack() as stack:
            opened = {n: stack.enter_context(turnlog.open_blocking(new_target())) for n in SIZES}
            for size, log in opened.items():
                _write(log, size)
            for name, (read, count) in _reads().items():
                works = {size: partial(read, log.read) for size, log in opened.items()}
                assert [len(work()) for work in works.values()] == [count, count], name
                times = figures({n: partial(milliseconds, work, 25) for n, work in works.items()})
                small, large = (times[size] for size in SIZES)
                rows.append([database, name, small, large])
                work = f"{name}, {database}: time at {SIZES[1] // SIZES[0]} times the size"
                results.at_most(work, large.median / small.median, 2)
    sizes = [f"{size:,} messages, ms" for size in SIZES]
    table("Reading, by a log's size", ["Database", "Read", *sizes], rows)


async def _turn_rate(target, conversations, indexed):
    """The clock runs until the index has caught up, so that no work is left uncounted."""

    async def converse(name):
        for number in range(1, _TURNS // conversations + 1):
            turn_id = f"t{number}"
            async with log.turn(name, turn_id, message(2 * number)):
                await log.read.context(name, limit=50)
                await log.append(name, [message(2 * number + 1)], key=f"{name}-{turn_id}")

    names = [f"c{number}" for number in range(conversations)]
    async with turnlog.open(target) as log:
        for name in names:
            await log.create_session(name)
            await log.append(name, messages(50), group=True)
        if indexed:
            await log.enable_search_index()
        start = time.perf_counter()
        await asyncio.gather(*map(converse, names))
        if indexed:
            await log.enable_search_index()
        return _TURNS / (time.perf_counter() - start)


def turns_with_the_index(results):
    def rate(new_target, conversations, indexed):
        return asyncio.run(_turn_rate(new_target(), conversations, indexed))

    rows = []
    for database, new_target in each_database():
        for conversations in (1, 64):
            contenders = {on: partial(rate, new_target, conversations, on) for on in (False, True)}
            rates = figures(contenders, 3)
            ratio = rates[True].median / rates[False].median
            rows.append([database, conversations, rates[False], rates[True], f"{short(ratio)}×"])
            work = f"Whole turns with the search index, {database}, {conversations} at a time"
            results.at_least(f"{work}, against none", ratio, 0.7)
    header = ["Database", "Conversations", "Turns a second", "With the index", "Ratio"]
    table("Whole turns with the search index", header, rows)
