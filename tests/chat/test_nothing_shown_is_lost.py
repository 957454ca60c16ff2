"""Whatever cuts a turn short, its stored reply starts with all that any follower saw, once.

`TURNLOG_CUTS=100` runs that many random cuts on each database, in place of a few.
"""

import asyncio
import os
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, closing
from itertools import count

import trio

import turnlog
from tests.processes import HostProcess
from tests.support import assistant, user

CUTS = int(os.environ.get("TURNLOG_CUTS", "8"))
KINDS = ("kill", "stop", "disconnect", "deadline")
STATUSES = dict(zip(KINDS, ("interrupted", "cancelled", "cancelled", "interrupted"), strict=True))


async def _body(log, turn_id, deadline, sleep, chance):
    """A streaming response's body. It counts for ever, and now and then appends what it said."""
    async with log.turn("s", turn_id, user("count"), deadline=deadline) as turn:
        unsaved = ""
        for number in count():
            await turn.emit(word := f"{number} ")
            unsaved += word
            if chance.random() < 0.02:
                await turn.emit({"progress": number})
            if chance.random() < 0.02:
                await log.append("s", [assistant(unsaved)], turn_id=turn_id)
                unsaved = ""
            yield word
            await sleep(chance.random() * 0.004)


async def _serve(test, target, turn_id, deadline, sleep):
    async with turnlog.open(target, recover=False) as log:
        body = _body(log, turn_id, deadline, sleep, random.Random(turn_id))
        async with aclosing(body):
            await anext(body, None)
            test.send("streaming")
            async for _ in body:
                if test.has_message():  # The client has disconnected.
                    break


def serve(test, library, *arguments):
    if library == "trio":
        return trio.run(_serve, test, *arguments, trio.sleep)
    return asyncio.run(_serve(test, *arguments, asyncio.sleep))


def follow(logs, turn_id, seed, first_chunk):
    """The text that a follower is shown, if it keeps reconnecting to one host or another."""
    chance, cursor, shown, live = random.Random(seed), None, "", ""
    while True:
        with closing(chance.choice(logs).read.stream("s", turn_id, after=cursor)) as chunks:
            for chunk in chunks:
                first_chunk.set()
                cursor = chunk.cursor
                if chunk.kind == "end":
                    return shown + live, chunk.data
                if chunk.kind == "message":
                    assert chunk.data["content"] == live
                    shown, live = shown + live, ""
                elif isinstance(chunk.data, str):
                    live += chunk.data
                if chance.random() < 0.3:
                    break


def test_the_stored_reply_holds_all_that_followers_saw_once(target):
    chance = random.Random(CUTS)
    with (
        ThreadPoolExecutor() as threads,
        turnlog.open_blocking(target) as one,
        turnlog.open_blocking(target) as other,
    ):
        one.create_session("s")
        for number in range(CUTS):
            turn_id, kind = f"t{number}", KINDS[number % len(KINDS)]
            library = ("trio", "asyncio")[number // len(KINDS) % 2]
            deadline = chance.uniform(0.1, 0.4) if kind == "deadline" else None
            with HostProcess(serve, library, target, turn_id, deadline) as worker:
                worker.receive()
                first_chunk = threading.Event()
                followers = [
                    threads.submit(follow, (one, other), turn_id, chance.random(), first_chunk)
                    for _ in range(3)
                ]
                assert first_chunk.wait(60)
                time.sleep(chance.random() * 0.25)
                if kind == "kill":
                    worker.kill()
                else:
                    if kind == "stop":
                        other.cancel_turn("s", turn_id)
                    elif kind == "disconnect":
                        worker.send()
                    worker.result()
                seen = [follower.result(60) for follower in followers]

            replies = one.read.entries("s", turn_id=turn_id)[1:]
            stored = "".join(reply.message["content"] for reply in replies)
            assert seen == [(stored, STATUSES[kind])] * 3, (turn_id, kind)
            assert stored.split() == [str(n) for n in range(len(stored.split()))]
            assert not any(reply.partial for reply in replies[:-1])
        assert one.read.verify().ok


async def test_many_turns_that_stream_at_once_each_keep_their_own_text(log, target):
    """So many are stored as one change, which appends and another host's stops race with."""
    chance, ids, seen = random.Random(0), [f"s{number}" for number in range(40)], {}
    stopped, stops_done = ids[:10], trio.Event()

    async def run(session_id):
        async with log.finishing(session_id, "t") as turn:
            unsaved = ""
            for number in count():
                await turn.emit(word := f"{session_id}:{number} ")
                unsaved += word
                if chance.random() < 0.02:
                    await log.append(session_id, [assistant(unsaved)], turn_id="t")
                    unsaved = ""
                if stops_done.is_set() and session_id not in stopped:
                    return
                await trio.sleep(0.01)

    async def watch(session_id):
        seen[session_id] = ""
        async for chunk in other.read.stream(session_id, "t"):
            seen[session_id] += chunk.data if chunk.kind == "delta" else ""

    for session_id in ids:
        await log.create_session(session_id)
        await log.admit_turn(session_id, "t", user("count"))
    async with turnlog.open(target) as other, trio.open_nursery() as nursery:
        for session_id in ids:
            nursery.start_soon(run, session_id)
            nursery.start_soon(watch, session_id)
        for session_id in stopped:
            await trio.sleep(0.06)
            await other.cancel_turn(session_id, "t")
        stops_done.set()

    for session_id in ids:
        stored = "".join(each["content"] for each in (await log.read.transcript(session_id))[1:])
        assert stored == seen[session_id]
        assert stored.split() == [f"{session_id}:{n}" for n in range(len(stored.split()))]
        assert stored or session_id in stopped
