"""What `show` says of each message, and the advice for a session that cannot be read."""

import re

import pytest

import turnlog
from tests.adapters.cli.running import run, shown
from tests.support import assistant, call, result, user


def requests_by_reply(log, session_id):
    """The last message of each reply's request, by the reply's index."""
    with turnlog.open_reader(log) as read:
        indexes = {entry.id: entry.index for entry in read.entries(session_id)}
    found = shown(log, session_id, "--requests")
    return {indexes[each["entry_id"]]: each["messages"][-1]["content"] for each in found}


def test_show_gives_models_partial_replies_and_reasons(mishaps):
    text = run("show", mishaps, "chat").stdout
    assert re.findall(r"entry \d+ · (\S+) · ", text) == ["small-1-0301", "small-1-0302"]
    assert "UTC · partial\n  Let me s\n" in text
    assert re.search(r"turn t2 · failed · .*\n   reason: TimeoutError\n", text)


def test_show_names_each_request_and_prints_it_when_asked(mishaps):
    text = run("show", mishaps, "chat").stdout
    assert re.findall(r"request  (.*) to small-1,", text) == ["1 message", "4 messages"]
    assert "a hint" not in text
    text = run("show", mishaps, "chat", "--requests").stdout
    assert text.index("sell rooms") < text.index("a hint") < text.index("it is full")


def test_a_branch_has_the_requests_that_it_inherited_even_once_its_source_is_deleted(mishaps):
    with turnlog.open_blocking(mishaps) as log:
        log.branch("chat", "t1", "side")
        log.delete("chat")
    assert requests_by_reply(mishaps, "side") == {1: "my password is hunter2", 3: "a hint"}


def test_a_reply_is_given_no_request_but_its_own(tmp_path):
    with turnlog.open_blocking(path := tmp_path / "log.db") as log:
        log.create_session("s")
        with log.turn("s", "unanswered", user("0")):
            log.record_request("s", [user("lost")])
        with log.turn("s", "unrecorded", user("1")):
            log.append("s", [assistant("2")])
        with log.turn("s", "retried", user("3")):
            log.record_request("s", [user("tried again")])
            log.record_request("s", [user("tried again")])
            log.append("s", [assistant("4"), call("c1"), result("c1"), assistant("7")])
        log.record_request("s", [user("too long")])
        log.record_request("s", [user("first step")])
        log.record_request("s", [user("second step")])
        log.append("s", [user("8"), call("c2"), result("c2"), assistant("11")], group=True)
    assert requests_by_reply(path, "s") == {4: "tried again", 9: "first step", 11: "second step"}


def test_the_attachments_of_a_chatgpt_import_are_shown_from_its_notes(tmp_path):
    node = {
        "author": {"role": "user"},
        "content": {"content_type": "text", "parts": ["see this"]},
        "metadata": {"attachments": [{"name": "plan.pdf"}]},
    }
    with turnlog.open_blocking(path := tmp_path / "log.db") as log:
        log.create_session("s")
        log.append("s", [user("see this"), user("plain")], notes=[{"source": node}, {"source": 7}])
    assert "plan.pdf" in run("show", path, "s").stdout
    run("report", path, "-o", tmp_path / "report.html")
    assert "plan.pdf" in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize(
    "command",
    [["show"], ["tree"], ["tail"], ["events", "--session"], ["search", "x", "--session"], ["hold"]],
    ids=" ".join,
)
def test_the_start_of_an_id_gets_the_ids_that_it_starts(story, command):
    said = run(command[0], story, *command[1:], "tri", status=1).stderr
    assert "'trip', 'trip-2'" in said
    assert "create" not in said


def test_a_deleted_session_gets_the_moment_at_which_it_can_be_read(story):
    before = shown(story, "trip-2")
    run("delete", story, "trip", "--yes")
    said = run("show", story, "trip-2", status=1).stderr
    assert said.startswith("Error (deleted): ")
    assert shown(story, "trip-2", "--at", re.search(r"--at (\d+)", said)[1]) == before
    run("delete", story, "trip", "--purge", "--yes")
    assert "its text was erased" in run("show", story, "trip-2", status=1).stderr


def test_a_moment_before_a_session_gets_the_moment_at_which_it_was_stored(story):
    said = run("show", story, "side", "--at", "2001-01-01 UTC", status=1).stderr
    assert "not in the log yet" in said
    assert len(shown(story, "side", "--at", re.findall(r"position (\d+)", said)[-1])) == 5
