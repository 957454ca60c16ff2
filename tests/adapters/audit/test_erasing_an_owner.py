"""Exporting and erasing all of one owner's text, expiry, and holds."""

import io
import json
from datetime import UTC, datetime

import pytest

import turnlog
from tests.adapters.audit.traces import stored_bytes
from tests.processes import HostProcess
from tests.support import assistant, converse, is_postgres, sql, system, user
from turnlog.adapters.sql import erasure
from turnlog.adapters.sql.tables import DERIVED, PRIMARY, snapshots

HOLD_TEXT = {"turnlog_bodies", "turnlog_deltas", "turnlog_unsent"}
HOLD_ONLY_IDS_AND_NUMBERS = {
    f"turnlog_{name}"
    for name in (
        *("annotations", "copies", "creations", "events", "families", "head", "holds", "leases"),
        *("messages", "request_texts", "requests", "segments", "sessions", "snapshots", "spans"),
        *("state", "submissions", "summaries", "system_messages", "tags", "thoughts", "turns"),
        *("unfinished", "usage", "usage_additions", "versions", "workspaces"),
    )
}
HOLD_ONLY_IDS_AND_NUMBERS |= {"turnlog_receipts", "turnlog_typed_times", "turnlog_assignments"}


class Marks(list):
    """Makes texts that are easy to find, and remembers them."""

    def __call__(self):
        self.append(f"zqmark{len(self):04}x")
        return self[-1]

    def found_in(self, data):
        return [mark for mark in self if mark.encode() in data]


async def write_every_kind_of_text(log, session_id, mark):
    await log.create_session(session_id, title=mark(), metadata={"a": mark()})
    await log.update_session(session_id, title=mark())
    await log.save_transcript(session_id, [system(mark())])
    await log.save_transcript(session_id, [system("To be redacted")])
    async with log.turn(session_id, "t1", user(mark()), notes={"a": mark()}) as turn:
        await log.record_request(session_id, [system(mark())], settings={"a": mark()})
        await log.append(session_id, [assistant(mark()), assistant(mark())])
        await log.rewind(session_id, 1)
        await turn.emit(mark())
        turn.usage = {"a": mark()}
        await log.cancel_turn(session_id, "t1", reason=mark())
    await log.annotate(session_id, (await log.read.entries(session_id))[1].id, {"b": mark()})
    await log.redact(
        session_id, (await log.read.entries(session_id))[0].id, replacement=system(mark())
    )
    await log.compact(
        session_id, user(mark()), through_turn="t1", baseline=await log.read.baseline(session_id)
    )
    await log.put_state(session_id, {"a": mark()})
    await log.put_state(session_id, {"a": mark()})
    await log.spawn_child(session_id, f"{session_id} child", title=mark())
    await log.think(f"{session_id} unstored", mark(), agent="a", root_id=session_id)
    await log.save_transcript(session_id, [user(mark())])


async def fill(log):
    mark, own = Marks(), log.for_owner("u1")
    for session_id in ("live", "deleted", "archived"):
        await write_every_kind_of_text(own, session_id, mark)
    await own.branch("deleted", "t1", "branch")
    await own.append("branch", [user(mark())])
    await own.delete("deleted")
    await own.archive("archived")
    await own.copy_for_retry("live", "t1", "draft", message=user("bound"))
    for revision in (0, 0):
        await own.save_input("live", {"text": mark()}, revision=revision)
    await own.admit_turn("live", "running", user(mark()))
    await own.emit("live", "running", {"progress": mark()})
    await own.admit_turn("live", "queued", user(mark()), queue=True)
    await own.pause_turn("live", "running")
    await own.reserve_creation("never started", "/", title=mark(), settings={"a": mark()})
    await log.create_session("other", title="Not theirs", owner="u2")
    await converse(log, "other", "t")
    await log.save_input("other", {"text": "typed"}, revision=0)
    return mark


async def others(read):
    return await read.session("other"), await read.entries("other"), await read.input("other")


async def test_every_table_is_known_to_hold_text_or_none(log, target):
    mark = await fill(log)
    names = {table.name for table in (*PRIMARY, *DERIVED, snapshots)}
    with_text = {
        n for n in names if mark.found_in(repr(sql(target, f"SELECT * FROM {n}")).encode())
    }

    assert with_text == HOLD_TEXT
    assert names == HOLD_TEXT | HOLD_ONLY_IDS_AND_NUMBERS, "Write a mark into the new table too."


async def test_an_export_has_all_of_an_owners_text_and_a_purge_leaves_none(log, target):
    mark, file = await fill(log), io.BytesIO()
    seal, before = await log.read.seal(), await others(log.read)

    lines = await log.read.export_owner("u1", file)
    purged = await log.purge_owner("u1")

    assert mark.found_in(file.getvalue()) == mark and b"theirs" not in file.getvalue()
    assert len([json.loads(line) for line in file.getvalue().splitlines()]) == lines
    assert {"live", "deleted", "archived", "branch", "draft", "live child"} < set(purged.sessions)
    assert mark.found_in(stored_bytes(target)) == []
    assert await others(log.read) == before
    assert (await log.read.verify(seal=seal)).ok
    assert await log.read.sessions(owner="u1", deleted=True) == await log.read.recovery() == []
    assert not (await log.purge_owner("u1")).created


async def purge_until(test, target, commits):
    def stand_still(*_):
        test.send()
        test.receive()

    async with turnlog.open(target) as log:
        test.send((list(await fill(log)), await log.read.seal()))
        left = iter(range(commits))
        log._engine.host.observers.append(lambda _: next(left, None) is None and stand_still())
        erasure.scrub = stand_still
        await log.purge_owner("u1")


@pytest.mark.parametrize("commits", [0, 2, 99])
def test_a_repeat_finishes_an_erasure_that_was_killed_midway(target, commits):
    with HostProcess(purge_until, target, commits) as host:
        marks, seal = host.receive()
        host.receive()
    assert Marks(marks).found_in(stored_bytes(target)) or (commits == 99 and is_postgres(target))

    with turnlog.open_blocking(target) as log:
        log.purge_owner("u1")

        assert Marks(marks).found_in(stored_bytes(target)) == []
        assert log.read.verify(seal=seal).ok


async def aged(log, session_id, year):
    batch = log.batch().at(datetime(year, 1, 1, tzinfo=UTC))
    batch.create_session(session_id, owner="u1", title=f"title of {session_id}")
    batch.record(session_id, [user(f"text of {session_id}")], turn_id="t")
    await log.commit(batch)


async def test_expiry_purges_what_is_idle_deleted_or_not_and_skips_what_is_held(log):
    for session_id, year in (("old", 2001), ("deleted", 2002), ("held", 2003), ("recent", 2020)):
        await aged(log, session_id, year)
    await log.delete("deleted")
    await log.hold("held")
    before, position = datetime(2010, 1, 1, tzinfo=UTC), await log.read.position()

    rehearsed = await log.expire(before=before, dry_run=True)
    assert await log.read.position() == position
    done = await log.expire(before=before)

    for outcome in (rehearsed, done):
        assert (outcome.sessions, outcome.held) == (("deleted", "old"), ("held",))
    await log.release("held")
    assert (await log.expire(before=before)).sessions == ("held",)
    assert [row.id for row in (await log.read.catalog()).items] == ["recent"]


async def test_a_dry_run_counts_the_recovery_branches_that_go_with_their_source(log):
    branches = {}
    for session_id in ("old", "held", "kept", "deleted"):
        await aged(log, session_id, 2001)
        branches[session_id] = (await log.save_transcript(session_id, [user("Other")])).branch_id
    await log.hold(branches["held"])
    await log.keep_branch(branches["kept"])
    await log.delete("deleted")
    due = tuple(sorted(["deleted", "kept", "old", branches["deleted"], branches["old"]]))
    before = datetime(2010, 1, 1, tzinfo=UTC)

    for dry_run in (True, False):
        outcome = await log.expire(before=before, dry_run=dry_run)
        assert (outcome.sessions, outcome.held) == (due, ("held",))


async def test_a_hold_keeps_all_that_a_family_includes_until_it_is_released(log, target):
    await aged(log, "source", 2001)
    await log.branch("source", "t", "held")
    await log.hold("held")
    [entry] = await log.read.entries("source")

    for erase in (log.purge("held"), log.redact("source", entry.id)):
        with pytest.raises(turnlog.Held):
            await erase
    assert (await log.purge_owner("u1")).held == ("held",)
    assert await log.read.entries("held") == [entry]
    assert (await log.read.session("held")).title == "title of source"

    await log.release("held")
    await log.purge_owner("u1")
    assert b"of source" not in stored_bytes(target)


@pytest.mark.parametrize("erase", ["purge", "expire", "redact"])
async def test_a_hold_placed_while_an_erasure_is_being_decided_wins(log, target, erase):
    await aged(log, "s", 2001)
    [entry], database = await log.read.entries("s"), log._engine.host.database
    commit = database.commit

    with turnlog.open_blocking(target) as other:

        def hold_first(changes):
            database.commit = commit
            other.hold("s")
            return commit(changes)

        database.commit = hold_first
        if erase == "expire":
            assert (await log.expire(before=datetime.now(UTC))).held == ("s",)
        else:
            with pytest.raises(turnlog.Held):
                await (log.purge("s") if erase == "purge" else log.redact("s", entry.id))

    assert await log.read.entries("s") == [entry]


async def test_a_title_that_a_hold_kept_goes_with_the_copy_whichever_version_gave_it(log, target):
    await aged(log, "source", 2001)
    await log.retry("source", "t", "version")
    await log.update_session("version", title="a private title")
    await log.branch("source", "t", "held")
    await log.hold("held")
    await log.purge("source", force=True)
    await log.release("held")

    await log.purge("held")

    assert b"a private title" not in stored_bytes(target)
