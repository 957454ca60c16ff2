"""The reference application's agent against a model's server, and `turnlog serve`."""

import asyncio
import json
import runpy
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import pytest

import turnlog
from tests.chat.cluster import EXAMPLE
from tests.support import user
from turnlog.domain.dialects import calls_in, text_of

CALL = {"index": 0, "id": "c", "function": {"name": "send_email", "arguments": "{"}}
REST = {"index": 0, "function": {"arguments": "}"}}


class Stub(BaseHTTPRequestHandler):
    """An OpenAI-compatible server that does what the user's message says."""

    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["content-length"])))
        what = asked["messages"][-1]["content"]
        self.send_response(429 if what == "refuse" else 200)
        self.end_headers()
        deltas = [{"content": "Hel"}, {"content": "lo"}]
        deltas += [{"tool_calls": [piece]} for piece in (CALL, REST) if what == "call"]
        for delta in deltas:
            self.send_choice({"delta": delta})
        if what == "hang":
            self.server.ending.wait()
        elif what != "break off":
            self.send_choice({"delta": {}, "finish_reason": "stop"})

    def send_choice(self, choice):
        self.wfile.write(f"data: {json.dumps({'choices': [choice]})}\n\n".encode())


@pytest.fixture
def agent(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Stub) as server:
        server.ending = threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("CHAT_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("CHAT_MODEL", "stub")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        found = runpy.run_path(EXAMPLE / "model.py")["agent"]
        found.__globals__["SECONDS_OF_SILENCE"] = 1
        yield found
        server.ending.set()
        server.shutdown()


@pytest.mark.parametrize(
    ("what", "status", "text"),
    [
        ("stream", "completed", "Hello"),
        ("call", "waiting", "Hello"),
        ("refuse", "failed", ""),
        ("break off", "failed", "Hello"),
        ("hang", "failed", "Hello"),
    ],
)
def test_it_talks_to_a_models_server(agent, what, status, text):
    async def main():
        async with turnlog.open(":memory:") as log:
            async with log.runner(agent) as runner:
                await runner.send("s", "t", user(what))
            return await log.read.turn("s", "t"), (await log.read.transcript("s"))[1:]

    turn, replies = asyncio.run(main())
    assert (turn.status, "".join(map(text_of, replies))) == (status, text)
    called = [call.block["function"] for each in replies for call in calls_in(each)]
    assert called == [{"name": "send_email", "arguments": "{}"}] * (what == "call")


def test_serve_gives_the_page_to_this_machine_alone(tmp_path):
    command = [
        Path(sys.executable).with_name("turnlog"),
        "serve",
        tmp_path / "log.db",
        "model:agent",
    ]
    with subprocess.Popen([*command, "--port", "0"], cwd=EXAMPLE, stdout=subprocess.PIPE) as server:
        try:
            url = server.stdout.readline().decode().split()[1]
            assert url.startswith("http://127.0.0.1:")
            assert "turnlog chat" in httpx.get(url, timeout=30).text
            assert httpx.get(f"{url}api/chats").json()["items"] == []
            assert (
                httpx.get(f"{url}api/chats", headers={"host": "other.example"}).status_code == 400
            )
        finally:
            server.terminate()
