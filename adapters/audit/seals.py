"""A seal: a position, and the SHA-256 of every event's hash up to it, in order."""

import re
from collections.abc import Iterable
from hashlib import sha256

from turnlog.adapters.audit.feed import read_position
from turnlog.adapters.audit.replay import Progress
from turnlog.adapters.sql import records
from turnlog.adapters.sql.records import Record
from turnlog.domain.errors import InvalidInput
from turnlog.projections.view import View

_SEAL = re.compile(r"turnlog1:(0|[1-9][0-9]{0,17}):[0-9a-f]{64}")


class Sealer:
    def __init__(self) -> None:
        self.position = 0
        self._digest = sha256()

    def add(self, page: Iterable[Record]) -> None:
        for record in page:
            self._digest.update(record.hash)
            self.position = record.position

    @property
    def seal(self) -> str:
        return f"turnlog1:{self.position}:{self._digest.hexdigest()}"


def parse(seal: object) -> tuple[str, int]:
    """A seal as `Sealer` writes it, and its position."""
    match = _SEAL.fullmatch(seal.strip().lower()) if isinstance(seal, str) else None
    if match is None:
        raise InvalidInput("seal must look like turnlog1:POSITION:DIGEST. Copy it again, whole.")
    return match[0], int(match[1])


def read_seal(view: View, progress: Progress | None) -> str:
    sealer, last = Sealer(), read_position(view)
    for page in records.pages(view.log, 0, last):
        sealer.add(page)
        if progress:
            progress(sealer.position, last)
    return sealer.seal
