"""Saving a whole transcript beside other writers."""

import pytest

import turnlog
from tests.support import assistant, call, result, sql, system, user
from turnlog import Busy, Conflict, Deleted, InvalidInput, NotFound

STORED = [system("rules"), user("one"), assistant("1"), user("two"), assistant("2")]
LONGER = [*STORED, user("three")]
CHANGED = [*STORED[:2], assistant("shortened"), *STORED[3:]]


@pytest.fixture
async def baseline(log):
    """The baseline of having saved `STORED` to "s"."""
    await log.create_session("s")
    return (await log.save_transcript("s", STORED, writer="me")).baseline


async def texts_since(log, position):
    events = await log.read.events(after=position, bodies=True)
    return [event.body for event in events if event.body is not None]


async def test_an_unchanged_or_stale_save_writes_nothing(log, baseline):
    before = await log.read.position()
    same = await log.save_transcript("s", STORED, baseline=baseline)
    assert (same.outcome, same.created, same.baseline) == ("unchanged", False, baseline)
    stale = await log.save_transcript("s", STORED[:3], baseline=baseline)
    assert (stale.outcome, stale.created, stale.branch_id) == ("stale", False, None)
    assert await log.read.position() == before


async def test_a_mistaken_stamp_is_healed_and_changes_no_message(log, baseline):
    stamped = await log.stamp_transcript("s", writer="mirror", digest="mistaken")
    healed = await log.save_transcript("s", STORED, baseline=baseline)
    assert (stamped.revision, healed.outcome, healed.baseline.revision) == (2, "healed", 3)
    assert (await log.save_transcript("s", STORED)).outcome == "unchanged"
    assert await log.read.transcript("s") == STORED


async def test_each_change_records_the_next_revision_and_its_writer(log, baseline):
    before = await log.read.position()
    longer = await log.save_transcript("s", LONGER, writer="one")
    await log.save_transcript("s", STORED, baseline=longer.baseline, rewrite=True, writer="two")
    await log.save_transcript("s", [system("new rules"), *STORED[1:]], writer="three")
    await log.stamp_transcript("s", writer="mirror")
    stamps = [(e.data["revision"], e.data["writer"]) for e in await log.read.events(after=before)]
    assert stamps == list(enumerate(["one", "two", "three", "mirror"], baseline.revision + 1))


async def test_a_writer_without_a_baseline_can_only_append(log, baseline):
    assert (await log.save_transcript("s", CHANGED, rewrite=True)).outcome == "diverged"
    saved = await log.save_transcript("s", LONGER)
    assert (saved.outcome, saved.baseline) == ("appended", await log.read.baseline("s"))
    assert (saved.baseline.revision, saved.baseline.length) == (baseline.revision + 1, 6)
    with pytest.raises(InvalidInput, match="baseline"):
        await log.save_transcript("s", LONGER, baseline={"revision": 1})


async def test_a_changed_leading_system_message_wins_on_a_write_only(log, baseline):
    assert (await log.save_transcript("s", [system("new"), *STORED[1:3]])).outcome == "stale"
    assert await log.read.transcript("s") == STORED
    offered = [system("new"), *LONGER[1:]]
    saved = await log.save_transcript("s", offered, baseline=baseline)
    assert (saved.outcome, saved.baseline) == ("appended", await log.read.baseline("s"))
    assert await log.read.transcript("s") == await log.read.context("s") == offered


async def test_a_rewrite_stores_only_the_difference_and_the_log_keeps_the_old(log, baseline):
    before = await log.read.position()
    saved = await log.save_transcript("s", CHANGED, baseline=baseline, rewrite=True)
    assert (saved.outcome, saved.baseline) == ("rewritten", await log.read.baseline("s"))
    assert await texts_since(log, before) == [assistant("shortened")]
    assert await log.read.transcript("s") == CHANGED
    assert await log.read.at(before).transcript("s") == STORED


async def test_a_rewrite_goes_through_another_writers_stamp_of_the_same_content(log, baseline):
    stamp = await log.stamp_transcript("s", writer="mirror", digest=baseline.digest)
    saved = await log.save_transcript("s", CHANGED, baseline=baseline, rewrite=True, writer="me")
    assert (saved.outcome, saved.branch_id) == ("rewritten", None)
    assert saved.baseline.revision == stamp.revision + 1
    assert await log.read.copies("s") == []


@pytest.mark.parametrize("digest", ["another", None])
async def test_a_stamp_with_another_digest_or_none_revokes_ownership(log, baseline, digest):
    await log.stamp_transcript("s", writer="me", digest=digest)
    saved = await log.save_transcript("s", CHANGED, baseline=baseline, rewrite=True, writer="me")
    assert (saved.outcome, saved.baseline) == ("diverged", baseline)
    assert await log.read.transcript("s") == STORED
    assert await log.read.transcript(saved.branch_id) == CHANGED


async def test_a_save_does_not_undo_another_writers_rewind(log, baseline):
    await log.rewind("s", 2)
    saved = await log.save_transcript("s", LONGER, baseline=baseline)
    assert (saved.outcome, await log.read.transcript("s")) == ("diverged", STORED[:3])
    assert await log.read.transcript(saved.branch_id) == LONGER


async def test_a_recovery_branch_waits_until_it_is_kept_or_discarded(log, baseline):
    first, again, other = [
        await log.save_transcript("s", offered) for offered in (CHANGED, CHANGED, [user("x")])
    ]
    assert (again.branch_id, again.created) == (first.branch_id, False)
    assert (await log.read.session(first.branch_id)).copy_kind == "recovery"
    rows = await log.read.recovery()
    assert [(row.kind, row.session_id) for row in rows] == [
        ("recovery_branch", saved.branch_id) for saved in (first, other)
    ]
    assert [item.id for item in (await log.read.catalog()).items] == ["s"]

    await getattr(log, rows[0].action)(rows[0].facts["branch_id"])
    await log.discard_branch(other.branch_id)
    assert await log.read.recovery() == []
    assert {item.id for item in (await log.read.catalog()).items} == {"s", first.branch_id}
    for branch_id, refusal in [(first.branch_id, Conflict), ("s", NotFound)]:
        with pytest.raises(refusal):
            await log.discard_branch(branch_id)
    anew = await log.save_transcript("s", [user("x")])
    assert await log.read.transcript(anew.branch_id) == [user("x")]


@pytest.mark.parametrize(
    "now", [CHANGED[:-1], [*CHANGED[:-1], assistant("other")], [system("new"), *CHANGED[1:]]]
)
async def test_a_branch_that_no_longer_holds_the_transcript_is_not_named_for_it(log, baseline, now):
    first = (await log.save_transcript("s", CHANGED)).branch_id
    await log.keep_branch(first)
    await log.save_transcript(first, now, baseline=await log.read.baseline(first), rewrite=True)
    anew, again = [await log.save_transcript("s", CHANGED) for _ in range(2)]
    assert (anew.created, again.created, again.branch_id) == (True, False, anew.branch_id)
    assert await log.read.transcript(anew.branch_id) == CHANGED
    assert await log.read.transcript(first) == now


async def test_a_branch_that_was_only_continued_still_holds_the_transcript(log, baseline):
    first = (await log.save_transcript("s", CHANGED)).branch_id
    await log.append(first, [user("going on")])
    assert (await log.save_transcript("s", CHANGED)).branch_id == first


async def test_a_keyed_repeat_says_that_its_branch_was_purged(log, baseline):
    await log.purge((await log.save_transcript("s", CHANGED, key="k")).branch_id)
    with pytest.raises(Conflict, match="purged. Use a new key"):
        await log.save_transcript("s", CHANGED, key="k")
    assert (await log.save_transcript("s", CHANGED, key="new")).created


async def test_unless_kept_a_recovery_branch_is_deleted_and_purged_with_its_source(log, baseline):
    kept = (await log.save_transcript("s", CHANGED)).branch_id
    unkept = (await log.save_transcript("s", [user("secret")])).branch_id
    await log.keep_branch(kept)
    await log.delete("s")
    with pytest.raises(Deleted):
        await log.read.transcript(unkept)
    await log.purge("s")
    assert user("secret") not in await texts_since(log, 0)
    assert await log.read.transcript(kept) == CHANGED


async def test_saved_messages_are_grouped_into_turns_or_join_the_running_one(log, baseline):
    await log.save_transcript("s", [*LONGER, call("a"), result("a")])
    await log.admit_turn("s", "t", user("four"))
    await log.save_transcript("s", [*await log.read.transcript("s"), assistant("4"), user("and")])
    turns = [(turn.start, turn.end, turn.inferred) for turn in await log.read.turns("s")]
    assert turns == [(1, 3, True), (3, 5, True), (5, 8, True), (8, 11, False)]


async def test_nothing_may_drop_the_input_of_a_running_turn(log, baseline):
    await log.admit_turn("s", "t", user("three"))
    baseline = (await log.save_transcript("s", [*LONGER, assistant("a")])).baseline
    with pytest.raises(Busy):
        await log.save_transcript("s", STORED, baseline=baseline, rewrite=True)
    with pytest.raises(Busy):
        await log.rewind("s", 2)
    await log.save_transcript("s", [*LONGER, assistant("b")], baseline=baseline, rewrite=True)
    branch_id = (await log.save_transcript("s", [*LONGER, assistant("c")])).branch_id
    assert await log.read.transcript("s") == [*LONGER, assistant("b")]
    assert await log.read.transcript(branch_id) == [*LONGER, assistant("c")]
    assert {turn.status for turn in await log.read.turns(branch_id)} == {"completed"}


async def test_a_key_gives_the_first_answer_again_and_refuses_other_content(log):
    reordered = [dict(reversed(message.items())) for message in STORED]
    for number, (offered, rewrite, outcome) in enumerate(
        [
            (STORED, False, "healed"),
            (LONGER, False, "appended"),
            ([*reordered, user("three")], False, "appended"),
            ([system("new"), *STORED[1:]], False, "appended"),
            (CHANGED, True, "rewritten"),
            (STORED[:3], True, "rewritten"),
            (CHANGED, False, "diverged"),
        ]
    ):
        name = f"s{number}"
        await log.create_session(name)
        await log.append(name, STORED)
        await log.stamp_transcript(name, writer="mirror", digest="mistaken")
        manner = {"baseline": await log.read.baseline(name), "rewrite": rewrite, "key": "k"}
        first = await log.save_transcript(name, offered, **manner)
        assert first.outcome == outcome
        for other in (offered[:-1], [*offered, user("x")], [offered[0], user("x"), *offered[2:]]):
            with pytest.raises(Conflict, match="key"):
                await log.save_transcript(name, other, **manner)
        await log.rewind(name, 2)
        again = await log.save_transcript(name, offered, **manner)
        assert (again.created, again.outcome, again.branch_id) == (False, outcome, first.branch_id)
        assert again.baseline.revision == first.baseline.revision
        assert again.baseline.length == first.baseline.length


async def test_the_key_of_another_command_is_refused(log, baseline):
    await log.update_session("s", title="t", key="k")
    with pytest.raises(Conflict, match="key"):
        await log.save_transcript("s", LONGER, key="k")


async def test_saving_ten_thousand_messages_with_one_new_stores_only_that_one(target):
    messages = [assistant(str(n)) for n in range(10_000)]
    async with turnlog.open(target) as log:
        await log.create_session("s")
        baseline = (await log.save_transcript("s", messages)).baseline
        before = await log.read.position()
        await log.save_transcript("s", [*messages, user("new")], baseline=baseline)
        assert [e.body for e in await log.read.events(after=before, bodies=True)] == [user("new")]
    assert sql(target, "SELECT count(*) FROM turnlog_messages") == [(10_001,)]
