"""Where erased text could linger."""

import subprocess
from pathlib import Path

from tests.postgres_server import server_programs
from tests.support import is_postgres


def stored_bytes(target):
    """Every byte of the SQLite files, or a PostgreSQL dump.

    Another process reads the files: closing one here would drop this process's locks on it.
    """
    if is_postgres(target):
        schema = target.rpartition("%3D")[2]
        command = [server_programs() / "pg_dump", "--schema", schema, target]
    else:
        path = Path(target)
        command = ["cat", *(file for file in path.parent.glob(f"{path.name}*") if file.is_file())]
    return subprocess.run(command, capture_output=True, check=True).stdout
