"""Admitting, queueing, pausing, ending and inferring turns."""

import pytest
import trio

import turnlog
from tests.hosts.staging import race, recovery_table, statuses
from tests.support import assistant, call, converse, exchanges, result, system, user


@pytest.fixture
async def log(log):
    await log.create_session("s")
    return log


async def turn_of_each_message(log):
    return [entry.turn_id for entry in await log.read.entries("s")]


async def test_an_admission_stores_its_input_and_links_to_the_turn_before(log):
    attached = user([{"type": "text", "text": "see"}, {"type": "image", "url": "a.png"}])
    await converse(log, "s", "t1")
    admitted = await log.admit_turn("s", "t2", attached, message_id="m")
    assert (admitted.created, admitted.status) == (True, "running")
    assert await log.read.transcript("s") == [*exchanges("t1"), attached]
    links = [(turn.id, turn.previous_id, turn.message_id) for turn in await log.read.turns("s")]
    assert links == [("t1", None, None), ("t2", "t1", "m")]

    await log.create_session("other")
    assert (await log.admit_turn("other", "t2", user("its own turn"))).created


async def test_of_identical_admissions_exactly_one_is_created(log):
    answers = await race(log.admit_turn("s", "t", user("hi")) for _ in range(64))
    assert sorted(answer.created for answer in answers) == [False] * 63 + [True]
    assert await log.read.transcript("s") == [user("hi")]


async def test_racing_turns_have_one_winner_and_the_others_are_busy(log):
    answers = await race(log.admit_turn("s", f"t{n}", user(n)) for n in range(64))
    [winner] = [n for n, answer in enumerate(answers) if not isinstance(answer, turnlog.Busy)]
    assert answers[winner].created
    assert await log.read.transcript("s") == [user(winner)]


async def test_comparing_inputs_ignores_key_order_but_not_list_order(log):
    await log.admit_turn("s", "t", {"role": "user", "content": [{"a": 1, "b": 2}, "x"]})
    same = await log.admit_turn("s", "t", {"content": [{"b": 2, "a": 1}, "x"], "role": "user"})
    assert not same.created
    with pytest.raises(turnlog.Conflict):
        await log.admit_turn("s", "t", {"role": "user", "content": ["x", {"a": 1, "b": 2}]})


async def test_a_message_id_feeds_one_turn_only(log):
    await log.admit_turn("s", "t1", user("hi"), message_id="m1")
    await log.admit_turn("s", "q", user("hi"), message_id="m2", queue=True)
    for turn_id, message_id in [("t2", "m1"), ("t2", "m2"), ("t1", "m3"), ("t1", None)]:
        with pytest.raises(turnlog.Conflict):
            await log.admit_turn("s", turn_id, user("hi"), message_id=message_id, queue=True)


async def test_queued_turns_start_in_order_in_the_commit_that_ends_the_one_before(log):
    admitted = [await log.admit_turn("s", t, user(t), queue=True) for t in ("t", "a", "b", "c")]
    assert [turn.status for turn in admitted] == ["running", "queued", "queued", "queued"]
    await log.append("s", [assistant("done")])
    assert (await log.retract_turn("s", "b")).created
    assert not (await log.retract_turn("s", "b")).created
    assert await log.read.transcript("s") == [user("t"), assistant("done")]

    commits = log.stats().commits
    first = await log.finish_turn("s", "t")
    assert log.stats().commits == commits + 1
    assert first.next_turn == turnlog.NextTurn(id="a", message=user("a"))
    assert await log.finish_turn("s", "t") == first.model_copy(update={"created": False})
    assert await log.read.transcript("s") == [user("t"), assistant("done"), user("a")]
    assert (await log.finish_turn("s", "a", status="failed")).next_turn.id == "c"
    assert (await log.finish_turn("s", "c")).next_turn is None
    assert (await statuses(log, "s"))["b"] == "cancelled"


async def test_a_started_turn_cannot_be_retracted_nor_a_queued_one_written_to(log):
    await log.admit_turn("s", "t", user("one"))
    await log.admit_turn("s", "q", user("two"), queue=True)
    for command in (
        log.retract_turn("s", "t"),
        log.finish_turn("s", "q"),
        log.pause_turn("s", "q"),
        log.append("s", [assistant("early")], turn_id="q"),
    ):
        with pytest.raises(turnlog.Conflict):
            await command
    with pytest.raises(turnlog.Busy):
        await log.start_queued_turn("s")
    with pytest.raises(turnlog.NotFound):
        await log.finish_turn("s", "unheard of")


async def test_a_stalled_queue_keeps_its_place_until_one_caller_starts_it(log, target):
    async with turnlog.open(target) as leaving:
        await leaving.admit_turn("s", "t", user("one"))
        await leaving.admit_turn("s", "q", user("two"), queue=True)
    with pytest.raises(turnlog.Busy, match="start_queued_turn"):
        await log.admit_turn("s", "pushy", user("me first"))
    started, again = await race(log.start_queued_turn("s", key="k") for _ in range(2))
    assert started.created != again.created
    assert started.next_turn == again.next_turn == turnlog.NextTurn(id="q", message=user("two"))
    assert (await log.start_queued_turn("s")).next_turn is None


async def test_a_turn_ends_once_in_any_of_four_ways(log):
    endings = ["completed", "failed", "cancelled", "interrupted"]
    for turn_id in endings:
        await log.admit_turn("s", turn_id, user("hi"))
        await log.finish_turn("s", turn_id, status=turn_id, usage={"tokens": 2, "model": "m"})
    assert await statuses(log, "s") == {ending: ending for ending in endings}
    assert (await log.read.turns("s"))[0].usage == {"tokens": 2, "model": "m"}
    assert (await log.read.session("s")).usage == {"tokens": 8}

    await log.admit_turn("s", "raced", user("hi"))
    answers = await race(log.finish_turn("s", "raced", status=ending) for ending in endings)
    assert sum(isinstance(answer, turnlog.Conflict) for answer in answers) == 3


async def test_a_waiting_turn_keeps_the_session_busy_and_one_host_resumes_it(log, target):
    async with turnlog.open(target) as first:
        await first.admit_turn("s", "t", user("pay"))
        assert (await first.pause_turn("s", "t")).status == "waiting"
    assert (await log.read.session("s")).state == "waiting"
    with pytest.raises(turnlog.Busy):
        await log.admit_turn("s", "t2", user("hello?"))

    async with turnlog.open(target) as other:
        answers = await race(host.resume_turn("s", "t") for host in (log, other))
        assert sorted(answer.created for answer in answers) == [False, True]
        assert await statuses(log, "s") == {"t": "running"}
        await log.finish_turn("s", "t")
    with pytest.raises(turnlog.Conflict):
        await log.resume_turn("s", "t")


async def test_an_ended_turn_fences_off_its_worker(log):
    await log.admit_turn("s", "t1", user("one"))
    await log.finish_turn("s", "t1", status="cancelled")
    await log.admit_turn("s", "t2", user("two"))
    with pytest.raises(turnlog.Conflict, match="cancelled"):
        await log.append("s", [assistant("late")], turn_id="t1")
    assert await log.read.transcript("s") == [user("one"), user("two")]


async def test_messages_without_a_turn_id_join_the_running_turn_or_stand_between(log):
    await log.append("s", [system("be brief")])
    await log.admit_turn("s", "t", user("hi"))
    await log.append("s", [assistant("hello")])
    await log.append("s", [user("steering")], group=True)
    await log.finish_turn("s", "t")
    await log.append("s", [user("a note")])
    assert await turn_of_each_message(log) == [None, "t", "t", "t", None]


async def test_a_real_user_input_opens_an_inferred_turn_that_holds_no_host(log, target):
    tool_result = user([{"type": "tool_result", "tool_use_id": "u", "content": "ok"}])
    await log.append("s", [system("be brief"), user("one"), call("c"), result("c")], group=True)
    await log.append("s", [tool_result, assistant("a"), user("two")], group=True)
    await log.append("s", [assistant("b")], group=True)

    one, two = await log.read.turns("s")
    assert await turn_of_each_message(log) == [None, *[one.id] * 5, two.id, two.id]
    assert (one.inferred, two.status, two.previous_id) == (True, "completed", one.id)
    await log.branch("s", one.id, "branch")
    await log.retry("s", two.id, "retry")
    assert len(await log.read.transcript("branch")) == 6
    assert (await log.read.transcript("retry"))[-1] == user("two")
    assert (await log.admit_turn("s", "t", user("three"))).created


async def test_the_context_manager_ends_its_turn_however_it_is_left(log):
    async with log.turn("s", "returns", user("hi")) as turn:
        assert turn.started
        turn.usage = {"tokens": 3}
    with pytest.raises(KeyError):
        async with log.turn("s", "raises", user("hi")):
            raise KeyError
    with trio.CancelScope() as scope:
        async with log.turn("s", "is cancelled", user("hi")):
            scope.cancel()
            await trio.sleep_forever()
    with pytest.raises(turnlog.InvalidInput, match="usage"):
        async with log.turn("s", "bad usage", user("hi")) as turn:
            turn.usage = {"cost": float("nan")}

    assert list((await statuses(log, "s")).values()) == [
        "completed",
        "failed",
        "cancelled",
        "completed",
    ]
    assert (await log.read.session("s")).usage == {"tokens": 3}


async def test_the_context_manager_leaves_alone_a_turn_that_it_did_not_start(log):
    await log.admit_turn("s", "t", user("hi"))
    with pytest.raises(KeyError):
        async with log.turn("s", "t", user("hi")) as repeated:
            raise KeyError
    async with log.turn("s", "q", user("next"), queue=True) as queued:
        pass
    assert not repeated.started
    assert not queued.started
    assert await statuses(log, "s") == {"t": "running", "q": "queued"}


async def test_the_context_manager_respects_what_the_block_did_to_the_turn(log):
    async with log.turn("s", "t1", user("hi")) as finished:
        await log.finish_turn("s", "t1", status="failed")
    async with log.turn("s", "t2", user("hi")) as paused:
        await log.pause_turn("s", "t2")
    assert (finished.status, paused.status) == ("failed", "waiting")


async def test_the_context_manager_starts_a_queued_turn_only_if_someone_can_run_it(log):
    with pytest.raises(KeyError):
        async with log.turn("s", "t1", user("hi")):
            await log.admit_turn("s", "q1", user("next"), queue=True)
            raise KeyError
    assert await recovery_table(log) == [("stalled_queue", "s", "start_queued_turn")]
    await log.retract_turn("s", "q1")

    async with log.turn("s", "t2", user("hi")) as turn:
        await log.admit_turn("s", "q2", user("next"), queue=True)
    assert turn.next_turn.id == "q2"
