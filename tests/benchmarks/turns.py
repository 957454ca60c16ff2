"""Whole turns a second, against the stores of the OpenAI Agents SDK.

Ours is `log.turn` around `read.context(limit=50)` and a keyed `append`. A peer's, and our
adapter's, is `get_items(50)` and two `add_items`.
"""

import asyncio
from functools import partial

from tests.benchmarks import stores, turn_load
from tests.benchmarks.distance import at_a_distance
from tests.benchmarks.measuring import Figure, interleaved, scratch, short, table
from tests.benchmarks.turn_load import run_turns
from tests.postgres_server import PostgresServer, server_programs

_RUNS = 3
_ONE_WAY = 0.001
_HEADER = ["Load", "Store", "Turns a second", "p50, ms", "p99, ms", "Against the peer"]
_NATIVE, _ADAPTER = "turnlog", "turnlog, OpenAI adapter"

# The load, its hosts, its conversations, whether each turn is on another host, and the target.
_ON_POSTGRES = (
    ("1 host, 1 conversation", 1, 1, False, 1.5),
    ("8 hosts, 1 conversation each", 8, 8, False, 2),
    ("8 hosts, 8 conversations each", 8, 64, False, 3),
    ("2 hosts, 1 conversation, each turn on the other", 2, 1, True, 1.5),
    ("8 hosts, 8 conversations, each turn on another", 8, 8, True, 1.5),
    ("8 hosts, 64 conversations, each turn on another", 8, 64, True, 3),
)
_ON_SQLITE = (
    ("64 conversations", 64, {_NATIVE: 3, _ADAPTER: 3}),
    ("1 conversation", 1, {_NATIVE: 0.8, _ADAPTER: 1}),
)


def postgres_turns(results):
    if not server_programs():
        print("\nPostgreSQL's server programs are not installed, so its rows are left out.")
        return
    rows = []
    with PostgresServer() as server, at_a_distance(server.port, _ONE_WAY) as port:

        def run(store, hosts, conversations, moving):
            url = server.new_log()
            if store is turn_load.postgres_peer:
                asyncio.run(turn_load.create_peer_tables(url))
            distant = url.replace(f":{server.port}/", f":{port}/")
            return run_turns(store, distant, hosts, conversations, moving=moving)

        for load, *shape, bound in _ON_POSTGRES:
            contenders = {
                _NATIVE: partial(run, turn_load.native, *shape),
                "SQLAlchemySession": partial(run, turn_load.postgres_peer, *shape),
            }
            rows += _compare(results, "PostgreSQL 2 ms away", load, contenders, {_NATIVE: bound})
    table("Whole turns, PostgreSQL 2 ms away", _HEADER, rows)


def sqlite_turns(results):
    def run(store, conversations):
        with scratch() as folder:
            stores.require_full_sync_by_default(folder / "probe.db")
            return run_turns(store, folder / "log.db", 1, conversations)

    rows = []
    for load, conversations, bounds in _ON_SQLITE:
        contenders = {
            _NATIVE: partial(run, turn_load.native, conversations),
            _ADAPTER: partial(run, turn_load.adapter, conversations),
            "SQLiteSession": partial(run, turn_load.sqlite_peer, conversations),
        }
        rows += _compare(results, "SQLite", load, contenders, bounds)
    table("Whole turns, SQLite", _HEADER, rows)


def _compare(results, database, load, contenders, bounds):
    """The last contender is the peer."""
    measured = {
        name: [Figure(samples) for samples in zip(*runs, strict=True)]
        for name, runs in interleaved(contenders, _RUNS).items()
    }
    rates = {name: figures[0].median for name, figures in measured.items()}
    *_, peer = rates
    title, rows = f"Whole turns, {database}, {load}", []
    results.charts[title] = rates
    for name, (rate, p50, p99) in measured.items():
        ratio = rates[name] / rates[peer]
        against = "" if name == peer else f"{short(ratio)}×"
        rows.append([load, name, rate, short(p50.median), short(p99.median), against])
        if name in bounds:
            through = " through the OpenAI adapter," if name == _ADAPTER else ""
            results.at_least(f"{title},{through} against `{peer}`", ratio, bounds[name])
    return rows
