"""What a released format stored opens whole, on both databases."""

import json
import sqlite3
from contextlib import closing

import pytest

import turnlog
from tests.releases.history import HERE, readings
from tests.support import is_postgres, sql, user
from turnlog.adapters.sql import formats
from turnlog.domain.aggregates.registry import EVENTS

FIXTURES = sorted(HERE.glob("format_*"))
each_fixture = pytest.mark.parametrize("fixture", FIXTURES, ids=lambda folder: folder.name)


def load(fixture, target):
    """Load the dump for the target's database, and return what its readers gave."""
    name = "postgres" if is_postgres(target) else "sqlite"
    dump = (fixture / f"{name}.sql").read_text(encoding="utf-8")
    if is_postgres(target):
        import psycopg

        with psycopg.connect(target) as connection:
            connection.execute(dump.encode())
    else:
        with closing(sqlite3.connect(target)) as connection:
            connection.executescript(dump)
    return json.loads((fixture / f"{name}.json").read_text())


def assert_includes(found, expected, where="readings"):
    """Later releases may add fields to a result, and may change nothing else."""
    if isinstance(expected, dict) and ("role" not in expected or "message" in expected):
        for name, value in expected.items():
            assert_includes(found[name], value, f"{where}[{name!r}]")
    elif isinstance(expected, list):
        for number, pair in enumerate(zip(found, expected, strict=True)):
            assert_includes(*pair, f"{where}[{number}]")
    else:
        assert json.dumps(found) == json.dumps(expected), where


@pytest.fixture(autouse=True)
def no_grace_for_the_fixtures_host(target, monkeypatch):
    if is_postgres(target):
        monkeypatch.setattr("turnlog.adapters.sql.postgres.liveness.RESTART_GRACE", 0)


@each_fixture
def test_a_released_log_reads_verifies_and_rebuilds_as_it_did(fixture, target):
    expected = load(fixture, target)
    with turnlog.open_blocking(target, recover=False) as log:
        assert_includes(readings(log.read), expected)
        assert log.read.verify(seal=expected["seal"]).ok
        log.rebuild()
        assert_includes(readings(log.read), expected)


@each_fixture
def test_a_released_log_takes_new_commands_and_knows_its_old_ones(fixture, target):
    seal = load(fixture, target)["seal"]
    with turnlog.open_blocking(target, recover=False) as log:
        assert not log.append("trip", log.read.transcript("trip")[:1], key="first").created
        assert not log.retry("trip", "t2", "retry", message=user("And wine?")).created
        assert not log.reserve_creation("ready", "/merged").created
        assert log.retry("trip", "t2", "draft").created
        assert log.append("long", [user("One more")]).length == 35
        assert log.read.verify(seal=seal).ok


@each_fixture
def test_a_released_log_is_read_and_copied_without_being_changed(fixture, target, tmp_path):
    expected = load(fixture, target)
    stored = sql(target, "SELECT * FROM turnlog_head")
    with turnlog.open_reader(target) as read, (tmp_path / "export").open("w+b") as file:
        assert_includes(readings(read), expected)
        assert read.verify(seal=expected["seal"]).ok
        assert [c.kind for c in read.stream("trip", "t1")] == ["message"] * 3 + ["end"]
        read.backup(tmp_path / "backup.db")
        read.export(file, inputs=True)
        file.seek(0)
        turnlog.restore_log(tmp_path / "restored.db", file)
    assert sql(target, "SELECT * FROM turnlog_head") == stored
    for copy in ("backup.db", "restored.db"):
        with turnlog.open_blocking(tmp_path / copy, recover=False) as log:
            assert_includes(readings(log.read), expected)
            assert log.read.verify(seal=expected["seal"]).ok
        assert_inputs_are_dated(str(tmp_path / copy))


def assert_inputs_are_dated(target):
    """`expire` would take unsent input without a time for abandoned."""
    typed = set(sql(target, "SELECT session_id FROM turnlog_unsent"))
    assert typed and typed <= set(sql(target, "SELECT session_id FROM turnlog_typed_times"))


@each_fixture
def test_a_released_export_restores(fixture, target):
    with (fixture / "export.jsonl").open("rb") as file:
        turnlog.restore_log(target, file)
    with turnlog.open_reader(target) as read:
        assert_includes(readings(read), json.loads((fixture / "sqlite.json").read_text()))
    assert_inputs_are_dated(target)


def test_a_released_format_has_a_fixture_with_every_event(target):
    if len(FIXTURES) < formats.current():
        pytest.skip("The current format gets its fixture when it is released.")
    load(FIXTURES[-1], target)
    stored = {topic for (topic,) in sql(target, "SELECT topic FROM turnlog_events")}
    assert stored == {f"{kind.__name__}/{kind.schema_version}" for kind in EVENTS}


def test_the_head_row_tells_of_each_erasure_and_of_nothing_else(target):
    def erasures():
        return sql(target, "SELECT erasures FROM turnlog_head")[0][0]

    with turnlog.open_blocking(target) as log:
        log.create_session("s")
        log.append("s", [user("One"), user("Two")])
        assert erasures() == 0
        log.redact("s", log.read.entries("s")[0].id)
        assert (redacted := erasures()) > 0
        log.purge("s")
        assert erasures() > redacted


@each_fixture
@pytest.mark.parametrize("is_extended", [True, False])
def test_an_erasure_removes_the_backup_from_before_the_upgrade(fixture, tmp_path, is_extended):
    load(fixture, target := str(tmp_path / "log.db"))
    with turnlog.open_blocking(target) as log:
        if not (backups := [str(each) for each in tmp_path.glob("*.backup-*")]):
            assert fixture.name == f"format_{formats.current()}"
            return
        log.create_session("new")
        assert log.purge("new").backups_removed == ()
        if not is_extended:
            sql(backups[0], "UPDATE turnlog_events SET hash = x'00' WHERE position = 1")
        erasure = log.purge("survivor")
    assert list(erasure.backups_removed if is_extended else erasure.backups_left) == backups
    assert len(list(tmp_path.glob("*.backup-*"))) == (not is_extended)
