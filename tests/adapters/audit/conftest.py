import sqlite3

import pytest

import turnlog
from tests.adapters.audit.histories import small_history


@pytest.fixture
async def filled(target):
    """An open log with the small history. Unlike `log`, a test may leave it damaged."""
    async with turnlog.open(target) as log:
        await small_history(log)
        yield log


@pytest.fixture
def stock_sqlite(monkeypatch):
    """Some builds of SQLite zero deleted content unasked, which would hide a missing setting."""
    connect = sqlite3.connect

    def connect_without_secure_delete(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA secure_delete = OFF")
        return connection

    monkeypatch.setattr(sqlite3, "connect", connect_without_secure_delete)
