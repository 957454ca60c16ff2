"""Reading, copying and storing long histories."""

import asyncio
import time
from functools import partial
from itertools import count

from agents import SQLiteSession
from pydantic_ai_harness.conversation_store import SqliteConversationStore

import turnlog
from tests.benchmarks import stores
from tests.benchmarks.load import turnlog_store
from tests.benchmarks.logs import fill
from tests.benchmarks.measuring import (
    CHARACTERS,
    figures,
    message,
    messages,
    milliseconds,
    scratch,
    short,
    table,
)

LONG = 10_000


def histories(results):
    with scratch() as folder:
        ours, simple, advanced, pydantic = (folder / f"{name}.db" for name in "abcd")
        with turnlog.open_blocking(ours) as log:
            fill(log, "s", LONG)
        asyncio.run(_fill(stores.sqlite_session(simple)))
        asyncio.run(_fill(stores.advanced_session(advanced)))
        asyncio.run(_fill(stores.conversation_store(pydantic)))
        _reads(results, ours, simple, pydantic)
        _branches(results, ours, advanced, pydantic)


async def _fill(store):
    async with store as conversation:
        await (await conversation("s"))(messages(LONG))


def _timed(function, *arguments):
    async def main():
        start = time.perf_counter()
        await function(*arguments)
        return (time.perf_counter() - start) * 1000

    return asyncio.run(main())


def _reads(results, ours, simple, pydantic):
    async def reader():
        with turnlog.open_reader(ours) as read:
            assert len(read.transcript("s")) == LONG

    async def host():
        async with turnlog.open(ours) as log:
            assert len(await log.read.transcript("s")) == LONG

    async def sqlite_session():
        session = SQLiteSession("s", simple)
        assert len(await session.get_items()) == LONG
        session.close()

    async def conversation_store():
        assert len((await SqliteConversationStore(database=pydantic).load("s")).messages) == LONG

    readers = {
        "turnlog, `open`": host,
        "turnlog, `open_reader`": reader,
        "SQLiteSession": sqlite_session,
        "SqliteConversationStore": conversation_store,
    }
    times = figures({name: partial(_timed, read) for name, read in readers.items()})
    table("Open, read 10,000 messages, close", ["Store", "ms"], times.items())
    ratio = times["turnlog, `open`"].median / times["SQLiteSession"].median
    results.at_most("Time to read 10,000 messages, newly opened, against `SQLiteSession`", ratio, 1)


def _branches(results, ours, advanced, pydantic):
    names, last = count(), LONG // 2 - 1

    def advanced_branch():
        session = stores.advanced("s", advanced)
        try:
            return _timed(session.create_branch_from_turn, last + 1)
        finally:
            session.close()

    with turnlog.open_blocking(ours) as log:
        times = figures(
            {
                "turnlog": lambda: milliseconds(
                    lambda: log.branch("s", f"t{last}", f"b{next(names)}"), 9
                ),
                "AdvancedSQLiteSession": advanced_branch,
                "SqliteConversationStore": lambda: _timed(
                    SqliteConversationStore(database=pydantic).fork, "s"
                ),
            }
        )
    table("Branch at 10,000 messages", ["Store", "ms"], times.items())
    own = times.pop("turnlog").median
    fastest = min(figure.median for figure in times.values())
    results.at_least(
        "Speed of a branch at 10,000 messages, against the fastest peer", fastest / own, 100
    )


def copies(results):
    names = count()
    with scratch() as folder:
        path = folder / "log.db"
        with turnlog.open_blocking(path) as log:
            for size in (100, LONG):
                fill(log, f"s{size}", size)
            _chain(log, 1000)
            fill(log, "plain", 2002)

            def copy(size):
                return log.branch(f"s{size}", f"t{size // 2 - 1}", f"b{next(names)}")

            times = figures(
                {
                    "Copy at 100 messages": lambda: milliseconds(lambda: copy(100), 40),
                    "Copy at 10,000 messages": lambda: milliseconds(lambda: copy(LONG), 40),
                    "Read a plain session of 2,002": lambda: milliseconds(
                        lambda: log.read.transcript("plain"), 9
                    ),
                    "Read as many through 1,000 copies": lambda: milliseconds(
                        lambda: log.read.transcript("c1000"), 9
                    ),
                }
            )
        added = {size: _bytes_a_copy(path, size) for size in (100, LONG)}
    table("Copies", ["Work", "ms"], times.items())
    small, large, plain, chained = (figure.median for figure in times.values())
    results.at_most("Time of a copy, at 10,000 messages against 100", large / small, 1.5)
    for size, size_in_bytes in added.items():
        results.at_most(f"Bytes that a copy adds, at {size:,} messages", size_in_bytes, 4096, "")
    results.at_most(
        "Time to read through 1,000 copies, against a plain session", chained / plain, 3
    )


def _chain(log, links):
    fill(log, "c0", 2)
    for link in range(1, links + 1):
        log.branch(f"c{link - 1}", f"t{link - 1}", f"c{link}")
        log.record(f"c{link}", messages(2), turn_id=f"t{link}")


def _bytes_a_copy(path, size, copies=400):
    before = path.stat().st_size
    with turnlog.open_blocking(path) as log:
        for number in range(copies):
            log.branch(f"s{size}", f"t{size // 2 - 1}", f"sized-{size}-{number}")
    return (path.stat().st_size - before) / copies


def disk(results):
    kinds = {
        "turnlog": turnlog_store,
        "turnlog, OpenAI adapter (a turn for every two messages)": stores.turnlog_adapter,
        "SQLiteSession": stores.sqlite_session,
        "AdvancedSQLiteSession": stores.advanced_session,
    }
    ratios = {}
    for name, store in kinds.items():
        with scratch() as folder:
            written = asyncio.run(_interleave(store(folder / "log.db")))
            on_disk = sum(file.stat().st_size for file in folder.iterdir() if file.is_file())
        ratios[name] = on_disk / (written * CHARACTERS)
    table(
        "Bytes on disk for each character of content",
        ["Store", "Ratio"],
        [(n, short(r)) for n, r in ratios.items()],
    )
    results.at_most("Bytes on disk for each byte of message", ratios["turnlog"], 1.8, "")


async def _interleave(store, conversations=64, each=100):
    async def talk(append):
        for number in range(each):
            await append([message(number)])

    async with store as conversation:
        appends = [await conversation(f"conversation-{n}") for n in range(conversations)]
        await asyncio.gather(*map(talk, appends))
    return conversations * each
