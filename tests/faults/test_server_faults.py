"""Faults of a PostgreSQL server: each gives a clear error, and the same host goes on afterwards."""

import io
import secrets
from contextlib import contextmanager

import pytest

import turnlog
from tests.support import sql, user


class Database:
    """A database of its own, so that its faults reach no other test."""

    def __init__(self, server):
        self.name, self._admin = f"faults_{secrets.token_hex(4)}", server.url()
        self.url = server.url(self.name)
        sql(self._admin, f"CREATE DATABASE {self.name}")

    def drop_connections(self, *_):
        ours = "FROM pg_stat_activity WHERE datname = ?"
        sql(self._admin, f"SELECT pg_terminate_backend(pid, 60000) {ours}", self.name)

    @contextmanager
    def altered(self, fault, repair):
        sql(self._admin, f"ALTER DATABASE {self.name} {fault}")
        self.drop_connections()
        yield
        sql(self._admin, f"ALTER DATABASE {self.name} {repair}")


@pytest.fixture
def database(postgres):
    return Database(postgres)


@pytest.fixture
def host(database):
    with turnlog.open_blocking(database.url) as log:
        log.create_session("s")
        log.admit_turn("s", "t1", user("first"))
        log.read.transcript("s")
        yield log
        log.append("s", [user("last")], turn_id="t1")
        assert log.read.transcript("s") == [user("first"), user("last")]
        assert log.read.verify().ok


def test_connections_dropped_while_idle_are_replaced_unnoticed(database, host):
    database.drop_connections()

    assert host.read.transcript("s") == [user("first")]
    assert host.create_session("other").created


def test_a_server_that_takes_no_connections_fails_every_call_by_name(database, host):
    with database.altered("ALLOW_CONNECTIONS false", "ALLOW_CONNECTIONS true"):
        for attempt in (
            lambda: host.append("s", [user("refused")]),
            lambda: host.read.transcript("s"),
            lambda: host.read.verify(),
            lambda: turnlog.open_blocking(database.url),
            lambda: turnlog.open_reader(database.url),
        ):
            with pytest.raises(turnlog.Unavailable, match=f"{database.name}.* Check the server"):
                attempt()


def test_a_read_only_database_refuses_commands_and_serves_readers(database, host):
    with database.altered("SET default_transaction_read_only = on", "RESET ALL"):
        with pytest.raises(turnlog.Unavailable, match="read-only"):
            host.append("s", [user("refused")])
        assert host.read.verify().ok
    database.drop_connections()


@pytest.mark.parametrize(
    ("mishap", "error", "advice"),
    [
        ("RAISE disk_full", turnlog.Unavailable, "Nothing was changed"),
        # A commit is one request, so the host cannot tell how far a backend that ends had got.
        ("PERFORM pg_terminate_backend(pg_backend_pid())", turnlog.OutcomeUnknown, "Repeat"),
    ],
)
def test_a_fault_in_the_middle_of_a_command_leaves_none_of_it(
    database, host, mishap, error, advice
):
    body = f"$$ BEGIN {mishap}; RETURN NEW; END $$"
    sql(database.url, f"CREATE FUNCTION mishap() RETURNS trigger LANGUAGE plpgsql AS {body}")
    sql(database.url, "CREATE TRIGGER t AFTER INSERT ON turnlog_messages EXECUTE FUNCTION mishap()")

    with pytest.raises(error, match=advice):
        host.append("s", [user("refused")])

    sql(database.url, "DROP FUNCTION mishap CASCADE")


def test_upkeep_that_loses_its_connection_fails_whole_and_is_no_finding(database, host, tmp_path):
    dropping = {"progress": database.drop_connections}

    for attempt in (
        lambda: host.read.verify(**dropping),
        lambda: host.read.export(io.BytesIO(), **dropping),
        lambda: host.read.backup(tmp_path / "copy.db", **dropping),
        lambda: host.rebuild(**dropping),
    ):
        with pytest.raises(turnlog.Unavailable):
            attempt()
    assert list(tmp_path.iterdir()) == []


def test_a_restore_that_loses_its_connection_can_be_run_again(database):
    export = io.BytesIO()
    with turnlog.open_blocking(":memory:") as log:
        log.create_session("s")
        seal = log.read.export(export)

    with pytest.raises(turnlog.Unavailable):
        file = io.BytesIO(export.getvalue())
        turnlog.restore_log(database.url, file, progress=database.drop_connections)

    assert turnlog.restore_log(database.url, io.BytesIO(export.getvalue())) == seal
