"""How many streams one HTTP worker holds, and what a page of history costs."""

import asyncio
import re
import socket
import time
from contextlib import contextmanager

import httpx
import uvicorn

import turnlog
from tests.benchmarks.databases import each_database
from tests.benchmarks.measuring import figures, messages, milliseconds, table
from tests.benchmarks.runner import delays_by_load, delays_in, paced_agent
from tests.benchmarks.streaming import _in_asyncio
from tests.processes import HostProcess
from turnlog.adapters.http import ChatAPI

STREAMS, LENGTHS = 500, (200, 20_000)


async def _serve(test, target, count):
    chat = ChatAPI(target, paced_agent(count, start := asyncio.Future()), owner=lambda _: "ana")
    listener = socket.create_server(("127.0.0.1", 0), backlog=STREAMS)
    test.send(listener.getsockname()[1])
    server = uvicorn.Server(uvicorn.Config(chat, log_level="warning"))
    serving = asyncio.create_task(server.serve([listener]))
    start.set_result(await asyncio.to_thread(test.receive))
    await serving


@contextmanager
def _worker(target, count=1):
    with HostProcess(_in_asyncio, _serve, target, count) as worker:
        yield worker, worker.receive()


async def _delays(target, count):
    """The client reads plain sockets, so that it takes little of the machine from the worker."""
    delays = []

    async def connect(port, number):
        said = f'{{"id":"m","role":"user","parts":[{{"type":"text","text":"{number}"}}]}}'
        body = f'{{"id":"c{number}","messages":[{said}]}}'
        head = f"host: localhost\r\ncontent-type: application/json\r\ncontent-length: {len(body)}"
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(f"POST /chat HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
        assert b" 200 " in await reader.readline()
        return reader, writer

    async def follow(reader, writer):
        while b"[DONE]" not in (event := await reader.readuntil(b"\n\n")):
            if delta := re.search(rb'"delta":"(.*)"', event):
                delays.extend(delays_in(delta[1]))
        writer.close()

    with _worker(target, count) as (worker, port):
        streams = await asyncio.gather(*(connect(port, number) for number in range(count)))
        worker.send(time.monotonic() + 3)
        await asyncio.gather(*(follow(*each) for each in streams))
    return delays


def many_streams(results):
    delays_by_load(results, "One worker's streams reach their clients", _delays, STREAMS, 300)


def history_page(results):
    rows = []
    for database, new_log in each_database():
        with turnlog.open_blocking(target := new_log()) as log:
            for length in LENGTHS:
                log.create_session(f"c{length}", owner="ana")
                for _ in range(length // 200):
                    log.append(f"c{length}", messages(200), group=True)
        with _worker(target) as (_, port), httpx.Client(base_url=f"http://127.0.0.1:{port}") as web:

            def cost(length, web=web):
                path = f"/chat/c{length}/messages"
                assert len(web.get(path, timeout=60).json()["messages"]) == 50
                return milliseconds(lambda: web.get(path), 10)

            few, many = figures({n: lambda n=n: cost(n) for n in LENGTHS}).values()
        rows.append([database, few, many])
        work = f"A history page at {LENGTHS[1]:,} messages on {database}, against {LENGTHS[0]}"
        results.at_most(work, many.median / few.median, 1.2)
    table("A page of history, ms", ["Database", *(f"{n:,} messages" for n in LENGTHS)], rows)
