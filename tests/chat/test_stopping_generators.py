"""Stopping a block inside an async generator, such as the body of a streaming response."""

import asyncio

import pytest
import trio

import turnlog
from tests.support import assistant, user


async def _body(log, wait):
    async with log.turn("s", "t", user("Go on.")) as turn:
        await turn.emit("Once")
        yield "Once"
        await wait()
        await turn.emit(" upon")
        yield " upon"
    yield turn.status


async def _stop_between_yields(sleep, seconds):
    async with turnlog.open(":memory:") as log:
        await log.create_session("s")
        received = []
        async for piece in _body(log, lambda: sleep(seconds)):
            received.append(piece)
            await log.cancel_turn("s", "t")
            await sleep(0.02)  # The consumer is sending, and the generator is at its `yield`.
        assert received == ["Once", "cancelled"]
        assert await log.read.transcript("s") == [user("Go on."), assistant("Once")]


def test_under_trio_it_is_left_at_its_next_emit():
    trio.run(_stop_between_yields, trio.sleep, 0)


@pytest.mark.parametrize("seconds", [0, 3600], ids=["next emit", "a later await"])
def test_under_asyncio_it_is_left_and_its_consumer_is_not_cancelled(seconds):
    asyncio.run(asyncio.wait_for(_stop_between_yields(asyncio.sleep, seconds), 60))


def test_under_asyncio_it_is_cancelled_in_the_middle_of_an_await():
    async def main():
        async with turnlog.open(":memory:") as log:
            await log.create_session("s")
            hanging = asyncio.Event()

            async def hang():
                hanging.set()
                await asyncio.sleep(3600)

            async def consume():
                wrapped = (piece async for piece in _body(log, hang))
                return [await anext(wrapped, None) for _ in range(3)]

            consuming = asyncio.create_task(consume())
            await hanging.wait()
            await log.cancel_turn("s", "t")
            assert await asyncio.wait_for(consuming, 60) == ["Once", "cancelled", None]

    asyncio.run(main())
