"""Sealing what a host writes and opening what it reads, with the keys that it has in memory."""

import copy
import os
import secrets
import threading
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from cachetools import LRUCache
from cryptography.exceptions import InvalidTag
from sqlalchemy import Table

from turnlog.adapters.encryption.ciphers import KEY_BYTES, Token, Wrapper, seal
from turnlog.adapters.encryption.store import Key, KeyStore, keys
from turnlog.adapters.sql.change import Assumption, Change, Check, Outcome, Stale
from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.records import body_digest
from turnlog.adapters.sql.sealed_rows import SEALED_ROWS, identity_of
from turnlog.adapters.sql.tables import head
from turnlog.domain.errors import Damaged
from turnlog.projections.storage import bodies
from turnlog.projections.storage.rows import Rows, Writes, damaged

_KEYS_IN_MEMORY = 20_000


class Keyring:
    """A key seals text only while the log has had no erasure since it was made.

    Each commit checks that. So whoever finishes an erasure sees all that the older keys will ever
    seal, and can destroy them. `copy` says where the log is, if the store serves another.
    """

    def __init__(self, store: KeyStore, store_id: str, wrapper: Wrapper, copy: str) -> None:
        self.store, self.store_id, self.wrapper, self.copy = store, store_id, wrapper, copy
        self._lock = threading.Lock()
        self._erasures: int | None = None  # The log's, as the keys for sealing know it.
        self._erased = 0  # The store's, as the keys for opening know it.
        self._sealing = LRUCache[str, tuple[str, bytes]](_KEYS_IN_MEMORY)  # By scope.
        self._opening = LRUCache[str, bytes](_KEYS_IN_MEMORY)  # By id.

    def commit(self, database: Database, changes: Sequence[Change]) -> list[Outcome]:
        """After an erasure, it seals them again under new keys."""
        while True:
            if (erasures := self._erasures) is None:
                with database.reading(snapshot=False) as connection:
                    erasures = Rows(connection).get(head, 1)["erasures"]
            unerased = Assumption(Check.ERASURES, number=erasures)
            streams = {e.digest: e.stream for change in changes for e in change.events if e.digest}
            writes = self.sealed([change.writes for change in changes], streams, erasures)
            outcomes = database.commit(
                [
                    replace(change, writes=own, assumptions=[*change.assumptions, unerased])
                    for change, own in zip(changes, writes, strict=True)
                ]
            )
            if not all(isinstance(each, Stale) and unerased in each.broken for each in outcomes):
                return outcomes
            self.forget()

    def sealed(
        self, changes: Sequence[Writes], streams: Mapping[bytes, str], erasures: int
    ) -> list[Writes]:
        """The writes with their texts sealed. `streams` has the stream of each body's digest."""
        found, texts = list(map(copy.copy, changes)), []
        for writes in found:
            new = writes.new_rows()
            writes.inserted, writes.appended = defaultdict(dict), defaultdict(list, new)
            for table in new.keys() & {bodies.TABLE, *SEALED_ROWS}:
                sealed = writes.appended[table] = []
                texts += [(table, sealed, list(row)) for row in new[table]]
        plain = [self._plain(table, row, streams) for table, _, row in texts]
        current = self._keys_for({scope for scope, _, _ in plain if scope}, erasures)
        for (table, sealed, row), (scope, text, identity) in zip(texts, plain, strict=True):
            if scope and table is bodies.TABLE:
                row[1:3] = None, seal(*current[scope], text, identity)
            elif scope:
                row[-1] = seal(*current[scope], text, identity)
            sealed.append(tuple(row))
        return found

    def opened(self, sealed: Sequence[tuple[str, bytes]]) -> list[bytes | None]:
        """Each text, given its row's identity. None is for one whose key has a tombstone."""
        try:
            tokens = [Token.parse(stored) for stored, _ in sealed]
            own_keys = self._own_keys(tokens)
            return [
                key and token.open(key, row)
                for token, key, (_, row) in zip(tokens, own_keys, sealed, strict=True)
            ]
        except ValueError:
            raise damaged("an encrypted text was changed, or moved to another row") from None

    def unwrapped(self, key: Key) -> bytes:
        try:
            return self.wrapper.unwrap(key.wrapped, key.id)
        except (InvalidTag, ValueError):
            raise Damaged(
                f"A key in {self.store.name} is damaged. Restore the key store."
            ) from None

    def forget(self) -> None:
        with self._lock:
            self._erasures = None
            self._sealing.clear()
            self._opening.clear()

    def close(self) -> None:
        self.forget()
        self.store.close()

    def _plain(
        self, table: Table, row: list[Any], streams: Mapping[bytes, str]
    ) -> tuple[str, bytes, bytes]:
        """A row's scope, what to seal of it, and its identity. The scope is empty for no text."""
        if table is not bodies.TABLE:
            return row[0], row[-1].encode(), identity_of(table, row)
        _, salt, text, _ = row
        if salt is None:
            return "", b"", b""
        digest = body_digest(salt, encoded := text.encode())
        return streams[digest].partition(":")[2], salt + encoded, digest

    def _keys_for(self, scopes: set[str], erasures: int) -> dict[str, tuple[str, bytes]]:
        """New keys are stored in one statement, before anything is sealed under them."""
        with self._lock:
            if erasures != self._erasures:
                self._erasures = erasures
                self._sealing.clear()
            known = {scope: self._sealing[scope] for scope in scopes if scope in self._sealing}
        new = {
            scope: (secrets.token_hex(12), os.urandom(KEY_BYTES)) for scope in scopes - known.keys()
        }
        if new:
            rows = [
                Key(key_id, scope, erasures, self.copy, self.wrapper.wrap(key, key_id))
                for scope, (key_id, key) in new.items()
            ]
            with self.store.using() as connection:
                connection.insert(keys, rows)
            with self._lock:
                self._sealing.update(new if erasures == self._erasures else {})
        return known | new

    def _own_keys(self, tokens: list[Token]) -> list[bytes | None]:
        """The store is asked every time, so that no destroyed key is used from memory."""
        with self._lock:
            erased = self._erased
            known = {t.key_id: self._opening[t.key_id] for t in tokens if t.key_id in self._opening}
        wanted = {name for t in tokens if t.key_id not in known for name in (t.key_id, t.own_id)}
        store, found = self.store.read(wanted)
        if store.erased != erased:
            with self._lock:
                self._erased = store.erased
                self._opening.clear()
            if known:
                return self._own_keys(tokens)
        live = {key.id: self.unwrapped(key) for key in found if not key.is_destroyed}
        if not known.keys() | {key.id for key in found} >= {token.key_id for token in tokens}:
            raise Damaged(
                f"The key store {self.store.name} lacks a key that the log uses. "
                "Restore a backup of it that is newer than the log's."
            )
        known |= live
        with self._lock:
            if store.erased == self._erased:
                self._opening.update({t.key_id: live[t.key_id] for t in tokens if t.key_id in live})
        return [
            t.own_key(known[t.key_id]) if t.key_id in known else known.get(t.own_id) for t in tokens
        ]
