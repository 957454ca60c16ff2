"""Checkpoints (c2sp.org/tlog-checkpoint), and the proof that one extends another."""

import re
from typing import NamedTuple, Self

from turnlog.adapters.proofs import merkle
from turnlog.adapters.proofs.signed_notes import Refusal, VerifierKey, from_base64, to_base64
from turnlog.domain.errors import InvalidInput

LONGEST_NOTE = 2**18  # Room for the large signatures that witnesses may add.
_SIZE = "(0|[1-9][0-9]{0,17})"
_HASH = "[A-Za-z0-9+/]{43}="
_CHECKPOINT = re.compile(rf"([^\n]+)\n{_SIZE}\n({_HASH})\n")
_CONSISTENCY = re.compile(rf"old {_SIZE}\n((?:{_HASH}\n){{0,63}})\n")


class Checkpoint(NamedTuple):
    """A log's name, how many events it has, and the root of the tree over their hashes."""

    origin: str
    size: int
    root: bytes

    @classmethod
    def open(cls, note: str, verifier: VerifierKey) -> Self:
        match = _CHECKPOINT.fullmatch(verifier.open(note))
        if match is None:
            raise Refusal("what is signed is not a checkpoint of three lines")
        if match[1] != verifier.name:
            raise Refusal(f"the checkpoint is of the log {match[1]!r:.80}, not {verifier.name!r}")
        return cls(match[1], int(match[2]), from_base64(match[3]))

    def __str__(self) -> str:
        return f"{self.origin}\n{self.size}\n{to_base64(self.root)}\n"


class SignedCheckpoint(NamedTuple):
    """A checkpoint's signed note, after a consistency path from `old_size` if that is given.

    With a path, the text is laid out as c2sp.org/tlog-witness sends a checkpoint to a witness.
    """

    note: str
    old_size: int | None = None
    path: tuple[bytes, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        """The final newline may be missing, since shells strip it."""
        if len(text) > LONGEST_NOTE:
            raise Refusal("it is too long to be a checkpoint")
        text = text.removesuffix("\n") + "\n"
        match = _CONSISTENCY.match(text)
        if match is None:
            return cls(text)
        return cls(text[match.end() :], int(match[1]), tuple(map(from_base64, match[2].split())))

    def __str__(self) -> str:
        if self.old_size is None:
            return self.note
        lines = [f"old {self.old_size}", *map(to_base64, self.path)]
        return "\n".join(lines) + f"\n\n{self.note}"

    def check(self, verifier: VerifierKey, since: Checkpoint | None) -> Checkpoint:
        """The checkpoint, if the key signed it and it is shown to extend `since`."""
        new = Checkpoint.open(self.note, verifier)
        if since is None:
            return new
        if new.size < since.size:
            raise Refusal(
                f"its log has {new.size} events, fewer than the {since.size} of the earlier "
                "checkpoint"
            )
        if self.old_size != since.size and since.size not in (0, new.size):
            raise Refusal(
                f"it has no path from the earlier checkpoint of {since.size} events. "
                "Ask for one made with `--since` that checkpoint"
            )
        path = self.path if self.old_size == since.size else ()
        if not merkle.is_consistent(since.size, since.root, path, new.size, new.root):
            raise Refusal(
                f"it does not extend the earlier checkpoint of {since.size} events. "
                "The log has forked, or the path was changed"
            )
        return new


def earlier_checkpoint(since: object, verifier: VerifierKey) -> Checkpoint | None:
    """Read a caller's `since`: any text that signing with this key has given."""
    if since is None:
        return None
    if not isinstance(since, str):
        raise InvalidInput("since must be the text of a signed checkpoint.")
    try:
        return Checkpoint.open(SignedCheckpoint.parse(since).note, verifier)
    except Refusal as refusal:
        raise InvalidInput(
            f"The earlier checkpoint is refused: {refusal}. Give one that this key signed."
        ) from None
