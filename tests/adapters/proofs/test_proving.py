"""A proof gives the conversation that the log gives, and no other text."""

import io
import re
from itertools import count

import pytest

import turnlog
from tests.adapters.audit.histories import RandomHistory
from tests.adapters.audit.tampering import position_of
from tests.adapters.proofs import outsider
from tests.adapters.proofs.story import check, proof_of, taken_apart, tell
from tests.releases.history import HERE
from tests.releases.test_formats import load
from tests.support import converse, exchanges, sql, system, user

ERASED = {"role": "user", "content": "[erased]", "erased": True}


async def test_a_branch_is_proved_with_its_children_and_thoughts_and_nothing_else(log, key):
    await tell(log)

    file = await proof_of(log.read, "branch", key)

    proof = check(file, key, requests=True)
    assert proof.session_id == "branch" and proof.size == await log.read.position()
    assert proof.transcript == await log.read.transcript("branch")
    assert list(proof.entries) == ["branch", "branch/helper", "unstored"]
    for session_id in ("branch", "branch/helper"):
        assert proof.entries[session_id] == await log.read.entries(session_id)
    for session_id, pads in proof.scratchpads.items():
        assert pads == await log.read.scratchpads(session_id) != []
    asked, answered = proof.entries["branch"][3:5]
    assert (asked.message, asked.redacted) == (user("a question"), True)
    assert answered.notes == {"thumbs": "up"}
    assert proof.requests["branch"] == await log.read.requests("branch") != []
    assert (proof.deleted, proof.unpinned) == ((), ())
    assert b"SECRET" not in file and b"ask t2" not in file
    assert user("So far: t1") in outsider.proved_bodies(file, key.verifier).values()


async def test_no_salt_comes_with_a_withheld_text_so_none_can_be_guessed(log, key, target):
    await tell(log)
    salts = sql(target, "SELECT salt FROM turnlog_bodies WHERE json LIKE ?", "%SECRET%")

    file = await proof_of(log.read, "branch", key)

    assert len(salts) > 8
    assert [salt for (salt,) in salts if salt.hex().encode() in file] == []


async def test_a_childs_proof_has_no_text_of_its_parent(log, key):
    await tell(log)

    file = await proof_of(log.read, "branch/helper", key)

    assert check(file, key).transcript == exchanges("h1")
    assert list(outsider.proved_bodies(file, key.verifier).values()) == [
        {"title": None, "metadata": {}},
        *exchanges("h1"),
        "Look it up",
    ]


async def test_a_deleted_conversation_is_proved_and_erased_text_shows_as_erased(log, key):
    await log.create_session("s")
    await converse(log, "s", "t1", "t2")
    await log.branch("s", "t1", "b")

    await log.purge("s")
    source, branch = [check(await proof_of(log.read, id, key), key) for id in "sb"]
    assert (source.transcript, source.deleted) == ([*exchanges("t1"), ERASED, ERASED], ("s",))
    assert (branch.transcript, branch.deleted) == (exchanges("t1"), ())

    await log.purge("b")  # The rest of the source's text is erased by an event of the branch.
    assert check(await proof_of(log.read, "s", key), key).transcript == [ERASED] * 4


@pytest.mark.parametrize("seed", range(3))
async def test_in_a_random_history_a_proof_has_only_text_that_was_its_own(tmp_path, key, seed):
    numbers, owners, read_in = count(), {}, {}

    def text(session_id):
        owners[marker := f"<{next(numbers)}>"] = session_id
        return marker

    async with turnlog.open(tmp_path / "log.db") as log:
        history = RandomHistory(log, seed, text)
        for _ in range(120):
            await history.step()
            for id in set(history.ids) - set(read_in):  # What it began with, it inherited.
                read_in[id] = str([await log.read.transcript(id), await _summaries(log, id)])
        for session in await log.read.sessions():
            file = await proof_of(log.read, session.id, key)
            proof = check(file, key)

            assert proof.entries[session.id] == await log.read.entries(session.id)
            for marker in re.findall(r"<\d+>", file.decode()):
                assert owners[marker] in proof.entries or marker in read_in[session.id]


async def _summaries(log, session_id):
    """The summaries in the log that cover no more than the session has."""
    length = (await log.read.session(session_id)).messages
    found = [e for e in await log.read.events(bodies=True) if e.name == "TranscriptCompacted"]
    return [event.body for event in found if event.data["covers"] <= length]


async def test_a_rewritten_conversation_and_its_recovery_branch_are_proved(log, key):
    await log.create_session("s")
    first = await log.save_transcript("s", [system("old"), *exchanges("t1", "t2")])
    rewritten = [system("new"), user("instead"), *exchanges("t2")]
    await log.save_transcript("s", rewritten, baseline=first.baseline, rewrite=True)
    diverged = [system("new"), user("instead"), user("meanwhile")]
    branch_id = (await log.save_transcript("s", diverged, baseline=first.baseline)).branch_id

    assert check(await proof_of(log.read, "s", key), key).transcript == rewritten
    file = await proof_of(log.read, branch_id, key)
    assert check(file, key).transcript == diverged
    assert b"ask t" not in file and b'"old"' not in file


async def test_a_reply_that_was_cut_short_is_proved_as_partial(log, key):
    await log.create_session("s")
    await log.admit_turn("s", "t1", user("Tell me"))
    await log.emit("s", "t1", "Once upon")
    await log.cancel_turn("s", "t1", reason="Stop")
    await log.update_session("s", tags=["story"])

    _, reply = check(await proof_of(log.read, "s", key), key).entries["s"]

    assert (reply.message["content"], reply.partial) == ("Once upon", True)


async def test_a_copy_made_in_the_batch_that_wrote_its_source_is_pinned(log, key):
    batch = log.batch()
    batch.create_session("s")
    batch.record("s", exchanges("t1"), turn_id="t1")
    batch.branch("s", "t1", "b")
    batch.record("s", exchanges("t2"), turn_id="t2")
    await log.commit(batch)

    proof = check(await proof_of(log.read, "b", key), key)

    assert (proof.transcript, proof.unpinned) == (exchanges("t1"), ())


def test_a_log_of_release_1_is_proved_as_it_is_and_extended_after_its_upgrade(target, key):
    load(HERE / "format_1", target)
    proofs = {}
    with turnlog.open_reader(target) as read:
        for session in read.sessions():
            before = read.prove(session.id, file := io.BytesIO(), key=key.path)
            proofs[session.id] = proof = check(file.getvalue(), key)
            assert proof.transcript == read.transcript(session.id)
            assert session.source_id is None or session.id in proof.unpinned
    assert any(proof.unpinned for proof in proofs.values())
    assert sql(target, "SELECT format FROM turnlog_head") == [(1,)]

    with turnlog.open_blocking(target, recover=False) as log:
        log.create_session("after the upgrade")
        extension = log.read.sign(key.path, since=before)
    assert turnlog.check_proof(extension, verifier=key.verifier, since=before).size > proof.size


async def test_a_proof_can_also_show_that_its_log_extends_an_earlier_checkpoint(log, key):
    await log.create_session("s")
    earlier = await log.read.sign(key.path)
    await converse(log, "s", "t1")

    file = await proof_of(log.read, "s", key, since=earlier)

    assert check(file, key, since=earlier).transcript == check(file, key).transcript != []
    with pytest.raises(turnlog.InvalidInput, match="no path from the earlier checkpoint"):
        check(await proof_of(log.read, "s", key), key, since=earlier)


async def test_a_proof_does_not_grow_with_other_conversations(log, key):
    await log.create_session("s")
    await log.create_session("busy")
    for turn_id in ("t1", "t2"):
        await log.append("busy", [user("noise")] * 1100)
        await converse(log, "s", turn_id)
    reported = []

    file = await proof_of(log.read, "s", key, progress=lambda *step: reported.append(step))

    size = await log.read.position()
    assert {event["stream"] for event in taken_apart(file)[1]} == {"session:s"}
    assert check(file, key).transcript == exchanges("t1", "t2")
    assert reported == [(1024, size), (2048, size), (size, size)]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE turnlog_bodies SET json = '{}' WHERE position = ?",
        "DELETE FROM turnlog_bodies WHERE position = ?",
        "UPDATE turnlog_events SET host = 'another' WHERE position = ?",
    ],
)
async def test_a_damaged_conversation_is_not_proved(target, key, damage):
    async with turnlog.open(target) as log:
        await log.create_session("s")
        await converse(log, "s", "t1")
        sql(target, damage, position := position_of(target, "answer t1"))

        with pytest.raises(turnlog.Damaged, match=f"position {position}"):
            await proof_of(log.read, "s", key)


async def test_what_cannot_be_proved_is_refused(log, key, tmp_path):
    await log.create_session("s")
    closed = io.BytesIO()
    closed.close()

    with pytest.raises(turnlog.NotFound):
        await proof_of(log.read, "absent", key)
    with pytest.raises(turnlog.InvalidInput, match="writing bytes"):
        await log.read.prove("s", io.StringIO(), key=key.path)
    with pytest.raises(turnlog.Unavailable, match="could not be written"):
        await log.read.prove("s", closed, key=key.path)
