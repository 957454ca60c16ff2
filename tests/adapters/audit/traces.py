"""Where erased text could linger."""

import subprocess
from pathlib import Path

from tests.support import is_postgres


def stored_bytes(target):
    """Every byte of the SQLite files, or a PostgreSQL dump.

    Another process reads the files: closing one here would drop this process's locks on it.
    """
    if is_postgres(target):
        return b"".join(_dump(target))
    path = Path(target)
    command = ["cat", *(file for file in path.parent.glob(f"{path.name}*") if file.is_file())]
    return subprocess.run(command, capture_output=True, check=True).stdout


def _dump(target):
    """The rows that `pg_dump` would give, without its survey of every other test's schema."""
    import psycopg

    own = "relnamespace = current_schema()::regnamespace AND relkind IN ('r', 'm')"
    with psycopg.connect(target, prepare_threshold=None) as connection:
        for (table,) in connection.execute(f"SELECT relname FROM pg_class WHERE {own}").fetchall():
            with connection.cursor().copy(f"COPY (TABLE {table}) TO STDOUT") as rows:
                yield from map(bytes, rows)
