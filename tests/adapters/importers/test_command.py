"""`turnlog import`, as a person runs it."""

import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import turnlog
from tests.adapters.importers.sources import CASES, chatgpt, lines
from tests.support import user
from turnlog.adapters.cli.app import app

GOOD = lines({"messages": [user("a")]})


def run(*arguments):
    return CliRunner().invoke(app, ["import", *map(str, arguments)])


def test_the_summary_counts_each_outcome_and_a_skip_sets_the_status(tmp_path):
    log, source = tmp_path / "log.db", tmp_path / "[red]\x1b.jsonl"
    source.write_text(GOOD)
    first = run(log, source)
    assert first.exit_code == 0
    assert first.stdout == "1 conversation imported, 0 already there, 0 skipped; 1 message added.\n"
    source.write_text(GOOD + "oops\n" + GOOD)
    second = run(log, source, tmp_path / "missing.json")
    assert second.exit_code == 1
    assert second.stdout.startswith("1 conversation imported, 1 already there, 2 skipped;")
    assert "[red]\\u001b.jsonl, line 2: It is not valid JSON" in second.stderr
    assert "missing.json: It cannot be read" in second.stderr


@pytest.mark.parametrize(
    ("case", "status", "summary"),
    [
        ("corrupt-row.db", 1, "0 skipped, 1 damaged record left out; 2 messages added"),
        ("warmup-only", 0, "0 conversations imported, 0 already there, 1 empty, 0 skipped"),
    ],
)
def test_a_damaged_record_is_a_failure_and_an_empty_session_none(tmp_path, case, status, summary):
    done = run(tmp_path / "log.db", CASES / case)
    assert done.exit_code == status and summary in done.stdout and "Warning" in done.stderr


def test_the_owner_option_gives_sessions_their_owner(tmp_path):
    log, source = tmp_path / "log.db", CASES / "thoughts.json"
    assert run(log, source, "--owner", "").exit_code == 1 and not log.exists()
    assert run(log, source, "--owner", "u1").exit_code == 0
    with turnlog.open_reader(log) as read:
        assert [session.owner for session in read.sessions()] == ["u1"]


def test_a_mistyped_path_or_format_creates_no_log(tmp_path):
    assert run(tmp_path / "log.db", tmp_path / "missing.json").exit_code == 1
    assert run(tmp_path / "log.db", tmp_path, "--format", "other").exit_code == 2
    assert list(tmp_path.iterdir()) == []


def test_the_log_is_never_its_own_source(tmp_path):
    log = tmp_path / "log.db"
    (tmp_path / "talks.jsonl").write_text(GOOD)
    in_folder = run(f"sqlite:///{log}", tmp_path)
    assert (in_folder.exit_code, in_folder.stderr) == (0, "")
    assert "It is the log itself" in run(log, log).stderr


def test_imports_that_race_store_each_conversation_once(target, tmp_path):
    nodes = [("q", "root", "user"), ("a", "q", "assistant"), ("b", "q", "assistant")]
    source = tmp_path / "conversations.json"
    source.write_text(json.dumps([chatgpt(*nodes, id=f"c{number}") for number in range(60)]))
    main = "from turnlog.adapters.cli.app import main; main()"
    command = [sys.executable, "-c", main, "import", target, source]
    racers = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    summaries = [racer.communicate()[0] for racer in racers]
    assert [racer.returncode for racer in racers] == [0, 0]
    assert sum(int(summary.split()[0]) for summary in summaries) == 60
    with turnlog.open_reader(target) as read:
        assert [session.messages for session in read.sessions()] == [2] * 120
