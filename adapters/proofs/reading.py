"""Reading the events of a proof from an untrusted file. Only what the log signed gets past."""

from collections.abc import Iterator
from hashlib import sha256
from tempfile import SpooledTemporaryFile
from typing import BinaryIO, NamedTuple

from turnlog.adapters.proofs import merkle
from turnlog.adapters.proofs.checkpoints import Checkpoint
from turnlog.adapters.proofs.lines import LONGEST_LINE, VERSION, EventLine, Header
from turnlog.adapters.proofs.signed_notes import Refusal
from turnlog.domain.errors import UnsupportedFormat

_CHUNK = 2**20


class ProvedEvent(NamedTuple):
    line: EventLine
    body: str | None


def read_line(file: BinaryIO, most: int = LONGEST_LINE) -> bytes:
    try:
        return file.readline(most)
    except (OSError, EOFError, ValueError) as error:  # A compressed file can end too soon.
        raise Refusal(f"it cannot be read ({error})") from None


def parse_header(line: bytes) -> Header:
    try:
        header = Header.model_validate_json(line)
    except ValueError:
        raise Refusal("line 1 is not the header of a turnlog proof") from None
    if header.version > VERSION:
        raise UnsupportedFormat(
            f"The proof is of the newer version {header.version}. Upgrade turnlog."
        )
    return header


def proved_events(file: BinaryIO, header: Header, checkpoint: Checkpoint) -> Iterator[ProvedEvent]:
    """The events after the header. Each is in the checkpoint's tree, and has its own body."""
    number, position, count = 1, 0, 0
    while text := read_line(file):
        number, count = number + 1, count + 1
        try:
            line = EventLine.model_validate_json(text)
        except ValueError:
            raise Refusal(f"line {number} is not an event of a proof") from None
        if not line.matches_hash():
            raise Refusal(f"the event on line {number} was changed: it does not match its hash")
        index = line.position - 1
        if not merkle.is_included(line.hash, index, line.path, checkpoint.size, checkpoint.root):
            raise Refusal(f"the event on line {number} is not in the log that was signed")
        if line.position <= position:
            raise Refusal(f"the event on line {number} is out of order, or is there twice")
        if line.erased_by is not None and (line.salt is not None or line.digest is None):
            raise Refusal(f"the event on line {number} cannot have been erased")
        position = line.position
        body = None if line.salt is None else _read_body(file, line, line.salt)
        number += body is not None
        yield ProvedEvent(line, body)
    if count != header.events:
        raise Refusal(
            f"it has {count} events where its header says {header.events}, so some were "
            f"{'dropped' if count < header.events else 'added'}"
        )


def _read_body(file: BinaryIO, line: EventLine, salt: bytes) -> str:
    """A long body waits on disk until its digest shows that it is the log's own."""
    digest = sha256(salt)
    with SpooledTemporaryFile(_CHUNK) as kept:
        while chunk := read_line(file, _CHUNK):
            digest.update(part := chunk.removesuffix(b"\n"))
            kept.write(part)
            if len(part) < len(chunk):
                break
        if digest.digest() != line.digest:
            how = "was changed" if chunk else "is cut short"
            raise Refusal(f"the text at position {line.position} {how}")
        kept.seek(0)
        return kept.read().decode()
