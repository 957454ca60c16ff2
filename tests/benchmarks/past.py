"""Whether one session's past costs the same in a small log and in a large one."""

import statistics
from contextlib import ExitStack
from functools import partial

import turnlog
from tests.benchmarks.measuring import figures, messages, milliseconds, scratch, table
from tests.postgres_server import PostgresServer, server_programs

SIZES = (10_000, 1_000_000)
_TURNS = 50


def past(results):
    with scratch() as folder, ExitStack() as stack:
        _compare(results, "SQLite", {size: str(folder / f"{size}.db") for size in SIZES})
        if not server_programs():
            print("\nPostgreSQL's server programs are not installed, so its rows are left out.")
            return
        server = stack.enter_context(PostgresServer())
        _compare(results, "PostgreSQL", {size: server.new_log() for size in SIZES})


def _compare(results, database, targets):
    for size, target in targets.items():
        _write_log(target, size)
    readers = ("transcript", "entries", "session")
    times = figures({(r, n): partial(_first_read, targets[n], r) for r in readers for n in SIZES})
    small, large = SIZES
    rows = [(f"`{reader}`", times[reader, small], times[reader, large]) for reader in readers]
    header = ["Reader", f"{small:,} events, ms", f"{large:,} events, ms"]
    table(f"A branch of {_TURNS} turns as of a past moment, on {database}", header, rows)
    for reader, at_small, at_large in rows:
        work = f"{database}, a past {reader}: time at {large:,} events against {small:,}"
        results.at_most(work, at_large.median / at_small.median, 2)


def _write_log(target, events):
    """The turns of the branch and of its source are spread over the whole log."""
    with turnlog.open_blocking(target) as log:
        log.create_session(session_id := "source")
        for number in range(_TURNS):
            if number == _TURNS // 2:
                log.branch("source", f"t{number - 1}", session_id := "branch")
            log.record(session_id, messages(2), turn_id=f"t{number}")
            for other in range(events // _TURNS // 200):
                batch = log.batch()
                batch.create_session(f"s{number}-{other}")
                batch.append(f"s{number}-{other}", messages(199), group=True)
                log.commit(batch)


def _first_read(target, reader):
    """Each read is a new reader's first, so that no replay is left over from another."""

    def once():
        with turnlog.open_reader(target) as read:
            then = read.at(read.position() - 100)
            return milliseconds(lambda: getattr(then, reader)("branch"))

    return statistics.median(once() for _ in range(5))
