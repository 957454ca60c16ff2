"""Conversations that each append one message a call, as fast as they are answered."""

import asyncio
import statistics
import time
from contextlib import asynccontextmanager
from itertools import count
from typing import NamedTuple

import trio

import turnlog
from tests.benchmarks.measuring import message

SECONDS = 2.0
_TICK = 0.005


class Load(NamedTuple):
    rate: float
    p50: float
    p99: float
    stall: float


async def under_load(store, conversations, library=asyncio, prefix="conversation", ready=None):
    latencies, stalls = [], [0.0]
    async with store as conversation:
        appends = [await conversation(f"{prefix}-{n}") for n in range(conversations)]
        for append in appends:
            await append([message(0), message(1)])
        if ready:
            ready()
        start = time.perf_counter()

        async def talk(append):
            for number in count():
                if (sent := time.perf_counter()) > start + SECONDS:
                    return
                await append([message(number)])
                latencies.append(time.perf_counter() - sent)

        async def watch_the_loop():
            while (slept := time.perf_counter()) < start + SECONDS:
                await library.sleep(_TICK)
                stalls.append(time.perf_counter() - slept - _TICK)

        if library is trio:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(watch_the_loop)
                for append in appends:
                    nursery.start_soon(talk, append)
        else:
            await asyncio.gather(watch_the_loop(), *map(talk, appends))
        rate = len(latencies) / (time.perf_counter() - start)
    cuts = statistics.quantiles(latencies, n=100, method="inclusive")
    return Load(rate, cuts[49] * 1000, cuts[98] * 1000, max(stalls) * 1000)


@asynccontextmanager
async def turnlog_store(target):
    async with turnlog.open(target) as log:

        async def conversation(name):
            await log.create_session(name)
            return lambda items: log.append(name, items)

        yield conversation


def one_of_several_hosts(url, conversations, name, barrier, results):
    store = turnlog_store(url)
    results.put(trio.run(under_load, store, conversations, trio, name, barrier.wait))
