"""Durable appends a second, with their latency and the longest stall of the caller's loop."""

import asyncio
import json
import multiprocessing
import sqlite3
import time
from contextlib import closing
from functools import partial

import trio

from tests.benchmarks import stores
from tests.benchmarks.load import SECONDS, Load, one_of_several_hosts, turnlog_store, under_load
from tests.benchmarks.measuring import Figure, interleaved, message, scratch, short, table
from tests.postgres_server import PostgresServer, server_programs

TRIO, ADAPTER = "turnlog, trio", "turnlog, OpenAI adapter"
_ON_ASYNCIO = {
    "turnlog, asyncio": turnlog_store,
    ADAPTER: stores.turnlog_adapter,
    "SQLiteSession": stores.sqlite_session,
    "AdvancedSQLiteSession": stores.advanced_session,
    "SQLAlchemySession": stores.sqlalchemy_session,
    "SqliteConversationStore": stores.conversation_store,
}


def appends(results):
    with scratch() as folder:
        stores.require_full_sync_by_default(folder / "probe.db")
    many = _compare(results, "Appends from 64 conversations, SQLite", _on_sqlite(64))
    one = _compare(results, "Appends from one conversation, SQLite", _on_sqlite(1))
    against = "against `SQLiteSession`"
    peer = many["SQLiteSession"]
    results.at_least(f"Appends, 64 conversations, trio, {against}", many[TRIO] / peer, 5)
    results.at_least("The same through the OpenAI adapter, asyncio", many[ADAPTER] / peer, 3)
    results.at_least(f"Appends, one conversation, {against}", one[TRIO] / one["SQLiteSession"], 0.8)


def postgres(results):
    if not server_programs():
        print("\nPostgreSQL's server programs are not installed, so its rows are left out.")
        return
    with PostgresServer() as server:
        contenders = {
            TRIO: lambda: trio.run(under_load, turnlog_store(server.new_log()), 64, trio),
            "turnlog, 2 hosts": lambda: _hosts(server.new_log(), 2),
            "turnlog, 4 hosts": lambda: _hosts(server.new_log(), 4),
            "SQLAlchemySession": lambda: asyncio.run(
                under_load(stores.sqlalchemy_session(server.new_log()), 64)
            ),
        }
        rates = _compare(results, "Appends from 64 conversations, PostgreSQL", contenders)
    work = "Appends, 64 conversations, PostgreSQL, against `SQLAlchemySession`"
    results.at_least(work, rates[TRIO] / rates["SQLAlchemySession"], 8)


def _compare(results, title, contenders):
    rates, rows = {}, []
    for name, loads in interleaved(contenders).items():
        rate, *times = (Figure(samples) for samples in zip(*loads, strict=True))
        rates[name] = rate.median
        rows.append([name, rate, *(short(t.median) if t.median else "" for t in times)])
    table(title, ["Store", "Appends a second", "p50, ms", "p99, ms", "Longest stall, ms"], rows)
    results.charts[title] = {name: rate for name, rate in rates.items() if "bare" not in name}
    return rates


def _on_sqlite(conversations):
    def run(measure):
        with scratch() as folder:
            return measure(folder / "log.db")

    def on_asyncio(store):
        return lambda path: asyncio.run(under_load(store(path), conversations))

    measures = {TRIO: lambda path: trio.run(under_load, turnlog_store(path), conversations, trio)}
    measures |= {name: on_asyncio(store) for name, store in _ON_ASYNCIO.items()}
    measures["bare sqlite3, one commit a round"] = partial(_bare, conversations)
    return {name: partial(run, measure) for name, measure in measures.items()}


def _bare(conversations, path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("CREATE TABLE messages (id INTEGER PRIMARY KEY, session, json)")
        connection.execute("CREATE INDEX by_session ON messages (session, id)")
        start, done = time.perf_counter(), 0
        while time.perf_counter() < start + SECONDS:
            rows = [(f"conversation-{n}", json.dumps(message(done))) for n in range(conversations)]
            with connection:
                connection.executemany("INSERT INTO messages VALUES (NULL, ?, ?)", rows)
            done += conversations
        return Load(done / (time.perf_counter() - start), 0, 0, 0)


def _hosts(url, count):
    """The 64 conversations shared among processes. Times are those of the slowest."""
    context = multiprocessing.get_context("spawn")
    barrier, queue = context.Barrier(count), context.Queue()
    hosts = [
        context.Process(target=one_of_several_hosts, args=(url, 64 // count, n, barrier, queue))
        for n in range(count)
    ]
    for host in hosts:
        host.start()
    rates, *times = zip(*(queue.get(timeout=120) for _ in hosts), strict=True)
    for host in hosts:
        host.join()
    return Load(sum(rates), *map(max, times))
