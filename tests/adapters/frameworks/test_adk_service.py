"""The ADK session service: ids, scopes of state, stale writers and erasure."""

import asyncio
from datetime import UTC, date, datetime

import pytest
from google.adk.errors import StaleSessionError
from google.adk.errors.already_exists_error import AlreadyExistsError
from google.adk.errors.session_not_found_error import SessionNotFoundError
from google.adk.events import Event
from google.adk.sessions import InMemorySessionService, Session
from google.adk.sessions.base_session_service import GetSessionConfig
from google.adk.sessions.sqlite_session_service import SqliteSessionService
from google.genai import types
from pydantic import BaseModel, Field

import turnlog
from tests.adapters.frameworks.adk_scripts import ANN, content, said
from tests.adapters.frameworks.support import holds, host, lose_next_answer, on_asyncio
from turnlog.adapters.frameworks.adk import TurnlogSessionService

BOB = ANN | {"user_id": "bob"}
ID = "adk:shop:ann:s"


def get(service, who=ANN, session_id="s", **config):
    return service.get_session(**who, session_id=session_id, config=GetSessionConfig(**config))


def texts(session):
    return [event.content.parts[0].text for event in session.events]


@on_asyncio
async def test_a_stale_session_is_refused_as_adks_sqlite_service_refuses_it(target, tmp_path):
    async def check(one, other):
        mine = await one.create_session(**ANN, session_id="s")
        stale = await get(other)
        stale_copy = Session.model_validate_json(stale.model_dump_json())
        await one.append_event(mine, said("first"))
        for session in (stale, stale_copy):
            with pytest.raises(StaleSessionError):
                await other.append_event(session, said("lost", state={"app:a": 1, "user:u": 1}))
            assert (session.events, session.state) == ([], {})
        await other.create_session(**ANN, state={"user:shared": 1})
        await one.append_event(mine, said("second"))
        fresh_copy = Session.model_validate_json((await get(other)).model_dump_json())
        await other.append_event(fresh_copy, said("third"))
        found = await get(one)
        assert (texts(found), found.state) == (["first", "second", "third"], {"user:shared": 1})
        await other.delete_session(**ANN, session_id="s")
        with pytest.raises(SessionNotFoundError):
            await one.append_event(found, said("late"))

    await check(*[SqliteSessionService(str(tmp_path / "adk.db"))] * 2)
    async with host(target) as log, host(target) as another:
        await check(TurnlogSessionService(log), TurnlogSessionService(another))


@on_asyncio
async def test_of_racing_hosts_one_wins_a_session_and_all_keep_their_shared_keys(target):
    async with host(target) as log, host(target) as another:
        services = [TurnlogSessionService(log), TurnlogSessionService(another)] * 2

        async def race(calls):
            outcomes = await asyncio.gather(*calls, return_exceptions=True)
            return sorted(type(outcome).__name__ for outcome in outcomes)

        creating = (each.create_session(**ANN, session_id="s") for each in services)
        assert await race(creating) == [AlreadyExistsError.__name__] * 3 + ["Session"]
        loaded = [(each, await get(each)) for each in services]
        appending = (each.append_event(session, said("hi")) for each, session in loaded)
        assert await race(appending) == ["Event"] + ["StaleSessionError"] * 3
        states = [{f"app:{n}": n, f"user:{n}": n} for n in range(4)]
        sharing = (s.create_session(**ANN, state=states[n]) for n, s in enumerate(services))
        assert await race(sharing) == ["Session"] * 4
        found = await get(services[0])
        assert (texts(found), found.state) == (
            ["hi"],
            states[0] | states[1] | states[2] | states[3],
        )


@on_asyncio
async def test_neither_a_new_title_nor_a_task_with_the_same_object_makes_a_session_stale(target):
    async with host(target) as log:
        service = TurnlogSessionService(log)
        session = await service.create_session(**ANN, session_id="s")
        await log.update_session(ID, title="Shopping", metadata={"mine": 1})
        events = [said(text, invocation_id="same") for text in "abc"]
        await asyncio.gather(*(service.append_event(session, event) for event in events))
        assert texts(await get(service)) == texts(session) == ["a", "b", "c"]
        assert [each.id for each in (await service.list_sessions(**ANN)).sessions] == ["s"]


@on_asyncio
async def test_reads_and_lists_agree_with_the_in_memory_service(target):
    odd = ["s", " padded ", "a:b", "s~2", "line\nbreak", "x" * 300, "x" * 301, "名前"]
    picture = types.Part.from_bytes(data=b"\x89PNG\xff\x00", mime_type="image/png")
    events = [said(str(time), timestamp=2e9 + time) for time in (1, 4, 2, 3)]
    events.append(Event(author="clerk", content=content("model", picture), timestamp=2e9 + 5))

    async def observe(service):
        for n, name in enumerate(odd):
            state = {name: {"n": n}, "": None, f"user:{name}": n, f"app:{name}": [n], "temp:t": n}
            who = (ANN, BOB, ANN | {"app_name": "shop:ann"})[n % 3]
            await service.create_session(**who, session_id=name, state=state)
        await service.append_events(await get(service), [*events, said("…", partial=True)])
        seen = [
            (await get(service, num_recent_events=count, after_timestamp=since)).model_dump()
            for count in (None, 0, 2, 9)
            for since in (None, 2e9 + 3)
        ]
        for who in (ANN, BOB, ANN | {"user_id": None}, ANN | {"user_id": "an"}):
            listed = (await service.list_sessions(**who)).sessions
            seen.append([each.model_dump(exclude={"last_update_time"}) for each in listed])
        seen += [await get(service, BOB), (await get(service, BOB, "padded  ")).id]
        return [*seen, await service.get_user_state(**BOB)]

    async with host(target) as log:
        assert await observe(TurnlogSessionService(log)) == await observe(InMemorySessionService())


@on_asyncio
async def test_state_is_stored_as_json_and_temp_state_only_reaches_the_live_session(target):
    async with host(target) as log:
        service = TurnlogSessionService(log)
        many = {f"key{n}": n for n in range(1001)}
        session = await service.create_session(**ANN, session_id="s", state=many)
        delta = {"day": date(2026, 1, 2), "mean": float("nan"), "temp:lock": asyncio.Lock()}
        event = await service.append_event(session, said("hi", state=dict(delta)))
        assert session.state["temp:lock"] is delta["temp:lock"]
        assert list(event.actions.state_delta) == ["day", "mean"]
        assert (await get(service)).state == many | {"day": "2026-01-02", "mean": None}


@on_asyncio
async def test_events_and_their_state_are_stored_once_or_not_at_all(target):
    async with turnlog.open(target, limits=turnlog.Limits(message_bytes=2000)) as log:
        service = TurnlogSessionService(log)
        session = await service.create_session(**ANN, session_id="s")
        state = {"own": 1, "user:u": 1, "app:a": 1}
        with pytest.raises(turnlog.LimitExceeded):
            await service.append_events(session, [said("a", state=state), said("b" * 2000)])
        assert await get(service) == session
        assert (session.events, session.state) == ([], {})
        for landed in (True, False):
            lose_next_answer(log, landed=landed)
            await service.append_event(session, said(str(landed), state=state))
        assert await get(service) == session
        assert (texts(session), session.state) == (["True", "False"], state)


@on_asyncio
async def test_a_deleted_id_starts_afresh_and_shared_state_outlives_it(target):
    async with host(target) as log:
        service = TurnlogSessionService(log)
        old = await service.create_session(**ANN, session_id="s", state={"own": 1, "user:u": 1})
        for _ in range(2):
            await service.delete_session(**ANN, session_id="s")
            assert await get(service) is None
        new = await service.create_session(**ANN, session_id="s")
        with pytest.raises(StaleSessionError):
            await service.append_event(old, said("late"))
        assert (new.events, new.state) == ([], {"user:u": 1})
        assert (await service.list_sessions(**ANN)).sessions == [new]


@on_asyncio
async def test_purging_an_owner_erases_their_state_and_they_can_start_afresh(target):
    async with host(target) as log:
        service = TurnlogSessionService(log)
        await service.create_session(**BOB, session_id="s", state={"user:pet": "dog"})
        for app_name in ("bank", "shop"):
            state = {"own": "zebra", "user:pet": "zebra", "app:open": True}
            session = await service.create_session(app_name=app_name, user_id="ann", session_id="s")
            await service.append_event(session, said("my zebra", state=state))
        assert holds(target, "zebra")
        await log.purge_owner("ann")
        assert not holds(target, "zebra")
        assert (await get(service), await service.get_user_state(**ANN)) == (None, {})
        with pytest.raises(SessionNotFoundError):
            await service.append_event(session, said("late", state={"user:pet": "zebra"}))
        again = await service.create_session(**ANN, session_id="s", state={"user:new": 1})
        assert (again.events, again.state) == ([], {"app:open": True, "user:new": 1})
        assert (await get(service, BOB)).state == {"app:open": True, "user:pet": "dog"}
        assert {item.id for item in (await log.read.catalog()).items} == {
            "adk:shop:bob:s",
            "adk:shop:ann:s~2",
        }


@on_asyncio
async def test_expiry_spares_shared_state_that_is_in_use(target, monkeypatch):
    async with host(target) as log:
        service = TurnlogSessionService(log)
        await service.create_session(**BOB, state={"user:u": "bob", "app:a": 1})
        session = await service.create_session(**ANN, session_id="s", state={"user:u": "ann"})
        cutoff = datetime.now(UTC)
        monkeypatch.setattr("turnlog.adapters.frameworks.adk._state._ACTIVITY_INTERVAL", 0)
        await service.append_event(session, said("still here"))
        await log.expire(before=cutoff)
        assert (await get(service)).state == {"app:a": 1, "user:u": "ann"}
        assert await service.get_user_state(**BOB) == {}


@on_asyncio
async def test_a_log_or_a_user_id_that_cannot_serve_is_refused(tmp_path):
    async with host(tmp_path / "log.db") as log:
        for unfit in (log.for_owner("ann"), log.blocking):
            with pytest.raises(turnlog.InvalidInput, match="log must"):
                TurnlogSessionService(unfit)
        with pytest.raises(turnlog.InvalidInput, match="user_id"):
            await TurnlogSessionService(log).create_session(app_name="shop", user_id="")
        assert await log.read.sessions() == []


@on_asyncio
async def test_a_model_in_state_is_stored_by_alias_and_metadata_is_the_callers():
    class Plan(BaseModel):
        seat_count: int = Field(alias="seatCount")

    async with host(":memory:") as log:
        service = TurnlogSessionService(log)
        session = await service.create_session(
            **ANN, session_id="a:b", state={"plan": Plan(seatCount=2)}
        )
        [stored] = await log.read.sessions()
        await log.update_session(stored.id, metadata={"adk": {"session_id": "other"}})
        assert (await service.list_sessions(**ANN)).sessions == [session]
        assert session.state == {"plan": {"seatCount": 2}}
