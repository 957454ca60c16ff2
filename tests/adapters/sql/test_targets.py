"""How paths, URLs and connection strings are read. Nothing here connects to anything."""

import traceback
from pathlib import Path

import pytest
from sqlalchemy import URL, make_url

import turnlog
from turnlog.adapters.sql.targets import MemoryTarget, SqliteTarget, parse_target

SECRET = "s3" + "cret"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("target", "parameters"),
    [
        ("port=5432 host=db password=x", {"port": "5432", "host": "db", "password": "x"}),
        (" host = db  dbname = 'my db'", {"host": "db", "dbname": "my db"}),
        ("dbname=chat", {"dbname": "chat"}),
        ("host=/run/postgresql", {"host": "/run/postgresql"}),
        ("service=chat", {"service": "chat"}),
        ("connect_timeout=3 host=db", {"connect_timeout": "3", "host": "db"}),
        ("password='a://b turnlog_pooled=true'", {"password": "a://b turnlog_pooled=true"}),
        ("postgresql://", {}),
        (
            "postgresql://u@h1:5432,h2:5433/db",
            {"user": "u", "host": "h1,h2", "port": "5432,5433", "dbname": "db"},
        ),
        (
            "postgresql+psycopg://u:a/b@h1:1,[::1]:2?options=-c+x=1",
            {"user": "u", "password": "a/b", "host": "h1,::1", "port": "1,2", "options": "-c x=1"},
        ),
        (
            "postgresql://u@%2Frun%2Fpostgresql/db",
            {"user": "u", "host": "/run/postgresql", "dbname": "db"},
        ),
        ("postgresql:///db?host=/run/pg", {"host": "/run/pg", "dbname": "db"}),
        ("postgresql://?host=h1:1&host=h2:2", {"host": "h1,h2", "port": "1,2"}),
        ("postgresql://?host=h1:1", {"host": "h1", "port": "1"}),
        ("postgresql://?host=h1&host=h2&port=1", {"host": "h1,h2", "port": "1"}),
        ("postgresql://?host=::1", {"host": "::1"}),
        ("postgres://[::1]:5", {"host": "::1", "port": "5"}),
        ("postgresql://h?prepare_threshold=0", {"host": "h"}),
        ("postgresql://h?ssl=true", {"host": "h", "sslmode": "require"}),
        ("postgresql+asyncpg://h?ssl=verify-ca", {"host": "h", "sslmode": "verify-ca"}),
        ("postgresql://h?ssl=true&sslmode=verify-full", {"host": "h", "sslmode": "verify-full"}),
        ("postgresql://h?ssl=true&sslmode=prefer", {"host": "h", "sslmode": "require"}),
        ("postgresql://h/db\r\n", {"host": "h", "dbname": "db"}),
        ("postgresql://u:a%40b?#%zz@h", {"user": "u", "password": "a@b?#%zz", "host": "h"}),
        ("postgresql://u@corp:pw@h", {"user": "u@corp", "password": "pw", "host": "h"}),
        (
            "postgresql://u@h:5/db?password=a@b",
            {"user": "u", "host": "h", "port": "5", "dbname": "db", "password": "a@b"},
        ),
        (
            URL.create("postgresql+asyncpg", "u", "a@b/c", "h", 5),
            {"user": "u", "password": "a@b/c", "host": "h", "port": "5"},
        ),
    ],
)
def test_postgres_is_named_as_libpq_or_sqlalchemy_would_name_it(target, parameters):
    parsed = parse_target(target)
    assert (parsed.parameters, parsed.pooled) == (parameters, None)


@pytest.mark.parametrize("form", ["postgresql://h?turnlog_pooled={}", "turnlog_pooled={} host=h"])
def test_a_parameter_says_whether_there_is_a_pooler(form):
    for word, pooled in (("true", True), ("false", False)):
        parsed = parse_target(form.format(word))
        assert (parsed.parameters, parsed.pooled) == ({"host": "h"}, pooled)
    with pytest.raises(turnlog.InvalidInput, match="true or false"):
        parse_target(form.format("maybe"))


@pytest.mark.parametrize(
    "target",
    [
        f"postgresql://u:{SECRET}@h1:1,h2:2/db",
        f"postgresql://u@/db?host=h1:1&host=h2:2&password={SECRET}&sslpassword={SECRET}",
        f"user=u password={SECRET} host=h1,h2 port=1,2 dbname=db",
    ],
)
def test_a_database_is_shown_without_its_password(target):
    parsed = parse_target(target)
    assert parsed.name == "postgresql://u@h1:1,h2:2/db"
    assert SECRET not in repr(parsed)


@pytest.mark.parametrize(
    "target",
    [
        f"host=db pasword={SECRET}",
        f"host=db password=my {SECRET}",
        f"host=db password='{SECRET}",
        f"host=db port={SECRET}",
        f"host=db;password={SECRET}",
        f"host=db,password={SECRET}",
        f"'host=db password={SECRET}'",
        f"Server=db;User Id=me;Password={SECRET}",
        f"dbname=postgresql://me:{SECRET}@db",
        f"host=db password={SECRET}\ud800",
        f"me:{SECRET}@db",
        f"postgres//me:{SECRET}@db/chat",
        f"//me:{SECRET}@db/chat",
        f"pgsql:host=db;password={SECRET}",
        f"db?password={SECRET}",
        f"{{host=db password={SECRET}}}",
        "localhost:5432",
        "me@db.example:5432/chat",
        "Server=db;Database=chat",
        f"jdbc:postgresql://db/chat?password={SECRET}",
        f"PostgreSQL:me:{SECRET}@db",
        f"postgresql://me:{SECRET}/chat",
        f"postgresql://me:{SECRET},x/chat",
        f"postgresql://me:a@{SECRET}?b@db/chat",
        f"postgresql://me:{SECRET}%00@db/chat",
        f"postgresql://db/chat?password=a&{SECRET}=b",
        f"postgresql://db/chat&password={SECRET}",
        f"postgresql://me:{SECRET}@/chat?host=a:1&host=b:2&port=3",
        f"sqlite+pysqlcipher://:{SECRET}@/chat.db",
        Path(f"postgresql://me:{SECRET}@db/chat"),
        b"chat.db",
    ],
)
def test_what_is_not_understood_is_refused_without_showing_a_password(target):
    with pytest.raises(turnlog.InvalidInput) as raised:
        parse_target(target)
    assert SECRET not in "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize(
    ("target", "named"),
    [
        ("file::memory:?cache=shared", "file: URIs"),
        ("file:chat.db?mode=ro", "file: URIs"),
        ("sqlite:///file:chat.db", "file: URIs"),
        ("sqlite:///chat.db?mode=memory", "mode=memory"),
        ("sqlite:///chat.db?immutable=1", "immutable"),
        ("postgresql://h/db?autocommit=true", "autocommit"),
    ],
)
def test_an_option_that_cannot_be_honoured_is_refused_by_name(target, named):
    with pytest.raises(turnlog.InvalidInput, match=named):
        parse_target(target)


@pytest.mark.parametrize(
    "name",
    [
        "chat",
        "a=b",
        "user=7",
        "host=web1/chat.db",
        "port=80.db",
        "./dbname=x",
        "./file:x",
        "./db:5432",
        "./a?password=b",
        "chat-12:30.db",
        "logs//a:b.db",
        "~$a.db",
    ],
)
def test_an_odd_file_name_is_still_a_file_name(name):
    assert parse_target(name) == SqliteTarget(Path(name))


def test_sqlite_urls_name_files_and_memory():
    for target in (":memory:", "sqlite://", "sqlite:///:memory:", make_url("sqlite://")):
        assert parse_target(target) == MemoryTarget()
    assert parse_target("sqlite:///b.db?mode=ro") == SqliteTarget(Path("b.db"), read_only=True)
    assert parse_target("sqlite:///b.db?check_same_thread=false") == SqliteTarget(Path("b.db"))
    with pytest.raises(turnlog.NotFound):
        parse_target("sqlite:///b.db?mode=rw")
    Path("b.db").touch()
    assert parse_target("sqlite:///b.db?mode=rw") == SqliteTarget(Path("b.db"))


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for target in ("~/d.db", Path("~/d.db"), "sqlite:///~/d.db"):
        assert parse_target(target) == SqliteTarget(tmp_path / "home/d.db")


def test_a_file_named_like_a_connection_string_is_not_passed_over_in_silence():
    name = "port=5432 host=db"
    Path(name).touch()
    with pytest.raises(turnlog.InvalidInput, match="name of a file"):
        parse_target(name)
    assert parse_target(f"./{name}") == parse_target(Path(name)) == SqliteTarget(Path(name))
