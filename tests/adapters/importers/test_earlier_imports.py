"""Importing again into a log that release 1 filled.

`release_1.jsonl` is the export of a log into which that release imported the folder `cases`.
"""

import json
import shutil
from pathlib import Path

import pytest

import turnlog
from tests.adapters.importers.sources import CASES, Importer, lines, prompt, reply, texts
from tests.support import sql, user


@pytest.fixture
def importer(tmp_path):
    with Path(__file__).with_name("release_1.jsonl").open("rb") as export:
        turnlog.restore_log(tmp_path / "log.db", export)
    with turnlog.open_blocking(tmp_path / "log.db") as log:
        yield Importer(log, shutil.copytree(CASES, tmp_path / "cases"))
        assert log.read.verify().ok


def test_the_same_files_are_already_there_and_what_they_lack_is_reported(importer):
    for name in ("corrupt-row.db", "glued-line.jsonl", "gemini-parts-in-claude-records.jsonl"):
        (importer.folder / name).unlink()
    position = importer.read.position()
    told = importer.run(importer.folder)
    assert (told.counts, importer.read.position()) == ({"already_there": 14}, position)
    lacking = [Path(each.partition(":")[0]).name for each in told.warnings if "without 1" in each]
    assert lacking == ["anthropic-system.json, line 1", "queued-prompt.jsonl"]


def test_what_was_skipped_or_lost_at_the_end_comes_in(importer):
    told = importer.run_twice(importer.folder)
    assert (told.counts, told.messages) == ({"already_there": 14, "imported": 2, "extended": 1}, 7)


@pytest.mark.parametrize(
    ("name", "leaf"),
    [
        ("queued-prompt", "5"),
        ("second-compact", "8"),
        ("preserved-segment", "6"),
        ("same-parent-replies", "5"),
        ("shell-after-clear", "5"),
        ("ide-title", "2"),
    ],
)
def test_a_grown_session_gains_only_its_new_messages(importer, name, leaf):
    before, path = importer.versions(name), importer.folder / f"{name}.jsonl"
    more = prompt("more", leaf, sessionId=name), reply("sure", "more", sessionId=name)
    path.write_text(path.read_text() + lines(*more))
    assert importer.run_twice(path).messages == 2
    after = importer.versions(name)
    assert after[-1][-2:] == ["more", "sure"] and len(after) == len(before)
    assert [said[: len(old)] for said, old in zip(after, before, strict=True)] == before
    assert texts(importer.read.context(importer.read.family(name)[-1].id))[-1] == "sure"


def test_a_grown_export_keeps_its_old_messages_as_they_were(importer):
    before, path = importer.read.transcript("c"), importer.folder / "citation-markers.json"
    (conversation,) = json.loads(path.read_text())
    message = {"author": {"role": "user"}, "content": {"parts": ["Thanks"]}}
    conversation["mapping"]["n2"] = {"parent": "n1", "message": message}
    importer.take([conversation])
    assert importer.read.transcript("c") == [*before, user("Thanks")]


def test_a_branch_that_was_merged_becomes_a_version_when_it_grows(importer):
    path = importer.folder / "advanced-branches.db"
    sql(path, "INSERT INTO agent_messages VALUES (7, 'trip', ?, NULL)", json.dumps(user("When?")))
    columns = "session_id, message_id, branch_id, message_type, sequence_number"
    sql(path, f"INSERT INTO message_structure ({columns}) VALUES ('trip', 7, 'main', 'user', 9)")
    assert importer.run_twice(path).messages == 1
    assert importer.versions("trip")[1] == ["Where?", "Rome", "By train?", "Yes, train", "When?"]


@pytest.mark.parametrize("name", ["ide-title", "queued-prompt"])
def test_a_title_that_was_made_of_a_prompt_goes_with_its_redaction(importer, name):
    assert importer.read.session(name).title
    importer.log.redact(name, importer.read.turns(name)[0].input_id)
    importer.run(importer.folder / f"{name}.jsonl")
    session = importer.read.session(name)
    assert (session.title, session.metadata.get("title")) == (None, None)
