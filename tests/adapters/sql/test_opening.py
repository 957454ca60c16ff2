"""What a log can be named by, and what is refused before anything is written."""

import socket
import sqlite3
import sys
import traceback
from contextlib import closing

import pytest
from sqlalchemy import make_url

import turnlog
from tests.processes import HostProcess
from tests.support import sql, user
from turnlog.adapters.sql.opening import open_for_writing

OPENERS = [turnlog.open_blocking, turnlog.open_reader]


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


def make_log(target):
    with turnlog.open_blocking(target) as log:
        log.create_session("s")
        log.append("s", [user("hi")])


def newer(path):
    make_log(path)
    sql(path, "UPDATE turnlog_head SET format = format + 1")


def newer_without_wal(path):
    newer(path)
    sql(path, "PRAGMA journal_mode = DELETE")


def anothers(path):
    sql(path, "CREATE TABLE orders (id)")


def anothers_with_wal(path):
    with closing(sqlite3.connect(path.with_name("live"), isolation_level=None)) as live:
        live.execute("PRAGMA journal_mode = WAL")
        live.execute("CREATE TABLE orders (id)")
        for suffix in ("", "-wal", "-shm"):
            copied = path.with_name(f"live{suffix}").read_bytes()
            path.with_name(path.name + suffix).write_bytes(copied)


def cut_to(size):
    def cut(path):
        make_log(path)
        path.write_bytes(path.read_bytes()[:size])

    return cut


def with_a_bit_flipped_in_its_schema(path):
    make_log(path)
    path.write_bytes(path.read_bytes().replace(b"CREATE TABLE", b"CREATE T\xc1BLE"))


def without(table):
    def drop(path):
        make_log(path)
        sql(path, f"DROP TABLE {table}")

    return drop


@pytest.mark.parametrize(
    ("prepare", "error"),
    [
        (newer, turnlog.UnsupportedFormat),
        (newer_without_wal, turnlog.UnsupportedFormat),
        (anothers, turnlog.UnsupportedFormat),
        (anothers_with_wal, turnlog.UnsupportedFormat),
        (lambda path: sql(path, "PRAGMA application_id = 77"), turnlog.UnsupportedFormat),
        (lambda path: sql(path, "PRAGMA user_version = 5"), turnlog.UnsupportedFormat),
        (lambda path: path.write_text("x"), turnlog.UnsupportedFormat),
        (lambda path: path.write_text("my notes\n" * 1000), turnlog.UnsupportedFormat),
        (cut_to(8192), turnlog.Damaged),
        (cut_to(-100), turnlog.Damaged),
        (with_a_bit_flipped_in_its_schema, turnlog.Damaged),
        (without("turnlog_head"), turnlog.Damaged),
        (without("turnlog_events"), turnlog.Damaged),
    ],
)
def test_a_file_that_is_not_ours_to_write_is_refused_by_name_and_left_as_it_was(
    tmp_path, prepare, error
):
    path = tmp_path / "chat.db"
    prepare(path)
    before = contents(tmp_path)
    for opener in OPENERS:
        with pytest.raises(error, match="chat.db"):
            opener(path)
    after = contents(tmp_path)
    assert after.keys() == before.keys()
    assert all(after[name] == before[name] for name in before if not name.endswith("-shm"))


def test_a_running_host_stops_writing_once_a_newer_one_has_upgraded_the_log(target):
    with turnlog.open_blocking(target) as log:
        log.create_session("s")
        sql(target, "UPDATE turnlog_head SET format = format + 1")
        with pytest.raises(turnlog.UnsupportedFormat, match="Upgrade turnlog"):
            log.append("s", [user("hi")])
    for opener in OPENERS:
        with pytest.raises(turnlog.UnsupportedFormat, match="Upgrade turnlog"):
            opener(target)
    assert sql(target, "SELECT count(*) FROM turnlog_events") == [(1,)]


def test_on_postgres_the_tables_live_beside_the_hosts_own(postgres):
    target = postgres.new_log()
    for table in ("events", "sessions", "alembic_version"):
        sql(target, f"CREATE TABLE {table} AS SELECT 'mine' AS owner")
    make_log(target)
    for table in ("events", "sessions", "alembic_version"):
        assert sql(target, f"SELECT * FROM {table}") == [("mine",)]


def test_commits_are_synchronous_even_if_the_url_says_otherwise(target):
    setting, durable = "PRAGMA synchronous", 2
    if target.startswith("postgresql:"):
        target += "%20-csynchronous_commit%3Doff"
        setting, durable = "SHOW synchronous_commit", "on"
    with closing(open_for_writing(target)) as database, database.writing() as connection:
        assert connection.run(setting) == [(durable,)]


def test_a_path_and_its_urls_name_one_log(tmp_path):
    path = tmp_path / "odd name#1.db"
    make_log(path)
    for name in (str(path), f"sqlite:///{path}", make_url(f"sqlite+aiosqlite:///{path}")):
        with turnlog.open_reader(name) as read:
            assert read.transcript("s") == [user("hi")]


def test_any_postgres_driver_name_in_a_url_will_do(postgres):
    target = postgres.new_log()
    make_log(target)
    for scheme in ("postgres", "postgresql+psycopg", "postgresql+asyncpg"):
        with turnlog.open_reader(target.replace("postgresql", scheme, 1)) as read:
            assert read.position() == 2


@pytest.mark.parametrize(
    "name",
    [
        "",
        None,
        "sqlite://chat.db",
        "sqlite:chat.db",
        "sqlite:///file:chat.db?mode=ro&uri=true",
        "mysql://me:s3cret@127.0.0.1/chat",
        " postgresql://me:s3cret@127.0.0.1/chat",
        "postgresql:me:s3cret@127.0.0.1",
        "postgresql://me:s3cret@127.0.0.1:port/chat",
        "postgresql://me:a@s3cret@127.0.0.1/chat",
        "postgresql://me:a@s3cret/b@127.0.0.1/chat",
        "host=127.0.0.1 pasword=s3cret",
        "file::memory:?cache=shared",
        "sqlite:///chat.db?mode=ro",
    ],
)
def test_a_mistyped_name_starts_no_empty_log_and_shows_no_password(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("turnlog.adapters.sql.opening._postgres", None)  # Nothing is dialled.
    with pytest.raises(turnlog.InvalidInput) as raised:
        turnlog.open_blocking(name)
    assert "s3cret" not in "".join(traceback.format_exception(raised.value))
    assert contents(tmp_path) == {}


def test_a_server_that_refuses_is_unavailable_and_shows_no_password(postgres):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        password = "s3" + "cret"
        for url in (
            f"postgresql://me:{password}@127.0.0.1:{deaf.getsockname()[1]}/chat",
            postgres.url("missing").replace("turnlog@", f"turnlog:{password}@"),
            postgres.url("missing") + f"?password={password}",
        ):
            with pytest.raises(turnlog.Unavailable, match="127.0.0.1") as raised:
                turnlog.open_blocking(url)
            assert password not in "".join(traceback.format_exception(raised.value))


def test_a_libpq_string_and_a_list_of_servers_reach_postgres(postgres, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    target = postgres.new_log()
    make_log(target)
    schema, live = target.rpartition("%3D")[2], f"127.0.0.1:{postgres.port}"
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        dead = f"127.0.0.1:{deaf.getsockname()[1]}"
        for name in (
            f"port={postgres.port} host = 127.0.0.1 user=turnlog password=x dbname=postgres "
            f"options=-csearch_path={schema}",
            target.replace(live, f"{dead},{live}"),
            target.replace(live, "") + f"&host={dead}&host={live}&prepare_threshold=0",
        ):
            with turnlog.open_blocking(name) as log:
                assert log.read.transcript("s") == [user("hi")]
    assert contents(tmp_path) == {}


def test_a_read_only_url_serves_readers_and_refuses_hosts(tmp_path):
    make_log(tmp_path / "chat.db")
    before, url = contents(tmp_path), f"sqlite:///{tmp_path}/chat.db?mode=ro"
    with turnlog.open_reader(url) as read:
        assert read.transcript("s") == [user("hi")]
    with pytest.raises(turnlog.InvalidInput, match="mode=ro"):
        turnlog.open_blocking(url)
    assert contents(tmp_path) == before


def test_a_sqlite_that_is_too_old_is_refused_before_a_file_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 30, 1))
    for name in (tmp_path / "chat.db", ":memory:"):
        with pytest.raises(turnlog.Unavailable, match=r"needs 3\.35 or later"):
            turnlog.open_blocking(name)
    assert contents(tmp_path) == {}


def test_a_postgres_that_is_too_old_is_refused(postgres, monkeypatch):
    monkeypatch.setattr("psycopg.ConnectionInfo.server_version", 12_00_22)
    with pytest.raises(turnlog.Unavailable, match="PostgreSQL 12, and turnlog needs 13"):
        turnlog.open_blocking(postgres.new_log())


def test_a_schema_that_does_not_exist_is_named_as_the_fault(postgres):
    with pytest.raises(turnlog.Unavailable, match="Create the schema"):
        turnlog.open_blocking(f"{postgres.new_log()}_misspelt")


def test_a_commit_on_postgres_is_synchronous_even_if_the_url_says_otherwise(postgres):
    """A deferred trigger runs as the transaction commits, after every function has returned."""
    target = postgres.new_log()
    make_log(target)
    note = (
        "$$ BEGIN INSERT INTO seen SELECT current_setting('synchronous_commit'); RETURN NEW; END $$"
    )
    sql(target, "CREATE TABLE seen (setting text)")
    sql(target, f"CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS {note}")
    sql(
        target,
        "CREATE CONSTRAINT TRIGGER note AFTER INSERT ON turnlog_events "
        "INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note()",
    )
    with turnlog.open_blocking(f"{target}%20-csynchronous_commit%3Doff") as log:
        log.append("s", [user("again")])
    assert sql(target, "SELECT setting FROM seen") == [("on",)]


def test_a_path_that_cannot_hold_a_log_is_unavailable(tmp_path):
    (tmp_path / "file").touch()
    for path in (tmp_path / "missing/chat.db", tmp_path / "file/chat.db"):
        with pytest.raises(turnlog.Unavailable, match="chat.db"):
            turnlog.open_blocking(path)
    (tmp_path / "folder").mkdir()
    with pytest.raises(turnlog.TurnlogError, match="folder"):
        turnlog.open_blocking(tmp_path / "folder")
    assert contents(tmp_path).keys() == {"file", "folder"}


def open_without_the_driver(test, url):
    sys.modules["psycopg"] = None
    sys.modules.pop("turnlog.adapters.sql.postgres.database", None)
    with pytest.raises(turnlog.Unavailable) as raised:
        turnlog.open_blocking(url)
    return str(raised.value)


def test_a_missing_extra_says_how_to_install_it():
    with HostProcess(open_without_the_driver, "postgresql://") as host:
        assert "pip install 'turnlog[postgres]'" in host.result()
