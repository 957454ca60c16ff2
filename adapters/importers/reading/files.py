"""Finding the files to import, and reading them as text without changing them."""

import codecs
import io
import json
import os
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any, TextIO

from turnlog.adapters.importers.report import Place, Report, Unreadable

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

SESSION_BYTES = 2**30  # Of the files of one session, which is held in memory whole.
UNPACKED_BYTES = 8 * 2**30
INFLATION = 100  # Text packs to about a tenth. This limit holds from 1 GiB up.
UNDECODABLE = "\udcff"  # Stands for bytes that are not text. No decoder yields it otherwise.
SQLITE_SIDECARS = ("-wal", "-shm", "-journal")

_EXPORTED = re.compile(r"(.*/)?conversations(-\d+)?\.json")
_READ_FAILURES = (OSError, EOFError, zipfile.BadZipFile, zlib.error, zstd.ZstdError)
_ZSTD = b"\x28\xb5\x2f\xfd"
_TRANSCRIPT_NAME = re.compile(
    r"\.(jsonl|ndjson)(\.\w+)?$|\.json\.(gz|bz2|xz|zip|7z)$", re.IGNORECASE
)

codecs.register_error("turnlog.mark", lambda error: (UNDECODABLE, getattr(error, "end", 0)))


@dataclass
class File:
    """A file, or a `member` of a zip. One that was `named` must be importable; others need not."""

    path: Path
    size: int
    named: bool = True
    member: str | None = None
    on_read: Callable[[int], None] = lambda count: None
    bytes_read: int = 0

    @classmethod
    def at(cls, path: Path, named: bool = True) -> "File":
        """The size of a compressed file is that of its content."""
        file = cls(path, 0, named)
        with file.binary() as stream:
            is_packed = isinstance(stream, zstd.ZstdFile)
            file.size = stream.seek(UNPACKED_BYTES + 1) if is_packed else path.stat().st_size
        if is_packed and file.size > UNPACKED_BYTES:
            raise Unreadable(f"It unpacks past the limit of {UNPACKED_BYTES:,} bytes.", file.place)
        return file

    @property
    def place(self) -> Place:
        return Place(str(self.path) if self.member is None else f"{self.path}/{self.member}")

    def reach(self, position: int) -> None:
        """Note how far reading has got, for the progress bar."""
        if position > self.bytes_read:
            self.on_read(position - self.bytes_read)
            self.bytes_read = position

    def starts_with(self, signature: bytes) -> bool:
        with self.binary() as stream:
            return stream.read(len(signature)) == signature

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        with reading(), ExitStack() as stack:
            if self.member is None:
                plain = stack.enter_context(self.path.open("rb"))
                unpacked: Any = zstd.ZstdFile(plain) if plain.peek(4)[:4] == _ZSTD else plain
                yield stack.enter_context(unpacked)
                return
            archive = stack.enter_context(zipfile.ZipFile(self.path))
            try:
                member = stack.enter_context(archive.open(self.member))
            except RuntimeError as error:  # It is encrypted, or packed by an unknown method.
                raise Unreadable("It cannot be unpacked here. Unpack the zip first.") from error
            yield member

    @contextmanager
    def text(self) -> Iterator[TextIO]:
        """The file as UTF-8, UTF-16 or UTF-32, with or without a mark, and with any line ends."""
        with self.binary() as stream:
            encoding = json.detect_encoding(stream.read(4))
            stream.seek(0)
            yield io.TextIOWrapper(stream, encoding, errors="turnlog.mark")


@contextmanager
def reading() -> Iterator[None]:
    try:
        yield
    except _READ_FAILURES as error:
        cause = getattr(error, "strerror", None) or error
        raise Unreadable(f"It cannot be read: {cause}.") from error


def find_files(path: Path, report: Report, log_file: Path | None) -> list[File]:
    """The files that a path names: itself, those in a folder, or the conversations in a zip."""
    found: list[File] = []
    for each in _walk(path, report):
        named = each == path
        with report.skipping(Place(str(each))), reading():
            each.stat()
            # Closing a descriptor of the log's own file would drop this process's locks on it.
            if log_file is not None and _is_part_of(each, log_file):
                if named:
                    raise Unreadable("It is the log itself. Name the log first, then the files.")
            elif not each.is_file():
                raise Unreadable("It is not a regular file. Save its content to one.")
            elif (file := File.at(each, named)).starts_with(b"PK\x03\x04"):
                found += _exported_in(file, report)
            else:
                found.append(file)
    return found


def is_transcript_name(name: str) -> bool:
    """Whether a file that cannot be looked into is named as transcripts are."""
    return bool(_TRANSCRIPT_NAME.search(name))


def _walk(path: Path, report: Report) -> Iterator[Path]:
    """The path itself, unless it is a folder. A SQLite file stands for its journals too."""
    failures: list[OSError] = []
    for parent, folders, names in os.walk(path, onerror=failures.append):
        folders.sort()
        for link in filter(Path.is_symlink, map(partial(Path, parent), folders)):
            is_elsewhere = not link.resolve().is_relative_to(path.resolve())
            tell = report.skip if is_elsewhere and any(link.rglob("*.json*")) else report.warn
            tell(Place(str(link)), "Passed over. It links to a folder; name it to import it.")
        sidecars = {name + suffix for name in names for suffix in SQLITE_SIDECARS}
        yield from map(partial(Path, parent), sorted(set(names) - sidecars))
    for failure in failures:
        if isinstance(failure, NotADirectoryError):
            yield path
        else:
            report.skip(Place(str(failure.filename)), f"It cannot be read: {failure.strerror}.")


def _is_part_of(path: Path, database: Path) -> bool:
    parts = [Path(f"{database}{suffix}") for suffix in ("", *SQLITE_SIDECARS)]
    is_lock = path.parent.name == f"{database.name}-hosts"
    return is_lock or any(part.exists() and path.samefile(part) for part in parts)


def _exported_in(file: File, report: Report) -> Sequence[File]:
    try:
        with zipfile.ZipFile(file.path) as archive:
            is_own = archive.comment == b"turnlog"  # Its pages repeat its conversations.
            members = [member for member in archive.infolist() if not member.is_dir()]
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise Unreadable("The zip is damaged or incomplete. Download it again.") from error
    wanted = [member for member in members if _EXPORTED.fullmatch(member.filename)]
    size = sum(member.file_size for member in wanted)
    limit = min(UNPACKED_BYTES, max(2**30, INFLATION * file.size))
    unread = [m.filename for m in members if m not in wanted and is_transcript_name(m.filename)]
    if not wanted:
        tell = report.skip if file.named or unread else report.warn
        tell(file.place, "The zip has no conversations.json. Unpack it, and import the folder.")
    elif size > limit:
        raise Unreadable(
            f"It unpacks to {size:,} bytes, past the limit of {limit:,} for this zip. "
            "Unpack it yourself, and import conversations.json."
        )
    elif unread and not is_own:
        report.skip(Place(f"{file.path}/{unread[0]}"), "Unpack the zip, and import the folder.")
    elif not is_own and (others := len(members) - len(wanted)):
        report.warn(file.place, f"Only conversations are read. Other files in the zip: {others}.")
    records = [File(file.path, 0, named=False, member=name) for name in unread if is_own]
    return [File(file.path, each.file_size, member=each.filename) for each in wanted] + records
