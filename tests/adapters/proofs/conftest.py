from types import SimpleNamespace

import pytest

import turnlog


@pytest.fixture
def key(tmp_path):
    """A new key: its `path`, and its `verifier`."""
    path = tmp_path / "log.key"
    return SimpleNamespace(path=path, verifier=turnlog.generate_key(path, origin="example.com/log"))
