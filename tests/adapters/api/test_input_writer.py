"""The writer that saves input as it is typed."""

import asyncio
import threading
from contextlib import contextmanager, suppress
from itertools import count

import pytest
import trio
from trio.testing import wait_all_tasks_blocked

import turnlog
from tests.processes import PATIENCE
from turnlog import Closed, Deleted, InvalidInput, OutcomeUnknown, Unavailable
from turnlog.adapters.sql.database import CommitInDoubt


def text(words):
    return {"text": words}


def stored(target):
    with turnlog.open_reader(target) as reader:
        return reader.input("s")


@pytest.fixture
async def writer(log):
    await log.create_session("s")
    return log.input_writer("s", revision=0)


async def input_after(seconds, clock, log):
    """Let time pass on the mock clock and the log come to rest, then read the input."""
    await wait_all_tasks_blocked()
    clock.jump(seconds)
    await wait_all_tasks_blocked()
    while log.stats().waiting:
        await wait_all_tasks_blocked(0.001)
    await wait_all_tasks_blocked()
    return await log.read.input("s")


@contextmanager
def commits_failing(log, error, *, landing):
    """Commits raise `error`: after they have landed, or in place of it."""
    database = log._engine.host.database
    commit = database.commit

    def failing(changes):
        if landing:
            commit(changes)
        raise error

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "commit", failing)
        yield


def outage(log):
    return commits_failing(log, Unavailable("The disk is full."), landing=False)


async def test_it_saves_once_250_ms_after_the_last_keystroke(log, writer, mock_clock):
    writer.set(text("a"))
    assert (await input_after(0.2, mock_clock, log)).revision == 0
    writer.set(text("ab"))
    assert (await input_after(0.249, mock_clock, log)).revision == 0
    saved = await input_after(0.002, mock_clock, log)
    assert (saved.content, saved.revision) == (text("ab"), 1)
    assert (await input_after(10, mock_clock, log)).revision == 1


async def test_someone_who_never_pauses_is_saved_every_two_seconds(log, writer, mock_clock):
    revisions = []
    for n in range(16):
        writer.set(text(str(n)))
        revisions.append((await input_after(0.125, mock_clock, log)).revision)
    assert revisions == [0] * 15 + [1]


async def test_text_is_tried_again_until_the_database_is_back(log, writer, mock_clock):
    with outage(log):
        writer.set(text("a"))
        assert (await input_after(0.3, mock_clock, log)).content is None
        with pytest.raises(Unavailable):
            await writer.flush()
    assert (await input_after(2.1, mock_clock, log)).content == text("a")


async def test_a_save_whose_reply_was_lost_makes_no_conflict_with_the_next(log, writer):
    with commits_failing(log, CommitInDoubt("no answer"), landing=True):
        writer.set(text("a"))
        with pytest.raises(OutcomeUnknown):
            await writer.flush()
    writer.set(text("ab"))
    await writer.flush()
    now = await log.read.input("s")
    assert (now.content, now.revision, now.conflicts) == (text("ab"), 2, [])


async def test_closing_saves_what_was_set_in_its_own_session(log, writer, mock_clock):
    await log.create_session("other")
    async with writer, log.input_writer("other", revision=0) as second:
        typed = text("a")
        writer.set(typed)
        typed["text"] = "changed afterwards"
        second.set(text("b"))
        with pytest.raises(InvalidInput):
            writer.set("plain text")
    assert [(await log.read.input(s)).content for s in ("s", "other")] == [text("a"), text("b")]
    with pytest.raises(Closed):
        writer.set(text("late"))


async def test_a_cancelled_block_still_saves(log, writer):
    with trio.CancelScope() as scope:
        async with writer:
            writer.set(text("a"))
            scope.cancel()
            await trio.sleep_forever()
    assert (await log.read.input("s")).content == text("a")


async def test_closing_raises_if_a_save_failed_but_never_over_the_blocks_own_error(log, writer):
    await log.delete("s")
    writer.set(text("late"))
    with pytest.raises(Deleted):
        await writer.aclose()
    with pytest.raises(KeyError) as raised:
        async with log.input_writer("s", revision=0) as second:
            second.set(text("late"))
            raise KeyError
    assert "deleted" in raised.value.__notes__[0]


async def test_closing_the_log_saves_every_writer_and_raises_if_one_failed(target, mock_clock):
    with pytest.raises(turnlog.NotFound):
        async with turnlog.open(target) as log:
            await log.create_session("s")
            writers = [log.input_writer(name, revision=0) for name in ("absent", "s", "absent")]
            for writer in writers:
                writer.set(text("a"))
    assert stored(target).content == text("a")
    await writers[1].aclose()
    with pytest.raises(Closed):
        await writers[0].aclose()


def test_closing_the_log_under_asyncio_saves_what_closing_the_writer_could_not(target):
    async def main():
        async with turnlog.open(target) as log:
            await log.create_session("s")
            with outage(log), pytest.raises(Unavailable):
                async with log.input_writer("s", revision=0) as writer:
                    writer.set(text("a"))

    asyncio.run(main())
    assert stored(target).content == text("a")


async def test_an_overtaken_writer_keeps_one_conflict_copy_until_it_names_a_revision(log, writer):
    await log.save_input("s", text("theirs"), revision=0)
    for words in ("m", "mine"):
        writer.set(text(words))
        await writer.flush()
    now = await log.read.input("s")
    assert now.content == text("theirs")
    assert [(c.id, c.content) for c in now.conflicts] == [(writer.conflict_id, text("mine"))]
    writer.set(text("merge"), revision=now.revision)
    writer.set(text("merged"))
    await writer.flush()
    assert (writer.revision, writer.conflict_id) == (2, None)
    assert (await log.read.input("s")).content == text("merged")


async def type_out(writer, *versions):
    for words in versions:
        writer.set(text(words))
        await writer.flush()


async def conflicts(log):
    return sorted(copy.content["text"] for copy in (await log.read.input("s")).conflicts)


async def test_typing_on_never_discards_the_same_text_of_another_window(log, writer):
    await log.save_input("s", text("first"), revision=0)
    await log.save_input("s", text("saved before"), revision=0)
    await type_out(writer, "saved before", "saved after")
    await log.save_input("s", text("saved after"), revision=0)
    await type_out(log.input_writer("s", revision=0), "typed")
    await type_out(writer, "typed", "mine")
    assert await conflicts(log) == ["mine", "saved after", "saved before", "typed"]


async def test_text_that_another_window_once_saved_is_not_taken_for_saved(log, writer):
    await log.save_input("s", text("yes"), revision=0)
    await log.save_input("s", text("no"), revision=1)
    await type_out(writer, "ye", "yes")
    assert (await conflicts(log), writer.revision) == (["yes"], 0)


def test_a_keystroke_that_races_the_close_is_either_saved_or_refused(target):
    accepted, typing = [], threading.Event()

    def type_on(writer):
        with suppress(Closed):
            for n in count():
                writer.set(text(n))
                accepted.append(n)
                typing.set()
                threading.Event().wait(0.0001)

    with turnlog.open_blocking(target) as log:
        log.create_session("s")
        typist = threading.Thread(target=type_on, args=[log.input_writer("s", revision=0)])
        typist.start()
        assert typing.wait(PATIENCE)
    typist.join()
    assert stored(target).content == text(accepted[-1])
