"""Reads what names a log: a path, `:memory:`, a database URL or a libpq connection string.

What is not understood is refused, and never taken for a file name. No message here quotes the
text that was given, since there is no telling where a mistyped string has its password.
"""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from turnlog.domain.errors import InvalidInput, NotFound, Unavailable

Target: TypeAlias = str | os.PathLike[str] | URL


@dataclass(frozen=True)
class SqliteTarget:
    path: Path
    read_only: bool = False


@dataclass(frozen=True)
class MemoryTarget:
    """A log that lasts as long as it is open."""


@dataclass(frozen=True)
class PostgresTarget:
    name: str
    """Says which database this is, and holds no password."""
    parameters: dict[str, Any] = field(repr=False)
    """libpq's keywords, for `psycopg.connect`."""
    pooled: bool | None = None
    """Whether a transaction pooler is in the way. None leaves that to be detected."""


_POOLED = "turnlog_pooled"
# These configure a driver's prepared statements, and turnlog's connections manage their own.
_DRIVER_OPTIONS = ("prepare_threshold", "prepared_statement_cache_size")
_SSL_ORDER = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
# The `sslmode` that `ssl` stands for, to JDBC and to asyncpg.
_SSL_MODES = {"true": "require"} | {mode: mode for mode in _SSL_ORDER}
_SQLITE_DRIVER_OPTIONS = (
    "cache",
    "cached_statements",
    "check_same_thread",
    "detect_types",
    "isolation_level",
    "timeout",
)

_URL = re.compile(r"://|^\s*(postgres(ql)?|sqlite)(\+\w+)?:|^[^/:@]+:[^/]*@", re.IGNORECASE)
# A server's address or a password, in some other program's notation.
_NOT_A_FILE = re.compile(
    r"[\w.@-]+:(543\d|6432|6543)(/\w*)?$|[^/]*//[^/:]+:[^/]*@|(server|data source)=.*;|"
    r".*([\s;:,?&{(]|^)(password|pwd)\s*=",
    re.IGNORECASE | re.DOTALL,
)
_URL_AS_PATH = re.compile(r"postgres(ql)?(\+\w+)?:/")
_PASSWORD = re.compile(r"(password|\bpwd)\s*=", re.IGNORECASE)
_LIBPQ_KEYWORD = re.compile(
    r"(^|[\s;])(host|hostaddr|port|dbname|user|service|sslmode)\s*=", re.IGNORECASE
)
# One pair that reads as a file's name, such as `user=7` or `host=web1/chat.db`.
_FILE_WITH_EQUALS = re.compile(r"user=[^\s;]*|\w+=([^\s;/]+/[^\s;]*|[^\s;]*\.(db|sqlite3?))")
_PAIR = re.compile(r"(\w+)\s*=\s*('(?:\\.|[^'\\])*'|(?:\\.|\S)*)", re.DOTALL)
_AT_IN_PASSWORD = re.compile(r"[\w+]+://[^:/]*:[^@]*@.*@", re.DOTALL)
_HOSTS = re.compile(r"([\w+]+://(?:[^:/]*(?::[^@]*)?@)?)([^/?]*)(.*)", re.DOTALL)


def parse_target(target: Target) -> SqliteTarget | MemoryTarget | PostgresTarget:
    """Raises `InvalidInput` for what is not understood. Connects to nothing and creates nothing."""
    if isinstance(target, URL):
        return _from_url(target)
    text = os.fspath(target) if isinstance(target, os.PathLike) else target
    if not isinstance(text, str) or not text or "\0" in text:
        raise InvalidInput("The log must be named by a path, a database URL or ':memory:'.")
    if not isinstance(target, str):
        if _URL_AS_PATH.match(text):
            raise InvalidInput("A database URL must be given as a str, not as a path.")
        return SqliteTarget(_expanded(text))
    if _is_connection_string(text):
        return _from_connection_string(text)
    if re.match(r"postgres(ql)?(\+\w+)?://", text):
        return _from_postgres_url(text.rstrip("\r\n"))  # As read from a secret's file.
    if _URL.search(text):
        return _from_url(_parsed_url(text))
    if _NOT_A_FILE.match(text) and not re.match(r"\.?/[^/]", text):
        raise _malformed_url()
    return _sqlite(text)


def _is_connection_string(text: str) -> bool:
    if not re.match(r"\s*['\"]?\w[\w ]*=", text):
        return False
    if _PASSWORD.search(text):
        return True
    return bool(_LIBPQ_KEYWORD.search(text.lstrip("'\""))) and not _FILE_WITH_EQUALS.fullmatch(text)


def _parsed_url(text: str) -> URL:
    try:
        return make_url(text)
    except (ArgumentError, ValueError):
        raise _malformed_url() from None


def _malformed_url() -> InvalidInput:
    return InvalidInput(
        "The database URL is malformed. Write it as postgresql://USER:PASSWORD@HOST:PORT/NAME "
        "or sqlite:///PATH. If it is a file's name, start it with ./"
    )


def _from_url(url: URL) -> SqliteTarget | MemoryTarget | PostgresTarget:
    if url.get_backend_name() in ("postgresql", "postgres"):
        return _postgres(_url_parameters(url))
    if url.get_backend_name() != "sqlite":
        raise InvalidInput(f"{url.drivername}:// is not supported. Use SQLite or PostgreSQL.")
    if url.host or url.username or url.password:
        raise InvalidInput("A SQLite URL is sqlite:///PATH, with three slashes. Or give a path.")
    for name in url.query:
        if name != "mode" and name not in _SQLITE_DRIVER_OPTIONS:
            raise InvalidInput(f"The SQLite URL's parameter {name!r} is not supported. Remove it.")
    mode = url.query.get("mode", "rwc")
    if mode not in ("ro", "rw", "rwc"):
        raise InvalidInput(f"mode={mode} is not supported. Use ro, rw or rwc, or ':memory:'.")
    found = _sqlite(url.database or ":memory:", read_only=mode == "ro")
    if mode == "rw" and isinstance(found, SqliteTarget) and not os.path.lexists(found.path):
        raise NotFound(f"There is no log at {found.path}, and mode=rw does not create one.")
    return found


def _sqlite(name: str, *, read_only: bool = False) -> SqliteTarget | MemoryTarget:
    if name == ":memory:":
        return MemoryTarget()
    if name.startswith(("file:", ":memory:")) or "\0" in name:
        raise InvalidInput(
            "SQLite's file: URIs are not supported. Give a path, sqlite:///PATH?mode=ro or "
            "':memory:' alone. If it is a file's name, start it with ./"
        )
    return SqliteTarget(_expanded(name), read_only)


def _expanded(name: str) -> Path:
    """A leading `~` is a home folder, unless a file of that very name exists."""
    return Path(name if os.path.lexists(name) else os.path.expanduser(name))  # noqa: PTH111


def _from_connection_string(text: str) -> PostgresTarget:
    if os.path.lexists(text):
        raise InvalidInput(
            "This is a PostgreSQL connection string, and also the name of a file here, which may "
            "hold a log. Start the name with ./ to open the file, or rename the file."
        )
    own: dict[str, Any] = {}

    def take_own(pair: re.Match[str]) -> str:
        if pair[1] not in (_POOLED, *_DRIVER_OPTIONS):
            return pair[0]
        own[pair[1]] = pair[2].strip("'")
        return ""

    malformed = InvalidInput(
        "The connection string is malformed, or has a keyword that libpq does not know. Write it "
        "as host=HOST dbname=NAME password='PASSWORD'. If it is a file's name, start it with ./"
    )
    return _postgres(_read_by_libpq(_PAIR.sub(take_own, text), malformed) | own)


def _from_postgres_url(text: str) -> PostgresTarget:
    """SQLAlchemy reads the URL, and libpq the hosts that only it can: a list, or a socket."""
    address, _, query = text.partition("?")
    if query.partition("=")[0] in {*_libpq_keywords(), _POOLED, *_DRIVER_OPTIONS}:
        # SQLAlchemy would take an @ in a parameter for the end of the password.
        text = f"{address}?{query.replace('@', '%40')}"
    if _AT_IN_PASSWORD.match(text):
        raise InvalidInput("The database URL is malformed. Write an @ in its password as %40.")
    _, before, hosts, after, _ = _HOSTS.split(text, maxsplit=1)
    if "," not in hosts and not hosts.startswith("%"):
        return _postgres(_url_parameters(_parsed_url(text)))
    servers = _read_by_libpq(f"postgresql://{hosts}", _malformed_url())
    return _postgres(servers | _url_parameters(_parsed_url(before + after)))


def _url_parameters(url: URL) -> dict[str, Any]:
    from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg

    parameters = url.translate_connect_args(username="user", database="dbname")
    parameters |= {name: ",".join(values) for name, values in url.normalized_query.items()}
    if any(re.fullmatch(r"[\w.-]+:\d+", host) for host in url.normalized_query.get("host", ())):
        try:  # SQLAlchemy's own form of a list: ?host=HOST:PORT&host=HOST:PORT
            _, read = PGDialect_psycopg().create_connect_args(url)  # type: ignore[no-untyped-call]
        except (ArgumentError, ValueError):
            raise _malformed_url() from None
        parameters |= {"host": read["host"], "port": read["port"]}
    if parameters.get("ssl") in _SSL_MODES:
        mode = _SSL_MODES[parameters.pop("ssl")]
        given = parameters.get("sslmode", mode)
        parameters["sslmode"] = max(given, mode, key=_strictness)
    for name in parameters.keys() - {*_libpq_keywords(), _POOLED, *_DRIVER_OPTIONS}:
        # After a password with a bare &, the name is the rest of that password.
        which = "" if any("password" in given for given in url.query) else f" {name!r}"
        raise InvalidInput(f"The URL has a parameter{which} that libpq does not know. Remove it.")
    return parameters


def _strictness(sslmode: str) -> int:
    """An unknown mode comes out on top, so that libpq refuses it."""
    return _SSL_ORDER.index(sslmode) if sslmode in _SSL_ORDER else len(_SSL_ORDER)


def _postgres(given: dict[str, Any]) -> PostgresTarget:
    parameters = {name: str(value) for name, value in given.items() if name not in _DRIVER_OPTIONS}
    pooled = parameters.pop(_POOLED, None)
    if pooled not in (None, "true", "false"):
        raise InvalidInput(f"{_POOLED} must be true or false.")
    if not all(re.fullmatch(r"[^\0\ud800-\udfff]*", value) for value in parameters.values()):
        raise InvalidInput("A connection parameter holds a NUL or a lone surrogate. Remove it.")
    if not re.fullmatch(r"[0-9,]*", parameters.get("port", "")):
        raise InvalidInput("The database's port must be a number.")
    # The server and libpq quote values in their errors, so a stray password must not reach them.
    for name, value in parameters.items():
        if "password" not in name and (_PASSWORD.search(value) or re.search("://.*:.*@", value)):
            raise InvalidInput(f"The value of {name} runs on into a password. Separate the two.")
    return PostgresTarget(_name(parameters), parameters, pooled == "true" if pooled else None)


def _name(parameters: dict[str, str]) -> str:
    hosts = (parameters.get("host") or parameters.get("hostaddr", "")).split(",")
    ports = parameters.get("port", "").split(",")
    servers = ",".join(
        (f"[{host}]" if ":" in host else host.replace("/", "%2F")) + (port and f":{port}")
        for host, port in zip(hosts, ports + ports[-1:] * len(hosts), strict=False)
    )
    user = f"{parameters['user']}@" if "user" in parameters else ""
    service = f"?service={parameters['service']}" if "service" in parameters else ""
    return f"postgresql://{user}{servers}/{parameters.get('dbname', '')}{service}"


def _libpq_keywords() -> set[str]:
    return {option.keyword.decode() for option in _psycopg().pq.Conninfo.parse(b"")}


def _read_by_libpq(text: str, malformed: InvalidInput) -> dict[str, Any]:
    psycopg = _psycopg()
    try:
        return dict(psycopg.conninfo.conninfo_to_dict(text))
    except (psycopg.Error, UnicodeError):
        raise malformed from None


def _psycopg() -> Any:
    try:
        import psycopg
    except ImportError:
        raise Unavailable(
            "PostgreSQL needs the `postgres` extra. Install it: pip install 'turnlog[postgres]'"
        ) from None
    return psycopg
