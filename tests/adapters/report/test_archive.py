"""An owner's archive, from the command line and from `ChatAPI`."""

import tracemalloc
from zipfile import ZipFile

import pytest
from fastapi import FastAPI
from starlette.routing import Mount
from starlette.testclient import TestClient

import turnlog
from tests.adapters.cli.running import run
from tests.support import assistant, call, result, system, user
from turnlog.adapters.http import ChatAPI
from turnlog.adapters.report import archive

MARKUP = "</title></p><script>alert(1)</script>{{ 7 * 7 }}"
PHOTO = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}


@pytest.fixture
def log(tmp_path):
    def answer(session_id, turn_id, *messages):
        log.append(session_id, messages, notes=[{"cost": "private"}] * len(messages))
        log.finish_turn(session_id, turn_id)

    with turnlog.open_blocking(tmp_path / "log.db") as log:
        log.create_session("trip", owner="u1", metadata={"plan": "private"})
        log.append("trip", [system("private")])
        log.admit_turn("trip", "t1", user(MARKUP))
        log.think("trip", "private", agent="planner")
        answer("trip", "t1", call("c"), result("c", "sunny"), assistant("Go \ud800"))
        log.admit_turn("trip", "t2", user([{"type": "text", "text": "Here?"}, PHOTO]))
        answer("trip", "t2", assistant("Yes"))
        for id, message in (("again", None), ("edit", user("There?")), ("cut", None)):
            answer(id, log.retry("trip", "t2", id, message=message).turn_id, assistant("Yes"))
        log.rewind("cut", 2)
        log.select_version("again")
        log.create_session("empty", owner="u1", title=MARKUP)
        log.archive("empty")
        log.create_session("other", owner="u2", title="A stranger's")
    return tmp_path / "log.db"


def contents(log):
    """Each conversation's title and state, its versions' transcripts, and which is selected."""
    with turnlog.open_reader(log) as read:
        return {
            item.family_id: (
                (item.title, item.archived, read.session(item.id).index),
                [read.transcript(each.id) for each in read.family(item.id)],
            )
            for item in read.catalog(archived=None).items
            if item.owner != "u2"
        }


def texts_in(path):
    with ZipFile(path) as opened:
        return {name: opened.read(name).decode() for name in opened.namelist()}


def test_an_archive_imports_as_the_same_transcripts_and_versions(log, tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "_JSON_BYTES", 1)
    path, copy = tmp_path / "u1.zip", tmp_path / "copy.db"
    run("export", log, "--owner", "u1", "--archive", "-o", path)
    assert "Only they have tags, state, thoughts" in run("import", copy, path).stderr
    assert contents(copy) == contents(log)
    ZipFile(path).extractall(tmp_path / "unpacked")
    assert (
        "2 already there, 0 skipped; 0 messages"
        in run("import", copy, tmp_path / "unpacked").stdout
    )
    files = texts_in(path)
    assert files["records.jsonl"] == run("export", log, "--owner", "u1").stdout
    assert "stranger" not in str(files)


def test_children_summaries_and_usage_come_back(tmp_path):
    def talk(session_id, turn_id, *child):
        log.admit_turn(session_id, turn_id, user(f"Ask {turn_id}"))
        if child:
            log.spawn_child(session_id, child[0], agent="scout")
            talk(child[0], "task", *child[1:])
        log.append(session_id, [assistant(f"Answer {turn_id}")])
        log.finish_turn(session_id, turn_id, usage={"tokens": 5})

    def summarise(turn_id):
        baseline = log.read.baseline("a")
        log.compact("a", user(f"Through {turn_id}"), through_turn=turn_id, baseline=baseline)

    def facts(target):
        with turnlog.open_reader(target) as read:
            found = [
                (each.agent, each.usage, len(read.children(each.id)), read.context(each.id))
                for each in read.sessions()
            ]
        return sorted(map(repr, found))

    source, path, copy = tmp_path / "log.db", tmp_path / "u1.zip", tmp_path / "copy.db"
    with turnlog.open_blocking(source) as log:
        log.create_session("a", owner="u1")
        log.spawn_child("a", "early", agent="guide")
        talk("a", "t1", "kid", "grandchild")
        summarise("t1")
        log.record("a", [user("Dropped"), assistant("Dropped")], turn_id="gone")
        summarise("gone")
        log.rewind("a", 2)
        talk("a", "t2")
        log.finish_turn("b", log.retry("a", "t2", "b").turn_id, usage={"tokens": 2})
    run("export", source, "--owner", "u1", "--archive", "-o", path)
    run("import", copy, path)
    assert facts(copy) == facts(source)
    assert "1 already there" in run("import", copy, path).stdout


def test_its_pages_show_each_version_once_and_markup_as_text(log, tmp_path):
    run("export", log, "--archive", "-o", tmp_path / "u1.zip", status=2)
    run("export", log, "--owner", "u1", "--archive", "-o", tmp_path / "u1.zip")
    pages = {n: text for n, text in texts_in(tmp_path / "u1.zip").items() if n.endswith(".html")}
    assert all("&lt;script&gt;" in page and "<script" not in page for page in pages.values())
    assert all(f'href="{name}"' in pages["index.html"] for name in pages.keys() - {"index.html"})
    (trip,) = (page for page in pages.values() if "sunny" in page)
    assert [trip.count(text) for text in ("sunny", "Here?", "There?", ">Yes<")] == [1, 2, 1, 3]
    assert "Version 2 (current)" in trip and " UTC" in trip


def test_a_browser_gets_the_same_without_what_is_private(log, tmp_path):
    async def agent(turn):
        raise AssertionError

    chat = ChatAPI(log, agent, owner=lambda request: "u1")
    with TestClient(FastAPI(lifespan=chat.lifespan, routes=[Mount("/api", chat)])) as web:
        (path := tmp_path / "chats.zip").write_bytes(web.get("/api/account/export").content)
    assert not any(word in str(texts_in(path)) for word in ("private", "stranger", "records"))
    run("import", tmp_path / "copy.db", path)
    expected = contents(log)
    for transcript in expected["trip"][1]:
        transcript.remove(system("private"))
    assert contents(tmp_path / "copy.db") == expected


def test_conversations_are_written_as_they_come(log, monkeypatch):
    monkeypatch.setattr(archive, "_JSON_BYTES", 2**16)
    with turnlog.open_reader(log) as read:
        session, entry = read.session("trip"), read.entries("trip")[1]
    writer = archive.Archive(len)
    tracemalloc.start()
    try:
        for number in range(50):
            said = entry.model_copy(update={"message": user(f"{number:04} " * 20_000)})
            writer.add([archive.Version(session, [said])], "trip")
        assert tracemalloc.get_traced_memory()[0] < 1_000_000
    finally:
        tracemalloc.stop()
    assert writer.finish() == 50
