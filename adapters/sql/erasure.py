"""Removing what erased text has left in the database's own files."""

import logging
from collections.abc import Callable

from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.database import Backups, CommitInDoubt, Database
from turnlog.adapters.sql.tables import head
from turnlog.domain.errors import Unavailable
from turnlog.projections.storage.rows import Rows
from turnlog.projections.turns.deltas import deltas

logger = logging.getLogger("turnlog")


def scrub(database: Database, forget: Callable[[Database], object] | None = None) -> Backups:
    """Finish any erasure that has committed. Until that is done, the head row says it is due.

    `forget` removes the erased text from whatever else holds a copy, before the files are cleared.
    """
    try:
        with database.reading(snapshot=False) as connection:
            due = _due(connection)
        if database.keys:
            from turnlog.adapters.encryption.shredding import shred

            if not shred(database, database.keys) and due != 0:
                logger.warning("%s is a copy, so its erasure destroys no key", database.name)
        if due == 0:
            return Backups()
        if forget is not None:
            forget(database)
        if connection.dialect.name == "sqlite":
            with database.writing() as connection:
                _rewrite_deltas(connection)
        database.scrub()
        backups = database.remove_outdated_backups()
        for name in backups.removed:
            logger.warning("Removed the backup %s, which held text that is now erased", name)
        for name in backups.left:
            logger.warning("The backup %s may hold erased text. Check it, and remove it", name)
        # A later erasure has a scrub of its own to run.
        database.run_alone(
            f"UPDATE {head.name} SET unscrubbed = 0 WHERE unscrubbed = {_number(due)}"
        )
    except (CommitInDoubt, Unavailable) as error:
        reason = str(error).partition(". Nothing was changed")[0]
        raise Unavailable(
            f"The text is erased, but traces may remain in the files: {reason}. "
            "Repeat the call once that is put right."
        ) from None
    return backups


def _due(connection: Connection) -> object:
    """Anything but 0, even if it is damaged: a scrub too many does no harm."""
    return Rows(connection).get(head, 1)["unscrubbed"]


def _number(due: object) -> str:
    return str(due) if isinstance(due, int) else "unscrubbed"


def _rewrite_deltas(connection: Connection) -> None:
    """Deltas move between pages. There are only a minute's worth, so all are written afresh."""
    kept = connection.run(f"SELECT * FROM {deltas.name}")
    connection.run(f"DELETE FROM {deltas.name}")
    if kept:
        connection.insert(deltas, kept)
