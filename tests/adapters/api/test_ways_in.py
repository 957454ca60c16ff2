"""trio, asyncio, blocking code, a reader alone and memory: one log behind them all."""

import asyncio
import inspect
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import trio

import turnlog
from tests.hosts.staging import wait_until
from tests.support import PROJECT, assistant, user
from turnlog.adapters.sql.sqlite.connection import SqliteConnection


def public(thing):
    return {name for name in dir(thing) if not name.startswith("_")}


def parameters(method):
    return list(inspect.signature(method).parameters.values())


async def test_blocking_handles_have_every_method_with_the_same_arguments():
    async with turnlog.open(":memory:") as log:
        with turnlog.open_blocking(":memory:") as blocking:
            assert public(blocking) == public(log) - {"blocking", "runner"} | {"close"}
            assert public(blocking.read) == public(log.read)
            for ours, theirs in [(blocking, log), (blocking.read, log.read)]:
                for name in public(theirs) - {"read", "blocking", "runner"}:
                    assert parameters(getattr(ours, name)) == parameters(getattr(theirs, name))
                    assert not inspect.iscoroutinefunction(getattr(ours, name))


async def story(log, answer):
    """The answers to a short conversation. `answer` turns a call's value into its result."""
    calls = [
        lambda: log.create_session("s", title="Lisbon"),
        lambda: log.admit_turn("s", "t", user("hi")),
        lambda: log.admit_turn("s", "t", user("hi")),
        lambda: log.admit_turn("s", "u", user("hi")),
        lambda: log.think("s", "hm", agent="a"),
        lambda: log.on_behalf_of("u1").append("s", [assistant("hello")], turn_id="t"),
        lambda: log.finish_turn("s", "t"),
        lambda: log.retry("s", "t", "again"),
        lambda: log.read.context("again"),
        lambda: log.read.at(2).transcript("s"),
        lambda: log.delete("s", force=True),
        lambda: log.read.transcript("s"),
    ]
    answers = []
    for call in calls:
        try:
            answers.append(await answer(call()))
        except turnlog.TurnlogError as error:
            answers.append(error.code)
    assert (await answer(log.read.verify())).ok
    return answers


def test_every_way_in_gives_the_same_answers(new_target):
    async def awaiting(target):
        async with turnlog.open(target) as log:
            return await story(log, lambda pending: pending)

    async def blocking(target):
        async def as_is(value):
            return value

        with turnlog.open_blocking(target) as log:
            return await story(log, as_is)

    expected = trio.run(awaiting, ":memory:")
    assert [answer for answer in expected if isinstance(answer, str)] == ["busy", "deleted"]
    assert trio.run(awaiting, new_target()) == expected
    assert asyncio.run(awaiting(new_target())) == expected
    assert asyncio.run(blocking(new_target())) == expected


def test_an_exception_inside_the_block_comes_out_as_itself(tmp_path):
    error = KeyError("mine")

    async def awaiting():
        async with turnlog.open(tmp_path / "log.db"):
            raise error

    def blocking():
        with turnlog.open_blocking(tmp_path / "log.db"):
            raise error

    for run in (lambda: trio.run(awaiting), lambda: asyncio.run(awaiting()), blocking):
        with pytest.raises(KeyError) as raised:
            run()
        assert raised.value is error


def test_threads_share_a_blocking_log_and_each_reads_its_own_writes(target):
    tool = turnlog.ThinkTool()

    def work(n):
        with log.scope("s", agent="a"):
            text = tool.call_blocking(f"<{n}>")
        assert f"<{n}>" in log.read.scratchpad("s", agent="a").thoughts
        return text

    with turnlog.open_blocking(target) as log, ThreadPoolExecutor(8) as pool:
        log.create_session("s")
        texts = list(pool.map(work, range(32)))
    assert all(text.endswith(f"<{n}>") for n, text in enumerate(texts))
    assert sorted(text.count("\n") for text in texts) == list(range(1, 33))


def test_a_blocking_turn_ends_however_it_is_left():
    with turnlog.open_blocking(":memory:") as log:
        log.create_session("s")
        with log.turn("s", "returns", user("hi")):
            pass
        for error in (KeyError, KeyboardInterrupt):
            with pytest.raises(error), log.turn("s", error.__name__, user("hi")):
                raise error
        assert [turn.status for turn in log.read.turns("s")] == ["completed", "failed", "cancelled"]


def test_a_log_in_memory_can_write_after_ctrl_c_cut_a_read_short(monkeypatch):
    def interrupted(connection, requests):
        connection.driver.execute("BEGIN")
        raise KeyboardInterrupt

    with turnlog.open_blocking(":memory:") as log:
        log.create_session("s")
        with monkeypatch.context() as patch:
            patch.setattr(SqliteConnection, "fetch_all", interrupted)
            with pytest.raises(KeyboardInterrupt):
                log.read.transcript("s")
        log.append("s", [user("hi")])
        assert log.read.transcript("s") == [user("hi")]


def test_closing_twice_is_harmless_and_leaves_no_thread(tmp_path):
    before = set(threading.enumerate())
    log = turnlog.open_blocking(tmp_path / "log.db")
    log.create_session("s")
    ours = [t for t in set(threading.enumerate()) - before if t.name.startswith("turnlog")]
    log.close()
    log.close()
    assert ours
    wait_until(lambda: not any(thread.is_alive() for thread in ours))
    with pytest.raises(turnlog.Closed):
        log.append("s", [user("late")])


def test_a_reader_sees_new_writes_and_creates_nothing(target, tmp_path):
    for _ in range(2):
        with pytest.raises(turnlog.NotFound):
            turnlog.open_reader(target)
    assert list(tmp_path.iterdir()) == []

    with turnlog.open_blocking(target) as log, turnlog.open_reader(target) as read:
        log.create_session("s")
        for n in range(1, 4):
            log.append("s", [user(n)])
            assert read.transcript("s")[-1] == user(n)
        assert public(read) == public(log.read) | {"close"}
    with pytest.raises(turnlog.Closed):
        read.position()


def test_each_log_in_memory_is_its_own_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with turnlog.open_blocking(":memory:") as one, turnlog.open_blocking("sqlite://") as other:
        assert one.create_session("s").created
        assert other.create_session("s").created
    assert list(tmp_path.iterdir()) == []


def test_the_hosts_own_eventsourcing_settings_do_not_reach_the_log(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        for prefix in ("", "CONVERSATIONS_"):
            for name in ("PERSISTENCE_MODULE", "COMPRESSOR_TOPIC", "CIPHER_TOPIC", "MAPPER_TOPIC"):
                patch.setenv(prefix + name, "no_such_module:Thing")
            patch.setenv(prefix + "AGGREGATE_CACHE_MAXSIZE", "not a number")
        with turnlog.open_blocking(tmp_path / "log.db") as log:
            log.create_session("s")
            log.append("s", [user("hi")])
    with turnlog.open_reader(tmp_path / "log.db") as read:
        assert read.transcript("s") == [user("hi")]


def test_importing_and_opening_load_no_command_line_or_migration_library(tmp_path):
    turnlog.open_blocking(tmp_path / "log.db").close()
    script = "import sys, turnlog; turnlog.open_blocking(sys.argv[1]).close(); print(*sys.modules)"
    command = [sys.executable, "-c", script, tmp_path / "log.db"]
    loaded = set(subprocess.check_output(command, cwd=PROJECT, text=True).split())
    assert "turnlog" in loaded
    assert loaded & {"typer", "rich", "jinja2", "psycopg"} == set()


def test_errors_share_a_base_and_keep_their_codes():
    exported = (getattr(turnlog, name) for name in turnlog.__all__)
    errors = [kind for kind in exported if isinstance(kind, type) and issubclass(kind, Exception)]
    assert all(issubclass(error, turnlog.TurnlogError) for error in errors)
    assert {error.__name__: error.code for error in errors} == {
        "Abandoned": "abandoned",
        "Archived": "archived",
        "Busy": "busy",
        "Closed": "closed",
        "Conflict": "conflict",
        "Damaged": "damaged",
        "Deleted": "deleted",
        "Held": "held",
        "InternalError": "internal",
        "InvalidInput": "invalid_input",
        "LimitExceeded": "limit_exceeded",
        "NotFound": "not_found",
        "NotReady": "not_ready",
        "OutcomeUnknown": "outcome_unknown",
        "OwnershipError": "ownership",
        "ToolError": "tool_error",
        "TurnlogError": "error",
        "Unavailable": "unavailable",
        "UnsupportedFormat": "unsupported_format",
    }
    assert pickle.loads(pickle.dumps(turnlog.OutcomeUnknown("lost", "k"))).key == "k"
