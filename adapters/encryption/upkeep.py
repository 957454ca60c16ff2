"""Encrypting a log that exists, and changing its master key."""

from collections.abc import Callable
from contextlib import closing

from turnlog.adapters.encryption.settings import Encryption, KeyService
from turnlog.adapters.sql import records
from turnlog.adapters.sql.database import Backups
from turnlog.adapters.sql.opening import TIMEOUT, open_for_reading, open_for_writing
from turnlog.adapters.sql.tables import SEARCH_TABLES
from turnlog.adapters.sql.targets import Target


def encrypt_log(
    target: Target, encryption: Encryption, *, progress: Callable[[int, int], object] | None = None
) -> Backups:
    """Encrypt all that a log holds in the clear. If it is cut short, a repeat finishes it.

    From its first commit on, only hosts that have the keys can write. The search index is dropped,
    and so are the backups from upgrades, which the result names.
    """
    from turnlog.adapters.encryption import converting, shredding

    open_for_reading(target, keyless=True).close()
    with closing(open_for_writing(target, encryption=encryption, converting=True)) as database:
        assert database.keys is not None
        with database.writing() as connection:
            connection.run_all([f"DROP TABLE IF EXISTS {name}" for name in SEARCH_TABLES])
            last = records.last_position(connection)
        for after in range(0, last, converting.STEP):
            converting.seal_bodies(database, database.keys, after)
            if progress:
                progress(min(after + converting.STEP, last), last)
        converting.seal_the_rest(database, database.keys)
        shredding.shred(database, database.keys)
        database.rewrite_files()
        return database.remove_outdated_backups(all_of_them=True)


def rotate_master_key(encryption: Encryption, new_master_key: bytes | KeyService) -> None:
    """Wrap the key store's own key under a new master key. Open hosts go on as they are."""
    from turnlog.adapters.encryption.opening import rotate

    rotate(encryption, new_master_key, TIMEOUT)
