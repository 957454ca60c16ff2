"""Creation operations, and the workspaces that they land in."""

import pytest
import trio

from tests.processes import PATIENCE
from tests.support import converse, user
from turnlog import Conflict, Deleted, InvalidInput, NotFound, NotReady
from turnlog.domain.values.ids import derive_id

SETTINGS = {"model": "m", "from_a_newer_client": [None, {"a": 1}]}


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
async def reserved(log, home):
    return await log.reserve_creation("op", home, settings=SETTINGS, title="New", owner="u1")


async def succeed(creation):
    pass


async def never(creation):
    pytest.fail("The start function must not run.")


async def members(log, directory):
    return [item.id for item in (await log.read.catalog(workspace=directory)).items]


async def until_waiting(log):
    with trio.fail_after(PATIENCE):
        while (await log.read.creation("op")).progress != "waiting_workspace":
            await trio.sleep(0.005)


async def test_each_operation_makes_one_session_however_often_it_is_repeated(log, home):
    answers, started = [], []
    for operation_id in ["a", "b", "c"] * 2:
        answers.append(await log.reserve_creation(operation_id, home))
        await log.run_creation(operation_id, started.append)
    assert [answer.created for answer in answers] == [True] * 3 + [False] * 3
    assert len({(answer.session_id, answer.topic_id) for answer in answers}) == 3
    assert [creation.id for creation in started] == ["a", "b", "c"]
    assert await members(log, home) == [creation.session_id for creation in reversed(started)]


async def test_from_starting_the_session_takes_input_and_no_turn_until_ready(log, home, reserved):
    session_id = reserved.session_id
    assert ((await log.read.creation("op")).phase, await members(log, home)) == ("reserved", [])

    async def start(creation):
        assert (creation.phase, creation.progress) == ("starting", "starting")
        assert (creation.settings, await members(log, home)) == (SETTINGS, [session_id])
        await log.save_input(session_id, {"text": "early"}, revision=0)
        with pytest.raises(NotReady):
            await log.admit_turn(session_id, "t", user("early"))
        assert (await log.run_creation("op", never)).phase == "starting"

    ready = await log.run_creation("op", start)
    assert (ready.phase, ready.progress, ready.details, ready.action) == ("ready", None, None, None)
    assert await log.read.creation(session_id) == ready
    assert (await log.read.input(session_id)).content == {"text": "early"}
    await converse(log, session_id, "t")
    await log.branch(session_id, "t", "b")
    await log.spawn_child(session_id, "c")
    for name in (session_id, "b", "c"):
        info = await log.read.session(name)
        assert (info.workspace, info.owner) == (str(home), "u1")


async def test_a_repeat_with_another_directory_or_settings_changes_nothing(log, home, reserved):
    before = await log.read.creation("op")
    for directory, settings in [(home / "other", SETTINGS), (home, {"model": "m"})]:
        with pytest.raises(Conflict):
            await log.reserve_creation("op", directory, settings=settings)
    assert not (await log.reserve_creation("op", f"{home}/")).created
    assert (await log.read.creation("op"), await log.read.workspaces()) == (before, [str(home)])


async def test_an_existing_empty_session_is_never_reused(log, reserved):
    await log.create_session(reserved.session_id)
    with pytest.raises(Conflict, match="already exists"):
        await log.run_creation("op", never)


async def test_an_operation_whose_session_id_is_taken_is_not_reserved(log, home):
    await log.create_session(derive_id("session", "op"))
    with pytest.raises(Conflict, match="already exists"):
        await log.reserve_creation("op", home)
    assert await log.read.recovery() == await log.read.workspaces() == []


async def test_a_failed_start_stays_visible_and_restarts_only_on_a_retry(log, reserved):
    async def fail(creation):
        await log.save_input(creation.session_id, {"text": "early"}, revision=0)
        raise OSError("no such model")

    failed = await log.run_creation("op", fail)
    assert (failed.phase, failed.failure) == ("failed", "start_failed")
    assert (failed.details["type"], failed.details["message"]) == ("OSError", "no such model")
    assert "in fail" in failed.details["traceback"]
    assert await log.run_creation("op", never) == failed
    [row] = await log.read.recovery()
    assert (row.kind, row.action) == ("failed_creation", failed.action)

    ready = await getattr(log, row.action)(row.facts["operation_id"], succeed)
    assert (ready.phase, ready.settings, ready.topic_id) == ("ready", SETTINGS, reserved.topic_id)
    assert (await log.read.input(reserved.session_id)).content == {"text": "early"}
    assert await log.read.recovery() == []


@pytest.mark.parametrize("moment", ["reserved", "starting"])
async def test_it_follows_the_survivor_of_a_merge(log, home, reserved, tmp_path, moment):
    await log.register_workspace(tmp_path)

    async def merge(_=None):
        await log.merge_workspace(home, into=tmp_path)

    if moment == "reserved":
        await merge()
    ready = await log.run_creation("op", merge)
    assert (ready.phase, ready.workspace) == ("ready", str(tmp_path))
    assert (await log.read.session(ready.session_id)).workspace == str(tmp_path)
    assert await members(log, tmp_path) == await members(log, home) == [ready.session_id]
    assert not (await log.reserve_creation("op", home)).created
    assert await log.read.workspaces() == [str(tmp_path)]


async def test_it_waits_for_a_directory_that_is_away_and_stores_no_progress(log, home, reserved):
    home.rmdir()
    async with trio.open_nursery() as nursery:
        nursery.start_soon(log.run_creation, "op", succeed)
        await until_waiting(log)
        assert (await log.read.creation("op")).phase == "starting"
        home.mkdir()
    assert (await log.read.creation("op")).phase == "ready"
    assert "waiting" not in repr(await log.read.events(bodies=True))


async def test_the_pauses_between_looks_for_the_directory_grow(log, home, reserved, monkeypatch):
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)
        if len(pauses) == 9:
            await log.remove_workspace(home)

    home.rmdir()
    monkeypatch.setattr(trio, "sleep", sleep)
    assert (await log.run_creation("op", never)).failure == "workspace_removed"
    assert pauses == [0.05, 0.1, 0.2, 0.4, 0.8, 1.6, 3.2, 5, 5]


async def test_a_removed_workspace_fails_it_and_no_repeat_registers_it_again(log, home, reserved):
    failed = await log.run_creation("op", lambda _: log.remove_workspace(home))
    assert (failed.failure, failed.action) == ("workspace_removed", "register_workspace")
    await log.reserve_creation("op", home)
    assert await log.retry_creation("op", never) == failed
    await log.reserve_creation("later", home)
    assert (await log.read.creation("later")).failure == "workspace_removed"
    assert await log.read.workspaces() == []

    row, _ = await log.read.recovery()
    await getattr(log, row.action)(row.facts["directory"])
    assert [row.action for row in await log.read.recovery()] == ["retry_creation"] * 2
    assert (await log.retry_creation("op", succeed)).phase == "ready"


@pytest.mark.parametrize("command", ["archive", "delete"])
async def test_a_session_put_away_meanwhile_is_never_revived(log, reserved, command):
    failed = await log.run_creation("op", lambda c: getattr(log, command)(c.session_id))
    assert (failed.failure, failed.action) == ("creation_cancelled", "dismiss_creation")
    if command == "archive":
        await log.restore(reserved.session_id)
    assert await log.retry_creation("op", never) == failed
    with pytest.raises(NotReady if command == "archive" else Deleted):
        await log.admit_turn(reserved.session_id, "t", user("hello"))
    [row] = await log.read.recovery()
    await getattr(log, row.action)(row.facts["operation_id"])
    assert (await log.read.recovery(), await log.read.creation("op")) == ([], failed)


async def test_restoring_a_session_while_it_starts_does_not_undo_its_archiving(log, reserved):
    async def start(creation):
        await log.archive(creation.session_id)
        await log.restore(creation.session_id)

    assert (await log.run_creation("op", start)).failure == "creation_cancelled"


@pytest.mark.parametrize("command", ["delete", "purge"])
async def test_deleting_a_session_cancels_its_creation_at_once(log, reserved, command):
    async def start(creation):
        await getattr(log, command)(creation.session_id)
        meanwhile.append((await log.read.creation("op")).failure)

    meanwhile = []
    await log.run_creation("op", start)
    assert meanwhile == ["creation_cancelled"]


@pytest.mark.parametrize("dismissed", [False, True])
async def test_deleting_the_session_of_a_failed_creation_offers_no_retry(log, reserved, dismissed):
    await log.run_creation("op", lambda _: 1 / 0)
    if dismissed:
        await log.dismiss_creation("op")
    await log.delete(reserved.session_id)
    assert (await log.read.creation("op")).failure == "creation_cancelled"
    actions = [row.action for row in await log.read.recovery()]
    assert actions == ([] if dismissed else ["dismiss_creation"])


async def test_registering_a_merged_directory_brings_back_its_survivor(log, home, tmp_path):
    for directory in (home, tmp_path):
        await log.register_workspace(directory)
    await log.merge_workspace(home, into=tmp_path)
    await log.remove_workspace(tmp_path)
    await log.reserve_creation("op", home)
    await log.register_workspace(home)
    assert await log.read.workspaces() == [str(tmp_path)]
    assert (await log.retry_creation("op", succeed)).workspace == str(tmp_path)


async def test_a_cancelled_run_is_left_for_anyone_to_resume(log, reserved):
    async def hang(creation):
        scope.cancel()
        await trio.sleep_forever()

    with trio.CancelScope() as scope:
        await log.run_creation("op", hang)
    [row] = await log.read.recovery()
    assert row.kind == "unfinished_creation"
    assert (await getattr(log, row.action)(row.facts["operation_id"], succeed)).phase == "ready"


async def test_a_late_completion_does_not_overtake_a_newer_conversation(log, home, reserved):
    async def overtaken(creation):
        await log.reserve_creation("newer", home)
        await log.run_creation("newer", succeed)

    await log.run_creation("op", overtaken)
    newer = await log.read.creation("newer")
    assert await members(log, home) == [newer.session_id, reserved.session_id]


async def test_mistaken_requests_are_refused(log, home, reserved, tmp_path):
    await log.register_workspace(tmp_path / "merged")
    await log.merge_workspace(tmp_path / "merged", into=home)
    for request, refusal in [
        (lambda: log.run_creation("absent", never), NotFound),
        (lambda: log.read.creation("absent"), NotFound),
        (lambda: log.run_creation("op", None), InvalidInput),
        (lambda: log.dismiss_creation("op"), Conflict),
        (lambda: log.reserve_creation("new", ""), InvalidInput),
        (lambda: log.register_workspace("a\0b"), InvalidInput),
        (lambda: log.merge_workspace(home, into=tmp_path), NotFound),
        (lambda: log.remove_workspace(tmp_path), NotFound),
        (lambda: log.remove_workspace(tmp_path / "merged"), Conflict),
    ]:
        with pytest.raises(refusal):
            await request()
    assert not (await log.merge_workspace(home, into=tmp_path / "merged")).created
    assert await log.read.workspaces() == [str(home)]
