"""Host processes that run whole turns as fast as they are answered, on turnlog or on a peer.

A store is a context that gives two functions: `start(name)` fills a conversation with a context's
worth of messages, and `turn(name, number)` reads the last 50 and stores a question and its answer.
"""

import asyncio
import multiprocessing
import os
import statistics
import struct
import time
from contextlib import asynccontextmanager
from functools import cache
from typing import NamedTuple

from agents import SQLiteSession
from agents.extensions.memory import SQLAlchemySession

import turnlog
from tests.benchmarks.measuring import message, messages
from tests.benchmarks.stores import async_engine
from turnlog.adapters.frameworks.openai_agents import TurnlogSession

SECONDS = 3
CONTEXT = 50
_WARM_UP = 3  # Turns of each conversation that are not timed.
_REQUEST = struct.Struct("ii")  # A conversation, and the number of its next turn.


class Turns(NamedTuple):
    rate: float
    p50: float
    p99: float


@asynccontextmanager
async def native(target, encryption=None):
    async with turnlog.open(target, encryption=encryption) as log:

        async def start(name):
            await log.create_session(name)
            await log.append(name, messages(CONTEXT), group=True)

        async def turn(name, number):
            turn_id = f"t{number}"
            async with log.turn(name, turn_id, message(2 * number)):
                assert len(await log.read.context(name, limit=CONTEXT)) >= CONTEXT - 1
                reply = [message(2 * number + 1)]
                await log.append(name, reply, turn_id=turn_id, key=f"{name}-{turn_id}")

        yield start, turn


def _of_sessions(make):
    session = cache(make)

    async def start(name):
        await session(name).add_items(messages(CONTEXT))

    async def turn(name, number):
        assert len(await session(name).get_items(CONTEXT)) == CONTEXT
        await session(name).add_items([message(2 * number)])
        await session(name).add_items([message(2 * number + 1)])

    return start, turn


@asynccontextmanager
async def adapter(target):
    async with turnlog.open(target) as log:
        yield _of_sessions(lambda name: TurnlogSession(name, log))


@asynccontextmanager
async def sqlite_peer(path):
    yield _of_sessions(lambda name: SQLiteSession(name, path))


@asynccontextmanager
async def postgres_peer(url):
    engine = async_engine(url)
    yield _of_sessions(lambda name: SQLAlchemySession(name, engine=engine))
    await engine.dispose()


async def create_peer_tables(url):
    engine = async_engine(url)
    await SQLAlchemySession("none", engine=engine, create_tables=True).get_items()
    await engine.dispose()


def run_turns(store, target, hosts, conversations, *, moving=False):
    """Each host starts its share of the conversations.

    If they are `moving`, it hands each to the next host after one turn, through a pipe.
    """
    processes = multiprocessing.get_context("fork")
    barrier, answers = processes.Barrier(hosts), processes.Queue()
    pipes = [os.pipe() for _ in range(hosts)]

    def host(n):
        route = (pipes[n][0], pipes[(n + 1) % hosts][1]) if moving else None
        own = range(n, conversations, hosts)
        try:
            answers.put(asyncio.run(_host(store(target), own, barrier, route)))
        except BaseException:
            answers.put(None)
            raise

    running = [processes.Process(target=host, args=(n,), daemon=True) for n in range(hosts)]
    latencies = []
    try:
        for process in running:
            process.start()
        for _ in running:
            answer = answers.get(timeout=120)
            assert answer is not None, "A host failed."
            latencies += answer
    finally:
        for process in running:
            process.kill()
            process.join()
        for pipe in pipes:
            os.close(pipe[0])
            os.close(pipe[1])
    # Turns that were under way at the end count for the part of them that came before it.
    rate = sum(share for _, share in latencies) / SECONDS
    cuts = statistics.quantiles([taken for taken, _ in latencies], n=100, method="inclusive")
    return Turns(rate, cuts[49] * 1000, cuts[98] * 1000)


async def _host(store, own, barrier, route):
    latencies = []
    async with store as (start, turn):

        async def warm_up(conversation):
            await start(f"c{conversation}")
            for number in range(_WARM_UP):
                await turn(f"c{conversation}", number)

        async def serve(conversation, number):
            while (sent := time.perf_counter()) < end:
                await turn(f"c{conversation}", number)
                taken = time.perf_counter() - sent
                latencies.append((taken, min(1, (end - sent) / taken)))
                number += 1
                if route:
                    os.write(route[1], _REQUEST.pack(conversation, number))
                    return

        def receive():
            for request in _REQUEST.iter_unpack(os.read(route[0], 512 * _REQUEST.size)):
                tasks.create_task(serve(*request))

        await asyncio.gather(*map(warm_up, own))
        await asyncio.to_thread(barrier.wait)
        end, loop = time.perf_counter() + SECONDS, asyncio.get_running_loop()
        async with asyncio.TaskGroup() as tasks:
            for conversation in own:
                tasks.create_task(serve(conversation, _WARM_UP))
            if route:
                loop.add_reader(route[0], receive)
                await asyncio.sleep(SECONDS)
                loop.remove_reader(route[0])
    return latencies
