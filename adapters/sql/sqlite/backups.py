"""The backups that upgrades left beside a log, which an erasure must not miss."""

import glob
import re
import sqlite3
from contextlib import closing
from itertools import chain
from pathlib import Path

from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.database import Backups
from turnlog.adapters.sql.sqlite.connection import SqliteConnection
from turnlog.projections.storage import bodies

_NAME = re.compile(r".*\.format-[0-9]+\.backup(-[0-9]+)?")
_PAGE = 5000
_HASHES = f"SELECT position, hash FROM turnlog_events WHERE position > ? ORDER BY 1 LIMIT {_PAGE}"
_ERASING = (  # A purge, or a redaction that found its text only outside the events.
    "SELECT DISTINCT stream FROM turnlog_events WHERE position > ? "
    "AND (topic LIKE 'SessionPurged/%' OR topic LIKE 'TextErased/%')"
)


def remove_outdated(path: Path, log: Connection, all_of_them: bool) -> Backups:
    """Remove each backup that holds erased text, if the log has all that it has."""
    removed, left = list[str](), list[str]()
    for backup in sorted(path.parent.glob(f"{glob.escape(path.name)}.format-*")):
        if not _NAME.fullmatch(backup.name):
            continue
        try:
            with closing(SqliteConnection(f"{backup.as_uri()}?mode=ro")) as old:
                if not (all_of_them or _holds_erased_text(old, log)):
                    continue
                is_extended = _is_extended(old, log)
            if is_extended:
                for suffix in ("-wal", "-shm", ""):
                    backup.with_name(backup.name + suffix).unlink(missing_ok=True)
        except (sqlite3.Error, OSError):
            is_extended = False
        (removed if is_extended else left).append(str(backup))
    return Backups(tuple(removed), tuple(left))


def _holds_erased_text(old: Connection, log: Connection) -> bool:
    [(last,)] = old.run("SELECT position FROM turnlog_head")
    streams = chain.from_iterable(log.run(_ERASING, [last]))
    known = "SELECT 1 FROM turnlog_events WHERE stream = ? LIMIT 1"
    return bodies.any_erased_after(log, last) or any(old.run(known, [each]) for each in streams)


def _is_extended(old: Connection, log: Connection) -> bool:
    after = 0
    while page := old.run(_HASHES, [after]):
        if page != log.run(_HASHES, [after])[: len(page)]:
            return False
        after = page[-1][0]
    return True
