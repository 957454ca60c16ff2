"""A redaction follows a retry's first input back, and no other message of the retry."""

import pytest

from turnlog import Conflict, Held


def user(text):
    return {"role": "user", "content": text}


async def retried(log, source_id, turn_id, target_id, message=None):
    turn_id = (await log.retry(source_id, turn_id, target_id, message=message)).turn_id
    await log.finish_turn(target_id, turn_id)
    return turn_id


async def redact_last(log, session_id):
    await log.redact(session_id, (await log.read.entries(session_id))[-1].id)


async def redacted(log, *session_ids):
    return [[entry.redacted for entry in await log.read.entries(each)] for each in session_ids]


async def test_a_later_input_with_the_same_words_is_another_message(log):
    await log.create_session("first")
    await log.record("first", [user("yes")], turn_id="t1")
    await retried(log, "first", "t1", "second")
    await log.record("second", [user("yes")], turn_id="t2")
    await retried(log, "second", "t2", "third")

    await redact_last(log, "third")

    assert await redacted(log, "first", "second", "third") == [
        [False],
        [False, True],
        [False, True],
    ]


async def test_a_retry_stays_bound_to_its_input_when_another_message_is_redacted(log):
    await log.create_session("first")
    await log.record("first", [user("Lisbon?")], turn_id="t1")
    await retried(log, "first", "t1", "second", user("Porto?"))
    await log.append("second", [{"role": "assistant", "content": "Yes"}])

    await redact_last(log, "second")

    with pytest.raises(Conflict):
        await log.retry("first", "t1", "second", message=user("Faro?"))


async def test_redacting_a_regenerated_edit_erases_the_digest_that_the_edit_bound(log):
    await log.create_session("first")
    await log.record("first", [user("Hello")], turn_id="t1")
    edit = await retried(log, "first", "t1", "edited", user("My PIN is 1234"))
    await retried(log, "edited", edit, "regenerated")

    await redact_last(log, "regenerated")

    assert await redacted(log, "first", "edited", "regenerated") == [[False], [True], [True]]
    bound = [e.body for e in await log.read.events(bodies=True) if e.name == "CopyCommitted"]
    assert len(bound) == 2
    assert "digest" not in str(bound)


async def test_regenerations_are_redacted_together_though_the_input_they_repeat_was_purged(log):
    await log.create_session("first")
    await log.record("first", [user("My PIN is 1234")], turn_id="t")
    for name, message in [("a", None), ("b", None), ("edit", user("Hello"))]:
        await log.branch(name, await retried(log, "first", "t", name, message), f"kept {name}")
    await log.purge("first")

    await redact_last(log, "kept a")

    assert await redacted(log, "kept a", "kept b", "kept edit") == [[True], [True], [False]]


async def test_two_edits_of_a_purged_input_stay_two_messages_though_they_read_alike(log):
    await log.create_session("first")
    await log.record("first", [user("Which?")], turn_id="t")
    for name in "ab":
        await log.branch(name, await retried(log, "first", "t", name, user("This")), f"kept {name}")
    await log.purge("first")

    await redact_last(log, "kept a")

    assert await redacted(log, "kept a", "kept b") == [[True], [False]]


@pytest.mark.parametrize("through", ["first", "kept"])
async def test_a_redaction_passes_through_a_purged_regeneration(log, through):
    await log.create_session("first")
    await log.record("first", [user("My PIN is 1234")], turn_id="t")
    await log.branch("first", "t", "branch")
    second = await retried(log, "branch", "t", "second")
    await log.branch("third", await retried(log, "second", second, "third"), "kept")
    await log.purge("branch")

    await redact_last(log, through)

    assert await redacted(log, "first", "kept") == [[True], [True]]


@pytest.mark.parametrize("message", [None, user("My PIN is 5678")])
async def test_a_hold_on_a_copy_counts_though_all_that_it_came_from_was_purged(log, message):
    await log.create_session("first")
    await log.record("first", [user("My PIN is 1234")], turn_id="t")
    await log.branch("first", "t", "branch")
    second = await retried(log, "branch", "t", "second", user("Hello"))
    await log.branch("third", await retried(log, "second", second, "third", message), "kept")
    await log.purge("first")
    await log.purge("branch")
    await log.hold("kept")

    with pytest.raises(Held):
        await redact_last(log, "kept")


@pytest.mark.parametrize("through", ["first", "edit"])
async def test_an_edit_stays_another_message_though_a_replacement_reads_like_it(log, through):
    await log.create_session("first")
    await log.record("first", [user("Book it, card 4111")], turn_id="t")
    await retried(log, "first", "t", "edit", user("Book it"))
    [entry] = await log.read.entries("first")
    await log.redact("first", entry.id, replacement=user("Book it"))

    await redact_last(log, through)

    for name in ("first", "edit"):
        expected = "[redacted]" if name == through else "Book it"
        assert await log.read.transcript(name) == [user(expected)]
