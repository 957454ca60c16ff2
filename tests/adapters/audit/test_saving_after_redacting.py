"""A save neither brings a redacted message back, nor mistakes a new message for it."""

from contextlib import suppress

import pytest

import turnlog
from tests.support import assistant, user

HELD = [user("My PIN is 1234"), assistant("Noted"), user("Thanks"), assistant("Welcome")]
MARKED = [user("[redacted]"), *HELD[1:]]


@pytest.fixture
async def log(log):
    await log.create_session("s")
    await log.save_transcript("s", HELD, key="first")
    await log.redact("s", (await log.read.entries("s"))[0].id)
    return log


async def test_a_repeat_gives_no_digest_of_what_was_redacted_since(log):
    again = await log.save_transcript("s", HELD, key="first")

    assert (again.created, again.baseline) == (False, await log.read.baseline("s"))


@pytest.mark.parametrize(("more", "outcome"), [([user("More")], "appended"), ([], "healed")])
async def test_a_save_that_still_held_the_message_repeats_its_answer(log, more, outcome):
    await log.stamp_transcript("s", writer="mirror", digest="mistaken")
    first = await log.save_transcript("s", HELD + more, key="k")

    again = await log.save_transcript("s", HELD + more, key="k")

    assert (first.outcome, first.baseline) == (outcome, await log.read.baseline("s"))
    assert (again.created, again.outcome, again.baseline) == (False, outcome, first.baseline)


@pytest.mark.parametrize("began_with", ["The password is 1234", "Be brief"])
@pytest.mark.parametrize(("more", "outcome"), [([user("More")], "appended"), ([], "healed")])
async def test_a_save_that_held_a_redacted_system_message_repeats_after_later_writes(
    log, began_with, more, outcome
):
    held = [{"role": "system", "content": "The password is 1234"}, user("Hello")]
    await log.create_session("led")
    began = await log.save_transcript("led", [{"role": "system", "content": began_with}, held[1]])
    await log.save_transcript("led", held, baseline=began.baseline)
    await log.redact("led", (await log.read.entries("led"))[0].id)
    await log.stamp_transcript("led", writer="mirror", digest="mistaken")
    first = await log.save_transcript("led", held + more, key="k")
    await log.append("led", [assistant("Hi")])

    again = await log.save_transcript("led", held + more, key="k")

    assert (again.created, again.outcome, again.baseline) == (False, outcome, first.baseline)


async def test_a_repeat_does_not_take_a_later_redacted_system_message_for_its_own(log):
    earlier, later = ({"role": "system", "content": text} for text in ("Be brief", "A secret"))
    await log.create_session("led")
    await log.save_transcript("led", [earlier, HELD[0]])
    first = await log.save_transcript("led", [earlier, *HELD], key="k")
    await log.save_transcript("led", [later, *HELD], baseline=first.baseline)
    await log.redact("led", (await log.read.entries("led"))[0].id)

    again = await log.save_transcript("led", [earlier, *HELD], key="k")

    assert again.baseline == first.baseline


@pytest.mark.parametrize(
    ("offered", "stored"),
    [
        ([user("A summary"), *HELD[2:]], None),
        (HELD[2:], None),
        ([user("Asked another way")], None),
        ([*HELD[:3], assistant("Other")], [*MARKED[:3], assistant("Other")]),
    ],
    ids=["summary", "window", "edit", "still held"],
)
async def test_an_owners_rewrite_may_put_another_message_in_its_place(log, offered, stored):
    asked = {"baseline": await log.read.baseline("s"), "rewrite": True, "key": "k"}

    first = await log.save_transcript("s", offered, **asked)

    assert first.outcome == "rewritten"
    assert await log.read.transcript("s") == (stored or offered)
    assert (await log.save_transcript("s", offered, **asked)).baseline == first.baseline


@pytest.mark.parametrize("learnt", ["by a save", "by a repeat", "before the redaction"])
@pytest.mark.parametrize(
    "offered",
    [[HELD[0], *HELD[2:]], HELD[:1], [HELD[0], HELD[3]], [assistant("Hello"), *HELD]],
    ids=["next dropped", "all dropped", "two dropped", "moved"],
)
async def test_a_writer_that_still_holds_it_cannot_rewrite_it_back(learnt, offered):
    async with turnlog.open(":memory:") as log:
        await log.create_session("s")
        saved = await log.save_transcript("s", HELD, key="first")
        await log.redact("s", (await log.read.entries("s"))[0].id)
        if learnt != "before the redaction":
            saved = await log.save_transcript("s", HELD, key="first" if "rep" in learnt else None)
        kept = turnlog.Baseline.model_validate_json(saved.baseline.model_dump_json())

        with suppress(turnlog.Conflict):
            await log.save_transcript("s", offered, baseline=kept, rewrite=True)

        assert "1234" not in repr(await log.read.events())
        windowed = await log.save_transcript("s", HELD[2:], baseline=kept, rewrite=True)
        assert windowed.outcome == ("diverged" if "before" in learnt else "rewritten")
