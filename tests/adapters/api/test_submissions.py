"""Sending unsent input: the submission, and its receipt."""

import pytest

from tests.support import user
from turnlog import Busy, Conflict, NotFound

SENT, NEWER = {"text": "send me"}, {"text": "and then"}


@pytest.fixture
async def s(log):
    """The log, with a session "s" whose input `SENT`, at revision 1, is being sent as "m"."""
    await log.create_session("s")
    await log.save_input("s", SENT, revision=0)
    await log.begin_submission("s", "m", revision=1)
    return log


async def test_a_submission_keeps_its_revisions_content_while_saves_go_on(s):
    first = (await s.read.input("s")).submission
    assert (first.id, first.status, first.revision, first.content) == ("m", "pending", 1, SENT)
    await s.save_input("s", NEWER, revision=1)
    assert (await s.read.input("s")).submission == first
    assert await s.read.recovery() == []
    with pytest.raises(Busy):
        await s.begin_submission("s", "m2", revision=2)
    await s.settle_submission("s", "m", accepted=True)
    with pytest.raises(Conflict, match="revision 2, not 1"):
        await s.begin_submission("s", "m2", revision=1)
    await s.begin_submission("s", "m2", revision=2)
    assert (await s.read.input("s")).submission.digest != first.digest


async def test_admitting_its_turn_is_the_receipt_and_clears_the_input(s):
    await s.admit_turn("s", "t", user("send me"), message_id="m")
    now = await s.read.input("s")
    assert (now.content, now.revision, now.submission) == (None, 2, None)
    again = await s.begin_submission("s", "m", revision=1)
    assert (again.created, again.status) == (False, "accepted")
    await s.save_input("s", NEWER, revision=2)
    await s.admit_turn("s", "t", user("send me"), message_id="m")
    assert (await s.read.input("s")).content == NEWER


async def test_a_refused_admission_settles_nothing_and_a_queued_one_is_a_receipt(s):
    await s.admit_turn("s", "other", user("first"))
    with pytest.raises(Busy):
        await s.admit_turn("s", "t", user("send me"), message_id="m")
    assert (await s.read.input("s")).content == SENT
    await s.admit_turn("s", "t", user("send me"), message_id="m", queue=True)
    assert (await s.save_input("s", NEWER, revision=2)).saved
    await s.finish_turn("s", "other")
    assert not (await s.read.input("s")).needs_review


@pytest.mark.parametrize("makes_a_turn", [True, False])
async def test_a_late_acceptance_neither_clears_newer_text_nor_calls_for_review(s, makes_a_turn):
    await s.save_input("s", NEWER, revision=1)
    if makes_a_turn:
        await s.admit_turn("s", "t", user("send me"), message_id="m")
    else:
        await s.settle_submission("s", "m", accepted=True)
    now = await s.read.input("s")
    assert (now.content, now.revision, now.needs_review, now.submission) == (NEWER, 2, False, None)


async def test_a_command_without_a_turn_is_settled_by_the_host(s):
    await s.settle_submission("s", "m", accepted=False)
    now = await s.read.input("s")
    assert (now.content, now.revision, now.conflicts) == (SENT, 1, [])
    await s.begin_submission("s", "m2", revision=1)
    await s.settle_submission("s", "m2", accepted=True)
    assert not (await s.settle_submission("s", "m2", accepted=True)).created
    assert ((await s.read.input("s")).content, await s.read.turns("s")) == (None, [])


async def test_rejected_text_that_was_typed_over_becomes_a_conflict_copy(s):
    await s.save_input("s", NEWER, revision=1)
    await s.settle_submission("s", "m", accepted=False)
    now = await s.read.input("s")
    assert (now.content, [copy.content for copy in now.conflicts]) == (NEWER, [SENT])


async def test_an_id_is_used_once(s):
    await s.settle_submission("s", "m", accepted=False)
    assert (await s.begin_submission("s", "m", revision=1)).status == "rejected"
    await s.save_input("s", None, revision=1)
    await s.admit_turn("s", "t", user("direct"), message_id="fed")
    for reuse in [
        lambda: s.begin_submission("s", "m", revision=2),
        lambda: s.begin_submission("s", "fed", revision=2),
        lambda: s.settle_submission("s", "m", accepted=True),
        lambda: s.admit_turn("s", "t2", user("send me"), message_id="m", queue=True),
    ]:
        with pytest.raises(Conflict):
            await reuse()
    with pytest.raises(NotFound):
        await s.settle_submission("s", "never begun", accepted=True)
