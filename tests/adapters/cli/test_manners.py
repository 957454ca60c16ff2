"""What holds for every command: statuses, messages, and what reaches a terminal."""

import json
import re
import unicodedata
from importlib.metadata import version

import pytest

import turnlog
from tests.adapters.cli.running import objects, on_terminal, run, shown, start
from tests.support import user

NASTY = "\x1b]0;title\x07\x1b[2J\x9b31m\r\x08\x00\x7f\u202e\ud800 [red]x[/] [/nope] :smile: é"
READING = [
    ["list"],
    ["list", "--all"],
    ["show", "trip"],
    ["show", "trip", "--context"],
    ["tree"],
    ["events", "--bodies"],
    ["recovery"],
    ["verify"],
    ["seal"],
    ["export"],
    ["report", "-o", "out.html"],
    ["backup", "copy.db"],
]
WRITING = [["rebuild"], ["recovery", "--apply"], ["delete", "trip", "--yes"]]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")


@pytest.fixture
def nasty(tmp_path):
    with turnlog.open_blocking(tmp_path / "nasty.db") as log:
        log.create_session("trip", title=NASTY + "\nforged row", metadata={NASTY: NASTY})
        use = {"type": "tool_use", "id": NASTY, "name": NASTY, "input": NASTY}
        log.append("trip", [user(NASTY), {"role": "assistant", "content": [use]}], group=True)
        log.think("trip", NASTY, agent="[bold]")
    return tmp_path / "nasty.db"


def acting_characters(text):
    return {c for c in text if unicodedata.category(c) in ("Cc", "Cf", "Cs")} - {"\n"}


def test_the_version_is_the_installed_one():
    assert run("--version").stdout == f"turnlog {version('turnlog')}\n"


@pytest.mark.parametrize(
    "arguments",
    [
        ["nonsense"],
        ["show", "log.db"],
        ["report", "log.db"],
        ["list", "log.db", "--limit", "0"],
        ["show", "log.db", "s", "--at", "2026-07-01 14:30"],
        ["backup", "log.db", "postgresql:///other"],
    ],
    ids=" ".join,
)
def test_bad_usage_exits_with_2(arguments):
    assert "Usage: turnlog" in run(*arguments, status=2).stderr


@pytest.mark.parametrize("command", READING + WRITING, ids=" ".join)
def test_a_mistyped_path_is_refused_and_nothing_is_created(tmp_path, command):
    outcome = run(command[0], "typo.db", *command[1:], status=1)
    assert "There is no log at typo.db" in outcome.stderr
    assert list((tmp_path / "here").iterdir()) == []


@pytest.mark.parametrize("command", [["list"], *WRITING], ids=" ".join)
def test_a_file_that_is_no_log_is_refused_and_left_as_it_was(tmp_path, command):
    path = tmp_path / "notes.txt"
    path.write_text("shopping list\n" * 100)
    assert "notes.txt" in run(command[0], path, *command[1:], status=1).stderr
    assert path.read_text() == "shopping list\n" * 100


def test_reading_changes_no_byte_of_a_log(story):
    before = story.read_bytes()
    for name, *options in READING:
        run(name, story, *options)
    assert story.read_bytes() == before


def test_a_refusal_names_its_code_on_standard_error(story):
    outcome = run("show", story, "nobody", status=1)
    assert outcome.stdout == ""
    assert outcome.stderr.startswith("Error (not_found): ")


def test_stored_text_sends_no_control_character(nasty):
    for name, *options in READING:
        assert acting_characters(run(name, nasty, *options).output) == set()
        if name in ("list", "show", "tree", "events"):
            assert acting_characters(run(name, nasty, *options, "--json").output) == set()
            assert "[red]x[/] [/nope] :smile: é" in run(name, nasty, *options).stdout
    assert acting_characters(run("delete", nasty, "trip", answer="y\n").output) == set()


def test_escaped_json_parses_back_equal(nasty):
    assert shown(nasty, "trip")[0] == user(NASTY)
    assert objects("list", nasty, "--all")[0]["metadata"] == {NASTY: NASTY}


def test_a_title_cannot_pass_for_another_row(nasty):
    assert len(run("list", nasty).stdout.splitlines()) == 2
    assert len(run("tree", nasty).stdout.splitlines()) == 1


def test_a_terminal_gets_our_colours_and_none_from_the_log(nasty):
    sent = on_terminal("show", nasty, "trip").replace("\r\n", "\n")
    assert "\x1b[1;34muser" in sent
    assert "[red]x[/]" in sent
    assert acting_characters(re.sub(r"\x1b\[[0-9;]+m", "", sent)) == set()


def test_progress_shows_on_a_terminal_only(story):
    assert "Verifying" in on_terminal("verify", story)
    assert run("verify", story).stderr == ""


def test_json_survives_an_output_that_is_not_utf_8(nasty):
    with start("show", nasty, "trip", "--json", PYTHONIOENCODING="ascii") as process:
        assert json.load(process.stdout)[0] == user(NASTY)


@pytest.mark.parametrize("command", [["show", "long"], ["export"]], ids=" ".join)
def test_a_closed_pipe_is_quiet(story, command):
    with turnlog.open_blocking(story) as log:
        log.create_session("long")
        log.append("long", [user("many words " * 10_000)] * 20)
    with start(command[0], story, *command[1:]) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141
