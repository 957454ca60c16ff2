"""Creating the tables, and bringing them up to a later format."""

import resource
import signal
from contextlib import closing
from pathlib import Path

import pytest

import turnlog
from tests.adapters.sql import trial_format
from tests.processes import HostProcess, host_processes, start_together
from tests.support import is_postgres, sql, user
from turnlog.adapters.sql import formats, tables
from turnlog.adapters.sql.opening import open_for_writing

RELEASED = list(formats.MIGRATIONS)
WITH_TRIAL = [*RELEASED, trial_format.__name__]
BACKUP = f".format-{len(RELEASED)}.backup-"


def make_log(target):
    with turnlog.open_blocking(target) as log:
        log.create_session("s")
        log.append("s", [user("from before")])
        return log.read.seal()


def backups(path):
    return sorted(Path(path).parent.glob("*.backup-*"))


def assert_as_it_was(target, seal):
    with turnlog.open_reader(target) as read:
        assert read.transcript("s") == [user("from before")]
        assert read.verify(seal=seal).ok
    assert "colour" not in str(schema_of(target))


def schema_of(target):
    if is_postgres(target):
        columns = (
            "SELECT table_name, ordinal_position, column_name, data_type, is_nullable, "
            "collation_name, column_default FROM information_schema.columns "
            "WHERE table_schema = current_schema()"
        )
        indexes = (
            "SELECT replace(indexdef, schemaname || '.', '') FROM pg_indexes "
            "WHERE schemaname = current_schema()"
        )
        return sorted(sql(target, columns)) + sorted(sql(target, indexes))
    found = sql(target, "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")
    return sorted("".join(text.replace('"', "").split()) for (text,) in found)


def test_the_migrations_make_the_tables_that_the_code_defines(target):
    live = [*tables.PRIMARY, *tables.DERIVED, *tables.caches.sorted_tables]
    with closing(open_for_writing(target)) as database:
        created = schema_of(target)
        with database.writing() as connection:
            for name in connection.table_names():
                connection.run(f"DROP TABLE {name}")
            formats._migrate(connection, 0)
    migrated = schema_of(target)
    assert len(migrated) > len(live)
    assert created == migrated, "Add a migration for each change to a table."


def upgrade_on_signal(test, target):
    formats.MIGRATIONS = WITH_TRIAL
    test.send()
    test.receive()
    with turnlog.open_blocking(target) as log:
        log.append("s", [user("from after")])


def test_hosts_that_race_to_upgrade_do_it_once(target, monkeypatch):
    seal = make_log(target)
    with host_processes(upgrade_on_signal, [(target,)] * 4) as hosts:
        start_together(hosts)
        for host in hosts:
            host.result()

    assert sql(target, "SELECT done FROM turnlog_upgrades") == [(1,)]
    if not is_postgres(target):
        [backup] = backups(target)
        assert_as_it_was(backup, seal)
    monkeypatch.setattr(formats, "MIGRATIONS", WITH_TRIAL)
    with turnlog.open_reader(target) as read:
        assert read.transcript("s") == [user("from before"), *[user("from after")] * 4]


def test_the_backup_has_what_is_still_in_the_wal_and_replaces_no_earlier_one(tmp_path, monkeypatch):
    path, earlier = tmp_path / "chat.db", tmp_path / f"chat.db{BACKUP}1"
    earlier.write_text("an earlier backup")
    with turnlog.open_blocking(path):  # While it is open, nothing leaves the WAL.
        seal = make_log(path)
        with monkeypatch.context() as patch:
            patch.setattr(formats, "MIGRATIONS", WITH_TRIAL)
            turnlog.open_blocking(path).close()
    assert backups(path) == [earlier, tmp_path / f"chat.db{BACKUP}2"]
    assert earlier.read_text() == "an earlier backup"
    assert_as_it_was(backups(path)[1], seal)


def test_a_failed_migration_changes_nothing(target, monkeypatch):
    seal = make_log(target)
    with monkeypatch.context() as patch:
        patch.setattr(formats, "MIGRATIONS", WITH_TRIAL)
        patch.setattr(trial_format, "fault", "SELECT * FROM no_such_table")
        with pytest.raises(turnlog.UnsupportedFormat, match="left as it is"):
            turnlog.open_blocking(target)
    assert_as_it_was(target, seal)


def upgrade_with_no_room(test, path):
    formats.MIGRATIONS = WITH_TRIAL
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size // 2,) * 2)
    with pytest.raises(turnlog.Unavailable) as raised:
        turnlog.open_blocking(path)
    return str(raised.value)


def test_without_room_for_the_backup_there_is_no_upgrade(tmp_path):
    path = tmp_path / "chat.db"
    seal = make_log(path)
    before = path.read_bytes()
    with HostProcess(upgrade_with_no_room, path) as host:
        assert BACKUP in host.result()
    assert (path.read_bytes(), backups(path)) == (before, [])
    assert_as_it_was(path, seal)


def test_a_reader_does_not_upgrade(target, monkeypatch):
    seal = make_log(target)
    with monkeypatch.context() as patch:
        patch.setattr(formats, "MIGRATIONS", WITH_TRIAL)
        with turnlog.open_reader(target) as read:
            assert read.transcript("s") == [user("from before")]
    assert_as_it_was(target, seal)
