"""A host whose own machinery fails leaves nobody waiting."""

import asyncio

import turnlog
from turnlog.adapters.actors.router import Router


def test_calls_that_came_with_the_one_that_broke_the_host_are_answered(monkeypatch):
    route = Router.route

    def out_of_memory(router, pending):
        if pending.command.subject == "s2":
            raise MemoryError
        route(router, pending)

    async def main():
        async with turnlog.open(":memory:") as log:
            monkeypatch.setattr(Router, "route", out_of_memory)
            calls = [asyncio.create_task(log.create_session(f"s{n}")) for n in range(5)]
            await asyncio.wait(calls, timeout=10)
            return [call.done() and type(call.exception()) for call in calls]

    assert asyncio.run(main())[2:] == [turnlog.InternalError] * 3
