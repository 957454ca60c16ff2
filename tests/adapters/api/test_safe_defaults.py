"""What a program gets when it sets no option, and its calls arrive late or twice."""

from datetime import UTC, datetime

import pytest
import trio

import turnlog
from tests.support import assistant, call, converse, result, user


@pytest.fixture
async def chat(log):
    await log.create_session("s", owner="ana")
    await converse(log, "s", "t0")
    return log


async def test_a_late_repeat_of_a_release_leaves_a_newer_hold(chat):
    await chat.release("s", key="k")
    await chat.hold("s")
    assert not (await chat.release("s", key="k")).created
    assert (await chat.read.session("s")).held
    assert [item.id for item in (await chat.read.catalog(held=True)).items] == ["s"]
    assert not (await chat.read.catalog(held=False)).items
    with pytest.raises(turnlog.Held):
        await chat.purge("s")


async def test_a_key_that_changed_nothing_is_compared_and_survives_a_move(chat, tmp_path):
    await chat.update_session("s", tags=[], key="k")
    with pytest.raises(turnlog.Conflict):
        await chat.update_session("s", tags=["other"], key="k")
    await chat.update_session("s", tags=["new"])
    await chat.read.backup(tmp_path / "copy.db")
    with (tmp_path / "export").open("wb") as file:
        await chat.read.export(file)
    with (tmp_path / "export").open("rb") as file:
        turnlog.restore_log(tmp_path / "restored.db", file)
    for name in ("copy.db", "restored.db"):
        async with turnlog.open(tmp_path / name) as moved:
            assert not (await moved.update_session("s", tags=[], key="k")).created


async def test_a_batch_recognises_its_own_repeat(chat):
    async def send():
        batch = chat.batch()
        batch.update_session("s", tags=[])
        batch.append("s", [user("once")])
        await chat.commit(batch, key="k")

    await send()
    await chat.update_session("s", tags=["pinned"])
    await send()
    assert (await chat.read.transcript("s")).count(user("once")) == 1
    assert (await chat.read.catalog()).items[0].tags == ("pinned",)


async def test_a_repeat_is_compared_on_its_notes(chat):
    await chat.append("s", [user("x")], notes=[{"a": 1}], key="k")
    assert not (await chat.append("s", [user("x")], notes=[{"a": 1}], key="k")).created
    for notes in ([{"a": 2}], None):
        with pytest.raises(turnlog.Conflict):
            await chat.append("s", [user("x")], notes=notes, key="k")


async def test_a_late_repeat_of_an_owners_erasure_spares_newer_work(chat):
    assert (await chat.purge_owner("ana", key="k")).sessions == ("s",)
    await chat.create_session("new", owner="ana")
    assert not (await chat.purge_owner("ana", key="k")).created
    assert await chat.read.transcript("new") == []


async def test_shown_text_stays_ahead_of_a_reply_that_only_calls(chat):
    async with chat.turn("s", "t", user("Weather?")) as turn:
        await turn.emit("Let me look.")
        for _ in range(2):
            await chat.append("s", [call("c")], key="k")
        await chat.append("s", [result("c")])
    expected = [assistant("Let me look."), call("c"), result("c")]
    assert (await chat.read.context("s"))[3:] == expected


async def test_shown_text_outlasts_a_rewrite_of_earlier_messages(chat):
    async with chat.turn("s", "t", user("Weather?")) as turn:
        await chat.append("s", [call("a"), result("a"), call("b"), result("b")])
        await turn.emit("It is ")
        baseline, messages = await chat.read.baseline("s"), await chat.read.transcript("s")
        messages[4]["content"] = "trimmed"
        await chat.save_transcript("s", messages, baseline=baseline, rewrite=True)
        await turn.emit("sunny.")
    assert (await chat.read.transcript("s"))[-1] == assistant("It is sunny.")


async def test_emitted_text_keeps_to_the_size_of_a_message(target):
    async with turnlog.open(target, limits=turnlog.Limits(message_bytes=200)) as log:
        await log.create_session("s")
        async with log.turn("s", "t", user("Go")) as turn:
            await turn.emit("x" * 150)
            with pytest.raises(turnlog.LimitExceeded):
                await turn.emit("x" * 150)
        assert (await log.read.transcript("s"))[-1] == assistant("x" * 150)


async def test_an_approval_answers_one_pause(chat):
    await chat.admit_turn("s", "t", user("Send both"))
    await chat.pause_turn("s", "t")
    await chat.resume_turn("s", "t")
    await chat.pause_turn("s", "t")
    with pytest.raises(turnlog.Conflict, match="`pause`"):
        await chat.resume_turn("s", "t")
    assert (await chat.resume_turn("s", "t", pause=2)).created


ENDINGS = {
    "finish": lambda log: log.finish_turn("s", "t"),
    "delete": lambda log: log.delete("s", force=True),
    "purge": lambda log: log.purge_owner("ana"),
}


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("elsewhere", [False, True])
async def test_whatever_ends_a_turn_stops_its_block(chat, target, ending, elsewhere):
    async with turnlog.open(target) as other, trio.open_nursery() as nursery:
        with trio.fail_after(20):
            async with chat.turn("s", "t", user("Go")) as turn:
                nursery.start_soon(ENDINGS[ending], other if elsewhere else chat)
                await trio.sleep_forever()
    assert turn.status == ("completed" if ending == "finish" else "cancelled")


async def test_a_block_that_finishes_its_own_turn_goes_on(chat):
    async with chat.turn("s", "t", user("Go")):
        await chat.finish_turn("s", "t")
        await chat.append("s", [user("after")])
    assert (await chat.read.transcript("s"))[-1] == user("after")


@pytest.mark.parametrize("next_turn", [False, True])
async def test_an_end_that_the_database_missed_is_committed_later(chat, monkeypatch, next_turn):
    def away(_):
        raise turnlog.Unavailable("The database is away.")

    with pytest.raises(turnlog.Unavailable):
        async with chat.turn("s", "t", user("Go")) as turn:
            await turn.emit("Done.")
            monkeypatch.setattr(chat._engine.host.database, "commit", away)
    monkeypatch.undo()
    if next_turn:
        await chat.admit_turn("s", "next", user("More"))
    with trio.fail_after(20):
        while (await chat.read.turn("s", "t")).status != "completed":
            await trio.sleep(0.05)
    assert (await chat.read.transcript("s"))[3] == assistant("Done.")


async def test_a_reason_is_a_sentence_with_a_code(chat):
    with pytest.raises(KeyError):
        async with chat.turn("s", "t", user("Go")):
            raise KeyError("private")
    turn = await chat.read.turn("s", "t")
    assert (turn.reason, turn.code, turn.error) == ("It failed with an error.", "error", "KeyError")


async def test_expiry_spares_what_is_in_use(log):
    for name in ("idle", "running", "waiting", "state", "notes", "thought", "typing"):
        await log.create_session(name)
        await converse(log, name, "t0")
    for name in ("running", "waiting"):
        await log.admit_turn(name, "t", user("Go"))
    await log.pause_turn("waiting", "t")
    reserved = await log.reserve_creation("op", "/work", title="Never started")
    before = datetime.now(UTC)
    await log.put_state("state", {"a": 1})
    await log.annotate("notes", (await log.read.entries("notes"))[0].id, {"a": 1})
    await log.think("thought", "hm", agent="a")
    await log.save_input("typing", {"text": "Hel"}, revision=0)
    await log.reserve_creation("newer", "/work")
    expected = ("idle", reserved.session_id, "waiting")
    assert (await log.expire(before=before, dry_run=True)).sessions == expected
    assert (await log.expire(before=before)).sessions == expected


async def test_a_redaction_does_not_pass_for_typing(log):
    for name in ("message", "text"):
        await log.create_session(name)
        await converse(log, name, "t0")
        await log.save_input(name, {"text": "My pin is 1234"}, revision=0)
    before = datetime.now(UTC)
    await log.redact("message", (await log.read.entries("message"))[0].id)
    await log.redact_text("text", "1234")
    assert (await log.expire(before=before)).sessions == ("message", "text")


async def test_the_id_of_a_copy_is_a_conflict_and_no_damage(chat):
    await chat.branch("s", "t0", "b")
    with pytest.raises(turnlog.Conflict):
        await chat.create_session("b", owner="ana")
    with pytest.raises(turnlog.Conflict):
        await chat.spawn_child("b", "b")


async def test_a_reserved_id_is_nobody_elses(log):
    reserved = await log.for_owner("ana").reserve_creation("op", "/work")
    with pytest.raises(turnlog.NotFound):
        await log.for_owner("bo").create_session(reserved.session_id)


async def test_a_redacted_input_is_not_asked_again(chat):
    await chat.redact("s", (await chat.read.turn("s", "t0")).input_id)
    with pytest.raises(turnlog.Conflict, match="redacted"):
        await chat.retry("s", "t0", "again")
    assert (await chat.retry("s", "t0", "again", message=user("New"))).created
