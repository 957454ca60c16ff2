"""Work that must not grow with the log, counted in SQLite's statements and instructions."""

from collections import Counter

import pytest

import turnlog
from tests.support import assistant, user
from turnlog.adapters.sql.sqlite.connection import SqliteConnection


@pytest.fixture
def cost_of(monkeypatch):
    """Awaits a call, and gives what SQLite did meanwhile."""
    work, connect = Counter(), SqliteConnection.__init__

    def connect_and_count(self, *args, **kwargs):
        connect(self, *args, **kwargs)
        weight = 1

        def begin(statement):
            nonlocal weight
            weight = int("sqlite_master" not in statement)  # A host looks for its search index.
            work.update(statements=weight)

        self.driver.set_trace_callback(begin)
        self.driver.set_progress_handler(lambda: work.update(instructions=weight), 1)

    async def measure(call):
        before = work.copy()
        await call
        return work - before

    monkeypatch.setattr(SqliteConnection, "__init__", connect_and_count)
    return measure


async def add_history(log, session_id, turns):
    batch = log.batch()
    batch.create_session(session_id)
    for n in range(turns):
        batch.admit_turn(session_id, f"t{n}", user("ask"))
        batch.append(session_id, [assistant("answer")])
        batch.finish_turn(session_id, f"t{n}")
    await log.commit(batch)


@pytest.mark.parametrize("copy", ["branch", "retry"])
async def test_a_copy_costs_the_same_however_long_the_history(cost_of, copy):
    costs = []
    for turns in (10, 200):
        async with turnlog.open(":memory:") as log:
            await add_history(log, "s", turns)
            costs.append(await cost_of(getattr(log, copy)("s", f"t{turns - 1}", "copy")))
    short, long = (cost["instructions"] for cost in costs)
    assert 0 < long < short * 1.2


async def test_a_chain_of_copies_is_read_without_a_statement_for_each_link(cost_of):
    async with turnlog.open(":memory:") as log:
        batch = log.batch()
        batch.create_session("0")
        for n in range(40):
            batch.record(str(n), [user("ask")], turn_id=f"t{n}")
            batch.branch(str(n), f"t{n}", str(n + 1))
        await log.commit(batch)
        for read in (log.read.transcript, log.read.context, log.read.entries, log.read.turns):
            short, long = await cost_of(read("2")), await cost_of(read("40"))
            assert 0 < long["statements"] <= short["statements"], read.__name__


async def test_recovery_costs_the_same_however_much_is_finished(cost_of):
    costs = []
    for sessions in (2, 100):
        async with turnlog.open(":memory:") as log:
            for n in range(sessions):
                await add_history(log, str(n), turns=1)
            await log.admit_turn("0", "unfinished", user("ask"))
            costs.append(await cost_of(log.recover()) + await cost_of(log.read.recovery()))
    small, large = (cost["instructions"] for cost in costs)
    assert 0 < large < small * 1.2


async def test_a_page_of_entries_costs_the_same_however_long_the_session(cost_of):
    costs = []
    for turns in (50, 500):
        async with turnlog.open(":memory:") as log:
            await log.create_session("s")
            await log.append("s", [user("ask"), assistant("answer")] * turns, group=True)
            costs.append(await cost_of(log.read.entries("s", limit=20)))
    short, long = (cost["instructions"] for cost in costs)
    assert 0 < long < short * 1.2


async def test_a_purge_costs_the_same_however_many_others_have_unsent_input(cost_of):
    costs = []
    for others in (2, 100):
        async with turnlog.open(":memory:") as log:
            for n in range(others):
                await log.create_session(str(n))
                await log.save_input(str(n), {"text": "typing"}, revision=0)
            await log.create_session("empty")
            costs.append(await cost_of(log.purge("empty")))
    small, large = (cost["instructions"] for cost in costs)
    assert 0 < large < small * 1.2


async def purge_beside_branches(log, size):
    await log.record("s", [user("ask"), *[assistant("answer")] * (2 * size)], turn_id="t")
    for n in range(size):
        await log.branch("s", "t", str(n))
    return log.purge("s")


async def think_in_one_batch(log, size):
    batch = log.batch()
    for _ in range(size):
        batch.think("s", "thought", agent="a")
    return log.commit(batch)


async def rewind_in_one_turn(log, size):
    async def rewind():
        for _ in range(size):
            await log.append("s", [assistant("kept"), assistant("dropped")])
            await log.rewind("s", 1)

    await log.admit_turn("s", "t", user("ask"))
    return rewind()


@pytest.mark.parametrize("prepare", [purge_beside_branches, think_in_one_batch, rewind_in_one_turn])
async def test_five_times_the_work_costs_five_times_as_much(cost_of, prepare):
    costs = []
    for size in (20, 100):
        async with turnlog.open(":memory:") as log:
            await log.create_session("s")
            costs.append(await cost_of(await prepare(log, size)))
    small, large = (cost["instructions"] for cost in costs)
    assert 0 < large < small * 6.5
