"""New logs on each database, for a benchmark that runs on both."""

from itertools import count

from tests.benchmarks.measuring import scratch
from tests.postgres_server import PostgresServer, server_programs


def each_database():
    """Yields a database's name, and a function that makes the target of a new log in it."""
    with scratch() as folder:
        names = count()
        yield "SQLite", lambda: str(folder / f"{next(names)}.db")
    if not server_programs():
        print("\nPostgreSQL's server programs are not installed, so its rows are left out.")
        return
    with PostgresServer() as server:
        yield "PostgreSQL", server.new_log
