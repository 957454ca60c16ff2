"""A next format that exists only in the tests. Each use leaves a row in `turnlog_upgrades`."""

import sqlalchemy as sa

fault = None  # A statement to run once the work is half done.


def upgrade(op, connection):
    op.add_column("turnlog_workspaces", sa.Column("colour", sa.Text))
    if fault:
        connection.run(fault)
    connection.run("CREATE TABLE IF NOT EXISTS turnlog_upgrades (done integer)")
    connection.run("INSERT INTO turnlog_upgrades VALUES (1)")
