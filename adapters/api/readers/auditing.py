"""Sealing, signing, verifying and copying a whole log, and exporting one owner's part of it."""

from functools import partial
from os import PathLike
from typing import BinaryIO

from turnlog.adapters.api.readers.base import ReaderBase
from turnlog.adapters.audit.backup import backup
from turnlog.adapters.audit.export import export
from turnlog.adapters.audit.owner_export import export_owner
from turnlog.adapters.audit.replay import check_progress
from turnlog.adapters.audit.seals import Seal, read_seal
from turnlog.adapters.audit.verification import Verification, verify
from turnlog.adapters.proofs.proving import prove
from turnlog.adapters.proofs.signer import KeyPath, sign
from turnlog.adapters.sql.replay import Progress
from turnlog.domain.values.ids import check_flag, check_owner


class AuditReaders(ReaderBase):
    async def seal(self, *, progress: Progress | None = None) -> str:
        """A short string that commits to the whole log so far. Keep it somewhere else."""
        self._require_whole_log()
        read = partial(read_seal, progress=check_progress(progress))
        return await self._on_own_thread(partial(self._in_events, read))

    async def sign(
        self, key: KeyPath, *, since: str | None = None, progress: Progress | None = None
    ) -> str:
        """A signed checkpoint of the log. With `since`, the proof that it extends that one.

        Raises `Conflict` if the log does not extend the last checkpoint that the key signed.
        """
        return await self._on_whole_log(sign, key, since, progress)

    async def prove(
        self,
        id: str,
        file: BinaryIO,
        *,
        key: KeyPath,
        since: str | None = None,
        progress: Progress | None = None,
    ) -> str:
        """Sign as `sign` does, write the proof of one session, and return the checkpoint."""
        return await self._on_whole_log(prove, id, file, key, since, progress)

    async def verify(
        self, *, seal: str | None = None, progress: Progress | None = None
    ) -> Verification:
        """Check every position, hash, body and projection row, and the log against a `seal`."""
        expected = None if seal is None else Seal.parse(seal)
        return await self._on_whole_log(verify, expected, check_progress(progress))

    async def export(
        self, file: BinaryIO, *, inputs: bool = False, progress: Progress | None = None
    ) -> str:
        """Write the log as JSON Lines, with unsent input if `inputs`, and return its seal."""
        options = check_flag(inputs, "inputs"), check_progress(progress)
        return await self._on_whole_log(export, file, *options)

    async def export_owner(self, owner: str, file: BinaryIO) -> int:
        """Write all that is still stored of one owner as JSON Lines, and return how many lines.

        That includes deleted sessions, rewound messages and unsent input.
        """
        self._require_present()
        owner = check_owner(owner, self._owner)

        def work() -> int:
            with self._views.present() as view:
                return export_owner(view, owner, file)

        return await self._on_own_thread(work)

    async def backup(self, path: str | PathLike[str], *, progress: Progress | None = None) -> None:
        """Write a consistent copy of everything, as a new SQLite log, while hosts go on writing."""
        await self._on_whole_log(backup, path, check_progress(progress))
