"""Matching a log with its key store and its master key, before anything is written."""

import os
import secrets

from turnlog.adapters.encryption.ciphers import KEY_BYTES, Wrapper
from turnlog.adapters.encryption.keyring import Keyring
from turnlog.adapters.encryption.settings import Encryption, KeyService, check_master_key
from turnlog.adapters.encryption.store import About, KeyStore, about, keys
from turnlog.adapters.sql import records
from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.tables import head
from turnlog.domain.errors import InvalidInput, Unavailable
from turnlog.projections.storage.rows import Rows


def keyring_for(
    database: Database, encryption: Encryption, store_id: str, timeout: float
) -> Keyring:
    """With no `store_id`, the log is about to be encrypted, and may need a new store."""
    store = KeyStore(encryption.key_store, timeout)
    try:
        if not store_id and store.about() is None:
            _create(store, database, encryption)
        if (known := store.about()) is None:
            raise Unavailable(f"There is no key store at {store.name}. Name the log's own.")
        is_its_own = known.id == store_id if store_id else serves(known, database)
        if not is_its_own:
            raise InvalidInput(f"The key store {store.name} is another log's. Name this log's own.")
        wrapper = Wrapper(_store_key(encryption.master_key, known, store))
        is_served = not database.host_id or serves(known, database)
        if encryption.take_over and store_id and not is_served:
            _take_over(store, known, database)
        copy = "" if is_served or encryption.take_over else database.location()
        return Keyring(store, known.id, wrapper, copy)
    except BaseException:
        store.close()
        raise


def rotate(encryption: Encryption, new: bytes | KeyService, timeout: float) -> None:
    check_master_key(new)
    store = KeyStore(encryption.key_store, timeout)
    try:
        if (known := store.about()) is None:
            raise Unavailable(f"There is no key store at {store.name}. Name the log's own.")
        try:
            key = _store_key(encryption.master_key, known, store)
        except InvalidInput:
            _store_key(new, known, store)  # Then this repeats a rotation that has committed.
            return
        with store.changing() as connection:
            connection.update(about, ("wrapped",), [(known.id, _wrapped(new, key))])
        store.drop_old_rows()
    finally:
        store.close()


def _create(store: KeyStore, database: Database, encryption: Encryption) -> None:
    wrapped = _wrapped(encryption.master_key, os.urandom(KEY_BYTES))
    store.create(About(secrets.token_hex(12), wrapped, database.location(), 0, b""))


def serves(known: About, database: Database) -> bool:
    """A backup that was put in the log's place lacks the erasures since."""
    if known.serves != database.location() or not known.erased:
        return known.serves == database.location()
    with database.reading(snapshot=False) as connection:
        has_events = "turnlog_events" in connection.table_names()
        record = records.at(connection, known.erased) if has_events else None
    return record is not None and record.hash == known.mark


def _take_over(store: KeyStore, known: About, database: Database) -> None:
    """Keys from erasures that this log never had become old. Its open hosts' keys stay current."""
    location = database.location()
    with database.reading(snapshot=False) as log, store.changing() as connection:
        births = connection.run(f"SELECT id, born FROM {keys.name}")
        last = Rows(log).get(head, 1)["erasures"]
        if foreign := [(key_id, 0) for key_id, born in births if born > last]:
            connection.update(keys, ("born",), foreign)
        connection.update(about, ("serves", "erased", "mark"), [(known.id, location, 0, b"")])
        connection.run(f"UPDATE {keys.name} SET copy = '' WHERE copy <> ''")


def _service(master_key: bytes | KeyService) -> KeyService:
    return Wrapper(master_key) if isinstance(master_key, bytes) else master_key


def _wrapped(master_key: bytes | KeyService, key: bytes) -> bytes:
    """It is unwrapped once, since a key that cannot be would take every text with it."""
    service = _service(master_key)
    if service.unwrap(wrapped := service.wrap(key)) != key:
        raise InvalidInput("The key service does not unwrap what it wraps.")
    return wrapped + Wrapper(key).wrap(b"")  # By which a wrong key is known.


def _store_key(master_key: bytes | KeyService, known: About, store: KeyStore) -> bytes:
    check = len(Wrapper(bytes(KEY_BYTES)).wrap(b""))
    try:
        key = _service(master_key).unwrap(known.wrapped[:-check])
        Wrapper(key).unwrap(known.wrapped[-check:])
    except Exception as error:
        raise InvalidInput(
            f"The master key does not open the key store {store.name}: {type(error).__name__}. "
            "Give the key that it was made with, or was last rotated to."
        ) from None
    return key
