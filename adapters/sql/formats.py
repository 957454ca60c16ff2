"""Which format a database is in, and bringing it up to the current one."""

from importlib import import_module

from sqlalchemy import select

from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.migrations.format_3 import keep_no_samples
from turnlog.adapters.sql.replay import reproject
from turnlog.adapters.sql.sqlite.connection import not_a_log
from turnlog.adapters.sql.tables import DERIVED, PRIMARY, head, snapshots
from turnlog.domain.errors import Damaged, InvalidInput, UnsupportedFormat
from turnlog.projections.storage.rows import damaged
from turnlog.projections.storage.schema import Query

MIGRATIONS = [
    "turnlog.adapters.sql.migrations.format_1",
    "turnlog.adapters.sql.migrations.format_2",
    "turnlog.adapters.sql.migrations.format_3",
]
"""Modules with an `upgrade(connection)`. The nth makes format n.

A migration calls nothing that may change: it reshapes tables with `ddl`, and moves rows with SQL
of its own. A replay fills the projections after the last one.
"""

_FORMAT = Query(select(head.c.format))


def current() -> int:
    return len(MIGRATIONS)


def stored_format(name: str, connection: Connection) -> int:
    """The database's format, or 0 if it has no log yet. Writes nothing."""
    tables = connection.table_names()
    if not tables and not _is_claimed(connection):
        return 0
    if not any(table.startswith("turnlog_") for table in tables):
        raise not_a_log(name)
    found = connection.fetch(_FORMAT) if head.name in tables else []
    number = found[0][0] if len(found) == 1 else None
    if not isinstance(number, int) or number < 1:
        raise damaged(f"{name} does not say which format it is in")
    if number >= current():
        require_current(name, number)
        for table in PRIMARY:
            if table.name not in tables:
                raise damaged(f"{name} has lost its table {table.name}")
    return number


def _is_claimed(connection: Connection) -> bool:
    """Whether a program has marked a SQLite file as its own. turnlog sets neither mark."""
    return connection.dialect.name == "sqlite" and any(
        connection.run(f"PRAGMA {mark}")[0][0] for mark in ("application_id", "user_version")
    )


def require_current(name: str, number: int) -> None:
    if number > len(MIGRATIONS):
        raise UnsupportedFormat(
            f"{name} is in format {number}, newer than this turnlog's {current()}, "
            "and was left as it is. Upgrade turnlog."
        )
    if number < len(MIGRATIONS):
        raise UnsupportedFormat(
            f"{name} is in the older format {number}. Open it once for writing to upgrade it."
        )


def require_not_upgraded(database: Database) -> None:
    """What looks like damage may be the tables of a newer release."""
    with database.reading() as connection:
        found = stored_format(database.name, connection)
    if found and found != (database.older_format or current()):
        raise UnsupportedFormat(f"{database.name} was upgraded meanwhile. Open it again.")


def upgrade(database: Database) -> None:
    """Create or upgrade the log in one transaction. Of hosts that race, the first does it."""
    with database.writing() as connection:
        found = stored_format(database.name, connection)
        if found == 0:
            _create(connection)
        elif found < current():
            database.back_up_before_upgrade(found)
            try:
                _migrate(connection, found)
                reproject(connection)
            except Damaged:
                raise
            except Exception as error:
                raise UnsupportedFormat(
                    f"Upgrading {database.name} failed with {type(error).__name__}, and it "
                    "was left as it is. Keep to the release that wrote it, and report this."
                ) from error


def create_if_absent(name: str, connection: Connection) -> None:
    if found := stored_format(name, connection):
        require_current(name, found)
    else:
        _create(connection)


def _create(connection: Connection) -> None:
    """A new log needs no migration. A test holds these tables and the migrations' together."""
    connection.create((*PRIMARY, *DERIVED, snapshots))
    keep_no_samples(connection)
    connection.insert(head, [(1, current(), *[0] * (len(head.columns) - 3), None)])


def _migrate(connection: Connection, found: int) -> None:
    for number in range(found + 1, current() + 1):
        import_module(MIGRATIONS[number - 1]).upgrade(connection)
        connection.update(head, ("format",), [(1, number)])


def needs_keys(name: str) -> InvalidInput:
    return InvalidInput(
        f"{name} is encrypted. Open it with its `encryption`, or on the command line set "
        "TURNLOG_MASTER_KEY and TURNLOG_KEY_STORE."
    )


def date_unsent_input(connection: Connection) -> None:
    """Older formats do not say when input was typed, so it counts as new as their last commit."""
    connection.run(
        "INSERT INTO turnlog_typed_times SELECT session_id, time FROM turnlog_unsent, turnlog_head "
        "WHERE session_id NOT IN (SELECT session_id FROM turnlog_typed_times)"
    )
