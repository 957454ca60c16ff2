"""Whether erasing one owner costs the same in a log 100 times the size."""

from contextlib import ExitStack
from functools import partial
from itertools import count

import turnlog
from tests.benchmarks.databases import each_database
from tests.benchmarks.measuring import figures, messages, milliseconds, table

SIZES = (10, 1000)  # Owners, each with two conversations of ten messages.


def _write(log, owners):
    for first in range(0, owners, 50):
        batch = log.batch()
        for number in range(2 * first, 2 * min(first + 50, owners)):
            batch.create_session(f"s{number}", title="A title", owner=f"owner{number // 2}")
            batch.record(f"s{number}", messages(10), turn_id="t")
        log.commit(batch)


def _erase_next(log, numbers):
    erased, owner = [], f"owner{next(numbers)}"
    taken = milliseconds(lambda: erased.extend(log.purge_owner(owner).sessions))
    assert len(erased) == 2
    return taken


def erasing_an_owner(results):
    rows = []
    for database, new_target in each_database():
        with ExitStack() as stack:
            opened = {n: stack.enter_context(turnlog.open_blocking(new_target())) for n in SIZES}
            erasers = {size: partial(_erase_next, log, count()) for size, log in opened.items()}
            for size, log in opened.items():
                _write(log, size)
                erasers[size]()  # The first also empties the WAL of all that writing.
            for index in ("off", "on"):
                for log in opened.values() if index == "on" else ():
                    log.enable_search_index()
                times = figures(erasers, 4)
                small, large = (times[size] for size in SIZES)
                rows.append([database, index, small, large])
                if (database, index) == ("SQLite", "on"):
                    continue  # FTS5 drops deleted terms only by rewriting all of its index.
                work = f"Erasing an owner, {database}, search index {index}"
                ratio = large.median / small.median
                results.at_most(f"{work}: time at {SIZES[1] // SIZES[0]} times the size", ratio, 2)
    sizes = [f"{size:,} owners, ms" for size in SIZES]
    table("Erasing an owner, by a log's size", ["Database", "Search index", *sizes], rows)
