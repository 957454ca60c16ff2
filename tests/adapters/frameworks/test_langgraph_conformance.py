"""LangGraph's own suite for checkpointers."""

from langgraph.checkpoint.conformance import checkpointer_test, validate

from tests.adapters.frameworks.support import host, on_asyncio
from turnlog.adapters.frameworks.langgraph import TurnlogSaver


@on_asyncio
async def test_the_saver_passes_the_conformance_suite(target):
    async with host(target) as log:

        @checkpointer_test(name="TurnlogSaver")
        async def saver():
            yield TurnlogSaver(log)

        report = await validate(saver)
    ran = {name: result for name, result in report.results.items() if result.detected}
    assert [failure for result in ran.values() for failure in result.failures] == []
    assert all(result.tests_passed for result in ran.values())
    assert set(ran) == {"put", "put_writes", "get_tuple", "list", "delete_thread", "copy_thread"}
