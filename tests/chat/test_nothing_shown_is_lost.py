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
