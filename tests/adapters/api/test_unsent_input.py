"""Unsent input, its conflict copies, and when it needs a review."""

import io

import pytest

import turnlog
from tests.support import assistant, call, converse, exchanges, result, sql, user
from turnlog import Conflict, Deleted, InvalidInput, NotFound

TYPED = {"text": "half a thought"}


@pytest.fixture
async def s(log):
    """The log, with a session "s" of one turn whose input is `TYPED`, at revision 1."""
    await log.create_session("s")
    await converse(log, "s", "t1")
    await log.save_input("s", TYPED, revision=0)
    return log


async def conflicts(log):
    return [copy.content for copy in (await log.read.input("s")).conflicts]


async def test_input_is_any_object_and_its_revision_only_rises(log, tmp_path):
    await log.create_session("s")
    blank = await log.read.input("s")
    assert (blank.content, blank.revision, blank.needs_review) == (None, 0, False)
    (tmp_path / "there").write_text("attached")
    files = [str(tmp_path / "there"), str(tmp_path / "missing")]
    contents = [{"text": "a\0\ud800", "files": files, "mode": None}, None, {}]
    for revision, content in enumerate(contents):
        saved = await log.save_input("s", content, revision=revision)
        now = await log.read.input("s")
        assert (saved.saved, saved.revision, now.revision) == (True, revision + 1, revision + 1)
        assert now.content == content
    assert (tmp_path / "there").read_text() == "attached"
    with pytest.raises(InvalidInput, match="content"):
        await log.save_input("s", "plain text", revision=3)
    with pytest.raises(NotFound):
        await log.save_input("absent", TYPED, revision=0)


async def test_unsent_text_is_in_no_event_audit_or_context(s):
    await s.save_input("s", {"text": "half a stale thought"}, revision=0)
    await s.begin_submission("s", "m", revision=1)
    exported = io.BytesIO()
    await s.read.export(exported)
    assert b"half a" not in exported.getvalue()
    assert "half a" not in repr(await s.read.events(bodies=True))
    assert await s.read.context("s") == exchanges("t1")
    with pytest.raises(InvalidInput):
        await s.read.at(await s.read.position()).input("s")


async def test_rebuilds_backups_and_exports_on_request_keep_it(s, tmp_path):
    await s.save_input("s", {"text": "stale"}, revision=0)
    await s.begin_submission("s", "m", revision=1)
    before, exported = await s.read.input("s"), io.BytesIO()
    await s.rebuild()
    assert await s.read.input("s") == before
    await s.read.backup(tmp_path / "backup.db")
    await s.read.export(exported, inputs=True)
    turnlog.restore_log(tmp_path / "restored.db", io.BytesIO(exported.getvalue()))
    for name in ("backup.db", "restored.db"):
        with turnlog.open_reader(tmp_path / name) as reader:
            kept = reader.input("s")
        assert (kept.content, kept.revision, kept.conflicts) == (TYPED, 1, before.conflicts)
        assert kept.submission.content == TYPED


async def test_a_stale_save_is_kept_to_inspect_restore_or_discard(s):
    stale = await s.save_input("s", {"text": "other"}, revision=0)
    assert (stale.saved, stale.revision) == (False, 1)
    assert ((await s.read.input("s")).content, await conflicts(s)) == (TYPED, [{"text": "other"}])
    [row] = await s.read.recovery()
    assert (row.kind, row.facts) == ("input_conflict", {"conflict_id": stale.conflict_id})

    restored = await getattr(s, row.action)(row.session_id, **row.facts)
    assert not (await s.restore_input("s", stale.conflict_id)).created
    now = await s.read.input("s")
    assert (now.content, now.revision, await conflicts(s)) == ({"text": "other"}, 2, [TYPED])

    assert (await s.discard_input("s", restored.conflict_id)).created
    assert not (await s.discard_input("s", "current")).created
    assert (await conflicts(s), await s.read.recovery()) == ([], [])
    with pytest.raises(NotFound):
        await s.restore_input("s", restored.conflict_id)


async def test_the_last_32_saves_are_remembered_and_a_restore_counts_as_one(s):
    copies = [(await s.save_input("s", {"text": n}, revision=0)).conflict_id for n in range(33)]
    for conflict_id in copies[:31]:
        await s.restore_input("s", conflict_id)
    assert (await s.save_input("s", TYPED, revision=0)).saved

    await s.restore_input("s", copies[31])
    assert not (await s.save_input("s", TYPED, revision=0)).saved
    again = await s.restore_input("s", copies[0])
    assert (again.created, again.revision) == (False, 2)

    await s.restore_input("s", copies[32])
    with pytest.raises(NotFound):
        await s.restore_input("s", copies[0])


async def test_a_repeat_is_never_taken_for_a_reused_key_as_the_key_is_forgotten(s):
    first = await s.save_input("s", {"text": "stale"}, revision=0, key="k")
    for revision in range(1, 100):
        await s.save_input("s", {"text": revision}, revision=revision)
        again = await s.save_input("s", {"text": "stale"}, revision=0, key="k")
        assert (again.created, again.conflict_id) == (False, first.conflict_id)


async def test_repeating_a_save_is_no_conflict_even_after_later_saves(s):
    await s.save_input("s", {"text": "later"}, revision=1)
    again = await s.save_input("s", TYPED, revision=0)
    assert (again.saved, again.created, again.revision) == (True, False, 1)
    for _ in range(2):
        await s.save_input("s", {"text": "stale"}, revision=0)
    assert (await s.read.input("s")).content == {"text": "later"}
    assert await conflicts(s) == [{"text": "stale"}]


async def rewrite(log, messages):
    baseline = await log.read.baseline("s")
    saved = await log.save_transcript("s", messages, baseline=baseline, rewrite=True)
    assert saved.outcome == "rewritten"


async def test_any_change_to_the_users_messages_calls_for_a_review(s):
    batch = s.batch()
    batch.record("s", [user("imported")], turn_id="imported")
    for change in [
        lambda: s.append("s", [user("appended")]),
        lambda: s.rewind("s", 1),
        lambda: s.save_transcript("s", exchanges("t1", "saved")),
        lambda: rewrite(s, exchanges("t1", "rewritten")),
        lambda: s.commit(batch),
        lambda: s.admit_turn("s", "t2", user("admitted")),
        lambda: s.admit_turn("s", "t3", user("queued"), queue=True),
    ]:
        assert not (await s.read.input("s")).needs_review
        await change()
        assert (await s.read.input("s")).needs_review
        await s.acknowledge_input("s", revision=1)


async def test_it_cannot_be_sent_until_the_review_is_acknowledged(s):
    await converse(s, "s", "t2")
    await s.save_input("s", {"text": "typing on"}, revision=1)
    with pytest.raises(Conflict, match="acknowledge_input"):
        await s.begin_submission("s", "m", revision=2)
    with pytest.raises(Conflict, match="revision 2"):
        await s.acknowledge_input("s", revision=1)
    await s.acknowledge_input("s", revision=2)
    assert (await s.begin_submission("s", "m", revision=2)).created


async def test_output_settings_and_empty_input_call_for_no_review(s):
    results = user([{"type": "tool_result", "tool_use_id": "b", "content": "done"}])
    await s.append("s", [call("a"), result("a"), results, assistant("more")])
    await s.rewind("s", 4)
    await s.update_session("s", title="New", metadata={"model": "other"})
    await s.compact("s", user("summary"), through_turn="t1")
    await rewrite(s, [assistant("a greeting"), user("ask t1"), assistant("shortened")])
    assert not (await s.read.input("s")).needs_review
    await s.save_input("s", {"text": "", "files": []}, revision=1)
    await converse(s, "s", "t2")
    assert not (await s.read.input("s")).needs_review
    await s.save_input("s", TYPED, revision=2)
    assert not (await s.read.input("s")).needs_review


async def needs_review_once_restored(log, conflict_id):
    await log.restore_input("s", conflict_id)
    return (await log.read.input("s")).needs_review


async def send(log, revision):
    await log.begin_submission("s", "m", revision=revision)
    await log.admit_turn("s", "sent", user("sent"), message_id="m")


async def test_a_copy_from_before_a_user_message_cannot_be_restored_and_sent_unreviewed(s):
    stale = await s.save_input("s", {"text": "stale"}, revision=0)
    await send(s, revision=1)
    assert await needs_review_once_restored(s, stale.conflict_id)
    with pytest.raises(Conflict, match="acknowledge_input"):
        await s.begin_submission("s", "m2", revision=3)


async def test_a_copy_that_missed_no_user_message_needs_no_review(s):
    for revision in range(1, 40):
        await s.save_input("s", {"text": revision}, revision=revision)
    stale = await s.save_input("s", {"text": "stale"}, revision=0)
    await rewrite(s, [assistant("a greeting"), user("ask t1"), assistant("shortened")])
    later = await s.save_input("s", {"text": "later"}, revision=1)
    assert not await needs_review_once_restored(s, stale.conflict_id)
    assert not await needs_review_once_restored(s, later.conflict_id)


async def test_a_stale_save_needs_a_review_of_what_was_sent_since_it_fell_behind(s):
    await send(s, revision=1)
    await s.save_input("s", {"text": "the next question"}, revision=2)
    for revision, missed_it in [(2, False), (1, True), (0, True), (99, True)]:
        stale = await s.save_input("s", {"text": "stale"}, revision=revision)
        assert await needs_review_once_restored(s, stale.conflict_id) == missed_it


async def test_a_review_that_is_due_goes_with_its_text_when_texts_are_swapped(s):
    old = await s.save_input("s", {"text": "old"}, revision=0)
    await converse(s, "s", "t2")
    await s.acknowledge_input("s", revision=1)
    reviewed = await s.restore_input("s", old.conflict_id)
    assert (await s.read.input("s")).needs_review
    unreviewed = await s.restore_input("s", reviewed.conflict_id)
    assert not (await s.read.input("s")).needs_review
    assert await needs_review_once_restored(s, unreviewed.conflict_id)


@pytest.mark.parametrize("meanwhile", [user("more"), assistant("more")], ids=["user", "assistant"])
async def test_rejected_text_needs_a_review_only_of_user_messages_since_it_was_sent(s, meanwhile):
    await s.begin_submission("s", "m", revision=1)
    await s.save_input("s", None, revision=1)
    await s.append("s", [meanwhile])
    await s.settle_submission("s", "m", accepted=False)
    [copy] = (await s.read.input("s")).conflicts
    assert await needs_review_once_restored(s, copy.id) == (meanwhile["role"] == "user")


async def test_the_inputs_own_receipt_calls_for_a_review_of_its_conflict_copies(s):
    stale = await s.save_input("s", {"text": "stale"}, revision=0)
    await s.begin_submission("s", "m", revision=1)
    await s.save_input("s", {"text": "typing on"}, revision=1)
    await s.settle_submission("s", "m", accepted=True)
    assert not (await s.read.input("s")).needs_review
    assert await needs_review_once_restored(s, stale.conflict_id)


async def test_archiving_keeps_input_and_deleting_clears_it_for_good(s, target):
    await s.save_input("s", {"text": "stale"}, revision=0)
    await s.begin_submission("s", "m", revision=1)
    await s.archive("s")
    assert (await s.read.input("s")).content == TYPED
    await s.delete("s")
    for revision in (0, 1):
        with pytest.raises(Deleted):
            await s.save_input("s", {"text": "late"}, revision=revision)
    with pytest.raises(Deleted):
        await s.read.input("s")
    assert sql(target, "SELECT * FROM turnlog_unsent") == []
    assert (await s.read.recovery(), await s.read.sessions()) == ([], [])


async def test_a_refused_deletion_keeps_it(s):
    await s.admit_turn("s", "t2", user("running"))
    with pytest.raises(turnlog.Busy):
        await s.delete("s")
    assert (await s.read.input("s")).content == TYPED
