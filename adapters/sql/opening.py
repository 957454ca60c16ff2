"""From a path or a URL to a database whose format is checked, and for a host brought up to date."""

import os
import re
from pathlib import Path
from typing import TypeAlias

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from turnlog.adapters.sql import formats
from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.sqlite import SqliteFile, SqliteMemory
from turnlog.domain.errors import InvalidInput, NotFound, Unavailable

Target: TypeAlias = str | os.PathLike[str] | URL
TIMEOUT = 30.0


def open_for_writing(target: Target, timeout: float = TIMEOUT) -> Database:
    database = _database(target, timeout)
    try:
        found = _stored_format(database)
        database.become_host()
        if found != formats.current():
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
    if isinstance(target, str) and re.match(r"[\w+]+://", target):
        try:
            target = make_url(target)
        except (ArgumentError, ValueError):
            raise InvalidInput("The database URL is malformed. Check its host and port.") from None
    if isinstance(target, URL):
        if target.get_backend_name() in ("postgresql", "postgres"):
            return _postgres(target, timeout)
        if target.get_backend_name() != "sqlite":
            raise InvalidInput(
                f"{target.drivername}:// is not supported. Use SQLite or PostgreSQL."
            )
        target = target.database or ":memory:"
    if not isinstance(target, str | os.PathLike) or not target or "\0" in os.fspath(target):
        raise InvalidInput("The log must be named by a path, a database URL or ':memory:'.")
    return SqliteMemory() if target == ":memory:" else SqliteFile(Path(target), timeout)


def _postgres(url: URL, timeout: float) -> Database:
    if "@" in (url.host or ""):  # The rest of a password, which no message may show.
        raise InvalidInput("The database URL is malformed. Write an @ in its password as %40.")
    try:
        from turnlog.adapters.sql.postgres import Postgres
    except ImportError:
        raise Unavailable(
            "PostgreSQL needs the `postgres` extra. Install it: pip install 'turnlog[postgres]'"
        ) from None
    return Postgres(url, timeout)
