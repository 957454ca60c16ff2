"""The chat application's command line, and its answers to requests that the page never makes."""

import json
import subprocess
import sys
import threading
from contextlib import contextmanager

import httpx
import pytest

import turnlog
from tests.chat.cluster import EXAMPLE, Worker
from tests.postgres_server import free_port
from tests.processes import PATIENCE

COMMAND = [sys.executable, EXAMPLE / "server.py"]
TURN = "chats/c/turns/t"


@contextmanager
def visitor(port):
    with httpx.Client(base_url=f"http://127.0.0.1:{port}/api/", trust_env=False, timeout=60) as web:
        web.get(f"http://127.0.0.1:{port}/")
        yield web


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    with Worker(str(tmp_path_factory.mktemp("chat") / "chat.db")) as worker:
        yield worker.port


def test_it_serves_with_two_workers_and_keeps_a_reply_that_a_shutdown_cuts_short(target):
    port = free_port()
    command = [*COMMAND, target, "--workers", "2", "--port", str(port)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        (impatience := threading.Timer(PATIENCE, server.terminate)).start()
        try:
            started = (line for line in server.stderr if "startup complete" in line)
            next(started), next(started)
            with visitor(port) as web:
                web.put("chats/c").raise_for_status()
                web.put(TURN, json={"text": "Count to 9000"}).raise_for_status()
                with web.stream("GET", f"{TURN}/stream") as events:
                    seen = next(line for line in events.iter_lines() if line.startswith("data: "))
        finally:
            impatience.cancel()
            server.terminate()
        assert "Traceback" not in server.stderr.read()
    with turnlog.open_reader(target) as read:
        reply = read.entries("c")[-1]
        assert reply.partial and reply.message["content"].startswith(json.loads(seen[6:]))
        assert read.turn("c", "t").status == "cancelled"


def test_a_log_that_cannot_be_opened_is_explained(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("not a log " * 100)
    done = subprocess.run([*COMMAND, notes], capture_output=True, text=True, timeout=60)
    assert done.returncode == 2 and "notes.txt" in done.stderr and "Traceback" not in done.stderr


def test_a_visitor_cannot_read_or_change_anothers_chat(port):
    with visitor(port) as owner, visitor(port) as other:
        owner.put("chats/c")
        owner.put(TURN, json={"text": "Count to 1"})
        assert "completed" in owner.get(f"{TURN}/stream").text
        before = owner.get("chats/c/turns").json()
        entry = f"chats/c/entries/{before[0]['entries'][0]['id']}"
        body = {"text": "x", "version": "v", "pause": 1, "approved": True, "thumb": 1}
        requests = {
            "GET": [TURN, f"{TURN}/stream", "chats/c/turns"],
            "PUT": [TURN, "chats/c/turns/new"],
            "POST": [f"{TURN}/stop", f"{TURN}/approval", f"{TURN}/retry", "chats/c/select"],
            "PATCH": ["chats/c", entry],
            "DELETE": ["chats/c", entry],
        }
        for method, paths in requests.items():
            for path in paths:
                answer = other.request(method, path, json=body | {"pinned": True})
                assert answer.status_code == 404, (method, path)
        assert other.get("chats").json()["items"] == []
        assert other.get("search?q=count").json()["items"] == []
        assert owner.get("chats/c/turns").json() == before


def test_bad_requests_get_an_error_and_change_nothing(port):
    with visitor(port) as web:
        web.put("chats/bad")
        turn = "chats/bad/turns/t"
        for content in (b"", b"[]", b'{"text": ""}', b'{"text": 1}', b'{"text": "\\ud800"}'):
            assert web.put(turn, content=content).status_code == 400
        assert web.get("chats?cursor=nonsense").status_code == 400
        assert web.get(f"{turn}/stream").status_code == 404
        assert web.delete("account", headers={"sec-fetch-site": "cross-site"}).status_code == 403
        assert web.get("chats", headers={"host": "elsewhere.test"}).status_code == 400
        assert web.get("chats/bad/turns").json() == []
        web.put(turn, json={"text": "Count to 1"})
        assert web.get(f"{turn}/stream", headers={"last-event-id": "x"}).status_code == 400
        web.cookies.clear()
        assert web.get("chats").status_code == 401
