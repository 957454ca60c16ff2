"""Rows that need no crash. Those that do are tested with real processes, under `hosts`."""

import turnlog
from tests.hosts.staging import recovery_table
from tests.support import call, converse, result, user


async def unknown_calls(log):
    return [row.facts["call_id"] for row in await log.read.recovery()]


async def test_a_call_is_unknown_once_its_turn_has_ended_badly_until_it_is_settled(log):
    await log.create_session("s")
    await log.admit_turn("s", "t", user("hi"))
    await log.append("s", [call("a", "b", "c"), result("a"), call("d")])
    assert await unknown_calls(log) == []
    await log.finish_turn("s", "t", status="cancelled")
    assert await unknown_calls(log) == ["b", "c", "d"]

    await log.rewind("s", 1)
    assert await unknown_calls(log) == ["b", "c"]
    await log.append("s", [result("b")])
    assert await unknown_calls(log) == ["c"]
    assert (await log.dismiss_call("s", "c")).created
    assert not (await log.dismiss_call("s", "c")).created
    assert await unknown_calls(log) == []


async def test_a_later_call_with_the_same_id_does_not_settle_an_earlier_one(log):
    await log.create_session("s")
    await log.admit_turn("s", "t1", user("hi"))
    await log.append("s", [call("same")])
    await log.finish_turn("s", "t1", status="failed")
    await log.admit_turn("s", "t2", user("again"))
    await log.append("s", [call("same"), result("same"), call("structured_output")])
    await log.finish_turn("s", "t2")
    assert [row.facts for row in await log.read.recovery()] == [
        {"call_id": "same", "turn_id": "t1"}
    ]


async def test_each_row_leaves_by_its_own_action_and_a_rebuild_changes_none(log, tmp_path):
    async def fail(creation):
        raise RuntimeError("no runtime")

    async def succeed(creation):
        pass

    await log.create_session("s")
    await converse(log, "s", "t")
    await log.copy_for_retry("s", "t", "draft")
    await log.save_transcript("s", [user("another history")])
    await log.reserve_creation("op", tmp_path)
    await log.run_creation("op", fail)
    for text in ("mine", "theirs"):
        await log.save_input("s", {"text": text}, revision=0)

    rows = await log.read.recovery()
    await log.rebuild()
    assert await log.read.recovery() == rows
    assert [(row.kind, row.action) for row in rows] == [
        ("draft_copy", "abandon_copy"),
        ("recovery_branch", "keep_branch"),
        ("failed_creation", "retry_creation"),
        ("input_conflict", "restore_input"),
    ]

    draft, branch, creation, conflict = rows
    await log.abandon_copy(draft.facts["target_id"])
    await log.keep_branch(branch.facts["branch_id"])
    await log.retry_creation(creation.facts["operation_id"], succeed)
    await log.discard_input("s", conflict.facts["conflict_id"])
    assert await log.read.recovery() == []


async def test_a_stalled_queue_is_one_row_until_its_last_turn_is_retracted(target):
    async with turnlog.open(target) as log:
        await log.create_session("s")
        for turn_id in ("t", "q1", "q2"):
            await log.admit_turn("s", turn_id, user(turn_id), queue=True)
        assert await log.read.recovery() == []
    async with turnlog.open(target) as log:
        for turn_id in ("q1", "q2"):
            assert [row.facts for row in await log.read.recovery()] == [{"turn_id": turn_id}]
            await log.retract_turn("s", turn_id)
        assert await recovery_table(log) == []


def test_every_action_is_a_method_of_the_log():
    assert [action for action in turnlog.NextAction if not hasattr(turnlog.Log, action)] == []


async def test_an_unknown_call_stays_unknown_through_a_rewrite_that_keeps_it(log):
    await log.create_session("s")
    await log.admit_turn("s", "t", user("card 4111"))
    await log.append("s", [call("pay", "mail", "note")])
    await log.finish_turn("s", "t", status="failed")
    await log.dismiss_call("s", "note")

    for lead in ([user("card [redacted]")], []):
        rewritten = [*lead, call("pay", "mail", "note"), result("mail")]
        baseline = await log.read.baseline("s")
        await log.save_transcript("s", rewritten, baseline=baseline, rewrite=True)
        assert await unknown_calls(log) == ["pay"]
