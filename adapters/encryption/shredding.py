"""Finishing erasures in the key store, so that no backup gives their text back."""

from collections.abc import Iterator

from sqlalchemy import bindparam, select

from turnlog.adapters.encryption.ciphers import Token
from turnlog.adapters.encryption.keyring import Keyring
from turnlog.adapters.encryption.opening import serves
from turnlog.adapters.encryption.store import Key, about, keys
from turnlog.adapters.sql import records
from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.mapper import event_of, topics_of
from turnlog.adapters.sql.records import Record
from turnlog.adapters.sql.sealed_rows import SEALED_ROWS
from turnlog.adapters.sql.tables import events, head
from turnlog.domain.aggregates.session_events import BodiesBlanked, SessionPurged
from turnlog.domain.values import jsontext
from turnlog.projections.storage import bodies
from turnlog.projections.storage.rows import Rows
from turnlog.projections.storage.schema import Among, Query, given

_KINDS = ("session", "root", "copy", "creation")
_c = events.c
_ERASURES = Query(select(events).where(_c.position > given("after"), Among(_c.topic, "topics")))
_STREAMS = Query(select(_c.stream).where(Among(_c.position, "positions")).distinct())
_TOKEN_START = 80  # Characters, which hold its key's id and its seed.
_OF_STREAMS = Query(
    select(bodies.start_at(_c.position, _TOKEN_START)).where(Among(_c.stream, "streams"))
)
_OF_SESSION = [
    Query(select([*table.c][-1].concat("")).where(table.c[0] == bindparam("id")))
    for table in SEALED_ROWS
]


def shred(database: Database, keyring: Keyring) -> bool:
    """Save the own key of each text that stays, and then destroy the keys that gave them.

    The store says which erasures are left, since it may have been restored or taken over.
    False means that it serves another log.
    """
    keyring.forget()
    store, location = keyring.store, database.location()
    if not serves(store.read(())[0], database):
        return False
    with database.reading() as log, store.changing() as connection:  # In the order of readers.
        known, _ = store.read(())
        last = Rows(log).get(head, 1)["erasures"]
        if known.serves != location or last <= known.erased:
            return known.serves == location
        scopes = _scopes_erased(log, known.erased)
        staying = {token.own_id: token for scope in scopes for token in _tokens_of(log, scope)}
        own = (key for key in store.of_scopes(scopes) if key.copy in ("", location))
        old = [key for key in own if key.born < last and not key.is_destroyed]
        by_id = {key.id: key for key in old}
        saved = [
            _saved(keyring, token, by_id[token.key_id])
            for token in staying.values()
            if token.key_id in by_id
        ]
        gone = [(key.id, bytes(len(key.wrapped))) for key in old if key.id not in staying]
        if saved:
            connection.insert(keys, saved)
        for tombstone in gone:
            connection.update(keys, ("wrapped",), [tombstone])
        record = records.at(log, last)
        connection.update(about, ("erased", "mark"), [(known.id, last, record and record.hash)])
    store.drop_old_rows()
    return True


def _saved(keyring: Keyring, token: Token, key: Key) -> Key:
    wrapped = keyring.wrapper.wrap(token.own_key(keyring.unwrapped(key)), token.own_id)
    return key._replace(id=token.own_id, wrapped=wrapped)


def _scopes_erased(log: Connection, after: int) -> set[str]:
    topics = jsontext.encode([*topics_of(BodiesBlanked), *topics_of(SessionPurged)])
    streams = set()
    for record in map(Record._make, log.fetch(_ERASURES, after=after, topics=topics)):
        positions = jsontext.encode(event_of(record).erases)
        streams |= {record.stream, *(each for (each,) in log.fetch(_STREAMS, positions=positions))}
    return {stream.partition(":")[2] for stream in streams}


def _tokens_of(log: Connection, scope: str) -> Iterator[Token]:
    streams = jsontext.encode([f"{kind}:{scope}" for kind in _KINDS])
    asked = [
        (_OF_STREAMS, {"streams": streams}),
        *((query, {"id": scope}) for query in _OF_SESSION),
    ]
    for rows in log.fetch_all(asked):
        yield from (
            Token.parse(text) for (text,) in rows if text and text.startswith(bodies.SEALED)
        )
