import subprocess
import sys

import pytest

import turnlog
from tests.adapters.cli.running import objects, run, shown
from tests.adapters.cli.story import exchange, tell_story
from tests.support import sql, user

CRASH = """
import os, sys, turnlog
log = turnlog.open_blocking(sys.argv[1])
log.admit_turn("side", "lost", {"role": "user", "content": "go"})
log.append("side", [{"type": "function_call", "call_id": "c9", "name": "pay", "arguments": "{}"}])
os._exit(0)
"""


def seal_of(log):
    return run("seal", log).stdout.removesuffix("\n")


def test_verify_passes_a_sound_log_and_names_the_position_of_a_changed_byte(target):
    tell_story(target)
    assert seal_of(target) in run("verify", target).stdout
    ((position,),) = sql(target, "SELECT position FROM turnlog_bodies WHERE json LIKE ?", "%sunny%")
    sql(target, "UPDATE turnlog_bodies SET json = replace(json, 'sunny', 'funny')")
    assert f"position {position}" in run("verify", target, status=1).stdout
    assert f'"position": {position}' in run("verify", target, "--json", status=1).stdout


def test_a_seal_holds_as_the_log_grows_and_exposes_an_older_copy(story, tmp_path):
    early = seal_of(story)
    run("backup", story, tmp_path / "older.db")
    with turnlog.open_blocking(story) as log:
        exchange(log, "trip", "t3")
    run("verify", story, "--seal", early)
    run("verify", tmp_path / "older.db", "--seal", seal_of(story), status=1)
    assert "Copy it again" in run("verify", story, "--seal", early[:-1], status=1).stderr


def test_a_log_goes_through_either_database_and_back_with_the_same_seal(story, target, tmp_path):
    run("export", story, "-o", tmp_path / "log.jsonl")
    run("restore", target, tmp_path / "log.jsonl")
    run("restore", tmp_path / "back.db", "-", answer=run("export", target).stdout)
    run("backup", target, tmp_path / "copy.db")
    for log in (target, tmp_path / "back.db", tmp_path / "copy.db"):
        assert objects("verify", log)[0]["seal"] == seal_of(story)


def test_an_export_on_standard_output_restores_whatever_the_text(story, tmp_path):
    odd = user("\x9b\x7f\u202e\u2028\ud800\x00 \\u009b é")
    with turnlog.open_blocking(story) as log:
        log.append("side", [odd])
        log.save_input("side", {"text": "unsent words"}, revision=0)
    assert "unsent words" not in run("export", story).stdout
    run("restore", tmp_path / "new.db", "-", answer=run("export", story, "--inputs").stdout)
    assert shown(tmp_path / "new.db", "side")[-1] == odd
    with turnlog.open_reader(tmp_path / "new.db") as read:
        assert read.input("side").content == {"text": "unsent words"}


def test_restore_refuses_a_log_in_use_a_cut_export_and_a_missing_file(story, tmp_path):
    exported = run("export", story).stdout
    assert "already has events" in run("restore", story, "-", answer=exported, status=1).stderr
    cut = "".join(exported.splitlines(keepends=True)[:-2])
    assert "cut short" in run("restore", tmp_path / "a.db", "-", answer=cut, status=1).stderr
    assert "No such file" in run("restore", tmp_path / "b.db", tmp_path / "no", status=1).stderr
    assert not (tmp_path / "b.db").exists()


@pytest.mark.parametrize("command", ["export", "report"])
def test_output_never_lands_on_a_database(story, command):
    before = story.read_bytes()
    unopened = story.with_name("unopened.db")
    unopened.write_bytes(before)
    for path in (story, f"{story}-wal", f"{unopened}-hosts"):
        assert "is a database" in run(command, story, "-o", path, "--yes", status=1).stderr
    assert story.read_bytes() == before


@pytest.mark.parametrize("command", ["export", "report"])
def test_another_file_is_replaced_only_with_consent(story, tmp_path, command):
    path = tmp_path / "mine.txt"
    path.write_text("precious")
    path.chmod(0o600)
    assert "--yes" in run(command, story, "-o", path, status=1).stderr
    assert path.read_text() == "precious"
    run(command, story, "-o", path, answer="y\n")
    assert "answer t2" in path.read_text()
    assert path.stat().st_mode & 0o777 == 0o600


def test_an_export_that_fails_leaves_the_earlier_one_whole(story, tmp_path):
    path = tmp_path / "log.jsonl"
    run("export", story, "-o", path)
    earlier = path.read_bytes()
    sql(story, "UPDATE turnlog_bodies SET json = replace(json, 'sunny', 'funny')")
    run("export", story, "-o", path, "--yes", status=1)
    assert path.read_bytes() == earlier
    assert list(tmp_path.glob("*.partial")) == []


def test_a_backup_replaces_nothing(story):
    assert "replaces nothing" in run("backup", story, story, status=1).stderr
    run("verify", story)


def test_rebuild_mends_a_projection(target):
    tell_story(target)
    sql(target, "DELETE FROM turnlog_families")
    run("verify", target, status=1)
    run("rebuild", target)
    run("verify", target)


def test_only_recovery_apply_ends_the_turn_of_a_host_that_is_gone(story):
    subprocess.run([sys.executable, "-c", CRASH, story], check=True)
    run("rebuild", story)
    run("delete", story, "shelved", "--yes")
    assert [row["kind"] for row in objects("recovery", story)] == [
        "orphaned_turn",
        "unknown_tool_call",
    ]
    with turnlog.open_blocking(story, recover=False) as live:
        live.admit_turn("trip", "t3", user("still running"))
        applied = run("recovery", story, "--apply").stdout
        assert live.read.turns("trip")[-1].status == "running"
        assert live.read.turns("side")[-1].status == "interrupted"
    assert "Ended the turn in side" in applied
    assert "call_id=c9" in applied
    assert [row["action"] for row in objects("recovery", story, "--apply")] == ["dismiss_call"]


@pytest.mark.parametrize("answer", ["", "\n", "no\n"])
def test_delete_does_nothing_without_consent(story, answer):
    before = seal_of(story)
    outcome = run("delete", story, "trip", "--purge", answer=answer, status=1)
    assert 'trip "Lisbon", with all 2 versions' in outcome.stderr
    assert seal_of(story) == before


def test_delete_says_what_went_and_records_who_asked(story):
    outcome = run("delete", story, "trip", "--on-behalf-of", "u1", answer="yes\n")
    assert "Deleted 3 sessions: scout, trip, trip-2" in outcome.stdout
    assert objects("events", story)[-1]["on_behalf_of"] == "u1"
    assert "Already deleted" in run("delete", story, "trip", "--yes").stdout
    assert "[y/N]" not in run("delete", story, "typo", status=1).stderr


def test_delete_spares_a_running_turn_unless_forced(story):
    with turnlog.open_blocking(story) as live:
        live.admit_turn("side", "t3", user("still running"))
        assert "--force" in run("delete", story, "side", "--yes", status=1).stderr
        run("delete", story, "side", "--yes", "--force")
    run("show", story, "side", status=1)


def test_purge_erases_the_text_and_says_what_a_branch_keeps(story):
    seal = seal_of(story)
    run("delete", story, "trip", "--yes")
    assert "shared with side" in run("delete", story, "trip", "--purge", "--yes").stdout
    assert b"answer t2" not in story.read_bytes()
    assert b"answer t1" in story.read_bytes()
    run("delete", story, "side", "--purge", "--yes")
    assert b"answer t1" not in story.read_bytes()
    run("verify", story, "--seal", seal)
