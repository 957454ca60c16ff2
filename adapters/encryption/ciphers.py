"""AES-256-GCM and HMAC-SHA-256, as they wrap keys and seal texts."""

import base64
import hmac
import os
from typing import NamedTuple

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from turnlog.projections.storage.bodies import SEALED

KEY_BYTES = 32
_NONCE_BYTES, _SEED_BYTES = 12, 16
_ONLY_NONCE = bytes(_NONCE_BYTES)  # A text's key encrypts that one text, once.


class Wrapper:
    """Wraps keys under one key, each with a random nonce. `name` ties a key to its row."""

    def __init__(self, key: bytes) -> None:
        self._cipher = AESGCM(key)

    def wrap(self, key: bytes, name: str = "") -> bytes:
        nonce = os.urandom(_NONCE_BYTES)
        return nonce + self._cipher.encrypt(nonce, key, name.encode())

    def unwrap(self, wrapped: bytes, name: str = "") -> bytes:
        return self._cipher.decrypt(wrapped[:_NONCE_BYTES], wrapped[_NONCE_BYTES:], name.encode())


class Token(NamedTuple):
    """A sealed text. Its own key is derived from the key `key_id` and the random `seed`."""

    key_id: str
    seed: str
    ciphertext: str

    @classmethod
    def parse(cls, stored: str) -> "Token":
        """Raises `ValueError` if it is none."""
        key_id, seed, ciphertext = stored.removeprefix(SEALED).split(".")
        return cls(key_id, seed, ciphertext)

    @property
    def own_id(self) -> str:
        """The name under which its own key is saved, when the key that gave it is destroyed."""
        return f"{self.key_id}.{self.seed}"

    def own_key(self, key: bytes) -> bytes:
        return hmac.digest(key, self.seed.encode(), "sha256")

    def open(self, own_key: bytes, row: bytes) -> bytes:
        """Raises `ValueError` if it was changed, or sealed for another row."""
        try:
            return AESGCM(own_key).decrypt(_ONLY_NONCE, base64.b64decode(self.ciphertext), row)
        except InvalidTag:
            raise ValueError("It was changed.") from None


def seal(key_id: str, key: bytes, plain: bytes, row: bytes) -> str:
    token = Token(key_id, os.urandom(_SEED_BYTES).hex(), "")
    ciphertext = AESGCM(token.own_key(key)).encrypt(_ONLY_NONCE, plain, row)
    return f"{SEALED}{token.own_id}.{base64.b64encode(ciphertext).decode()}"
