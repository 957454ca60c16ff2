import json

import pytest

from tests.adapters.importers.sources import lines
from tests.support import assistant, call, result, system, user

TALK = [system("Be brief"), user("Weather?"), call("a"), result("a"), assistant("Sun"), user("Ok")]


@pytest.mark.parametrize(
    "content",
    [
        lines({"messages": TALK}),
        json.dumps({"messages": TALK}, indent=2),
        json.dumps([{"messages": TALK}]),
        json.dumps(TALK),
        json.dumps([TALK]),
        lines(*TALK),
    ],
    ids=["line", "object", "array", "bare", "array of bare", "message a line"],
)
def test_every_shape_gives_the_same_conversation(importer, content):
    assert importer.take(content).counts == {"imported": 1}
    assert importer.transcripts() == [TALK]
    assert [(t.start, t.end) for t in importer.read.turns(importer.shown())] == [(1, 5), (5, 6)]
    assert importer.take({"messages": TALK}, "other.json").counts == {"already_there": 1}


def test_each_line_that_is_an_array_is_a_conversation(importer):
    importer.take(lines([user("a")], [user("b")]))
    assert importer.transcripts() == [[user("a")], [user("b")]]


def test_identical_conversations_and_those_that_begin_others_all_stay(importer):
    talks = [TALK[:2], TALK, TALK, [], [system("No user here")]]
    assert importer.take(lines(*({"messages": t} for t in talks))).counts == {"imported": 5}
    assert importer.transcripts() == talks


def test_what_stands_beside_the_messages_becomes_metadata(importer):
    importer.take({"title": "Weather", "tools": [{"name": "look_up"}], "messages": TALK})
    session = importer.read.session(importer.shown())
    assert (session.title, session.origin) == ("Weather", "chat")
    assert session.metadata["tools"] == [{"name": "look_up"}]


def test_a_grown_data_set_adds_only_its_new_lines(importer):
    first, second = {"messages": TALK}, {"messages": [user("Next")]}
    importer.take(lines(first, first))
    assert importer.take(lines(first, first, second)).counts == {"already_there": 2, "imported": 1}


def test_a_grown_conversation_is_extended_even_in_the_middle_of_a_turn(importer):
    for length in (2, 3, 6):
        importer.take(lines(*TALK[:length]))
    assert importer.transcripts() == [TALK]
    assert len(importer.read.turns(importer.shown())) == 2


def test_conversations_that_only_start_alike_stay_apart(importer):
    talks = [[user("Hi")], [user("Hi"), assistant("One")], [user("Hi"), assistant("Two")]]
    for talk in talks:
        importer.take(talk)
    assert importer.transcripts() == talks[1:]


@pytest.mark.parametrize("remove", ["delete", "purge"])
def test_a_deleted_conversation_is_not_brought_back_even_if_it_grew(importer, remove):
    importer.take(TALK[:2])
    getattr(importer.log, remove)(importer.shown())
    assert importer.take(TALK[:2]).counts == {"deleted": 1}
    assert importer.take(TALK).counts == {"deleted": 1}
    assert importer.transcripts() == []


@pytest.mark.parametrize(
    "wrap", [lambda said: said, lambda said: {"message": said}], ids=["chat", "docker-agent"]
)
def test_a_grown_conversation_is_known_once_its_file_has_a_second(importer, wrap):
    start, grown, second = ({"messages": [*map(wrap, t)]} for t in (TALK[:2], TALK, [user("b")]))
    importer.take(start)
    paths = importer.write(grown), importer.write(lines(grown, second), "both.jsonl")
    assert importer.run_twice(*paths).counts == {"extended": 1, "already_there": 1, "imported": 1}
    assert importer.transcripts() == [TALK, [user("b")]]
    importer.log.purge(importer.read.catalog().items[-1].id)
    assert importer.run(paths[1]).counts == {"deleted": 1, "already_there": 1}


def test_a_conversation_continued_in_the_log_is_left_as_it_is(importer):
    importer.take(TALK)
    importer.log.admit_turn(importer.shown(), "next", user("More"))
    assert importer.take(TALK).counts == {"already_there": 1}


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        ('{"messages": [', "not valid JSON"),
        ('{"prompt": "x"}', 'no "messages" list'),
        ('{"messages": [{"role": "user"}, 7]}', "Message 2 is not a JSON object"),
        ('{"messages": [{"role": "user"}, {"role": "tool", "n": NaN}]}', "Message 2['n'] is nan"),
        ('{"messages": [{"role": "user", "n": ' + "[" * 150 + "]" * 150 + "}]}", "nesting=100"),
        ('{"messages": ' + "[" * 1_000_000, "nested too deeply"),
    ],
    ids=["syntax", "shape", "message", "NaN", "nesting", "deep"],
)
@pytest.mark.parametrize("line", [1, 2, 3])
def test_a_bad_line_is_skipped_whole_and_stops_no_other(importer, bad, reason, line):
    rows = [lines({"messages": [user("a")]}), lines({"messages": [user("b")]})]
    rows.insert(line - 1, bad + "\n")
    told = importer.take("".join(rows))
    assert told.counts == {"imported": 2, "skipped": 1}
    assert f"source.json, line {line}: " in told.skips[0] and reason in told.skips[0]
    assert importer.transcripts() == [[user("a")], [user("b")]]


def test_a_bad_line_among_loose_messages_costs_only_itself(importer):
    told = importer.take(lines(*TALK[:3]) + "oops\n" + lines(*TALK[3:]))
    assert told.failed and "line 4" in told.warnings[0]
    assert importer.transcripts() == [TALK]


def test_roles_are_respelt_as_apis_take_them_and_unknown_ones_are_reported(importer):
    told = importer.take([{"role": role, "content": "x"} for role in ("HUMAN", "Bot ", "critic")])
    assert [each["role"] for each in importer.transcripts()[0]] == ["user", "assistant", "critic"]
    assert importer.notes(importer.shown())[0] == {"source": {"role": "HUMAN"}}
    assert "open no turn: 'critic'" in told.warnings[0]


def test_a_conversation_with_a_system_field_grows_and_keeps_one_system_message(importer):
    for length in (2, 6):
        importer.take({"system": "Be brief", "messages": TALK[1:length]})
    assert importer.transcripts() == [TALK]
