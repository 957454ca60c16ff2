"""From a path or a URL to a database whose format is checked, and for a host brought up to date."""

from turnlog.adapters.sql import formats
from turnlog.adapters.sql.database import CommitInDoubt, Database
from turnlog.adapters.sql.sqlite.database import SqliteFile, SqliteMemory
from turnlog.adapters.sql.targets import PostgresTarget, SqliteTarget, Target, parse_target
from turnlog.domain.errors import InvalidInput, NotFound, Unavailable
from turnlog.domain.values.ids import check_seconds

TIMEOUT = 30.0
LEASE = 15.0


def open_for_writing(
    target: Target, timeout: float = TIMEOUT, lease: float = LEASE, *, create: bool = True
) -> Database:
    """Without `create`, making a log that is absent is left to the caller's own transaction."""
    database = _database(target, timeout, lease, writing=True)
    try:
        found = _stored_format(database)
        database.become_host()
        if found or create:
            if found != formats.current():
                formats.upgrade(database)
            database.prepare_commits()
    except BaseException as error:
        database.close()
        if isinstance(error, CommitInDoubt):
            raise Unavailable(f"Cannot set up {database.name}: {error}. Open it again.") from None
        raise
    return database


def open_for_reading(target: Target, timeout: float = TIMEOUT) -> Database:
    """A log in an older format is read as it is."""
    database = _database(target, timeout, LEASE, writing=False)
    try:
        found = _stored_format(database)
        if found == 0:
            raise NotFound(f"There is no log at {database.name}. Check the path or the URL.")
        database.older_format = found if found < formats.current() else None
    except BaseException:
        database.close()
        raise
    return database


def _stored_format(database: Database) -> int:
    if isinstance(database, SqliteFile) and database.is_blank():
        return 0
    with database.reading() as connection:
        return formats.stored_format(database.name, connection)


def _database(target: Target, timeout: float, lease: float, *, writing: bool) -> Database:
    timeout, lease = check_seconds(timeout, "timeout"), check_seconds(lease, "lease")
    match parse_target(target):
        case SqliteTarget(read_only=True) if writing:
            raise InvalidInput("mode=ro opens a log for reading alone. Use `open_reader` for it.")
        case SqliteTarget(path):
            return SqliteFile(path, timeout)
        case PostgresTarget() as found:
            return _postgres(found, timeout, lease)
    return SqliteMemory()


def _postgres(target: PostgresTarget, timeout: float, lease: float) -> Database:
    from turnlog.adapters.sql.postgres.database import Postgres  # It needs the `postgres` extra.

    return Postgres(target, timeout, lease)
