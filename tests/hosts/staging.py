"""Situations that tests put a log in: races, a commit that cannot end, a host that has crashed."""

import secrets
import sqlite3
import time
from contextlib import closing, contextmanager

import trio

import turnlog
from tests.pooler import is_pooled
from tests.processes import PATIENCE, HostProcess
from tests.support import is_postgres, sql


async def race(coroutines):
    """Run calls at once. Each gives its result or its `TurnlogError`, in the order given."""
    coroutines = list(coroutines)
    outcomes = [None] * len(coroutines)

    async def run(number):
        try:
            outcomes[number] = await coroutines[number]
        except turnlog.TurnlogError as error:
            outcomes[number] = error

    async with trio.open_nursery() as nursery:
        for number in range(len(coroutines)):
            nursery.start_soon(run, number)
    return outcomes


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "The condition never came true."
        time.sleep(0.005)


@contextmanager
def commits_held(target):
    """No commit ends until the block does. Reads go on."""
    if is_postgres(target):
        import psycopg

        with psycopg.connect(target) as connection:
            connection.execute("LOCK TABLE turnlog_events IN EXCLUSIVE MODE")
            yield
    else:
        with closing(sqlite3.connect(target, isolation_level=None)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield


@contextmanager
def doomed_host(target, work):
    """A process that has awaited `work(log)`. After the block it is killed, and seen to be gone."""
    name = f"doomed{secrets.token_hex(4)}"
    named = f"{target}&application_name={name}" if is_postgres(target) else target
    with HostProcess(_work_then_idle, named, work) as host:
        host_id = host.receive()
        yield host
    if is_pooled(target):
        end_lease(target, host_id)
    elif is_postgres(target):
        connected = "SELECT 1 FROM pg_stat_activity WHERE application_name = ?"
        wait_until(lambda: not sql(target, connected, name))


def end_lease(target, host_id):
    """As if a dead host's lease had run out, without the wait."""
    sql(target, "UPDATE turnlog_leases SET expires = 0 WHERE host = ?", host_id)


def crash_after(target, work):
    with doomed_host(target, work):
        pass


async def _work_then_idle(test, target, work):
    async with turnlog.open(target, recover=False, lease=600) as log:
        await work(log)
        test.send(log._engine.host.database.host_id)
        await trio.sleep_forever()


async def statuses(log, session_id):
    return {turn.id: turn.status for turn in await log.read.turns(session_id)}


async def recovery_table(log):
    return [(row.kind, row.session_id, row.action) for row in await log.read.recovery()]
