"""A reader that meets damage says so. It never gives less than was stored."""

import io

import pytest

import turnlog
from tests.adapters.audit.tampering import position_of
from tests.support import sql

LOSSES = [
    "DELETE FROM turnlog_bodies WHERE position = ?",
    "UPDATE turnlog_bodies SET json = NULL, salt = NULL WHERE position = ?",
    "UPDATE turnlog_bodies SET json = '{\"cut' WHERE position = ?",
]
READERS_OF = {
    "answer t2": [
        lambda read: read.transcript("s"),
        lambda read: read.context("s"),
        lambda read: read.entries("s"),
        lambda read: read.catalog(),
        lambda read: read.at(9).transcript("s"),
    ],
    "Check the dates": [lambda read: read.scratchpad("s", agent="planner")],
    "Lisbon": [lambda read: read.session("s"), lambda read: read.catalog()],
    "So far": [lambda read: read.context("s")],
}
READERS_OF_ALL = [lambda read: read.events(bodies=True), lambda read: read.export(io.BytesIO())]


@pytest.mark.parametrize("loss", LOSSES, ids=["removed", "blanked", "garbled"])
async def test_a_lost_text_fails_every_reader_that_needs_it(filled, target, loss):
    for text, readers in READERS_OF.items():
        position = position_of(target, text)
        [row] = sql(target, "SELECT * FROM turnlog_bodies WHERE position = ?", position)
        sql(target, loss, position)

        for reader in readers + READERS_OF_ALL:
            with pytest.raises(turnlog.Damaged, match=rf"position {position}\b"):
                await reader(filled.read)

        sql(target, LOSSES[0], position)
        sql(target, "INSERT INTO turnlog_bodies VALUES (?, ?, ?, ?)", *row)


async def test_a_lost_message_row_fails_the_transcript_and_its_copies(filled, target):
    sql(target, "DELETE FROM turnlog_messages WHERE body = ?", position_of(target, "ask t1"))

    for session_id in ("s", "b"):
        with pytest.raises(turnlog.Damaged, match="are missing"):
            await filled.read.transcript(session_id)


async def test_a_lost_event_fails_the_feed_the_seal_and_every_replay(filled, target):
    sql(target, "DELETE FROM turnlog_events WHERE position = 4")

    for attempt in (
        filled.read.events,
        filled.read.seal,
        filled.read.at(9).catalog,
        filled.rebuild,
    ):
        with pytest.raises(turnlog.Damaged, match="position 4 is missing"):
            await attempt()
    assert len(await filled.read.at(3).transcript("s")) == 2


async def test_a_row_that_makes_no_sense_is_damage_not_a_crash(filled, target):
    sql(target, "UPDATE turnlog_turns SET status = 'nonsense'")
    sql(target, "UPDATE turnlog_bodies SET json = '{}' WHERE position = 1")

    with pytest.raises(turnlog.Damaged):
        await filled.read.turns("s")
    with pytest.raises(turnlog.Damaged):
        await filled.read.catalog()


@pytest.mark.parametrize("table", ["turns", "spans"])
async def test_a_lost_turn_row_fails_the_list_of_turns(filled, target, table):
    sql(
        target,
        f"DELETE FROM turnlog_{table} WHERE {'id' if table == 'turns' else 'turn_id'} = 't1'",
    )

    with pytest.raises(turnlog.Damaged):
        await filled.read.turns("s")
