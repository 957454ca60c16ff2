"""A seal: a position, and the SHA-256 of every event's hash up to it, in order."""

import re
from hashlib import sha256
from typing import NamedTuple, Self

from turnlog.adapters.audit.feed import read_position
from turnlog.adapters.sql import records
from turnlog.adapters.sql.records import Record
from turnlog.adapters.sql.replay import Progress
from turnlog.domain.errors import InvalidInput
from turnlog.projections.storage.rows import damaged
from turnlog.projections.storage.view import View

_SEAL = re.compile(r"turnlog1:(0|[1-9][0-9]{0,17}):([0-9a-f]{64})")


class Seal(NamedTuple):
    position: int
    digest: str

    @classmethod
    def parse(cls, text: object) -> Self:
        """Case, and space around it, do not matter: people copy seals by hand."""
        match = _SEAL.fullmatch(text.strip().lower()) if isinstance(text, str) else None
        if match is None:
            raise InvalidInput(
                "seal must look like turnlog1:POSITION:DIGEST. Copy it again, whole."
            )
        return cls(int(match[1]), match[2])

    def __str__(self) -> str:
        return f"turnlog1:{self.position}:{self.digest}"


class Sealer:
    def __init__(self) -> None:
        self.position = 0
        self._digest = sha256()

    def add(self, record: Record) -> None:
        if not isinstance(record.hash, bytes):
            raise damaged(f"the hash at position {record.position} is unreadable")
        self._digest.update(record.hash)
        self.position = record.position

    @property
    def seal(self) -> Seal:
        return Seal(self.position, self._digest.hexdigest())


def read_seal(view: View, progress: Progress | None) -> str:
    sealer, last = Sealer(), read_position(view)
    for page in records.pages(view.log, 0, last):
        for record in page:
            sealer.add(record)
        if progress:
            progress(sealer.position, last)
    return str(sealer.seal)
