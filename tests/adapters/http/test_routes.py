"""Every route, as its owner, as a stranger and with bad input."""

import json
import re
import uuid
from io import BytesIO
from zipfile import ZipFile

import httpx
import pytest

import turnlog
from tests.adapters.http.serving import Worker
from tests.support import assistant
from turnlog.adapters.http.app import LARGEST_BODY
from turnlog.adapters.http.showing import Reply

MARKUP = "<img src=x onerror=alert(1)>'\"; --\u2028"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    return tmp_path_factory.mktemp("http") / "log.db"


@pytest.fixture(scope="module")
def url(served):
    with Worker(served) as worker:
        yield f"{worker.url}/api"


def client_of(url, owner):
    return httpx.Client(base_url=url, headers={"x-user": owner} if owner else {}, timeout=30)


@pytest.fixture
def web(url):
    with client_of(url, uuid.uuid4().hex) as client:
        client.chat = uuid.uuid4().hex
        yield client


def request(web, text, id="m", **more):
    message = {"id": id, "role": "user", "parts": [{"type": "text", "text": text}]}
    return {"id": web.chat, "messages": [message], **more}


def say(web, text, id="m", **more):
    return web.post("/chat", json=request(web, text, id, **more))


def text_in(stream):
    chunks = [json.loads(data) for data in re.findall(r"^data: (\{.*)$", stream, re.M)]
    return "".join(chunk["delta"] for chunk in chunks if chunk["type"] == "text-delta")


def texts(web, **query):
    messages = web.get(f"/chat/{web.chat}/messages", params=query).json()["messages"]
    return ["".join(p["text"] for p in each["parts"] if p["type"] == "text") for each in messages]


def routes(web, text):
    """Each route of the description, with a body that it would take."""
    user = {"id": "new", "role": "user", "content": text}
    body = request(web, text, "new") | {"threadId": web.chat, "runId": "r"}
    body |= {"title": text, "text": text, "version": "m", "feedback": "up"}
    for path, methods in web.get("/openapi.json").json()["paths"].items():
        for method, described in methods.items():
            given = body | {"messages": [user]} if path == "/ag-ui" else body
            named = path.format(id=web.chat, message_id="reply-m")
            yield method.upper(), named, given if "requestBody" in described else None


def test_no_route_serves_a_stranger(url, web):
    say(web, "secret plans")
    with client_of(url, None) as nobody, client_of(url, "stranger") as stranger:
        for method, path, body in routes(web, "theirs"):
            assert nobody.request(method, path, json=body).status_code == 401
            if path != "/changes":
                answer = stranger.request(method, path, json=body, params={"q": "plans"})
                assert answer.status_code == 404 or not (web.chat in path or body), path
                assert "secret" not in answer.text
    assert texts(web) == ["secret plans", "re: secret plans"]


def test_no_route_takes_a_bad_body_or_a_form(web):
    say(web, "hello")
    as_json, as_text = {"content-type": "application/json"}, {"content-type": "text/plain"}
    for method, path, body in routes(web, "x"):
        if method != "GET":
            assert web.request(method, path, content="{}", headers=as_text).status_code == 415
        for bad in (b"{", b"[]", b"\xff", b'{"id": "\\ud800", "title": 5}', b"[" * 10**5) * bool(
            body
        ):
            answer = web.request(method, path, content=bad, headers=as_json)
            assert (answer.status_code, set(answer.json())) == (400, {"code", "message"})
        for large in (b" " * (LARGEST_BODY + 1), iter([b" " * LARGEST_BODY, b" "])) * bool(body):
            assert web.request(method, path, content=large, headers=as_json).status_code == 413
    stop = web.post(f"/chat/{web.chat}/stop", headers={"origin": "https://elsewhere.example"})
    resume = web.get(f"/chat/{web.chat}/stream", headers={"last-event-id": "nonsense"})
    assert (stop.status_code, resume.status_code, say(web, "   ", "m2").status_code) == (
        403,
        400,
        400,
    )


def test_markup_stays_text_on_every_route(web):
    say(web, MARKUP)
    assert texts(web) == [MARKUP, f"re: {MARKUP}"]
    for method, path, body in sorted(routes(web, MARKUP), key=lambda route: route[0] == "DELETE"):
        if path != "/changes":
            answer = web.request(method, path, json=body, params={"q": MARKUP})
            assert answer.status_code < 500
            assert "html" not in answer.headers.get("content-type", "")


def test_only_the_newest_message_counts_and_a_resent_one_is_replayed(web):
    body = request(web, "hello")
    body["messages"][:0] = [{"id": "s", "role": "system", "parts": [{"type": "text", "text": "x"}]}]
    first, again = (web.post("/chat", json=body) for _ in range(2))
    assert text_in(first.text) == text_in(again.text) == "re: hello"
    assert first.headers["x-accel-buffering"] == "no"
    assert (say(web, "other").status_code, texts(web)) == (409, ["hello", "re: hello"])


def test_a_browser_is_sent_nothing_private(web):
    sent = [say(web, "think").text, say(web, "fail", "m2").text]
    for path in (f"/chat/{web.chat}/messages", "/chats", "/search?q=private"):
        sent.append(web.get(path).raise_for_status().text)
    archive = ZipFile(BytesIO(web.get("/account/export").content))
    sent.append("".join(archive.read(name).decode() for name in archive.namelist()))
    assert "re: think" in sent[-1] and "private" not in "".join(sent)


def test_a_stream_resumes_from_its_last_event_id(web):
    with web.stream("POST", "/chat", json=request(web, "hang")) as stream:
        seen = ""
        for piece in stream.iter_text():
            if text_in(seen := seen + piece) == "re: hang":
                break
    web.post(f"/chat/{web.chat}/stop")
    ids = re.findall(r"^id: (.*)$", seen, re.M)
    for event_id, rest in ((ids[0], "re: hang"), (ids[-1], "")):
        resumed = web.get(f"/chat/{web.chat}/stream", headers={"last-event-id": event_id}).text
        assert (text_in(resumed), '"abort"' in resumed, '"start"' in resumed) == (rest, True, False)


def test_history_pages_and_versions_keep_their_branch(web):
    for name in "abc":
        say(web, name, name)
    page = web.get(f"/chat/{web.chat}/messages", params={"limit": 2}).json()
    assert texts(web, limit=2, cursor=page["cursor"]) + texts(web, limit=2) == texts(web)
    say(web, "c2", "c", messageId="c")
    say(web, "a2", "a", messageId="a")
    assert texts(web) == ["a2", "re: a2"]
    web.put(f"/chat/{web.chat}/version", json={"version": "a"})
    assert texts(web)[::2] == ["a", "b", "c2"]


def test_a_chat_is_named_found_pinned_rated_and_erased(web):
    say(web, "To Lisbon")
    path = f"/chat/{web.chat}"
    [_, hit] = web.get("/search", params={"q": "to Lisb"}).json()["items"]
    assert (hit["chat"]["title"], hit["snippet"]) == ("To Lisbon", "To Lisbon")
    web.put(f"{path}/messages/reply-m/feedback", json={"feedback": "up"})
    web.delete(f"{path}/messages/m")
    asked, reply = web.get(f"{path}/messages").json()["messages"]
    assert (asked["metadata"]["removed"], reply["metadata"]["feedback"]) == (True, "up")
    assert say(web, "x", trigger="regenerate-message").status_code == 409
    web.patch(path, json={"title": "Trip", "pinned": True})
    assert [c["title"] for c in web.get("/chats", params={"pinned": True}).json()["items"]] == [
        "Trip"
    ]
    web.delete("/account")
    assert (web.get("/chats").json()["items"], web.get(f"{path}/messages").status_code) == ([], 404)


def test_a_message_that_is_resent_after_an_edit_is_replayed(web):
    for name in "ab":
        say(web, name, name)
    say(web, "a2", "a", messageId="a")
    assert [text_in(say(web, name, name).text) for name in "ab"] == ["re: a", "re: b"]
    for stale in ({"trigger": "regenerate-message"}, {"messageId": "b"}):
        assert say(web, "b2", "b", **stale).status_code == 409
    assert texts(web) == ["a2", "re: a2"]


def test_queued_messages_take_no_room_in_a_page(web):
    for name, text in zip("abcd", ["a", "hang", "c", "d"], strict=True):
        with web.stream("POST", "/chat", json=request(web, text, name)) as stream:
            if name == "a":
                stream.read()
    page = web.get(f"/chat/{web.chat}/messages", params={"limit": 1}).json()
    assert ([each["id"] for each in page["messages"]], page["running"]) == ([*"bcd"], "reply-b")
    assert texts(web, cursor=page["cursor"]) == ["a", "re: a"]


def test_files_come_back_as_they_were_sent(web):
    image = {"type": "file", "mediaType": "image/png", "url": "data:image/png;base64,iVBORw=="}
    paper = {"type": "file", "mediaType": "application/pdf", "filename": "a.pdf"}
    paper["url"] = "data:application/pdf;base64,JVBERg=="
    body = request(web, "See")
    body["messages"][0]["parts"] += [image, paper]
    assert len({text_in(web.post("/chat", json=body).text) for _ in range(2)}) == 1
    asked, _ = web.get(f"/chat/{web.chat}/messages").json()["messages"]
    assert asked["parts"] == body["messages"][0]["parts"]


def test_blank_deltas_neither_reach_a_client_nor_eat_the_reply(web):
    stream = say(web, "blank").text
    assert '"delta":""' not in stream
    assert text_in(stream).strip() == texts(web)[-1] == "Done."


@pytest.mark.parametrize(
    ("streamed", "stored", "rest"),
    [
        ("One ", ["One two"], "two"),
        ("One two", ["One ", "two", " three"], " three"),
        ("\nOne two\n", ["One two"], ""),
        ("Searching…", ["It leaves at nine."], "It leaves at nine."),
    ],
)
def test_a_stored_reply_adds_what_was_not_streamed(streamed, stored, rest):
    list((reply := Reply()).delta(streamed))
    message = assistant([{"type": "text", "text": text} for text in stored])
    assert "".join(each.value for each in reply.message(message)) == rest


def test_a_chat_keeps_its_name_and_pin_through_its_versions(web):
    say(web, "a")
    for title in ("One", "Two"):
        web.patch(f"/chat/{web.chat}", json={"title": title, "pinned": True})
        say(web, "a", trigger="regenerate-message")
        assert [(c["title"], c["pinned"]) for c in web.get("/chats").json()["items"]] == [
            (title, True)
        ]


@pytest.mark.parametrize(
    ("erasure", "status", "asked"),
    [
        (None, 200, "PIN 1234"),
        ("removed", 409, "[redacted]"),
        ("removed, then edited", 409, "Hello"),
        ("text", 200, "PIN [redacted]"),
    ],
)
def test_a_stale_ag_ui_regenerate_brings_no_text_back(web, served, erasure, status, asked):
    def run(run_id, text="PIN 1234"):
        messages = [{"id": "m", "role": "user", "content": text}]
        return web.post(
            "/ag-ui", json={"threadId": web.chat, "runId": run_id, "messages": messages}
        )

    run("first")
    if erasure == "text":
        with turnlog.open_blocking(served) as log:
            log.redact_text(web.chat, "1234")
    elif erasure:
        web.delete(f"/chat/{web.chat}/messages/m")
    if erasure == "removed, then edited":
        say(web, "Hello", messageId="m")

    assert (run("again").status_code, texts(web)[0]) == (status, asked)
    if not erasure:
        assert (run("edit", "Hello").status_code, texts(web)[0]) == (200, "Hello")
