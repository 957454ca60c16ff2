"""Three runners in real processes, which are killed, frozen and closed while people chat.

With TURNLOG_SOAK=1 there are 200 longer conversations, and every case runs on every database.
"""

import random
from collections import Counter
from contextlib import ExitStack, suppress
from itertools import count, product

import anyio
import pytest
import trio

import turnlog
from tests.processes import HostProcess
from tests.sizes import size
from tests.support import call, result, user
from turnlog.adapters.runner import runner as runners

CONVERSATIONS, TURNS = size((15, 2), (200, 4))
WORDS, LEASE, PATIENCE = 8, 1, 60 + CONVERSATIONS
DATABASES = ["sqlite", "postgres", "pooled"]
CASES = size(zip(DATABASES, [3, 1, 3], strict=True), product(DATABASES, [1, 3]))


def note(journal, *words):
    """A side effect that outlives a kill."""
    with journal.open("a") as file:
        print(*words, file=file)


async def serve(test, target, journal, options):
    """Pass each request to a runner, and answer none: a client sees in the log what came of it."""

    async def agent(turn):
        place = turn.session_id, turn.turn_id
        note(journal, "agent", *place, turn.pauses, turn.attempt)
        for call_id in filter(turn.approvals.get, turn.approvals):
            note(journal, "tool", *place, call_id)
            await anyio.sleep(0.05)
            await turn.append([result(call_id)])
        for number in range(WORDS):
            await turn.emit(f"{turn.attempt}.{number} ")
            await anyio.sleep(0.03)
        if turn.input["content"] == "ask" and not turn.pauses:
            await turn.append([call(f"{turn.turn_id}-{turn.attempt}")])
            await turn.pause()

    async def take(method, arguments, keywords):
        with suppress(turnlog.TurnlogError):
            await getattr(runner, method)(*arguments, **keywords)

    runners.SWEEP_SECONDS = 0.1
    async with (
        turnlog.open(target, lease=options.pop("lease")) as log,
        anyio.create_task_group() as tasks,
        log.runner(agent, **options) as runner,
    ):
        while request := await anyio.to_thread.run_sync(test.receive):
            tasks.start_soon(take, *request)


def run_host(test, backend, *arguments):
    anyio.run(serve, test, *arguments, backend=backend)


class Fleet:
    def __init__(self, processes, chance, *arguments):
        self._processes, self._chance, self._arguments = processes, chance, arguments
        self._hosts = [self._start(backend) for backend in ("asyncio", "trio", "asyncio")]
        self._suffering = None

    def _start(self, backend):
        return self._processes.enter_context(HostProcess(run_host, backend, *self._arguments))

    def post(self, method, *arguments, **keywords):
        """To one runner or to two, as a client that repeats its request would."""
        well = [host for host in self._hosts if host is not self._suffering]
        for host in self._chance.sample(well, self._chance.choice([1, 2])):
            host.send((method, arguments, keywords))

    async def suffer(self, faults, seen):
        for number in count():
            await trio.sleep(self._chance.uniform(0.1, 0.4))
            before = sum(map(len, seen.values()))
            while sum(map(len, seen.values())) == before:
                await trio.sleep(0.01)
            fault, host = faults[number % len(faults)], self._chance.choice(self._hosts)
            self._suffering = host
            if fault == "freeze":
                host.stop()
                try:
                    await trio.sleep(self._chance.uniform(0.5, 1.5) * LEASE)
                finally:
                    host.resume()
                continue
            if fault == "kill":
                host.kill()
            else:
                host.send(None)
                await trio.to_thread.run_sync(host.result)
            self._hosts.remove(host)
            self._hosts.append(self._start(self._chance.choice(["asyncio", "trio"])))


async def until_stored(log, session_id, turn_id, is_done, request):
    for look in count():
        with suppress(turnlog.NotFound):
            if is_done(await log.read.turn(session_id, turn_id)):
                return
        if look % 10 == 0:
            request()
        await trio.sleep(0.05 + CONVERSATIONS / 1000)


async def follow(log, fleet, session_id, turn_id, stops, approves, seen):
    """Follow a turn to its end, and answer its pause."""
    place, cursor = (session_id, turn_id), None
    while True:
        async for chunk in log.read.stream(*place, after=cursor):
            if chunk.kind != "end":
                cursor = chunk.cursor
            if chunk.kind == "delta":
                seen[place] += chunk.data
                if stops:
                    await log.cancel_turn(*place)
        if chunk.data != "waiting":
            return
        entries = await log.read.entries(session_id, turn_id=turn_id)
        calls = [each["id"] for e in entries for each in e.message.get("tool_calls", ())]
        answer = {"pause": 1, "approvals": {calls[-1]: approves}}
        await until_stored(
            log,
            *place,
            lambda turn: turn.status != "waiting",
            lambda answer=answer: fleet.post("answer", *place, **answer),
        )


async def converse(log, fleet, session_id, stop_rate, seen):
    chance = random.Random(session_id)
    for pair in range(0, TURNS, 2):  # The second of each pair is sent without waiting.
        async with trio.open_nursery() as followers:
            for turn_id in (f"t{pair}", f"t{pair + 1}"):
                request = "send", session_id, turn_id, user(chance.choice(["ask", "tell"]))
                await until_stored(log, session_id, turn_id, bool, lambda r=request: fleet.post(*r))
                seen[session_id, turn_id] = ""
                habits = chance.random() < stop_rate, chance.random() < 0.7
                followers.start_soon(follow, log, fleet, session_id, turn_id, *habits, seen)


async def served(target, journal, faults, stop_rate, **options):
    """Hold the conversations under the faults, check what always holds, and give their turns."""
    seen, session_ids = {}, [f"s{number}" for number in range(CONVERSATIONS)]
    async with turnlog.open(target, timeout=PATIENCE) as log:
        with ExitStack() as processes, trio.fail_after(PATIENCE):
            fleet = Fleet(processes, random.Random(0), target, journal, options)
            async with trio.open_nursery() as chaos:
                chaos.start_soon(fleet.suffer, faults, seen)
                async with trio.open_nursery() as people:
                    for session_id in session_ids:
                        people.start_soon(converse, log, fleet, session_id, stop_rate, seen)
                chaos.cancel_scope.cancel()
        turns = [turn for each in session_ids for turn in await log.read.turns(each)]
        assert [turn.id for turn in turns] == [f"t{n}" for n in range(TURNS)] * CONVERSATIONS
        assert all(turn.status.ended and turn.status != "failed" for turn in turns)
        assert {(await log.read.session(each)).state for each in session_ids} == {"idle"}
        for (session_id, turn_id), text in seen.items():
            asked, *rest = (e.message for e in await log.read.entries(session_id, turn_id=turn_id))
            assert asked["role"] == "user"
            assert "".join(m["content"] or "" for m in rest if m["role"] == "assistant") == text
        assert set(Counter(journal.read_text().splitlines()).values()) == {1}
        assert (await log.read.verify()).ok
        return turns


@pytest.mark.parametrize(("new_target", "attempts"), list(CASES), indirect=["new_target"])
async def test_every_message_ends_in_one_turn_whatever_befalls_runners(target, tmp_path, attempts):
    journal, options = tmp_path / "journal", {"attempts": attempts, "drain": 0.1, "lease": LEASE}
    turns = await served(target, journal, ["kill", "close", "freeze"], 0.2, **options)
    runs = [line.split() for line in journal.read_text().splitlines()]
    assert max(int(run[-1]) for run in runs if run[0] == "agent") <= attempts
    assert any(turn.status == "completed" for turn in turns)


@pytest.mark.parametrize("new_target", size(["sqlite"], DATABASES), indirect=True)
async def test_a_rolling_restart_cuts_off_no_reply(target, tmp_path):
    turns = await served(target, tmp_path / "journal", ["close"], 0, lease=PATIENCE)
    cut_off = [turn for turn in turns if turn.status != "completed"]
    # A message that is sent to a turn which waits for an answer ends it.
    assert all((t.status, t.pauses, int(t.id[1]) % 2) == ("cancelled", 1, 0) for t in cut_off)
