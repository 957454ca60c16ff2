"""Actors decide, the lock only checks and writes, and what no longer holds is decided again."""

import inspect
from datetime import UTC, datetime

import pytest
import trio

import turnlog
from tests.hosts.staging import race
from tests.releases import history
from tests.support import assistant, converse, sql, user
from turnlog.adapters.actors import committer, root_actor
from turnlog.adapters.actors.unit_of_work import UnitOfWork
from turnlog.domain.commands import assigning
from turnlog.domain.commands.inputs import _InputCommand
from turnlog.domain.deciding.batches import CommandBatch
from turnlog.domain.deciding.decision import Command

MAY_DECIDE_UNDER_THE_LOCK = {"RedactText", "MergeWorkspace"}


@pytest.fixture
def under_the_lock(monkeypatch):
    """The names of the commands that have been decided under the log-wide lock."""
    names, decide = [], committer.decide_under_lock

    def noting(state, pending):
        names.append(type(pending.command).__name__)
        return decide(state, pending)

    monkeypatch.setattr(committer, "decide_under_lock", noting)
    return names


def commands_of(kind):
    for each in kind.__subclasses__():
        if not (inspect.isabstract(each) or "[" in each.__name__ or each is _InputCommand):
            yield each.__name__
        yield from commands_of(each)


def test_only_the_listed_commands_are_decided_under_the_lock(target, under_the_lock, monkeypatch):
    decided, run = set(), UnitOfWork._decide

    def noting(work, command, *rest):
        decided.add(type(command).__name__)
        return run(work, command, *rest)

    monkeypatch.setattr(UnitOfWork, "_decide", noting)
    with turnlog.open_blocking(target) as log:
        history.write_history(log)
        log.restore_input("saved", log.read.input("saved").conflicts[0].id)
        log.discard_input("saved", log.read.input("saved").conflicts[0].id)
        log.acknowledge_input("saved", revision=log.read.input("saved").revision)
        log.start_queued_turn("trip")
        batch = log.batch()
        batch.expect("long", version=log.read.session("long").version)
        batch.rewind("long", 2)
        batch.admit_turn("long", "t", user("Once more"))
        batch.think("long", "Hm", agent="a")
        batch.put_state("long", {"step": 1}, expect={"step": None})
        batch.finish_turn("long", "t")
        log.commit(batch, key="batch")
        log.redact_text("long", "Once more")
        log.delete("long")
        log.reserve_creation("never started", "/", owner="u2")
        log.purge_owner("u2", key="k")
        log.expire(before=datetime(2021, 1, 1, tzinfo=UTC))

    assert set(under_the_lock) == MAY_DECIDE_UNDER_THE_LOCK
    # A host sends these of its own accord, and none of them is marked as log-wide.
    own = {"Emit", "DropDeltas", "EnforceDeadline", "RecoverTurn", "CheckCreation"}
    own |= set(vars(assigning))  # A runner's. Its own tests hold that they take no lock.
    assert set(commands_of(Command)) - decided <= own, "Add the new command to the history."


async def test_a_batch_that_reads_its_own_positions_is_decided_under_the_lock(log, under_the_lock):
    batch = log.batch()
    batch.create_session("s")
    batch.record("s", [user("a"), assistant("b")], turn_id="t")
    batch.branch("s", "t", "b")
    batch.append("b", [user("c")])

    await log.commit(batch)

    assert under_the_lock == [CommandBatch.__name__]
    assert await log.read.transcript("b") == [user("a"), assistant("b"), user("c")]


async def test_a_command_that_keeps_losing_races_is_decided_under_the_lock(
    target, under_the_lock, monkeypatch
):
    monkeypatch.setattr(root_actor, "_PATIENCE", 600)
    async with turnlog.open(target) as log:
        with turnlog.open_blocking(target) as rival:
            await log.create_session("s")
            database = log._engine.host.database
            commit = database.commit

            def always_too_late(changes):
                rival.append("s", [assistant("rival")])
                return commit(changes)

            database.commit = always_too_late
            result = await log.append("s", [user("mine")])
            database.commit = commit

        assert result.length == root_actor.RACES_BEFORE_LOCKING + 1
        assert under_the_lock == ["Append"]
        assert (await log.read.verify()).ok


async def test_an_outdated_refusal_is_never_given(target):
    async with turnlog.open(target) as one, turnlog.open(target) as other:
        with pytest.raises(turnlog.NotFound):
            await one.append("s", [user("too early")])
        await other.create_session("s")
        await other.admit_turn("s", "t1", user("a"))
        with pytest.raises(turnlog.Busy):
            await one.admit_turn("s", "t2", user("b"))
        await other.finish_turn("s", "t1")

        assert (await one.admit_turn("s", "t2", user("b"))).created


async def test_commands_of_a_root_keep_their_order_when_nothing_is_cached(target):
    async with turnlog.open(target) as log:
        await log.create_session("root")
        await log.spawn_child("root", "child")

    async with turnlog.open(target) as log, trio.open_nursery() as nursery:
        for number in range(60):
            session_id = "root" if number % 7 == 3 else "child"
            nursery.start_soon(log.append, session_id, [user(str(number))])
            await trio.lowlevel.checkpoint()
            await trio.lowlevel.checkpoint()

    with turnlog.open_reader(target) as read:
        sent = [e.body["content"] for e in read.events(after=2, bodies=True)]
    assert sent == [str(number) for number in range(60)]


async def test_a_key_with_other_usage_or_other_input_is_a_conflict(log):
    await log.create_session("s")
    await log.record("s", [user("a")], turn_id="t", usage={"tokens": 1}, key="record")
    await log.save_input("s", {"text": "a"}, revision=0, key="save")

    for usage in ({"tokens": 2}, None):
        with pytest.raises(turnlog.Conflict):
            await log.record("s", [user("a")], turn_id="t", usage=usage, key="record")
    with pytest.raises(turnlog.Conflict):
        await log.save_input("s", {"text": "b"}, revision=1, key="save")
    assert (await log.read.input("s")).content == {"text": "a"}


async def test_a_damaged_session_fails_none_that_is_loaded_with_it(target):
    async with turnlog.open(target) as log:
        for session_id in ("sound", "damaged"):
            await log.create_session(session_id)
            await converse(log, session_id, "t")
    sql(target, "DELETE FROM turnlog_events WHERE stream = 'session:damaged' AND version = 2")

    async with turnlog.open(target) as log:
        outcomes = await race(log.append(name, [user("a")]) for name in ("damaged", "sound"))

    assert [type(each) for each in outcomes] == [turnlog.Damaged, turnlog.TranscriptResult]


async def test_every_caller_gets_an_error_if_the_hosts_machinery_dies(target, monkeypatch):
    async with turnlog.open(target) as log:
        await log.create_session("s")

        def out_of_memory(_):
            raise MemoryError

        monkeypatch.setattr(root_actor.RootActor, "_take_mail", out_of_memory)
        outcomes = await race(log.append("s", [user(str(n))]) for n in range(3))

        assert {type(each) for each in outcomes} == {turnlog.InternalError}
        with pytest.raises(turnlog.InternalError, match="Open the log again"):
            await log.create_session("later")
