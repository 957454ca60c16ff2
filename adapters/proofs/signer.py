"""Signing a log. Beside its key the signer keeps its last checkpoint, and never contradicts it."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike, fspath
from pathlib import Path
from typing import TypeAlias

from sqlalchemy import select

from turnlog.adapters.audit.replay import check_progress
from turnlog.adapters.proofs.checkpoints import Checkpoint, SignedCheckpoint, earlier_checkpoint
from turnlog.adapters.proofs.merkle import Tree
from turnlog.adapters.proofs.signed_notes import Refusal, SigningKey
from turnlog.adapters.sql.database import Database
from turnlog.adapters.sql.records import last_position
from turnlog.adapters.sql.replay import Progress
from turnlog.adapters.sql.tables import events
from turnlog.domain.errors import Conflict, InvalidInput, Unavailable
from turnlog.projections.storage.rows import Rows, damaged
from turnlog.projections.storage.schema import Query, given

KeyPath: TypeAlias = str | PathLike[str]

_LARGEST_KEY_FILE = 2000
_HASHES = Query(
    select(events.c.hash)
    .where(events.c.position > given("after"), events.c.position <= given("until"))
    .order_by(events.c.position)
)


def generate_key(path: KeyPath, *, origin: str) -> str:
    """Write a new private key that only its owner can read, and return its verifier key.

    `origin` names the one log that the key will sign, as in "example.com/support-log". Raises
    `Conflict` if `path` exists: a key is never written over another file.
    """
    file, key = _check_path(path, "path"), SigningKey.generate(origin)
    text = f"{key.encoded()}\n"
    for taken in (file, last_checkpoint_file(file)):
        if os.path.lexists(taken):
            raise Conflict(f"{taken} exists, and was left as it is. Name another file for the key.")
    with _using(file):
        _write_new(file, text)
        _sync_folder(file)
    return str(key.verifier)


def sign(database: Database, key: KeyPath, since: str | None, progress: Progress | None) -> str:
    """A signed checkpoint of the whole log, after its consistency path from `since` if given."""
    with Signer.locked(key) as signer, database.reading() as connection:
        return str(signer.sign(tree_of(Rows(connection), progress), since))


def tree_of(log: Rows, progress: Progress | None) -> Tree:
    """The tree over the stored hashes. It reads from `log` for as long as it is used."""
    size, report = last_position(log), check_progress(progress)

    def hashes(after: int, until: int) -> list[bytes]:
        found = log.scalars(_HASHES, after=after, until=until)
        if len(found) != until - after or set(map(type, found)) != {bytes}:
            raise damaged(f"an event from position {after + 1} to {until} is missing or unreadable")
        if report:
            report(until, size)
        return found

    tree = Tree(size, hashes)
    tree.root(size)  # This reads the last tile, which completes the one pass that is reported.
    report = None
    return tree


def last_checkpoint_file(key: Path) -> Path:
    """Links are followed, so that a key has one such file by whatever name it is used."""
    return Path(f"{os.path.realpath(key)}.checkpoint")


class Signer:
    def __init__(self, key: SigningKey, last_file: Path) -> None:
        self._key, self._last_file = key, last_file

    @classmethod
    @contextmanager
    def locked(cls, key: KeyPath) -> Iterator["Signer"]:
        """Wait for others who sign with this key. Take the log's snapshot only once inside.

        An earlier snapshot could be older than what they signed, and look like a cut log.
        """
        path = _check_path(key, "key")
        not_a_key = InvalidInput(f"{path} is not a private key. Make one with `turnlog keygen`.")
        with _using(path):
            # The path may name an open database, which would lose its locks if it were read.
            if path.stat().st_size > _LARGEST_KEY_FILE or not path.is_file():
                raise not_a_key
            file = path.open(encoding="utf-8", errors="replace")
        with file:
            with _using(path):
                fcntl.flock(file, fcntl.LOCK_EX)
                parsed = SigningKey.parse(file.read())
            if parsed is None:
                raise not_a_key
            yield cls(parsed, last_checkpoint_file(path))

    def sign(self, tree: Tree, since: str | None) -> SignedCheckpoint:
        """The checkpoint is on disk before anyone sees it."""
        earlier, last = earlier_checkpoint(since, self._key.verifier), self._last()
        _require_extension(tree, last, f"the last that this key signed, in {self._last_file}")
        _require_extension(tree, earlier, "the earlier one given")
        checkpoint = Checkpoint(self._key.name, tree.size, tree.root(tree.size))
        note = self._key.sign(str(checkpoint))
        if checkpoint != last:
            self._keep(note)
        if earlier is None:
            return SignedCheckpoint(note)
        return SignedCheckpoint(note, earlier.size, tuple(tree.consistency_path(earlier.size)))

    def _last(self) -> Checkpoint | None:
        if not os.path.lexists(self._last_file):
            return None
        with _using(self._last_file):
            note = self._last_file.read_text(encoding="utf-8", errors="replace")
        try:
            return Checkpoint.open(SignedCheckpoint.parse(note).note, self._key.verifier)
        except Refusal as refusal:
            raise Conflict(
                f"{self._last_file} should hold this key's last checkpoint, but {refusal}. "
                "Nothing was signed. Put the last checkpoint back in that file."
            ) from None

    def _keep(self, note: str) -> None:
        partial = Path(f"{self._last_file}.partial")
        with _using(self._last_file):
            partial.unlink(missing_ok=True)
            _write_new(partial, note)
            partial.replace(self._last_file)
            _sync_folder(partial)


def _require_extension(tree: Tree, old: Checkpoint | None, which: str) -> None:
    if old is None or (old.size <= tree.size and tree.root(old.size) == old.root):
        return
    how = f"it has only {tree.size}" if old.size > tree.size else "its own are different"
    raise Conflict(
        f"The log does not extend a checkpoint ({which}): that covers {old.size} events, and "
        f"{how}. Nothing was signed. It is another log, a restored backup or a rewritten history. "
        "If that is intended, make a new key with a new origin."
    )


def _check_path(path: object, field: str) -> Path:
    name = fspath(path) if isinstance(path, str | PathLike) else None
    if not isinstance(name, str) or not name or "\0" in name or name.startswith("PRIVATE+KEY+"):
        raise InvalidInput(f"{field} must be the path of the key's file.")
    return Path(name)


def _write_new(path: Path, text: str) -> None:
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(descriptor)
    except BaseException:
        path.unlink()
        raise


def _sync_folder(path: Path) -> None:
    descriptor = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def _using(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unavailable(
            f"Cannot use {path}: {error.strerror or error}. "
            "Check the path, its permissions and the free space, then try again."
        ) from None
