"""A next format that exists only in the tests. Each use leaves a row in `turnlog_upgrades`."""

from turnlog.adapters.sql.migrations import ddl

fault = None  # A statement to run once the work is half done.


def upgrade(connection):
    ddl.add_columns(connection, {"workspaces": "colour:text?"})
    if fault:
        connection.run(fault)
    connection.run("CREATE TABLE IF NOT EXISTS turnlog_upgrades (done integer)")
    connection.run("INSERT INTO turnlog_upgrades VALUES (1)")
