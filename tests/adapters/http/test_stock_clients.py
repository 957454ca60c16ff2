"""The real `ai` and `@ag-ui/client` packages, under node, against two workers."""

import shutil
import subprocess
from pathlib import Path

import pytest

import turnlog
from tests.adapters.http.serving import Worker
from tests.conftest import skip_without

CLIENTS = Path(__file__).parents[2] / "clients"


@pytest.mark.parametrize("client", ["useChat", "agUi"])
def test_a_stock_client_can_do_everything(target, client):
    skip_without(
        "node and its packages", shutil.which("node") and (CLIENTS / "node_modules").exists()
    )
    with Worker(target) as first, Worker(target) as second:
        command = ["node", "drive.js", client, first.url, second.url]
        done = subprocess.run(command, cwd=CLIENTS, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    with turnlog.open_reader(target) as read:
        assert read.verify().ok
