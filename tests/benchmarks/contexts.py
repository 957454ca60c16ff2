"""Whether the cost of a context follows what it returns, and what translating it adds."""

from contextlib import ExitStack
from functools import partial

import turnlog
from tests.benchmarks import logs
from tests.benchmarks.measuring import figures, message, milliseconds, scratch, table
from tests.support import call, result
from turnlog.domain.translation import WRITERS

SIZES = (1000, 100_000)
BUDGET = 8000
TRANSLATED = 50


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


def _fill_with_tools(log, size):
    log.create_session("tools")
    for first in range(0, size // 4, 500):
        batch = log.batch()
        for n in range(first, min(first + 500, size // 4)):
            steps = [call(f"c{n}"), result(f"c{n}", message(n)["content"])]
            batch.record("tools", [message(0), *steps, message(1)], turn_id=f"t{n}")
        log.commit(batch)


def translated_context(results):
    sessions = {"chat": "Plain text", "tools": "A tool call in each turn"}

    def time(log, name, dialect):
        return milliseconds(lambda: log.read.context(name, limit=TRANSLATED, dialect=dialect), 100)

    with scratch() as folder, ExitStack() as stack:
        opened = {n: stack.enter_context(turnlog.open_blocking(folder / f"{n}.db")) for n in SIZES}
        for size, log in opened.items():
            logs.fill(log, "chat", size)
            _fill_with_tools(log, size)
        times = figures(
            {
                (name, dialect, size): partial(time, log, name, dialect)
                for name in sessions
                for dialect in (None, *WRITERS)
                for size, log in opened.items()
            }
        )
    small, large = SIZES
    header = ["Dialect", *(f"{t}, of {n:,}, ms" for t in sessions.values() for n in SIZES)]
    rows = [
        (dialect or "As stored", *(times[name, dialect, n] for name in sessions for n in SIZES))
        for dialect in (None, *WRITERS)
    ]
    table(f"The last {TRANSLATED} messages as a context", header, rows)
    for name, title in sessions.items():
        took = {size: [times[name, d, size].median for d in WRITERS] for size in SIZES}
        work = f"Translated context, {title.lower()}"
        added = max(took[large]) / times[name, None, large].median - 1
        results.at_most(f"{work}: time added against reading it, in the slowest dialect", added, 1)
        growth = sum(took[large]) / sum(took[small])
        results.at_most(f"{work}: time at {large:,} messages against {small:,}", growth, 1.5)
