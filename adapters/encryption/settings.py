"""How a caller asks for encryption. This loads without the `cryptography` package."""

from dataclasses import dataclass, field
from typing import Protocol

from turnlog.adapters.sql.targets import Target
from turnlog.domain.errors import InvalidInput


class KeyService(Protocol):
    """Holds a master key elsewhere. It is asked once, when a log is opened."""

    def wrap(self, key: bytes, /) -> bytes: ...
    def unwrap(self, wrapped: bytes, /) -> bytes: ...


@dataclass(frozen=True)
class Encryption:
    """`master_key` is 32 random bytes, or a key service. `key_store` is a path or a URL.

    With `take_over`, a log that was moved or restored becomes the one whose erasures destroy keys.
    """

    master_key: bytes | KeyService = field(repr=False)
    key_store: Target = field(repr=False)
    take_over: bool = False

    def __post_init__(self) -> None:
        check_master_key(self.master_key)


def check_master_key(key: object) -> None:
    is_service = all(callable(getattr(key, name, None)) for name in ("wrap", "unwrap"))
    if not (is_service or (isinstance(key, bytes) and len(key) == 32)):
        raise InvalidInput("A master key is 32 bytes, or an object with `wrap` and `unwrap`.")
