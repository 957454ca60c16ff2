"""The files that commands write. Each appears whole or not at all, and never in a log's place."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import typer

from turnlog import Conflict, TurnlogError
from turnlog.adapters.cli.terminal import confirm
from turnlog.adapters.sql.sqlite.database import SIDE_FILES
from turnlog.adapters.sql.targets import PostgresTarget, parse_target


def require_file_name(path: Path, advice: str = "The log comes first, as LOG.") -> None:
    """Refuse a database's address, without quoting it: it may hold a password."""
    if os.path.lexists(path):
        return
    with suppress(TurnlogError):
        if not isinstance(parse_target(str(path)), PostgresTarget):
            return
    raise typer.BadParameter(f"A file was expected, and this names a database. {advice}")


def clear_to_write(path: Path, *, yes: bool, disposable: bytes | None = None) -> None:
    """Ask before a file is replaced, unless it is empty or starts as `disposable` does.

    Call this before the log is opened: closing a database file drops the process's locks on it.
    """
    require_file_name(path)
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
