"""From a path or a URL to a database whose format is checked, and for a host brought up to date."""

from turnlog.adapters.encryption.settings import Encryption
from turnlog.adapters.extras import needs_extra
from turnlog.adapters.sql import formats
from turnlog.adapters.sql.database import CommitInDoubt, Database
from turnlog.adapters.sql.sqlite.database import SqliteFile, SqliteMemory
from turnlog.adapters.sql.tables import head
from turnlog.adapters.sql.targets import PostgresTarget, SqliteTarget, Target, parse_target
from turnlog.domain.errors import InvalidInput, NotFound, Unavailable
from turnlog.domain.values.ids import check_seconds
from turnlog.projections.storage.rows import Rows

TIMEOUT = 30.0
LEASE = 15.0


def open_for_writing(
    target: Target,
    timeout: float = TIMEOUT,
    lease: float = LEASE,
    encryption: Encryption | None = None,
    *,
    create: bool = True,
    converting: bool = False,
) -> Database:
    """Without `create`, making a log that is absent, and giving it keys, is left to the caller.

    Only when `converting` may a log with text in the clear be given `encryption`.
    """
    database = _database(target, timeout, lease, writing=True)
    try:
        found = _stored_format(database)
        store_id, is_empty = _key_store(database, found)
        if create:
            _require_match(database, encryption, store_id, may_begin=is_empty or converting)
        if encryption and parse_target(encryption.key_store) == parse_target(target):
            raise InvalidInput("Keep the keys in another database than the log.")
        database.become_host()
        if create and encryption:
            give_keys(database, encryption, store_id, timeout)
        if found or create:
            if found != formats.current():
                formats.upgrade(database)
            database.prepare_commits()
        if database.keys and not store_id:
            _begin_encrypting(database, database.keys.store_id, converting)
    except BaseException as error:
        database.close()
        if isinstance(error, CommitInDoubt):
            raise Unavailable(f"Cannot set up {database.name}: {error}. Open it again.") from None
        raise
    return database


def open_for_reading(
    target: Target,
    timeout: float = TIMEOUT,
    encryption: Encryption | None = None,
    *,
    keyless: bool = False,
) -> Database:
    """A log in an older format is read as it is."""
    database = _database(target, timeout, LEASE, writing=False)
    try:
        found = _stored_format(database)
        if found == 0:
            raise NotFound(f"There is no log at {database.name}. Check the path or the URL.")
        database.older_format = found if found < formats.current() else None
        store_id, _ = _key_store(database, found)
        if not keyless:
            _require_match(database, encryption, store_id, may_begin=False)
        if encryption:
            give_keys(database, encryption, store_id, timeout)
    except BaseException:
        database.close()
        raise
    return database


def give_keys(database: Database, encryption: Encryption, store_id: str, timeout: float) -> None:
    with needs_extra("encryption"):
        from turnlog.adapters.encryption.opening import keyring_for
    database.keys = keyring_for(database, encryption, store_id, timeout)


def _key_store(database: Database, format_: int) -> tuple[str, bool]:
    """The id of the log's key store, if it is encrypted, and whether it has no event."""
    if not format_:
        return "", True
    with database.reading(snapshot=False) as connection:
        found = connection.run(
            f"SELECT position, {'key_store' if format_ > 2 else 'NULL'} FROM {head.name}"
        )
    return (found[0][1] or "", not found[0][0]) if found else ("", False)


def _require_match(
    database: Database, encryption: object, store_id: str, *, may_begin: bool
) -> None:
    if not isinstance(encryption, Encryption | None):
        raise InvalidInput("encryption must be a `turnlog.Encryption`.")
    if store_id and not encryption:
        raise formats.needs_keys(database.name)
    if encryption and not (store_id or may_begin):
        raise InvalidInput(f"{database.name} is not encrypted. Run `turnlog encrypt` on it first.")


def _begin_encrypting(database: Database, store_id: str, converting: bool) -> None:
    with database.writing() as connection:
        known = Rows(connection).get(head, 1)
        if known["key_store"] != store_id:
            if known["key_store"] or (known["position"] and not converting):
                raise Unavailable(f"Another host has just set up {database.name}. Open it again.")
            connection.update(head, ("key_store",), [(1, store_id)])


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
