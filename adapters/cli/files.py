"""The files that commands write. Each appears whole or not at all, and never in a log's place."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from turnlog import Conflict
from turnlog.adapters.cli.terminal import confirm
from turnlog.adapters.sql.sqlite.database import SIDE_FILES


def clear_to_write(path: Path, *, yes: bool, disposable: bytes | None = None) -> None:
    """Ask before a file is replaced, unless it is empty or starts as `disposable` does.

    Call this before the log is opened: closing a database file drops the process's locks on it.
    """
    owners = [str(path.resolve()).removesuffix(suffix) for suffix in SIDE_FILES]
    if any(_start_of(Path(owner)).startswith(b"SQLite format 3\0") for owner in owners):
        raise Conflict(f"{path} is a database, or part of one. Name another file.")
    start = _start_of(path)
    if start and not (disposable and start.startswith(disposable)):
        confirm(f"Replace {path}?", yes=yes)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    if path.exists() and not path.is_file():  # A device or a pipe must stay what it is.
        with path.open("wb") as file:
            yield file
        return
    final = path.resolve()
    partial = final.with_name(f"{final.name}.{secrets.token_hex(4)}.partial")
    try:
        with partial.open("xb") as file:
            if final.exists():
                partial.chmod(final.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(final)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        partial.unlink(missing_ok=True)


def _start_of(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(200)
