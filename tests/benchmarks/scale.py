"""Whether costs stay flat, or grow in step, as a log grows."""

import statistics
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from itertools import count

import turnlog
from tests.benchmarks import logs
from tests.benchmarks.exports import write_chatgpt_export
from tests.benchmarks.measuring import (
    figures,
    message,
    milliseconds,
    peak_megabytes,
    scratch,
    table,
)


def _small_against_large(results, title, sizes, works, bound):
    """Each work is a function from a size to milliseconds."""
    times = figures({(n, s): partial(work, s) for n, work in works.items() for s in sizes})
    small, large = sizes
    rows = [(name, times[name, small], times[name, large]) for name in works]
    table(title, ["Work", f"{small:,}, ms", f"{large:,}, ms"], rows)
    for name, at_small, at_large in rows:
        work = f"{name}: time at {large:,} {title.rpartition(' ')[2]} against {small:,}"
        results.at_most(work, at_large.median / at_small.median, bound)


def length(results):
    sizes, turns = (100, 100_000), count()
    with scratch() as folder, ExitStack() as stack:
        opened = {n: stack.enter_context(turnlog.open_blocking(folder / f"{n}.db")) for n in sizes}
        for size, log in opened.items():
            logs.fill(log, "s", size)

        def admit(size):
            turn_id = f"new-{next(turns)}"
            taken = milliseconds(lambda: opened[size].admit_turn("s", turn_id, message(0)))
            opened[size].finish_turn("s", turn_id)
            return taken

        def cold(size):
            with turnlog.open_blocking(folder / f"{size}.db") as log:
                return milliseconds(lambda: log.append("s", [message(1)]))

        def median_of(work):
            return lambda size: statistics.median(work(size) for _ in range(9))

        works = {
            "Append": lambda n: milliseconds(lambda: opened[n].append("s", [message(1)]), 9),
            "Admit": median_of(admit),
            "Last 50 messages": lambda n: milliseconds(
                lambda: opened[n].read.transcript("s", limit=50), 25
            ),
            "Context of 50": lambda n: milliseconds(
                lambda: opened[n].read.context("s", limit=50), 25
            ),
            "First command on a cold root": median_of(cold),
        }
        _small_against_large(results, "By a session's messages", sizes, works, 1.5)


def sessions(results):
    sizes = (1000, 100_000)
    with scratch() as folder, ExitStack() as stack:
        paths = {size: str(folder / f"{size}.db") for size in sizes}
        peaks = {size: peak_megabytes(logs.touch_roots, paths[size], size) for size in sizes}
        for path in paths.values():
            with turnlog.open_blocking(path) as log:
                for number in range(10):  # Rows for the recovery table.
                    log.save_input(f"s{number}", {"text": "stale"}, revision=1)
        read = {size: stack.enter_context(turnlog.open_reader(paths[size])) for size in sizes}
        works = {
            "Open": lambda n: milliseconds(lambda: turnlog.open_blocking(paths[n]).close(), 9),
            "A catalog page": lambda n: milliseconds(read[n].catalog, 25),
            "The recovery table": lambda n: milliseconds(read[n].recovery, 25),
        }
        _small_against_large(results, "By a log's sessions", sizes, works, 2)
    results.at_most("Peak memory after touching 100,000 roots", peaks[100_000], 250, " MB")


def growth(results):
    sizes, names = (10_000, 100_000), count()
    with scratch() as folder:
        for size in sizes:
            logs.write_events(folder / f"{size}.db", size)

        def rebuild(size):
            with turnlog.open_blocking(folder / f"{size}.db") as log:
                return milliseconds(log.rebuild)

        def import_(megabytes):
            log, export = folder / f"imported-{next(names)}.db", folder / f"{megabytes}.json"
            command = [sys.executable, "-m", "turnlog.adapters.cli", "import", log, export]
            return milliseconds(lambda: subprocess.run(command, check=True, capture_output=True))

        works = {
            "`verify`": lambda size: milliseconds(lambda: logs.verify(folder / f"{size}.db")),
            "Rebuild": rebuild,
        }
        _small_against_large(results, "By a log's events", sizes, works, 12)
        for megabytes in (5, 50):
            write_chatgpt_export(folder / f"{megabytes}.json", megabytes)
        works = {"`turnlog import`, start-up included": import_}
        _small_against_large(results, "By an export's MB", (5, 50), works, 12)


def memory(results):
    with scratch() as folder:
        logs.write_events(folder / "log.db", 1_000_000)
        peak = peak_megabytes(logs.verify, str(folder / "log.db"))
    results.at_most("Peak memory during `verify` of 1,000,000 events", peak, 250, " MB")
