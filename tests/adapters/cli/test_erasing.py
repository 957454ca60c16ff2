"""`redact`, `erase`, `expire`, `hold` and `release`, and what lists and exports an owner's text."""

import json
import re

import pytest

from tests.adapters.cli.running import objects, run, shown
from tests.adapters.cli.story import tell_story
from tests.support import user


def ids(log, *options):
    return [found["id"] for found in objects("list", log, *options)]


def entry_of(log, session_id, text):
    return re.search(rf"entry (\d+) .*\n  {text}\n", run("show", log, session_id).stdout)[1]


@pytest.mark.parametrize(
    "command",
    [["erase", "--owner", "u1"], ["expire", "--before", "now"], ["redact", "trip", "5"]],
    ids=" ".join,
)
def test_nothing_is_erased_without_a_yes(story, command):
    seal = run("seal", story).stdout
    for answer in ("n\n", ""):
        assert "undone" in run(command[0], story, *command[1:], answer=answer, status=1).stderr
    assert run("seal", story).stdout == seal
    run(command[0], story, *command[1:], answer="y\n")
    assert b"ask t1" not in story.read_bytes()


def test_the_entry_that_show_prints_is_redacted_in_every_version(story):
    assert "`turnlog show`" in run("redact", story, "trip", 999, "--yes", status=1).stderr
    entry = entry_of(story, "trip", "ask t1")
    outcome = run("redact", story, "trip", entry, "--on-behalf-of", "admin", answer="y\n")
    assert '(user: "ask t1")' in outcome.stderr
    assert re.search(f"entry {entry} · .* · redacted", run("show", story, "side").stdout)
    assert objects("events", story)[-1]["on_behalf_of"] == "admin"
    summary = re.search(r"entry (\d+) of trip\.", outcome.stdout)[1]
    run("redact", story, "trip", summary, "--replacement", json.dumps(user("in short")), "--yes")
    assert shown(story, "trip", "--context")[1] == user("in short")


def test_an_owner_is_exported_and_erased_with_what_was_deleted(target):
    tell_story(target)
    run("delete", target, "trip", "--yes")
    assert ids(target, "--deleted", "--owner", "u1") == ["scout", "trip", "trip-2"]
    assert ids(target, "--deleted", "--owner", "u2") == []
    assert " deleted " in run("list", target, "--deleted").stdout
    exported = run("export", target, "--owner", "u1").stdout
    assert "a better answer" in exported
    assert "Old plans" not in exported

    outcome = run("erase", target, "--owner", "u1", answer="y\n")
    assert "1 session and 3 deleted ones" in outcome.stderr
    assert "Erased 4 sessions" in outcome.stdout
    assert ids(target, "--deleted") == []
    left = run("export", target).stdout
    assert "answer t1" not in left
    assert "Old plans" in left


def test_a_hold_stops_every_erasure_until_it_is_released(story):
    run("hold", story, "trip-2")
    assert "(held)" in run("redact", story, "trip", 5, "--yes", status=1).stderr
    assert "on hold: trip" in run("erase", story, "--owner", "u1", "--yes", status=1).stdout
    assert "on hold: trip" in run("expire", story, "--before", "now", "--yes").stdout
    assert user("ask t1") in shown(story, "trip")
    run("release", story, "trip")
    run("erase", story, "--owner", "u1", "--yes")
    assert ids(story, "--all") == []


def test_an_expiry_erases_what_its_dry_run_lists(story):
    before = "--before", objects("list", story)[-1]["updated_at"]
    assert run("expire", story, *before, "--dry-run").stdout == "shelved\nWould erase 1 session.\n"
    assert "shelved" in ids(story, "--all")
    assert run("expire", story, *before, "--yes").stdout.startswith("shelved\nErased 1 session.")
    assert ids(story, "--all") == ["scout", "side", "trip", "trip-2"]


def test_a_purged_conversation_keeps_its_speakers_and_has_nothing_to_redact(story):
    at = "--at", objects("events", story)[-1]["position"]

    def speakers():
        return re.findall(r"^(\w+)  entry", run("show", story, "trip", *at).stdout, re.MULTILINE)

    before = speakers()
    run("erase", story, "--owner", "u1", "--yes")
    assert speakers() == before
    assert "assistant" in before
    assert "its text was erased" in run("redact", story, "trip", 5, "--yes", status=1).stderr


def test_days_in_the_wrong_order_are_not_reported_as_no_usage(story):
    run("usage", story, "--since", "2026-03-02", "--until", "2026-03-01", status=2)
