"""What a runner does with the turns that are sent through it, under trio and under asyncio."""

import asyncio
import re
import signal
from collections import Counter
from contextlib import asynccontextmanager
from unittest import mock

import anyio
import pytest

import turnlog
from tests.support import assistant, call, result, user
from turnlog.adapters.runner import runner as runners
from turnlog.domain.commands import assigning
from turnlog.domain.dialects import UNKNOWN_OUTCOME
from turnlog.domain.dialects.base import DENIED

on_sqlite = pytest.mark.parametrize("new_target", ["sqlite"], indirect=True)


@pytest.fixture(autouse=True)
def quick_sweeps(monkeypatch):
    monkeypatch.setattr(runners, "SWEEP_SECONDS", 0.05)


class Scripted:
    """It echoes, unless its input is one of a few words."""

    def __init__(self):
        self.calls, self.tools, self.gate = Counter(), Counter(), anyio.Event()

    async def __call__(self, turn):
        self.calls[turn.turn_id] += 1
        match said := turn.input["content"]:
            case "fail":
                raise KeyError("private words")
            case "hang" if turn.attempt == 1:
                await turn.append([call("c")])
                await turn.emit("So far")
                await self.gate.wait()
            case "ask" if not turn.pauses:
                await turn.append([call("send", "delete", "locate")])
                return await turn.pause(client_calls=["locate"])
            case "ask":
                for call_id in filter(turn.approvals.get, turn.approvals):
                    self.tools[call_id] += 1
                    await turn.append([result(call_id)])
                self.seen = await turn.context()
        return await turn.emit(f"re: {said}")


@pytest.fixture
async def agent():
    return Scripted()


@asynccontextmanager
async def hosting(target, agent, **options):
    async with turnlog.open(target) as log, log.runner(agent, **options) as runner:
        yield runner


async def outcome(log, turn_id, session_id="s"):
    with anyio.fail_after(20):
        return [chunk async for chunk in log.read.stream(session_id, turn_id)][-1].data


async def shown(log, turn_id):
    with anyio.fail_after(20):
        async for chunk in log.read.stream("s", turn_id):
            if chunk.kind == "delta":
                return


async def test_a_message_is_answered_once_however_often_it_is_sent(log, target, agent):
    async with log.runner(agent) as here, hosting(target, agent) as there:
        sent = [await each.send("s", "t", user("Hi"), owner="ana") for each in (here, there, here)]
        assert await outcome(log, "t") == "completed"
        with pytest.raises(turnlog.NotFound):
            await here.send("s", "t2", user("Hi"), owner="bo")
    assert [each.created for each in sent] == [True, False, False]
    assert agent.calls == {"t": 1}
    assert await log.for_owner("ana").read.transcript("s") == [user("Hi"), assistant("re: Hi")]
    assert (await log.read.verify()).ok


def test_it_runs_under_asyncio_and_gives_the_agent_its_owners_handle(target):
    async def agent(turn):
        await turn.emit(str([item.id for item in (await turn.log.read.catalog()).items]))

    async def main():
        async with turnlog.open(target) as log:
            await log.create_session("theirs", owner="bo")
            async with log.runner(agent) as runner:
                await runner.send("s", "t", user("Hi"), owner="ana")
            return await log.read.transcript("s")

    assert asyncio.run(main())[-1] == assistant("['s']")


async def test_a_failure_harms_no_other_turn_and_logs_no_text(log, agent, caplog):
    async with log.runner(agent) as runner:
        await runner.send("s", "t1", user("fail"))
        await runner.send("s", "t2", user("Hi"))
        assert [await outcome(log, each) for each in ("t1", "t2")] == ["failed", "completed"]
    assert "KeyError" in caplog.text
    assert "private words" not in caplog.text.replace('raise KeyError("private words")', "")


async def test_queued_messages_start_in_order_after_a_stop(log, agent):
    async with log.runner(agent) as runner:
        await runner.send("s", "t1", user("hang"))
        with pytest.raises(turnlog.Busy):
            await runner.send("s", "no", user("Hi"), when_busy="refuse")
        for name in ("t2", "t3"):
            assert (await runner.send("s", name, user(name))).status == "queued"
        await shown(log, "t1")
        await log.cancel_turn("s", "t1")
        assert await outcome(log, "t3") == "completed"
    turns = await log.read.turns("s")
    assert [(turn.id, turn.status) for turn in turns][:2] == [
        ("t1", "cancelled"),
        ("t2", "completed"),
    ]


async def test_a_message_can_stop_the_running_turn(log, agent):
    async with log.runner(agent) as runner:
        await runner.send("s", "t1", user("hang"))
        await shown(log, "t1")
        await runner.send("s", "t2", user("Hi"), when_busy="stop")
        assert [await outcome(log, each) for each in ("t1", "t2")] == ["cancelled", "completed"]
    assert assistant("So far") in await log.read.transcript("s")


async def test_runners_start_only_their_own_turns(log, agent):
    await log.create_session("s")
    async with log.runner(agent, name="other"):
        async with log.turn("s", "mine", user("Hi")) as turn, log.runner(agent) as runner:
            await runner.send("s", "sent", user("Hi"))
        await anyio.sleep(0.2)
        assert (turn.next_turn, agent.calls) == (None, {})
    async with log.runner(agent):
        assert await outcome(log, "sent") == "completed"


async def test_one_answer_wins_and_reaches_an_agent_on_another_host(log, target, agent):
    async with hosting(target, agent) as runner:
        await runner.send("s", "t", user("ask"), owner="ana")
        assert await outcome(log, "t") == "waiting"
    answer = {"approvals": {"send": True, "delete": False}, "results": {"locate": "Faro"}}
    async with log.runner(agent) as runner:
        for wrong in ({"approvals": {"locate": True}}, {"results": {"send": 1}}):
            with pytest.raises(turnlog.Conflict):
                await runner.answer("s", "t", pause=1, **wrong)
        for created in (True, False):
            assert (
                await runner.answer("s", "t", pause=1, owner="ana", **answer)
            ).created == created
        with pytest.raises(turnlog.Conflict):
            await runner.answer("s", "t", pause=1, approvals={"delete": True})
    results = [result("locate", "Faro"), result("send"), result("delete", DENIED)]
    assert (agent.tools, agent.seen[2:]) == ({"send": 1}, results)
    assert (await log.read.transcript("s"))[2:] == [*results, assistant("re: ask")]
    [resumed] = [event for event in await log.read.events() if event.name == "TurnResumed"]
    assert (resumed.on_behalf_of, resumed.data["approvals"]) == ("ana", answer["approvals"])


async def test_a_message_ends_a_turn_that_waits(log, agent):
    async with log.runner(agent) as runner:
        await runner.send("s", "t1", user("ask"))
        await outcome(log, "t1")
        await runner.send("s", "t2", user("Never mind"))
    closed = [message["content"] for message in (await log.read.transcript("s"))[2:]]
    assert closed == [DENIED, DENIED, UNKNOWN_OUTCOME, "Never mind", "re: Never mind"]


async def test_regenerating_and_editing_make_the_selected_version(log, agent):
    async with log.runner(agent) as runner:
        await runner.send("s", "t", user("Hi"))
        await outcome(log, "t")
        await runner.retry("s", "t", "v2")
        await runner.retry("s", "t", "v2")
    async with log.runner(agent) as runner:
        await runner.retry("s", "t", "v3", message=user("Ola"))
    assert (await log.read.transcript("v3"))[-1] == assistant("re: Ola")
    assert (sum(agent.calls.values()), (await log.read.catalog()).items[0].id) == (3, "v3")


async def test_a_turn_that_stores_nothing_is_interrupted(log, agent):
    async with log.runner(agent, idle=0.3, attempts=3) as runner:
        await runner.send("s", "t", user("hang"))
        assert await outcome(log, "t") == "interrupted"
    assert (await log.read.turn("s", "t")).code == "idle"


async def test_closing_waits_for_replies_and_leaves_the_queue_to_others(log, target, agent):
    async with anyio.create_task_group() as tasks, hosting(target, agent) as runner:
        await runner.send("s", "t1", user("hang"))
        await runner.send("s", "t2", user("Hi"))
        tasks.start_soon(
            lambda: anyio.to_thread.run_sync(anyio.from_thread.run_sync, agent.gate.set)
        )
        runner._closing.set()
    assert [turn.status for turn in await log.read.turns("s")] == ["completed", "queued"]
    with pytest.raises(turnlog.Closed):
        await runner.send("s", "t3", user("Hi"))


@pytest.mark.parametrize("attempts", [1, 2])
async def test_a_turn_that_outlasts_the_drain_goes_on_only_by_choice(log, target, agent, attempts):
    async with hosting(target, agent, drain=0, attempts=attempts) as runner:
        await runner.send("s", "t", user("hang"))
        await shown(log, "t")
    await log.recover()
    async with log.runner(agent), hosting(target, agent):
        assert await outcome(log, "t") == ("completed" if attempts > 1 else "interrupted")
    again = [result("c", UNKNOWN_OUTCOME), assistant("So far"), assistant("re: hang")]
    assert (await log.read.transcript("s"))[2:] == (again if attempts > 1 else again[1:2])
    assert agent.calls == {"t": attempts}


async def test_a_sub_agent_is_followed_counted_and_stopped(log, agent):
    async def counted(turn):
        turn.usage = {"tokens": 3}
        await agent(turn)

    async def parent(turn):
        await turn.emit(await turn.delegate(counted, turn.input, name="helper"))

    async with log.runner(parent) as runner:
        await runner.send("s", "t1", user("Hi"))
        deltas = [chunk.data async for chunk in log.read.stream("s", "t1") if chunk.kind == "delta"]
        await runner.send("s", "t2", user("hang"))
        await shown(log, "t2")
        await log.cancel_turn("s", "t2")
    assert (deltas[0]["delta"], deltas[1]) == ("re: Hi", "re: Hi")
    assert (await log.read.catalog()).items[0].usage == {"tokens": 6}
    assert {each.state for each in await log.read.sessions()} == {"idle"}


async def test_a_conversation_that_nears_its_budget_is_summarised(log, agent):
    asked = []

    async def summarize(messages):
        asked.append(messages)
        if len(asked) == 1:
            raise TimeoutError
        return f"up to {messages[-1]['content'][:6]}"

    for number in range(10):
        async with log.runner(agent, budget=400, summarize=summarize) as runner:
            await runner.send("s", f"t{number}", user(f"t{number} " + "word " * 15))
    context = await log.read.context("s", budget=400)
    assert context[0]["content"].endswith(asked[-1][-1]["content"][:6])
    assert int(context[1]["content"][1]) == int(context[0]["content"][-1]) + 1
    assert await log.read.state("s") == []


@on_sqlite
def test_an_agent_that_is_cancelled_from_within_harms_no_other(target):
    async def agent(turn):
        if turn.turn_id == "t1":
            asyncio.current_task().get_loop().call_soon((tool := asyncio.Future()).cancel)
            await tool
        await turn.emit("Hello")

    async def main():
        async with turnlog.open(target) as log, log.runner(agent) as runner:
            for name in ("t1", "t2"):
                await runner.send("s", name, user("Hi"))
            return [await outcome(log, each) for each in ("t1", "t2")]

    assert asyncio.run(main()) == ["cancelled", "completed"]


@on_sqlite
@pytest.mark.parametrize("backend", ["asyncio", "trio"])
def test_ctrl_c_ends_the_running_turns_at_once(target, backend):
    async def main():
        async with turnlog.open(target) as log, log.runner(Scripted(), drain=600) as runner:
            await runner.send("s", "t", user("hang"))
            await shown(log, "t")
            signal.raise_signal(signal.SIGINT)
            await anyio.sleep_forever()

    with pytest.raises(KeyboardInterrupt):
        anyio.run(main, backend=backend)
    with turnlog.open_blocking(target) as log:
        assert log.read.turn("s", "t").status == "interrupted"
        assert log.read.transcript("s")[-1] == assistant("So far")


@on_sqlite
async def test_a_host_takes_a_turn_back_only_once_its_earlier_attempt_is_over(log, target):
    gate, left = anyio.Event(), []

    async def agent(turn):
        try:
            await turn.emit(f"{turn.attempt} ")
            await gate.wait()
        finally:
            left.append(turn.attempt)

    async def reached(attempt):
        async for chunk in log.read.stream("s", "t"):
            if str(attempt) in chunk.data:
                return

    async with log.runner(agent, attempts=3) as here, turnlog.open(target) as other:
        await here.send("s", "t", user("Hi"))
        await reached(1)
        with mock.patch.object(assigning, "is_lost", lambda d, _: d.host != here._host):
            async with other.runner(agent, drain=0):  # It takes this host for lost.
                await other._send(assigning.TakeOver(subject="s"))
                await reached(2)
        await reached(3)
        assert sorted(left) == [1, 2]
        gate.set()
        assert await outcome(log, "t") == "completed"


@on_sqlite
async def test_summaries_on_two_hosts_lose_no_message_and_repeat_none(log, target, agent):
    asked = []

    async def summarize(messages):
        asked.append(messages[-1])
        return " ".join(re.findall(r"t\d+", str([m for m in messages if m["role"] == "user"])))

    names, options = [f"t{n}" for n in range(30)], {"budget": 1000, "summarize": summarize}
    async with log.runner(agent, **options) as here, hosting(target, agent, **options) as there:
        for number, name in enumerate(names):
            await (here, there)[number % 2].send("s", name, user(f"{name} " + "word " * 15))
            await outcome(log, names[max(number - 2, 0)])
        await outcome(log, names[-1])
    said = [m for m in await log.read.context("s") if m["role"] == "user"]
    assert re.findall(r"t\d+", str(said)) == names
    assert 0 < len(asked) == len(set(map(str, asked)))
