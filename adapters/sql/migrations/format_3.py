"""Format 3: receipts, runners' turns, and when text was erased or typed. No event changes."""

from turnlog.adapters.sql.connection import Connection
from turnlog.adapters.sql.migrations import ddl

_COLUMNS = {
    "head": "erasures:number=0 key_store:text?",
}

_TABLES = {
    "receipts": "subject:text* key:text* document:text",
    "typed_times": "session_id:text* saved_at:number",
    "assignments": "session_id:text* turn_id:text* runner:text idle:number",
}
_TEXTS = (("bodies", "json"), ("deltas", "json"), ("unsent", "document"), ("receipts", "document"))


def upgrade(connection: Connection) -> None:
    ddl.add_columns(connection, _COLUMNS)
    ddl.create_tables(connection, _TABLES)
    ddl.create_indexes(connection, [("assignments_runner", "assignments", "runner", None, False)])
    connection.run(
        "INSERT INTO turnlog_typed_times SELECT session_id, time FROM turnlog_unsent, turnlog_head"
    )
    # Earlier releases left erased text in the backup beside the log. A scrub removes that.
    connection.run("UPDATE turnlog_head SET unscrubbed = position")
    keep_no_samples(connection)


def keep_no_samples(connection: Connection) -> None:
    """Stop PostgreSQL's planner sampling users' text. Restating a type drops the samples it has."""
    for table, column in _TEXTS if connection.dialect.name == "postgresql" else ():
        alter = f"ALTER TABLE turnlog_{table} ALTER {column}"
        connection.run_all([f"{alter} SET STATISTICS 0", f'{alter} TYPE text COLLATE "C"'])
