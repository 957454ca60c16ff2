"""A turn while it runs: deltas, following, stopping, deadlines and usage."""

import asyncio
import threading
from decimal import Decimal

import pytest
import trio

import turnlog
from tests.hosts.staging import doomed_host
from tests.support import assistant, call, result, sql, user
from turnlog.adapters.actors import timers


@pytest.fixture
async def other(target, log):
    """A second host on the same log, which has the session "s"."""
    await log.create_session("s")
    async with turnlog.open(target) as opened:
        yield opened


async def streamed(log, turn_id="t", after=None):
    return [chunk async for chunk in log.read.stream("s", turn_id, after=after)]


def said(chunks):
    return [(chunk.kind, chunk.data) for chunk in chunks]


async def test_emitted_text_becomes_the_reply_unless_a_reply_follows_it(log, other):
    async with log.turn("s", "t", user("Hi")) as turn:
        await turn.emit("Let me ")
        await turn.emit("look")
        await log.append("s", [call("c"), result("c")], turn_id="t")
        await turn.emit({"status": "thinking"})
        await turn.emit("Found \ud800")

    assert said(await streamed(other)) == [
        ("delta", "Let me look"),
        ("message", assistant("Let me look")),
        ("message", call("c")),
        ("message", result("c")),
        ("delta", {"status": "thinking"}),
        ("delta", "Found \ud800"),
        ("message", assistant("Found \ud800")),
        ("end", "completed"),
    ]
    assert not any(entry.partial for entry in await log.read.entries("s"))


async def test_going_on_from_any_cursor_gives_no_gap_and_no_repeat(log, other):
    async with log.turn("s", "t", user("Hi")) as turn:
        for number in range(3):
            await turn.emit({"step": number})
            await turn.emit(f"text {number}")
            await log.append("s", [assistant(f"text {number}")], turn_id="t")
    chunks = await streamed(other)

    for seen, chunk in enumerate(chunks[:-1], 1):
        assert await streamed(other, after=chunk.cursor) == chunks[seen:]
    with pytest.raises(turnlog.InvalidInput, match="cursor"):
        await streamed(other, after="nonsense")


async def test_a_stop_from_another_host_cancels_the_block_and_keeps_what_was_seen(log, other):
    seen = []

    async def follow_and_stop():
        async for chunk in other.read.stream("s", "t"):
            seen.append(chunk)
            if chunk.kind == "delta":
                assert (await other.cancel_turn("s", "t", reason="Enough")).status == "cancelled"

    async with trio.open_nursery() as nursery, log.turn("s", "t", user("Hi")) as turn:
        nursery.start_soon(follow_and_stop)
        await log.admit_turn("s", "queued", user("Next"), queue=True)
        turn.usage = {"tokens": 500}
        await turn.emit("Half a")
        await trio.sleep_forever()

    assert said(seen) == [
        ("delta", "Half a"),
        ("message", assistant("Half a")),
        ("end", "cancelled"),
    ]
    assert (turn.status, turn.next_turn) == ("cancelled", None)
    stopped, queued = await other.read.turns("s")
    assert (stopped.reason, stopped.usage, queued.status) == ("Enough", {"tokens": 500}, "queued")
    assert [entry.partial for entry in await other.read.entries("s")] == [False, True]
    assert not (await log.cancel_turn("s", "t")).created


async def test_a_stop_covers_queued_and_waiting_turns_and_the_turns_own_children(log, other):
    await log.spawn_child("s", "earlier")
    await log.admit_turn("s", "t", user("Hi"))
    await log.spawn_child("s", "child")
    await log.spawn_child("child", "grandchild")
    for child in ("earlier", "child", "grandchild"):
        await log.admit_turn(child, "t", user("Work"))
    await log.admit_turn("s", "queued", user("Next"), queue=True)
    await log.pause_turn("s", "t")

    await other.cancel_turn("s", "queued")
    await other.cancel_turn("s", "t")

    turns = [("s", "t"), ("s", "queued"), ("child", "t"), ("grandchild", "t"), ("earlier", "t")]
    statuses = [(await log.read.turn(*each)).status for each in turns]
    assert statuses == ["cancelled"] * 4 + ["running"]


def test_under_asyncio_a_stop_ends_the_block_and_not_the_task(target):
    async def main():
        async with turnlog.open(target) as log:
            await log.create_session("s")
            async with log.turn("s", "t", user("Hi")) as turn:
                await turn.emit("Half")
                stopping = asyncio.create_task(log.cancel_turn("s", "t"))
                await asyncio.Event().wait()
            await stopping
            assert asyncio.current_task().cancelling() == 0
            return turn.status, await log.read.transcript("s")

    assert asyncio.run(main()) == ("cancelled", [user("Hi"), assistant("Half")])


@pytest.mark.parametrize("step", ["emit", "append"])
def test_blocking_code_leaves_a_stopped_block_at_its_next_step(target, step):
    with turnlog.open_blocking(target) as log, turnlog.open_blocking(target) as other:
        log.create_session("s")
        with log.turn("s", "t", user("Hi")) as turn:
            other.cancel_turn("s", "t")
            while True:
                threading.Event().wait(0.01)
                turn.emit("late") if step == "emit" else log.append("s", [{}], turn_id="t")
        assert (turn.status, log.read.transcript("s")) == ("cancelled", [user("Hi")])


async def test_a_block_in_a_generator_keeps_its_text_when_the_client_goes(log, other):
    async def response():
        async with log.turn("s", "t", user("Hi")) as turn:
            for word in ("one ", "two ", "three"):
                await turn.emit(word)
                yield word

    words = response()
    with trio.CancelScope():  # It closes while the generator is suspended.
        assert [await anext(words), await anext(words)] == ["one ", "two "]
    await words.aclose()

    assert (await log.read.transcript("s"))[-1] == assistant("one two ")
    assert (await log.read.turn("s", "t")).reason == "It was stopped before it could finish."


async def test_a_deadline_interrupts_a_turn_on_its_own_host(log, other):
    async with log.turn("s", "t", user("Hi"), deadline=0.05) as turn:
        await trio.sleep_forever()

    assert turn.status == "interrupted"
    assert "deadline" in (await other.read.turn("s", "t")).reason


async def test_a_turn_past_its_deadline_is_an_orphan_although_its_host_lives(log, other):
    log._engine.timers._watch = lambda _: None  # As if its loop were stuck.
    await log.admit_turn("s", "t", user("Hi"), deadline=0.01)
    await trio.sleep(0.02)

    assert [row.kind for row in await other.read.recovery()] == ["orphaned_turn"]
    assert (await other.admit_turn("s", "next", user("Hello?"))).status == "running"
    assert (await other.read.turn("s", "t")).status == "interrupted"


async def emit_half(log):
    await log.admit_turn("s", "t", user("Hi"))
    await log.emit("s", "t", "Half")
    await anext(log.read.stream("s", "t"))


async def test_following_the_turn_of_a_killed_host_recovers_it_with_its_text(target, log, other):
    with doomed_host(target, emit_half):
        pass

    assert said(await streamed(other))[1:] == [
        ("message", assistant("Half")),
        ("end", "interrupted"),
    ]
    assert "host" in (await other.read.turn("s", "t")).reason


async def test_a_timer_recovers_without_being_asked(target, log, other):
    async with turnlog.open(target, recover_every=0.02):
        with doomed_host(target, emit_half):
            pass
        async for event in other.read.follow(session_id="s"):
            if event.name == "TurnEnded":
                break
    assert (await log.read.entries("s"))[-1].partial


async def test_deltas_are_dropped_in_time_and_on_deletion(target, log, other, monkeypatch):
    for turn_id in ("t", "live"):
        await log.admit_turn("s", turn_id, user("Hi"))
        await log.emit("s", turn_id, "Hello")
        await (log.finish_turn if turn_id == "t" else log.pause_turn)("s", turn_id)
    await other._engine.timers.drop_old_deltas()
    assert (await streamed(other))[0].kind == "delta"

    monkeypatch.setattr(timers, "DELTAS_KEPT_SECONDS", 0)
    await other._engine.timers.drop_old_deltas()

    assert said(await streamed(other)) == [("message", assistant("Hello")), ("end", "completed")]
    assert said(await streamed(other, "live")) == [("delta", "Hello"), ("end", "waiting")]
    await other.delete("s", force=True)
    assert sql(target, "SELECT * FROM turnlog_deltas") == []


async def test_emitting_to_a_turn_that_is_not_running_is_refused(log, other):
    await log.record("s", [user("Hi")], turn_id="ended")
    with pytest.raises(turnlog.Conflict):
        await log.emit("s", "ended", "late")
    with pytest.raises(turnlog.NotFound):
        await log.emit("s", "unknown", "text")
    async with log.turn("s", "t", user("Hi")) as turn:
        with pytest.raises(turnlog.InvalidInput, match="delta"):
            await turn.emit(["a list"])


async def test_a_host_that_was_refused_in_a_pause_can_emit_once_another_resumes(log, other):
    await log.admit_turn("s", "t", user("Hi"))
    await other.emit("s", "t", "Before")
    await other.add_usage("s", "t", {})  # A command takes its host's deltas along.
    await log.pause_turn("s", "t")
    with pytest.raises(turnlog.Conflict, match="waiting"), trio.fail_after(30):
        while True:
            await other.emit("s", "t", " refused")
            await trio.sleep(0.02)

    await log.resume_turn("s", "t")
    await other.emit("s", "t", " and after")
    await other.finish_turn("s", "t")
    assert (await log.read.transcript("s"))[-1] == assistant("Before and after")


async def test_usage_adds_up_across_a_pause_and_after_the_end(log, other):
    async with log.turn("s", "t", user("Hi")) as turn:
        turn.usage = {"tokens": 1000, "details": {"cached": 1}, "model": "a"}
        await log.pause_turn("s", "t")
    await other.resume_turn("s", "t")
    async with other.finishing("s", "t") as turn:
        turn.usage = {"tokens": 5, "details": {"cached": 2}}
    for _ in range(2):
        await log.add_usage("s", "t", {"cost": 0.25}, key="bill")

    expected = {"tokens": 1005, "details": {"cached": 3}, "model": "a", "cost": 0.25}
    assert (await log.read.turn("s", "t")).usage == expected
    assert (await log.read.session("s")).usage == {"tokens": 1005, "cost": 0.25}


async def test_usage_that_is_not_json_raises_and_the_turn_still_completes(log, other):
    with pytest.raises(turnlog.InvalidInput, match="Decimal"):
        async with log.turn("s", "t", user("Hi")) as turn:
            turn.usage = {"cost": Decimal(1)}
    assert (await log.read.turn("s", "t")).status == "completed"


async def test_a_paused_turn_belongs_to_whoever_resumes_it(log, other):
    async with log.turn("s", "t", user("Hi")):
        await log.pause_turn("s", "t")
        async with trio.open_nursery() as nursery:
            nursery.start_soon(log.resume_turn, "s", "t")

    async with log.finishing("s", "t") as turn:
        await log.append("s", [result("approved")], turn_id="t")
        await log.pause_turn("s", "t")
        await log.resume_turn("s", "t", pause=2)
    assert turn.status == "completed"


async def test_a_repeated_approval_that_names_its_pause_answers_no_later_one(log, other):
    await log.admit_turn("s", "t", user("Hi"))
    first = await log.pause_turn("s", "t")
    assert (await other.resume_turn("s", "t", pause=first.pauses)).created
    await other.pause_turn("s", "t")

    repeat = await other.resume_turn("s", "t", pause=first.pauses)

    assert (repeat.created, repeat.status, repeat.pauses) == (False, "waiting", 2)


async def test_a_batch_hands_over_the_queued_turn_that_it_starts(log, other):
    await log.admit_turn("s", "t", user("Hi"))
    await log.admit_turn("s", "queued", user("Next"), queue=True)
    batch = log.batch()
    batch.append("s", [assistant("Hello")])
    batch.finish_turn("s", "t")

    for _ in range(2):
        appended, finished = (await log.commit(batch, key="once")).results
        assert (appended.length, finished.next_turn.id) == (2, "queued")


def test_one_open_log_serves_async_and_blocking_callers(target):
    async def main():
        async with turnlog.open(target) as log:
            await asyncio.to_thread(log.blocking.create_session, "s")
            await log.append("s", [user("Hi")])
            return await asyncio.to_thread(log.blocking.read.transcript, "s")

    assert asyncio.run(main()) == [user("Hi")]
