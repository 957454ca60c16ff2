"""Whether ten times the work in one batch or one turn takes ten times as long, and no more."""

from functools import partial

import turnlog
from tests.benchmarks.databases import each_database
from tests.benchmarks.measuring import figures, message, milliseconds, table

_SMALL, _LARGE = 300, 3000


def _thoughts_in_a_batch(log, size):
    batch = log.batch()
    for number in range(size):
        batch.think("s", f"thought {number}", agent="a")
    return milliseconds(lambda: log.commit(batch))


def _rewinds_in_a_batch(log, size):
    log.admit_turn("s", "t", message(0))
    batch = log.batch()
    for _ in range(size):
        batch.append("s", [message(1), message(1)])
        batch.rewind("s", 1)
    return milliseconds(lambda: log.commit(batch))


def _rewinds_in_a_turn(log, size):
    def run():
        with log.turn("s", "t", message(0)):
            for _ in range(size):
                log.append("s", [message(1), message(1)])
                log.rewind("s", 1)

    return milliseconds(run)


_WORKS = {
    "Thoughts in one batch": _thoughts_in_a_batch,
    "Rewinds in one batch": _rewinds_in_a_batch,
    "Rewinds in one turn": _rewinds_in_a_turn,
}


def repetitions(results):
    def run(work, size, new_log):
        with turnlog.open_blocking(new_log()) as log:
            log.create_session("s")
            return work(log, size)

    for database, new_log in each_database():
        contenders = {
            (name, size): partial(run, work, size, new_log)
            for name, work in _WORKS.items()
            for size in (_SMALL, _LARGE)
        }
        times = figures(contenders, runs=3)
        rows = [(name, times[name, _SMALL], times[name, _LARGE]) for name in _WORKS]
        table(f"By repetitions, {database}", ["Work", f"{_SMALL}, ms", f"{_LARGE:,}, ms"], rows)
        for name, small, large in rows:
            work = f"{name}: time for {_LARGE:,} against {_SMALL}, {database}"
            results.at_most(work, large.median / small.median, 12)
