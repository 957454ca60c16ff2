"""From a path or a URL to a database whose format is checked, and for a host brought up to date."""

import os
import re
from pathlib import Path
from typing import TypeAlias

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from turnlog.adapters.sql import formats
from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.sqlite.database import SqliteFile, SqliteMemory
from turnlog.domain.errors import InvalidInput, NotFound, Unavailable

Target: TypeAlias = str | os.PathLike[str] | URL
TIMEOUT = 30.0

# Taken for a path, a mistyped URL or a libpq string would start an empty log named by a password.
_MEANT_AS_URL = re.compile(r"://|^(postgres(ql)?|sqlite)(\+\w+)?:|^(host|dbname|user)=\S* +\w+=")
_AT_IN_PASSWORD = re.compile(r"[\w+]+://[^:/]*:[^@]*@[^?]*@")


def open_for_writing(target: Target, timeout: float = TIMEOUT, *, create: bool = True) -> Database:
    """Without `create`, making a log that is absent is left to the caller's own transaction."""
    database = _database(target, timeout)
    try:
        found = _stored_format(database)
        database.become_host()
        if found != formats.current() and (found or create):
            formats.upgrade(database)
    except BaseException:
        database.close()
        raise
    return database


def open_for_reading(target: Target, timeout: float = TIMEOUT) -> Database:
    database = _database(target, timeout)
    try:
        found = _stored_format(database)
        if found == 0:
            raise NotFound(f"There is no log at {database.name}. Check the path or the URL.")
        formats.require_current(database.name, found)
    except BaseException:
        database.close()
        raise
    return database


def _stored_format(database: Database) -> int:
    if isinstance(database, SqliteFile) and database.is_blank():
        return 0
    with database.reading() as connection:
        return formats.stored_format(database.name, connection)


def _database(target: Target, timeout: float) -> Database:
    if isinstance(timeout, bool) or not isinstance(timeout, int | float) or not 0 < timeout < 1e6:
        raise InvalidInput("timeout must be a number of seconds above 0.")
    if isinstance(target, str) and _MEANT_AS_URL.search(target):
        target = _url(target)
    if isinstance(target, URL):
        if target.get_backend_name() in ("postgresql", "postgres"):
            return _postgres(target, timeout)
        if target.get_backend_name() != "sqlite":
            raise InvalidInput(
                f"{target.drivername}:// is not supported. Use SQLite or PostgreSQL."
            )
        if target.host or target.username or "uri" in target.query:
            raise InvalidInput(
                "A SQLite URL is sqlite:///PATH, with three slashes. Or give a path."
            )
        target = target.database or ":memory:"
    if not isinstance(target, str | os.PathLike) or not target or "\0" in os.fspath(target):
        raise InvalidInput("The log must be named by a path, a database URL or ':memory:'.")
    return SqliteMemory() if target == ":memory:" else SqliteFile(Path(target), timeout)


def _url(text: str) -> URL:
    """No message here quotes the text, since there is no telling where its password is."""
    if _AT_IN_PASSWORD.match(text):
        raise InvalidInput("The database URL is malformed. Write an @ in its password as %40.")
    try:
        return make_url(text)
    except (ArgumentError, ValueError):
        raise InvalidInput(
            "The database URL is malformed. Write it as postgresql://USER:PASSWORD@HOST:PORT/NAME."
        ) from None


def _postgres(url: URL, timeout: float) -> Database:
    try:
        from turnlog.adapters.sql.postgres.database import Postgres
    except ImportError:
        raise Unavailable(
            "PostgreSQL needs the `postgres` extra. Install it: pip install 'turnlog[postgres]'"
        ) from None
    return Postgres(url, timeout)
