"""Sessions, their children and families: describing, archiving and deleting them."""

import pytest

import turnlog
from tests.hosts.staging import statuses
from tests.support import assistant, converse, exchanges, user


@pytest.fixture
async def family(log):
    """`s` with a retry, a branch, and a tree of children that have all had a thought."""
    await log.create_session("s", title="Lisbon", owner="u1")
    await converse(log, "s", "t1")
    retried = await log.retry("s", "t1", "retry")
    await log.finish_turn("retry", retried.turn_id)
    await log.branch("s", "t1", "branch")
    for parent, child in [("s", "child"), ("child", "grandchild"), ("retry", "cousin")]:
        await log.spawn_child(parent, child)
        await log.think(child, "hm", agent="a")
    await log.think("unstored", "hm", agent="a", root_id="s")
    return log


async def test_a_session_keeps_its_details_and_an_update_changes_only_what_it_names(log):
    await log.create_session("s", title="Lisbon", owner="u1", metadata={"a": 1})
    await log.update_session("s", title="Porto")
    session = await log.read.session("s")
    assert (session.title, session.owner, session.origin) == ("Porto", "u1", "run")
    assert session.metadata == {"a": 1}

    await log.update_session("s", metadata={})
    assert not (await log.update_session("s", title="Porto")).created
    assert not (
        await log.create_session("s", title="Lisbon", owner="u1", metadata={"a": 1})
    ).created
    await log.update_session("s", title=None)
    session = await log.read.session("s")
    assert (session.title, session.metadata) == (None, {})


async def test_a_look_up_that_names_another_owner_or_origin_finds_nothing(log):
    await log.create_session("s", owner="u1", origin="api")
    assert (await log.read.session("s", owner="u1", origin="api")).id == "s"
    for deleted in (False, True):
        if deleted:
            await log.delete("s")
        for other in ({"owner": "u2"}, {"origin": "run"}):
            with pytest.raises(turnlog.NotFound):
                await log.read.session("s", **other)


async def test_copies_and_children_inherit_owner_and_workspace(log, tmp_path):
    async def start(creation):
        pass

    await log.reserve_creation("op", tmp_path, owner="u1")
    source = (await log.run_creation("op", start)).session_id
    await converse(log, source, "t")
    await log.branch(source, "t", "branch")
    await log.retry(source, "t", "retry")
    await log.spawn_child(source, "child")
    await log.think("bound", "hm", agent="a", root_id=source)
    await log.spawn_child("child", "bound")
    for heir in ("branch", "retry", "child", "bound"):
        session = await log.read.session(heir)
        assert (session.owner, session.workspace) == ("u1", str(tmp_path.resolve()))


async def test_copies_and_children_have_the_origin_of_their_source(log):
    await log.create_session("s", origin="import")
    await converse(log, "s", "t")
    await log.branch("s", "t", "branch")
    await log.spawn_child("s", "child")
    assert [session.origin for session in await log.read.sessions()] == ["import"] * 3


async def test_a_child_resumed_after_a_restart_delegates_under_the_same_root(target):
    async with turnlog.open(target) as log:
        await log.create_session("0")
        for depth in range(20):
            await log.spawn_child(str(depth), str(depth + 1))
    async with turnlog.open(target) as log:
        await log.spawn_child("20", "deepest", agent="scout")
        child = await log.read.session("deepest")
        assert (child.root_id, child.parent_id, child.agent) == ("0", "20", "scout")
        assert [found.id for found in await log.read.children("20")] == ["deepest"]


async def test_a_child_runs_turns_during_its_parents_and_stays_out_of_its_context(log):
    await log.create_session("s")
    await log.admit_turn("s", "t", user("delegate"))
    await log.spawn_child("s", "child")
    await converse(log, "child", "t")
    assert await log.read.context("s") == [user("delegate")]
    assert await log.read.context("child") == exchanges("t")
    assert await statuses(log, "s") == {"t": "running"}
    assert (await log.read.session("child")).parent_turn_id == "t"


async def test_one_id_is_one_session_for_every_handle_and_host(log, target):
    await log.create_session("s", origin="api")
    async with turnlog.open(target) as other:
        for handle in (log, other, log.on_behalf_of("u1")):
            await handle.append("s", [user("hi")])
            thought = await handle.think("s", "hm", agent="a")
        assert (await other.read.session("s")).origin == "api"
        assert await other.read.transcript("s") == [user("hi")] * 3
    assert thought.thoughts == ["hm"] * 3


async def test_archiving_covers_the_family_and_keeps_everything(family):
    await family.archive("retry")
    for member in ("s", "retry", "child"):
        assert (await family.read.session(member)).archived
        for queue in (False, True):
            with pytest.raises(turnlog.Archived):
                await family.admit_turn(member, "t2", user("hi"), queue=queue)
    assert await family.read.transcript("s") == exchanges("t1")
    assert (await family.read.scratchpad("child", agent="a")).thoughts == ["hm"]
    await converse(family, "branch", "t2")

    await family.restore("s")
    await converse(family, "retry", "t2")


async def test_a_turn_under_way_can_finish_in_an_archived_session(log):
    await log.create_session("s")
    await log.admit_turn("s", "t", user("hi"))
    await log.archive("s")
    await log.append("s", [assistant("bye")], turn_id="t")
    assert (await log.finish_turn("s", "t")).created


async def test_deleting_covers_the_family_and_its_scratchpads_but_no_branch(family):
    before = await family.read.position()
    deletion = await family.delete("retry")
    assert set(deletion.sessions) == {"s", "retry", "child", "grandchild", "cousin", "unstored"}
    for session_id in deletion.sessions:
        with pytest.raises(turnlog.Deleted):
            await family.read.scratchpad(session_id, agent="a")
    assert await family.read.transcript("branch") == exchanges("t1")
    assert await family.read.at(before).transcript("s") == exchanges("t1")
    assert await family.delete("retry") == deletion.model_copy(update={"created": False})


async def test_deleting_a_child_covers_its_subtree_only(family):
    assert (await family.delete("child")).sessions == ("child", "grandchild")
    assert await family.read.children("s") == []
    assert [item.family_id for item in (await family.read.catalog()).items] == ["branch", "s"]


async def test_deleting_is_busy_while_any_covered_turn_runs_unless_forced(family):
    await family.admit_turn("grandchild", "t", user("one"))
    await family.admit_turn("grandchild", "q", user("two"), queue=True)
    before = await family.read.position()
    with pytest.raises(turnlog.Busy, match="force=True"):
        await family.delete("s")
    assert await family.read.position() == before

    await family.delete("s", force=True)
    ended = [e.data for e in await family.read.events(after=before) if e.name == "TurnEnded"]
    assert ended == [{"turn_id": "t", "status": "cancelled", "has_reason": True}]
    retracted = [e for e in await family.read.events(after=before) if e.name == "TurnRetracted"]
    assert [event.data for event in retracted] == [{"turn_id": "q"}]
    assert await family.read.recovery() == []


async def test_a_deleted_id_is_never_used_again(family, target):
    await family.delete("s")
    async with turnlog.open(target) as log:
        for late in (
            lambda: log.create_session("s", title="Lisbon", owner="u1"),
            lambda: log.create_session("unstored"),
            lambda: log.spawn_child("branch", "child"),
            lambda: log.spawn_child("s", "new"),
            lambda: log.branch("branch", "t1", "s"),
            lambda: log.admit_turn("s", "t1", user("ask t1")),
            lambda: log.append("s", [user("late")]),
            lambda: log.think("unstored", "late", agent="a", root_id="branch"),
            lambda: log.think("new", "late", agent="a", root_id="s"),
            lambda: log.restore("s"),
            lambda: log.read.transcript("s"),
            lambda: log.read.session("child"),
        ):
            with pytest.raises(turnlog.Deleted):
                await late()


async def test_nothing_is_created_or_cleaned_up_unasked(target):
    async with turnlog.open(target) as log:
        await log.create_session("empty")
        for command in (log.append("s", [user("hi")]), log.delete("s"), log.read.context("s")):
            with pytest.raises(turnlog.NotFound):
                await command
    async with turnlog.open(target) as log:
        assert [session.id for session in await log.read.sessions()] == ["empty"]
        assert await log.read.position() == 1
