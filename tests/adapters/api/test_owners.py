"""An owner's handle fails closed, for every command and reader that there is or will be."""

import inspect
import io
from datetime import UTC, datetime

import pytest

import turnlog
from tests.support import assistant, call, converse, user

SECRET = "theirs-secret"

# What to pass for each required parameter, so that the call names the other owner's things.
THEIRS = {
    **dict.fromkeys(("id", "session_id", "source_id", "parent_id"), "theirs"),
    **dict.fromkeys(("turn_id", "through_turn"), "t1"),
    **dict.fromkeys(("message", "summary_message", "content", "usage", "notes"), user("x")),
    "target_id": "draft",
    "branch_id": "theirs",
    "operation_id": "op",
    "owner": "them",
    "messages": [user("x")],
    "values": {"n": 2},
    "delta": "x",
    "thought": "x",
    "agent": "a",
    "writer": "w",
    "query": SECRET,
    "call_id": "c",
    "conflict_id": "conflict-x",
    "submission_id": "m",
    "accepted": True,
    "revision": 0,
    "count": 1,
    "entry_id": 2,
    "text": "theirs",
    "directory": "/",
    "into": "/",
    "start": lambda _: None,
    "before": datetime(2999, 1, 1, tzinfo=UTC),
    "name": "mine",
    "engine": None,
    "handler": print,
    "key": "key",
}
# These only make another object, which is walked in its turn below.
MAKERS = {
    "runner",
    "at",
    "batch",
    "blocking",
    "commit",
    "input_writer",
    "on_behalf_of",
    "read",
    "scope",
}


@pytest.fixture
async def theirs(log):
    them = log.for_owner("them")
    await them.create_session("theirs", title=SECRET)
    await them.record("theirs", [user(SECRET)], turn_id="t1", usage={"tokens": 1})
    await them.copy_for_retry("theirs", "t1", "draft")
    await them.admit_turn("theirs", "t2", user(SECRET))
    await them.append("theirs", [call("c")], key="key")
    await them.emit("theirs", "t2", SECRET)
    await them.think("theirs", SECRET, agent="a")
    await them.put_state("theirs", {"n": SECRET})
    await them.save_input("theirs", {"text": SECRET}, revision=0)
    await them.save_input("theirs", {"text": "stale"}, revision=0)
    await them.reserve_creation("op", "/", title=SECRET)
    await them.create_session("deleted")
    await them.delete("deleted")
    return them


def calls_on(handle, tmp_path, **changed):
    arguments = THEIRS | {"file": io.BytesIO(), "path": tmp_path / "backup.db"} | changed
    for name in sorted(set(dir(handle)) - MAKERS):
        if not name.startswith("_"):
            method = getattr(handle, name)
            parameters = inspect.signature(method).parameters.values()
            yield (
                name,
                method,
                {p.name: arguments[p.name] for p in parameters if p.default is p.empty},
            )


async def outcome_of(method, arguments):
    found = method(**arguments)
    if inspect.isasyncgen(found):
        return await anext(found)
    if hasattr(found, "__aenter__"):
        async with found as turn:
            return await turn.emit("x")
    return await found if inspect.isawaitable(found) else found


@pytest.mark.parametrize(
    ("session_id", "turn_id"), [("theirs", "t1"), ("theirs", "t2"), ("deleted", "t")]
)
async def test_no_call_on_another_owners_handle_reads_changes_or_lists_anything(
    log, theirs, tmp_path, session_id, turn_id
):
    before = await log.read.position(), await log.read.input("theirs")
    me, named = log.for_owner("me"), dict.fromkeys(("id", "session_id", "source_id"), session_id)
    listed = {}
    for handle in (me, me.on_behalf_of("them"), me.read, me.read.at(before[0])):
        for name, method, arguments in calls_on(handle, tmp_path, turn_id=turn_id, **named):
            if name == "follow":
                arguments["session_id"] = session_id
            try:
                listed[name] = await outcome_of(method, arguments)
            except (turnlog.NotFound, turnlog.InvalidInput) as refusal:
                assert SECRET not in str(refusal)

    assert {name: list(getattr(found, "items", found)) for name, found in listed.items()} == {
        name: []
        for name in ("catalog", "events", "recovery", "search", "sessions", "usage")
        if hasattr(me.read, name)
    }
    assert (await log.read.position(), await log.read.input("theirs")) == before


async def test_nor_does_a_batch_a_writer_a_scope_or_a_filter(log, theirs, tmp_path):
    me, before = log.for_owner("me"), await log.read.position()
    for name, _, arguments in calls_on(me.batch(), tmp_path, version=0):
        getattr(batch := me.batch(), name)(**arguments)
        with pytest.raises(turnlog.NotFound):
            await me.commit(batch, key="key")
    with pytest.raises(turnlog.NotFound):
        async with me.input_writer("theirs", revision=1) as writer:
            writer.set({"text": "mine"})
    with me.scope("unstored", agent="a", root_id="theirs"), pytest.raises(turnlog.ToolError):
        await turnlog.ThinkTool()("x")

    assert await log.read.position() == before
    assert await me.read.sessions(deleted=True) == await me.read.sessions(owner="them") == []
    assert await me.read.usage(owner="them") == await me.read.events(owner="them") == []
    assert (await me.read.catalog(owner="them")).items == []


async def test_what_a_handle_creates_is_its_owners(log, theirs):
    me = log.for_owner("me")
    await me.create_session("mine")
    await converse(me, "mine", "t")
    await me.spawn_child("mine", "child")
    await me.branch("mine", "t", "branch")
    await me.think("unstored", "Hm", agent="a", root_id="mine")
    await me.append("child", [assistant("Done")])

    assert {each.id: each.owner for each in await me.read.sessions()} == dict.fromkeys(
        ("branch", "child", "mine"), "me"
    )
    assert (await me.read.scratchpad("unstored", agent="a")).thoughts == ["Hm"]
    assert {event.owner for event in await me.read.events()} == {"me"}
    assert [each.id for each in await theirs.read.sessions(deleted=True)] == ["deleted"]
    with pytest.raises(turnlog.NotFound):
        await me.create_session("gift", owner="them")
    with pytest.raises(turnlog.InvalidInput, match="owner"):
        log.for_owner(None)
