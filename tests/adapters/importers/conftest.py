from contextlib import contextmanager

import pytest

import turnlog
from tests.adapters.importers.sources import Importer


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "sources").mkdir()
    return tmp_path / "sources"


@pytest.fixture
def importer(tmp_path, folder):
    """Imports into a SQLite log, which must still verify when the test is over."""
    yield from _importer(tmp_path / "log.db", folder)


@pytest.fixture
def importer_on_each_database(target, folder):
    yield from _importer(target, folder)


@pytest.fixture
def importer_in_memory(folder):
    """Opens a fresh log each time that it is entered."""
    return lambda: contextmanager(_importer)(":memory:", folder)


def _importer(target, folder):
    with turnlog.open_blocking(target) as log:
        yield Importer(log, folder)
        verification = log.read.verify()
        assert verification.ok, verification.problem
