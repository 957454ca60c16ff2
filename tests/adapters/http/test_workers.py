"""Requests that race on two workers, and a worker that is told to end."""

import os
import signal
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.adapters.http.serving import Worker
from tests.adapters.http.test_routes import client_of, request, say, text_in, texts


@pytest.fixture
def webs(target):
    with Worker(target) as one, client_of(f"{one.url}/api", "ana") as here:
        here.get("/chats")
        with Worker(target) as other, client_of(f"{other.url}/api", "ana") as there:
            yield here, there


def at_once(webs, action):
    with ThreadPoolExecutor() as threads:
        return list(threads.map(action, webs * 2))


def last_reply(web):
    return web.get(f"/chat/{web.chat}/messages").json()["messages"][-1]


def test_requests_that_race_act_once(webs):
    here, there = webs
    for _ in range(4):
        here.chat = there.chat = uuid.uuid4().hex
        for text, more in (("a", {}), ("b", {"messageId": "m"})):
            answers = at_once(webs, lambda web, text=text, more=more: say(web, text, **more))
            assert {text_in(each.text) for each in answers} == {f"re: {text}"}
        assert len(last_reply(here)["metadata"]["versions"]) == 2

        say(here, "book", "m2")
        reply = last_reply(here)
        reply["parts"][-1]["state"] = "approval-responded"
        reply["parts"][-1]["approval"]["approved"] = True
        here.asks = "/chat", {"id": here.chat, "messages": [reply]}
        there.asks = f"/chat/{here.chat}/stop", {}
        answers = at_once(webs, lambda web: web.post(web.asks[0], json=web.asks[1]))
        assert [each.status_code for each in answers] in ([200, 204] * 2, [409, 204] * 2)
        assert last_reply(here)["metadata"]["status"] in ("completed", "cancelled")


@pytest.mark.parametrize(("text", "ending"), [("slow", "finish"), ("hang", "error")])
def test_an_open_stream_outlasts_a_sigterm_for_as_long_as_the_drain(tmp_path, text, ending):
    with (
        Worker(tmp_path / "log.db", drain=60 if text == "slow" else 0.6) as worker,
        client_of(f"{worker.url}/api", "ana") as web,
    ):
        web.chat = "c"
        with (
            web.stream("GET", "/changes") as changes,
            web.stream("POST", "/chat", json=request(web, text)) as reply,
        ):
            assert texts(web) == [text]
            os.kill(worker.pid, signal.SIGTERM)
            stream = reply.read().decode()
            changes.read()
    assert (text_in(stream), f'"type":"{ending}"' in stream) == (f"re: {text}", True)
