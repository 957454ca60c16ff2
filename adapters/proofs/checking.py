"""Checking a proof with nothing but the file and the verifier key."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO, TextIOBase
from typing import BinaryIO, NamedTuple

from turnlog.adapters.proofs.checkpoints import (
    LONGEST_NOTE,
    Checkpoint,
    SignedCheckpoint,
    earlier_checkpoint,
)
from turnlog.adapters.proofs.excerpt import Excerpt
from turnlog.adapters.proofs.reading import parse_header, proved_events, read_line
from turnlog.adapters.proofs.signed_notes import Refusal, VerifierKey
from turnlog.domain.commands.thinking import Scratchpad
from turnlog.domain.errors import InvalidInput
from turnlog.domain.values.frozen import Frozen
from turnlog.domain.values.ids import check_flag
from turnlog.domain.values.jsontext import JsonObject
from turnlog.projections.transcripts.requests import ModelRequest
from turnlog.projections.turns.readers import Entry


class Proof(Frozen):
    """What a checked proof shows.

    `checkpoint` is the signed note, of the log `origin` when it had `size` events. The rest is
    empty unless the proof is of a conversation. `entries`, `scratchpads` and `requests` are by
    id: the session's, then its children's. `deleted` names those of them that were deleted.
    `unpinned` names the copies whose source's events could have been cut short unnoticed, because
    release 1 made them.
    """

    checkpoint: str
    origin: str
    size: int
    session_id: str | None = None
    entries: dict[str, list[Entry]] = {}  # noqa: RUF012
    scratchpads: dict[str, list[Scratchpad]] = {}  # noqa: RUF012
    requests: dict[str, list[ModelRequest]] = {}  # noqa: RUF012
    deleted: tuple[str, ...] = ()
    unpinned: tuple[str, ...] = ()

    @property
    def transcript(self) -> list[JsonObject]:
        """The session's messages, as `read.transcript` gave them."""
        return [entry.message for entry in self.entries.get(self.session_id or "", [])]


class Checked(NamedTuple):
    note: str
    checkpoint: Checkpoint
    excerpt: Excerpt | None = None


def check_proof(
    proof: BinaryIO | str, *, verifier: str, since: str | None = None, requests: bool = False
) -> Proof:
    """Check the file that `read.prove` wrote, or the text that `read.sign` gave. It needs no log.

    With `since`, an earlier checkpoint, the proof must also show that the log extends that one.
    Recorded requests repeat the transcript many times over, so they come only with `requests`.
    Raises `InvalidInput`, with the reason, for a proof that does not hold.
    """
    check_flag(requests, "requests")
    with checking(proof, verifier, since) as (note, checkpoint, excerpt):
        if excerpt is None:
            return Proof(checkpoint=note, origin=checkpoint.origin, size=checkpoint.size)
        return Proof(
            checkpoint=note,
            origin=checkpoint.origin,
            size=checkpoint.size,
            session_id=excerpt.sessions[0],
            entries={id: list(excerpt.entries(id)) for id in excerpt.sessions},
            scratchpads={id: excerpt.scratchpads(id) for id in excerpt.sessions},
            requests={id: excerpt.requests(id) for id in excerpt.sessions if requests},
            deleted=tuple(excerpt.deleted),
            unpinned=tuple(excerpt.unpinned),
        )


@contextmanager
def checking(proof: BinaryIO | str, verifier: str, since: str | None) -> Iterator[Checked]:
    """The whole proof is checked before the block starts. Its texts wait on disk until it ends."""
    key = VerifierKey.parse(verifier)
    earlier = earlier_checkpoint(since, key)
    file = BytesIO(proof.encode(errors="replace")) if isinstance(proof, str) else proof
    if isinstance(file, TextIOBase) or not hasattr(file, "readline"):
        raise InvalidInput('proof must be text, or a file open as by open(path, "rb").')
    try:
        first = _first_line(file)
        if not first.startswith(b'{"'):
            signed = _signed_checkpoint(first, file)
            if signed.old_size is not None and earlier is None:
                raise InvalidInput(
                    f"This proves that a log extends its checkpoint of {signed.old_size} events. "
                    "Give that checkpoint as `--since`."
                )
            yield Checked(signed.note, signed.check(key, earlier))
            return
        header = parse_header(first)
        signed = SignedCheckpoint.parse(header.checkpoint)
        checkpoint = signed.check(key, earlier)
        with closing(Excerpt()) as excerpt:
            excerpt.load(header.session, proved_events(file, header, checkpoint))
            yield Checked(signed.note, checkpoint, excerpt)
    except Refusal as refusal:
        raise InvalidInput(f"The proof is refused: {refusal}. Do not rely on it.") from None


def checkpoint_in(file: BinaryIO) -> str:
    """The text to pass as `since`, from a file that holds a checkpoint or either proof."""
    try:
        first = _first_line(file)
        if first.startswith(b'{"'):
            return parse_header(first).checkpoint
        return str(_signed_checkpoint(first, file))
    except Refusal as refusal:
        raise InvalidInput(
            f"The earlier checkpoint is refused: {refusal}. Give one that `turnlog sign` printed."
        ) from None


def _first_line(file: BinaryIO) -> bytes:
    """A file that was saved as text on its way would otherwise look like a forgery."""
    line = read_line(file)
    if line.endswith(b"\r\n") or line.startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE)):
        raise Refusal("its line ends or its encoding were changed, so ask for an exact copy")
    return line


def _signed_checkpoint(first_line: bytes, file: BinaryIO) -> SignedCheckpoint:
    data = bytearray(first_line)
    while len(data) <= LONGEST_NOTE and (line := read_line(file)):
        data += line
    if len(data) > LONGEST_NOTE:
        raise Refusal("it is too long to be a checkpoint")
    try:
        return SignedCheckpoint.parse(data.decode())
    except UnicodeDecodeError:
        raise Refusal("it is not UTF-8") from None
