"""What holds for every command: statuses, messages, and what reaches a terminal."""

import json
import re
import subprocess
import sys
import unicodedata
from importlib.metadata import version

import pytest
from typer.main import get_command

import turnlog
from tests.adapters.cli.running import objects, on_terminal, run, shown, start
from tests.releases.history import HERE
from tests.releases.test_formats import load
from tests.support import PROJECT, assistant, user
from turnlog.adapters.cli.app import app

NASTY = "\x1b]0;title\x07\x1b[2J\x9b31m\r\x08\x00\x7f\u202e\ud800 [red]x[/] [/nope] :smile: é"
READING = [
    ["list"],
    ["list", "--all"],
    ["show", "trip"],
    ["show", "trip", "--context"],
    ["show", "trip", "--requests"],
    ["tree"],
    ["events", "--bodies"],
    ["events", "--bodies", "--session", "trip"],
    ["search", "smile"],
    ["usage"],
    ["expire", "--before", "now", "--dry-run"],
    ["export", "--owner", "u1"],
    ["recovery"],
    ["verify"],
    ["seal"],
    ["export"],
    ["report", "-o", "out.html"],
    ["backup", "copy.db"],
]
WRITING = [
    ["rebuild"],
    ["recovery", "--apply"],
    ["delete", "trip", "--yes"],
    ["erase", "--owner", "u1", "--yes"],
    ["expire", "--before", "now", "--yes"],
    ["redact", "trip", "5", "--yes"],
    ["hold", "trip"],
]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")


@pytest.fixture
def nasty(tmp_path):
    with turnlog.open_blocking(tmp_path / "nasty.db") as log:
        log.create_session(
            "trip", title=NASTY + "\nforged row", metadata={NASTY: NASTY}, owner="u1"
        )
        use = {"type": "tool_use", "id": NASTY, "name": NASTY, "input": NASTY}
        log.append("trip", [user(NASTY), {"role": "assistant", "content": [use]}], group=True)
        log.think("trip", NASTY, agent="[bold]")
        log.admit_turn("trip", "t", user("go on"))
        log.record_request("trip", [user(NASTY)], settings={"model": NASTY, NASTY: NASTY})
        log.append("trip", [assistant("well")], notes=[{"model": NASTY}])
        log.add_usage("trip", "t", {"\x1b[2Jtokens": 1})
        log.cancel_turn("trip", "t", reason=NASTY)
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
        ["report", "log.db", "--alone", "-o", "out.html"],
        ["usage", "log.db", "--since", "yesterday"],
        ["erase", "log.db"],
        ["expire", "log.db", "--before", "90"],
        ["redact", "log.db", "s", "1", "--replacement", "plain words"],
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


def test_reading_or_declining_to_erase_leaves_a_log_of_release_1_as_it_was(tmp_path):
    old = tmp_path / "old" / "log.db"
    old.parent.mkdir()
    load(HERE / "format_1", old)
    before, session = old.read_bytes(), objects("list", old)[0]["id"]
    for name, *options in [*READING, ["list", "--deleted"]]:
        run(name, old, *(session if option == "trip" else option for option in options))
    for name, *options in WRITING:
        if "--yes" in options:
            asked = [session if option == "trip" else option for option in options[:-1]]
            assert "Nothing was changed" in run(name, old, *asked, answer="n\n", status=1).stderr
    assert old.read_bytes() == before
    assert list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize("address", ["host=db password=hunter2", "postgresql://me:hunter2@db/chat"])
@pytest.mark.parametrize(
    "command", [["backup"], ["export", "-o"], ["restore"], ["import"]], ids=" ".join
)
def test_a_database_address_is_never_taken_for_a_file(tmp_path, command, address):
    assert "hunter2" not in run(command[0], "log.db", *command[1:], address, status=2).output
    assert list((tmp_path / "here").iterdir()) == []


def test_help_lists_every_command_without_loading_the_core():
    with start("--help", PYTHONPROFILEIMPORTTIME="1") as process:
        listed, imported = (stream.decode() for stream in process.communicate())
    assert re.findall(r"^  ([a-z]+)  ", listed, re.MULTILINE) == list(get_command(app).commands)
    assert "typer" in imported
    assert not re.search(r"\b(sqlalchemy|pydantic|trio|rich)\b", imported)


def test_the_package_lists_its_names_before_any_is_used():
    program = "import turnlog; print(*dir(turnlog))"
    listed = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"open", "Log", "NotFound"} <= set(turnlog.__all__) <= set(listed)
    assert not hasattr(turnlog, "nonsense")


def test_the_manual_has_every_command_and_flag():
    manual = (PROJECT / "docs/command-line.md").read_text()
    for name, command in get_command(app).commands.items():
        row, *_ = re.findall(rf"^\| `{name}(?: [A-Z].*?)?` \|", manual, re.MULTILINE)
        flags = {flag for p in command.params for flag in p.opts if flag.startswith("--")}
        assert set(re.findall(r"--[a-z-]+", row.replace("-o ", "--output "))) == flags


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
    assert acting_characters(run("redact", nasty, "trip", 2, answer="y\n").output) == set()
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
