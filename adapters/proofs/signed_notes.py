"""Signed notes (c2sp.org/signed-note) and their Ed25519 keys, in the text forms that Go uses."""

import re
import secrets
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from typing import TYPE_CHECKING, Self

from turnlog.domain.errors import InvalidInput, Unavailable

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

_ED25519 = b"\x01"
_PRIVATE = "PRIVATE+KEY+"
_NAME = r"[^\s+\x00-\x1f\x7f-\x9f\ud800-\udfff]{1,256}"
_KEY = re.compile(rf"({_NAME})\+[0-9a-f]{{8}}\+([A-Za-z0-9+/]{{44}})")
_SIGNATURE = re.compile(r"— ([^\s+]+) (\S+)")
_FORBIDDEN = re.compile(r"[\x00-\x09\x0b-\x1f\ud800-\udfff]")


class Refusal(Exception):
    """Why a note or a proof is not accepted, as a clause that can follow a colon."""


def to_base64(data: bytes) -> str:
    return b64encode(data).decode()


def from_base64(text: str) -> bytes:
    """Bytes have one spelling only, so that no change to a proof goes unnoticed."""
    with suppress(ValueError):
        if to_base64(data := b64decode(text)) == text:
            return data
    raise Refusal("a hash or a signature is not base64")


@dataclass(frozen=True)
class VerifierKey:
    """A public key with its name. As text, it is `NAME+ID+KEY`."""

    name: str
    public: bytes

    @classmethod
    def parse(cls, text: object) -> Self:
        if isinstance(text, str) and (match := _KEY.fullmatch(text.strip())):
            key = cls(match[1], b64decode(match[2])[1:])
            if str(key) == match[0]:
                return key
        raise InvalidInput(  # It does not quote the text, which may be the private key.
            "verifier must be the line NAME+ID+KEY that `turnlog keygen` printed. "
            "Copy it again, whole."
        )

    @property
    def id(self) -> bytes:
        return sha256(f"{self.name}\n".encode() + _ED25519 + self.public).digest()[:4]

    def __str__(self) -> str:
        return f"{self.name}+{self.id.hex()}+{to_base64(_ED25519 + self.public)}"

    def open(self, note: str) -> str:
        """The text of a note that this key signed. Signatures by other keys are ignored."""
        text, blank, signatures = note.rpartition("\n\n")
        if not blank or not signatures.endswith("\n") or _FORBIDDEN.search(note):
            raise Refusal("it is not a signed note")
        own = []
        for line in signatures[:-1].split("\n"):
            match = _SIGNATURE.fullmatch(line)
            if match is None:
                raise Refusal("a signature line is malformed")
            signature = from_base64(match[2])
            if (match[1], signature[:4]) == (self.name, self.id):
                own.append(signature[4:])
        if not own:
            raise Refusal(f"it is not signed by the key {self.name}+{self.id.hex()}")
        if not all(self._signed(f"{text}\n", signature) for signature in own):
            raise Refusal("the signature does not match the checkpoint")
        return f"{text}\n"

    def _signed(self, text: str, signature: bytes) -> bool:
        _require_cryptography()
        from cryptography.exceptions import InvalidSignature
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

        try:
            Ed25519PublicKey.from_public_bytes(self.public).verify(signature, text.encode())
        except InvalidSignature:
            return False
        return True


@dataclass(frozen=True)
class SigningKey:
    """A private key with its name. As text, it is `PRIVATE+KEY+NAME+ID+SEED`."""

    name: str
    seed: bytes = field(repr=False)

    @classmethod
    def generate(cls, name: object) -> Self:
        if not isinstance(name, str) or not re.fullmatch(_NAME, name):
            raise InvalidInput(
                "origin must be 1 to 256 characters without spaces or '+', "
                "such as example.com/support-log."
            )
        return cls(name, secrets.token_bytes(32))

    @classmethod
    def parse(cls, text: str) -> Self | None:
        if match := _KEY.fullmatch(text.strip().removeprefix(_PRIVATE)):
            key = cls(match[1], b64decode(match[2])[1:])
            if key.encoded() == text.strip():
                return key
        return None

    @property
    def verifier(self) -> VerifierKey:
        return VerifierKey(self.name, self._private().public_key().public_bytes_raw())

    def encoded(self) -> str:
        return f"{_PRIVATE}{self.name}+{self.verifier.id.hex()}+{to_base64(_ED25519 + self.seed)}"

    def sign(self, text: str) -> str:
        """The signed note of a text that ends in a newline."""
        signature = self.verifier.id + self._private().sign(text.encode())
        return f"{text}\n— {self.name} {to_base64(signature)}\n"

    def _private(self) -> "Ed25519PrivateKey":
        _require_cryptography()
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

        return Ed25519PrivateKey.from_private_bytes(self.seed)


def _require_cryptography() -> None:
    try:
        import cryptography  # noqa: F401
    except ImportError:
        raise Unavailable(
            "Signatures need the cryptography package. "
            "Install it with: pip install 'turnlog[proofs]'"
        ) from None
