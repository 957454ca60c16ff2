import asyncio
from importlib.util import find_spec

import pytest

from tests.conftest import skip_without
from tests.support import assistant, sql, user

ITEMS = [
    user("Weather in Tromsø?"),
    {"type": "function_call", "call_id": "a", "name": "look_up", "arguments": "{}"},
    {"type": "function_call_output", "call_id": "a", "output": "Snow"},
    assistant("It snows"),
]


@pytest.fixture
def save(importer):
    """Write to a file with the SDK itself, and return its path."""
    skip_without("openai-agents", find_spec("agents"))
    from agents import SQLiteSession

    def save(session_id, items, *, pop=0, name="agents.db"):
        async def write():
            for _ in range(pop):
                await session.pop_item()
            await session.add_items(items)

        session = SQLiteSession(session_id, importer.folder / name)
        asyncio.run(write())
        session.close()
        return importer.folder / name

    return save


def test_each_session_comes_in_as_it_is_and_later_only_its_new_items(importer, save):
    save("one", ITEMS[:2])
    assert importer.run_twice(save("two", [user("Hi")])).counts == {"imported": 2}
    told = importer.run_twice(save("one", ITEMS[2:]))
    assert (told.counts, told.messages) == ({"extended": 1, "already_there": 1}, 2)
    assert importer.read.transcript("one") == ITEMS
    assert importer.read.session("one").turns == 1


def test_a_session_that_was_rewritten_at_the_source_becomes_another_version(importer, save):
    importer.run(save("one", ITEMS))
    told = importer.run_twice(save("one", [assistant("It rains")], pop=1))
    assert "Both are kept" in told.warnings[0]
    assert [said[-1] for said in importer.versions("one")] == ["It snows", "It rains"]


def test_unrelated_sessions_with_one_id_stay_apart(importer, save):
    importer.run_twice(save("default", ITEMS), save("default", [user("Hi")], name="other.db"))
    assert importer.transcripts() == [ITEMS, [user("Hi")]]


def test_deleting_one_of_two_sessions_with_one_id_stops_only_that_one(importer, save):
    first = save("default", ITEMS)
    importer.run(first, save("default", [user("Hi")], name="other.db"))
    importer.log.purge("default")
    second = save("default", [assistant("Hello")], name="other.db")
    assert importer.run_twice(first, second).counts == {"deleted": 1, "extended": 1}
    assert importer.transcripts() == [[user("Hi"), assistant("Hello")]]
    importer.log.purge(importer.shown())
    assert importer.run(first, second).counts == {"deleted": 2}


def test_a_deleted_session_of_the_logs_own_keeps_out_no_import(importer, save):
    importer.log.create_session("default")
    importer.log.delete("default")
    path = save("default", ITEMS)
    assert importer.run_twice(path).counts == {"imported": 1}
    importer.log.delete(importer.shown())
    assert importer.run(path).counts == {"deleted": 1}


def test_a_damaged_row_is_named_and_costs_only_itself(importer, save):
    path = save("one", ITEMS)
    sql(path, "UPDATE agent_messages SET message_data = '{' WHERE id = 3")
    told = importer.run_twice(path)
    assert told.failed and "session one, row 3: It is not valid JSON" in told.warnings[0]
    assert importer.transcripts() == [[*ITEMS[:2], ITEMS[3]]]


def test_branches_become_versions_as_they_appear_and_the_latest_shows(importer):
    skip_without("openai-agents", find_spec("agents"))
    from agents.extensions.memory import AdvancedSQLiteSession

    path = importer.folder / "agents.db"

    async def converse():
        session = AdvancedSQLiteSession(session_id="s", db_path=path, create_tables=True)
        await session.add_items([user("q1"), assistant("a1"), user("q2"), assistant("a2")])
        assert importer.run_twice(path).warnings == []
        await session.create_branch_from_turn(2)
        await session.add_items([user("q2"), assistant("again")])
        assert importer.run_twice(path).warnings == []
        await session.switch_to_branch("main")
        await session.add_items([user("q3")])
        assert importer.run_twice(path).warnings == []
        session.close()

    asyncio.run(converse())
    assert importer.versions("s") == [["q1", "a1", "q2", "a2", "q3"], ["q1", "a1", "q2", "again"]]
    assert importer.shown() == "s"
