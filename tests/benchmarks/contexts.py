"""Whether the cost of a budgeted context follows what it returns."""

from contextlib import ExitStack
from functools import partial

import turnlog
from tests.benchmarks import logs
from tests.benchmarks.measuring import figures, message, milliseconds, scratch, table
from tests.support import call, result

SIZES = (1000, 100_000)
BUDGET = 8000


def _fill(log, size):
    logs.fill(log, "chat", size)
    steps = [m for n in range(size // 2) for m in (call(f"c{n}"), result(f"c{n}", "done " * 100))]
    log.create_session("agent")
    with log.turn("agent", "t", message(0)):
        log.append("agent", steps)


def _time(log, session_id):
    return milliseconds(lambda: log.read.context(session_id, budget=BUDGET), 25)


def budgeted_context(results):
    sessions = {"chat": "Turns of two messages", "agent": "One turn of tool calls"}
    with scratch() as folder, ExitStack() as stack:
        opened = {n: stack.enter_context(turnlog.open_blocking(folder / f"{n}.db")) for n in SIZES}
        for size, log in opened.items():
            _fill(log, size)
        times = figures(
            {
                (name, size): partial(_time, log, name)
                for name in sessions
                for size, log in opened.items()
            }
        )
    small, large = SIZES
    rows = [(title, times[name, small], times[name, large]) for name, title in sessions.items()]
    header = ["Transcript", f"{small:,} messages, ms", f"{large:,} messages, ms"]
    table(f"A context of {BUDGET:,} tokens", header, rows)
    for title, at_small, at_large in rows:
        work = f"Budgeted context, {title.lower()}: time at {large:,} messages against {small:,}"
        results.at_most(work, at_large.median / at_small.median, 1.5)
