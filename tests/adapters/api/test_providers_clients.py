"""Each provider's own client sends a translated context, whole, to a server on this machine."""

import base64
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import turnlog
from tests.domain.providers import PROVIDERS, sound_conversation
from tests.domain.test_translation import FILES, IMAGES, PDF, PNG
from tests.support import call, system, user


@pytest.fixture(scope="module")
def read():
    with turnlog.open_blocking(":memory:") as log:
        log.create_session("s")
        log.append("s", [system("Be brief."), user([IMAGES[0], FILES[0]])])
        for name in ("chat", "responses", "anthropic", "bedrock", "gemini", "pydantic", "vercel"):
            log.append("s", sound_conversation(PROVIDERS[name]))
        log.append("s", [user("Go on"), call("left.open")])
        yield log.read


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.body = json.loads(self.rfile.read(int(self.headers["content-length"])))
            self.send_response(200)
            self.send_header("content-type", "application/json")
            self.end_headers()
            self.wfile.write(b"{}")

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.timeout = f"http://127.0.0.1:{server.server_port}", 60
        threading.Thread(target=server.handle_request, daemon=True).start()
        yield server


def test_openai_chat(read, server):
    from openai import OpenAI

    context = read.context("s", dialect="openai_chat")
    with OpenAI(base_url=server.url, api_key="none") as client:
        client.chat.completions.create(model="m", messages=context)
    assert server.body["messages"] == context


def test_openai_responses(read, server):
    from openai import OpenAI

    context = read.context("s", dialect="openai_responses")
    with OpenAI(base_url=server.url, api_key="none") as client:
        client.responses.create(model="m", input=context)
    assert server.body["input"] == context


def test_anthropic(read, server):
    from anthropic import Anthropic

    context = read.context("s", dialect="anthropic")
    with Anthropic(base_url=server.url, api_key="none") as client:
        client.messages.create(model="m", max_tokens=1, system=context.system, messages=context)
    assert (server.body["system"], server.body["messages"]) == ("Be brief.", context)


def test_gemini(read, server):
    from google.genai import Client

    context = read.context("s", dialect="gemini")
    with Client(api_key="none", vertexai=False, http_options={"base_url": server.url}) as client:
        config = {"system_instruction": context.system}
        client.models.generate_content(model="m", contents=context, config=config)
    sent = server.body["contents"]
    assert server.body["systemInstruction"]["parts"] == [{"text": "Be brief."}]
    assert [(m["role"], len(m["parts"])) for m in sent] == [
        (m["role"], len(m["parts"])) for m in context
    ]
    files = [base64.urlsafe_b64decode(part["inlineData"]["data"]) for part in sent[0]["parts"]]
    assert files == [base64.b64decode(PNG), base64.b64decode(PDF)]
    assert sent[-2]["parts"][0]["thoughtSignature"] == "skip_thought_signature_validator"
