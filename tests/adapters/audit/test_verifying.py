"""`verify` finds what was changed behind the log's back, and says where."""

import io
import threading
from pathlib import Path

import pytest
import trio

import turnlog
from tests.adapters.audit.histories import small_history
from tests.adapters.audit.tampering import position_of, recompute_chain
from tests.support import converse, sql, user
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.tables import DERIVED, PRIMARY, snapshots
from turnlog.projections.storage import bodies

# Each is SQL about the event at position {p}, and what `verify` then says of that position.
TAMPERINGS = {
    "edited body": (
        "UPDATE turnlog_bodies SET json = replace(json, 'answer', 'lie') WHERE position = {p}",
        "the body was changed",
    ),
    "blanked body": (
        "UPDATE turnlog_bodies SET json = NULL, salt = NULL WHERE position = {p}",
        "the body is blank, and no event erased it",
    ),
    "body blanked in the name of another erasure": (
        "UPDATE turnlog_bodies SET json = NULL, salt = NULL, "
        "erased_by = (SELECT max(erased_by) FROM turnlog_bodies) WHERE position = {p}",
        "the body is blank, and no event erased it",
    ),
    "removed body": ("DELETE FROM turnlog_bodies WHERE position = {p}", "the body is missing"),
    "swapped events": (
        "UPDATE turnlog_events SET position = -position WHERE position IN ({p}, {p} + 1);"
        "UPDATE turnlog_events SET position = 2 * {p} + 1 + position WHERE position < 0",
        "the event does not match its hash",
    ),
    "swapped bodies": (
        "UPDATE turnlog_bodies SET position = -position WHERE position IN ({p}, {p} + 2);"
        "UPDATE turnlog_bodies SET position = 2 * {p} + 2 + position WHERE position < 0",
        "the body was changed",
    ),
    "removed event": (
        "DELETE FROM turnlog_events WHERE position = {p};"
        "DELETE FROM turnlog_bodies WHERE position = {p}",
        "the event is missing",
    ),
}
EDITED_COLUMNS = {
    "stream": "'session:other'",
    "version": "99",
    "topic": "'TurnEnded/1'",
    "state": "'{}'",
    "time": "time + 1",
    "source_time": "0",
    "host": "'other'",
    "command": "command + 1",
    "on_behalf_of": "''",
    '"key"': "'k'",
    "digest": "hash",
    "hash": "digest",
}


async def problem_in(log):
    verification = await log.read.verify()
    assert not verification.ok and verification.seal is None
    return verification.problem


async def test_an_untouched_log_verifies(filled):
    verification = await filled.read.verify()

    assert verification == turnlog.Verification(
        ok=True, events=await filled.read.position(), seal=await filled.read.seal()
    )


@pytest.mark.parametrize("name", TAMPERINGS)
async def test_tampering_is_named_with_its_position(filled, target, name):
    script, problem = TAMPERINGS[name]
    position = position_of(target, "answer t1")

    for statement in script.format(p=position).split(";"):
        sql(target, statement)

    assert await filled.read.verify() == turnlog.Verification(
        ok=False, events=position - 1, position=position, problem=f"position {position}: {problem}"
    )


async def test_every_column_of_an_event_is_under_its_hash(filled, target):
    position = position_of(target, "answer t1")
    change = f"UPDATE turnlog_events SET {{}} = {{}} WHERE position = {position}"
    for column, value in EDITED_COLUMNS.items():
        [(old,)] = sql(target, f"SELECT {column} FROM turnlog_events WHERE position = ?", position)
        sql(target, change.format(column, value))

        assert await problem_in(filled) == f"position {position}: the event does not match its hash"

        sql(target, change.format(column, "?"), old)


async def test_a_removed_root_is_noticed_though_the_other_chains_are_whole(filled, target):
    of_root = "FROM turnlog_events WHERE stream = 'session:long'"
    [(first,)] = sql(target, f"SELECT min(position) {of_root}")
    sql(target, f"DELETE FROM turnlog_bodies WHERE position IN (SELECT position {of_root})")
    sql(target, f"DELETE {of_root}")

    assert await problem_in(filled) == f"position {first}: the event is missing"


async def test_a_removed_last_event_is_noticed(filled, target):
    last = await filled.read.position()
    sql(target, "DELETE FROM turnlog_events WHERE position = ?", last)
    sql(target, "DELETE FROM turnlog_bodies WHERE position = ?", last)

    assert await problem_in(filled) == f"position {last}: the event is missing"


async def test_the_first_of_several_faults_is_the_one_named(filled, target):
    first = position_of(target, "ask t1")
    sql(target, "UPDATE turnlog_events SET host = 'other' WHERE position = ?", first + 1)
    sql(target, "UPDATE turnlog_bodies SET json = '{}' WHERE position >= ?", first)

    assert (await filled.read.verify()).position == first


async def test_time_may_not_run_backwards_even_under_sound_hashes(filled, target):
    sql(target, "UPDATE turnlog_events SET time = 5 WHERE position = 4")
    recompute_chain(target)

    assert await problem_in(filled) == "position 4: the event is older than the one before"


async def test_erased_text_that_is_put_back_is_a_fault(log, target):
    await log.create_session("s", title="Secret")
    [(salt, text)] = sql(target, "SELECT salt, json FROM turnlog_bodies")
    await log.purge("s")
    [(erasure,)] = sql(target, "SELECT erased_by FROM turnlog_bodies")
    set_body = "UPDATE turnlog_bodies SET salt = ?, json = ?, erased_by = ?"

    sql(target, set_body, salt, text, None)
    problem = await problem_in(log)
    sql(target, set_body, None, None, erasure)

    assert problem == f"position 1: the body is back, though position {erasure} erased it"


async def test_an_edited_projection_row_is_named_with_its_column(filled, target):
    sql(target, "UPDATE turnlog_turns SET status = 'failed' WHERE id = 't2'")

    assert await problem_in(filled) == (
        "row ['s', 't2'] of turnlog_turns differs in status; a rebuild repairs that"
    )


async def test_a_projection_row_that_no_event_made_is_named(filled, target):
    sql(target, "INSERT INTO turnlog_workspaces VALUES ('/added', NULL, 0)")

    assert "row ['/added'] of turnlog_workspaces comes from no event" in await problem_in(filled)


async def test_every_projection_is_checked_and_a_rebuild_repairs_it(filled, target):
    async with filled.runner(lambda turn: turn.pause()) as runner:
        await runner.send("assigned", "t", user("Hi"))
    for table in DERIVED:
        sql(target, f"DELETE FROM {table.name}")

        assert f"of {table.name} is missing" in await problem_in(filled)

        await filled.rebuild()
    assert (await filled.read.verify()).ok


@pytest.mark.parametrize("change", ["state = replace(state, '32', '31')", "state = '{'"])
async def test_an_edited_snapshot_is_named(filled, target, change):
    sql(target, f"UPDATE {snapshots.name} SET {change}")

    assert "row ['session:long'] of turnlog_snapshots differs" in await problem_in(filled)


async def test_unreadable_unsent_input_is_named(filled, target):
    sql(target, "UPDATE turnlog_unsent SET document = replace(document, 'draft', '\"')")

    assert await problem_in(filled) == "the unsent input of session 'b' is unreadable"


@pytest.mark.parametrize(
    ("table", "column", "problem"),
    [("events", "state", "the event is unreadable"), ("bodies", "json", "the body was changed")],
)
async def test_bytes_that_are_not_text_are_placed_too(tmp_path, table, column, problem):
    path = tmp_path / "log.db"
    async with turnlog.open(path) as log:
        await small_history(log)
        sql(path, f"UPDATE turnlog_{table} SET {column} = CAST(x'ff' AS TEXT) WHERE position = 4")

        assert await problem_in(log) == f"position 4: {problem}"


async def test_a_value_of_another_type_is_found_in_any_column(tmp_path):
    path = tmp_path / "log.db"
    async with turnlog.open(path) as log:
        await small_history(log)
        for table in (*PRIMARY, snapshots):
            for column in table.columns:
                if column.primary_key and column.type.python_type is int:
                    continue  # SQLite itself refuses another type there.
                name = f'"{column.name}"'
                first = f"(SELECT min({name}) FROM {table.name})"
                [(old,)] = sql(path, f"SELECT {first}")
                if old is None:
                    continue
                new = old.hex() + "!" if isinstance(old, bytes) else str(old).encode()
                change = f"UPDATE {table.name} SET {name} = ? WHERE {name} = ?"
                sql(path, change, new, old)

                assert not (await log.read.verify()).ok, column

                sql(path, change, old, new)
        assert (await log.read.verify()).ok


@pytest.mark.parametrize(
    "change", ["version = 'x'", "document = '{'", "document = replace(document, '[[1,', '[[1.5,')"]
)
def test_an_input_row_of_the_wrong_form_is_damage_to_verify_and_to_export(tmp_path, change):
    with turnlog.open_blocking(tmp_path / "log.db") as log:
        log.create_session("s")
        log.save_input("s", {"text": "typed"}, revision=0)
        sql(tmp_path / "log.db", f"UPDATE turnlog_unsent SET {change}")

        assert log.read.verify().problem == "the unsent input of session 's' is unreadable"
        with pytest.raises(turnlog.Damaged, match="unsent input of session 's'"):
            log.read.export(io.BytesIO(), inputs=True)


@pytest.mark.parametrize("shift", [-1, 1])
async def test_a_recorded_time_that_is_not_the_last_events_is_named(filled, target, shift):
    sql(target, "UPDATE turnlog_head SET time = time + ?", shift)

    assert await problem_in(filled) == (
        "the time in turnlog_head is not that of the last event; a rebuild repairs that"
    )
    await filled.rebuild()
    assert (await filled.read.verify()).ok


def test_a_damaged_index_is_a_finding_though_every_table_is_whole(tmp_path):
    path = tmp_path / "log.db"
    with turnlog.open_blocking(path) as log:
        log.create_session("s", owner="owner-one")
    name = "turnlog_families_owner"
    [(page,)] = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = ?", name)
    [(size,)] = sql(path, "PRAGMA page_size")
    data = Path(path).read_bytes()
    start = (page - 1) * size
    Path(path).write_bytes(data[:start] + data[start:].replace(b"owner-one", b"owner-two", 1))

    with turnlog.open_reader(path) as reader:
        assert name in reader.verify().problem


async def test_writers_go_on_while_a_log_is_verified(filled):
    position, paused, written = await filled.read.position(), trio.Event(), threading.Event()
    token = trio.lowlevel.current_trio_token()

    def pause(*_):
        token.run_sync_soon(paused.set)
        assert written.wait(120)

    async def write():
        await paused.wait()
        await converse(filled, "last", "meanwhile")
        written.set()

    async with trio.open_nursery() as nursery:
        nursery.start_soon(write)
        verification = await filled.read.verify(progress=pause)

    assert (verification.ok, verification.events) == (True, position)
    assert await filled.read.position() > position


async def test_a_long_log_is_verified_a_page_at_a_time(log, monkeypatch):
    await log.create_session("s")
    await log.append("s", [user("x" * 200)] * 2100)
    monkeypatch.setattr(bodies, "_BYTES_AT_A_TIME", 20_000)
    fetch, most_rows, most_text, steps = Connection.fetch, [0], [0], []

    def measured(self, query, **parameters):
        found = fetch(self, query, **parameters)
        most_rows[0] = max(most_rows[0], len(found))
        most_text[0] = max(most_text[0], repr(found).count("x" * 200))
        return found

    with monkeypatch.context() as patched:
        patched.setattr(Connection, "fetch", measured)
        verification = await log.read.verify(progress=lambda *step: steps.append(step))

    assert verification.ok
    assert steps == [(done, 2101) for done in (*range(200, 2101, 200), 2101)]
    assert most_rows[0] == 200 and 0 < most_text[0] < 100
