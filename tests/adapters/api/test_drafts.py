"""A retry in two steps, and the draft that stands between them."""

import pytest

from tests.support import assistant, converse, exchanges, user
from turnlog import Abandoned, Conflict, NotFound

EDITED = user("edited")


@pytest.fixture
async def draft(log):
    """The answer of copying "s" to the draft "d"."""
    await log.create_session("s")
    await converse(log, "s", "t1", "t2")
    return await log.copy_for_retry("s", "t2", "d", message=EDITED)


async def test_a_draft_refuses_every_write_but_its_own_admission(log, draft):
    before = await log.read.position()
    for write in [
        lambda: log.admit_turn("d", "another turn", EDITED),
        lambda: log.admit_turn("d", draft.turn_id, EDITED, message_id="another message"),
        lambda: log.append("d", [assistant("a")]),
        lambda: log.append("d", [EDITED], group=True),
        lambda: log.record("d", [user("other")], turn_id="t"),
        lambda: log.rewind("d", 1),
        lambda: log.compact("d", user("sum"), through_turn="t1"),
        lambda: log.save_transcript("d", [user("a")]),
        lambda: log.stamp_transcript("d", writer="w"),
        lambda: log.think("d", "hm", agent="a"),
        lambda: log.spawn_child("d", "c"),
        lambda: log.update_session("d", title="t"),
        lambda: log.archive("d"),
        lambda: log.delete("d"),
        lambda: log.save_input("d", {"text": "a"}, revision=0),
        lambda: log.begin_submission("d", "m", revision=0),
    ]:
        with pytest.raises(Conflict):
            await write()
    assert await log.read.position() == before
    assert await log.read.transcript("d") == exchanges("t1")


async def test_once_admitted_it_is_an_ordinary_session_and_is_retained(log, draft):
    await log.admit_turn("d", draft.turn_id, EDITED)
    await log.finish_turn("d", draft.turn_id)
    await converse(log, "d", "t3")
    assert (await log.abandon_copy("d")).outcome == "retained"
    assert await log.read.transcript("d") == [*exchanges("t1"), EDITED, *exchanges("t3")]
    assert (await log.read.turns("d"))[1].message_id == draft.message_id
    assert await log.read.recovery() == []


async def test_the_log_keeps_only_a_digest_of_the_replacement(log, draft):
    assert "edited" not in repr(await log.read.events(bodies=True))


async def test_repeating_the_copy_gives_the_same_target_though_the_source_changed(log, draft):
    await log.rewind("s", None)
    await log.archive("s")
    again = await log.copy_for_retry("s", "t2", "d", message=EDITED, expected_revision=1)
    assert again == draft.model_copy(update={"created": False})


async def test_repeating_the_admission_never_makes_a_second_replacement(log, draft):
    assert (await log.retry("s", "t2", "d", message=EDITED)).created
    assert not (await log.admit_turn("d", draft.turn_id, EDITED)).created
    await log.finish_turn("d", draft.turn_id)
    assert not (await log.retry("s", "t2", "d", message=EDITED)).created
    assert await log.read.transcript("d") == [*exchanges("t1"), EDITED]


async def test_a_repeat_with_other_content_is_a_conflict_before_and_after_admission(log, draft):
    for _ in ("before", "after"):
        for repeat in [
            lambda: log.copy_for_retry("s", "t2", "d", message=user("other")),
            lambda: log.retry("s", "t2", "d"),
            lambda: log.admit_turn("d", draft.turn_id, user("other")),
        ]:
            with pytest.raises(Conflict):
                await repeat()
        await log.admit_turn("d", draft.turn_id, EDITED)


async def test_a_draft_waits_in_the_recovery_table_until_it_is_abandoned(log, draft):
    assert not (await log.recover()).created  # Its host is alive.
    [row] = await log.read.recovery()
    assert (row.kind, row.session_id, row.facts["source_id"]) == ("draft_copy", "d", "s")
    first = await getattr(log, row.action)(row.facts["target_id"])
    again = await log.abandon_copy("d")
    assert (first.created, again.created, again.outcome) == (True, False, "abandoned")
    assert await log.read.recovery() == []
    for late in [
        lambda: log.copy_for_retry("s", "t2", "d", message=EDITED),
        lambda: log.retry("s", "t2", "d", message=EDITED),
        lambda: log.admit_turn("d", draft.turn_id, EDITED),
        lambda: log.read.transcript("d"),
    ]:
        with pytest.raises(Abandoned):
            await late()
    await log.retry("s", "t2", "d2", message=EDITED)
    assert [member.id for member in await log.read.family("s")] == ["s", "d2"]
    with pytest.raises(NotFound):
        await log.abandon_copy("s")


async def test_a_draft_is_listed_only_when_it_is_the_member_that_was_named(log, draft):
    [item] = (await log.read.catalog()).items
    assert (item.id, item.versions) == ("s", 1)
    assert [member.id for member in await log.read.family("s")] == ["s"]
    assert [(m.id, m.state) for m in await log.read.family("d")] == [("s", "idle"), ("d", "draft")]


async def test_a_draft_that_another_copy_rests_on_is_retained(log, draft):
    await log.branch("d", "t1", "b")
    assert (await log.abandon_copy("d")).outcome == "retained"
    assert await log.read.recovery() == []
    assert (await log.admit_turn("d", draft.turn_id, EDITED)).created


async def test_an_abandoned_copy_does_not_retain_its_source(log, draft):
    await log.copy_for_retry("d", "t1", "d2")
    await log.abandon_copy("d2")
    assert (await log.abandon_copy("d")).outcome == "abandoned"


async def test_a_retained_draft_can_be_abandoned_once_its_copies_are_gone(log, draft):
    await log.branch("d", "t1", "b")
    answers = [await log.abandon_copy("d"), await log.abandon_copy("d")]
    assert [(a.outcome, a.created) for a in answers] == [("retained", True), ("retained", False)]
    await log.delete("b")
    assert (await log.abandon_copy("d")).outcome == "abandoned"


async def test_a_repeat_with_its_key_keeps_a_retained_draft_whose_copies_have_gone(log, draft):
    await log.branch("d", "t1", "b")
    await log.abandon_copy("d", key="k")
    await log.delete("b")
    again = await log.abandon_copy("d", key="k")
    assert (again.outcome, again.created) == ("retained", False)
    assert await log.read.transcript("d") == exchanges("t1")


async def test_a_replacement_that_was_recorded_is_not_admitted_as_well(log, draft):
    await log.record("d", [EDITED], turn_id="its-own-id")
    with pytest.raises(Conflict, match="already has its first turn"):
        await log.admit_turn("d", draft.turn_id, EDITED)
    assert await log.read.transcript("d") == [*exchanges("t1"), EDITED]
