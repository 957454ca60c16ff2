"""Codex threads that lie in several files."""

from itertools import permutations

import pytest

from tests.adapters.importers.sources import codex_turn, line, rollout
from turnlog.adapters.importers.reading.files import zstd


def turn(number, total=None):
    info = {"total_token_usage": {"output_tokens": total or number}}
    info["last_token_usage"] = {"output_tokens": 1}
    return [
        *codex_turn(f"q{number}", f"a{number}"),
        line("event_msg", type="token_count", info=info),
    ]


FIRST = rollout([*turn(1), *turn(2)])
SECOND = rollout(turn(3), id="r2", base=("x", 11), day=2)
WHOLE = ["q1", "a1", "q2", "a2", "q3", "a3"]


@pytest.mark.parametrize("named", [0, 1])
def test_naming_any_file_brings_the_whole_thread_compressed_or_not(importer, named):
    packed = importer.write(zstd.compress(FIRST[0].encode()), FIRST[1] + ".zst")
    told = importer.run_twice([packed, importer.write(*SECOND)][named])
    assert (told.counts, told.warnings) == ({"imported": 1}, [])
    assert importer.versions("x") == [WHOLE]


@pytest.mark.parametrize("base", [("x", 6), None])
def test_a_revert_makes_a_version_and_shares_what_was_asked_again(importer, base):
    kept = [] if base else turn(1)
    importer.write(*FIRST)
    importer.write(*rollout([*kept, *codex_turn("q2", "again")], id="r2", base=base, day=2))
    importer.run_twice(importer.folder)
    assert importer.versions("x") == [WHOLE[:4], [*WHOLE[:3], "again"]]
    assert importer.said(importer.shown())[-1] == "again"


def test_a_fork_starts_with_what_it_kept_and_does_not_pay_for_that(importer):
    importer.write(*FIRST)
    importer.run_twice(importer.write(*rollout(turn(5, 2), "fork", base=("x", 6), day=2)))
    (fork,) = importer.read.sessions()
    assert importer.said("fork") == ["q1", "a1", "q5", "a5"]
    assert (fork.metadata["id"], fork.usage) == ("fork", {"output_tokens": 1})


def test_a_later_file_alone_goes_on_from_the_log(importer):
    importer.take(*FIRST)
    (importer.folder / FIRST[1]).unlink()
    told = importer.take(*SECOND)
    assert (told.counts, told.failed, importer.versions("x")) == ({"extended": 1}, False, [WHOLE])
    assert importer.take(*FIRST).counts == {"already_there": 1}


def test_a_missing_start_is_a_failure_and_comes_in_later(importer):
    told = importer.take(*SECOND)
    assert told.failed and "continues the rollout x, which is not here" in told.warnings[0]
    assert not importer.take(*FIRST).failed
    assert importer.transcripts() == [importer.read.transcript("x")]
    assert (importer.said("x"), importer.read.session("x").usage) == (WHOLE, {"output_tokens": 3})


def test_a_redaction_reaches_a_message_that_was_written_again(importer):
    importer.take(*SECOND)
    importer.take(*FIRST)
    importer.log.redact("x", importer.read.entries("x")[-1].id)
    assert importer.said("x") == [*WHOLE[:-1], "[redacted]"]
    assert "'a3'" not in str([event.body for event in importer.read.events(bodies=True)])


def test_a_missing_start_does_not_bring_back_what_was_redacted(importer):
    importer.take(*SECOND)
    importer.log.redact("x", importer.read.entries("x")[0].id)
    told = importer.take(*FIRST)
    assert told.failed and "without 4 of its messages" in told.warnings[0]
    assert importer.versions("x") == [["[redacted]", "a3"]]


def test_files_that_are_conversations_of_their_own_in_the_log_are_not_doubled(importer):
    for text, name in (FIRST, SECOND):
        importer.take(text.replace("history_base", "unread"), name)
        (importer.folder / name).unlink()
    importer.write(*FIRST)
    told = importer.take(*rollout([*turn(3), *turn(4)], id="r2", base=("x", 11), day=2))
    assert told.messages == 2 and "separate conversations" in told.warnings[0]
    assert [len(each) for each in importer.transcripts()] == [4, 4]
    importer.log.purge(importer.read.sessions(prefix="codex")[0].id)
    assert importer.run(importer.folder).messages == 0


FAMILY = [
    rollout(turn(1)),
    rollout(turn(2), "kid", parent_thread_id="x"),
    rollout(turn(3), "grandchild", parent_thread_id="kid"),
]


def test_naming_a_nested_sub_agent_brings_its_root(importer):
    importer.run_twice([importer.write(*file) for file in FAMILY][-1])
    parents = {each.id: each.parent_id for each in importer.read.sessions()}
    assert parents == {"x": None, "kid": "x", "grandchild": "kid"}


@pytest.mark.parametrize("order", list(permutations(FAMILY)))
def test_nested_sub_agents_come_in_once_in_whatever_order_they_turn_up(importer, order):
    for file in order:
        importer.write(*file)
        assert not importer.run_twice(importer.folder).failed
    said = [text for each in importer.read.sessions() for text in importer.said(each.id)]
    assert sorted(said) == sorted(WHOLE)


def test_a_nested_sub_agent_that_names_its_root_is_in_place_from_the_start(importer):
    importer.take(*rollout(turn(3), "grandchild", parent_thread_id="kid", session_id="x"))
    importer.take(*FAMILY[0])
    importer.take(*FAMILY[1])
    found = {each.id: (each.parent_id, each.messages) for each in importer.read.sessions()}
    assert found == {"x": (None, 2), "kid": ("x", 2), "grandchild": ("kid", 2)}
