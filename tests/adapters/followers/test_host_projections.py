"""A projection of the host's own takes each event once."""

import asyncio
import random
import threading
import time

import pytest
import trio
from sqlalchemy import create_engine, text
from sqlalchemy.ext.asyncio import create_async_engine

import turnlog
from tests.processes import HostProcess
from tests.sizes import size
from tests.support import is_postgres, sql, user
from turnlog import Conflict, InvalidInput, TurnlogError


def engine_for(target, **options):
    if is_postgres(target):
        url = target.replace("postgresql:", "postgresql+psycopg:")
        return create_engine(url, connect_args={"prepare_threshold": None}, **options)
    return create_engine(f"sqlite:///{target}", **options)


@pytest.fixture
def own(target, tmp_path):
    """The host's database: on PostgreSQL, the log's own. Its table would take an event twice."""
    own = target if is_postgres(target) else str(tmp_path / "own.db")
    sql(own, "CREATE TABLE seen (position bigint, owner text, body text)")
    return own


@pytest.fixture
def engine(own):
    engine = engine_for(own)
    yield engine
    engine.dispose()


def keep(event, connection):
    row = {"position": event.position, "owner": event.owner, "body": str(event.body)}
    connection.execute(text("INSERT INTO seen VALUES (:position, :owner, :body)"), row)
    if event.name in ("TextErased", "MessageRedacted"):
        for position in event.data["positions"]:
            connection.execute(text(f"UPDATE seen SET body = NULL WHERE position = {position}"))


def empty(connection):
    connection.execute(text("DELETE FROM seen"))


def positions(own):
    return [position for (position,) in sql(own, "SELECT position FROM seen ORDER BY position")]


async def write(log, count=3):
    await log.create_session("s", owner="ann")
    await log.append("s", [user(f"secret {n}") for n in range(count)])


async def test_it_follows_the_log_with_each_events_text_and_owner(log, own, engine):
    async with trio.open_nursery() as nursery:
        nursery.start_soon(log.run_projection, "seen", engine, keep)
        await write(log, 1)
        with trio.fail_after(60):
            while positions(own) != [1, 2]:
                await trio.sleep(0.02)
        nursery.cancel_scope.cancel()
    assert sql(own, "SELECT * FROM seen WHERE position = 2") == [(2, "ann", str(user("secret 0")))]


async def test_it_is_told_of_every_text_that_is_erased(log, own, engine):
    await write(log)
    await log.run_projection("seen", engine, keep, follow=False)
    await log.redact("s", 2, replacement=user("secret again"))
    await log.run_projection("seen", engine, keep, follow=False)
    assert "secret 0" not in str(sql(own, "SELECT * FROM seen"))
    await log.run_projection("seen", engine, keep, follow=False, reset=empty)
    assert "secret again" in str(sql(own, "SELECT * FROM seen"))
    await log.purge("s")
    await log.run_projection("seen", engine, keep, follow=False)
    assert "secret" not in str(sql(own, "SELECT * FROM seen"))


async def test_its_error_is_its_own_and_the_next_run_starts_at_that_event(log, own, engine):
    def fail_at_3(event, connection):
        keep(event, connection)
        if event.position == 3:
            connection.execute(text("SELECT * FROM missing"))

    await write(log)
    with pytest.raises(Exception, match="missing") as raised:
        await log.run_projection("seen", engine, fail_at_3)
    assert not isinstance(raised.value, TurnlogError)
    assert "'seen' stopped at event 3" in raised.value.__notes__[-1]
    assert positions(own) == [1, 2]
    await log.append("s", [user("the log goes on")])
    others = []
    await log.run_projection("other", engine, lambda e, _: others.append(e.position), follow=False)
    await log.run_projection("seen", engine, keep, follow=False)
    assert positions(own) == others == [1, 2, 3, 4, 5]


async def test_a_reset_that_fails_changes_nothing(log, own, engine):
    await write(log)
    await log.run_projection("seen", engine, keep, follow=False)
    with pytest.raises(ZeroDivisionError):
        await log.run_projection("seen", engine, keep, reset=lambda c: (empty(c), 1 / 0))
    await log.run_projection("seen", engine, keep, follow=False)
    assert positions(own) == [1, 2, 3, 4]


async def test_what_could_not_take_each_event_once_is_refused(log, own, engine):
    async def later(event, connection):
        pass

    await write(log)
    autocommit = engine_for(own, isolation_level="AUTOCOMMIT")
    for given, handler, reason in [
        (own, keep, "SQLAlchemy Engine"),
        (autocommit, keep, "commits each statement"),
        (engine, later, "plain function"),
        (engine, lambda *both: later(*both), "plain function"),
        (engine, lambda _, connection: connection.commit(), "must not commit"),
    ]:
        with pytest.raises(InvalidInput, match=reason):
            await log.run_projection("seen", given, handler, follow=False)
    autocommit.dispose()
    assert positions(own) == []
    await log.run_projection("seen", engine, keep, follow=False)
    for count in (1, 9):
        async with turnlog.open(":memory:") as another:
            await write(another, count)
            with pytest.raises(Conflict, match="another log"):
                await another.run_projection("seen", engine, keep, follow=False)
    assert positions(own) == [1, 2, 3, 4]


def test_an_async_engine_serves_under_asyncio(tmp_path):
    async def main():
        engine = create_async_engine(f"sqlite+aiosqlite:///{own}")
        async with turnlog.open(":memory:") as log:
            await write(log)
            for _ in range(2):
                await log.run_projection("seen", engine, keep, follow=False)
        await engine.dispose()

    own = tmp_path / "own.db"
    sql(own, "CREATE TABLE seen (position bigint, owner text, body text)")
    asyncio.run(main())
    assert positions(own) == [1, 2, 3, 4]


def test_closing_the_log_ends_a_blocking_run(target, engine):
    handled, ended = threading.Event(), []
    with turnlog.open_blocking(target) as log:
        log.create_session("s")
        running = threading.Thread(
            target=lambda: ended.append(log.run_projection("p", engine, lambda *_: handled.set())),
            daemon=True,
        )
        running.start()
        assert handled.wait(60)
    running.join(60)
    assert ended == [None]


def project(test, target, own):
    def slowly(event, connection):
        keep(event, connection)
        time.sleep(0.001)

    with turnlog.open_blocking(target) as log:
        log.run_projection("seen", engine_for(own), slowly)


def test_two_processes_killed_at_random_hold_each_event_once_and_again_after_a_reset(
    target, own, engine
):
    chance = random.Random(0)
    with turnlog.open_blocking(target) as log:
        log.create_session("s", owner="ann")
        hosts = [HostProcess(project, target, own) for _ in range(2)]
        try:
            for number in range(size(4, 12)):
                before = len(positions(own))
                log.append("s", [user(f"{number} {n}") for n in range(75)], group=True)
                deadline = time.monotonic() + 60
                while len(positions(own)) == before:
                    assert time.monotonic() < deadline
                    time.sleep(0.01)
                time.sleep(chance.uniform(0, 0.06))
                hosts.pop(chance.randrange(2)).__exit__()
                hosts.append(HostProcess(project, target, own))
            log.run_projection("seen", engine, keep, follow=False)
            whole = sorted(sql(own, "SELECT * FROM seen"))
            assert positions(own) == list(range(1, log.read.position() + 1))
            log.run_projection("seen", engine, keep, follow=False, reset=empty)
            assert sorted(sql(own, "SELECT * FROM seen")) == whole
        finally:
            for host in hosts:
                host.__exit__()
