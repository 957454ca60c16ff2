import asyncio
import random

import pytest
from agents import SessionSettings, SQLiteSession
from agents.memory import Session

import turnlog
from tests.adapters.frameworks.support import host, lose_next_answer, on_asyncio
from tests.support import assistant, user
from turnlog.adapters.frameworks.openai_agents import TurnlogSession

TEXTS = ["", "same", "same", "é😀", "nul\0", "lone \ud800", "line\nbreak"]


def random_item(rng):
    text, call_id = rng.choice(TEXTS), f"call{rng.randrange(3)}"
    return rng.choice(
        [
            user(text),
            {"content": [{"type": "input_text", "text": text}], "role": "user", "type": "message"},
            {"role": "system", "content": text},
            {"id": "m", "role": "assistant", "content": [{"type": "output_text", "text": text}]},
            {"type": "reasoning", "id": "rs", "summary": [], "encrypted_content": None},
            {"type": "function_call", "call_id": call_id, "name": "f", "arguments": text},
            {"type": "function_call_output", "call_id": call_id, "output": text},
            {"type": "from_the_future", "number": 2**70, "nested": [{"a": None}, 1.5]},
        ]
    )


def random_operation(rng):
    items = [random_item(rng) for _ in range(rng.randrange(5))]
    limit = rng.choice([None, None, -1, 0, 1, 3, 1000])
    operations = [("add_items", items), ("get_items", limit), ("pop_item",), ("clear_session",)]
    return rng.choices(operations, weights=[8, 7, 5, 1])[0]


@pytest.mark.parametrize("seed", range(2))
@on_asyncio
async def test_random_operations_on_two_hosts_give_what_sqlite_session_gives(target, seed):
    rng = random.Random(seed)
    settings = {"a": None, "b": SessionSettings(limit=2), "c": {"limit": 0}}
    theirs = {name: SQLiteSession(name, session_settings=s) for name, s in settings.items()}
    async with host(target) as one, turnlog.open(target) as other:
        for step in range(250):
            name, (method, *arguments) = rng.choice("aaabbc"), random_operation(rng)
            ours = TurnlogSession(name, rng.choice([one, other]), session_settings=settings[name])
            expected = await getattr(theirs[name], method)(*arguments)
            assert repr(await getattr(ours, method)(*arguments)) == repr(expected), (step, method)
        for name, session in theirs.items():
            assert await TurnlogSession(name, one).get_items() == await session.get_items(-1)
            session.close()


@on_asyncio
async def test_reading_or_emptying_a_new_session_creates_nothing():
    async with host(":memory:") as log:
        session = TurnlogSession("s", log)
        assert isinstance(session, Session)
        assert (await session.get_items(), await session.pop_item()) == ([], None)
        await session.add_items([])
        await session.clear_session()
        assert await log.read.position() == 0


@on_asyncio
async def test_popping_and_clearing_erase_nothing():
    async with host(":memory:") as log:
        session, items = TurnlogSession("s", log), [user("a"), assistant("b"), user("c")]
        await session.add_items(items)
        before = await log.read.position()
        assert await session.pop_item() == user("c")
        await session.clear_session()
        assert await session.get_items() == []
        assert await log.read.at(before).transcript("s") == items


@on_asyncio
async def test_adding_to_a_known_session_is_one_append_and_nothing_else():
    async with host(":memory:") as log:
        await TurnlogSession("s", log).add_items([user("a")])
        reader, log.read, log.create_session = log.read, None, None
        await TurnlogSession("s", log).add_items([assistant("b")])
        log.read = reader
        assert await log.read.transcript("s") == [user("a"), assistant("b")]


@on_asyncio
async def test_racing_hosts_create_once_and_pop_each_item_once(target):
    async with host(target) as one, turnlog.open(target) as other:
        sessions = [TurnlogSession("s", log) for log in [one, other] * 5]
        await asyncio.gather(*(s.add_items([user(str(n))]) for n, s in enumerate(sessions)))
        popped = await asyncio.gather(*(s.pop_item() for s in [*sessions, sessions[0]]))
        assert sorted(item["content"] for item in popped if item) == list("0123456789")


@pytest.mark.parametrize("landed", [True, False])
@on_asyncio
async def test_a_commit_that_goes_unanswered_counts_once(target, landed):
    async with host(target) as log:
        session = TurnlogSession("s", log)
        await session.add_items([user("a")])
        lose_next_answer(log, landed=landed)
        await session.add_items([assistant("b"), user("c")])
        lose_next_answer(log, landed=landed)
        assert await session.pop_item() == user("c")
        assert await session.get_items() == [user("a"), assistant("b")]
        lose_next_answer(log, landed=landed)
        await session.clear_session()
        assert await session.get_items() == []


@on_asyncio
async def test_a_cancelled_write_completes_as_it_does_in_sqlite_session():
    async def after_cancelling(write):
        task = asyncio.create_task(write)
        await asyncio.sleep(0)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        return await session.get_items()

    async with host(":memory:") as log:
        session, items = TurnlogSession("s", log), [user("a"), assistant("b")]
        assert await after_cancelling(session.add_items(items)) == items
        assert await after_cancelling(session.pop_item()) == items[:1]
        assert await after_cancelling(session.clear_session()) == []


@on_asyncio
async def test_a_session_that_the_host_created_keeps_its_details():
    async with host(":memory:") as log:
        await log.create_session("s", title="Lisbon", owner="u1")
        await TurnlogSession("s", log).add_items([user("a")])
        session = await log.read.session("s", owner="u1")
        assert (session.title, session.messages) == ("Lisbon", 1)


@on_asyncio
async def test_a_run_that_was_given_up_on_cannot_change_the_session():
    async with host(":memory:") as log:
        await log.create_session("s")
        await log.admit_turn("s", "t1", user("a"))
        late = TurnlogSession("s", log, turn_id="t1")
        await log.finish_turn("s", "t1", status="cancelled")
        for attempt in (late.add_items([assistant("b")]), late.pop_item(), late.clear_session()):
            with pytest.raises(turnlog.Conflict, match="t1"):
                await attempt
        assert await late.get_items() == [user("a")]


@on_asyncio
async def test_bad_items_and_deleted_sessions_are_refused():
    async with host(":memory:") as log:
        session = TurnlogSession("s", log)
        with pytest.raises(turnlog.InvalidInput, match=r"messages\[1\]"):
            await session.add_items([user("a"), {"score": float("nan")}])
        assert await log.read.position() == 0
        await session.add_items([user("a")])
        await log.delete("s")
        for attempt in (session.get_items(), session.add_items([user("b")]), session.pop_item()):
            with pytest.raises(turnlog.Deleted):
                await attempt


def test_a_path_in_place_of_the_log_is_refused():
    with pytest.raises(turnlog.InvalidInput, match=r"turnlog\.open"):
        TurnlogSession("s", "chat.db")


@on_asyncio
async def test_a_session_on_an_owners_handle_is_that_owners_alone(target):
    async with host(target) as log:
        mine, theirs = (TurnlogSession("s", log.for_owner(owner)) for owner in ("u1", "u2"))
        await mine.add_items([user("a"), assistant("b")])
        assert (await theirs.get_items(), await theirs.pop_item()) == ([], None)
        await theirs.clear_session()
        with pytest.raises(turnlog.NotFound):
            await theirs.add_items([user("c")])
        assert (await mine.pop_item(), await mine.get_items()) == (assistant("b"), [user("a")])
        assert (await log.read.session("s")).owner == "u1"


@on_asyncio
async def test_a_write_that_always_loses_gives_up_as_busy_and_changes_nothing(monkeypatch):
    monkeypatch.setattr("turnlog.adapters.frameworks._retries._LONGEST_PAUSE", 0)
    async with host(":memory:") as log:
        session, read = TurnlogSession("s", log), log.read.transcript
        await session.add_items([user("a")])

        async def overtaken(*arguments, **options):
            await log.append("s", [assistant("b")])
            return await read(*arguments, **options)

        log.read.transcript = overtaken
        with pytest.raises(turnlog.Busy, match="nothing was stored"):
            await session.pop_item()
        assert await read("s") == [user("a"), *[assistant("b")] * 40]
