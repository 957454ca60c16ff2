"""Each table of a projection is written by one module."""

import sys
from collections import defaultdict

import turnlog
from tests.releases.history import write_history
from turnlog.adapters.sql.tables import DERIVED
from turnlog.projections.storage.rows import Rows


def test_each_table_has_one_writer(monkeypatch):
    writers = defaultdict(set)

    def noting(write):
        def noted(rows, table, *args, **kwargs):
            writers[table].add(sys._getframe(1).f_globals["__name__"])
            return write(rows, table, *args, **kwargs)

        return noted

    for name in ("append", "insert", "update", "delete", "replace", "add"):
        monkeypatch.setattr(Rows, name, noting(getattr(Rows, name)))
    with turnlog.open_blocking(":memory:") as log:
        write_history(log)

    counts = {table.name: len(writers[table] - {Rows.__module__}) for table in DERIVED}
    assert counts == dict.fromkeys(counts, 1)
