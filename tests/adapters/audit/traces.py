"""Where erased text could linger."""

import subprocess
from pathlib import Path

from tests.postgres_server import server_programs
from tests.support import is_postgres, sql


def stored_bytes(target):
    """Every byte of the SQLite files, or a PostgreSQL dump.

    Another process reads the files: closing one here would drop this process's locks on it.
    """
    if is_postgres(target):
        # Past any pooler, since `pg_dump` changes the settings of its session.
        where = "SELECT inet_server_port(), current_database(), current_schema()"
        [(port, database, schema)] = sql(target, where)
        direct = f"postgresql://turnlog@127.0.0.1:{port}/{database}"
        command = [server_programs() / "pg_dump", "--schema", schema, direct]
    else:
        path = Path(target)
        command = ["cat", *(file for file in path.parent.glob(f"{path.name}*") if file.is_file())]
    return subprocess.run(command, capture_output=True, check=True).stdout
